//! Splits text into commands and words as bash does. Nothing is run or expanded.

use super::words::{Command, Piece, Word};
use crate::model::{Error, Result, require};

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

pub fn split(text: &str, line: usize) -> Result<Vec<Command>> {
    let mut lexer = Lexer { rest: text, line };
    let (mut commands, mut command) = (Vec::new(), Command::default());
    // The commands of this line whose here-documents follow it, each with its delimiter.
    let mut waiting = Vec::new();
    loop {
        lexer.skip_blanks();
        if command.words.is_empty() {
            command.line = lexer.line;
        }
        if lexer.rest.starts_with('#')
            || (command.words.is_empty() && lexer.rest.starts_with("```"))
        {
            lexer.take_while(|c| c != '\n');
        } else if lexer.eat("<<<") {
            lexer.skip_blanks();
            command.input.insert(lexer.word()?).push('\n');
        } else if lexer.eat("<<") {
            lexer.eat("-");
            lexer.skip_blanks();
            let quoted = lexer.rest.starts_with(['\'', '"', '\\']);
            waiting.push((commands.len(), lexer.word()?.typed(), quoted));
        } else if ["2>&", ">&", "&>", "2>>", "2>", "1>", ">>", ">", "< "]
            .into_iter()
            .any(|mark| lexer.eat(mark))
        {
            lexer.skip_blanks();
            // A `>` that begins a line is the prompt of a copied terminal.
            if !lexer.rest.starts_with('-') {
                lexer.word()?;
            }
        } else if lexer.rest.is_empty() || lexer.rest.starts_with(['\n', ';', '&', '|']) {
            let piped = !lexer.eat("||") && lexer.rest.starts_with('|');
            let ends_line = lexer.rest.starts_with('\n');
            lexer
                .rest
                .starts_with(['\n', ';', '&', '|'])
                .then(|| lexer.next());
            commands.push(std::mem::replace(
                &mut command,
                Command {
                    piped,
                    ..Command::default()
                },
            ));
            for (owner, delimiter, quoted) in
                waiting.drain(..if ends_line { waiting.len() } else { 0 })
            {
                commands[owner].input = Some(lexer.here_document(&delimiter, quoted)?);
            }
            if lexer.rest.is_empty() {
                return Ok(commands);
            }
            commands.pop_if(|last| last.words.is_empty() && waiting.is_empty());
        } else {
            let pasted = lexer.rest.starts_with(['‘', '“', '–', '—']);
            require!(
                !pasted,
                "Line {}: a typographic quote or dash stands where ', \" or - is meant.",
                lexer.line
            );
            command.words.push(lexer.word()?);
        }
    }
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()))
    }

    fn next(&mut self) -> Option<char> {
        self.rest
            .chars()
            .next()
            .inspect(|c| _ = self.take(c.len_utf8()))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest
            .starts_with(text)
            .then(|| self.take(text.len()))
            .is_some()
    }

    /// Also line continuations: PowerShell's, and those that pasting left with spaces or without their line break.
    fn skip_blanks(&mut self) {
        loop {
            self.take_while(is_blank);
            let continues = match self.rest.split_at_checked(1) {
                Some(("\\", after)) => after.chars().next().is_none_or(char::is_whitespace),
                Some(("`", after)) => after.trim_start_matches(is_blank).starts_with('\n'),
                _ => false,
            };
            if !continues {
                return;
            }
            self.next();
            self.take_while(is_blank);
            self.eat("\n");
        }
    }

    fn word(&mut self) -> Result<Word> {
        let mut word = Word::default();
        while let Some(c) = self.rest.chars().next() {
            // Whoever leaves `?a=1&b=2` unquoted means one URL.
            let joins = c == '&'
                && self.rest[1..].starts_with(|next: char| next.is_alphanumeric() || next == '_');
            if c.is_whitespace()
                || (matches!(c, ';' | '&' | '|') && !joins)
                || self.rest.starts_with("<<")
            {
                break;
            }
            let line = self.line;
            self.next();
            match c {
                '\'' => {
                    word.push_bytes(self.take_while(|c| c != '\'').as_bytes());
                    self.next().ok_or_else(|| unclosed(line))?;
                }
                '"' => self.expanding(&mut word, Some('"'))?,
                '$' if self.eat("'") => self.escapes(&mut word).ok_or_else(|| unclosed(line))?,
                '$' | '`' => self.expansion(c, &mut word)?,
                '\\' => self
                    .next()
                    .filter(|c| *c != '\n')
                    .into_iter()
                    .for_each(|c| word.push(c)),
                _ => word.push(c),
            }
        }
        Ok(word)
    }

    /// The inside of double quotes, or of a here-document, which has no `end`.
    fn expanding(&mut self, word: &mut Word, end: Option<char>) -> Result<()> {
        let line = self.line;
        loop {
            match self.next() {
                found if found == end => return Ok(()),
                None => return Err(unclosed(line)),
                Some('\\') if self.eat("\n") => {}
                Some('\\') if self.rest.starts_with(['$', '`', '\\', end.unwrap_or('$')]) => {
                    word.push_bytes(self.take(1).as_bytes())
                }
                Some(c @ ('$' | '`')) => self.expansion(c, word)?,
                Some(c) => word.push(c),
            }
        }
    }

    /// What follows a `$` or a backtick.
    fn expansion(&mut self, mark: char, word: &mut Word) -> Result<()> {
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let starts_name =
            |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        let (open, close) = match mark {
            '`' => ('`', '`'),
            _ if self.eat("(") => ('(', ')'),
            _ if self.eat("{") => ('{', '}'),
            _ if starts_name(self.rest) => {
                word.0
                    .push(Piece::Variable(self.take_while(is_name).into()));
                return Ok(());
            }
            _ => {
                word.push('$');
                return Ok(());
            }
        };
        let mut depth = 1_usize;
        let closes = |c: char| {
            depth = if c == close {
                depth - 1
            } else {
                depth + usize::from(c == open)
            };
            depth == 0
        };
        let inside = self.take(self.rest.find(closes).ok_or_else(|| unclosed(self.line))?);
        self.next();
        let named = open == '{' && starts_name(inside) && inside.chars().all(is_name);
        word.0.push(if named {
            Piece::Variable(inside.into())
        } else {
            Piece::Computed
        });
        Ok(())
    }

    /// The inside of `$'…'`.
    fn escapes(&mut self, word: &mut Word) -> Option<()> {
        loop {
            word.push_bytes(self.take_while(|c| c != '\'' && c != '\\').as_bytes());
            if self.next()? == '\'' {
                return Some(());
            }
            if let Some(byte) = self.number(8, 3) {
                word.push_bytes(&[byte as u8]);
                continue;
            }
            let c = self.next()?;
            let digits = [('x', 2), ('u', 4), ('U', 8)]
                .into_iter()
                .find(|(mark, _)| *mark == c);
            match (
                digits.and_then(|(_, most)| self.number(16, most)),
                "abeEfnrtv\\'\"?".find(c),
            ) {
                (Some(byte), _) if c == 'x' => word.push_bytes(&[byte as u8]),
                (Some(code), _) => word.push(self.character(code)),
                (_, Some(at)) => word.push_bytes(&[b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\'\"?"[at]]),
                _ => ['\\', c].into_iter().for_each(|c| word.push(c)),
            }
        }
    }

    /// Firefox writes a character beyond U+FFFF as two surrogates.
    fn character(&mut self, code: u32) -> char {
        let low = ((0xD800..0xDC00).contains(&code) && self.eat("\\u"))
            .then(|| self.number(16, 4))
            .flatten();
        let code = low.map_or(code, |low| 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF));
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn number(&mut self, radix: u32, most: usize) -> Option<u32> {
        let digits = self
            .rest
            .chars()
            .take(most)
            .take_while(|c| c.is_digit(radix))
            .count();
        u32::from_str_radix(self.take(digits), radix).ok()
    }

    fn here_document(&mut self, delimiter: &str, quoted: bool) -> Result<Word> {
        let lines = self
            .rest
            .split_inclusive('\n')
            .take_while(|line| line.trim() != delimiter);
        let mut inside = Lexer {
            line: self.line,
            rest: self.take(lines.map(str::len).sum()),
        };
        self.take_while(|c| c != '\n');
        let mut word = Word::default();
        if quoted {
            word.push_bytes(inside.rest.as_bytes());
        } else {
            inside.expanding(&mut word, None)?;
        }
        Ok(word)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn unclosed(line: usize) -> Error {
    Error::Invalid(format!(
        "Line {line}: a quote or bracket opens here and is never closed."
    ))
}
