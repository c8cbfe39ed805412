//! Other tools point from a request to an earlier response. Here that response's request captures the value.

use std::collections::HashMap;

use crate::model::{
    Capture, Source,
    credentials::looks_like_credential,
    json_path,
    name::{self, FreeNames},
};

#[derive(Default)]
pub struct Chains {
    /// Must hold the file's own names before the first link.
    pub names: FreeNames,
    known: HashMap<(String, String), usize>,
    by_request: HashMap<String, Vec<Capture>>,
}

/// An unnamed capture, if `expr` is one that captures understand.
pub fn capture(from: Source, expr: &str) -> Option<Capture> {
    let valid = match from {
        Source::Json => json_path(expr).is_ok(),
        _ => http::HeaderName::try_from(expr).is_ok(),
    };
    let (name, expr) = (String::new(), expr.to_owned());
    valid.then_some(Capture {
        name,
        from,
        expr,
        secret: false,
        secret_by_name: false,
        expires_in: None,
        auto: false,
    })
}

pub fn named(capture: Capture, name: String) -> Capture {
    Capture {
        secret: looks_like_credential(&name),
        name,
        ..capture
    }
}

impl Chains {
    /// The name, such as `login.token`, under which the request with this key and label makes the capture.
    pub fn link(&mut self, key: &str, label: &str, capture: Capture) -> String {
        let captures = self.by_request.entry(key.to_owned()).or_default();
        let at = *self
            .known
            .entry((key.to_owned(), capture.expr.clone()))
            .or_insert(captures.len());
        if let Some(earlier) = captures.get_mut(at) {
            earlier.auto |= capture.auto;
            return earlier.name.clone();
        }
        let words = capture
            .expr
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
        let last = words
            .rev()
            .find(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
            .unwrap_or("body");
        let name = self
            .names
            .claim(&name::conform(&format!("{label:.60}.{last:.60}")));
        captures.push(named(capture, name));
        captures[at].name.clone()
    }

    pub fn take(&mut self, key: &str) -> Vec<Capture> {
        self.by_request.remove(key).unwrap_or_default()
    }
}
