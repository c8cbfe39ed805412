//! The OpenAPI document: generated from the routes and types, then given what all operations share.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use utoipa::{PartialSchema, ToSchema};

use super::problem::Problem;

/// Raw bytes, in a body.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub(super) struct Binary(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", build()));
    &DOCUMENT
}

fn build() -> Value {
    let mut document = json!(super::routes().into_openapi());
    let about = env!("CARGO_PKG_DESCRIPTION");
    document["info"] =
        json!({"title": "hushpost", "description": about, "version": env!("CARGO_PKG_VERSION")});
    document["security"] = json!([{"token": []}]);
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer"}});
    document["components"]["schemas"]["Problem"] = json!(Problem::schema());
    let schemas = document["components"]["schemas"].clone();
    flatten(&mut document, &schemas);
    for (path, item) in document["paths"].as_object_mut().into_iter().flatten() {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            complete(path, method, operation);
        }
    }
    document
}

fn complete(path: &str, method: &str, operation: &mut Value) {
    let ids = path
        .split('/')
        .filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
    let id = |name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string", "format": "uuid"}});
    let mut parameters: Vec<_> = ids.map(id).collect();
    parameters.extend(
        operation["parameters"]
            .as_array()
            .into_iter()
            .flatten()
            .cloned(),
    );
    if matches!(method, "patch" | "delete") && path.ends_with("{id}") {
        let about = "The revision that this expects to replace, in quotes. A stale one is 412.";
        parameters
            .push(json!({"name": "If-Match", "in": "header", "description": about, "schema": {"type": "string"}}));
    }
    operation["parameters"] = parameters.into();
    for response in operation["responses"]
        .as_object_mut()
        .into_iter()
        .flat_map(Map::values_mut)
    {
        response["description"] = "Done.".into();
    }
    let problem =
        json!({"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}});
    operation["responses"]["default"] = json!({"description": "Refused.", "content": problem});
}

/// Merges each `allOf` into one object. The parts that describe input are closed to other fields, so as an `allOf`
/// they would match nothing; and where input may leave a field out, a reply always has it.
fn flatten(value: &mut Value, schemas: &Value) {
    if let Some(parts) = value
        .as_object_mut()
        .and_then(|object| object.remove("allOf"))
    {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for part in parts.as_array().into_iter().flatten() {
            let name = part["$ref"]
                .as_str()
                .and_then(|path| path.rsplit('/').next());
            let mut part = name.map_or(part, |name| &schemas[name]).clone();
            flatten(&mut part, schemas);
            let own = part["properties"].as_object().cloned().unwrap_or_default();
            match part["required"].as_array() {
                Some(listed) => required.extend(listed.clone()),
                None if parts[0]["$ref"] == "#/components/schemas/Meta" => {
                    required.extend(own.keys().map(|key| json!(key)))
                }
                None => {}
            }
            properties.extend(own);
        }
        (value["type"], value["required"], value["properties"]) =
            ("object".into(), required.into(), properties.into());
    }
    match value {
        Value::Object(object) => object
            .values_mut()
            .for_each(|inner| flatten(inner, schemas)),
        Value::Array(array) => array.iter_mut().for_each(|inner| flatten(inner, schemas)),
        _ => {}
    }
}
