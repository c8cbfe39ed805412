//! JSONPath (RFC 9535): its limits, and what kind of path a text is, which the parser does not say.

use serde_json_path::JsonPath;

use super::expression::ExpressionError;
use crate::model::limits;

/// The JSONPath parser recurses into brackets.
const MOST_NESTING: i32 = 8;
/// Each `..` multiplies the matches.
const MOST_DESCENTS: usize = 3;

pub fn parse(path: &str) -> Result<JsonPath, ExpressionError> {
    if path.len() > limits::EXPRESSION {
        return Err(ExpressionError::PathTooComplex);
    }
    let syntax = without_strings(path);
    if deepest_nesting(&syntax) > MOST_NESTING || syntax.matches("..").count() > MOST_DESCENTS {
        return Err(ExpressionError::PathTooComplex);
    }

    JsonPath::parse(path.trim()).map_err(|error| ExpressionError::InvalidPath {
        character: error.position() + 1,
    })
}

/// Whether a valid JSONPath is other than a singular query of RFC 9535, which has only names and
/// indexes.
pub fn can_match_many(path: &str) -> bool {
    let syntax = without_strings(path);

    let has_wildcard = syntax.contains('*');
    let has_slice = syntax.contains(':');
    has_wildcard || has_slice || can_run_away(path)
}

/// Whether it can visit a value more than once.
pub fn can_run_away(path: &str) -> bool {
    let syntax = without_strings(path);

    let has_descendants = syntax.contains("..");
    let has_filter = syntax.contains('?');
    let has_union = syntax.contains(',');
    has_descendants || has_filter || has_union
}

fn deepest_nesting(syntax: &str) -> i32 {
    let mut depth = 0;
    let mut deepest = 0;
    for byte in syntax.bytes() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth -= 1,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// A sign in a quoted name, value or pattern is no syntax.
fn without_strings(path: &str) -> String {
    let mut syntax = String::with_capacity(path.len());
    let mut characters = path.chars();
    while let Some(character) = characters.next() {
        match character {
            '\'' | '"' => skip_past_quote(&mut characters, character),
            _ => syntax.push(character),
        }
    }
    syntax
}

fn skip_past_quote(characters: &mut std::str::Chars, quote: char) {
    while let Some(character) = characters.next() {
        if character == quote {
            return;
        }
        if character == '\\' {
            characters.next();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_four_descents_is_too_complex() {
        assert!(parse("$..a..b..c").is_ok());
        assert_eq!(
            parse("$..a..b..c..d").unwrap_err(),
            ExpressionError::PathTooComplex
        );
    }

    #[test]
    fn dots_and_brackets_in_a_string_count_for_nothing() {
        assert!(parse("$.items[?match(@.date, '....-..-..')]").is_ok());
        assert!(parse(r#"$.items[?@.text == "((((((((("]"#).is_ok());
    }

    #[test]
    fn brackets_in_a_string_hide_no_nesting() {
        assert_eq!(
            parse("$[?@.text == '))' && ((((((((@.id))))))))]").unwrap_err(),
            ExpressionError::PathTooComplex
        );
    }
}
