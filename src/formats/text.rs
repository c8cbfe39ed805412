//! Turns a file's bytes into text.

use std::borrow::Cow;

use crate::model::{Result, require};

/// UTF-8, or whatever a byte order mark announces.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let line = || {
        text.split('\u{FFFD}')
            .next()
            .unwrap_or_default()
            .matches('\n')
            .count()
            + 1
    };
    require!(
        !malformed,
        "The file is not UTF-8 text: see line {}. Save it as UTF-8.",
        line()
    );
    Ok(text)
}
