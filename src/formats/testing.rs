//! Shared by the tests of the formats.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    draft::{Draft, DraftVariable, Node, Purpose},
    export::Export,
    read,
};
use crate::model::{
    Bundle, Code, Environments, Fields, Links, Meta, Request, Result, Scope, Sealed, StoredValue,
    Uuid, Variable, Workspace, name::FreeNames, new_id,
};

fn try_read(file: impl ToString, purpose: Purpose) -> Result<Draft> {
    read::read(
        file.to_string().as_bytes(),
        None,
        purpose,
        FreeNames::default(),
    )
}

pub fn read_as(file: impl ToString, purpose: Purpose) -> Draft {
    try_read(file, purpose).unwrap()
}

pub fn import(file: impl ToString) -> Draft {
    read_as(file, Purpose::Store)
}

/// The message with which an import of the file is refused.
pub fn refusal(file: impl ToString) -> String {
    match try_read(file, Purpose::Store) {
        Ok(_) => panic!("the file was read"),
        Err(error) => error.to_string(),
    }
}

/// A draft's requests, in tree order.
pub fn requests(draft: &Draft) -> Vec<&Request> {
    draft.project.iter().flat_map(requests_in).collect()
}

fn requests_in(node: &Node) -> Vec<&Request> {
    match &node.fields {
        Fields::Request(request) => vec![request],
        _ => node.children.iter().flat_map(requests_in).collect(),
    }
}

/// Each variable as `name=value`, after the word `secret` if it is one.
pub fn variables(node: &Node) -> Vec<String> {
    let show = |variable: &DraftVariable| {
        let mark = if variable.secret { "secret " } else { "" };
        format!("{mark}{}={}", variable.name, *variable.value)
    };
    node.variables.iter().map(show).collect()
}

/// The messages of the warnings with this code.
pub fn warnings(draft: &Draft, code: Code) -> Vec<&str> {
    let with_code = draft.warnings.iter().filter(|warning| warning.code == code);
    with_code.map(|warning| warning.message.as_str()).collect()
}

pub fn parsed(file: &str) -> Value {
    serde_json::from_str(file).unwrap()
}

/// Gives a draft's things ids, as storing it would.
///
/// A secret's sealed bytes are its text, so that a writer that leaked them would be noticed.
pub fn stored(draft: Draft) -> Export {
    let mut builder = ExportBuilder::default();

    let mut project = draft.project.unwrap();
    let items = std::mem::take(&mut project.children);
    if let Fields::Project(fields) = &mut project.fields {
        for library in draft.libraries {
            fields.library_ids.push(builder.add_outside(library));
        }
    }

    let workspace = Scope::new(None, Workspace::default()).meta;
    let project = builder.add(project, &workspace, Links::default());
    for environment in draft.environments {
        let added = builder.add(environment, &project, Links::default());
        builder.environment_ids.push(added.id);
    }
    builder.add_items(items, &project, None);

    builder.bundle.sort();
    Export {
        bundle: builder.bundle,
        uploads: draft.uploads,
        outside: builder.outside,
    }
}

#[derive(Default)]
struct ExportBuilder {
    bundle: Bundle,
    outside: HashMap<Uuid, String>,
    environment_ids: Vec<Uuid>,
}

impl ExportBuilder {
    fn add_outside(&mut self, name: String) -> Uuid {
        let id = new_id();
        self.outside.insert(id, name);
        id
    }

    fn add_items(&mut self, items: Vec<Node>, owner: &Meta, parent: Option<Uuid>) {
        for (position, mut node) in (0..).zip(items) {
            let shared = node.workspace_environment.take();
            let environments = Environments {
                workspace_environment_id: shared.map(|name| self.add_outside(name)),
                project_environment_id: node.environment.map(|index| self.environment_ids[index]),
            };
            let links = Links {
                parent,
                position: Some(position),
                environments,
            };
            self.add(node, owner, links);
        }
    }

    fn add(&mut self, node: Node, owner: &Meta, links: Links) -> Meta {
        let mut scope = Scope::new(Some(owner), node.fields);
        scope.fields.set_links(links);
        scope.fields.check().unwrap();
        let meta = scope.meta.clone();
        self.bundle.scopes.push(scope);

        for variable in node.variables {
            self.add_variable(variable, meta.id);
        }
        self.add_items(node.children, &meta, Some(meta.id));
        meta
    }

    fn add_variable(&mut self, draft: DraftVariable, scope_id: Uuid) {
        let text = draft.value.to_string();
        let mut variable = Variable::new(scope_id, draft.name, draft.options);
        variable.value = if draft.secret {
            StoredValue::Secret(Sealed(text.into_bytes()))
        } else {
            StoredValue::Plain(text)
        };
        self.bundle.variables.push(variable);
    }
}

/// A draft as JSON and text, which make shorter expectations.
pub mod view {
    use serde_json::{Value, json};

    use crate::formats::{
        draft::{Draft, DraftVariable, Node},
        lenient::{list, word},
    };

    pub fn requests(draft: &Draft) -> Vec<Value> {
        let requests = super::requests(draft);
        requests.into_iter().map(|request| json!(request)).collect()
    }

    /// Each row as `name=value`, after a `#` if it is disabled.
    pub fn rows(rows: &Value) -> Vec<String> {
        let show = |row: &Value| {
            let mark = if row["enabled"] == true { "" } else { "#" };
            format!("{mark}{}={}", word(&row["name"]), word(&row["value"]))
        };
        list(rows).iter().map(show).collect()
    }

    /// Each variable as `name=value`.
    pub fn variables(node: &Node) -> Vec<String> {
        let show = |variable: &DraftVariable| format!("{}={}", variable.name, *variable.value);
        node.variables.iter().map(show).collect()
    }

    /// The messages of all warnings, one a line.
    pub fn warnings(draft: &Draft) -> String {
        let warnings = draft.warnings.iter();
        let messages: Vec<_> = warnings.map(|warning| warning.message.as_str()).collect();
        messages.join("\n")
    }
}
