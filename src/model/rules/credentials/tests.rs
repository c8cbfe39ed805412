use serde_json::{Value, json};

use super::{Lifter, Places, lifted_secrets_in, plain_in};
use crate::model::{Fields, Request, name::FreeNames};

/// A request after lifting.
struct Outcome {
    request: Value,
    /// Each secret as `name=value`.
    secrets: Vec<String>,
}

fn request(fields: Value) -> Request {
    serde_json::from_value(fields).unwrap()
}

fn lift_with(lifter: Lifter, fields: Value) -> Outcome {
    let mut fields = Fields::from(request(fields));
    let lifted = lifter.lift(&mut fields);

    let secrets = lifted.iter();
    let secrets = secrets.map(|secret| format!("{}={}", secret.name, *secret.value));
    Outcome {
        request: json!(fields),
        secrets: secrets.collect(),
    }
}

fn lift_all(fields: Value) -> Outcome {
    let mut free_names = FreeNames::default();
    let lifter = Lifter::new(Places::CertainAndNamed, &mut free_names);
    lift_with(lifter, fields)
}

fn with_header(name: &str, value: &str) -> Value {
    json!({"headers": [{"name": name, "value": value}]})
}

fn with_body(kind: &str, text: &str) -> Value {
    json!({"body": {"type": kind, "text": text}})
}

fn places_in_plain(fields: Value) -> Vec<String> {
    let plain = plain_in(&request(fields));
    plain.into_iter().map(|found| found.place).collect()
}

#[test]
fn the_certain_places_are_lifted_without_the_named_ones() {
    let fields = json!({
        "url": "http://ada:p%40ss@h/?token=fake-4",
        "auth": {"type": "bearer", "token": "fake-1"},
        "headers": [{"name": "Authorization", "value": "Basic fake-2"}],
        "clientCertificate": {"key": "fake-3"},
    });
    let mut free_names = FreeNames::default();

    let outcome = lift_with(Lifter::new(Places::Certain, &mut free_names), fields);

    let expected = [
        "authToken=fake-1",
        "authHeader=fake-2",
        "clientKey=fake-3",
        "urlPassword=p@ss",
    ];
    assert_eq!(outcome.secrets, expected);
    assert_eq!(
        outcome.request["url"],
        "http://ada:{{urlPassword}}@h/?token=fake-4"
    );
}

#[test]
fn session_cookies_are_lifted_one_by_one() {
    let cookies = r#"lang=en; session="fake-1";xs=fake-2-7f3a; other={{other}}"#;

    let outcome = lift_all(with_header("Cookie", cookies));

    assert_eq!(
        outcome.request["headers"][0]["value"],
        r#"lang=en; session="{{session}}";xs={{xs}}; other={{other}}"#
    );
    assert_eq!(outcome.secrets, ["session=fake-1", "xs=fake-2-7f3a"]);
}

#[test]
fn a_placeholder_a_hint_and_a_switch_stay() {
    for value in ["", "{{key}}", "Key {{key}}", "<your key>", "string", "true"] {
        let outcome = lift_all(with_header("X-Api-Key", value));

        assert!(outcome.secrets.is_empty(), "{value}");
    }
}

