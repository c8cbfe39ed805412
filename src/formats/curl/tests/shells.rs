//! How text becomes commands and words.

use proptest::prelude::*;

use super::{headers, refusal, request, urls, warnings};
use crate::formats::{
    curl::{read, recognises},
    testing::view,
};

#[test]
fn a_command_after_a_preamble_is_recognised() {
    assert!(recognises("#!/bin/sh\nexport HOST=h.test\n$ curl $HOST"));
}

#[test]
fn the_word_curl_in_another_format_is_not_recognised() {
    assert!(!recognises("curl=1\nA=/usr/bin/curl -s"));
    assert!(!recognises("info:\n  curl h.test"));
}

#[test]
fn a_backslash_continues_a_line_even_before_crlf_or_a_space() {
    let command = "curl h.test \\\r\n  -H 'X-A: 1' \\ \n  -H 'X-B: 2'";
    assert_eq!(headers(command), ["X-A=1", "X-B=2"]);
}

#[test]
fn a_line_that_starts_with_an_option_continues_the_command() {
    assert_eq!(headers("curl h.test\n  -H 'X-A: 1'"), ["X-A=1"]);
}

#[test]
fn dollar_quotes_decode_their_escapes() {
    let command = r"curl h.test -H $'X-A: it\'s \u00e9\xc3\xa9\041\ud83d\ude00'";
    assert_eq!(headers(command), ["X-A=it's éé!😀"]);
}

#[test]
fn double_quotes_keep_a_backslash_that_escapes_nothing() {
    let command = r#"curl h.test -H "X-B: \"\$a\" \q""#;
    assert_eq!(headers(command), [r#"X-B="$a" \q"#]);
}

#[test]
fn an_unquoted_ampersand_stays_in_a_url() {
    assert_eq!(urls("curl h.test/c?a=1&b=2"), ["h.test/c?a=1&b=2"]);
}

#[test]
fn a_quoted_here_document_is_read_as_it_is() {
    let request = request("curl h.test --data-binary @- <<'END' | jq\n$a\nEND\n");
    assert_eq!(request["body"]["text"], "$a\n");
}

#[test]
fn an_unquoted_here_document_has_variables() {
    let request = request("curl h.test --data-binary @- <<END\n$a \\$b\nEND\n");
    assert_eq!(request["body"]["text"], "{{a}} $b\n");
}

#[test]
fn a_command_copied_for_cmd_loses_its_carets() {
    let request = request(concat!(
        "curl ^\"https://h.test/?a=1^&b=^%^C3^%^A9^\" ^\r\n",
        "  -H \"X-A: \"\"q\"\" ^ %API_KEY%\" ^\r\n",
        "  --data-raw ^\"^{^\\^\"a^\\^\":^\r\n\r\n1^}^\"",
    ));

    assert_eq!(request["url"], "https://h.test/?a=1&b=%C3%A9");
    assert_eq!(
        view::rows(&request["headers"]),
        [r#"X-A="q" ^ {{API_KEY}}"#]
    );
    assert_eq!(request["body"]["text"], "{\"a\":\n1}");
}

#[test]
fn each_url_of_each_command_is_a_request() {
    let script = "$ curl h.test/a h.test/b > out && curl h.test/c --next h.test/d | jq .";
    assert_eq!(
        urls(script),
        ["h.test/a", "h.test/b", "h.test/c", "h.test/d"]
    );
    assert_eq!(warnings(script), "");
}

#[test]
fn an_assignment_becomes_a_variable() {
    let script = "export HOST=h.test\ncurl \"$HOST/a\"";
    let project = read(script).unwrap().project.unwrap();

    assert_eq!(view::variables(&project), ["HOST=h.test"]);
    assert_eq!(urls(script), ["{{HOST}}/a"]);
    assert_eq!(warnings(script), "");
}

#[test]
fn a_variable_that_is_never_assigned_is_a_warning() {
    assert_eq!(
        warnings("curl h.test -H \"X-Key: ${KEY}\""),
        "Line 1: the shell's variable `KEY` became a placeholder. Define it."
    );
}

#[test]
fn what_a_shell_would_compute_becomes_a_placeholder() {
    let script = "curl h.test/?at=$(date)";
    assert_eq!(urls(script), ["h.test/?at={{shellOutput}}"]);
    assert_eq!(
        warnings(script),
        "Line 1: an import runs no command. Define `shellOutput`, which stands for what the shell \
         would compute."
    );
}

#[test]
fn another_command_is_skipped_with_a_warning() {
    assert_eq!(
        warnings("curl \\\n h.test\nls"),
        "Line 3: a command other than curl is skipped."
    );
}

#[test]
fn braces_are_text_by_default() {
    let request = request("curl h.test -d '{{b}}'");
    assert_eq!(request["body"]["text"], r"{{\b}}");
}

#[test]
fn braces_in_the_url_make_all_braces_placeholders() {
    let request = request("curl {{base}}/a -d '{{b}}'");
    assert_eq!(request["body"]["text"], "{{b}}");
}

#[test]
fn braces_that_end_a_header_make_all_braces_placeholders() {
    let request = request("curl h.test -H 'Authorization: Bearer {{t}}' -d '{{b}}'");
    assert_eq!(request["body"]["text"], "{{b}}");
}

#[test]
fn an_unclosed_quote_is_refused_by_its_line() {
    assert_eq!(
        refusal("\ncurl h.test -u 'fake"),
        "Line 2: a quote or bracket opens here and is never closed."
    );
}

#[test]
fn a_typographic_quote_is_refused() {
    assert_eq!(
        refusal("curl “h.test”"),
        "Line 1: a typographic quote or dash stands where ', \" or - is meant."
    );
}

/// Runs of what means something to one of the shells or to curl.
const SHELL_TEXT: &str = concat!(
    r"(curl | -[a-zA-Z] ?|--data-urlencode |<<|\$'|\{\{a\}\}|\\u|",
    r#"[ \n'"\\$`^%(){}<>|&;=@:a7é]){0,24}"#,
);

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]

    #[test]
    fn any_text_is_refused_or_gives_a_request(text in SHELL_TEXT) {
        for start in ["curl h ", "curl h -F a=", "curl ^\"h^\" "] {
            if let Ok(draft) = read(&format!("{start}{text}")) {
                prop_assert!(!view::requests(&draft).is_empty());
            }
        }
    }
}
