//! One tree for both of Insomnia's layouts: version 4 lists resources with their parents, and version 5 nests them.

use std::collections::HashMap;

use serde_json::Value;

use super::super::reading::{Reading, first_text, list, text, word};
use crate::model::{Result, require};

/// Deeper than any project keeps, and shallow enough to recurse.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Workspace,
    Folder,
    Request,
    Environment,
    /// With what to call it in a warning.
    Other(&'static str),
}

pub struct Item<'a> {
    pub kind: Kind,
    pub fields: &'a Value,
    pub children: Vec<Item<'a>>,
}

impl<'a> Item<'a> {
    pub fn id(&self) -> &'a str {
        self.fields["_id"]
            .as_str()
            .unwrap_or(word(&self.fields["meta"]["id"]))
    }

    pub fn name(&self) -> String {
        first_text([&self.fields["name"]]).unwrap_or_default()
    }

    pub fn description(&self) -> String {
        first_text([
            &self.fields["description"],
            &self.fields["meta"]["description"],
        ])
        .unwrap_or_default()
    }

    /// A field by its version 4 name, or by its path in version 5.
    pub fn either(&self, flat: &str, nested: &str) -> &'a Value {
        self.fields
            .get(flat)
            .or_else(|| self.fields.pointer(nested))
            .unwrap_or(&Value::Null)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub fn visit<'s>(&'s self, visit: &mut impl FnMut(&'s Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.visit(visit));
    }

    fn new(kind: Kind, fields: &'a Value, mut children: Vec<Self>) -> Self {
        let key = |item: &Self| {
            text(item.either("metaSortKey", "/meta/sortKey"))
                .parse()
                .unwrap_or(f64::MAX)
        };
        children.sort_by(|a, b| key(a).total_cmp(&key(b)));
        Self {
            kind,
            fields,
            children,
        }
    }
}

/// The workspaces of a version 4 export. An export of a few requests may have none, and gets one.
pub fn listed<'a>(resources: &'a [Value], reading: &mut Reading) -> Result<Vec<Item<'a>>> {
    let mut below: HashMap<&str, Vec<&Value>> = resources
        .iter()
        .map(|it| (word(&it["_id"]), Vec::new()))
        .collect();
    below.remove("");
    let mut roots = Vec::new();
    for resource in resources {
        let parent = below
            .get_mut(word(&resource["parentId"]))
            .filter(|_| resource["_type"] != "workspace");
        parent.unwrap_or(&mut roots).push(resource);
    }
    let roots = roots
        .into_iter()
        .map(|root| adopt(root, &mut below, 0))
        .collect::<Result<Vec<_>>>()?;
    if below.values().any(|left| !left.is_empty()) {
        reading.warn("resources that are each other's parents are skipped.");
    }
    let (mut workspaces, loose): (Vec<_>, Vec<_>) =
        roots.into_iter().partition(|it| it.kind == Kind::Workspace);
    match workspaces.first_mut() {
        Some(first) => first.children.extend(loose),
        None => workspaces.push(Item::new(Kind::Workspace, &Value::Null, loose)),
    }
    Ok(workspaces)
}

fn adopt<'a>(
    resource: &'a Value,
    below: &mut HashMap<&str, Vec<&'a Value>>,
    depth: usize,
) -> Result<Item<'a>> {
    require!(
        depth <= DEEPEST,
        "`resources` nests more than {DEEPEST} deep."
    );
    let kind = match word(&resource["_type"]) {
        "workspace" => Kind::Workspace,
        "request_group" => Kind::Folder,
        "request" => Kind::Request,
        "environment" => Kind::Environment,
        "cookie_jar" if list(&resource["cookies"]).is_empty() => Kind::Other(""),
        "cookie_jar" => Kind::Other("stored cookies"),
        "api_spec" if word(&resource["contents"]).is_empty() => Kind::Other(""),
        "api_spec" => Kind::Other("API documents"),
        "unit_test_suite" => Kind::Other("test suites"),
        "grpc_request" | "websocket_request" | "socketio_request" => {
            Kind::Other("requests that are not HTTP")
        }
        _ => Kind::Other("resources of this type"),
    };
    let children = below.remove(word(&resource["_id"])).unwrap_or_default();
    let children = children
        .into_iter()
        .map(|child| adopt(child, below, depth + 1))
        .collect::<Result<_>>()?;
    Ok(Item::new(kind, resource, children))
}

/// The workspace that a version 5 file is.
pub fn nested(doc: &Value) -> Result<Item<'_>> {
    let mut children = collection(&doc["collection"], 0)?;
    let base = &doc["environments"];
    if base.is_object() {
        let subs = list(&base["subEnvironments"])
            .iter()
            .map(|sub| Item::new(Kind::Environment, sub, Vec::new()));
        children.push(Item::new(Kind::Environment, base, subs.collect()));
    }
    for (path, noun) in [
        ("/cookieJar/cookies/0", "stored cookies"),
        ("/spec/contents/paths", "API documents"),
        ("/spec/file", "API documents"),
        ("/testSuites/0", "test suites"),
        ("/certificates/0", "certificates"),
        ("/routes/0", "mock routes"),
    ] {
        children.extend(
            doc.pointer(path)
                .map(|_| Item::new(Kind::Other(noun), &Value::Null, Vec::new())),
        );
    }
    Ok(Item::new(Kind::Workspace, doc, children))
}

fn collection(items: &Value, depth: usize) -> Result<Vec<Item<'_>>> {
    require!(
        depth <= DEEPEST,
        "`collection` nests more than {DEEPEST} deep."
    );
    let item = |fields| {
        let has = |key: &str| Value::get(fields, key).is_some();
        let kind = match () {
            () if !Value::is_object(fields) => Kind::Other("items that are not objects"),
            () if has("method") => Kind::Request,
            () if has("url") || has("reflectionApi") => Kind::Other("requests that are not HTTP"),
            () => Kind::Folder,
        };
        Ok(Item::new(
            kind,
            fields,
            collection(&fields["children"], depth + 1)?,
        ))
    };
    list(items).iter().map(item).collect()
}
