//! Tells what kind of JSONPath a text is. The parser knows, but does not say.

/// Whether a valid JSONPath is other than a singular query of RFC 9535, which has only names and
/// indexes.
pub fn can_match_many(path: &str) -> bool {
    let syntax = without_quoted_names(path);

    let has_wildcard = syntax.contains('*');
    let has_slice = syntax.contains(':');
    has_wildcard || has_slice || can_run_away(path)
}

/// Whether it can visit a value more than once.
pub fn can_run_away(path: &str) -> bool {
    let syntax = without_quoted_names(path);

    let has_descendants = syntax.contains("..");
    let has_filter = syntax.contains('?');
    let has_union = syntax.contains(',');
    has_descendants || has_filter || has_union
}

fn without_quoted_names(path: &str) -> String {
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
