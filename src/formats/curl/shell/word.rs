//! A word as a shell hands it to a program, with its variables left unexpanded.

use crate::{formats::wire, model::template::placeholder};

/// The variable that stands for what a shell would compute.
pub const COMPUTED: &str = "shellOutput";

#[derive(Default)]
pub struct Word {
    pub pieces: Vec<Piece>,
}

pub enum Piece {
    /// Bytes, since `$'\xc3\xa9'` spells a character in halves.
    Text(Vec<u8>),
    Variable(String),
    /// `$(…)`, or an expansion that is more than a name.
    Computed,
}

/// What `{{name}}` in a word's text means.
#[derive(Clone, Copy, PartialEq)]
pub enum Braces {
    Text,
    Placeholders,
}

impl Word {
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        match self.pieces.last_mut() {
            Some(Piece::Text(text)) => text.extend(bytes),
            _ => self.pieces.push(Piece::Text(bytes.to_vec())),
        }
    }

    pub fn push_str(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    pub fn push(&mut self, character: char) {
        self.push_str(character.encode_utf8(&mut [0; 4]));
    }

    pub fn is_computed(&self) -> bool {
        self.pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Computed))
    }

    /// The word with a placeholder for each expansion.
    pub fn template(&self, braces: Braces) -> String {
        let mut template = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(bytes) => {
                    let text = String::from_utf8_lossy(bytes);
                    match braces {
                        Braces::Placeholders => template.push_str(&text),
                        Braces::Text => template.push_str(&wire::literal(&text)),
                    }
                }
                Piece::Variable(name) => template.push_str(&placeholder(name)),
                Piece::Computed => template.push_str(&placeholder(COMPUTED)),
            }
        }
        template
    }

    /// The word's own text, with `_` for each expansion.
    pub fn typed(&self) -> String {
        let mut typed = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(bytes) => typed.push_str(&String::from_utf8_lossy(bytes)),
                Piece::Variable(_) | Piece::Computed => typed.push('_'),
            }
        }
        typed
    }
}
