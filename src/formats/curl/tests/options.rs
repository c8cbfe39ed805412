//! What curl's options make of a request.

use serde_json::json;

use super::{headers, refusal, request, urls, warnings};
use crate::formats::testing::view::rows;

const DATA: &str =
    "-d a=1 --data-urlencode 'q=a&b=c' --data-urlencode 's=x y' --data-urlencode \"v=$V\"";
const DATA_ROWS: [&str; 4] = ["a=1", "q=a&b=c", "s=x+y", "v={{V}}"];
const FILE_WARNING: &str =
    "Line 1: an import reads no file. Upload the file, and choose it in the body.";

#[test]
fn escaped_brackets_in_a_url_lose_their_backslashes() {
    assert_eq!(
        urls(r"curl 'https://h.test/s?f\[a\]=red+shoes'"),
        ["https://h.test/s?f[a]=red+shoes"]
    );
}

#[test]
fn escaped_braces_in_a_url_stay_text() {
    assert_eq!(urls(r"curl 'h.test/?q=\{\{a\}\}'"), [r"h.test/?q={{\a}}"]);
}

#[test]
fn an_empty_header_stays_and_the_content_length_goes() {
    let command = "curl h.test -H 'X-Empty;' -H 'Content-Length: 3'";
    assert_eq!(headers(command), ["X-Empty="]);
}

#[test]
fn cookies_become_one_header() {
    assert_eq!(headers("curl h.test -b a=1 -b b=2"), ["Cookie=a=1;b=2"]);
}

#[test]
fn short_options_combine_in_one_word() {
    let request = request("curl -sSLkXPUT -m1.5 h.test");
    let settings = json!({
        "timeoutMs": 1500,
        "followRedirects": true,
        "maxRedirects": 50,
        "verifyTls": false,
        "useCookies": false,
    });

    assert_eq!(request["method"], "PUT");
    assert_eq!(request["settings"], settings);
}

#[test]
fn redirects_are_not_followed_by_default() {
    assert_eq!(request("curl h.test")["settings"]["followRedirects"], false);
}

#[test]
fn head_sets_the_method() {
    assert_eq!(request("curl -I h.test")["method"], "HEAD");
}

#[test]
fn a_password_may_hold_a_colon() {
    assert_eq!(
        request("curl -uada:fake:1 --digest h.test")["auth"],
        json!({"type": "digest", "username": "ada", "password": "fake:1"})
    );
}

#[test]
fn data_becomes_a_posted_form() {
    let request = request(&format!("curl h.test {DATA}"));
    assert_eq!(request["method"], "POST");
    assert_eq!(rows(&request["body"]["fields"]), DATA_ROWS);
}

#[test]
fn get_moves_the_data_to_the_query() {
    let request = request(&format!("curl -G h.test {DATA}"));
    assert_eq!(request["method"], "GET");
    assert_eq!(rows(&request["query"]), DATA_ROWS);
}

#[test]
fn data_of_a_json_type_becomes_a_json_body() {
    let command = r#"curl h.test -H 'content-type: application/json' --data-raw '{"a":1}'"#;
    assert_eq!(
        request(command)["body"],
        json!({"type": "json", "text": r#"{"a":1}"#})
    );
}

#[test]
fn json_options_join_and_set_two_headers() {
    let command = r#"curl --json '{"a":' --json 1} h.test"#;
    assert_eq!(request(command)["body"]["text"], r#"{"a":1}"#);
    assert_eq!(
        headers(command),
        ["Content-Type=application/json", "Accept=application/json"]
    );
}

#[test]
fn a_quoted_part_may_hold_a_semicolon() {
    let request = request(r#"curl h.test -F 'a="x;y";type=text/x'"#);
    let part = &request["body"]["fields"][0];
    assert_eq!(part["value"], "x;y");
    assert_eq!(part["contentType"], "text/x");
}

#[test]
fn a_file_part_is_named_but_not_read() {
    let command = "curl h.test -F f=@dir/a.png";
    let request = request(command);
    assert_eq!(request["body"]["fields"][0]["fileName"], "dir/a.png");
    assert_eq!(warnings(command), FILE_WARNING);
}

#[test]
fn a_data_file_is_named_but_not_read() {
    let command = "curl h.test -d @b.json";
    assert_eq!(request(command)["body"]["fileName"], "b.json");
    assert_eq!(warnings(command), FILE_WARNING);
}

#[test]
fn an_upload_is_put_under_the_files_name() {
    let command = "curl h.test/ -T c";
    let request = request(command);
    assert_eq!(request["method"], "PUT");
    assert_eq!(request["url"], "h.test/c");
    assert_eq!(warnings(command), FILE_WARNING);
}

#[test]
fn an_option_with_no_counterpart_is_a_warning() {
    assert_eq!(
        warnings("curl -x p.test --compressed h.test"),
        "Line 1: curl's option --proxy is not carried over."
    );
}

#[test]
fn a_command_without_a_url_is_refused() {
    assert_eq!(
        refusal("curl -u fake:fake"),
        "Line 1: the curl command has no URL."
    );
}

#[test]
fn an_option_without_its_value_is_refused() {
    assert_eq!(
        refusal("curl h.test -H"),
        "Line 1: curl's option --header needs a value."
    );
}

#[test]
fn a_large_body_for_many_urls_is_refused() {
    let body = "a".repeat(1 << 20);
    let urls = "h ".repeat(200);
    assert_eq!(
        refusal(&format!("curl -d {body} {urls}")),
        "Line 1: the parts that this file repeats add up to more than 128 MiB. Import it in \
         pieces."
    );
}
