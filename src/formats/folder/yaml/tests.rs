use proptest::{prelude::*, test_runner::TestRunner};
use serde_json::{Value, json};

use super::*;
use crate::model::json::Object;

fn object(value: Value) -> Object {
    value.as_object().unwrap().clone()
}

/// Every scalar as text.
fn as_texts(node: &Node) -> Value {
    match &node.content {
        Content::Bare(text) | Content::Text(text) => text.as_str().into(),
        Content::List(items) => items.iter().map(as_texts).collect(),
        Content::Members(members) => {
            let members = members
                .iter()
                .map(|(name, member)| (name.clone(), as_texts(member)));
            members.collect::<Object>().into()
        }
    }
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "a", "é", " ", "  ", "\n", "\n", "\r\n", "\r", "\t", ":", ": ", " #", "#", "-", "- ",
        "---", "...", "'", "\"", "\\", "{{x}}", "[", ",", "&", "*", "!", "|", ">", "%", "?", "no",
        "1.10", "~", "\0", "\u{85}", "\u{A0}", "\u{2028}", "\u{FEFF}", "😀",
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..7).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_text_reads_back_in_any_place() {
    let config = ProptestConfig {
        cases: 3_000,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let random = proptest::test_runner::TestRng::deterministic_rng(config.rng_algorithm);

    let outcome = TestRunner::new_with_rng(config, random).run(&awkward_text(), |text| {
        let value = json!({
            "top": text,
            "rows": [{"value": text, "next": text}, text, [text]],
            "inner": {text.clone(): text},
            "last": text,
        });
        let written = write(&object(value.clone()));

        prop_assert_eq!(
            as_texts(&read(&written).unwrap()),
            value.clone(),
            "{}",
            written
        );
        // This reader types its scalars, so it fails on a text that lacks its quotes.
        prop_assert_eq!(
            serde_saphyr::from_str::<Value>(&written).unwrap(),
            value,
            "{}",
            written
        );
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_very_long_key_reads_back() {
    let value = json!({"schema": {"k".repeat(2_000): {"type": "string"}, "next": "x"}});
    assert_eq!(
        as_texts(&read(&write(&object(value.clone()))).unwrap()),
        value
    );
}

#[test]
fn numbers_keep_their_digits_and_texts_their_lines() {
    let value = r#"{"a": [1.10, 12345678901234567890123], "b": "x\r\n y\r\n", "c": "x\ny"}"#;
    let expected = "a:\n  - 1.10\n  - 12345678901234567890123\nb: \"x\\r\\n\\\n  \\ y\\r\\n\"\nc: |-\n  x\n  y\n";
    assert_eq!(write(&serde_json::from_str(value).unwrap()), expected);
}

#[test]
fn a_patch_leaves_comments_and_other_members_as_typed() {
    let text =
        "# Top\r\nname: \"A\"  # why\r\n\r\n# The address\r\nurl: old\r\nmethod: PUT\r\n# End\r\n";
    let old = object(json!({"name": "A", "url": "old", "method": "PUT"}));
    let new = object(json!({"name": "A", "url": "new", "description": "D"}));

    assert_eq!(
        patch(text, &old, &new).unwrap(),
        "# Top\r\nname: \"A\"  # why\r\n\r\n# The address\r\nurl: new\r\ndescription: D\r\n# End\r\n"
    );
}

#[test]
fn aliases_are_copied_but_cannot_grow_without_bound() {
    assert_eq!(
        as_texts(&read("a: &x [1]\nb: *x\n").unwrap()),
        json!({"a": ["1"], "b": ["1"]})
    );

    let mut text = "a0: &a0 [x, x]\n".to_owned();
    for level in 1..40 {
        let below = level - 1;
        text += &format!("a{level}: &a{level} [*a{below}, *a{below}]\n");
    }
    assert_eq!(
        read(&text).unwrap_err().cause,
        "The aliases expand to too much."
    );
}
