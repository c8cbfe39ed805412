//! Turns Insomnia's Nunjucks into placeholders, and its environments' JSON into variables.

use std::{collections::HashMap, sync::LazyLock};

use base64::prelude::*;
use regex::{Captures, Regex};
use serde_json::Value;

use super::{
    super::{
        chain::{self, Chains},
        draft::DraftVariable,
        reading::{Reading, entries, text},
        wire,
    },
    Reader,
};
use crate::model::{Result, Source, name};

#[derive(Default)]
pub struct Names {
    pub chains: Chains,
    /// The names of requests, by id.
    pub requests: HashMap<String, String>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

impl Names {
    pub fn respell(&mut self, typed: &str, reading: &mut Reading) -> String {
        // No part may run past the next opener, which keeps the search linear.
        static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"\{\{([^{}]+)\}\}|\{%((?:[^{%]|%[^}]|\{[^%])*)%\}|\{#[^{#]*#\}")
        });
        let mut raw = false;
        let respelled = MARKUP.replace_all(typed, |found: &Captures| {
            match (
                found.get(1),
                found
                    .get(2)
                    .map(|tag| tag.as_str().trim_matches([' ', '-'])),
            ) {
                (_, Some(tag @ ("raw" | "endraw"))) => {
                    raw = tag == "raw";
                    String::new()
                }
                _ if raw => wire::literal(&found[0]),
                (Some(expression), _) => wire::placeholder(&variable(expression.as_str(), reading)),
                (_, Some(tag)) => wire::placeholder(&self.tag(tag, reading)),
                _ => String::new(),
            }
        });
        respelled.into_owned()
    }

    /// The name that stands for a template tag, such as `uuid 'v4'`.
    fn tag(&mut self, tag: &str, reading: &mut Reading) -> String {
        static ARGUMENT: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"'[^']*'|"[^"]*"|[^\s,'"]+"#));
        let words: Vec<_> = ARGUMENT
            .find_iter(tag)
            .map(|found| found.as_str().trim_matches(['\'', '"']))
            .collect();
        let known = match words[..] {
            ["uuid"] | ["uuid", "v4" | "4", ..] => Some("$uuid".into()),
            ["now"] | ["now", "iso-8601", ..] => Some("$isoTimestamp".into()),
            ["now", "unix" | "seconds" | "s", ..] => Some("$timestamp".into()),
            ["faker", generator] if name::is_variable(generator) => Some(format!("${generator}")),
            ["response", part, id, filter, ref resend @ ..] => {
                self.of_response(part, id, filter, resend)
            }
            _ => None,
        };
        known.unwrap_or_else(|| {
            let kind = name::conform(words.first().unwrap_or(&""));
            let stand_in = self.chains.names.claim(&format!("{kind:.40}Tag"));
            reading.warn(format_args!(
                "a `{kind:.40}` tag has no counterpart here. Define `{stand_in}` in its place."
            ));
            stand_in
        })
    }

    fn of_response(
        &mut self,
        part: &str,
        id: &str,
        filter: &str,
        resend: &[&str],
    ) -> Option<String> {
        let filter = match filter
            .strip_prefix("b64::")
            .and_then(|rest| rest.strip_suffix("::46b"))
        {
            Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?,
            None => filter.to_owned(),
        };
        let source = [("body", Source::Json), ("header", Source::Header)]
            .into_iter()
            .find(|it| it.0 == part)?
            .1;
        let mut capture = chain::capture(source, filter.trim())?;
        capture.auto = resend.first().is_some_and(|when| *when != "never");
        capture.expires_in = match resend {
            ["when-expired", seconds] => seconds.parse::<u32>().ok().map(Value::from),
            // Just long enough for the request that asked for it.
            ["always", ..] => Some(1.into()),
            _ => None,
        };
        Some(self.chains.link(id, self.requests.get(id)?, capture))
    }
}

/// `_.user.roles[0]` and `_['user'].roles[0]` are both `user.roles.0`.
fn variable(expression: &str, reading: &mut Reading) -> String {
    static INDEX: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"\[\s*['"]?([^\[\]'"]*)['"]?\s*\]"#));
    let path = expression.split('|').next().unwrap_or_default();
    if path.len() < expression.len() {
        reading.warn("a placeholder's filter, after its `|`, is left out.");
    }
    let dotted = INDEX.replace_all(path.trim(), ".$1");
    dotted.strip_prefix("_.").unwrap_or(&dotted).to_owned()
}

impl Reader {
    /// A field of the file, as a template.
    pub(super) fn template(&mut self, value: &Value) -> String {
        self.names.respell(&text(value), &mut self.reading)
    }

    /// A variable for each leaf of an environment's data, named by its path.
    pub(super) fn variables(&mut self, data: &Value) -> Result<Vec<DraftVariable>> {
        let mut stack: Vec<_> = entries(data)
            .map(|(name, value)| (name.clone(), value))
            .collect();
        stack.reverse();
        let mut variables = Vec::new();
        while let Some((name, value)) = stack.pop() {
            let inner: Vec<_> = match value {
                Value::Object(members) => members
                    .iter()
                    .map(|(key, member)| (key.clone(), member))
                    .collect(),
                Value::Array(items) => items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| (at.to_string(), item))
                    .collect(),
                _ if let Some(key) = name.strip_prefix("__insomnia_vault.") => {
                    self.reading.warn(
                        "the values in Insomnia's vault are encrypted, so these secrets are empty.",
                    );
                    variables.push(DraftVariable {
                        secret: true,
                        ..DraftVariable::plain(format!("vault.{key}"), "")
                    });
                    continue;
                }
                _ => {
                    variables.push(DraftVariable::plain(name, self.template(value)));
                    continue;
                }
            };
            self.reading.spend(name.len().saturating_mul(inner.len()))?;
            stack.extend(
                inner
                    .into_iter()
                    .rev()
                    .map(|(key, member)| (format!("{name}.{key}"), member)),
            );
        }
        Ok(variables)
    }
}
