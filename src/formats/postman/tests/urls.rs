use serde_json::{Value, json};

use super::imported_request;
use crate::model::Row;

fn as_typed(name: &str, value: &str) -> Row {
    Row {
        encode: false,
        ..Row::new(name, value)
    }
}

#[track_caller]
fn assert_reads_as_the_example(url: Value) {
    let request = imported_request(json!({"url": url}));

    assert_eq!(request.url, "https://a.test:81/x/y");
    assert_eq!(request.query, [Row::new("q", "1")]);
}

#[test]
fn a_url_may_be_text_and_loses_its_fragment() {
    assert_reads_as_the_example(json!("https://a.test:81/x/y?q=1#top"));
}

#[test]
fn a_url_may_have_only_raw() {
    assert_reads_as_the_example(json!({"raw": "https://a.test:81/x/y?q=1"}));
}

#[test]
fn a_url_may_have_its_parts_as_text_and_numbers() {
    assert_reads_as_the_example(json!({
        "protocol": "https",
        "host": "a.test",
        "port": 81,
        "path": "/x/y",
        "query": [{"key": "q", "value": 1}],
    }));
}

#[test]
fn the_parts_of_a_url_beat_its_raw() {
    assert_reads_as_the_example(json!({
        "raw": "stale",
        "protocol": "https",
        "host": ["a", "test"],
        "port": "81",
        "path": ["x", {"value": "y"}],
        "query": [{"key": "q", "value": "1"}, {"key": null, "value": null}],
    }));
}

#[test]
fn a_query_goes_as_written() {
    let request = imported_request(json!("h?q=a%20b+c&flag&e=&a[]=&v={{v}}"));

    let expected = [
        as_typed("q", "a%20b+c"),
        as_typed("flag", ""),
        Row::new("e", ""),
        as_typed("a[]=", ""),
        as_typed("v", "{{v}}"),
    ];
    assert_eq!(request.query, expected);
}

#[test]
fn separators_inside_a_query_entry_are_escaped() {
    let url = json!({"host": ["h"], "query": [{"key": "a=b", "value": "c&d"}]});

    let request = imported_request(json!({"url": url}));

    assert_eq!(request.query, [as_typed("a%3Db", "c%26d")]);
}

#[test]
fn a_path_variable_goes_as_written_and_an_empty_one_is_off() {
    let variables = json!([{"id": "a", "value": "x/y"}, {"key": "b", "value": ""}]);

    let request = imported_request(json!({"url": {"host": ["h"], "variable": variables}}));

    let off = Row {
        enabled: false,
        ..Row::new("b", "")
    };
    assert_eq!(request.path, [as_typed("a", "x/y"), off]);
}

#[test]
fn a_lone_path_variable_is_a_list_of_one() {
    let url = json!({"raw": "h/:a", "variable": {"key": "a", "value": "1"}});

    let request = imported_request(json!({"url": url}));

    assert_eq!(request.path, [Row::new("a", "1")]);
}
