//! What must hold for any input to the parsers. Their modules are private to hushpost, so they are
//! compiled again here.
#![expect(
    dead_code,
    unused_imports,
    reason = "only the parsers of these modules are called"
)]

#[path = "../../src/engine/redact/decode/mod.rs"]
mod decode;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/model/mod.rs"]
mod model;

use std::collections::HashSet;

use decode::{Blob, Escapes};
use formats::{draft::{Draft, Node, Purpose}, file_tree::FileTree};
use model::{
    name::{self, FreeNames},
    template::{self, Dialect, Token},
};

pub fn template(text: &str) {
    check_nothing_is_lost(text, Dialect::Standard);
    check_nothing_is_lost(text, Dialect::Library);
    for near_miss in template::near_misses(text) {
        assert!(text.contains(near_miss));
    }
    assert!(name::is_variable(&name::conform(text)));
}

/// The tokens add up to the text again, but for the backslashes that escape placeholders.
fn check_nothing_is_lost(text: &str, dialect: Dialect) {
    let mut joined = String::new();
    for token in template::parse(text, dialect) {
        match token {
            Token::Text(raw) | Token::Placeholder { raw, .. } => joined.push_str(raw),
        }
    }
    assert_eq!(joined.replace('\\', ""), text.replace('\\', ""));
}

pub fn decoders(text: &[u8]) {
    check_escapes(text, Escapes::Percent);
    check_escapes(text, Escapes::Form);
    check_escapes(text, Escapes::Backslash);
    check_escapes(text, Escapes::Html);
    check_escapes(text, Escapes::Filler);
    check_blob(text, Blob::Base64);
    check_blob(text, Blob::Hex);
}

/// Each decoded byte maps back to its source, in order. Otherwise a mask would miss its secret.
fn check_escapes(text: &[u8], escapes: Escapes) {
    let decoded = escapes.decode(text).unwrap_or_default();
    let mut ranges: Vec<_> = (0..decoded.len()).map(|index| index..index + 1).collect();
    escapes.map_back(text, ranges.iter_mut());
    assert!(ranges.is_sorted_by_key(|range| (range.start, range.end)));

    for (range, byte) in ranges.into_iter().zip(decoded) {
        let source = &text[range];
        if source != [byte]
            && let Some(decoded_alone) = escapes.decode(source)
        {
            assert!(decoded_alone.contains(&byte));
        }
    }
}

/// The decoded bytes map back to no more digits than there are.
fn check_blob(text: &[u8], blob: Blob) {
    let mut digits = text.to_vec();
    digits.retain(|byte| blob.digit(*byte).is_some());

    let mut decoded = Vec::new();
    blob.decode(&digits, &mut decoded);
    let source = blob.map_back(&(0..decoded.len()));
    assert!(source.end <= digits.len());
}

pub fn curl(text: &str) {
    check_refused_or_storable(formats::curl::read(&format!("curl {text}")));
}

pub fn dotenv(text: &str) {
    check_refused_or_storable(formats::dotenv::read(text));
}

pub fn http_file(text: &str) {
    check_refused_or_storable(formats::http_file::read(text));
}

/// Reads the text as each kind of .bru file.
pub fn bru(text: &str) {
    for path in ["request.bru", "collection.bru", "environments/Local.bru"] {
        let mut files = FileTree::default();
        files.insert(formats::bruno::BRU_ROOT, "{}");
        files.insert(path, text);
        check_refused_or_storable(formats::bruno::read(&files, Purpose::Store));
    }
}

/// A file is refused, or else all of it passes the checks that the API makes.
fn check_refused_or_storable(read: model::Result<Draft>) {
    let Ok(mut draft) = read else {
        return;
    };
    formats::finish::finish(&mut draft, Purpose::Store, FreeNames::default());
    for node in draft.project.into_iter().chain(draft.environments) {
        check_storable(node);
    }
}

fn check_storable(mut node: Node) {
    node.fields.check().expect("fields that can be stored");

    let mut names = HashSet::new();
    for variable in &node.variables {
        assert!(name::is_variable(&variable.name));
        let is_new = names.insert(variable.name.to_ascii_lowercase());
        assert!(is_new);
    }

    for child in node.children {
        check_storable(child);
    }
}
