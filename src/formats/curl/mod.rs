//! Reads cURL commands, as browsers copy them and as documentation writes them.

mod data;
mod options;
mod posix;
#[cfg(test)]
mod tests;
mod transfer;
mod windows;
mod words;

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;

use self::{
    options::Given,
    words::{COMPUTED, Command, Piece, Word},
};
use super::{
    draft::{Draft, DraftVariable, Node, place},
    placeholders,
    reading::Reading,
    wire,
};
use crate::model::{
    Project, Request, Result, credentials::looks_like_credential, name, require, template,
};

/// What may stand before the program's name: a prompt, or a command that runs the rest.
const LEAD_INS: [&str; 7] = ["$", "%", "sudo", "time", "env", "export", "set"];

/// Whether the first command that does more than prepare is curl.
pub fn recognises(text: &str) -> bool {
    static PREPARES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(\$ )?($|#|```|(export|set|echo|cd|@echo|rem|REM) |[A-Za-z_][A-Za-z0-9_]*=)")
            .expect("a valid pattern")
    });
    let first = text
        .lines()
        .map(str::trim)
        .find(|line| starts_command(line) || !PREPARES.is_match(line));
    first.is_some_and(starts_command)
}

pub fn starts_command(line: &str) -> bool {
    let mut words = line
        .split_whitespace()
        .skip_while(|word| LEAD_INS.contains(word));
    words.next().is_some_and(is_curl) && words.next().is_some_and(|next| !next.starts_with('='))
}

fn is_curl(program: &str) -> bool {
    let file = program.rsplit(['/', '\\']).next().unwrap_or_default();
    !program.contains(['=', '#'])
        && (file.eq_ignore_ascii_case("curl") || file.eq_ignore_ascii_case("curl.exe"))
}

pub fn read(text: &str) -> Result<Draft> {
    let mut reading = Reading::new("curl");
    let mut script = Script::default();
    script.read(&text.replace("\r\n", "\n"), 1, &mut reading)?;
    require!(
        !script.requests.is_empty(),
        "The text holds no curl command with an HTTP URL."
    );
    let host = wire::host_and_path(&script.requests[0].url).0;
    let name = if host.is_empty() || host.contains("{{") {
        "cURL"
    } else {
        host
    };
    let mut project = Node::new(Project {
        name: name.into(),
        ..Project::default()
    });
    project.variables = script.variables;
    project.children = script.requests.into_iter().map(Node::new).collect();
    Ok(Draft {
        project: Some(project),
        ..reading.draft
    })
}

/// The requests of commands inside a file of another format, where `{{name}}` is always a placeholder.
pub fn embedded(text: &str, line: usize, reading: &mut Reading) -> Result<Vec<Request>> {
    let mut script = Script {
        braces: true,
        ..Script::default()
    };
    script.read(text, line, reading)?;
    Ok(script.requests)
}

#[derive(Default)]
struct Script {
    braces: bool,
    requests: Vec<Request>,
    variables: Vec<DraftVariable>,
    /// The shell variables seen so far, and whether the text assigns them.
    assigned: HashMap<String, bool>,
}

impl Script {
    fn read(&mut self, text: &str, line: usize, reading: &mut Reading) -> Result<()> {
        let commands = if windows::is_meant(text) {
            windows::split(text, line)
        } else {
            posix::split(text, line)
        }?;
        let mut commands = commands.into_iter().peekable();
        let is_option = |command: &Command| {
            command
                .words
                .first()
                .is_some_and(|word| word.typed().starts_with('-'))
        };
        while let Some(mut command) = commands.next() {
            // A line that starts with an option has lost the backslash before it.
            while let Some(more) = commands.next_if(is_option) {
                command.words.extend(more.words);
            }
            reading.place = format!("Line {}", command.line);
            self.command(&command, reading)?;
        }
        Ok(())
    }

    fn command(&mut self, command: &Command, reading: &mut Reading) -> Result<()> {
        let is_preamble =
            |word: &&Word| LEAD_INS.contains(&word.typed().as_str()) || self.assign(word, reading);
        let words: Vec<_> = command.words.iter().skip_while(is_preamble).collect();
        let Some((program, arguments)) = words.split_first() else {
            return Ok(());
        };
        if !is_curl(&program.typed()) {
            if !command.piped {
                reading.warn("a command other than curl is skipped.");
            }
            return Ok(());
        }
        arguments
            .iter()
            .copied()
            .chain(&command.input)
            .for_each(|word| self.note(word, reading));
        let typed = options::parse(arguments.iter().map(|word| word.typed()), &reading.place)?;
        let braces = self.braces || typed.iter().any(means_placeholder);
        let options = options::parse(
            arguments.iter().map(|word| word.template(braces)),
            &reading.place,
        )?;
        let mut input = command.input.as_ref().map(|word| word.template(braces));
        for options in options.split(|option| option.name == "next") {
            self.requests
                .extend(transfer::requests(options, &mut input, reading)?);
        }
        Ok(())
    }

    /// Makes a variable of `NAME=value`, and says whether the word was that.
    fn assign(&mut self, word: &Word, reading: &mut Reading) -> bool {
        let text = word.template(self.braces);
        let Some((name, value)) = text
            .split_once('=')
            .filter(|(name, _)| name::is_variable(name))
        else {
            return false;
        };
        if word.0.iter().any(|piece| matches!(piece, Piece::Computed)) {
            reading.warn(format_args!(
                "an import runs no command. Define `{name}`, which the shell would compute."
            ));
            self.assigned.entry(name.into()).or_insert(false);
        } else if self.assigned.insert(name.into(), true) == Some(true) {
            reading.warn(format_args!(
                "`{name}` is assigned again. It keeps its first value."
            ));
        } else {
            self.note(word, reading);
            self.variables.push(DraftVariable::plain(name, value));
        }
        true
    }

    /// Warns of what only a shell could fill in, and of what is not text.
    fn note(&mut self, word: &Word, reading: &mut Reading) {
        for piece in &word.0 {
            match piece {
                Piece::Variable(name) if !self.assigned.contains_key(name) => {
                    self.assigned.insert(name.clone(), false);
                    reading.warn(format_args!(
                        "the shell's variable `{}` became a placeholder. Define it.",
                        place("", name)
                    ));
                }
                Piece::Computed => reading.warn(format_args!(
                    "an import runs no command. Define `{COMPUTED}`, which stands for what the shell would compute."
                )),
                Piece::Text(bytes) if str::from_utf8(bytes).is_err() => {
                    reading.warn("bytes that are not UTF-8 were replaced. Send binary data as an uploaded file.")
                }
                _ => {}
            }
        }
    }
}

/// To curl `{{name}}` is text. But in the URL, or as a credential or a header's last word, it is meant to be filled.
fn means_placeholder(Given { name, value }: &Given) -> bool {
    match name.as_str() {
        "url" => template::has_placeholder(value),
        "user" | "oauth2-bearer" | "cookie" | "header" => {
            let last = value.rsplit([' ', ':', '=']).next().unwrap_or_default();
            last.starts_with("{{") && last.ends_with("}}") && template::has_placeholder(last)
        }
        _ => placeholders::names(value)
            .any(|inner| name::is_variable(inner) && looks_like_credential(inner)),
    }
}
