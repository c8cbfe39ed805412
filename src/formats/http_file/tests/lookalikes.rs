//! Files that start like an .http file, and .http files that look like those.

use super::{names, refusal, request, warnings};

#[track_caller]
fn assert_hurl(file: &[&str], line: usize) {
    assert_eq!(
        refusal(file),
        format!("Line {line} shows that this is a Hurl file. That format is not read.")
    );
}

#[track_caller]
fn assert_unknown(file: &[&str], line: usize) {
    assert_eq!(
        refusal(file),
        format!(
            "Line {line} is not a header, a comment or a body, so this is not an .http file. Its \
             format is not read."
        )
    );
}

#[test]
fn an_expected_status_shows_hurl() {
    assert_hurl(&["GET h.test", "HTTP 200"], 2);
}

#[test]
fn a_status_with_a_version_and_no_reason_shows_hurl() {
    assert_hurl(&["GET h.test", "Accept: */*", "", "HTTP/1.1 200 # ok"], 4);
}

#[test]
fn an_indented_wildcard_status_shows_hurl() {
    assert_hurl(&["GET h.test", "  HTTP *"], 2);
}

#[test]
fn a_status_after_a_body_shows_hurl() {
    let file = [
        "POST h.test",
        "Content-Type: text/xml",
        "",
        "<a/>",
        "HTTP 201",
    ];
    assert_hurl(&file, 5);
}

#[test]
fn a_status_in_a_later_entry_shows_hurl_despite_comments_like_separators() {
    let file = ["### Log in", "POST h.test", "{}", "GET h.test", "HTTP 200"];
    assert_hurl(&file, 5);
}

#[test]
fn a_section_shows_hurl() {
    assert_hurl(&["POST h.test", "", "[FormParams]", "user: ada"], 3);
}

#[test]
fn a_body_in_hurls_notation_shows_hurl() {
    assert_hurl(&["PUT h.test", "file,data.bin;"], 2);
    assert_hurl(
        &["PUT h.test", "Content-Type: text/csv", "```", "a", "```"],
        3,
    );
}

#[test]
fn a_transcript_is_refused() {
    assert_eq!(
        refusal(&["GET h.test", "", "HTTP/1.1 200 OK", "", "{}"]),
        "Line 3 starts a response, so this is not an .http file. A format that lists responses is \
         not read."
    );
}

#[test]
fn a_statement_after_a_get_is_refused() {
    assert_unknown(&["GET h.test", "expect status 200"], 2);
}

#[test]
fn a_load_tests_body_file_is_refused() {
    assert_unknown(&["POST h.test", "X-A: 1", "@/data/order.json"], 3);
}

#[test]
fn a_list_of_urls_is_refused() {
    assert_unknown(&["POST https://h.test/a", "https://h.test/b"], 2);
}

#[test]
fn a_response_in_a_real_http_file_is_left_out_with_a_warning() {
    let file = [
        "###",
        "POST h.test",
        "",
        "{}",
        "",
        "HTTP/1.1 200 OK",
        "",
        "[]",
    ];
    assert_eq!(request(&file)["body"]["text"], "{}");
    assert_eq!(
        warnings(&file),
        "Line 2: the response on line 6 is left out, so a run does not check it."
    );
}

#[test]
fn a_request_after_such_a_response_is_read() {
    let file = ["@a = 1", "GET h.test/a", "HTTP/2 200", "GET h.test/b"];
    assert_eq!(names(&file), ["GET /a", "GET /b"]);
}

#[test]
fn a_stray_line_in_a_real_http_file_is_a_warning() {
    assert_eq!(
        warnings(&["###", "GET h.test", "", "to do"]),
        "Line 2: line 4 is sent as its body. If it is a note, start it with `#`."
    );
}

#[test]
fn a_text_body_may_hold_sections_and_status_lines() {
    let request = request(&[
        "POST h.test",
        "Content-Type: text/plain",
        "",
        "[Options]",
        "HTTP 200",
    ]);
    assert_eq!(request["body"]["text"], "[Options]\nHTTP 200");
}

#[test]
fn a_body_may_be_an_http_response() {
    let request = request(&[
        "POST h.test",
        "Content-Type: message/http",
        "",
        "HTTP/1.1 200 OK",
    ]);
    assert_eq!(request["body"]["text"], "HTTP/1.1 200 OK");
}

#[test]
fn a_get_may_have_a_json_body() {
    assert_eq!(request(&["GET h.test", "", "{}"])["body"]["text"], "{}");
}
