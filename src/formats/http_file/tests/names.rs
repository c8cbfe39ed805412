//! Placeholders, and the captures that they and scripts ask for.

use serde_json::Value;

use super::{request, requests, warnings};

#[track_caller]
fn only_capture(request: &Value) -> &Value {
    let captures = request["captures"].as_array().unwrap();
    assert_eq!(captures.len(), 1);
    &captures[0]
}

#[test]
fn known_placeholders_are_respelled() {
    let request = request(&["GET h.test/{{%term}}/{{$guid}}/{{$random.uuid}}"]);
    assert_eq!(request["url"], "h.test/{{term}}/{{$guid}}/{{$uuid}}");
}

#[test]
fn a_random_integer_keeps_its_range() {
    let request = request(&["GET h.test/{{$randomInt 5 9}}/{{$random.integer(-1, 2)}}"]);
    assert_eq!(
        request["url"],
        "h.test/{{$randomInt.5.9}}/{{$randomInt.-1.2}}"
    );
}

#[test]
fn a_generator_with_other_arguments_gets_a_stand_in() {
    let file = ["GET h.test/{{$randomInt 9 1}}"];
    assert_eq!(request(&file)["url"], "h.test/{{randomInt}}");
    assert_eq!(
        warnings(&file),
        "Line 1: this `$randomInt` is not generated here. Define `randomInt` in its place."
    );
}

#[test]
fn two_spellings_of_a_response_value_share_one_capture() {
    let requests = requests(&[
        "# @name login",
        "POST h.test/login",
        "###",
        "GET h.test/{{login.response.body.$.token}}/{{login.token}}",
    ]);
    let capture = only_capture(&requests[0]);

    assert_eq!(requests[1]["url"], "h.test/{{login.token}}/{{login.token}}");
    assert_eq!(capture["name"], "login.token");
    assert_eq!(capture["expr"], "$.token");
    assert_eq!(capture["secret"], true);
    assert_eq!(capture["auto"], false);
}

#[test]
fn a_ref_has_the_other_request_sent_first() {
    let requests = requests(&[
        "# @name login",
        "POST h.test/login",
        "###",
        "# @ref login",
        "GET h.test/{{login.response.headers.Location}}",
    ]);
    let capture = only_capture(&requests[0]);

    assert_eq!(capture["name"], "login.Location");
    assert_eq!(capture["from"], "header");
    assert_eq!(capture["expr"], "Location");
    assert_eq!(capture["auto"], true);
}

#[test]
fn a_script_that_keeps_a_value_becomes_a_capture() {
    let file = [
        "POST h.test/login",
        "",
        "{}",
        "",
        "> {%",
        r#"  client.global.set("id", response.body.user.id);"#,
        "%}",
    ];
    let request = request(&file);
    let capture = only_capture(&request);

    assert_eq!(request["body"]["text"], "{}");
    assert_eq!(capture["name"], "id");
    assert_eq!(capture["expr"], "$.user.id");
    assert_eq!(warnings(&file), "");
}

#[track_caller]
fn assert_check_is_left_out(file: &[&str]) {
    assert_eq!(request(file)["body"]["type"], "none");
    assert_eq!(
        warnings(file),
        "Line 1: its script, assertion or response file is left out, apart from the values that it \
         keeps. A run does not check what it expects."
    );
}

#[test]
fn any_other_response_handler_is_a_warning() {
    assert_check_is_left_out(&["POST h.test", "", "> {% client.assert(false); %}"]);
}

#[test]
fn a_handler_with_no_space_after_its_arrow_is_a_warning() {
    assert_check_is_left_out(&["POST h.test", "", ">{%", "client.assert(false);", "%}"]);
}

#[test]
fn a_handler_in_another_file_is_a_warning() {
    assert_check_is_left_out(&["POST h.test", "", "> ./check.ts"]);
}

#[test]
fn a_handler_after_a_curl_command_is_a_warning() {
    assert_check_is_left_out(&["curl h.test", "", "> {% client.assert(false); %}"]);
}

#[test]
fn an_httpyac_assertion_is_a_warning() {
    assert_check_is_left_out(&["POST h.test", "", "?? status == 200"]);
}

#[test]
fn an_httpyac_script_for_an_event_is_a_warning() {
    assert_check_is_left_out(&["POST h.test", "", "{{@response", "test.status(200);", "}}"]);
}
