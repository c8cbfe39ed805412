//! Reads Insomnia's exports: version 4, in JSON or YAML, and version 5.

mod auth;
mod items;
mod names;
mod request;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde_json::Value;

use self::{
    items::{Item, Kind},
    names::Names,
};
use super::{
    draft::{Draft, DraftVariable, Node, place},
    reading::{Reading, entries, list, text, word},
};
use crate::model::{Environment, Fields, Folder, Project, Result, Row, require};

struct Reader {
    reading: Reading,
    names: Names,
    /// The ids of the requests read so far, in tree order.
    ids: Vec<String>,
    /// The names that environments other than the base one define.
    switched: HashSet<String>,
}

pub fn recognises(doc: &Value) -> bool {
    doc.get("__export_format").is_some() || word(&doc["type"]).contains(".insomnia")
}

pub fn read(doc: &Value) -> Result<Draft> {
    let mut reading = Reading::new("insomnia");
    reading.place = "The export".into();
    let mut reader = Reader {
        reading,
        names: Names::default(),
        ids: Vec::new(),
        switched: HashSet::new(),
    };
    let workspaces = workspaces(doc, &mut reader.reading)?;
    workspaces
        .iter()
        .for_each(|workspace| workspace.visit(&mut |item| reader.note(item)));
    let name = |item: &Item| {
        Some(item.name())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "Insomnia".into())
    };
    let mut project = Node::new(Project {
        name: "Insomnia".into(),
        ..Project::default()
    });
    if let [only] = &workspaces[..] {
        project.fields = Project {
            name: name(only),
            description: only.description(),
            ..Project::default()
        }
        .into();
        project.variables = reader.environments(only, "")?;
        project.children = reader.children(only, "", &mut Vec::new())?;
    } else {
        for workspace in &workspaces {
            let here = place("", &name(workspace));
            let folder = Folder {
                name: name(workspace),
                description: workspace.description(),
                ..Folder::default()
            };
            let variables = reader.environments(workspace, &here)?;
            let children = reader.children(workspace, &here, &mut Vec::new())?;
            project.children.push(Node {
                variables,
                children,
                ..Node::new(folder)
            });
        }
    }
    add_captures(&mut project, &mut reader.ids.iter(), &mut reader.names);
    if word(&doc["type"]).starts_with("environment.")
        || (project.children.is_empty() && workspaces[0].fields["scope"] == "environment")
    {
        return without_project(project, reader.reading);
    }
    Ok(Draft {
        project: Some(project),
        ..reader.reading.draft
    })
}

fn workspaces<'a>(doc: &'a Value, reading: &mut Reading) -> Result<Vec<Item<'a>>> {
    if let Some(version) = doc.get("__export_format") {
        require!(
            matches!(text(version).as_str(), "3" | "4"),
            "`__export_format` must be 4. Export it from a newer Insomnia."
        );
        require!(
            !list(&doc["resources"]).is_empty(),
            "`resources` must be a list with at least one item."
        );
        return items::listed(list(&doc["resources"]), reading);
    }
    let kind = word(&doc["type"])
        .split_once(".insomnia.rest/5")
        .map(|(kind, _)| kind);
    require!(
        matches!(kind, Some("collection" | "spec" | "environment")),
        "`type` must be that of a collection, a document or an environment of Insomnia's version 5."
    );
    require!(
        doc["collection"].is_array() || doc["collection"].is_null(),
        "`collection` must be a list."
    );
    Ok(vec![items::nested(doc)?])
}

impl Reader {
    /// Learns what a tag may refer to, and which names a capture must not take.
    fn note(&mut self, item: &Item) {
        if item.kind == Kind::Request {
            self.names.requests.insert(item.id().into(), item.name());
        }
        let data = entries(&item.fields["data"]).chain(entries(&item.fields["environment"]));
        for (name, value) in data {
            self.names.chains.names.reserve(name);
            entries(value).for_each(|(key, _)| {
                self.names
                    .chains
                    .names
                    .reserve(&format!("{name:.256}.{key}"))
            });
        }
    }

