//! Tells a file's format from its content, and reads it into a finished draft.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{
    curl, document, dotenv,
    draft::Draft,
    finish::{self, finish},
    har, http_file, insomnia, native, openapi, postman, text,
};
use crate::model::{Code, Error, Fields, Notice, Request, Result, name::FreeNames, require};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Store,
    /// To run it once, with the results that newman would give. Its names may differ only by case.
    Run,
}

/// `taken` holds the names outside the file that a new secret must not hide.
pub fn read(bytes: &[u8], purpose: Purpose, taken: FreeNames) -> Result<Draft> {
    let mut draft = detect(&text::decode(bytes)?, purpose)?;
    finish(&mut draft, purpose, taken);
    Ok(draft)
}

/// One pasted command as a request that is not saved yet. Saving it will move its typed credentials.
pub fn read_curl(bytes: &[u8]) -> Result<(Request, Vec<Notice>)> {
    let text = text::decode(bytes)?;
    require!(
        curl::recognises(&text),
        "The text does not start with a curl command."
    );
    let mut draft = curl::read(&text)?;
    finish::mend(&mut draft);
    let (variables, nodes) = draft
        .project
        .take()
        .map(|it| (it.variables, it.children))
        .unwrap_or_default();
    for name in variables.iter().map(|variable| variable.name.as_str()) {
        let message =
            format!("the value assigned to `{name}` is left out. Define it as a variable.");
        draft.warn_of(&[name], Code::NotImported, "The command", message);
    }
    if nodes.len() > 1 {
        draft.warn(
            Code::NotImported,
            "The command",
            "only its first request is taken. Import it as a file for all.",
        );
    }
    match nodes.into_iter().next().map(|node| node.fields) {
        Some(Fields::Request(request)) => Ok((*request, draft.warnings)),
        _ => Err(Error::Invalid("The command has no HTTP URL.".into())),
    }
}

fn detect(text: &str, purpose: Purpose) -> Result<Draft> {
    static YAML: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?mR)^["']?((openapi|swagger|__export_format)["']?[ \t]*:|type: *["']?[\w.]*insomnia\.rest/)"#)
            .expect("a valid pattern")
    });
    let start = text.trim_start();
    require!(!start.is_empty(), "The file is empty.");
    match () {
        // An .http file may start with a placeholder.
        () if start.starts_with(['{', '[']) && !start.starts_with("{{") => {
            structured(&document::json(text)?, purpose)
        }
        // Before cURL, since an .http file may hold commands.
        () if http_file::recognises(text) => http_file::read(text),
        // Before .env, since a command may follow assignments.
        () if curl::recognises(text) => curl::read(text),
        () if dotenv::recognises(text) => dotenv::read(text),
        () if YAML.is_match(text) => structured(&document::yaml(text)?, purpose),
        () => Err(unknown(&format!(
            "Line {}",
            text[..text.len() - start.len()].matches('\n').count() + 1
        ))),
    }
}

fn structured(doc: &Value, purpose: Purpose) -> Result<Draft> {
    match () {
        () if native::recognises(doc) => native::read(doc),
        () if openapi::recognises(doc) => openapi::read(doc),
        () if insomnia::recognises(doc) => insomnia::read(doc),
        () if har::recognises(doc) => har::read(doc),
        () if postman::recognises(doc) => postman::read(doc, purpose),
        () => Err(unknown("The top level")),
    }
}

fn unknown(place: &str) -> Error {
    Error::Invalid(format!(
        "{place} of the file fits no known format: Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{import, requests};

    const OPENAPI: &str = "# Orders\n---\nopenapi: 3.1.0\npaths:\n  /café:\n    get: {}\n";

    #[test]
    fn each_format_is_told_from_its_content() {
        for (file, format) in [
            (r#"{"info": {}, "item": []}"#, "postman"),
            (r#"{"swagger": "2.0", "paths": {}}"#, "openapi"),
            (OPENAPI, "openapi"),
            (
                "type: collection.insomnia.rest/5.0\ncollection: []",
                "insomnia",
            ),
            (
                r#"{"log": {"entries": [{"request": {"url": "http://h"}}]}}"#,
                "har",
            ),
            ("POST http://h\n\nopenapi: 3.1.0", "http"),
            ("@host = h\n\nGET {{host}}/a", "http"),
            ("A=1\ncurl http://h/$A", "curl"),
            ("# curl http://h\nCOMMAND=curl http://h", "dotenv"),
            (r#"{"hushpost": 1, "project": {}}"#, "hushpost"),
        ] {
            assert_eq!(import(file).format, format, "{file}");
        }
    }

    #[test]
    fn a_byte_order_mark_crlf_and_utf16_change_nothing() {
        let windows = format!("\u{feff}{}", OPENAPI.replace('\n', "\r\n"));
        for bytes in [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
        ] {
            let draft = read(&bytes, Purpose::Store, FreeNames::default()).unwrap();
            assert_eq!(requests(&draft)[0].url, requests(&import(OPENAPI))[0].url);
        }
    }

    #[test]
    fn a_pasted_command_keeps_its_credentials_and_says_what_it_drops() {
        let (request, warnings) =
            read_curl(b"A=1\ncurl h/$A -H 'Authorization: Bearer fake'\ncurl h/2").unwrap();
        assert_eq!(request.headers[0].value, "Bearer fake");
        assert_eq!(
            warnings
                .iter()
                .map(|warning| warning.names.concat())
                .collect::<Vec<_>>(),
            ["A", ""]
        );
        assert!(read_curl(b"wget h").is_err());
    }
}
