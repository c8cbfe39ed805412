//! Turns references to earlier responses into captures.
//!
//! Other tools let a request point at a value in another request's response. In hushpost the other
//! request captures that value under a name, and the first one uses the name as a placeholder.

use std::collections::HashMap;

use http::HeaderName;

use crate::model::{
    Capture, Source,
    credentials::looks_like_credential,
    json_path,
    name::{self, FreeNames},
};

/// The captures that a file's references call for.
#[derive(Default)]
pub struct Chains {
    /// Must hold the file's own names before the first link, so that no capture hides one.
    pub names: FreeNames,
    /// By the key that the file gives the request.
    by_request: HashMap<String, RequestCaptures>,
}

#[derive(Default)]
struct RequestCaptures {
    captures: Vec<Capture>,
    index_by_expr: HashMap<String, usize>,
}

/// A capture with no name yet, if `expr` is valid for its source.
pub fn capture(from: Source, expr: &str) -> Option<Capture> {
    let is_valid = match from {
        Source::Json => json_path::parse(expr).is_ok(),
        _ => HeaderName::try_from(expr).is_ok(),
    };
    if !is_valid {
        return None;
    }

    Some(Capture {
        name: String::new(),
        from,
        expr: expr.to_owned(),
        secret: false,
        secret_by_name: false,
        expires_in: None,
        auto: false,
    })
}

/// Gives a capture its name, which also decides whether it is secret.
pub fn named(capture: Capture, name: String) -> Capture {
    Capture {
        secret: looks_like_credential(&name),
        name,
        ..capture
    }
}

impl Chains {
    /// Has the request with this key make the capture, and returns the capture's name.
    ///
    /// The name is made of the request's label and the expression, such as `login.token`. Links to
    /// the same value share one capture.
    pub fn link(&mut self, key: &str, label: &str, capture: Capture) -> String {
        let request = self.by_request.entry(key.to_owned()).or_default();

        if let Some(&index) = request.index_by_expr.get(&capture.expr) {
            let earlier = &mut request.captures[index];
            earlier.auto |= capture.auto;
            return earlier.name.clone();
        }

        let member = last_word(&capture.expr).unwrap_or("body");
        let wanted = name::conform(&format!("{label:.60}.{member:.60}"));
        let name = self.names.claim(&wanted);

        let index = request.captures.len();
        request.index_by_expr.insert(capture.expr.clone(), index);
        request.captures.push(named(capture, name.clone()));
        name
    }

    /// Hands over the captures that the request with this key has to make.
    pub fn take(&mut self, key: &str) -> Vec<Capture> {
        let request = self.by_request.remove(key).unwrap_or_default();
        request.captures
    }
}

/// The last word of an expression that is not an index: `id` in `$.items.id[0]`.
fn last_word(expr: &str) -> Option<&str> {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-';
    expr.rsplit(is_separator)
        .find(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}
