//! Commands as a shell hands them to a program, with variables left unexpanded.

use super::super::wire;

pub enum Piece {
    /// Bytes, since `$'\xc3\xa9'` spells a character in halves.
    Text(Vec<u8>),
    Variable(String),
    /// `$(…)`, or an expansion that is more than a name.
    Computed,
}

#[derive(Default)]
pub struct Word(pub Vec<Piece>);

#[derive(Default)]
pub struct Command {
    pub line: usize,
    pub words: Vec<Word>,
    /// A here-document or a here-string.
    pub input: Option<Word>,
    /// It only reads what the command before it prints.
    pub piped: bool,
}

/// The variable that stands for what a shell would compute.
pub const COMPUTED: &str = "shellOutput";

impl Word {
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        match self.0.last_mut() {
            Some(Piece::Text(text)) => text.extend(bytes),
            _ => self.0.push(Piece::Text(bytes.to_vec())),
        }
    }

    pub fn push(&mut self, c: char) {
        self.push_bytes(c.encode_utf8(&mut [0; 4]).as_bytes());
    }

    /// As a template. With `braces`, a `{{name}}` in its text is a placeholder too.
    pub fn template(&self, braces: bool) -> String {
        let write = |piece: &Piece| match piece {
            Piece::Text(bytes) if braces => String::from_utf8_lossy(bytes).into_owned(),
            Piece::Text(bytes) => wire::literal(&String::from_utf8_lossy(bytes)),
            Piece::Variable(name) => wire::placeholder(name),
            Piece::Computed => wire::placeholder(COMPUTED),
        };
        self.0.iter().map(write).collect()
    }

    /// Its text alone.
    pub fn typed(&self) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            _ => "_".into(),
        };
        self.0.iter().map(text).collect()
    }
}
