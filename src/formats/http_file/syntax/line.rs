//! Tells what one line of an .http file is. Unless it says otherwise, each function takes a trimmed
//! line.

use std::sync::LazyLock;

use regex::Regex;

use super::block::{Definition, Header, Tag};

static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^(?:
        # A known method, in any case, that is not being assigned to.
        (?<known>(?i:
            GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT|QUERY|PROPFIND|PROPPATCH|MKCOL
            |COPY|MOVE|LOCK|UNLOCK|REPORT|SEARCH|PURGE|GRAPHQL|WEBSOCKET|WSS?|GRPC|SSE|MQTTS?|AMQP
        )) \s+ [^\s=:]
        # Any word in capitals, before what is plainly a URL.
        | (?<other>[A-Z-]+) \s+ (?: https?:// | \{\{ | / )
        # A URL, a placeholder or a path, with no method.
        | (?i:https?://) | \{\{ [\w.$\x20-]+ \}\} | /
    )";
    Regex::new(pattern).expect("a valid pattern")
});

static STATUS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^HTTP(/[\d.*]+)?\s+(\d{3}|\*)(\s|#|$)").expect("a valid pattern")
});

static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^@([^\s=:]+)\s*:?=\s*(.*)$").expect("a valid pattern"));

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((?:[\w!$%&*+.^`|~-]|\{\{[\w. -]+\}\})+)\s*:\s*(.*)$").expect("a valid pattern")
});

const SCRIPT_EXTENSIONS: [&str; 5] = [".js", ".cjs", ".mjs", ".ts", ".lua"];

/// Where in its block a line stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    /// Above the request line.
    Preamble,
    Headers,
    Body,
    /// In a response that is written below the request.
    Response,
    /// In a curl command.
    Command,
}

/// Lines that are no part of the request.
#[derive(Clone, Copy, PartialEq)]
pub enum Aside {
    /// An assertion, or the name of a script or of a response file.
    Directive,
    Script {
        closer: &'static str,
    },
    BlockComment,
}

impl Aside {
    /// What its last line ends with. `None` if it is always one line.
    pub fn closer(self) -> Option<&'static str> {
        match self {
            Self::Directive => None,
            Self::Script { closer } => Some(closer),
            Self::BlockComment => Some("*/"),
        }
    }
}

/// The aside that starts on this line.
pub fn aside(line: &str, section: Section) -> Option<Aside> {
    let after_arrow = line.strip_prefix(['<', '>']).unwrap_or_default();
    if after_arrow.trim_start().starts_with("{%") {
        return Some(Aside::Script { closer: "%}" });
    }

    let (mark, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let names_script = SCRIPT_EXTENSIONS.iter().any(|end| rest.ends_with(end));
    // In a body, `> …` may as well be a quotation or the end of a tag.
    let is_body_text = section == Section::Body && line.starts_with("> ") && !names_script;
    let is_preamble = section == Section::Preamble;

    match mark {
        "??" => Some(Aside::Directive),
        ">" if names_script => Some(Aside::Directive),
        // The other marks mean something to a shell.
        _ if section == Section::Command => None,
        ">" | ">>" | ">>!" | "<>" if !is_body_text => Some(Aside::Directive),
        "<" if is_preamble => Some(Aside::Directive),
        _ if opens_httpyac_script(line) => Some(Aside::Script { closer: "}}" }),
        _ if is_preamble && line.starts_with("/*") => Some(Aside::BlockComment),
        _ => None,
    }
}

/// `{{` alone, or with the event that the script is for, as in `{{@response` and `{{+after`.
fn opens_httpyac_script(line: &str) -> bool {
    let Some(event) = line.strip_prefix("{{") else {
        return false;
    };
    event.is_empty() || (event.starts_with(['@', '+']) && !event.contains("}}"))
}

pub fn starts_with_url(line: &str) -> bool {
    line.starts_with("http://") || line.starts_with("https://")
}

/// Whether it is the first line of a response.
pub fn is_status(line: &str) -> bool {
    STATUS.is_match(line)
}

pub fn is_request(line: &str) -> bool {
    REQUEST.is_match(line)
}

/// The method of a request line, if it has one.
pub fn method(line: &str) -> Option<&str> {
    let found = REQUEST.captures(line)?;
    let method = found.name("known").or(found.name("other"))?;
    Some(method.as_str())
}

/// An indented line has none.
pub fn has_method_in_capitals(line: &str) -> bool {
    method(line).is_some_and(|method| method == method.to_uppercase())
}

/// The text of a `#` or `//` comment.
pub fn comment(line: &str) -> Option<&str> {
    let text = line.strip_prefix('#').or_else(|| line.strip_prefix("//"))?;
    Some(text.trim())
}

/// Takes the text of a comment.
pub fn tag(comment: &str) -> Option<Tag<'_>> {
    const SEPARATORS: [char; 3] = [' ', '\t', '='];

    let text = comment.strip_prefix('@')?;
    let (name, value) = text.split_once(SEPARATORS).unwrap_or((text, ""));
    Some(Tag {
        name,
        value: value.trim_start_matches(SEPARATORS),
    })
}

pub fn definition(line: &str) -> Option<Definition<'_>> {
    let (_, [name, value]) = DEFINITION.captures(line)?.extract();
    Some(Definition { name, value })
}

pub fn header(line: &str) -> Option<Header<'_>> {
    if starts_with_url(line) {
        return None;
    }
    let (_, [name, value]) = HEADER.captures(line)?.extract();
    Some(Header {
        name,
        value: value.into(),
    })
}
