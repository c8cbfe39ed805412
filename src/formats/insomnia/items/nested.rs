//! Version 5: the file is one workspace, and each folder holds its children.

use serde_json::Value;

use super::{COOKIES, DEEPEST, DOCUMENTS, Item, Kind, OTHER_PROTOCOLS, TEST_SUITES};
use crate::{
    formats::lenient::{list, word},
    model::{Result, require},
};

/// What a file may hold that is not imported, by a JSON pointer that shows it to be there.
const EXTRAS: [(&str, Kind); 6] = [
    ("/cookieJar/cookies/0", COOKIES),
    ("/spec/contents/paths", DOCUMENTS),
    ("/spec/file", DOCUMENTS),
    ("/testSuites/0", TEST_SUITES),
    ("/certificates/0", Kind::unsupported("certificates")),
    ("/routes/0", Kind::unsupported("mock routes")),
];

/// Those of gRPC, Socket.IO and MCP.
const FIELDS_OF_OTHER_PROTOCOLS: [&str; 4] = [
    "reflectionApi",
    "protoMethodName",
    "eventListeners",
    "transportType",
];

pub fn workspace(doc: &Value) -> Result<Item<'_>> {
    let file_type = word(&doc["type"]).split_once(".insomnia.rest/5");
    require!(
        matches!(file_type, Some(("collection" | "spec" | "environment", _))),
        "`type` must be that of a collection, a document or an environment of Insomnia's version 5."
    );
    require!(
        doc["collection"].is_array() || doc["collection"].is_null(),
        "`collection` must be a list."
    );

    let mut children = items(&doc["collection"], 0)?;
    if doc["environments"].is_object() {
        children.push(base_environment(&doc["environments"]));
    }
    for (pointer, kind) in EXTRAS {
        if doc.pointer(pointer).is_some() {
            children.push(Item::new(kind, &Value::Null, Vec::new()));
        }
    }
    Ok(Item::new(Kind::Workspace, doc, children))
}

fn base_environment(fields: &Value) -> Item<'_> {
    let environments = list(&fields["subEnvironments"])
        .iter()
        .map(|environment| Item::new(Kind::Environment, environment, Vec::new()))
        .collect();
    Item::new(Kind::Environment, fields, environments)
}

fn items(given: &Value, depth: usize) -> Result<Vec<Item<'_>>> {
    require!(
        depth <= DEEPEST,
        "`collection` nests more than {DEEPEST} deep."
    );
    let mut found = Vec::new();
    for fields in list(given) {
        let children = items(&fields["children"], depth + 1)?;
        found.push(Item::new(kind(fields), fields, children));
    }
    Ok(found)
}

/// An item does not state its type, so its fields have to show it.
fn kind(fields: &Value) -> Kind {
    let id = word(&fields["meta"]["id"]);
    let Some(fields) = fields.as_object() else {
        return Kind::unsupported("items that are not objects");
    };
    if fields.contains_key("method") {
        Kind::Request
    } else if FIELDS_OF_OTHER_PROTOCOLS
        .iter()
        .any(|name| fields.contains_key(*name))
    {
        OTHER_PROTOCOLS
    } else if fields.contains_key("url") {
        if id.is_empty() || id.starts_with("ws-req") {
            Kind::WebSocket
        } else {
            OTHER_PROTOCOLS
        }
    } else {
        Kind::Folder
    }
}
