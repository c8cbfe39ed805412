//! A request and the lines that go with it, as they are typed.

use super::line;

#[derive(Default)]
pub struct Block<'a> {
    /// The number of the request's first line. `None` if the block has no request.
    pub line: Option<usize>,
    /// What follows the `###`. `None` if no such line starts the block.
    pub title: Option<&'a str>,
    /// The comments above the request.
    pub comments: Vec<&'a str>,
    pub tags: Vec<Tag<'a>>,
    pub variables: Vec<Definition<'a>>,
    pub method: &'a str,
    /// The URL or the path, and perhaps the HTTP version.
    pub target: String,
    pub headers: Vec<Header<'a>>,
    /// Whether a blank line ends the headers.
    pub has_blank_line: bool,
    pub body: Vec<Line<'a>>,
    /// The status line of a response that is written below the request.
    pub response: Option<Line<'a>>,
    /// The lines of a curl command, which stands in place of a method and all that follows it.
    pub command: Vec<&'a str>,
    /// The lines of scripts, assertions and response files.
    pub scripts: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// `# @name value`
pub struct Tag<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

/// `@name = value`
pub struct Definition<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

pub struct Header<'a> {
    pub name: &'a str,
    pub value: String,
}

impl<'a> Block<'a> {
    /// The value of the first tag of that name.
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        let tag = self.tags.iter().find(|tag| tag.name == name)?;
        Some(tag.value)
    }

    /// The value of the first header of that name.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.headers.iter();
        let header = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(&header.value)
    }

    /// Whether its `Content-Type` starts with `prefix`.
    pub fn has_type(&self, prefix: &str) -> bool {
        let media = self.header("Content-Type").unwrap_or_default();
        media.to_ascii_lowercase().starts_with(prefix)
    }

    pub fn body_text(&self) -> String {
        let lines: Vec<_> = self.body.iter().map(|line| line.text).collect();
        lines.join("\n")
    }

    /// Whether it has a separator, a tag, a variable or a script, which only .http files have.
    pub fn has_http_file_syntax(&self) -> bool {
        self.title.is_some()
            || !self.tags.is_empty()
            || !self.variables.is_empty()
            || !self.scripts.is_empty()
    }

    /// Whether the body so far is a JSON object or array whose last line closes it.
    pub(super) fn has_whole_json_body(&self) -> bool {
        let mut lines = self.body.iter().map(|line| line.text.trim());
        let Some(first) = lines.next() else {
            return false;
        };
        let last = lines.rfind(|line| !line.is_empty()).unwrap_or(first);
        first.starts_with(['{', '[']) && last.ends_with(['}', ']'])
    }

    /// Whether the body is free text, in which any line may stand, even a status line.
    pub(super) fn has_free_text_body(&self) -> bool {
        if self.carries_http() {
            return true;
        }
        let Some(first) = self.body.first() else {
            return false;
        };
        let is_delimited = first.text.trim_start().starts_with(['<', '`']);
        !is_delimited && (self.has_type("text/") || self.has_type("multipart/"))
    }

    /// Whether its body may itself be an HTTP message.
    pub(super) fn carries_http(&self) -> bool {
        self.headers.iter().any(|header| {
            header.value.starts_with("message/http") || header.value.starts_with("application/http")
        })
    }

    /// Takes more of the URL, a header or more of a header, and says whether the line was one.
    pub(super) fn extend_head(&mut self, raw: &'a str) -> bool {
        let text = raw.trim();
        if self.headers.is_empty() && text.starts_with(['?', '&', '/']) {
            self.target.push_str(text);
            return true;
        }
        if let Some(header) = line::header(text) {
            self.headers.push(header);
            return true;
        }

        let is_continuation = raw.starts_with([' ', '\t']) && !text.starts_with(['{', '[', '<']);
        if is_continuation {
            self.continue_last_line(text);
        }
        is_continuation
    }

    fn continue_last_line(&mut self, text: &str) {
        if let Some(header) = self.headers.last_mut() {
            header.value.push(' ');
            header.value.push_str(text);
            return;
        }
        if text.starts_with("HTTP/") {
            self.target.push(' ');
        }
        self.target.push_str(text);
    }
}
