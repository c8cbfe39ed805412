use proptest::prelude::*;
use serde_json::json;

use super::{
    super::testing::view::{requests, rows, variables, warnings},
    read, recognises,
};

#[test]
fn blocks_become_requests_and_file_variables_the_projects() {
    let text = "@base = https://h.test\n\n### Search\n# Finds orders.\n# @no-redirect\nGET {{base}}/s\n  ?q={{%term}}\n  \
                &id={{$guid}} HTTP/1.1\nAuthorization: Basic ada fake pass\n// X-Off: 1\nX-A: 1\n\n\n###\n@base = h2.test\n\
                post /a\nHost: h.test:443\nContent-Type: application/x-www-form-urlencoded\n\na = x y &\nb={{b}}\n\n";
    assert!(recognises(text));
    let draft = read(&text.replace('\n', "\r\n")).unwrap();
    let [search, form] = &requests(&draft)[..] else {
        panic!("two requests")
    };
    let want = [
        "Search",
        "Finds orders.",
        "{{base}}/s?q={{term}}&id={{$guid}}",
    ];
    assert_eq!(
        [&search["name"], &search["description"], &search["url"]],
        want
    );
    assert_eq!(
        search["auth"],
        json!({"type": "basic", "username": "ada", "password": "fake pass"})
    );
    assert_eq!(
        (
            rows(&search["headers"]),
            &search["settings"]["followRedirects"]
        ),
        (vec!["X-A=1".into()], &json!(false))
    );
    assert_eq!(
        [&form["name"], &form["url"]],
        ["POST /a", "https://h.test:443/a"]
    );
    assert_eq!(rows(&form["body"]["fields"]), ["a=x y", "b={{b}}"]);
    let project = draft.project.as_ref().unwrap();
    assert_eq!(
        [variables(project), variables(&project.children[1])],
        [["base=https://h.test"], ["base=h2.test"]]
    );
}

#[test]
fn a_reference_to_a_response_becomes_a_capture() {
    let draft = read(
        "# @name login\nPOST http://h.test/login\n\n{}\n\n> {%\n  client.global.set(\"id\", response.body.user.id);\n  \
         client.log(1);\n%}\n###\n# @ref login\nGET http://h.test/{{login.response.headers.Location}}\n\
         X-A: {{login.response.body.$.token}} {{login.token}} {{$randomInt 1 9}}",
    )
    .unwrap();
    let [login, next] = &requests(&draft)[..] else {
        panic!("two requests")
    };
    assert_eq!(login["body"]["text"], "{}");
    let captures: Vec<_> = (0..3)
        .map(|at| ["name", "expr", "auto", "secret"].map(|key| &login["captures"][at][key]))
        .collect();
    let want = json!([
        ["id", "$.user.id", false, false],
        ["login.Location", "Location", true, false],
        ["login.token", "$.token", true, true]
    ]);
    assert_eq!(json!(captures), want);
    assert_eq!(
        rows(&next["headers"]),
        ["X-A={{login.token}} {{login.token}} {{randomInt}}"]
    );
    assert!(
        warnings(&draft).contains("Line 2: its script")
            && warnings(&draft).contains("Line 12: this `$randomInt`")
    );
}

#[test]
fn each_kind_of_body_is_read() {
    let draft = read(
        "GET http://h.test/a\nGET http://h.test/b\n\nPUT http://h.test/c\n\n< ./c.bin\n###\n\
         GRAPHQL http://h.test\n\nquery { a }\n\n{\"b\": 1}\n###\n\
         POST http://h.test\nContent-Type: multipart/form-data; boundary=B\n\n--B\nContent-Disposition: form-data; name=\"t\"\n\n\
         GET /text\n--B\nContent-Disposition: form-data; name=\"f\"; filename=\"a.png\"\n\n< ./a.png\n--B--\n###\n\
         curl h.test -d '{{a}}'\n###\nWEBSOCKET ws://h.test",
    )
    .unwrap();
    let [_, _, file, graphql, form, command] = &requests(&draft)[..] else {
        panic!("six requests")
    };
    assert_eq!(file["body"]["fileName"], "./c.bin");
    assert_eq!(
        graphql["body"],
        json!({"type": "graphql", "query": "query { a }", "variables": "{\"b\": 1}"})
    );
    assert_eq!(rows(&form["body"]["fields"]), ["t=GET /text", "f="]);
    assert_eq!(
        [
            &form["body"]["fields"][1]["fileName"],
            &command["body"]["text"]
        ],
        ["./a.png", "{{a}}"]
    );
    assert_eq!(draft.warnings.len(), 3, "{}", warnings(&draft));
}

#[test]
fn other_text_is_refused_with_its_line() {
    for text in [
        "A=1",
        "GET = 1",
        "curl h.test",
        "openapi: 3.0.0",
        "Get started with this",
        "/usr/bin",
    ] {
        assert!(!recognises(text), "{text}");
    }
    let error = |text| read(text).err().unwrap().to_string();
    assert!(error("GET h.test\n###\nsome fake words").starts_with("Line 3 is not a request"));
    assert!(error("GET h.test\n\n> {%\n").starts_with("Line 3: this script"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]
    #[test]
    fn no_text_makes_it_panic(
        text in r"(\n|\n\n|###|GRAPHQL /|curl |# @(name|timeout) |@a=|\{\{|\}\}|\{%|%\}|Authorization: Basic|[ aé1:$.\[<>/{])*"
    ) {
        recognises(&text);
        if let Ok(draft) = read(&format!("# @name a\nGET /{text}")) {
            prop_assert!(!requests(&draft).is_empty());
        }
    }
}
