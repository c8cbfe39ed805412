//! Parses JSON and YAML. The errors quote nothing, because a file may hold credentials.

mod yaml_tree;

use std::thread;

use serde_json::Value;
use serde_path_to_error::Path;
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

use self::yaml_tree::YamlTree;
use crate::model::{Error, JsonSize, Result, limits, require};

/// How many nodes aliases may add to those that a YAML file spells out.
const ALIASED_NODES: usize = 1_000_000;

/// How deep YAML may nest.
const DEEPEST_YAML: usize = 64;

/// The library takes much stack for each level. A document that is deeper than this is parsed again
/// on a thread with [`STACK_FOR_DEEP_YAML`].
const USUAL_YAML_DEPTH: usize = 24;
const STACK_FOR_DEEP_YAML: usize = 8 << 20;

pub fn json(text: &str) -> Result<Value> {
    check_value_count(JsonSize::of(text.as_bytes()).values)?;
    serde_json::from_str(text)
        .map_err(|error| Error::Invalid(format!("The file is not valid JSON: {error}.")))
}

/// A number keeps the digits that it was typed with, as in `1.10`.
pub fn yaml(text: &str) -> Result<Value> {
    Ok(yaml_tree(text)?.into_value(text))
}

/// The line on which the value at `path` starts.
pub fn yaml_line(text: &str, path: &Path) -> Result<u64> {
    Ok(yaml_tree(text)?.line_of(path))
}

fn yaml_tree(text: &str) -> Result<YamlTree> {
    // A value has a line of its own, or is written as in JSON.
    check_value_count(text.lines().count() + JsonSize::of(text.as_bytes()).values)?;

    match parse_yaml(text, USUAL_YAML_DEPTH) {
        Ok(tree) => Ok(tree),
        Err(error) if error.budget_breach().is_some() => parse_deep_yaml(text),
        Err(error) => Err(yaml_refusal(&error)),
    }
}

fn parse_deep_yaml(text: &str) -> Result<YamlTree> {
    let parse = || parse_yaml(text, DEEPEST_YAML).map_err(|error| yaml_refusal(&error));

    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_FOR_DEEP_YAML);
        let parser = builder
            .spawn_scoped(scope, parse)
            .expect("a thread can be started");
        parser.join().expect("the parser does not panic")
    })
}

fn parse_yaml(text: &str, max_depth: usize) -> Result<YamlTree, Box<serde_saphyr::Error>> {
    let max_nodes = text.len() + ALIASED_NODES;
    let budget = serde_saphyr::budget! {
        max_depth: max_depth,
        max_nodes: max_nodes,
        max_events: 2 * max_nodes,
        // The library's own counts for these would refuse a large file that repeats little.
        max_anchors: ALIASED_NODES,
        max_aliases: ALIASED_NODES,
        max_merge_keys: ALIASED_NODES,
        enforce_alias_anchor_ratio: false,
    };
    let alias_limits = serde_saphyr::alias_limits! {
        max_total_replayed_events: ALIASED_NODES,
    };
    let options = serde_saphyr::options! {
        budget: budget,
        alias_limits: alias_limits,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        // `no`, `0042`, `1_000` and `.inf` are more likely to be text than anything else.
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        allow_numeric_underscores: false,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        with_snippet: false,
    };

    serde_saphyr::from_str_with_options(text, options).map_err(Box::new)
}

fn check_value_count(values: usize) -> Result<()> {
    require!(
        values <= limits::IMPORTED_VALUES,
        "The file holds more than {} million values, which is the limit.",
        limits::IMPORTED_VALUES / 1_000_000
    );
    Ok(())
}

/// The library's own messages quote the text, so only the place and the kind of fault are taken.
fn yaml_refusal(error: &serde_saphyr::Error) -> Error {
    let cause = if error.budget_breach().is_some() {
        "nests too deeply"
    } else {
        "is not one valid YAML document"
    };
    let place = match error.location() {
        Some(at) => format!(": see line {}, column {}", at.line(), at.column()),
        None => String::new(),
    };

    Error::Invalid(format!(
        "The file {cause}, or its aliases expand to too much{place}."
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The message up to the line and column, which depend on where the library gave up.
    fn cause_of_refusal(text: &str) -> String {
        let message = yaml(text).unwrap_err().to_string();
        message.split([':', '.']).next().unwrap().to_owned()
    }

    #[test]
    fn yaml_keeps_text_that_only_looks_like_something_else() {
        let read = yaml("200: {pin: 0042, country: no, on: true, n: 1_000}").unwrap();

        let expected = json!({"pin": "0042", "country": "no", "on": true, "n": "1_000"});
        assert_eq!(read["200"], expected);
    }

    #[test]
    fn yaml_keeps_the_spelling_of_numbers_and_dates() {
        let text = "# é\r\na: &a 1.10 # note\r\nb: [*a, 2.0, +4930, 0x1F, 2026-01-02, 7]\r\n\
                    c: 123456789012345678901234567890123456789012\r\n";

        assert_eq!(
            yaml(text).unwrap().to_string(),
            r#"{"a":1.10,"b":[1.10,2.0,"+4930","0x1F","2026-01-02",7],"#.to_owned()
                + r#""c":123456789012345678901234567890123456789012}"#
        );
    }

    #[test]
    fn yaml_merges_an_anchor_into_a_mapping() {
        let read = yaml("a: &a {pin: 0042, n: 1}\nb: {<<: *a, n: 2}").unwrap();

        assert_eq!(read["b"], json!({"pin": "0042", "n": 2}));
    }

    #[test]
    fn yaml_may_have_many_anchors_aliases_and_merges() {
        let count = 50_001;
        let mut text = String::new();
        for index in 0..count {
            text += &format!("- &a{index} {{n: {index}}}\n- <<: *a{index}\n");
        }

        let read = yaml(&text).unwrap();

        assert_eq!(read[2 * count - 1], json!({"n": count - 1}));
    }

    #[test]
    fn yaml_whose_aliases_multiply_is_refused() {
        let mut text = String::from("a0: &a0 x\n");
        for level in 1..=12 {
            let ten_of_the_last = format!("*a{},", level - 1).repeat(10);
            text += &format!("a{level}: &a{level} [{ten_of_the_last}]\n");
        }

        assert!(cause_of_refusal(&text).ends_with("or its aliases expand to too much"));
    }

    #[test]
    fn yaml_at_the_deepest_that_is_allowed_is_read() {
        let nested = |leaf: &str| {
            format!(
                "{}{leaf}{}",
                r#"{"a":"#.repeat(DEEPEST_YAML),
                "}".repeat(DEEPEST_YAML)
            )
        };

        assert_eq!(yaml(&nested(" 1.10")).unwrap().to_string(), nested("1.10"));
    }

    #[test]
    fn deeply_nested_yaml_is_refused() {
        let text = format!("a: {}{}", "[".repeat(200), "]".repeat(200));

        assert_eq!(
            cause_of_refusal(&text),
            "The file nests too deeply, or its aliases expand to too much"
        );
    }

    #[test]
    fn json_with_too_many_values_is_refused() {
        let text = format!("[{}0]", "0,".repeat(limits::IMPORTED_VALUES));

        assert_eq!(
            json(&text).unwrap_err().to_string(),
            "The file holds more than 8 million values, which is the limit."
        );
    }

    #[test]
    fn deeply_nested_json_is_refused() {
        let error = json(&"[".repeat(100_000)).unwrap_err();

        assert_eq!(
            error.to_string(),
            "The file is not valid JSON: recursion limit exceeded at line 1 column 128."
        );
    }
}
