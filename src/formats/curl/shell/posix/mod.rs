//! Finds where bash's commands start and end, and what each gets as its input.

mod cursor;
mod escapes;
mod quoting;

use std::mem;

use self::cursor::Cursor;
use super::{Command, Word};
use crate::model::{Result, require};

const SEPARATORS: [char; 4] = ['\n', ';', '&', '|'];
/// A longer mark comes before any that it starts with.
const REDIRECTIONS: [&str; 9] = ["2>&", ">&", "&>", "2>>", "2>", "1>", ">>", ">", "< "];
/// What a word processor makes of quotes and dashes.
const TYPOGRAPHIC: [char; 4] = ['‘', '“', '–', '—'];

pub fn split(text: &str, first_line: usize) -> Result<Vec<Command>> {
    let splitter = Splitter {
        cursor: Cursor::new(text, first_line),
        commands: Vec::new(),
        current: Command::default(),
        here_documents: Vec::new(),
    };
    splitter.run()
}

struct Splitter<'a> {
    cursor: Cursor<'a>,
    commands: Vec<Command>,
    current: Command,
    /// Those that this line has announced. Their text starts on the next line.
    here_documents: Vec<HereDocument>,
}

struct HereDocument {
    /// The index of the command that reads it.
    command: usize,
    delimiter: String,
    /// A quoted delimiter turns expansions off.
    quoted: bool,
}

impl Splitter<'_> {
    fn run(mut self) -> Result<Vec<Command>> {
        loop {
            self.cursor.skip_blanks();
            if self.current.words.is_empty() {
                self.current.line = self.cursor.line();
            }

            if self.is_at_comment() {
                self.cursor.skip_rest_of_line();
            } else if self.cursor.eat("<<<") {
                self.read_here_string()?;
            } else if self.cursor.eat("<<") {
                self.announce_here_document()?;
            } else if REDIRECTIONS.iter().any(|mark| self.cursor.eat(mark)) {
                self.skip_redirection_target()?;
            } else if self.cursor.is_at_end() || self.cursor.rest().starts_with(SEPARATORS) {
                self.end_command()?;
                if self.cursor.is_at_end() {
                    return Ok(self.commands);
                }
                self.drop_empty_command();
            } else {
                self.read_word()?;
            }
        }
    }

    /// A Markdown fence counts as a comment, since commands are often copied with theirs.
    fn is_at_comment(&self) -> bool {
        let rest = self.cursor.rest();
        rest.starts_with('#') || (self.current.words.is_empty() && rest.starts_with("```"))
    }

    fn read_word(&mut self) -> Result<()> {
        require!(
            !self.cursor.rest().starts_with(TYPOGRAPHIC),
            "Line {}: a typographic quote or dash stands where ', \" or - is meant.",
            self.cursor.line()
        );
        self.current.words.push(quoting::word(&mut self.cursor)?);
        Ok(())
    }

    fn read_here_string(&mut self) -> Result<()> {
        self.cursor.skip_blanks();
        let mut input = quoting::word(&mut self.cursor)?;
        input.push('\n');
        self.current.input = Some(input);
        Ok(())
    }

    fn announce_here_document(&mut self) -> Result<()> {
        self.cursor.eat("-");
        self.cursor.skip_blanks();
        let quoted = self.cursor.rest().starts_with(['\'', '"', '\\']);
        let delimiter = quoting::word(&mut self.cursor)?.typed();
        self.here_documents.push(HereDocument {
            command: self.commands.len(),
            delimiter,
            quoted,
        });
        Ok(())
    }

    fn skip_redirection_target(&mut self) -> Result<()> {
        self.cursor.skip_blanks();
        // A `>` before an option is the prompt of a copied terminal, and has no target.
        if !self.cursor.rest().starts_with('-') {
            quoting::word(&mut self.cursor)?;
        }
        Ok(())
    }

    fn end_command(&mut self) -> Result<()> {
        let is_or = self.cursor.eat("||");
        let separator = self.cursor.take_one_of(&SEPARATORS);

        let next = Command {
            piped: !is_or && separator == Some('|'),
            ..Command::default()
        };
        self.commands.push(mem::replace(&mut self.current, next));

        if separator == Some('\n') {
            for document in mem::take(&mut self.here_documents) {
                let input = self.read_here_document(&document)?;
                self.commands[document.command].input = Some(input);
            }
        }
        Ok(())
    }

    /// While a here-document waits, every command stays, so that its index holds.
    fn drop_empty_command(&mut self) {
        if self.here_documents.is_empty() {
            self.commands.pop_if(|last| last.words.is_empty());
        }
    }

    fn read_here_document(&mut self, document: &HereDocument) -> Result<Word> {
        let first_line = self.cursor.line();
        let lines = self.cursor.rest().split_inclusive('\n');
        let length = lines
            .take_while(|line| line.trim() != document.delimiter)
            .map(str::len)
            .sum();
        let text = self.cursor.take(length);
        self.cursor.skip_rest_of_line();

        if !document.quoted {
            return quoting::here_document(&mut Cursor::new(text, first_line));
        }
        let mut word = Word::default();
        word.push_str(text);
        Ok(word)
    }
}
