//! Turns a URL of the command line into the one that curl would call.

use std::sync::LazyLock;

use regex::Regex;

use crate::formats::{curl::options::Options, reading::Reading, urls, wire};

static ESCAPED_BRACKET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\([\[\]{}])").expect("a valid pattern"));

/// A list such as `{a,b}`, or a range such as `[1-9]`, `[a-z]` or `[1-9:2]`.
static GLOB: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[^\\{]\{[^{}]*[^\\{}]\}|[^\\]\[([0-9]+-[0-9]+|[a-zA-Z]-[a-zA-Z])(:[0-9]+)?\]")
        .expect("a valid pattern")
});

/// What the options say of every URL of a transfer.
pub struct Rules<'a> {
    pub default_scheme: Option<&'a str>,
    globs: bool,
    uploaded_file: Option<&'a str>,
}

impl<'a> Rules<'a> {
    pub fn of(options: Options<'a>) -> Self {
        Self {
            default_scheme: options.last("proto-default"),
            globs: !options.is_on("globoff"),
            uploaded_file: options.last("upload-file").filter(|path| *path != "-"),
        }
    }

    pub fn apply(&self, typed: &str, reading: &mut Reading) -> String {
        let mut url = if self.globs {
            unescape_brackets(typed, reading)
        } else {
            typed.to_owned()
        };
        if let Some(scheme) = self.default_scheme
            && !url.contains("://")
        {
            url = format!("{scheme}://{url}");
        }
        if let Some(file) = self.uploaded_file {
            add_file_name(&mut url, file);
        }
        url
    }
}

/// Takes the backslashes off the brackets that browsers escape.
fn unescape_brackets(url: &str, reading: &mut Reading) -> String {
    if GLOB.is_match(url) {
        reading.warn("curl would expand the `{…}` or `[…]` in the URL. It is kept as text.");
    }
    let plain = ESCAPED_BRACKET.replace_all(url, "$1");
    if url.contains("{{") {
        plain.into_owned()
    } else {
        // Braces that were escaped are text, even where they now come in pairs.
        wire::literal(&plain)
    }
}

/// A URL whose path names no file gets the name of the one that is uploaded.
fn add_file_name(url: &mut String, file: &str) {
    let path = urls::path(url);
    let slash = if path.is_empty() {
        "/"
    } else if path.ends_with('/') {
        ""
    } else {
        return;
    };

    let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    let end_of_path = url.find(['?', '#']).unwrap_or(url.len());
    url.insert_str(end_of_path, &format!("{slash}{}", wire::encode(name)));
}
