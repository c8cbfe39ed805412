//! Splits text as Windows does: cmd.exe takes out its carets, then the C runtime finds the words.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{Command, Piece, Word};
use crate::model::{Result, require};

/// Whether the first curl command goes on with a caret or quotes with one.
pub fn is_meant(text: &str) -> bool {
    let first = text
        .lines()
        .find(|line| super::starts_command(line))
        .unwrap_or_default();
    first.trim_end().ends_with('^')
        || first
            .split('\'')
            .next()
            .is_some_and(|start| start.contains(" ^\""))
}

pub fn split(text: &str, mut line: usize) -> Result<Vec<Command>> {
    // Narrower than cmd's own rule, which would also take the middle of `%C3%A9`.
    static VARIABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^([A-Z_]{2}[A-Z0-9_]{2,60})%").expect("a valid pattern"));
    let (mut commands, mut command) = (
        Vec::new(),
        Command {
            line,
            ..Command::default()
        },
    );
    let (mut words, mut quoted, mut chars) = (Words::default(), false, text.chars());
    loop {
        match chars.next() {
            Some('^') if !quoted => {
                let after = chars.as_str().trim_start_matches(' ');
                if let Some(next_line) = after.strip_prefix('\n') {
                    (chars, line) = (next_line.chars(), line + 1);
                }
                let escaped = chars.next();
                line += usize::from(escaped == Some('\n'));
                escaped.into_iter().for_each(|c| words.push(c));
            }
            Some('%') if let Some(found) = VARIABLE.captures(chars.as_str()) => {
                words.word().0.push(Piece::Variable(found[1].into()));
                chars = chars.as_str()[found[0].len()..].chars();
            }
            Some(c) if c != '\n' && (quoted || !matches!(c, '&' | '|' | '>')) => {
                quoted ^= c == '"';
                words.push(c);
            }
            end => {
                require!(
                    !words.quoted,
                    "Line {line}: a quote opens here and is never closed."
                );
                words.push(' ');
                command.words = std::mem::take(&mut words).done;
                (line, quoted) = (line + usize::from(end == Some('\n')), false);
                let next = Command {
                    line,
                    piped: matches!(end, Some('|' | '>')),
                    ..Command::default()
                };
                commands.extend(
                    Some(std::mem::replace(&mut command, next))
                        .filter(|done| !done.words.is_empty()),
                );
                if end.is_none() {
                    return Ok(commands);
                }
            }
        }
    }
}

/// The C runtime's rules: backslashes are special only before a quote, and `""` inside quotes is a quote.
#[derive(Default)]
struct Words {
    done: Vec<Word>,
    current: Option<Word>,
    quoted: bool,
    just_closed: bool,
    backslashes: usize,
}

impl Words {
    /// The word being read, with the backslashes that were held back.
    fn word(&mut self) -> &mut Word {
        let word = self.current.get_or_insert_default();
        word.push_bytes(&b"\\".repeat(std::mem::take(&mut self.backslashes)));
        self.just_closed = false;
        word
    }

    fn push(&mut self, c: char) {
        match c {
            '\\' => self.backslashes += 1,
            '"' => {
                let (escaped, doubled) = (
                    self.backslashes % 2 == 1,
                    self.just_closed && self.backslashes == 0,
                );
                self.backslashes /= 2;
                self.word()
                    .push_bytes(if escaped || doubled { b"\"" } else { b"" });
                self.quoted ^= !escaped;
                self.just_closed = !escaped && !self.quoted;
            }
            _ if c.is_whitespace() && !self.quoted => {
                if self.current.is_some() || self.backslashes > 0 {
                    self.word();
                    self.done.extend(self.current.take());
                }
            }
            _ => self.word().push(c),
        }
    }
}
