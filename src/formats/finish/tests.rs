use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    formats::{
        draft::Node,
        read::{Purpose, read},
        testing::{import, read_as, requests, stored, variables, warnings},
    },
    model::credentials::looks_like_credential,
    model::{Auth, Code, Kind, limits, name},
};

fn collection(variables: &[(&str, &str)], request: Value) -> Value {
    let variables: Value = variables
        .iter()
        .map(|(key, value)| json!({"key": key, "value": value}))
        .collect();
    json!({"info": {"name": "Orders"}, "item": [{"name": "Get", "request": request}], "variable": variables})
}

fn bearer(token: &str) -> Value {
    json!({"type": "bearer", "bearer": {"token": token}})
}

#[test]
fn a_name_outside_the_rule_is_renamed_wherever_it_is_used() {
    let request =
        json!({"url": "h/{{user id}}/{{fo/o}}/{{#each}}/{{a | b}}", "auth": bearer("{{user id}}")});
    let mut file = collection(&[("user id", "7"), ("path", "{{user id}}")], request);
    file["event"] =
        json!([{"listen": "test", "script": {"exec": "pm.variables.replaceIn('{{user id}}')"}}]);
    let draft = import(file);
    let (project, request) = (draft.project.as_ref().unwrap(), requests(&draft)[0]);
    assert_eq!(
        variables(project),
        [("user_id", "7", false), ("path", "{{user_id}}", false)]
    );
    assert_eq!(
        project.variables[0].options.alias.as_deref(),
        Some("user id")
    );
    assert_eq!(request.url, "h/{{user_id}}/{{fo_o}}/{{#each}}/{{a | b}}");
    assert_eq!(
        request.auth,
        Auth::Bearer {
            token: "{{user_id}}".into()
        }
    );
    assert!(
        json!(project.fields)["scripts"]["post"]
            .as_str()
            .unwrap()
            .contains("{{user_id}}")
    );
    let named: Vec<_> = draft
        .warnings
        .iter()
        .map(|warning| (warning.code, warning.names.join(">")))
        .collect();
    assert_eq!(
        named,
        [
            (Code::Renamed, "user id>user_id".into()),
            (Code::Renamed, "fo/o>fo_o".into())
        ]
    );
}

#[test]
fn names_that_would_collide_stay_apart_whatever_their_order() {
    let mut given = [("Id", "1"), ("id", "2"), ("a b", "3"), ("a_b", "4")];
    let url = json!("h/{{Id}}/{{id}}/{{a b}}/{{a_b}}");
    let draft = import(collection(&given, url.clone()));
    let names: Vec<_> = variables(draft.project.as_ref().unwrap())
        .iter()
        .map(|it| it.0)
        .collect();
    assert!(
        names[0].starts_with("Id_")
            && names[1] == "id"
            && names[2].starts_with("a_b_")
            && names[3] == "a_b"
    );
    assert_eq!(
        requests(&draft)[0].url,
        format!("h/{{{{{}}}}}", names.join("}}/{{"))
    );
    given.reverse();
    assert_eq!(
        requests(&import(collection(&given, url.clone())))[0].url,
        requests(&draft)[0].url
    );
    assert!(
        requests(&read_as(collection(&given, url), Purpose::Run))[0]
            .url
            .starts_with("h/{{Id}}/{{id}}/")
    );
}

#[test]
fn braces_in_a_secret_are_neither_changed_nor_quoted() {
    let draft = import(collection(&[("password", "x{{fake secret}}")], json!("h")));
    assert_eq!(
        variables(draft.project.as_ref().unwrap()),
        [("password", "x{{fake secret}}", true)]
    );
    assert!(!json!(draft.warnings).to_string().contains("fake"));
}

