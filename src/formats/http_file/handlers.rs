//! A request's scripts and assertions. They use each editor's own API, of which only JetBrains' way
//! to keep a value from a response has a counterpart here.

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    formats::{chain, reading::Reading},
    model::{Capture, Source},
};

/// `client.global.set("id", response.body.id)`, or the same with `response.headers.valueOf("…")`.
static KEEPS_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        ^ client\.global\.set\( \s* ["'] (?<name>[^"']+) ["'] \s* , \s*
        response\.(?:
            body (?<path>[\w.\[\]"'-]*)
            | headers\.valueOf\( ["'] (?<header>[\w-]+) ["'] \)
        )
        \s* \) $"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// Makes a capture of each statement that keeps a value, and warns of any other.
pub fn captures(lines: &[&str], reading: &mut Reading) -> Vec<Capture> {
    let mut captures = Vec::new();
    for statement in lines.iter().flat_map(|line| statements(line)) {
        match capture(statement) {
            Some(capture) => captures.push(capture),
            None => reading.warn(
                "its script, assertion or response file is left out, apart from the values that \
                 it keeps. A run does not check what it expects.",
            ),
        }
    }
    captures
}

fn statements(line: &str) -> Vec<&str> {
    let code = line
        .trim_start_matches(['>', ' '])
        .trim_start_matches("{%")
        .trim_end_matches("%}");
    if code.starts_with("//") {
        return Vec::new();
    }
    code.split(';')
        .map(str::trim)
        .filter(|statement| !statement.is_empty())
        .collect()
}

fn capture(statement: &str) -> Option<Capture> {
    let found = KEEPS_VALUE.captures(statement)?;
    let capture = match found.name("path") {
        Some(path) => chain::capture(Source::Json, &format!("${}", path.as_str()))?,
        None => chain::capture(Source::Header, &found["header"])?,
    };
    Some(chain::named(capture, found["name"].into()))
}
