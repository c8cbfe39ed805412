use serde_json::json;

use super::{YAML_ROOT, import, refusal};
use crate::formats::testing::{self, variables, view};

#[test]
fn values_keep_their_text() {
    let environment = "\u{feff}# Typed by hand\r\nvariables:\r\n\
        - {name: a, value: no}\r\n\
        - {name: b, value: 0042}\r\n\
        - {name: c, value: 1.10}\r\n\
        - {name: d, value: 2026-01-02}\r\n\
        - {name: e, value: {type: number, data: 2.50}}\r\n\
        - {name: f, secret: true}\r\n";

    let draft = import(&[YAML_ROOT, ("environments/Local.yml", environment)]);

    let expected = [
        "a=no",
        "b=0042",
        "c=1.10",
        "d=2026-01-02",
        "e=2.50",
        "secret f=",
    ];
    assert_eq!(variables(&draft.environments[0]), expected);
}

#[test]
fn a_member_of_the_wrong_form_is_refused_with_its_line_and_is_not_quoted() {
    let request = "info: {type: http}\nhttp:\n  url: h\n  headers:\n    - fake-secret\n";

    assert_eq!(
        refusal(&[YAML_ROOT, ("r.yml", request)]),
        "r.yml: `http.headers[0]` does not have the form that Bruno gives it: see line 5."
    );
}

#[test]
fn the_query_is_the_urls_and_the_list_adds_the_rest() {
    let request = "
http:
  url: http://h/:id?a=1&b=x%20y#top
  params:
    - {name: id, value: 7, type: path}
    - {name: a, value: 1, type: query, description: First}
    - {name: c, value: 3, type: query, disabled: true}
    - {name: d, value: 4, type: query}
";

    let draft = import(&[YAML_ROOT, ("r.yml", request)]);

    let read = &view::requests(&draft)[0];
    assert_eq!(read["url"], "http://h/:id");
    assert_eq!(view::rows(&read["path"]), ["id=7"]);
    assert_eq!(
        view::rows(&read["query"]),
        ["a=1", "b=x%20y", "#c=3", "#d=4"]
    );
    assert_eq!(read["query"][0]["description"], "First");
    assert_eq!(
        view::warnings(&draft),
        "r: the parameter `d` is disabled, since Bruno sends only those in the URL."
    );
}

#[test]
fn a_websocket_keeps_its_messages() {
    let request = "
websocket:
  url: ws://h/feed
  message:
    - {title: One, message: {type: text, data: one}}
    - {title: Two, selected: true, message: {type: text, data: two}}
";

    let draft = import(&[YAML_ROOT, ("r.yml", request)]);

    assert_eq!(
        view::requests(&draft)[0]["messages"],
        json!([{"text": "one", "enabled": false}, {"text": "two", "enabled": true}])
    );
}

#[test]
fn a_bundled_collection_is_one_file() {
    let draft = testing::import(
        "
opencollection: 1.0.0
info: {name: Shop}
config:
  environments: [{name: Local}]
items:
  - info: {name: Orders, type: folder}
    items:
      - info: {name: List, type: graphql}
        graphql: {url: h, body: {query: '{ orders }'}}
",
    );

    assert_eq!(draft.format.name(), "bruno");
    assert_eq!(draft.environments[0].fields.name(), "Local");
    assert_eq!(view::requests(&draft)[0]["body"]["query"], "{ orders }");
}

#[test]
fn a_type_is_read_in_any_letter_case() {
    let request = "info: {name: Ping, type: HTTP}\nhttp: {method: GET, url: /ping}\n";
    let draft = import(&[YAML_ROOT, ("ping.yml", request)]);
    assert_eq!(draft.project.unwrap().children.len(), 1);
}
