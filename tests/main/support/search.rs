//! Searches for text that must not have leaked.

use base64::prelude::*;

/// Whether the text is there as it is, in hex, or in base64 at any offset.
pub fn holds(haystack: &[u8], text: &str) -> bool {
    let mut forms = vec![text.to_owned(), hex::encode(text), hex::encode_upper(text)];
    for offset in 0..3 {
        let encoded = BASE64_STANDARD.encode("x".repeat(offset) + text);
        // The first and last groups depend on the bytes around the text.
        let certain = &encoded[4..encoded.len() - 4];
        // A shorter form would turn up by chance.
        if certain.len() >= 8 {
            forms.push(certain.to_owned());
        }
    }

    forms
        .iter()
        .any(|form| memchr::memmem::find(haystack, form.as_bytes()).is_some())
}

#[track_caller]
pub fn assert_absent(text: &str, value: &impl ToString) {
    let shown = value.to_string();
    assert!(!holds(shown.as_bytes(), text), "{text} is in {shown:.2000}");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:.3000}");
}

/// One line of the text is `line`, apart from its indentation.
#[track_caller]
pub fn assert_has_line(text: &str, line: &str) {
    let found = text.lines().any(|candidate| candidate.trim() == line);
    assert!(found, "{line:?} is no line of:\n{text:.3000}");
}
