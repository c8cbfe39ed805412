//! Splits an .http file into its requests, line by line.

use std::sync::LazyLock;

use regex::Regex;

use super::super::curl;
use crate::model::{Error, Result};

#[derive(Default)]
pub struct Block<'a> {
    /// That of the request line.
    pub line: usize,
    /// What follows the `###`.
    pub title: &'a str,
    pub comments: Vec<&'a str>,
    /// Each `# @name value`.
    pub tags: Vec<(&'a str, &'a str)>,
    pub variables: Vec<(&'a str, &'a str)>,
    /// Empty if the block has no request.
    pub method: &'a str,
    pub target: String,
    pub headers: Vec<(&'a str, String)>,
    pub body: Vec<&'a str>,
    /// A curl command, in place of a request.
    pub command: Vec<&'a str>,
    /// The lines of scripts, assertions and response files.
    pub scripts: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Before,
    Headers,
    Body,
    Command,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

const METHODS: &str = "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT|QUERY|PROPFIND|PROPPATCH|MKCOL|COPY|MOVE|\
                       LOCK|UNLOCK|REPORT|SEARCH|PURGE|GRAPHQL|WEBSOCKET|WSS?|GRPC|SSE|MQTTS?|AMQP";
/// Any word in capitals is a method, if what follows is plainly a URL.
static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(?:((?i:{METHODS}))\s+[^\s=:]|([A-Z-]+)\s+(?:https?://|\{{\{{|/)|(?i:https?://)|\{{\{{[\w.$ -]+\}}\}}|/)"
    ))
});
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^@([^\s=:]+)\s*:?=\s*(.*)$"));
static HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((?:[\w!$%&*+.^`|~-]|\{\{[\w. -]+\}\})+)\s*:\s*(.*)$"));

fn comment(line: &str) -> Option<&str> {
    line.strip_prefix('#')
        .or_else(|| line.strip_prefix("//"))
        .map(str::trim)
}

/// What ends the script or block comment that this line starts.
fn closer(line: &str, state: State) -> Option<&'static str> {
    match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        ("<" | ">", rest) if rest.trim_start().starts_with("{%") => Some("%}"),
        (">" | ">>" | ">>!" | "<>" | "??", rest)
            if state != State::Body || is_directive(line, rest) =>
        {
            Some("")
        }
        ("<", _) if state == State::Before => Some(""),
        ("{{", "") => Some("}}"),
        _ if line.starts_with("/*") && state == State::Before => Some("*/"),
        _ => None,
    }
}

/// In a body, a line that starts with `>` may as well be the end of a tag or a quotation.
fn is_directive(line: &str, rest: &str) -> bool {
    !line.starts_with("> ") || rest.ends_with(".js")
}

pub fn recognises(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let mut declares = false;
    let first = lines.find(|line| {
        declares |= VARIABLE.is_match(line);
        !line.is_empty() && comment(line).is_none() && !VARIABLE.is_match(line)
    });
    match first {
        Some(line) if curl::starts_command(line) || closer(line, State::Before).is_some() => {
            declares
                || lines
                    .any(|line| method(line).is_some_and(|method| method == method.to_uppercase()))
        }
        Some(line) if declares => REQUEST.is_match(line),
        // Prose may start with "Get", and a list of paths with `/`.
        Some(line) => {
            let word = method(line).unwrap_or_default();
            let is_plain =
                word == word.to_uppercase() || line.contains("://") || line.contains("{{");
            REQUEST.is_match(line) && is_plain && !line.starts_with('/')
        }
        None => declares,
    }
}

fn method(line: &str) -> Option<&str> {
    let found = REQUEST.captures(line)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

pub fn split(text: &str) -> Result<Vec<Block<'_>>> {
    let (mut blocks, mut block, mut state) = (Vec::new(), Block::default(), State::Before);
    let mut lines = (1..).zip(text.lines());
    while let Some((number, raw)) = lines.next() {
        let line = raw.trim();
        let open = state == State::Before || (state != State::Command && block.body.is_empty());
        // httpYac needs no `###` between requests that have no body.
        if state != State::Before
            && open
            && method(raw).is_some_and(|it| it == it.to_uppercase())
            && !block.holds_http()
        {
            blocks.push(std::mem::take(&mut block));
            state = State::Before;
        }
        if line.starts_with("###") {
            blocks.push(std::mem::replace(
                &mut block,
                Block {
                    title: line.trim_matches(['#', ' ']),
                    ..Block::default()
                },
            ));
            state = State::Before;
        } else if state == State::Command {
            block.command.push(raw);
        } else if let Some(note) = comment(line) {
            block.add_comment(note, state);
        } else if let Some(end) = closer(line, state) {
            let mut inside = vec![line];
            while inside.last().is_some_and(|last| !last.ends_with(end)) {
                let unclosed = || {
                    Error::Invalid(format!(
                        "Line {number}: this script or comment has no closing `{end}`."
                    ))
                };
                inside.push(lines.next().ok_or_else(unclosed)?.1.trim());
            }
            block
                .scripts
                .extend(inside.into_iter().filter(|_| end != "*/"));
        } else if let Some(found) = VARIABLE.captures(line).filter(|_| open) {
            block.variables.push(found.extract::<2>().1.into());
        } else if state == State::Before && curl::starts_command(line) {
            (block.line, state) = (number, State::Command);
            block.command.push(raw);
        } else if state == State::Before && !line.is_empty() {
            if method(line).is_none()
                && !REQUEST.is_match(line)
                && line.contains(' ')
                && !line.contains(" HTTP/")
            {
                return Err(Error::Invalid(format!(
                    "Line {number} is not a request, such as `GET https://…`."
                )));
            }
            (block.line, block.method, state) =
                (number, method(line).unwrap_or("GET"), State::Headers);
            block.target = line[method(line).map_or(0, str::len)..].trim().into();
        } else if state == State::Headers && line.is_empty() {
            state = State::Body;
        } else if state == State::Headers && block.add_head_line(raw) {
            continue;
        } else if !line.is_empty() || !block.body.is_empty() {
            state = State::Body;
            block.body.push(raw);
        }
    }
    blocks.push(block);
    Ok(blocks)
}

impl<'a> Block<'a> {
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags
            .iter()
            .find(|(tag, _)| *tag == name)
            .map(|(_, value)| *value)
    }

    /// Whether its body may itself be a request.
    fn holds_http(&self) -> bool {
        self.headers.iter().any(|(_, value)| {
            value.starts_with("message/http") || value.starts_with("application/http")
        })
    }

    fn add_comment(&mut self, note: &'a str, state: State) {
        match note.strip_prefix('@') {
            Some(tag) => {
                let (name, value) = tag.split_once([' ', '\t', '=']).unwrap_or((tag, ""));
                self.tags
                    .push((name, value.trim_start_matches([' ', '\t', '='])));
            }
            None if state == State::Before => self.comments.push(note),
            None => {}
        }
    }

    /// Takes more of the URL, a header or more of a header. Anything else starts the body, as httpYac allows.
    fn add_head_line(&mut self, raw: &'a str) -> bool {
        let line = raw.trim();
        if self.headers.is_empty() && line.starts_with(['?', '&', '/']) {
            self.target += line;
        } else if let Some((_, [name, value])) = HEADER.captures(line).map(|found| found.extract())
        {
            self.headers.push((name, value.into()));
        } else if raw.starts_with([' ', '\t']) && !line.starts_with(['{', '[', '<']) {
            match self.headers.last_mut() {
                Some((_, value)) => value.extend([" ", line]),
                None => self
                    .target
                    .extend([if line.starts_with("HTTP/") { " " } else { "" }, line]),
            }
        } else {
            return false;
        }
        true
    }
}
