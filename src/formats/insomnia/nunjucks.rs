//! Turns Insomnia's Nunjucks templates into text with placeholders.

use std::{collections::HashMap, sync::LazyLock};

use base64::prelude::*;
use regex::{Captures, Regex};
use serde_json::Value;

use super::items::{Item, Kind};
use crate::{
    formats::{
        chain::{self, Chains},
        lenient::{entries, list, text},
        reading::Reading,
        wire,
    },
    model::{Capture, Row, Source, name, template::placeholder},
};

/// No alternative may run past the next opener, which keeps the search linear.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        \{\{ (?<expression> [^{}]+ ) \}\}
        | \{% (?<tag> (?: [^{%] | %[^}] | \{[^%] )* ) %\}
        | \{\# [^{\#]* \#\}";
    Regex::new(pattern).expect("a valid pattern")
});

static TAG_WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"'[^']*'|"[^"]*"|[^\s,'"]+"#).expect("a valid pattern"));

/// `[0]` or `['user']`.
static SUBSCRIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\[\s*['"]?([^\[\]'"]*)['"]?\s*\]"#).expect("a valid pattern"));

/// Translates the fields of an export, and keeps the warnings and captures that this makes.
pub struct Translator {
    pub reading: Reading,
    chains: Chains,
    /// The name of each request, by its id.
    request_names: HashMap<String, String>,
}

impl Translator {
    pub fn new(reading: Reading, workspaces: &[Item]) -> Self {
        let mut translator = Self {
            reading,
            chains: Chains::default(),
            request_names: HashMap::new(),
        };
        for workspace in workspaces {
            translator.learn_names(workspace);
        }
        translator
    }

    /// Learns which requests a tag may refer to, and which names a capture must not take.
    fn learn_names(&mut self, item: &Item) {
        if item.kind == Kind::Request {
            self.request_names.insert(item.id().into(), item.name());
        }

        let variables = entries(&item.fields["data"]).chain(entries(&item.fields["environment"]));
        for (name, value) in variables {
            self.chains.names.reserve(name);
            for (key, _) in entries(value) {
                self.chains.names.reserve(&format!("{name:.256}.{key}"));
            }
        }

        for child in &item.children {
            self.learn_names(child);
        }
    }

    /// The captures that tags have asked of a request.
    pub fn take_captures(&mut self, request_id: &str) -> Vec<Capture> {
        self.chains.take(request_id)
    }

    /// Leaves out the blank rows that Insomnia's editor keeps.
    pub fn rows(&mut self, given: &Value) -> Vec<Row> {
        let mut rows: Vec<_> = list(given).iter().map(|row| self.row(row)).collect();
        rows.retain(|row| !row.name.is_empty() || !row.value.is_empty());
        rows
    }

    pub fn row(&mut self, given: &Value) -> Row {
        let name = self.template(&given["name"]);
        let value = self.template(&given["value"]);
        Row {
            enabled: given["disabled"] != true,
            description: text(&given["description"]),
            ..Row::new(name, value)
        }
    }

    pub fn template(&mut self, field: &Value) -> String {
        let typed = text(field);
        let mut is_raw = false;
        let translated = MARKUP.replace_all(&typed, |markup: &Captures| {
            let tag = markup.name("tag");
            let tag = tag.map(|tag| tag.as_str().trim_matches([' ', '-']));

            if matches!(tag, Some("raw" | "endraw")) {
                is_raw = tag == Some("raw");
                String::new()
            } else if is_raw {
                wire::literal(&markup[0])
            } else if let Some(expression) = markup.name("expression") {
                placeholder(&self.variable_name(expression.as_str()))
            } else if let Some(tag) = tag {
                placeholder(&self.tag_name(tag))
            } else {
                // It is a comment.
                String::new()
            }
        });
        translated.into_owned()
    }

    /// `_.user.roles[0]` and `_['user'].roles[0]` are both `user.roles.0`.
    fn variable_name(&mut self, expression: &str) -> String {
        let mut path = expression;
        if let Some((before, _filter)) = expression.split_once('|') {
            self.reading
                .warn("a placeholder's filter, after its `|`, is left out.");
            path = before;
        }
        let dotted = SUBSCRIPT.replace_all(path.trim(), ".$1");
        dotted.strip_prefix("_.").unwrap_or(&dotted).to_owned()
    }

    /// The name that stands for a tag, such as `uuid 'v4'`.
    fn tag_name(&mut self, tag: &str) -> String {
        let words: Vec<_> = TAG_WORD
            .find_iter(tag)
            .map(|word| word.as_str().trim_matches(['\'', '"']))
            .collect();
        if let Some(name) = generator(&words).or_else(|| self.response_value(&words)) {
            return name;
        }

        let kind = name::conform(words.first().unwrap_or(&""));
        let stand_in = self.chains.names.claim(&format!("{kind:.40}Tag"));
        self.reading.warn(format!(
            "a `{kind:.40}` tag has no counterpart here. Define `{stand_in}` in its place."
        ));
        stand_in
    }

    /// Has the request that a `response` tag refers to capture the value, and gives its name.
    fn response_value(&mut self, words: &[&str]) -> Option<String> {
        let ["response", part, request_id, filter, resend @ ..] = words else {
            return None;
        };
        let source = match *part {
            "body" => Source::Json,
            "header" => Source::Header,
            _ => return None,
        };

        let mut capture = chain::capture(source, decode_argument(filter)?.trim())?;
        capture.auto = resend.first().is_some_and(|when| *when != "never");
        capture.expires_in = lifetime_seconds(resend).map(Value::from);

        let request_name = self.request_names.get(*request_id)?;
        Some(self.chains.link(request_id, request_name, capture))
    }
}

/// The generator that makes the same kind of value as a tag.
fn generator(words: &[&str]) -> Option<String> {
    match words {
        ["uuid"] | ["uuid", "v4" | "4", ..] => Some("$uuid".into()),
        ["now"] | ["now", "iso-8601", ..] => Some("$isoTimestamp".into()),
        ["now", "unix" | "seconds" | "s", ..] => Some("$timestamp".into()),
        ["faker", generator] if name::is_variable(generator) => Some(format!("${generator}")),
        _ => None,
    }
}

/// Insomnia writes an argument that may hold quotes as `b64::…::46b`.
fn decode_argument(argument: &str) -> Option<String> {
    let encoded = argument
        .strip_prefix("b64::")
        .and_then(|rest| rest.strip_suffix("::46b"));
    let Some(encoded) = encoded else {
        return Some(argument.to_owned());
    };
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    String::from_utf8(bytes).ok()
}

/// `resend` holds the arguments that say when Insomnia sends the other request again.
fn lifetime_seconds(resend: &[&str]) -> Option<u32> {
    match resend {
        ["when-expired", seconds] => seconds.parse().ok(),
        // This is just long enough for the request that asked for the value.
        ["always", ..] => Some(1),
        _ => None,
    }
}
