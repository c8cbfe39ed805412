//! Writes an array as JavaScript makes text of one, which is how Postman sends it: `1,2`.

use std::str::Chars;

use serde_json::Value;

use crate::engine::variables::Definition;

/// Whether its value is an array with no object in it. JavaScript has no useful text for an object.
pub fn can_be_joined(definition: &Definition) -> bool {
    let text = definition.text().unwrap_or_default();
    definition.is_json
        && text.starts_with('[')
        && serde_json::from_str(text).is_ok_and(|array| !has_object(&array))
}

/// Whether its value is an object, or an array with one in it.
pub fn holds_object(definition: &Definition) -> bool {
    let text = definition.text().unwrap_or_default();
    definition.is_json && text.starts_with(['[', '{']) && !can_be_joined(definition)
}

fn has_object(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_object),
        other => other.is_object(),
    }
}

/// Takes an array's JSON in stretches, since placeholders may stand between them. It is not parsed
/// and joined first, as that could spell a placeholder that nobody has judged.
#[derive(Default)]
pub struct Joiner {
    is_in_string: bool,
}

impl Joiner {
    pub fn join(&mut self, json: &str) -> String {
        let mut joined = String::with_capacity(json.len());
        let mut characters = json.chars();
        while let Some(character) = characters.next() {
            match character {
                '"' => self.is_in_string = !self.is_in_string,
                '\\' => joined.extend(read_escape(&mut characters)),
                _ if self.is_in_string => joined.push(character),
                '[' | ']' => {}
                // No other value starts so, and `null` is joined as nothing.
                'n' => characters = characters.as_str().trim_start_matches("ull").chars(),
                _ => joined.push(character),
            }
        }
        joined
    }
}

/// Reads what follows a backslash. Only control characters are ever written with `\u`.
fn read_escape(characters: &mut Chars) -> Option<char> {
    let mut escape = String::from(characters.next()?);
    if escape == "u" {
        escape.extend(characters.take(4));
    }
    serde_json::from_str(&format!("\"\\{escape}\"")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_joined_as_javascript_joins_them() {
        let json = r#"[1.5,"a\"[b]\\\n\u0001é",null,[true,"null"]]"#;

        assert_eq!(
            Joiner::default().join(json),
            "1.5,a\"[b]\\\n\u{1}é,,true,null"
        );
    }
}
