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
mod readers;

use decode::{Blob, Escapes};
use model::{
    name,
    template::{self, Dialect, Token},
};
pub use readers::{bru, curl, data, dotenv, folder, http_file, insomnia, openapi, postman, yaml};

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
