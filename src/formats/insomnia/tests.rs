use serde_json::{Value, json};

use super::{
    super::testing::view::{requests, rows, variables, warnings},
    read,
};

fn export(resources: Value) -> Value {
    json!({"_type": "export", "__export_format": 4, "resources": resources})
}

#[test]
fn version_4_is_put_in_order_under_its_parents() {
    let draft = read(&export(json!([
        {"_type": "request", "_id": "r2", "parentId": "f", "metaSortKey": 2, "name": "Me", "url": "{{ _.api['base'] }}/me",
         "parameters": [{"name": "q", "value": "a%20b c"}, {"name": "off", "value": "1", "disabled": true}],
         "headers": [{"name": "X-B", "value": "{% uuid 'v4' %} {% prompt 'Code' %}"}],
         "authentication": {"type": "bearer", "token": "{% response 'body', 'r1', 'b64::JC50b2tlbg==::46b', 'when-expired', 60 %}"}},
        {"_type": "request", "_id": "r1", "parentId": "f", "metaSortKey": -1, "name": "Login", "method": "POST",
         "body": {"mimeType": "application/json", "text": "{\"a\": \"{{b}}\"}"}, "settingDisableRenderRequestBody": true},
        {"_type": "request_group", "_id": "f", "parentId": "w", "name": "Users",
         "headers": [{"name": "X-A", "value": "1"}, {"name": "x-b", "value": "2"}]},
        {"_type": "grpc_request", "_id": "g", "parentId": "f", "name": "Stream"},
        {"_type": "workspace", "_id": "w", "name": "Shop"},
        {"_type": "environment", "_id": "e", "parentId": "w", "data": {"api": {"base": "h.test"}, "ids": [7]}},
        {"_type": "environment", "_id": "s", "parentId": "e", "name": "Staging", "data": {"api": {"base": "{{ _.ids[0] }}"}}},
    ])))
    .unwrap();
    let [login, me] = &requests(&draft)[..] else {
        panic!("two requests")
    };
    assert_eq!(login["body"]["text"], r#"{"a": "{{\b}}"}"#);
    let want = json!([{"name": "Login.token", "from": "json", "expr": "$.token", "secret": true, "expiresIn": 60, "auto": true}]);
    assert_eq!(login["captures"], want);
    assert_eq!(
        [&me["url"], &me["auth"]["token"]],
        ["{{api.base}}/me", "{{Login.token}}"]
    );
    assert_eq!(rows(&me["query"]), ["q=a b c", "#off=1"]);
    assert_eq!(
        rows(&me["headers"]),
        ["X-A=1", "X-B={{$uuid}} {{promptTag}}"]
    );
    assert_eq!(
        variables(draft.project.as_ref().unwrap()),
        ["api.base=h.test", "ids.0=7"]
    );
    assert_eq!(variables(&draft.environments[0]), ["api.base={{ids.0}}"]);
    assert!(
        warnings(&draft).contains("Users / Me: a `prompt` tag")
            && warnings(&draft).contains("Users / Stream: ")
    );
}

#[test]
fn version_5_nests() {
    let request = json!({
        "name": "Ask", "method": "POST", "url": "h.test/:id", "pathParameters": [{"name": "id", "value": 7}],
        "body": {"mimeType": "application/graphql", "text": r#"{"query":"{ a }","variables":{"b":"{{ _.b }}"}}"#},
        "scripts": {"afterResponse": "insomnia.test()"}, "settings": {"followRedirects": "off"},
    });
    let folder = json!({"name": "F", "authentication": {"type": "hawk"}, "children": [request, {"url": "ws://h.test"}]});
    let draft =
        read(&json!({"type": "collection.insomnia.rest/5.0", "collection": [folder]})).unwrap();
    let [request] = &requests(&draft)[..] else {
        panic!("one request")
    };
    assert_eq!(
        request["body"],
        json!({"type": "graphql", "query": "{ a }", "variables": r#"{"b":"{{b}}"}"#})
    );
    assert_eq!(
        (
            rows(&request["path"]),
            &request["settings"]["followRedirects"]
        ),
        (vec!["id=7".into()], &json!(false))
    );
    assert_eq!(
        [&request["auth"]["type"], &request["scripts"]["post"]],
        ["inherit", "var insomnia = pm;\ninsomnia.test()"]
    );
    assert_eq!(draft.warnings.len(), 3, "{}", warnings(&draft));
}

#[test]
fn a_file_of_environments_makes_no_project() {
    let base =
        json!({"data": {"a": 1, "b": 1}, "subEnvironments": [{"name": "Live", "data": {"b": 2}}]});
    let draft = read(
        &json!({"type": "environment.insomnia.rest/5.0", "name": "Shared", "environments": base}),
    )
    .unwrap();
    assert!(draft.project.is_none());
    assert_eq!(
        draft.environments.iter().map(variables).collect::<Vec<_>>(),
        [["a=1", "b=1"], ["b=2", "a=1"]]
    );
}

#[test]
fn parents_that_loop_or_never_end_do_no_harm() {
    let folder = |id: usize, parent: usize| json!({"_type": "request_group", "_id": id.to_string(), "parentId": parent.to_string()});
    assert!(
        warnings(&read(&export(json!([folder(1, 2), folder(2, 1)]))).unwrap())
            .contains("each other's parents")
    );
    let chain = export((1..10_000).map(|id| folder(id, id - 1)).collect());
    assert_eq!(
        read(&chain).err().unwrap().to_string(),
        "`resources` nests more than 100 deep."
    );
}
