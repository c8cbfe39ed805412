//! Splits text into commands and words, as a shell would. Nothing is run or expanded.

mod posix;
mod windows;
mod word;

pub use self::word::{Braces, COMPUTED, Piece, Word};
use crate::model::Result;

#[derive(Default)]
pub struct Command {
    pub line: usize,
    pub words: Vec<Word>,
    /// A here-document or a here-string.
    pub input: Option<Word>,
    /// Whether it only reads what the command before it prints.
    pub piped: bool,
}

impl Command {
    fn starts_with_option(&self) -> bool {
        self.words
            .first()
            .is_some_and(|word| word.typed().starts_with('-'))
    }
}

/// `first_line` is the number of the text's first line in its file.
pub fn split(text: &str, first_line: usize) -> Result<Vec<Command>> {
    let commands = if windows::is_meant(text) {
        windows::split(text, first_line)?
    } else {
        posix::split(text, first_line)?
    };
    Ok(join_broken_lines(commands))
}

/// A line that starts with an option has lost the backslash before it.
fn join_broken_lines(commands: Vec<Command>) -> Vec<Command> {
    let mut joined: Vec<Command> = Vec::new();
    for command in commands {
        match joined.last_mut() {
            Some(previous) if command.starts_with_option() => previous.words.extend(command.words),
            _ => joined.push(command),
        }
    }
    joined
}
