//! A request and the lines that go with it, as they are typed.

use super::line;

#[derive(Default)]
pub struct Block<'a> {
    /// The number of the request's first line. `None` if the block has no request.
    pub line: Option<usize>,
    /// What follows the `###`.
    pub title: &'a str,
    /// The comments above the request.
    pub comments: Vec<&'a str>,
    pub tags: Vec<Tag<'a>>,
    pub variables: Vec<Definition<'a>>,
    pub method: &'a str,
    /// The URL or the path, and perhaps the HTTP version.
    pub target: String,
    pub headers: Vec<Header<'a>>,
    pub body: Vec<&'a str>,
    /// The lines of a curl command, which stands in place of a method and all that follows it.
    pub command: Vec<&'a str>,
    /// The lines of scripts, assertions and response files.
    pub scripts: Vec<&'a str>,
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
