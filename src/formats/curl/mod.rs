//! Reads cURL commands, as browsers copy them and as documentation spells them, and writes one.
//!
//! ```text
//! text ─ shell ─ words ─ options ─ transfer ─ requests
//! ```

mod options;
pub mod pasted;
mod script;
mod shell;
#[cfg(test)]
mod tests;
mod transfer;
mod write;

use std::sync::LazyLock;

use regex::Regex;

pub use self::write::write;
use self::{script::Script, shell::Braces};
use crate::{
    formats::{
        draft::{Draft, Format, Node},
        reading::Reading,
        urls,
    },
    model::{Project, Request, Result, require},
};

/// What may stand before the program's name: a prompt, or a command that runs the rest.
const LEAD_INS: [&str; 7] = ["$", "%", "sudo", "time", "env", "export", "set"];

/// A line that may come before the first command: a blank, a comment, a Markdown fence, a
/// built-in command or an assignment.
static PREAMBLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(\$ )?($|#|```|(export|set|echo|cd|@echo|rem|REM) |[A-Za-z_][A-Za-z0-9_]*=)")
        .expect("a valid pattern")
});

/// Whether the first command that does more than prepare is curl.
pub fn recognises(text: &str) -> bool {
    for line in text.lines().map(str::trim) {
        if starts_command(line) {
            return true;
        }
        if !PREAMBLE.is_match(line) {
            return false;
        }
    }
    false
}

/// Whether a line calls curl with at least one argument. `curl = 1` is an assignment.
pub fn starts_command(line: &str) -> bool {
    let mut words = line
        .split_whitespace()
        .skip_while(|word| LEAD_INS.contains(word));
    let Some(program) = words.next() else {
        return false;
    };
    let Some(argument) = words.next() else {
        return false;
    };
    is_curl(program) && !argument.starts_with('=')
}

fn is_curl(program: &str) -> bool {
    if program.contains(['=', '#']) {
        return false;
    }
    let file = program.rsplit(['/', '\\']).next().unwrap_or_default();
    file.eq_ignore_ascii_case("curl") || file.eq_ignore_ascii_case("curl.exe")
}

pub fn read(text: &str) -> Result<Draft> {
    let mut reading = Reading::new(Format::Curl);
    let mut script = Script::new(Braces::Text);
    script.read(&text.replace("\r\n", "\n"), 1, &mut reading)?;
    require!(
        !script.requests.is_empty(),
        "The text holds no curl command with an HTTP URL."
    );

    let mut project = Node::new(Project {
        name: project_name(&script.requests[0]).into(),
        ..Project::default()
    });
    project.variables = script.variables;
    project.children = script.requests.into_iter().map(Node::new).collect();

    Ok(reading.into_draft(project))
}

fn project_name(first: &Request) -> &str {
    let host = urls::host(&first.url);
    if host.is_empty() || host.contains("{{") {
        "cURL"
    } else {
        host
    }
}

/// Reads commands inside a file of another format, where `{{name}}` is always a placeholder.
pub fn embedded(text: &str, first_line: usize, reading: &mut Reading) -> Result<Vec<Request>> {
    let mut script = Script::new(Braces::Placeholders);
    script.read(text, first_line, reading)?;
    Ok(script.requests)
}
