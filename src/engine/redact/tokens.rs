//! Finds the tokens that a token endpoint issues.

use std::{ops::Range, sync::LazyLock};

use regex::bytes::Regex;

static TOKEN_MEMBER: LazyLock<Regex> = LazyLock::new(|| {
    let name = "(?:access|refresh|id)_token";
    let in_json = format!(r#""{name}"\s*:\s*"((?:[^"\\]|\\.)+)"#);
    let in_form = format!(r"(?:^|[&?#]){name}=([\w.~%+/=-]+)");
    Regex::new(&format!("(?s-u){in_json}|{in_form}")).expect("a valid pattern")
});

/// Where the values of `access_token`, `refresh_token` and `id_token` stand, in JSON or in a form.
pub fn token_ranges(body: &[u8]) -> Vec<Range<usize>> {
    if memchr::memmem::find(body, b"_token").is_none() {
        return Vec::new();
    }
    TOKEN_MEMBER
        .captures_iter(body)
        .filter_map(|groups| groups.get(1).or(groups.get(2)))
        .map(|value| value.range())
        .collect()
}
