//! Which lines belong to which request.

use proptest::prelude::*;

use super::{draft, names, refusal, request, warnings};
use crate::formats::{
    http_file::{read, recognises},
    testing::view,
};

#[test]
fn a_request_after_variables_and_comments_is_recognised() {
    assert!(recognises("@base = h.test\n\n### Search\nGET {{base}}/s"));
}

#[test]
fn other_formats_are_not_recognised() {
    assert!(!recognises("A=1"));
    assert!(!recognises("GET = 1"));
    assert!(!recognises("curl h.test"));
    assert!(!recognises("openapi: 3.0.0"));
}

#[test]
fn prose_and_paths_are_not_recognised() {
    assert!(!recognises("Get started with this"));
    assert!(!recognises("/usr/bin"));
}

#[test]
fn the_title_and_the_comments_describe_the_request() {
    let request = request(&["### Search", "# Finds orders.", "GET h.test"]);
    assert_eq!(request["name"], "Search");
    assert_eq!(request["description"], "Finds orders.");
}

#[test]
fn tags_change_the_settings() {
    let request = request(&["# @no-redirect", "# @timeout 2 m", "GET h.test"]);
    assert_eq!(request["settings"]["followRedirects"], false);
    assert_eq!(request["settings"]["timeoutMs"], 120_000);
}

#[test]
fn a_url_may_go_on_over_several_lines() {
    let request = request(&["GET h.test/s\r", "  ?q=a\r", "  &page=2 HTTP/1.1\r", ""]);
    assert_eq!(request["url"], "h.test/s?q=a&page=2");
}

#[test]
fn a_header_that_is_commented_out_is_not_sent() {
    let request = request(&["GET h.test", "// X-Off: 1", "X-A: 1"]);
    assert_eq!(view::rows(&request["headers"]), ["X-A=1"]);
}

#[test]
fn requests_without_a_body_need_no_separator() {
    let file = ["GET h.test/a", "GET h.test/b", "", "PUT h.test/c"];
    assert_eq!(names(&file), ["GET /a", "GET /b", "PUT /c"]);
}

#[test]
fn a_request_after_a_json_body_needs_no_separator() {
    let file = ["POST h.test/a", "{", r#"  "n": 1"#, "}", "", "GET h.test/b"];
    assert_eq!(names(&file), ["POST /a", "GET /b"]);
}

#[test]
fn a_variable_is_the_projects_and_a_later_value_the_requests() {
    let file = [
        "@base = a.test",
        "GET /a",
        "###",
        "@base = b.test",
        "GET /b",
    ];
    let project = draft(&file).project.unwrap();

    assert_eq!(view::variables(&project), ["base=a.test"]);
    assert_eq!(view::variables(&project.children[1]), ["base=b.test"]);
    assert_eq!(
        warnings(&file),
        "Line 5: `base` is defined again. The new value holds in this block alone."
    );
}

#[test]
fn a_block_may_be_a_curl_command() {
    let request = request(&["###", "curl h.test -d '{{a}}'"]);
    assert_eq!(request["body"]["text"], "{{a}}");
}

#[test]
fn another_protocol_is_skipped_with_a_warning() {
    let file = ["GET h.test/a", "###", "GRPC h.test/Greeter/Hello"];
    assert_eq!(names(&file), ["GET /a"]);
    assert_eq!(
        warnings(&file),
        "Line 3: it is not an HTTP request, and is skipped."
    );
}

#[test]
fn prose_in_place_of_a_request_is_refused() {
    assert_eq!(
        refusal(&["GET h.test", "###", "some fake words"]),
        "Line 3 is not a request, such as `GET https://…`."
    );
}

#[test]
fn an_unclosed_script_is_refused() {
    assert_eq!(
        refusal(&["GET h.test", "", "> {%", ""]),
        "Line 3: this script or comment has no closing `%}`."
    );
}

/// Runs of what means something in an .http file.
const HTTP_TEXT: &str = concat!(
    r"(\n|\n\n|###|GRAPHQL /|curl |# @(name|timeout) |@a=|\{\{|\}\}|\{%|%\}|",
    r"Authorization: Basic|[ aé1:$.\[<>/{])*",
);

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn any_text_is_refused_or_gives_a_request(text in HTTP_TEXT) {
        recognises(&text);
        if let Ok(draft) = read(&format!("# @name a\nGET /{text}")) {
            prop_assert!(!view::requests(&draft).is_empty());
        }
    }
}