    /// Adds a workspace's environments to the draft, and returns the variables of its base environment.
    fn environments(&mut self, workspace: &Item, outer: &str) -> Result<Vec<DraftVariable>> {
        let mut variables = Vec::new();
        for base in workspace.of_kind(Kind::Environment) {
            self.reading.place = place(outer, &base.name());
            variables.extend(self.variables(&base.fields["data"])?);
            for sub in base.of_kind(Kind::Environment) {
                self.reading.place = place(outer, &sub.name());
                let mut node = Node::new(Environment {
                    name: self.reading.place.clone(),
                    ..Environment::default()
                });
                node.variables = self.variables(&sub.fields["data"])?;
                self.switched
                    .extend(node.variables.iter().map(|variable| variable.name.clone()));
                self.reading.draft.environments.push(node);
            }
        }
        Ok(variables)
    }

    fn children(
        &mut self,
        parent: &Item,
        outer: &str,
        headers: &mut Vec<Row>,
    ) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for item in &parent.children {
            let name = Some(item.name()).filter(|name| !name.is_empty());
            self.reading.place = place(outer, name.as_deref().unwrap_or("The export"));
            match item.kind {
                Kind::Request => {
                    self.ids.push(item.id().into());
                    nodes.push(Node::new(self.request(item, headers)?));
                }
                Kind::Folder => nodes.push(self.folder(item, headers)?),
                Kind::Environment if parent.kind == Kind::Workspace => {}
                Kind::Other("") => {}
                Kind::Other(noun) => self.reading.warn(format_args!("{noun} are not imported.")),
                Kind::Environment | Kind::Workspace => self
                    .reading
                    .warn("an environment in a folder is not imported."),
            }
        }
        Ok(nodes)
    }

    fn folder(&mut self, item: &Item, headers: &mut Vec<Row>) -> Result<Node> {
        let (auth, scripts) = (
            self.auth(&item.fields["authentication"]),
            self.scripts(item),
        );
        let mut node = Node::new(Folder {
            name: item.name(),
            description: item.description(),
            auth,
            scripts,
            ..Folder::default()
        });
        node.variables = self.variables(&item.fields["environment"])?;
        for variable in node
            .variables
            .iter()
            .filter(|variable| self.switched.contains(&variable.name))
        {
            let name = place("", &variable.name);
            self.reading.warn(format_args!(
                "an environment's `{name}` beats the folder's here, unlike in Insomnia."
            ));
        }
        let (outside, here) = (headers.len(), self.reading.place.clone());
        headers.extend(self.rows(&item.fields["headers"]));
        node.children = self.children(item, &here, headers)?;
        headers.truncate(outside);
        Ok(node)
    }
}

fn add_captures<'a>(
    node: &mut Node,
    ids: &mut impl Iterator<Item = &'a String>,
    names: &mut Names,
) {
    if let Fields::Request(request) = &mut node.fields {
        request.captures = ids
            .next()
            .map(|id| names.chains.take(id))
            .unwrap_or_default();
    }
    node.children
        .iter_mut()
        .for_each(|child| add_captures(child, ids, names));
}

/// A file of environments alone. With no project to hold the base values, each environment gets them.
fn without_project(base: Node, mut reading: Reading) -> Result<Draft> {
    let size: usize = base
        .variables
        .iter()
        .map(|it| 200 + it.name.len() + it.value.len())
        .sum();
    reading.spend(size.saturating_mul(reading.draft.environments.len()))?;
    for environment in &mut reading.draft.environments {
        let own: HashSet<_> = environment
            .variables
            .iter()
            .map(|variable| variable.name.clone())
            .collect();
        let missing = base
            .variables
            .iter()
            .filter(|variable| !own.contains(&variable.name));
        let copy = |it: &DraftVariable| DraftVariable {
            secret: it.secret,
            ..DraftVariable::plain(&it.name, &*it.value)
        };
        environment.variables.extend(missing.map(copy));
    }
    let fields = Environment {
        name: base.fields.name().into(),
        ..Environment::default()
    };
    reading.draft.environments.insert(
        0,
        Node {
            fields: fields.into(),
            ..base
        },
    );
    Ok(reading.draft)
}
