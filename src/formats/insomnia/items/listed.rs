//! Version 4: a flat list of resources, each of which names its parent.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{COOKIES, DEEPEST, DOCUMENTS, Item, Kind, OTHER_PROTOCOLS, TEST_SUITES};
use crate::{
    formats::{
        lenient::{list, text, word},
        reading::Reading,
    },
    model::{Result, require},
};

/// The resources that are not in the tree yet, by their parent's id.
type Unplaced<'a> = HashMap<&'a str, Vec<&'a Value>>;

pub fn workspaces<'a>(doc: &'a Value, reading: &mut Reading) -> Result<Vec<Item<'a>>> {
    require!(
        matches!(text(&doc["__export_format"]).as_str(), "3" | "4"),
        "`__export_format` must be 4. Export it from a newer Insomnia."
    );
    let resources = list(&doc["resources"]);
    require!(
        !resources.is_empty(),
        "`resources` must be a list with at least one item."
    );

    let mut workspaces = Vec::new();
    let mut loose = Vec::new();
    for root in roots(resources, reading)? {
        if root.kind == Kind::Workspace {
            workspaces.push(root);
        } else {
            loose.push(root);
        }
    }

    // An export of a few requests may have no workspace.
    match workspaces.first_mut() {
        Some(first) => first.children.extend(loose),
        None => workspaces.push(Item::new(Kind::Workspace, &Value::Null, loose)),
    }
    Ok(workspaces)
}

/// The workspaces, and the resources whose parent is not in the file, with all below them.
fn roots<'a>(resources: &'a [Value], reading: &mut Reading) -> Result<Vec<Item<'a>>> {
    let mut ids: HashSet<_> = resources.iter().map(id).collect();
    ids.remove("");

    let mut tops = Vec::new();
    let mut unplaced = Unplaced::new();
    for resource in resources {
        let parent = word(&resource["parentId"]);
        if ids.contains(parent) && resource["_type"] != "workspace" {
            unplaced.entry(parent).or_default().push(resource);
        } else {
            tops.push(resource);
        }
    }

    let mut roots = Vec::new();
    for top in tops {
        roots.push(subtree(top, &mut unplaced, 0)?);
    }
    if !unplaced.is_empty() {
        reading.warn("resources that are each other's parents are skipped.");
    }
    Ok(roots)
}

fn subtree<'a>(resource: &'a Value, unplaced: &mut Unplaced<'a>, depth: usize) -> Result<Item<'a>> {
    require!(
        depth <= DEEPEST,
        "`resources` nests more than {DEEPEST} deep."
    );
    let mut children = Vec::new();
    for child in unplaced.remove(id(resource)).unwrap_or_default() {
        children.push(subtree(child, unplaced, depth + 1)?);
    }
    Ok(Item::new(kind(resource), resource, children))
}

fn id(resource: &Value) -> &str {
    word(&resource["_id"])
}

fn kind(resource: &Value) -> Kind {
    match word(&resource["_type"]) {
        "workspace" => Kind::Workspace,
        "request_group" => Kind::Folder,
        "request" => Kind::Request,
        "environment" => Kind::Environment,
        "cookie_jar" if list(&resource["cookies"]).is_empty() => Kind::Empty,
        "cookie_jar" => COOKIES,
        "api_spec" if word(&resource["contents"]).is_empty() => Kind::Empty,
        "api_spec" => DOCUMENTS,
        "unit_test_suite" => TEST_SUITES,
        "websocket_request" => Kind::WebSocket,
        "websocket_payload" => Kind::Payload,
        "grpc_request" | "socketio_request" => OTHER_PROTOCOLS,
        _ => Kind::unsupported("resources of this type"),
    }
}
