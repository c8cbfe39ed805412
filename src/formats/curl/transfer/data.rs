//! The values of curl's `--data…`, `--json` and `--url-query` options.

use crate::{
    formats::{reading::Reading, wire},
    model::{
        Body, Row,
        template::{self, Dialect, Token, placeholder},
    },
};

/// What the data options add up to.
#[derive(Default)]
pub struct Data {
    /// curl joins these with `&`.
    pieces: Vec<Piece>,
    file: Option<String>,
}

enum Piece {
    /// Text that is sent as it is.
    Text(String),
    /// A value that can be encoded only once its placeholders are filled.
    Unencoded(Row),
}

impl Data {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.file.is_none()
    }

    pub fn add_raw(&mut self, text: impl Into<String>) {
        self.pieces.push(Piece::Text(text.into()));
    }

    /// `--data` drops the line breaks of what it reads, but not of a value that is typed.
    pub fn add_ascii(&mut self, value: &str, input: &mut Option<String>, reading: &mut Reading) {
        if !value.starts_with('@') {
            self.add_raw(value);
        } else if let Some(text) = self.content(value, input, reading) {
            self.add_raw(text.replace(['\r', '\n'], ""));
        }
    }

    pub fn add_binary(&mut self, value: &str, input: &mut Option<String>, reading: &mut Reading) {
        if let Some(text) = self.content(value, input, reading) {
            self.add_raw(text);
        }
    }

    /// `--json` continues the piece before it, with no `&`.
    pub fn add_json(&mut self, value: &str, input: &mut Option<String>, reading: &mut Reading) {
        let Some(text) = self.content(value, input, reading) else {
            return;
        };
        match self.pieces.last_mut() {
            Some(Piece::Text(earlier)) => earlier.push_str(&text),
            _ => self.add_raw(text),
        }
    }

    /// The text that a value stands for. `@-` uses up the command's standard input. `@file` gives
    /// `None`, and makes that file the body.
    fn content(
        &mut self,
        value: &str,
        input: &mut Option<String>,
        reading: &mut Reading,
    ) -> Option<String> {
        let Some(path) = value.strip_prefix('@') else {
            return Some(value.to_owned());
        };
        if path == "-" && input.is_some() {
            return input.take();
        }
        reading.warn(wire::FILE_NOT_READ);
        self.file = Some(path.into());
        None
    }

    /// Takes `content`, `=content`, `name=content`, `@file` or `name@file`.
    pub fn add_encoded(&mut self, value: &str, reading: &mut Reading) {
        let piece = if let Some((name, content)) = value.split_once('=') {
            encoded(name, content)
        } else if let Some((name, _file)) = value.split_once('@') {
            reading.warn(
                "an import reads no file. Define `fileContent`, which stands for the encoded one.",
            );
            encoded(name, &placeholder("fileContent"))
        } else {
            encoded("", value)
        };
        self.pieces.push(piece);
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => {
                    let pairs = text.split('&').filter(|pair| !pair.is_empty());
                    rows.extend(pairs.map(wire::pair));
                }
                Piece::Unencoded(row) => rows.push(row.clone()),
            }
        }
        rows
    }

    /// `media` is the body's type if the headers give none.
    pub fn body(&self, headers: &[Row], media: &str, reading: &mut Reading) -> Body {
        if let Some(path) = &self.file {
            if !self.pieces.is_empty() {
                reading.warn("a body is a file or text, so the data beside the file is left out.");
            }
            return wire::file(path, Some(media));
        }
        match self.joined_text() {
            Some(text) => wire::body(text, headers, media),
            None => Body::Form {
                fields: self.rows(),
            },
        }
    }

    /// `None` if some value is still to be encoded, which only a form can do.
    fn joined_text(&self) -> Option<String> {
        let mut texts = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => texts.push(text.as_str()),
                Piece::Unencoded(_) => return None,
            }
        }
        Some(texts.join("&"))
    }
}

fn encoded(name: &str, content: &str) -> Piece {
    let Some(text) = fixed_text(content) else {
        let row = if name.is_empty() {
            Row::new(content, "")
        } else {
            Row::new(name, content)
        };
        return Piece::Unencoded(row);
    };

    let encoded = wire::encode(&text).replace("%20", "+");
    if name.is_empty() {
        Piece::Text(encoded)
    } else {
        Piece::Text(format!("{name}={encoded}"))
    }
}

/// The text that a template sends, unless it has a placeholder.
fn fixed_text(content: &str) -> Option<String> {
    let mut text = String::new();
    for token in template::parse(content, Dialect::Standard) {
        let Token::Text(run) = token else {
            return None;
        };
        text.push_str(run);
    }
    Some(text)
}
