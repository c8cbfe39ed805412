//! Warns a script's author when it computes with the placeholder of a bound secret.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

use super::protocol::Script;
use crate::model::{ConsoleLine, template::placeholder_names};

/// Words by which a script shows that it signs, hashes or encodes something.
static COMPUTES: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"(?i)crypto|hmac|\bsha-?\d|\bmd5|\bsign|btoa|base64|Buffer\.from|encode";
    Regex::new(words).expect("a valid pattern")
});

/// The bound secrets that the scripts of one phase asked for, and got the placeholder of.
#[derive(Default)]
pub struct BoundReads {
    asked_for: BTreeSet<String>,
    /// Those that came among all of a scope's values, which the script may never look at.
    listed: BTreeSet<String>,
    /// Those whose placeholder came back whole, for the server to fill in.
    handed_back: BTreeSet<String>,
}

impl BoundReads {
    pub fn note_asked_for(&mut self, name: &str) {
        self.asked_for.insert(name.to_owned());
    }

    pub fn note_listed(&mut self, name: &str) {
        self.listed.insert(name.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        self.asked_for.is_empty() && self.listed.is_empty()
    }

    pub fn note_handed_back(&mut self, text: &str) {
        if !self.is_empty() {
            self.handed_back
                .extend(placeholder_names(text).map(str::to_owned));
        }
    }

    /// A script that only passes the placeholder on gets no warning, since that works.
    pub fn warnings(&self, scripts: &[Script]) -> Vec<ConsoleLine> {
        let any_source =
            |test: &dyn Fn(&str) -> bool| scripts.iter().any(|script| test(script.source));
        let mut warnings = Vec::new();
        for name in self.asked_for.union(&self.listed) {
            let is_wanted =
                self.asked_for.contains(name) || any_source(&|source| source.contains(name));
            let is_only_passed_on =
                self.handed_back.contains(name) && !any_source(&|source| COMPUTES.is_match(source));
            if is_wanted && !is_only_passed_on {
                warnings.push(warning(name));
            }
        }
        warnings
    }
}

fn warning(name: &str) -> ConsoleLine {
    let text = format!(
        "`{name}` is a bound secret, so a script gets only its placeholder, {{{{{name}}}}}. A \
         signature, hash or encoding of that is not one of the secret. Put the placeholder into a \
         header, use the request's auth (such as HMAC, JWT or Basic), which the server computes, \
         or sign with a secret that has no hosts."
    );
    ConsoleLine {
        level: "warn".into(),
        text,
    }
}
