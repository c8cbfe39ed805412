//! The values of curl's `--form` and `--form-string` options.

use crate::{
    formats::{curl::options::CurlOption, reading::Reading, wire},
    model::{Error, Part, Result, template::placeholder},
};

/// Reads `name=text`, `name=@file` or `name=<file`, each with any `;type=` and `;filename=`.
pub fn part(option: &CurlOption, reading: &mut Reading) -> Result<Part> {
    let Some((name, content)) = option.value.split_once('=') else {
        return Err(Error::Invalid(format!(
            "{}: --{} takes `name=content`.",
            reading.place, option.name
        )));
    };

    let mut part = if option.name == "form-string" {
        Part {
            value: content.into(),
            ..Part::default()
        }
    } else if let Some(path) = content.strip_prefix('@') {
        file_part(Content::read(path, reading), reading)
    } else if let Some(path) = content.strip_prefix('<') {
        text_part_from_file(Content::read(path, reading), reading)
    } else {
        text_part(Content::read(content, reading), reading)
    };
    part.name = name.into();
    Ok(part)
}

fn file_part(content: Content, reading: &mut Reading) -> Part {
    reading.warn(wire::FILE_NOT_READ);
    if content.file_name.is_some() {
        reading.warn(
            "the file part has the name that `filename=` gives, not that of the file to read.",
        );
    }
    Part {
        file_name: Some(content.file_name.unwrap_or(content.value)),
        content_type: content.media,
        ..Part::default()
    }
}

fn text_part_from_file(content: Content, reading: &mut Reading) -> Part {
    reading.warn(
        "an import reads no file. Define `fileContent`, which stands for the text of one part.",
    );
    Part {
        value: placeholder("fileContent"),
        content_type: content.media,
        ..Part::default()
    }
}

fn text_part(content: Content, reading: &mut Reading) -> Part {
    if content.file_name.is_some() {
        reading.warn("a text part is sent without its `filename=`.");
    }
    Part {
        value: content.value,
        content_type: content.media,
        ..Part::default()
    }
}

/// A part's text or path, and the parameters after it.
struct Content {
    value: String,
    media: Option<String>,
    file_name: Option<String>,
}

impl Content {
    fn read(mut rest: &str, reading: &mut Reading) -> Self {
        let mut content = Self {
            value: take_value(&mut rest),
            media: None,
            file_name: None,
        };
        while let Some(parameter) = rest.strip_prefix(';') {
            let end_of_key = parameter.find(['=', ';']).unwrap_or(parameter.len());
            let (key, after) = parameter.split_at(end_of_key);
            rest = after.strip_prefix('=').unwrap_or(after);
            content.set(key, take_value(&mut rest), reading);
        }
        content
    }

    fn set(&mut self, key: &str, value: String, reading: &mut Reading) {
        match key.trim() {
            "type" => self.media = Some(value),
            "filename" => self.file_name = Some(value),
            "charset" if let Some(media) = &mut self.media => {
                media.push_str(&format!(";{key}={value}"));
            }
            _ => reading.warn(
                "what follows a `;` in a --form value is left out, but for its type and file name.",
            ),
        }
    }
}

/// Takes one value, in double quotes or bare, and leaves `rest` at the `;` after it.
fn take_value(rest: &mut &str) -> String {
    *rest = rest.trim_start();
    let quoted = take_quoted(rest);

    let end = rest.find(';').unwrap_or(rest.len());
    let (bare, after) = rest.split_at(end);
    *rest = after;
    quoted.unwrap_or_else(|| bare.trim_end().to_owned())
}

/// Takes nothing unless `rest` starts with a quote that is closed.
fn take_quoted(rest: &mut &str) -> Option<String> {
    let mut characters = rest.strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match characters.next()? {
            '"' => break,
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.push(characters.next()?),
            character => value.push(character),
        }
    }
    *rest = characters.as_str();
    Some(value)
}