#[test]
fn json_keeps_all_but_its_credentials() {
    let text = "{ \"n\": 1.10, // note\n \"db\": [{\"password\" :\"fa\\\"ke\"}], \"id\": {{id}} }";

    let outcome = lift_all(with_body("json", text));

    let expected = text.replace(r#"fa\"ke"#, "{{password}}");
    assert_eq!(outcome.request["body"]["text"], expected);
    assert_eq!(outcome.secrets, [r#"password=fa"ke"#]);
}

#[test]
fn an_unusual_escape_is_kept_as_it_is_sent_and_as_it_is_read() {
    let outcome = lift_all(with_body("json", r#"{"password": "f\u00e4\/ke"}"#));

    let body = &outcome.request["body"];
    assert_eq!(body["text"], r#"{"password": {{password}}}"#);
    assert_eq!(
        outcome.secrets,
        [r#"password="f\u00e4\/ke""#, "password.decoded=fä/ke"]
    );
}

#[test]
fn json_in_a_text_body_is_searched_too() {
    let outcome = lift_all(with_body("text", r#"{"token": "fake"}"#));

    assert_eq!(outcome.request["body"]["text"], r#"{"token": "{{token}}"}"#);
    assert_eq!(outcome.secrets, ["token=fake"]);
}

#[test]
fn prose_in_a_text_body_is_not_searched() {
    let outcome = lift_all(with_body("text", r#"She wrote "token": "none"."#));

    assert!(outcome.secrets.is_empty());
}

#[test]
fn graphql_variables_are_searched_as_text_and_as_an_object() {
    let variables = json!({"input": {"user": "ada", "password": "fake"}});
    let lifted = json!({"input": {"user": "ada", "password": "{{password}}"}});
    let graphql = |variables: Value| json!({"body": {"type": "graphql", "variables": variables}});

    let as_text = lift_all(graphql(variables.to_string().into()));
    let as_object = lift_all(graphql(variables));

    assert_eq!(as_text.request["body"]["variables"], lifted.to_string());
    assert_eq!(as_object.request["body"]["variables"], lifted);
}

#[test]
fn a_credential_in_the_url_is_decoded_and_stays_there() {
    let outcome = lift_all(json!({"url": "h/?a=1&api_key=fa%2Fke&b=2#top"}));

    assert_eq!(outcome.request["url"], "h/?a=1&api_key={{api_key}}&b=2#top");
    assert_eq!(outcome.secrets, ["api_key=fa/ke"]);
}

#[test]
fn a_credential_that_the_url_would_encode_moves_to_a_row() {
    let outcome = lift_all(json!({
        "url": "h/?a=1&token=fa/ke==&q={{q}}&flag",
        "query": [{"name": "last", "value": "1"}],
    }));

    let expected = json!([
        {"name": "token", "value": "{{token}}", "enabled": true, "encode": false},
        {"name": "q", "value": "{{q}}", "enabled": true, "encode": true},
        {"name": "flag", "value": "", "enabled": true, "encode": false},
        {"name": "last", "value": "1", "enabled": true, "encode": true},
    ]);
    assert_eq!(outcome.request["url"], "h/?a=1");
    assert_eq!(outcome.request["query"], expected);
    assert_eq!(outcome.secrets, ["token=fa/ke=="]);
}

#[test]
fn a_row_that_goes_as_typed_without_need_becomes_an_ordinary_one() {
    let row = json!({"name": "token", "value": "fake%3D", "encode": false});

    let outcome = lift_all(json!({"query": [row]}));

    assert_eq!(outcome.request["query"][0]["encode"], true);
    assert_eq!(outcome.secrets, ["token=fake="]);
}

#[test]
fn a_retyped_credential_takes_the_name_that_its_place_had() {
    let before = Fields::from(request(json!({
        "auth": {"type": "basic", "password": "{{authPassword7}}"},
        "headers": [{"name": "Authorization", "value": "Bearer {{handMade}}"}],
    })));
    let retyped = json!({
        "auth": {"type": "basic", "password": "fake-1"},
        "headers": [{"name": "Authorization", "value": "Bearer fake-2"}],
    });
    let mut free_names = FreeNames::default();
    let lifter = Lifter::new(Places::Certain, &mut free_names)
        .replacing(lifted_secrets_in(&before, Places::Certain));

    let outcome = lift_with(lifter, retyped);

    assert_eq!(
        outcome.secrets,
        ["authPassword7=fake-1", "authHeader=fake-2"]
    );
}

#[test]
fn plain_credentials_are_named_by_their_places_each_once() {
    let places = places_in_plain(json!({
        "url": "h/?api_key=fake",
        "headers": [
            {"name": "X-Api-Key", "value": "fake"},
            {"name": "Cookie", "value": "lang=en; sid=fake"},
        ],
        "body": {"type": "json", "text": r#"[{"password": "a"}, {"password": "b"}]"#},
    }));

    let expected = [
        "the header X-Api-Key",
        "the cookie sid",
        "the JSON member password",
        "the query parameter api_key",
    ];
    assert_eq!(places, expected);
}

#[test]
fn what_every_save_lifts_is_not_reported_as_plain() {
    let places = places_in_plain(json!({
        "url": "http://ada:fake@h",
        "auth": {"type": "bearer", "token": "fake"},
        "headers": [{"name": "Authorization", "value": "Bearer fake"}],
    }));

    assert!(places.is_empty(), "{places:?}");
}
