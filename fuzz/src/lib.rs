//! What must hold for any input to the parsers. Their modules are private to hushpost, so they are compiled again here.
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

use decode::{Blob, Escapes};
use formats::{
    draft::{Draft, Node},
    read::Purpose,
};
use model::{
    name,
    template::{self, Dialect, Token},
};

/// Text that can open no placeholder comes through whole, and each placeholder is a part of the text.
pub fn template(text: &str) {
    for dialect in [Dialect::Standard, Dialect::Library] {
        let raw = |token| match token {
            Token::Text(raw) | Token::Placeholder { raw, .. } => raw,
        };
        let joined: String = template::parse(text, dialect)
            .into_iter()
            .map(raw)
            .collect();
        assert_eq!(joined.replace('\\', ""), text.replace('\\', ""));
    }
    template::near_misses(text).for_each(|miss| assert!(text.contains(miss)));
    assert!(name::is_variable(&name::conform(text)));
}

/// Each decoded byte maps back to a part of the source, in order, or a mask would land on the wrong bytes.
pub fn decoders(text: &[u8]) {
    for escapes in [
        Escapes::Percent,
        Escapes::Form,
        Escapes::Backslash,
        Escapes::Html,
        Escapes::Filler,
    ] {
        let decoded = escapes.decode(text).unwrap_or_default();
        let mut ranges: Vec<_> = (0..decoded.len()).map(|at| at..at + 1).collect();
        escapes.map_back(text, ranges.iter_mut());
        assert!(ranges.is_sorted_by_key(|range| (range.start, range.end)));
        for (range, byte) in ranges.into_iter().zip(decoded) {
            let source = &text[range];
            assert!(
                source == [byte]
                    || escapes
                        .decode(source)
                        .is_none_or(|alone| alone.contains(&byte))
            );
        }
    }
    for blob in [Blob::Base64, Blob::Hex] {
        let (run, mut decoded): (Vec<_>, _) = (
            text.iter()
                .copied()
                .filter(|it| blob.digit(*it).is_some())
                .collect(),
            Vec::new(),
        );
        blob.decode(&run, &mut decoded);
        assert!(blob.map_back(&(0..decoded.len())).end <= run.len());
    }
}

pub fn curl(text: &str) {
    storable(formats::curl::read(&format!("curl {text}")));
}

pub fn dotenv(text: &str) {
    storable(formats::dotenv::read(text));
}

pub fn http_file(text: &str) {
    storable(formats::http_file::read(text));
}

/// A file is refused, or else all of it passes the checks that the API makes.
fn storable(read: model::Result<Draft>) {
    let Ok(mut draft) = read else { return };
    formats::finish::finish(&mut draft, Purpose::Store, Default::default());
    let mut open: Vec<Node> = draft
        .project
        .into_iter()
        .chain(draft.environments)
        .collect();
    while let Some(mut node) = open.pop() {
        node.fields.check().expect("fields that can be stored");
        let mut seen = std::collections::HashSet::new();
        assert!(
            node.variables
                .iter()
                .all(|it| name::is_variable(&it.name) && seen.insert(it.name.to_ascii_lowercase()))
        );
        open.append(&mut node.children);
    }
}
