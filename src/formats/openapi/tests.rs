use serde_json::{Map, Value, json};

use super::{
    super::testing::view::{requests, rows, variables, warnings},
    read,
};

fn body_of(schemas: Value) -> Value {
    let body = json!({"content": {"text/xml": {}, "application/json": {"schema": {"$ref": "#/components/schemas/S0"}}}});
    let doc = json!({"openapi": "3.1.0", "paths": {"/a": {"post": {"requestBody": body}}}, "components": {"schemas": schemas}});
    serde_json::from_str(
        requests(&read(&doc).unwrap())[0]["body"]["text"]
            .as_str()
            .unwrap(),
    )
    .unwrap()
}

fn to(name: impl std::fmt::Display) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

#[test]
fn operations_get_their_server_parameters_and_security() {
    let draft = read(&json!({
        "openapi": "3.0.3",
        "servers": [{"url": "https://{region}.h.test/v1/", "variables": {"region": {"default": "eu"}}}, {"url": "/v1", "description": "Here"}],
        "security": [{}, {"login": [], "key": []}],
        "components": {"securitySchemes": {
            "login": {"type": "http", "scheme": "Bearer"}, "key": {"type": "apiKey", "in": "cookie", "name": "k"},
        }},
        "paths": {"/orders/{id}/{file}:copy": {
            "parameters": [{"name": "id", "in": "path", "example": "a/b"}, {"name": "page", "in": "query", "example": 1}],
            "get": {"tags": ["Orders"], "summary": "Copy", "parameters": [
                {"name": "page", "in": "query", "schema": {"default": 2}},
                {"name": "tag", "in": "query", "required": true, "example": ["a", "b"]},
                {"name": "ids", "in": "query", "required": true, "explode": false, "example": ["a,b", "c"]},
                {"name": "f", "in": "query", "style": "deepObject", "example": {"x": "{{y}}"}},
                {"name": "c", "in": "cookie", "required": true, "schema": {"type": "boolean"}},
            ]},
            "delete": {"security": [], "parameters": [{"$ref": "https://h.test/other.json"}]},
        }},
    }))
    .unwrap();
    let [get, delete] = &requests(&draft)[..] else {
        panic!("two requests")
    };
    assert_eq!(
        [&get["url"], &get["auth"]["type"]],
        ["{{baseUrl}}/orders/:id/{{file}}:copy", "inherit"]
    );
    assert_eq!(
        [rows(&get["path"]), rows(&get["headers"])],
        [["id=a/b"], ["Cookie=c=true; k={{key}}"]]
    );
    assert_eq!(
        rows(&get["query"]),
        ["#page=2", "tag=a", "tag=b", "ids=a%2Cb,c", r"#f[x]={{\y}}"]
    );
    assert_eq!(
        (&delete["auth"]["type"], &delete["headers"]),
        (&json!("none"), &json!([]))
    );
    let project = draft.project.as_ref().unwrap();
    assert_eq!(
        json!(project.fields)["auth"],
        json!({"type": "bearer", "token": "{{login}}"})
    );
    assert_eq!(
        variables(project),
        [
            "baseUrl=https://{{region}}.h.test/v1",
            "region=eu",
            "login=",
            "key="
        ]
    );
    assert_eq!(variables(&draft.environments[1]), ["baseUrl={{origin}}/v1"]);
    assert!(warnings(&draft).contains("DELETE /orders/{id}/{file}:copy: a `$ref` to another file"));
}

#[test]
fn swagger_2_has_its_own_words() {
    let draft = read(&json!({
        "swagger": 2.0, "host": "h.test", "basePath": "/v1", "schemes": ["http"], "produces": ["text/xml", "application/json"],
        "securityDefinitions": {"app": {"type": "oauth2", "flow": "application", "tokenUrl": "https://h.test/token"}},
        "paths": {"/a": {
            "post": {"security": [{"app": ["read", "write"]}], "parameters": [
                {"name": "f", "in": "formData", "type": "file", "required": true}, {"name": "n", "in": "formData", "type": "integer"},
            ]},
            "put": {"parameters": [{"name": "b", "in": "body", "schema": {"type": "array", "items": {"enum": ["x"]}}}]},
        }},
    }))
    .unwrap();
    let [post, put] = &requests(&draft)[..] else {
        panic!("two requests")
    };
    assert_eq!(
        variables(draft.project.as_ref().unwrap())[0],
        "baseUrl=http://h.test/v1"
    );
    let auth = &post["auth"];
    assert_eq!(
        [&auth["grant"], &auth["scope"], &auth["clientSecret"]],
        ["clientCredentials", "read write", "{{app.clientSecret}}"]
    );
    assert_eq!(
        (&post["body"]["type"], rows(&post["body"]["fields"])),
        (&json!("multipart"), vec!["f=".into(), "#n=1".into()])
    );
    assert_eq!(
        put["body"],
        json!({"type": "json", "text": "[\n  \"x\"\n]"})
    );
    assert_eq!(rows(&put["headers"]), ["Accept=application/json"]);
}

#[test]
fn a_schema_that_refers_to_itself_gives_a_finite_example() {
    let node = json!({"allOf": [to("Base"), to("S0")], "properties": {
        "id": {"type": "integer", "readOnly": true}, "parent": to("S0"), "children": {"type": "array", "items": to("S0")},
        "at": {"anyOf": [{"type": "null"}, {"type": ["null", "string"], "format": "date"}]}, "loop": to("Loop"),
    }});
    let made = body_of(
        json!({"S0": node, "Base": {"properties": {"name": {"examples": ["a"]}}}, "Loop": to("Loop")}),
    );
    assert_eq!(
        made,
        json!({"children": [], "at": "2000-01-01", "name": "a"})
    );
}

#[test]
fn schemas_that_multiply_or_never_end_give_a_small_example() {
    let wide = |level: usize| {
        (0..20)
            .map(|at| (format!("p{at}"), to(format!("S{}", level + 1))))
            .collect::<Map<_, _>>()
    };
    let made = body_of(
        (0..30)
            .map(|level| (format!("S{level}"), json!({"properties": wide(level)})))
            .collect(),
    );
    assert_eq!(
        (made.as_object().unwrap().len(), &made["p19"]),
        (20, &json!({}))
    );
    let chain = (0..10_000).map(|level| {
        (
            format!("S{level}"),
            json!({"allOf": [to(format!("S{}", level + 1))]}),
        )
    });
    assert_eq!(body_of(chain.collect()), json!({}));
}

#[test]
fn what_is_no_usable_document_is_refused() {
    let error = |doc| read(&doc).err().unwrap().to_string();
    assert!(error(json!({"swagger": "1.2", "paths": {}})).starts_with("`swagger` must be"));
    assert_eq!(
        error(json!({"openapi": "3.0.0", "paths": []})),
        "`paths` must be an object."
    );
    let mut paths: Map<_, _> = (0..200)
        .map(|at| (format!("/{at}"), json!({"$ref": "#/paths/~1big"})))
        .collect();
    paths.insert(
        "/big".into(),
        json!({"get": {"description": "x".repeat(1 << 20)}}),
    );
    assert!(error(json!({"openapi": "3.0.0", "paths": paths})).contains("Import it in pieces"));
}
