//! Estimates the memory that JSON takes once it is parsed.

use crate::model::json;

/// A value, its name, and the spare room of the list or map that holds it.
const BYTES_PER_VALUE: usize = 160;
/// The smallest object has room for several values, and a table to find them.
const BYTES_PER_OBJECT: usize = 240;

#[derive(Clone, Copy)]
pub struct JsonSize {
    text_bytes: usize,
    /// About how many values there are, at any depth.
    pub values: usize,
    objects: usize,
}

impl JsonSize {
    /// The text need not be valid.
    pub fn of(text: &[u8]) -> Self {
        let mut values = 1;
        let mut objects = 0;
        let mut rest = text;
        while let Some((byte, after)) = rest.split_first() {
            rest = after;
            match byte {
                b',' | b'[' => values += 1,
                b'{' => {
                    values += 1;
                    objects += 1;
                }
                b'"' => rest = after_string(rest),
                _ => {}
            }
        }
        Self {
            text_bytes: text.len(),
            values,
            objects,
        }
    }

    pub fn parsed_bytes(self) -> usize {
        self.text_bytes + self.values * BYTES_PER_VALUE + self.objects * BYTES_PER_OBJECT
    }
}

/// What follows the string whose opening quote came just before `text`.
fn after_string(text: &[u8]) -> &[u8] {
    match json::string_length(text) {
        Some(length) => &text[length + 1..],
        None => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_in_a_string_is_no_value() {
        let size = JsonSize::of(br#"{"a": ["x,\"[{,", 2], "b\\": 3}"#);

        assert_eq!(size.values, 5);
    }
}
