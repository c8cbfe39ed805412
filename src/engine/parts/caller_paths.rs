//! Keeps a caller's value from leading a request to another path than the saved one.

use std::{borrow::Cow, ops::Range};

use percent_encoding::percent_decode_str;

use crate::{
    engine::variables::{CallerText, Expansion},
    model::{Code, Notice},
};

/// A proxy, and the server behind it, may each decode a path once more than they should.
const DECODINGS: usize = 3;

/// Refuses a dot segment, `?` or `#` that a caller's value put into the path of this URL.
pub fn check(url: &str, caller_texts: &[CallerText], expansion: &mut Expansion) {
    let path_end = url.find(['?', '#']).unwrap_or(url.len());
    let path = &url[..path_end];
    let has_dots = !caller_texts.is_empty() && has_dot_segment(path);

    let culprit = caller_texts.iter().find(|caller| {
        let ends_the_path = caller.range.contains(&path_end);
        let is_in_path = caller.range.end <= path_end;
        ends_the_path
            || (has_dots && is_in_path && has_dot_segment(segments_around(path, &caller.range)))
    });
    if let Some(caller) = culprit {
        expansion.findings.refuse_caller(refusal([&caller.name]));
    }

    // In a URL that a script wrote, a caller's value could be anywhere.
    if let Some(reads) = expansion.script_reads()
        && !reads.caller_values().is_empty()
        && (has_dot_segment(path) || reads.caller_may_have_cut(path))
    {
        expansion
            .findings
            .refuse_caller(refusal(reads.caller_values()));
    }
}

fn refusal<'a>(names: impl IntoIterator<Item = &'a String>) -> Notice {
    let message = "Below the editor role, a value cannot put `.` or `..` as a segment, `?` or `#` \
        into a request's path.";
    Notice::new(Code::InvalidUrl, message).naming(names)
}

/// The whole segments that a range of the path touches.
fn segments_around<'p>(path: &'p str, range: &Range<usize>) -> &'p str {
    let start = path[..range.start].rfind('/').unwrap_or(0);
    let after = path[range.end..].find('/');
    let end = after.map_or(path.len(), |offset| range.end + offset);
    &path[start..end]
}

/// Whether any server could read a segment of this path as `.` or `..`.
pub fn has_dot_segment(path: &str) -> bool {
    fully_decoded(path).split(['/', '\\']).any(|segment| {
        // Java's servers drop what follows a semicolon.
        let name = segment.split(';').next().unwrap_or_default();
        matches!(name.trim(), "." | "..")
    })
}

/// The most that any server could make of the escapes in a path.
pub fn fully_decoded(path: &str) -> Cow<'_, str> {
    let mut decoded = Cow::Borrowed(path);
    for _ in 0..DECODINGS {
        if decoded.contains('%') {
            decoded = percent_decode_str(&decoded)
                .decode_utf8_lossy()
                .into_owned()
                .into();
        }
    }
    decoded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_segment_is_found_in_any_spelling() {
        for path in [
            "/a/..",
            "/./a",
            "/%2e%2E/a",
            "/..%2Fa",
            "/%252e%252e",
            r"/..\a",
            "/..;x/a",
            "/.. ",
        ] {
            assert!(has_dot_segment(path), "{path}");
        }
    }

    #[test]
    fn other_dots_are_no_dot_segment() {
        for path in ["/a.b", "/...", "/a..b/c", "/.well-known", "/v1./a"] {
            assert!(!has_dot_segment(path), "{path}");
        }
    }
}
