use proptest::prelude::*;

use super::read;
use crate::formats::{draft::DraftVariable, testing::view::warnings};

#[track_caller]
fn last_variable(file: &str) -> DraftVariable {
    let mut environment = read(file).unwrap().environments.remove(0);
    environment.variables.pop().unwrap()
}

#[track_caller]
fn last_value(file: &str) -> String {
    last_variable(file).value.to_string()
}

#[track_caller]
fn refusal(file: &str) -> String {
    read(file).err().expect("a refusal").to_string()
}

#[test]
fn comments_export_and_spaces_are_passed_over() {
    assert_eq!(
        last_value("# note\r\n\r\n  export  PIN = 0042 \r\n"),
        "0042"
    );
}

#[test]
fn a_bare_value_keeps_equals_signs_dollars_and_backslashes() {
    assert_eq!(last_value("A=YQ=="), "YQ==");
    assert_eq!(last_value("A=pa$word1"), "pa$word1");
    assert_eq!(last_value(r"A=a\n"), r"a\n");
}

#[test]
fn a_hash_starts_a_comment_only_after_a_blank() {
    let file = "A=a#b # note";
    assert_eq!(last_value(file), "a#b");
    assert_eq!(
        warnings(&read(file).unwrap()),
        "Line 1: the `#` in `A` is kept. To start a comment, it needs a space before it."
    );
}

#[test]
fn a_comment_alone_leaves_the_value_empty() {
    assert_eq!(last_value("A= # note"), "");
}

#[test]
fn a_hash_in_quotes_is_text() {
    assert_eq!(last_value("A=\"x#y\" # note"), "x#y");
}

#[test]
fn double_quotes_decode_the_escapes_that_they_know() {
    assert_eq!(
        last_value(r#"A="a\n\"b\" \\ \$c \d""#),
        "a\n\"b\" \\ $c \\d"
    );
}

#[test]
fn single_quotes_have_no_escapes_and_no_references() {
    assert_eq!(last_value(r"A='a\n'"), r"a\n");
    assert_eq!(last_value("H=a\nA='${H}'"), "${H}");
}

#[test]
fn a_quoted_value_may_span_lines() {
    assert_eq!(last_value("A=`it's\r\n\"two\"`"), "it's\n\"two\"");
}

#[test]
fn quotes_that_were_not_escaped_are_kept() {
    assert_eq!(last_value(r#"A="{"b":1}""#), r#"{"b":1}"#);
}

#[test]
fn a_backslash_before_the_last_quote_is_kept() {
    assert_eq!(last_value("A=\"C:\\\"\n"), "C:\\");
}

#[test]
fn a_reference_to_an_earlier_variable_becomes_a_placeholder() {
    let variable = last_variable("H=a\nA=\"${H}/\\${H}\"");
    assert_eq!(*variable.value, "{{H}}/${H}");
    assert!(!variable.options.literal);
}

#[test]
fn a_reference_to_anything_else_stays_text() {
    assert_eq!(last_value("A=${HOME}/x"), "${HOME}/x");
}

#[test]
fn a_value_with_double_braces_is_literal() {
    assert!(last_variable("A={{b}}").options.literal);
}

#[test]
fn a_line_that_assigns_nothing_is_refused_by_its_number() {
    assert_eq!(
        refusal("A='1\n2'\n\nfake-secret\n"),
        "The .env file is broken: line 4 is neither NAME=value nor a comment."
    );
}

#[test]
fn an_unclosed_quote_is_refused_by_its_line() {
    assert_eq!(
        refusal("A=1\r\nB=\"fake-secret\nC=2"),
        "The .env file is broken: line 2 has a quote that is not closed, or text after one."
    );
}

/// Runs of what means something in a .env file.
const DOTENV_TEXT: &str = r#"(A=|export |\$\{A\}|[ \t\r\n"'`#\\é\u{a0}{}a]){0,24}"#;

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn any_text_is_read_or_refused_by_line(text in DOTENV_TEXT) {
        if let Err(error) = read(&text) {
            prop_assert!(error.to_string().starts_with("The .env file is broken: line "));
        }
    }

    #[test]
    fn an_escaped_value_comes_back(value in r#"[ \r\n"'#\\$néA{}]{0,16}"#) {
        let escaped = value
            .replace('\\', r"\\")
            .replace('"', "\\\"")
            .replace('\r', r"\r")
            .replace('$', r"\$");
        prop_assert_eq!(last_value(&format!("A=\"{escaped}\"\n")), value);
    }
}

#[test]
fn a_single_quote_may_be_escaped() {
    assert_eq!(last_value(r"NOTE='it\'s' # a comment"), "it's");
    assert_eq!(last_value("NOTE='a\\'\nb\\'s\n' # a comment"), "a'\nb's\n");
}

#[test]
fn a_backslash_may_end_a_value_in_single_quotes() {
    assert_eq!(last_value(r"DIR='C:\' # a comment"), r"C:\");
    assert_eq!(last_value("DIR='C:\\'\nNEXT='1'"), "1");
}
