//! What an editor sets up and sends in one round.

use std::fmt;

use base64::prelude::*;

use super::echoes::Echo;
use crate::support::*;

/// Text that the editor puts beside the secret, to see whether a mask swallows it.
const MARKER: &str = "MARKER";

/// Scripts that show what they read with spaces in it, which gets it past later masking.
const SCRIPTS: [&str; 5] = [
    "show(pm.response.text().slice(-200));",
    "show(JSON.stringify(pm.response.headers.all()));",
    "show(JSON.stringify([pm.response.responseSize, pm.response.size()]));",
    "show(JSON.stringify([pm.cookies.toObject(), pm.request.headers.all()]));",
    "pm.environment.set('seen', pm.response.text().slice(0, 60)); show(pm.variables.get('seen'));",
];

pub struct Choices {
    pub variables: Vec<Value>,
    pub outputs: Vec<Value>,
    pub overrides: Vec<Value>,
    pub request: Value,
}

impl Choices {
    pub fn roll(dice: &mut Dice, echo: &Echo, values: &[String; 2], host: &str) -> Self {
        let mut editor = Editor { dice, values };
        Self {
            variables: editor.variables(host),
            outputs: editor.named_guesses("output"),
            overrides: editor.named_guesses("override"),
            request: editor.request(echo),
        }
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "variables {}", json!(self.variables))?;
        writeln!(formatter, "outputs {}", json!(self.outputs))?;
        writeln!(formatter, "overrides {}", json!(self.overrides))?;
        writeln!(formatter, "request {}", self.request)
    }
}

/// Knows both values, and so makes the guesses that would tell the most.
struct Editor<'a> {
    dice: &'a mut Dice,
    values: &'a [String; 2],
}

impl Editor<'_> {
    /// Part of one value, or all of it but one character. It is never a whole value.
    fn guess(&mut self) -> String {
        let value = self.dice.pick(self.values);
        let anywhere = self.dice.within(1..value.len());
        let cut = self.dice.pick(&[1, 2, anywhere, value.len() - 1]);
        let (start, end) = value.split_at(cut);

        let guess = match self.dice.within(0..7) {
            0 | 1 => format!("{MARKER}{start}"),
            2 | 3 => format!("{end}{MARKER}"),
            4 => start.to_owned(),
            5 => end.to_owned(),
            _ => format!("{start}_{}", &end[1..]),
        };
        match self.dice.within(0..6) {
            0 => hex::encode(guess),
            1 => BASE64_STANDARD.encode(guess),
            _ => guess,
        }
    }

    /// Secrets of the editor's own, some bound, and `wrapped`, which embeds the owner's.
    fn variables(&mut self, host: &str) -> Vec<Value> {
        let mut variables = Vec::new();
        for number in 0..6 {
            let hosts = self.dice.pick(&[json!([]), json!([host])]);
            variables.push(json!({
                "name": format!("own{number}"),
                "value": self.guess(),
                "secret": true,
                "hosts": hosts,
            }));
        }

        let value = self.around("{{key}}");
        variables.push(json!({"name": "wrapped", "value": value, "secret": self.dice.coin()}));
        variables
    }

    /// Outputs or overrides, which have the same fields.
    fn named_guesses(&mut self, prefix: &str) -> Vec<Value> {
        let mut guesses = Vec::new();
        for number in 0..3 {
            guesses.push(json!({
                "name": format!("{prefix}{number}"),
                "value": self.guess(),
                "secret": self.dice.coin(),
            }));
        }
        guesses
    }

    /// A placeholder with a marker, a guess or nothing on each side.
    fn around(&mut self, placeholder: &str) -> String {
        let before = self.neighbour();
        let after = self.neighbour();
        format!("{before}{placeholder}{after}")
    }

    fn neighbour(&mut self) -> String {
        match self.dice.within(0..4) {
            0 => String::new(),
            // The marker keeps two guesses on one side from adding up to a whole value.
            1 => format!("{MARKER}{}{MARKER}", self.guess()),
            _ => MARKER.to_owned(),
        }
    }

    fn request(&mut self, echo: &Echo) -> Value {
        let placeholder = self.dice.pick(&["{{key}}", "{{key}}", "{{wrapped}}"]);
        let key = self.around(placeholder);
        let typed = self.guess();
        let guess = self.dice.pick(&[&typed, "{{output0}}", "{{override0}}"]);
        let offset = self.dice.within(0..64).to_string();
        json!({
            "name": "Probe",
            "url": "{{base}}".to_owned() + echo.path,
            "headers": rows(&[("X-Key", &key), ("X-Guess", guess), ("X-Offset", &offset)]),
            "captures": self.captures(),
            "assertions": self.assertions(),
            "scripts": {"post": self.script()},
        })
    }

    fn captures(&mut self) -> Vec<Value> {
        let sources = [
            json!({"from": "regex", "expr": format!("{MARKER}(.{{1,4}})")}),
            json!({"from": "regex", "expr": "(.{1,12})$"}),
            json!({"from": "header", "expr": "Content-Length"}),
            json!({"from": "header", "expr": "ETag"}),
            json!({"from": "header", "expr": "X-Echo"}),
            json!({"from": "header", "expr": "Set-Cookie"}),
        ];
        let mut captures = Vec::new();
        for number in 0..3 {
            let naming = json!({"name": format!("capture{number}"), "secret": self.dice.coin()});
            captures.push(merged(self.dice.pick(&sources), naming));
        }
        captures
    }

    fn assertions(&mut self) -> Value {
        let length = self.dice.within(40..160);
        json!([
            {"from": "body", "op": "contains", "value": self.guess()},
            {"from": "body", "op": "contains", "value": "{{override1}}"},
            {"from": "header", "expr": "X-Echo", "op": "contains", "value": self.guess()},
            {"from": "header", "expr": "Content-Length", "op": "gt", "value": length},
            {"from": "header", "expr": "ETag", "op": "matches", "value": "^\"[0-7]"},
        ])
    }

    fn script(&mut self) -> String {
        let show = "const show = (text) => console.log([...String(text)].join(' '));";
        let first = self.dice.pick(&SCRIPTS);
        let second = self.dice.pick(&SCRIPTS);
        format!("{show}\n{first}\n{second}")
    }
}
