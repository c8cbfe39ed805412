//! Splits text as Windows does: cmd.exe takes out its carets, then the C runtime finds the words.

use std::{mem, sync::LazyLock};

use regex::Regex;

use super::{Command, Piece, Word};
use crate::{
    formats::curl::starts_command,
    model::{Result, require},
};

/// What follows the first `%` of `%NAME%`. It is narrower than cmd's own rule, which would also
/// take the middle of `%C3%A9`.
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("^([A-Z_]{2}[A-Z0-9_]{2,60})%").expect("a valid pattern"));

/// Whether the first curl command goes on with a caret or quotes with one.
pub fn is_meant(text: &str) -> bool {
    let Some(command) = text.lines().find(|line| starts_command(line)) else {
        return false;
    };
    let before_single_quote = command.split('\'').next().unwrap_or_default();
    command.trim_end().ends_with('^') || before_single_quote.contains(" ^\"")
}

pub fn split(text: &str, first_line: usize) -> Result<Vec<Command>> {
    let mut cmd = Cmd {
        rest: text,
        line: first_line,
    };
    let mut commands = Vec::new();
    let mut piped = false;
    loop {
        let line = cmd.line;
        let mut words = Words::default();
        let separator = cmd.read_command(&mut words);
        require!(
            !words.quoted,
            "Line {}: a quote opens here and is never closed.",
            cmd.line
        );

        let words = words.finish();
        if !words.is_empty() {
            commands.push(Command {
                line,
                words,
                input: None,
                piped,
            });
        }

        piped = matches!(separator, Some('|' | '>'));
        match separator {
            None => return Ok(commands),
            Some('\n') => cmd.line += 1,
            Some(_) => {}
        }
    }
}

/// cmd.exe's part: carets, variables and the ends of commands.
struct Cmd<'a> {
    rest: &'a str,
    line: usize,
}

impl Cmd<'_> {
    /// Passes one command to `words`, and returns the character that ends it, if any does.
    fn read_command(&mut self, words: &mut Words) -> Option<char> {
        let mut quoted = false;
        loop {
            match self.take_char()? {
                '\n' => return Some('\n'),
                separator @ ('&' | '|' | '>') if !quoted => return Some(separator),
                '^' if !quoted => self.read_escaped(words),
                '%' => self.read_variable(words),
                '"' => {
                    quoted = !quoted;
                    words.push('"');
                }
                character => words.push(character),
            }
        }
    }

    /// A caret at the end of a line joins the next line, and escapes that line's first character.
    fn read_escaped(&mut self, words: &mut Words) {
        if let Some(next_line) = self.rest.trim_start_matches(' ').strip_prefix('\n') {
            self.rest = next_line;
            self.line += 1;
        }
        let Some(escaped) = self.take_char() else {
            return;
        };
        if escaped == '\n' {
            self.line += 1;
        }
        words.push(escaped);
    }

    fn read_variable(&mut self, words: &mut Words) {
        let Some(found) = VARIABLE.captures(self.rest) else {
            words.push('%');
            return;
        };
        words.word().pieces.push(Piece::Variable(found[1].into()));
        self.rest = &self.rest[found[0].len()..];
    }

    fn take_char(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }
}

/// The C runtime's part: backslashes are special only before a quote, and `""` inside quotes is a
/// quote.
#[derive(Default)]
struct Words {
    done: Vec<Word>,
    current: Option<Word>,
    quoted: bool,
    /// Whether the last character closed a quote.
    just_closed: bool,
    /// Backslashes are held back until the next character says what they mean.
    backslashes: usize,
}

impl Words {
    fn push(&mut self, character: char) {
        match character {
            '\\' => self.backslashes += 1,
            '"' => self.push_quote(),
            _ if character.is_whitespace() && !self.quoted => self.end_word(),
            _ => self.word().push(character),
        }
    }

    fn push_quote(&mut self) {
        let escaped = self.backslashes % 2 == 1;
        let doubled = self.just_closed && self.backslashes == 0;
        self.backslashes /= 2;

        // Even `""` starts a word.
        let word = self.word();
        if escaped || doubled {
            word.push('"');
        }
        if !escaped {
            self.quoted = !self.quoted;
            self.just_closed = !self.quoted;
        }
    }

    /// The word being read, with the backslashes that were held back.
    fn word(&mut self) -> &mut Word {
        let backslashes = mem::take(&mut self.backslashes);
        self.just_closed = false;
        let word = self.current.get_or_insert_default();
        word.push_str(&"\\".repeat(backslashes));
        word
    }

    fn end_word(&mut self) {
        if self.current.is_none() && self.backslashes == 0 {
            return;
        }
        let word = mem::take(self.word());
        self.done.push(word);
        self.current = None;
    }

    fn finish(mut self) -> Vec<Word> {
        self.end_word();
        self.done
    }
}
