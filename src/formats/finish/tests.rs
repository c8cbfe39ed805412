use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    formats::{
        draft::{Draft, Node, Purpose},
        read::read,
        testing::{import, read_as, requests, stored, variables, warnings},
    },
    model::{
        Auth, Code, Kind, limits,
        name::{self, FreeNames},
        template::placeholder,
    },
};

/// A Postman collection called `Orders`, with one request called `Get`.
fn collection(variables: &[(&str, &str)], request: Value) -> Value {
    let entries: Value = variables
        .iter()
        .map(|(key, value)| json!({"key": key, "value": value}))
        .collect();

    json!({
        "info": {"name": "Orders"},
        "item": [{"name": "Get", "request": request}],
        "variable": entries,
    })
}

fn postman_bearer(token: &str) -> Value {
    json!({"type": "bearer", "bearer": {"token": token}})
}

fn bearer(token: &str) -> Auth {
    let token = token.to_owned();
    Auth::Bearer { token }
}

fn project(draft: &Draft) -> &Node {
    draft.project.as_ref().unwrap()
}

fn variable_names(draft: &Draft) -> Vec<&str> {
    let variables = project(draft).variables.iter();
    variables.map(|variable| variable.name.as_str()).collect()
}

fn url(draft: &Draft) -> &str {
    &requests(draft)[0].url
}

#[test]
fn an_invalid_name_is_renamed_and_kept_as_the_alias() {
    let draft = import(collection(&[("user id", "7")], json!("h")));

    let variable = &project(&draft).variables[0];
    assert_eq!(variable.name, "user_id");
    assert_eq!(variable.options.alias.as_deref(), Some("user id"));
    assert_eq!(draft.warnings[0].names, ["user id", "user_id"]);
    assert_eq!(
        warnings(&draft, Code::Renamed),
        [
            "Orders: `user id` is not a valid name, so it is now `user_id`. \
          Scripts find it by either."
        ]
    );
}

#[test]
fn a_renamed_variable_is_respelled_wherever_it_is_used() {
    let request = json!({"url": "h/{{user id}}", "auth": postman_bearer("{{user id}}")});
    let mut file = collection(&[("user id", "7"), ("path", "{{user id}}")], request);
    file["event"] = json!([{"listen": "test", "script": {"exec": "fill('{{user id}}')"}}]);

    let draft = import(file);

    let project = project(&draft);
    let scripts = &json!(project.fields)["scripts"];
    assert_eq!(url(&draft), "h/{{user_id}}");
    assert_eq!(requests(&draft)[0].auth, bearer("{{user_id}}"));
    assert_eq!(variables(project), ["user_id=7", "path={{user_id}}"]);
    assert_eq!(scripts["post"], "fill('{{user_id}}')");
}

#[test]
fn a_name_that_is_only_used_is_renamed_too() {
    let draft = import(collection(&[], json!("h/{{fo/o}}")));

    assert_eq!(url(&draft), "h/{{fo_o}}");
}

#[test]
fn the_tags_of_a_template_language_are_not_names() {
    let draft = import(collection(&[], json!("h/{{#each}}/{{a | b}}")));

    assert_eq!(url(&draft), "h/{{#each}}/{{a | b}}");
    assert!(draft.warnings.is_empty());
}

const CLASHING: [(&str, &str); 4] = [("Id", "1"), ("id", "2"), ("a b", "3"), ("a_b", "4")];
const CLASHING_URL: &str = "h/{{Id}}/{{id}}/{{a b}}/{{a_b}}";
const RENAMED_URL: &str = "h/{{Id_1215}}/{{id}}/{{a_b_c868}}/{{a_b}}";

#[test]
fn names_that_would_clash_stay_apart() {
    let draft = import(collection(&CLASHING, json!(CLASHING_URL)));

    assert_eq!(variable_names(&draft), ["Id_1215", "id", "a_b_c868", "a_b"]);
    assert_eq!(url(&draft), RENAMED_URL);
}

#[test]
fn the_order_of_clashing_names_changes_nothing() {
    let mut reversed = CLASHING;
    reversed.reverse();

    let draft = import(collection(&reversed, json!(CLASHING_URL)));

    assert_eq!(url(&draft), RENAMED_URL);
}

#[test]
fn a_run_keeps_names_that_differ_only_by_case() {
    let draft = read_as(collection(&CLASHING, json!(CLASHING_URL)), Purpose::Run);

    assert_eq!(variable_names(&draft), ["Id", "id", "a_b_c868", "a_b"]);
}

#[test]
fn braces_in_a_secret_are_neither_changed_nor_quoted() {
    let draft = import(collection(&[("password", "x{{fake secret}}")], json!("h")));

    assert_eq!(
        variables(project(&draft)),
        ["secret password=x{{fake secret}}"]
    );
    assert!(!json!(draft.warnings).to_string().contains("fake"));
}

