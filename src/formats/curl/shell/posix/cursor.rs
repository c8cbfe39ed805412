//! A position in a script that knows its line.

pub struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Moves past the next `length` bytes, and returns them.
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|character| !keep(character));
        self.take(end.unwrap_or(self.rest.len()))
    }

    pub fn take_char(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.take(character.len_utf8());
        Some(character)
    }

    pub fn take_one_of(&mut self, characters: &[char]) -> Option<char> {
        if self.rest.starts_with(characters) {
            self.take_char()
        } else {
            None
        }
    }

    /// Moves past `text` if it comes next, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.starts_with(text);
        if found {
            self.take(text.len());
        }
        found
    }

    /// Stops before the line break.
    pub fn skip_rest_of_line(&mut self) {
        self.take_while(|character| character != '\n');
    }

    /// Skips blanks and line continuations.
    pub fn skip_blanks(&mut self) {
        self.take_while(is_blank);
        while self.is_at_continuation() {
            self.take_char();
            self.take_while(is_blank);
            self.eat("\n");
            self.take_while(is_blank);
        }
    }

    /// Pasting may leave spaces after a backslash, or drop its line break. PowerShell continues a
    /// line with a backtick.
    fn is_at_continuation(&self) -> bool {
        if let Some(after) = self.rest.strip_prefix('\\') {
            return after.is_empty() || after.starts_with(char::is_whitespace);
        }
        if let Some(after) = self.rest.strip_prefix('`') {
            return after.trim_start_matches(is_blank).starts_with('\n');
        }
        false
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && character != '\n'
}
