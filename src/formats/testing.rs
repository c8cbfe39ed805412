//! Shared by the tests of the formats.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    draft::{Draft, Node},
    export::Export,
    read::{self, Purpose},
};
use crate::model::{
    Bundle, Code, Environments, Fields, Links, Meta, Request, Scope, Sealed, StoredValue, Uuid,
    Variable, Workspace, name::FreeNames, new_id,
};

pub fn read_as(file: impl ToString, purpose: Purpose) -> Draft {
    read::read(file.to_string().as_bytes(), purpose, FreeNames::default()).unwrap()
}

pub fn import(file: impl ToString) -> Draft {
    read_as(file, Purpose::Store)
}

pub fn refusal(file: impl ToString) -> String {
    read::read(
        file.to_string().as_bytes(),
        Purpose::Store,
        FreeNames::default(),
    )
    .err()
    .unwrap()
    .to_string()
}

/// In tree order.
pub fn requests(draft: &Draft) -> Vec<&Request> {
    fn below(node: &Node) -> Vec<&Request> {
        match &node.fields {
            Fields::Request(request) => vec![request],
            _ => node.children.iter().flat_map(below).collect(),
        }
    }
    draft.project.iter().flat_map(below).collect()
}

/// Each name, value and whether it is a secret.
pub fn variables(node: &Node) -> Vec<(&str, &str, bool)> {
    node.variables
        .iter()
        .map(|it| (it.name.as_str(), it.value.as_str(), it.secret))
        .collect()
}

pub fn warnings(draft: &Draft, code: Code) -> Vec<&str> {
    draft
        .warnings
        .iter()
        .filter(|warning| warning.code == code)
        .map(|warning| warning.message.as_str())
        .collect()
}

pub fn parsed(file: &str) -> Value {
    serde_json::from_str(file).unwrap()
}

/// Gives a draft's things ids, as storing it would. A secret's sealed bytes are its text, so that a leak would show.
pub fn stored(mut draft: Draft) -> Export {
    let mut export = Export {
        bundle: Bundle::default(),
        uploads: draft.uploads,
        outside: HashMap::new(),
    };
    let mut project = draft.project.take().unwrap();
    if let Fields::Project(fields) = &mut project.fields {
        fields.library_ids = draft
            .libraries
            .into_iter()
            .map(|name| outside(&mut export, name))
            .collect();
    }
    let (workspace, items) = (
        Scope::new(None, Workspace::default()).meta,
        std::mem::take(&mut project.children),
    );
    let project = add(&mut export, project, &workspace, Links::default(), &[]);
    let environments: Vec<_> = draft
        .environments
        .into_iter()
        .map(|node| add(&mut export, node, &project, Links::default(), &[]).id)
        .collect();
    add_items(&mut export, items, &project, None, &environments);
    export.bundle.sort();
    export
}

fn outside(export: &mut Export, name: String) -> Uuid {
    let id = new_id();
    export.outside.insert(id, name);
    id
}

fn add_items(
    export: &mut Export,
    items: Vec<Node>,
    owner: &Meta,
    parent: Option<Uuid>,
    environments: &[Uuid],
) {
    for (position, mut node) in (0..).zip(items) {
        let selected = Environments {
            workspace_environment_id: node
                .workspace_environment
                .take()
                .map(|name| outside(export, name)),
            project_environment_id: node.environment.map(|index| environments[index]),
        };
        add(
            export,
            node,
            owner,
            Links {
                parent,
                position: Some(position),
                environments: selected,
            },
            environments,
        );
    }
}

fn add(export: &mut Export, node: Node, owner: &Meta, links: Links, environments: &[Uuid]) -> Meta {
    let mut scope = Scope::new(Some(owner), node.fields);
    scope.fields.set_links(links);
    scope.fields.check().unwrap();
    let meta = scope.meta.clone();
    export.bundle.scopes.push(scope);
    export
        .bundle
        .variables
        .extend(node.variables.into_iter().map(|it| {
            let text = it.value.to_string();
            let value = if it.secret {
                StoredValue::Secret(Sealed(text.into()))
            } else {
                StoredValue::Plain(text)
            };
            Variable {
                value,
                ..Variable::new(meta.id, it.name, it.options)
            }
        }));
    add_items(export, node.children, &meta, Some(meta.id), environments);
    meta
}

/// A draft as JSON and text, which make shorter expectations.
pub mod view {
    use serde_json::{Value, json};

    use crate::formats::{
        draft::{Draft, Node},
        reading::{list, word},
    };

    pub fn requests(draft: &Draft) -> Vec<Value> {
        super::requests(draft)
            .into_iter()
            .map(|request| json!(request))
            .collect()
    }

    /// Each as `name=value`, after a `#` if it is disabled.
    pub fn rows(rows: &Value) -> Vec<String> {
        let show = |row: &Value| {
            let mark = if row["enabled"] == true { "" } else { "#" };
            format!("{mark}{}={}", word(&row["name"]), word(&row["value"]))
        };
        list(rows).iter().map(show).collect()
    }

    pub fn variables(node: &Node) -> Vec<String> {
        node.variables
            .iter()
            .map(|variable| format!("{}={}", variable.name, *variable.value))
            .collect()
    }

    pub fn warnings(draft: &Draft) -> String {
        draft
            .warnings
            .iter()
            .map(|warning| warning.message.as_str())
            .collect::<Vec<_>>()
            .join("\n")
    }
}
