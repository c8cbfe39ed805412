//! Turns a file's bytes into text.

use std::borrow::Cow;

use crate::model::{Error, Result};

/// Decodes UTF-8, or the encoding that a byte order mark announces.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }

    let first_fault = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len());
    let line = text[..first_fault].matches('\n').count() + 1;
    Err(Error::Invalid(format!(
        "The file is not UTF-8 text: see line {line}. Save it as UTF-8."
    )))
}

/// The text with `\n` for each line's end, whichever system wrote it.
pub fn with_unix_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_1_is_refused_with_its_line() {
        let error = decode(b"A=1\nB=caf\xe9\n").unwrap_err();

        assert_eq!(
            error.to_string(),
            "The file is not UTF-8 text: see line 2. Save it as UTF-8."
        );
    }
}
