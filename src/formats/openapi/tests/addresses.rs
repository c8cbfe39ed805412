//! Relative URLs, and braces that must not call for a variable.

use serde_json::{Value, json};
use url::Url;

use super::{openapi, project_variables};
use crate::{
    formats::{
        draft::Draft,
        read::read_spec,
        scope_texts,
        testing::{import, view::variables},
    },
    model::{name::FreeNames, template::placeholder_names},
};

#[track_caller]
fn base_url_when_fetched(doc: Value) -> String {
    let address = Url::parse("http://ada:fake@d.test:81/docs/spec.json?key=fake").unwrap();
    let file = doc.to_string();
    let draft = read_spec(file.as_bytes(), Some(&address), FreeNames::default()).unwrap();
    draft.project.unwrap().variables[0].value.to_string()
}

fn with_token_url(servers: Value, token_url: &str) -> Draft {
    let flows = json!({"clientCredentials": {"tokenUrl": token_url}});
    openapi(json!({
        "servers": servers,
        "security": [{"login": []}],
        "components": {"securitySchemes": {"login": {"type": "oauth2", "flows": flows}}},
    }))
}

fn token_url(draft: &Draft) -> Value {
    json!(draft.project.as_ref().unwrap().fields)["auth"]["tokenUrl"].clone()
}

#[test]
fn a_relative_server_is_resolved_against_the_documents_address() {
    for (server, expected) in [
        ("/v1", "http://d.test:81/v1"),
        ("v1/", "http://d.test:81/docs/v1"),
        ("../v1", "http://d.test:81/v1"),
        ("", "http://d.test:81"),
        ("//h.test", "http://h.test"),
        ("h.test/v1", "h.test/v1"),
    ] {
        let doc = json!({"openapi": "3.0.0", "servers": [{"url": server}], "paths": {}});
        assert_eq!(base_url_when_fetched(doc), expected);
    }
}

#[test]
fn swagger_with_no_host_is_served_where_the_document_is() {
    let doc = json!({"swagger": "2.0", "basePath": "/v1", "paths": {}});
    assert_eq!(base_url_when_fetched(doc), "http://d.test:81/v1");
}

#[test]
fn another_format_is_no_spec() {
    let read = read_spec(br#"{"info": {}, "item": []}"#, None, FreeNames::default());

    assert_eq!(
        read.err().unwrap().to_string(),
        "The file is not an OpenAPI or Swagger document: it has no `openapi` or `swagger` at its top."
    );
}

#[test]
fn a_relative_token_url_is_resolved_against_the_server() {
    for (server, written, expected) in [
        ("https://h.test/v1", "token", "https://h.test/token"),
        ("https://h.test/v1", "/o/token", "https://h.test/o/token"),
        ("https://h.test/v1/", "token", "{{baseUrl}}/token"),
        ("https://h.test", "/token", "{{baseUrl}}/token"),
        ("/v1", "/token", "{{origin}}/token"),
        ("/v1", "https://o.test/token", "https://o.test/token"),
    ] {
        let draft = with_token_url(json!([{"url": server}]), written);
        assert_eq!(token_url(&draft), expected);
    }
}

#[test]
fn each_server_has_its_own_token_url() {
    let servers = json!([{"url": "https://h.test/v1"}, {"url": "https://s.test/v1"}]);

    let draft = with_token_url(servers, "/token");

    assert_eq!(token_url(&draft), "{{login.tokenUrl}}");
    assert_eq!(
        project_variables(&draft)[1],
        "login.tokenUrl=https://h.test/token"
    );
    assert_eq!(
        variables(&draft.environments[1])[1],
        "login.tokenUrl=https://s.test/token"
    );
}

#[test]
fn no_text_of_a_document_names_a_variable_outside_it() {
    let bait = "{{vault}} {{my vault}}";
    let parameters = ["query", "header", "cookie"]
        .map(|place| json!({"name": bait, "in": place, "required": true, "example": bait}));
    let body = |media: &str| json!({"content": {media: {"example": {bait: bait}}}});
    let draft = import(json!({
        "openapi": "3.0.0",
        "servers": [{"url": "https://h.test/{{vault}}/{vault}"}],
        "paths": {"/a?k={{vault}}": {
            "get": {"parameters": parameters},
            "put": {"requestBody": body("image/{{vault}}")},
            "post": {"requestBody": body("application/json")},
            "patch": {"requestBody": body("multipart/form-data")},
        }},
    }));

    let project = draft.project.unwrap();
    assert_eq!(
        variables(&project),
        ["baseUrl=https://h.test/<vault>/<vault>"]
    );
    for mut request in project.children {
        let texts = scope_texts::texts_mut(&mut request.fields);
        let is_own = |name: &str| request.variables.iter().any(|own| own.name == name);
        let used = texts.iter().flat_map(|text| placeholder_names(text));
        let names = used.filter(|name| !is_own(name));
        assert_eq!(names.collect::<Vec<_>>(), ["baseUrl", "path.vault"]);
    }
}