#[test]
fn credentials_are_told_by_their_names() {
    let yes = "token accessToken API_TOKEN_2 APIKey x-api-key DB_PASS PassWord client_secret SECRET_KEY_BASE jwt Cookie \
               Ocp-Apim-Subscription-Key adminpassword AWS_SECRET_ACCESS_KEY";
    let no = "tokenUrl token_type nextPageToken max_tokens passenger secretary key SPACED_KEY author AWS_ACCESS_KEY_ID \
              authUrl bypass tokenExpiresAt";
    assert_eq!(
        yes.split(' ').find(|name| !looks_like_credential(name)),
        None
    );
    assert_eq!(no.split(' ').find(|name| looks_like_credential(name)), None);
    let draft = import("DB=postgres://ada:fake@h/db\nUSE_TOKEN=true\nTOKEN=\nURL=http://h:80/a@b");
    assert_eq!(
        variables(&draft.environments[0])
            .iter()
            .map(|it| it.2)
            .collect::<Vec<_>>(),
        [true, false, true, false]
    );
}

#[test]
fn a_typed_credential_takes_a_name_that_hides_no_other() {
    let header =
        json!([{"key": "X-Api-Key", "value": "fake-2"}, {"key": "X-A", "value": "{{authToken2}}"}]);
    let file = collection(
        &[],
        json!({"url": "h", "auth": bearer("fake-1"), "header": header}),
    );
    let mut taken = name::FreeNames::default();
    taken.reserve("AUTHTOKEN");
    let draft = read(file.to_string().as_bytes(), Purpose::Store, taken).unwrap();
    let node = &draft.project.as_ref().unwrap().children[0];
    assert_eq!(
        variables(node),
        [
            ("authToken3", "fake-1", true),
            ("X-Api-Key", "fake-2", true)
        ]
    );
    assert_eq!(warnings(&draft, Code::MadeSecret).len(), 2);
    assert!(
        !json!([json!(node.fields), json!(draft.warnings)])
            .to_string()
            .contains("fake")
    );
}

#[test]
fn what_the_server_would_refuse_is_mended_or_left_out() {
    let headers = vec![json!({"key": "a"}); limits::HEADERS + 1];
    let mut item = json!({"name": format!("a\r\nb{}", "é".repeat(300)), "request": {"method": "A B", "header": headers}});
    item = json!({"item": [item], "auth": bearer("{{deep}}")});
    for _ in 0..40 {
        item = json!({"item": [item]});
    }
    item["variable"] =
        json!([{"key": "big", "value": "x".repeat(limits::VALUE + 1)}, {"key": "", "value": "1"}]);
    let draft = import(item);
    let depth = std::iter::successors(draft.project.as_ref(), |node: &&Node| node.children.first());
    assert_eq!(
        depth
            .filter(|node| node.fields.kind() == Kind::Folder)
            .count(),
        limits::NESTING
    );
    let request = requests(&draft)[0];
    assert!(request.name.starts_with("a bé") && request.method == "GET");
    assert_eq!(
        request.auth,
        Auth::Bearer {
            token: "{{deep}}".into()
        }
    );
    assert_eq!(
        warnings(&draft, Code::NotImported).len(),
        2 + (40 - limits::NESTING) + 2
    );
    assert!(stored(draft).bundle.variables.is_empty());
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn distinct_names_stay_distinct_and_become_valid(given in prop::collection::hash_set("[aA1é][aA _/]{0,2}", 1..12)) {
        let given: Vec<_> = given.iter().map(|name| (name.as_str(), "")).collect();
        let header: Value = given.iter().map(|(name, _)| json!({"key": "A", "value": format!("{{{{{name}}}}}")})).collect();
        let draft = import(collection(&given, json!({"header": header})));
        let names: Vec<_> = variables(draft.project.as_ref().unwrap()).iter().map(|it| it.0).collect();
        prop_assert_eq!(names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), given.len());
        for (name, row) in names.iter().zip(&requests(&draft)[0].headers) {
            prop_assert!(name::is_variable(name));
            prop_assert_eq!(&row.value, &format!("{{{{{name}}}}}"));
        }
    }
}
