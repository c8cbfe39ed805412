use serde_json::{Value, json};

use super::{collection, request_for};
use crate::formats::{
    draft::{Draft, Purpose},
    testing::{import, requests, view},
};

/// Imports a request with a typed Authorization header, in a folder of a collection with auth.
fn import_under_basic_auth(own_auth: Value) -> Draft {
    let request = json!({
        "header": [{"key": "authorization", "value": "{{old}}"}],
        "auth": own_auth,
    });
    let folder = json!({"name": "F", "item": [{"name": "A", "request": request}]});
    let mut file = collection(json!([folder]));
    file["auth"] = json!({"type": "basic", "basic": [{"key": "username", "value": "ada"}]});
    import(file)
}

/// The type of auth that OAuth 2 with a token URL and this current token becomes.
fn oauth_becomes(purpose: Purpose, token: &str) -> &'static str {
    let attributes = json!({
        "grant_type": "client_credentials",
        "accessTokenUrl": "h/token",
        "accessToken": token,
    });
    let request = json!({"auth": {"type": "oauth2", "oauth2": attributes}});
    request_for(purpose, request).auth.kind()
}

#[test]
fn inherited_auth_turns_off_the_header_that_it_replaces() {
    let draft = import_under_basic_auth(Value::Null);

    let request = requests(&draft)[0];
    assert_eq!(request.auth.kind(), "inherit");
    assert!(!request.headers[0].enabled);
    assert_eq!(
        view::warnings(&draft),
        "F / A: the row `Authorization` is off, since Postman replaces it with the auth."
    );
}

#[test]
fn a_request_that_wants_no_auth_keeps_its_header() {
    let draft = import_under_basic_auth(json!({"type": "noauth"}));

    let request = requests(&draft)[0];
    assert_eq!(request.auth.kind(), "none");
    assert!(request.headers[0].enabled);
}

#[test]
fn imported_oauth_fetches_a_token_in_place_of_a_typed_one() {
    assert_eq!(oauth_becomes(Purpose::Store, ""), "oauth2");
    assert_eq!(oauth_becomes(Purpose::Store, "fake"), "oauth2");
}

#[test]
fn imported_oauth_sends_a_token_that_a_variable_holds() {
    assert_eq!(oauth_becomes(Purpose::Store, "{{token}}"), "bearer");
}

#[test]
fn oauth_in_a_run_never_fetches_a_token() {
    assert_eq!(oauth_becomes(Purpose::Run, ""), "none");
    assert_eq!(oauth_becomes(Purpose::Run, "fake"), "bearer");
    assert_eq!(oauth_becomes(Purpose::Run, "{{token}}"), "bearer");
}
