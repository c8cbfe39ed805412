//! Tells a file's format from its content, and reads it into a finished draft.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{
    bruno, curl, document, dotenv,
    draft::{Draft, Purpose},
    file_tree::FileTree,
    finish, folder, har, http_file, insomnia, native, openapi, postman, text,
};
use crate::model::{Error, Result, limits, name::FreeNames, require};

/// A folder with one of these files at its top holds a project.
pub const PROJECT_FILES: [&str; 3] = [folder::PROJECT_FILE, bruno::YAML_ROOT, bruno::BRU_ROOT];

/// The most bytes that a file may have, if it starts like this.
pub fn size_limit(start: &[u8]) -> usize {
    static OWN_EXPORT: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r#"^\x{FEFF}?\s*\{\s*"hushpost""#).expect("a valid pattern")
    });

    if OWN_EXPORT.is_match(start) {
        limits::EXPORT
    } else {
        limits::IMPORT
    }
}

/// Reads a file of any known format.
///
/// `taken` holds the names outside the file, which a new secret must not hide. If the file was fetched,
/// a relative server of an OpenAPI document is resolved against its `address`.
pub fn read(
    bytes: &[u8],
    address: Option<&Url>,
    purpose: Purpose,
    taken: FreeNames,
) -> Result<Draft> {
    let text = text::decode(bytes)?;
    let mut draft = read_text(&text, address, purpose)?;
    finish::finish(&mut draft, purpose, taken);
    Ok(draft)
}

/// Reads an OpenAPI or Swagger document to be stored, and refuses any other format.
pub fn read_spec(bytes: &[u8], address: Option<&Url>, taken: FreeNames) -> Result<Draft> {
    let text = text::decode(bytes)?;
    require!(!text.trim().is_empty(), "The file is empty.");

    let document = if looks_like_json(&text) {
        document::json(&text)?
    } else if looks_like_known_yaml(&text) {
        document::yaml(&text)?
    } else {
        Value::Null
    };
    require!(
        openapi::recognises(&document),
        "The file is not an OpenAPI or Swagger document: it has no `openapi` or `swagger` at its top."
    );

    let mut draft = openapi::read(&document, address)?;
    finish::finish(&mut draft, Purpose::Store, taken);
    Ok(draft)
}

/// Reads a folder of any known format, as [`read`] does a file.
pub fn read_folder(files: &FileTree, purpose: Purpose, taken: FreeNames) -> Result<Draft> {
    let mut draft = read_files(files, purpose)?;
    finish::finish(&mut draft, purpose, taken);
    Ok(draft)
}

/// Whether [`read_folder`] may need the file at `path`, such as `orders/create.bru`. `project_file`
/// is the first of [`PROJECT_FILES`] that the folder has.
pub fn is_wanted_in_folder(project_file: &str, path: &str) -> bool {
    if project_file == folder::PROJECT_FILE {
        folder::is_wanted(path)
    } else {
        bruno::is_wanted(path)
    }
}

/// The order of the tests matters, because a file of one format may hold lines of another.
fn read_text(text: &str, address: Option<&Url>, purpose: Purpose) -> Result<Draft> {
    require!(!text.trim().is_empty(), "The file is empty.");

    if looks_like_json(text) {
        return read_document(&document::json(text)?, address, purpose);
    }
    // An .http file may hold cURL commands.
    if http_file::recognises(text) {
        return http_file::read(text);
    }
    // A cURL command may follow assignments like those of a .env file.
    if curl::recognises(text) {
        return curl::read(text);
    }
    if dotenv::recognises(text) {
        return dotenv::read(text);
    }
    if looks_like_known_yaml(text) {
        return read_document(&document::yaml(text)?, address, purpose);
    }

    if bruno::lone_file::is_text(text) {
        return Err(bruno::lone_file::refusal());
    }

    let blank_lines = text.lines().take_while(|line| line.trim().is_empty());
    let first_line = blank_lines.count() + 1;
    Err(unknown_format(&format!("Line {first_line}")))
}

/// Reads a parsed JSON or YAML document.
fn read_document(document: &Value, address: Option<&Url>, purpose: Purpose) -> Result<Draft> {
    if let Some(files) = packed_folder(document) {
        read_files(&files?, purpose)
    } else if native::recognises(document) {
        native::read(document)
    } else if bruno::is_bundle(document) {
        bruno::read_bundle(document, purpose)
    } else if openapi::recognises(document) {
        openapi::read(document, address)
    } else if insomnia::recognises(document) {
        insomnia::read(document)
    } else if har::recognises(document) {
        har::read(document)
    } else if postman::recognises(document) {
        postman::read(document, purpose)
    } else if bruno::lone_file::is_document(document) {
        Err(bruno::lone_file::refusal())
    } else {
        Err(unknown_format("The top level"))
    }
}

/// The files of `{"folder": {…}}`, which is how a folder is sent as one file.
fn packed_folder(document: &Value) -> Option<Result<FileTree>> {
    let members = document.as_object().filter(|members| members.len() == 1)?;
    let files = members.get("folder")?.as_object()?;

    let unpacked = FileTree::deserialize(files);
    Some(unpacked.map_err(|error| Error::Invalid(format!("The folder cannot be read: {error}."))))
}

fn read_files(files: &FileTree, purpose: Purpose) -> Result<Draft> {
    if folder::recognises(files) {
        return folder::read_draft(files);
    }

    require!(
        bruno::recognises(files),
        "The folder has none of these files at its top: {}.",
        PROJECT_FILES.join(", ")
    );
    bruno::read(files, purpose)
}

fn looks_like_json(text: &str) -> bool {
    let start = text.trim_start();
    // Two braces are a placeholder, with which an .http file may start.
    start.starts_with(['{', '[']) && !start.starts_with("{{")
}

/// Almost any text is valid YAML, so this looks for a top-level key of a known format.
fn looks_like_known_yaml(text: &str) -> bool {
    static KNOWN_KEY: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?mRx)
            ^["']?
            ( (openapi|swagger|__export_format|opencollection) ["']? [\ \t]* :
            | type: \ * ["']? [\w.]* insomnia\.rest/
            )"#;
        Regex::new(pattern).expect("a valid pattern")
    });
    KNOWN_KEY.is_match(text)
}

fn unknown_format(place: &str) -> Error {
    Error::Invalid(format!(
        "{place} of the file fits no known format: \
         Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost."
    ))
}
