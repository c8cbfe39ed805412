//! Tells a file's format from its content, and reads it into a finished draft.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{
    bruno, curl, document, dotenv, draft::Draft, file_tree::FileTree, finish, folder, har,
    http_file, insomnia, native, openapi, postman, text,
};
use crate::model::{
    Auth, Code, Error, Fields, Notice, Request, Result, limits, name::FreeNames, require,
};

/// A folder with one of these files at its top holds a project.
pub const PROJECT_FILES: [&str; 3] = [folder::PROJECT_FILE, bruno::YAML_ROOT, bruno::BRU_ROOT];

/// What a file is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// To be kept on a server.
    Store,
    /// To be run once, with the results that newman would give. Its names may differ only by case.
    Run,
}

/// A pasted cURL command as a request that is not saved yet.
pub struct PastedCommand {
    /// Its credentials are still as typed, because only saving can make secrets of them.
    pub request: Request,
    pub warnings: Vec<Notice>,
}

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

/// Reads the first request of a pasted cURL command.
pub fn read_curl(bytes: &[u8]) -> Result<PastedCommand> {
    const PLACE: &str = "The command";
    let no_url = || Error::Invalid("The command has no HTTP URL.".into());

    let text = text::decode(bytes)?;
    require!(
        curl::recognises(&text),
        "The text does not start with a curl command."
    );
    let mut draft = curl::read(&text)?;
    finish::mend(&mut draft);
    let project = draft.project.take().ok_or_else(no_url)?;

    for variable in &project.variables {
        let name = &variable.name;
        let message =
            format!("the value assigned to `{name}` is left out. Define it as a variable.");
        draft.warn_of(&[name], Code::NotImported, PLACE, message);
    }
    if project.children.len() > 1 {
        let message = "only its first request is taken. Import it as a file for all.";
        draft.warn(Code::NotImported, PLACE, message);
    }

    let first = project.children.into_iter().next().ok_or_else(no_url)?;
    let Fields::Request(mut request) = first.fields else {
        return Err(no_url());
    };
    // It is pasted into a project, whose credential must not go to the command's host.
    if request.auth.inherits() {
        request.auth = Auth::None {};
    }
    // curl has no cookie jar unless it is asked for one, which says nothing of what is wanted here.
    request.settings.use_cookies = true;

    Ok(PastedCommand {
        request: *request,
        warnings: draft.warnings,
    })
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

    if looks_like_bruno(text) {
        return Err(bruno_needs_its_folder());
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
    } else if is_bruno_collection(document) {
        Err(bruno_needs_its_folder())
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

/// A .bru file starts with a block such as `meta {`. A request in Bruno's YAML starts with `info`.
fn looks_like_bruno(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x) ^\s* (
            (meta|vars|headers|auth|script|docs|get|post|put|patch|delete|head|options)
            (:[\w-]+)* \ [{\[]
            | info: \s+ (name|type):
        )";
        Regex::new(pattern).expect("a valid pattern")
    });
    START.is_match(text)
}

/// Whether it is the top file of a collection's folder, or a collection in Bruno's own JSON.
fn is_bruno_collection(document: &Value) -> bool {
    let is_json = document["type"] == "collection" || document["items"].is_array();
    !document["opencollection"].is_null() || (document["version"] == "1" && is_json)
}

fn bruno_needs_its_folder() -> Error {
    Error::Invalid(
        "This is one of Bruno's files, which is not read alone. Give the collection's folder, \
         which holds bruno.json or opencollection.yml."
            .into(),
    )
}

fn unknown_format(place: &str) -> Error {
    Error::Invalid(format!(
        "{place} of the file fits no known format: \
         Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{import, refusal, requests};

    const OPENAPI: &str = "# Orders\n---\nopenapi: 3.1.0\npaths:\n  /café:\n    get: {}\n";
    const KNOWN: &str = "Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost";

    #[track_caller]
    fn assert_format(file: &str, format: &str) {
        assert_eq!(import(file).format, format);
    }

    fn first_url(bytes: &[u8]) -> String {
        let draft = read(bytes, None, Purpose::Store, FreeNames::default()).unwrap();
        requests(&draft)[0].url.clone()
    }

    fn as_windows_saves_it(text: &str) -> String {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    }

    #[test]
    fn json_formats_are_told_by_their_members() {
        let archive = r#"{"log": {"entries": [{"request": {"url": "http://h"}}]}}"#;

        assert_format(archive, "har");
        assert_format(r#"{"info": {}, "item": []}"#, "postman");
        assert_format(r#"{"swagger": "2.0", "paths": {}}"#, "openapi");
        assert_format(r#"{"hushpost": 1, "project": {}}"#, "hushpost");
    }

    #[test]
    fn yaml_formats_are_told_by_a_top_level_key() {
        let insomnia = "type: collection.insomnia.rest/5.0\ncollection: []";

        assert_format(insomnia, "insomnia");
        assert_format(OPENAPI, "openapi");
    }

    #[test]
    fn an_http_file_may_start_with_a_variable() {
        assert_format("@host = h\n\nGET {{host}}/a", "http");
    }

    #[test]
    fn an_http_file_may_have_a_body_of_another_format() {
        assert_format("POST http://h\n\nopenapi: 3.1.0", "http");
    }

    #[test]
    fn a_curl_command_may_follow_assignments() {
        assert_format("A=1\ncurl http://h/$A", "curl");
    }

    #[test]
    fn a_dotenv_file_may_mention_curl() {
        assert_format("# curl http://h\nCOMMAND=curl http://h", "dotenv");
    }

    #[test]
    fn a_byte_order_mark_and_crlf_change_nothing() {
        let saved = as_windows_saves_it(OPENAPI);

        assert_eq!(first_url(saved.as_bytes()), first_url(OPENAPI.as_bytes()));
    }

    #[test]
    fn utf16_changes_nothing() {
        let saved = as_windows_saves_it(OPENAPI);
        let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();

        assert_eq!(first_url(&utf16), first_url(OPENAPI.as_bytes()));
    }

    #[test]
    fn a_blank_file_is_refused() {
        assert_eq!(refusal(" \n"), "The file is empty.");
    }

    #[test]
    fn unknown_text_is_refused_with_its_first_line_and_is_not_quoted() {
        assert_eq!(
            refusal("\nfake-secret, and more"),
            format!("Line 2 of the file fits no known format: {KNOWN}.")
        );
    }

    #[test]
    fn unknown_json_is_refused_and_is_not_quoted() {
        assert_eq!(
            refusal(r#"{"a": "fake-secret"}"#),
            format!("The top level of the file fits no known format: {KNOWN}.")
        );
    }

    #[test]
    fn broken_json_is_refused_with_its_line_and_is_not_quoted() {
        assert_eq!(
            refusal("{\"item\": [\n\"fake-secret"),
            "The file is not valid JSON: EOF while parsing a string at line 2 column 12."
        );
    }

    #[test]
    fn broken_yaml_is_refused_with_its_line_and_is_not_quoted() {
        let message = refusal("openapi: 3.0.0\na: [\"fake-secret\nb: 1");

        let (cause, position) = message.split_once(": see line ").unwrap();
        assert_eq!(
            cause,
            "The file is not one valid YAML document, or its aliases expand to too much"
        );
        assert!(!position.contains("fake-secret"));
    }

    #[test]
    fn a_pasted_command_keeps_its_credentials() {
        let pasted = read_curl(b"curl h -H 'Authorization: Bearer fake'").unwrap();

        assert_eq!(pasted.request.headers[0].value, "Bearer fake");
    }

    #[test]
    fn a_pasted_command_leaves_the_cookie_jar_on() {
        assert!(read_curl(b"curl h").unwrap().request.settings.use_cookies);
    }

    #[test]
    fn a_pasted_command_says_what_it_drops() {
        let pasted = read_curl(b"A=1\ncurl h/$A\ncurl h/2").unwrap();

        let warnings = pasted.warnings.iter();
        let messages: Vec<_> = warnings.map(|warning| &warning.message).collect();
        assert_eq!(
            messages,
            [
                "The command: the value assigned to `A` is left out. Define it as a variable.",
                "The command: only its first request is taken. Import it as a file for all.",
            ]
        );
    }

    #[test]
    fn another_pasted_command_is_refused() {
        let error = read_curl(b"wget h").err().unwrap();

        assert_eq!(
            error.to_string(),
            "The text does not start with a curl command."
        );
    }
}
