//! A place in a .bru file. A copy of it is a way back.

use crate::model::Error;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// What is left of the current line.
    pub fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    pub fn starts_line(&self) -> bool {
        self.passed().ends_with('\n')
    }

    /// Whether only an indent stands before it on its line.
    pub fn follows_indent(&self) -> bool {
        self.passed().trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// Skips blanks and line breaks, and says whether anything follows.
    pub fn skip_space(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        !self.rest.is_empty()
    }

    pub fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
    }

    /// Skips `mark` if it comes next.
    pub fn eat(&mut self, mark: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(mark) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// Stops before the first of `marks`, or at the end.
    pub fn take_until<const N: usize>(&mut self, marks: [char; N]) -> &'a str {
        let end = self.rest.find(marks).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take_until(['\n'])
    }

    /// Gives what stands before `mark`, and stops after it.
    pub fn take_through(&mut self, mark: &str) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(mark)?;
        self.rest = rest;
        Some(taken)
    }

    /// Gives what stands between double quotes on this line, with its escapes.
    pub fn take_double_quoted(&mut self) -> Option<&'a str> {
        let inside = self.rest.strip_prefix('"')?;
        let mut is_escaped = false;

        for (offset, character) in inside.char_indices() {
            match character {
                '\n' => return None,
                '"' if !is_escaped => {
                    self.rest = &inside[offset + 1..];
                    return Some(&inside[..offset]);
                }
                _ => is_escaped = character == '\\' && !is_escaped,
            }
        }
        None
    }

    /// An error about the current line. It quotes nothing, since the line may hold a credential.
    pub fn fault(&self, what: &str) -> Error {
        let line = self.passed().matches('\n').count() + 1;
        Error::Invalid(format!("Line {line} {what}."))
    }

    pub fn unclosed_block(&self) -> Error {
        self.fault("opens a block that has no `}` at the start of a line")
    }

    fn passed(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }
}
