//! The values of curl's `--data…`, `--json`, `--url-query` and `--form` options.

use super::super::{reading::Reading, wire};
use crate::model::{
    Body, Part, Row,
    template::{self, Dialect, Token},
};

/// What the data options add up to.
#[derive(Default)]
pub struct Data {
    /// In order. A row stands for a value that is encoded once its placeholders are filled.
    pieces: Vec<Result<String, Row>>,
    file: Option<String>,
}

impl Data {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.file.is_none()
    }

    /// `input` is the command's standard input, which only one option can read.
    pub fn add(
        &mut self,
        option: &str,
        value: &str,
        input: &mut Option<String>,
        reading: &mut Reading,
    ) {
        let text = match value.strip_prefix('@').filter(|_| option != "data-raw") {
            None => value.to_owned(),
            Some("-") if let Some(text) = input.take() => match option {
                "data" | "data-ascii" => text.replace(['\r', '\n'], ""),
                _ => text,
            },
            Some(path) => {
                reading.warn(wire::FILE_NOT_READ);
                self.file = Some(path.into());
                return;
            }
        };
        match self.pieces.last_mut() {
            Some(Ok(earlier)) if option == "json" => earlier.push_str(&text),
            _ => self.pieces.push(Ok(text)),
        }
    }

    /// Takes `content`, `=content`, `name=content`, `@file` or `name@file`.
    pub fn add_encoded(&mut self, value: &str, reading: &mut Reading) {
        let (name, content) = match (value.split_once('='), value.split_once('@')) {
            (Some((name, content)), _) => (name, content.to_owned()),
            (None, Some((name, _))) => {
                reading.warn("an import reads no file. Define `fileContent`, which stands for the encoded one.");
                (name, wire::placeholder("fileContent"))
            }
            (None, None) => ("", value.to_owned()),
        };
        let plain = |token| {
            if let Token::Text(text) = token {
                Some(text)
            } else {
                None
            }
        };
        let text: Option<String> = template::parse(&content, Dialect::Standard)
            .into_iter()
            .map(plain)
            .collect();
        self.pieces.push(
            match text.map(|text| wire::encode(&text).replace("%20", "+")) {
                Some(encoded) if name.is_empty() => Ok(encoded),
                Some(encoded) => Ok(format!("{name}={encoded}")),
                None if name.is_empty() => Err(Row::new(content, "")),
                None => Err(Row::new(name, content)),
            },
        );
    }

    pub fn rows(&self) -> Vec<Row> {
        let rows = |piece: &Result<String, Row>| match piece {
            Ok(text) => text
                .split('&')
                .filter(|pair| !pair.is_empty())
                .map(wire::pair)
                .collect(),
            Err(row) => vec![row.clone()],
        };
        self.pieces.iter().flat_map(rows).collect()
    }

    pub fn body(&self, headers: &[Row], media: &str, reading: &mut Reading) -> Body {
        if let Some(path) = &self.file {
            if !self.pieces.is_empty() {
                reading.warn("a body is a file or text, so the data beside the file is left out.");
            }
            return wire::file(path, Some(media));
        }
        match self
            .pieces
            .iter()
            .map(|piece| piece.as_deref().ok())
            .collect::<Option<Vec<_>>>()
        {
            Some(texts) => wire::body(texts.join("&"), headers, media),
            None => Body::Form {
                fields: self.rows(),
            },
        }
    }
}

/// Reads `name=content`, `name=@file` or `name=<file`, each with any `;type=` and `;filename=`.
pub fn part(name: &str, content: &str, reading: &mut Reading) -> Part {
    let from_file = content.starts_with(['@', '<']);
    let (value, mut rest) = field(&content[usize::from(from_file)..]);
    let mut part = Part {
        name: name.into(),
        ..Part::default()
    };
    let mut shown_name = None;
    while let Some(parameter) = rest.strip_prefix(';') {
        let (key, after) =
            parameter.split_at(parameter.find(['=', ';']).unwrap_or(parameter.len()));
        let (text, after) = field(after.strip_prefix('=').unwrap_or(after));
        match (key.trim(), &mut part.content_type) {
            ("type", media) => *media = Some(text),
            ("filename", _) => shown_name = Some(text),
            ("charset", Some(media)) => *media += &format!(";{key}={text}"),
            _ => reading.warn(
                "what follows a `;` in a --form value is left out, but for its type and file name.",
            ),
        }
        rest = after;
    }
    if content.starts_with('@') {
        reading.warn(wire::FILE_NOT_READ);
        if shown_name.is_some() {
            reading.warn(
                "the file part has the name that `filename=` gives, not that of the file to read.",
            );
        }
        part.file_name = shown_name.or(Some(value));
    } else if from_file {
        reading.warn(
            "an import reads no file. Define `fileContent`, which stands for the text of one part.",
        );
        part.value = wire::placeholder("fileContent");
    } else {
        if shown_name.is_some() {
            reading.warn("a text part is sent without its `filename=`.");
        }
        part.value = value;
    }
    part
}

/// One value, in double quotes or up to a `;`, and the rest from that `;` on.
fn field(text: &str) -> (String, &str) {
    let text = text.trim_start();
    let up_to_semicolon = |text: &str| text.find(';').unwrap_or(text.len());
    if let Some(inside) = text.strip_prefix('"') {
        let (mut value, mut chars) = (String::new(), inside.chars());
        while let Some(c) = chars.next() {
            match c {
                '"' => return (value, &chars.as_str()[up_to_semicolon(chars.as_str())..]),
                '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
                _ => value.push(c),
            }
        }
    }
    let (value, rest) = text.split_at(up_to_semicolon(text));
    (value.trim_end().to_owned(), rest)
}
