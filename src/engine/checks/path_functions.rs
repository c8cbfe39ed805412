//! JSONPath's `match` and `search`. The library's own compile their pattern again for each item,
//! which takes milliseconds each time. The attribute registers these in their place.

use std::{cell::RefCell, num::NonZero};

use lru::LruCache;
use regex::Regex;
use serde_json::Value;
use serde_json_path::functions::{LogicalType, ValueType};

const KEPT_PATTERNS: NonZero<usize> = NonZero::new(16).unwrap();

thread_local! {
    /// `None` for a pattern that is not valid.
    static COMPILED: RefCell<LruCache<String, Option<Regex>>> =
        RefCell::new(LruCache::new(KEPT_PATTERNS));
}

#[serde_json_path::function(name = "match")]
fn match_whole(value: ValueType, pattern: ValueType) -> LogicalType {
    test(&value, &pattern, |pattern| format!("(?R)^({pattern})$")).into()
}

#[serde_json_path::function]
fn search(value: ValueType, pattern: ValueType) -> LogicalType {
    test(&value, &pattern, |pattern| format!("(?R)({pattern})")).into()
}

/// As RFC 9535 says, it is false unless both are strings and the pattern is valid.
fn test(value: &ValueType, pattern: &ValueType, wrap: fn(&str) -> String) -> bool {
    let Some(text) = value.as_value().and_then(Value::as_str) else {
        return false;
    };
    let Some(pattern) = pattern.as_value().and_then(Value::as_str) else {
        return false;
    };

    let pattern = wrap(pattern);
    COMPILED.with_borrow_mut(|compiled| {
        let regex = compiled.get_or_insert_ref(&pattern, || Regex::new(&pattern).ok());
        regex.as_ref().is_some_and(|regex| regex.is_match(text))
    })
}

/// A pattern may hold a secret.
pub fn forget_patterns() {
    COMPILED.with_borrow_mut(LruCache::clear);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::json_path;

    fn count(path: &str) -> usize {
        let items = json!(["ab", "xaby", 7, "ab\n"]);
        json_path::parse(path).unwrap().query(&items).len()
    }

    #[test]
    fn match_takes_the_whole_text_and_search_a_part() {
        assert_eq!(count("$[?match(@, 'a.')]"), 1);
        assert_eq!(count("$[?search(@, 'a.')]"), 3);
    }

    #[test]
    fn an_invalid_pattern_matches_nothing() {
        assert_eq!(count("$[?search(@, '[')]"), 0);
    }

    #[test]
    fn a_pattern_is_compiled_once_for_all_items() {
        forget_patterns();

        count("$[?match(@, 'a.')]");

        assert_eq!(COMPILED.with_borrow(LruCache::len), 1);
    }
}
