use serde_json::{Value, json};

use super::{Cells, read};

#[track_caller]
fn rows(file: &str) -> Value {
    json!(read(file.as_bytes(), Cells::Text).unwrap().rows)
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref(), Cells::Text).err().unwrap().to_string()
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
fn a_title_above_the_header_is_named() {
    for file in ["Orders\n\na,b\n1,2", "Orders,\n,\na,b\n1,2"] {
        assert_eq!(
            refusal(file),
            "Line 1 of the data file is read as its header row, but line 3 has more columns. \
             If it is a title, remove it."
        );
    }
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

#[test]
fn a_quoted_value_may_span_lines_and_hold_quotes() {
    assert_eq!(
        rows("a,b\r\n1,\"x,\r\n\"\"y\"\"\"\r\n2,z"),
        json!([{"a": "1", "b": "x,\n\"y\""}, {"a": "2", "b": "z"}])
    );
}

#[test]
fn a_quote_inside_a_bare_value_is_text() {
    assert_eq!(
        rows("size\n5\" nail\n6\" nail"),
        json!([{"size": "5\" nail"}, {"size": "6\" nail"}])
    );
}

#[test]
fn spaces_around_a_quoted_value_are_dropped() {
    assert_eq!(rows("\"id\", \"name\"\n\"0042\" , \"a,b;c\" \n"), sample());
}

#[test]
fn a_row_of_quoted_empty_values_is_a_row() {
    assert_eq!(
        rows("q\na\n\"\"\n\nb\n"),
        json!([{"q": "a"}, {"q": ""}, {"q": "b"}])
    );
}

#[test]
fn only_the_header_row_decides_the_separator() {
    assert_eq!(
        rows("a;b\r1,5;2,5,0\r"),
        json!([{"a": "1,5", "b": "2,5,0"}])
    );
}

#[test]
fn an_unclosed_quote_in_the_last_column_is_refused() {
    assert_eq!(
        refusal("sku,name\nA,\"Acme\nB,Beta\n"),
        "Line 2 of the data file opens a quote that is never closed."
    );
}

#[test]
fn an_unclosed_quote_in_the_first_column_is_refused() {
    assert_eq!(
        refusal("sku;name\r\nA;Acme\r\n\r\n\"B;Beta\r\nC;Gamma"),
        "Line 4 of the data file opens a quote that is never closed."
    );
}

#[test]
fn an_unclosed_quote_in_the_header_is_refused() {
    assert_eq!(
        refusal("sku,\"name\nA,Acme\n"),
        "Line 1 of the data file opens a quote that is never closed."
    );
}

#[test]
fn an_unclosed_quote_after_a_separators_space_is_refused() {
    assert_eq!(
        refusal("sku, name\nA, \"Acme\nB, Beta\n"),
        "Line 2 of the data file opens a quote that is never closed."
    );
}

#[test]
fn a_quote_that_only_a_later_rows_quote_would_close_is_refused() {
    assert_eq!(
        refusal("sku,name\nA,\"Acme\nB,Beta\nC,\"Gamma\"\n"),
        "Line 2 of the data file opens a quote that is not closed: the next quote, on line 4, does \
         not end a value."
    );
}

#[test]
fn text_after_a_closing_quote_is_refused() {
    assert_eq!(
        refusal("sku,name\nA,\"Acme\" Ltd\n"),
        "Line 2 of the data file has text after a closing quote. Put the whole value in quotes, \
         and double each quote inside it."
    );
}

#[test]
fn a_long_header_over_many_rows_is_refused() {
    let file = "n".repeat(1 << 20) + &"\n1".repeat(1000);

    assert_eq!(
        refusal(&file),
        "The data file is too large: its header row, repeated for each row, comes to over 256 MiB."
    );
}

#[test]
fn a_title_is_quoted_above_any_separator() {
    for separator in [",", ";", "\t", "|"] {
        assert_eq!(
            refusal("\nStock in May\nsku,count\nA1,2\n".replace(',', separator)),
            "Line 2 of the data file, `Stock in May`, is read as its header row, but line 3 has \
             more columns. If it is a title, remove it."
        );
    }
}

#[test]
fn one_column_may_hold_lists() {
    assert_eq!(
        rows("order ids\n1;2\n3;4"),
        json!([{"order ids": "1;2"}, {"order ids": "3;4"}])
    );
}

#[test]
fn for_postman_a_bare_cell_is_a_number_if_it_prints_back_the_same() {
    let value = |cell: &str| {
        let file = format!("a,b\r\n\"x\"\"\r\n,\",{cell}\r\n");
        read(file.as_bytes(), Cells::Postman).unwrap().rows[0]["b"].clone()
    };

    for number in ["200", "0", "-7", "1.5", "0.25"] {
        assert_eq!(value(number).to_string(), number);
    }
    for text in "0042 1.10 +1 -0 1e3 .5 inf NaN 9007199254740993 0.0000001".split(' ') {
        assert_eq!(value(text), text);
    }
    assert_eq!(value("\"200\""), "200");
}

#[test]
fn a_short_row_lacks_its_last_names() {
    let data = read(b"a,b\nx,y\nx\nz", Cells::Text).unwrap();

    assert_eq!(
        json!(data.rows),
        json!([{"a": "x", "b": "y"}, {"a": "x"}, {"a": "z"}])
    );
    assert_eq!(
        data.warnings[0].message,
        "Line 3 of the data file has fewer values than its header row has names, as do 1 more. \
         The data gives the last names no value there."
    );
}
