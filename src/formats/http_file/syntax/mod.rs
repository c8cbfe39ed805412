//! The layout of an .http file: which lines belong to which request, and as what.

mod block;
mod line;
mod split;

pub use self::{
    block::{Block, Definition, Line, Tag},
    line::starts_with_url,
    split::split,
};
use crate::formats::curl;

/// Whether the first line that is neither a comment nor a variable starts a request.
pub fn recognises(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let mut has_variables = false;
    let first = loop {
        match lines.next() {
            None => return has_variables,
            Some(text) if line::definition(text).is_some() => has_variables = true,
            Some(text) if text.is_empty() || line::comment(text).is_some() => {}
            Some(text) => break text,
        }
    };

    // A file of curl commands alone is a shell script.
    let is_aside = line::aside(first, line::Section::Preamble).is_some();
    if is_aside || curl::starts_command(first) {
        return has_variables || lines.any(line::has_method_in_capitals);
    }
    line::is_request(first) && (has_variables || is_unmistakable(first))
}

/// Prose may start with "Get", and a list of paths with `/`.
fn is_unmistakable(request: &str) -> bool {
    if request.starts_with('/') {
        return false;
    }
    let method = line::method(request).unwrap_or_default();
    method == method.to_uppercase() || request.contains("://") || request.contains("{{")
}