#[test]
fn a_variable_is_secret_by_its_name_unless_it_is_a_switch() {
    let draft = import("TOKEN=\nUSE_TOKEN=true");

    assert_eq!(
        variables(&draft.environments[0]),
        ["secret TOKEN=", "USE_TOKEN=true"]
    );
}

#[test]
fn a_variable_is_secret_if_it_holds_a_url_with_a_password() {
    let draft = import("DB=postgres://ada:fake@h/db\nURL=http://h:80/a@b");

    assert_eq!(
        variables(&draft.environments[0]),
        ["secret DB=postgres://ada:fake@h/db", "URL=http://h:80/a@b"]
    );
}

#[test]
fn a_typed_credential_takes_a_name_that_hides_no_other() {
    let request = json!({
        "url": "h",
        "auth": postman_bearer("fake-1"),
        "header": [
            {"key": "X-Api-Key", "value": "fake-2"},
            {"key": "X-A", "value": "{{authToken2}}"},
        ],
    });
    let file = collection(&[], request).to_string();
    let mut taken = FreeNames::default();
    taken.reserve("AUTHTOKEN");

    let draft = read(file.as_bytes(), None, Purpose::Store, taken).unwrap();

    let request = &project(&draft).children[0];
    assert_eq!(
        variables(request),
        ["secret authToken3=fake-1", "secret X-Api-Key=fake-2"]
    );
    assert_eq!(
        warnings(&draft, Code::MadeSecret),
        [
            "Get: a typed credential is now the secret `authToken3`.",
            "Get: a typed credential is now the secret `X-Api-Key`.",
        ]
    );
    assert!(!json!(request.fields).to_string().contains("fake"));
}

#[test]
fn a_name_is_put_on_one_line_and_shortened() {
    let mut file = collection(&[], json!("h"));
    file["item"][0]["name"] = format!("a\r\nb{}", "é".repeat(300)).into();

    let draft = import(file);

    let expected = format!("a b{}", "é".repeat(limits::NAME_CHARS - 3));
    assert_eq!(requests(&draft)[0].name, expected);
}

#[test]
fn a_method_of_two_words_becomes_get() {
    let draft = import(collection(&[], json!({"method": "A B"})));

    assert_eq!(requests(&draft)[0].method, "GET");
    assert_eq!(
        warnings(&draft, Code::NotImported),
        ["Get: the method is not one word, so it is now GET."]
    );
}

#[test]
fn headers_past_the_limit_are_left_out() {
    let headers = vec![json!({"key": "a"}); limits::HEADERS + 1];

    let draft = import(collection(&[], json!({"header": headers})));

    assert_eq!(requests(&draft)[0].headers.len(), limits::HEADERS);
    assert_eq!(
        warnings(&draft, Code::NotImported),
        ["Get: the headers after the first 1000 are left out."]
    );
}

#[test]
fn a_variable_that_is_too_large_or_has_no_name_is_left_out() {
    let too_large = "x".repeat(limits::VALUE + 1);

    let draft = import(collection(&[("big", &too_large), ("", "1")], json!("h")));

    assert_eq!(
        warnings(&draft, Code::NotImported),
        [
            "Orders: `big` is left out. `value` is larger than the limit of 1 MiB.",
            "Orders: a variable with no name is left out.",
        ]
    );
    assert!(stored(draft).bundle.variables.is_empty());
}

#[test]
fn a_request_in_folders_that_nest_too_deep_moves_up_with_its_auth() {
    const FOLDERS: usize = limits::NESTING + 8;
    let mut item = json!({"item": [{"request": "h"}], "auth": postman_bearer("{{deep}}")});
    for _ in 0..FOLDERS {
        item = json!({"item": [item]});
    }

    let draft = import(item);

    let mut node = &project(&draft).children[0];
    let mut folders = 0;
    while node.fields.kind() == Kind::Folder {
        folders += 1;
        node = &node.children[0];
    }
    assert_eq!(folders, limits::NESTING);
    assert_eq!(requests(&draft)[0].auth, bearer("{{deep}}"));
    assert_eq!(warnings(&draft, Code::NotImported).len(), 8);
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn distinct_names_stay_distinct_and_become_valid(
        given in prop::collection::hash_set("[aA1é][aA _/]{0,2}", 1..12),
    ) {
        let mut definitions = Vec::new();
        let mut headers = Vec::new();
        for name in &given {
            definitions.push((name.as_str(), ""));
            headers.push(json!({"key": "A", "value": placeholder(name)}));
        }

        let draft = import(collection(&definitions, json!({"header": headers})));

        let names = variable_names(&draft);
        let distinct: HashSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
        prop_assert_eq!(distinct.len(), given.len());
        for (name, header) in names.iter().zip(&requests(&draft)[0].headers) {
            prop_assert!(name::is_variable(name));
            prop_assert_eq!(&header.value, &placeholder(name));
        }
    }
}
