use serde_json::{Value, json};

use super::read;

#[track_caller]
fn rows(file: &str) -> Value {
    json!(read(file.as_bytes()).unwrap())
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref()).unwrap_err().to_string()
}

/// One row, which most of the tests spell in their own way.
fn sample() -> Value {
    json!([{"id": "0042", "name": "a,b;c"}])
}

#[test]
fn a_quoted_value_may_hold_separators() {
    assert_eq!(rows("id,name\n0042,\"a,b;c\"\n"), sample());
}

#[test]
fn a_bom_semicolons_and_blank_rows_change_nothing() {
    let file = "\u{feff}id;name\r\n\r\n0042;\"a,b;c\"\r\n;\r\n\r\n";
    assert_eq!(rows(file), sample());
}

#[test]
fn tabs_and_padding_change_nothing() {
    assert_eq!(rows("\n id \tname\t\n0042\ta,b;c\t"), sample());
}

#[test]
fn a_sep_line_names_the_separator() {
    assert_eq!(rows("sep=;\rid;name\r0042;\"a,b;c\""), sample());
}

#[test]
fn a_space_after_each_separator_is_dropped() {
    assert_eq!(rows("id| name\n0042| a,b;c"), sample());
}

#[test]
fn json_gives_a_row_for_each_object() {
    assert_eq!(rows(r#" [{"id": "0042", "name": "a,b;c"}]"#), sample());
}

#[test]
fn a_short_row_is_refused_by_its_line() {
    assert_eq!(
        refusal("a,b\r\n1,2\r\n\r\n3\r\n"),
        "Line 4 of the data file has 1 value(s), and its header row names 2."
    );
}

#[test]
fn a_long_row_is_refused_by_its_line() {
    assert_eq!(
        refusal("a,b\n1,2,3"),
        "Line 2 of the data file has 3 value(s), and its header row names 2."
    );
}

#[test]
fn a_repeated_column_is_refused() {
    assert_eq!(
        refusal("a,a\n1,2"),
        "Column 2 of the data file repeats an earlier column's name."
    );
}

#[test]
fn another_encoding_is_refused_by_its_line() {
    assert_eq!(
        refusal(b"a\ncaf\xE9"),
        "The file is not UTF-8 text: see line 2. Save it as UTF-8."
    );
}

#[test]
fn a_header_alone_is_refused() {
    assert_eq!(refusal("a,b\n"), "The data file has no rows.");
}

#[test]
fn a_json_item_that_is_no_object_is_refused() {
    assert_eq!(refusal("[1]"), "Item 1 of the data file is not an object.");
}
