//! Joins all that Bruno runs around a request into the two scripts that a scope has here.
//!
//! Each part starts with a line such as `// @bruno tests`. That tells `sandbox/runtime/bruno-parts.js`
//! to give it Bruno's API, and to run it when Bruno would.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;
use serde::Serialize;

use super::{
    context::Context,
    schema::{Action, Flag, Runtime, Script},
    unsupported,
};
use crate::model::{Scripts, json};

/// The order of the scripts after a response.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    /// The request's first, and the collection's last.
    Sandwich,
    /// The collection's first, as before the send.
    Sequential,
}

impl Flow {
    pub fn named(name: &str) -> Self {
        match name {
            "sequential" => Self::Sequential,
            _ => Self::Sandwich,
        }
    }
}

/// Gathers the parts of one scope. Each field holds the code of the part with its name.
pub struct ScriptWriter {
    flow: Flow,
    setup: Vec<String>,
    pre_request: Vec<String>,
    members: BTreeSet<String>,
    variables: Vec<String>,
    post_response: Vec<String>,
    assertions: Vec<String>,
    tests: Vec<String>,
}

impl ScriptWriter {
    pub fn new(flow: Flow) -> Self {
        Self {
            flow,
            setup: Vec::new(),
            pre_request: Vec::new(),
            members: BTreeSet::new(),
            variables: Vec::new(),
            post_response: Vec::new(),
            assertions: Vec::new(),
            tests: Vec::new(),
        }
    }

    /// Variables are text here, so scripts have to be told which ones Bruno gives as other types.
    pub fn declare_types(&mut self, names: &BTreeSet<String>) {
        if !names.is_empty() {
            self.setup.push(format!("bruno.typed({});", literal(names)));
        }
    }

    /// Has a script give values to placeholders such as `{{user.id}}`.
    pub fn fill_members<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        for path in paths {
            self.members
                .insert(format!("bruno.fill({});", literal(&path)));
        }
    }

    pub fn add_runtime(&mut self, runtime: &Runtime, context: &mut Context) {
        for script in &runtime.scripts {
            self.add_script(script, context);
        }
        for action in &runtime.actions {
            self.add_action(action, context);
        }
    }

    /// `expectation` is the operator with its value, such as `gte 3`.
    pub fn add_assertion(&mut self, expression: &str, expectation: &str, disabled: Flag) {
        let line = call("assert", expression, expectation, disabled);
        self.assertions.push(line);
    }

    pub fn finish(self) -> Scripts {
        let members: Vec<_> = self.members.into_iter().collect();
        let order = match self.flow {
            Flow::Sandwich => "",
            Flow::Sequential => " sequential",
        };

        Scripts {
            pre: join([
                part("setup", &self.setup),
                part("pre-request", &self.pre_request),
                part("members", &members),
            ]),
            post: join([
                part("variables", &self.variables),
                part(&format!("post-response{order}"), &self.post_response),
                part("assertions", &self.assertions),
                part(&format!("tests{order}"), &self.tests),
            ]),
        }
    }

    fn add_script(&mut self, script: &Script, context: &mut Context) {
        if script.code.trim().is_empty() {
            return;
        }
        let part = match script.kind.as_str() {
            "before-request" => &mut self.pre_request,
            "after-response" => &mut self.post_response,
            "tests" => &mut self.tests,
            _ => return context.warn("a script of an unknown type is left out."),
        };

        part.push(script.code.trim_end().to_owned());
        unsupported::warn_of(&script.code, context);
    }

    fn add_action(&mut self, action: &Action, context: &mut Context) {
        if action.phase != "after-response" {
            return context.warn("an action that does not follow the response is left out.");
        }

        let expression = &action.selector.expression;
        let line = call(
            "capture",
            &action.variable.name,
            expression,
            action.disabled,
        );
        self.variables.push(line);
        unsupported::warn_of(expression, context);
    }
}

fn part(name: &str, lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| format!("// @bruno {name}\n{}\n", lines.join("\n")))
}

fn join<const N: usize>(parts: [Option<String>; N]) -> String {
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    parts.join("\n")
}

/// A disabled line is kept as a comment.
fn call(function: &str, first: &str, second: &str, disabled: Flag) -> String {
    let comment = if disabled.is_set() { "// " } else { "" };
    format!(
        "{comment}bruno.{function}({}, {});",
        literal(&first),
        literal(&second)
    )
}

/// A value as JavaScript on one line. JSON allows two line breaks that would end a comment.
fn literal(value: &impl Serialize) -> String {
    let json = json::text(value);
    json.replace('\u{2028}', r"\u2028")
        .replace('\u{2029}', r"\u2029")
}

/// A variable that a script sets under a name that its source spells.
pub struct Setting<'a> {
    pub name: &'a str,
    pub is_in_environment: bool,
}

pub fn variables_set_by(code: &str) -> impl Iterator<Item = Setting<'_>> {
    static SETTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\bbru\.set(\w*)Var\(\s*["'`]([\w.-]+)["'`]"#).expect("a valid pattern")
    });

    SETTER.captures_iter(code).map(|found| {
        let (_, [store, name]) = found.extract();
        Setting {
            name,
            is_in_environment: store == "Env",
        }
    })
}
