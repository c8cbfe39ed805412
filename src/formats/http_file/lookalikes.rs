//! Other formats also start with `GET url`. Read as .http, their options and their expected
//! responses would be sent as a body, and a run would pass with nothing checked.

use std::sync::LazyLock;

use regex::Regex;

use super::syntax::{Block, Line, starts_with_url};
use crate::{formats::reading::Reading, model::Error};

/// `HTTP 200`, `HTTP/1.1 200` or `HTTP *`. A recorded response has a reason, such as `OK`.
static HURL_STATUS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^HTTP(/[\d.*]+)?\s+(\d{3}|\*)\s*(#.*)?$").expect("a valid pattern")
});

/// What Hurl may have after a request's headers: a section, or a body in its own notation.
static HURL_REQUEST_PART: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^(
        \[( Asserts | BasicAuth | Captures | Cookies | Form | FormParams | Multipart
          | MultipartFormData | Options | Query | QueryStringParams )\]
        | (file|base64|hex), .* ;
        | `
    )";
    Regex::new(pattern).expect("a valid pattern")
});

/// What shows that a file is in another format.
#[derive(Debug, thiserror::Error)]
pub enum Lookalike {
    #[error("Line {line} shows that this is a Hurl file. That format is not read.")]
    Hurl { line: usize },
    #[error(
        "Line {line} starts a response, so this is not an .http file. A format that lists \
         responses is not read."
    )]
    Transcript { line: usize },
    #[error(
        "Line {line} is not a header, a comment or a body, so this is not an .http file. Its \
         format is not read."
    )]
    Unknown { line: usize },
}

impl From<Lookalike> for Error {
    fn from(lookalike: Lookalike) -> Self {
        Self::Invalid(lookalike.to_string())
    }
}

/// Refuses a file that is in another format.
pub fn check(blocks: &[Block]) -> Result<(), Lookalike> {
    // To Hurl, `###` and `# @name` are comments, but it has no `@name = value`.
    let may_be_hurl = blocks.iter().all(|block| block.variables.is_empty());
    if may_be_hurl && let Some(line) = blocks.iter().find_map(hurl_line) {
        return Err(Lookalike::Hurl { line: line.number });
    }
    // In what is plainly an .http file, the lines below get only a warning.
    if blocks.iter().any(Block::has_http_file_syntax) {
        return Ok(());
    }

    for block in blocks {
        if let Some(line) = stray_line(block) {
            return Err(Lookalike::Unknown { line: line.number });
        }
        if let Some(line) = block.response {
            return Err(Lookalike::Transcript { line: line.number });
        }
    }
    Ok(())
}

/// Warns of the lines of a real .http file that do not do what their author may expect.
pub fn warn(block: &Block, reading: &mut Reading) {
    if let Some(line) = stray_line(block) {
        reading.warn(format!(
            "line {} is sent as its body. If it is a note, start it with `#`.",
            line.number
        ));
    }
    if let Some(line) = block.response {
        reading.warn(format!(
            "the response on line {} is left out, so a run does not check it.",
            line.number
        ));
    }
}

fn hurl_line<'a>(block: &Block<'a>) -> Option<Line<'a>> {
    // An INI or Markdown text may start as Hurl's sections and bodies do.
    let is_text = block.has_blank_line && block.has_type("text/");
    if let Some(first) = block.body.first()
        && HURL_REQUEST_PART.is_match(first.text.trim())
        && !is_text
    {
        return Some(*first);
    }
    block
        .response
        .filter(|status| HURL_STATUS.is_match(status.text.trim()))
}

/// The first line of a body that can hardly be meant as one.
fn stray_line<'a>(block: &Block<'a>) -> Option<Line<'a>> {
    let first = *block.body.first()?;
    let text = first.text.trim();

    // Right below the headers, load-testing tools have a body's `@path`, or the next URL.
    let is_address = text.starts_with('@') || starts_with_url(text);
    let is_list_entry = is_address && !block.has_blank_line;

    let takes_no_body = matches!(block.method.to_ascii_uppercase().as_str(), "GET" | "HEAD");
    let is_announced =
        block.header("Content-Type").is_some() || block.header("X-Request-Type").is_some();
    let is_document = text.starts_with(['{', '[', '<']);

    let is_stray = is_list_entry || (takes_no_body && !is_announced && !is_document);
    is_stray.then_some(first)
}
