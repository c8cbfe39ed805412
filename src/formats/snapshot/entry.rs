//! One thing of a snapshot: its fields as the API spells them, less those that have their default.

use serde_json::Value;

use super::defaults;
use crate::{
    formats::{
        draft::{DraftVariable, Node},
        lenient::{entries, is_set, list, word},
        native::layout::LINK_FIELDS,
    },
    model::{Fields, Kind, Links, Result, Settings, Uuid, VariableOptions, json},
};

/// The members that an entry has beside the API's fields.
pub mod member {
    /// The id of the folder that holds it.
    pub const FOLDER: &str = "folder";
    /// The id of the project's environment that a request selects.
    pub const ENVIRONMENT: &str = "environment";
    /// A name, since the same files may go to several workspaces.
    pub const WORKSPACE_ENVIRONMENT: &str = "workspaceEnvironment";
    /// The names of the libraries that a project links.
    pub const LIBRARIES: &str = "libraries";
    /// The content ids of a project's uploads, sorted.
    pub const UPLOADS: &str = "uploads";
    /// Sorted by name. A secret has no value here.
    pub const VARIABLES: &str = "variables";

    pub(super) const ALL: [&str; 6] = [
        FOLDER,
        ENVIRONMENT,
        WORKSPACE_ENVIRONMENT,
        LIBRARIES,
        UPLOADS,
        VARIABLES,
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub kind: Kind,
    /// Always an object.
    pub fields: Value,
}

impl Entry {
    /// It has no links yet. Its body must name uploads by their content ids.
    pub fn new(fields: &Fields, variables: &[DraftVariable]) -> Self {
        let mut members = defaults::without_defaults(fields);
        members.retain(|name, _| !LINK_FIELDS.contains(&name.as_str()));

        let mut sorted: Vec<_> = variables.iter().collect();
        sorted.sort_by_cached_key(|variable| variable.name.to_ascii_lowercase());

        let mut entry = Self {
            kind: fields.kind(),
            fields: members.into(),
        };
        entry.set_list(
            member::VARIABLES,
            sorted.into_iter().map(variable_to_json).collect(),
        );
        entry
    }

    pub fn name(&self) -> &str {
        word(&self.fields["name"])
    }

    pub fn folder(&self) -> Option<Uuid> {
        self.link(member::FOLDER)
    }

    pub fn link(&self, name: &str) -> Option<Uuid> {
        self.fields[name].as_str()?.parse().ok()
    }

    pub fn set_link(&mut self, name: &str, id: Option<Uuid>) {
        self.set(name, id.map(|id| id.to_string().into()));
    }

    pub fn set(&mut self, name: &str, value: Option<Value>) {
        let Some(members) = self.fields.as_object_mut() else {
            return;
        };
        match value {
            Some(value) => members.insert(name.to_owned(), value),
            None => members.shift_remove(name),
        };
    }

    /// An empty list is left out.
    pub fn set_list(&mut self, name: &str, items: Vec<Value>) {
        self.set(name, (!items.is_empty()).then(|| items.into()));
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        list(&self.fields[name]).iter().map(word)
    }

    pub fn variables(&self) -> &[Value] {
        list(&self.fields[member::VARIABLES])
    }

    pub fn secret_names(&self) -> impl Iterator<Item = &str> {
        let variables = self.variables().iter();
        let secrets = variables.filter(|variable| variable["secret"] == true);
        secrets.map(|secret| word(&secret["name"]))
    }

    /// The content ids of the uploads that a request sends, or that a project holds.
    pub fn upload_ids(&self) -> Vec<Uuid> {
        let body = &self.fields["body"];
        let holders = list(&body["fields"]).iter().chain([body]);

        let sent = holders.map(|holder| word(&holder["fileId"]));
        let ids = sent.chain(self.texts(member::UPLOADS));
        ids.filter_map(|id| id.parse().ok()).collect()
    }

    /// Whether the scope itself is the same. Its variables and uploads are stored apart from it.
    pub fn has_same_scope_as(&self, other: &Self) -> bool {
        let is_apart = |name: &str| name == member::VARIABLES || name == member::UPLOADS;
        let mut members = entries(&self.fields).chain(entries(&other.fields));
        members.all(|(name, _)| is_apart(name) || self.fields[name] == other.fields[name])
    }

    /// Checks the fields. Of its links, the result's fields hold the folder and the project's
    /// environment.
    pub fn to_node(&self) -> Result<Node> {
        let mut members = self.fields.as_object().cloned().unwrap_or_default();
        members.retain(|name, _| !member::ALL.contains(&name.as_str()));
        if self.kind == Kind::Request {
            Settings::choose_redirect_method(&mut members);
        }

        let mut fields = Fields::read(self.kind, members)?;
        fields.check()?;

        let mut links = Links {
            parent: self.folder(),
            ..Links::default()
        };
        links.environments.project_environment_id = self.link(member::ENVIRONMENT);
        fields.set_links(links);

        let mut node = Node::new(fields);
        let workspace_environment = self.fields[member::WORKSPACE_ENVIRONMENT].as_str();
        node.workspace_environment = workspace_environment.map(str::to_owned);
        for variable in self.variables() {
            node.variables.push(variable_from_json(variable)?);
        }
        Ok(node)
    }

    /// The same thing as [`Entry::new`] spells it, so that it equals any other spelling. `node` is
    /// what [`Entry::to_node`] made of it.
    pub fn respelled(&self, node: &Node) -> Self {
        let mut entry = Self::new(&node.fields, &node.variables);

        for name in member::ALL {
            if name != member::VARIABLES {
                entry.set(
                    name,
                    self.fields.get(name).filter(|value| is_set(value)).cloned(),
                );
            }
        }
        entry
    }
}

fn variable_to_json(variable: &DraftVariable) -> Value {
    let mut members = json::Object::new();
    members.insert("name".into(), variable.name.as_str().into());
    if variable.secret {
        members.insert("secret".into(), true.into());
    } else {
        members.insert("value".into(), variable.value.as_str().into());
    }

    let mut options = json::to_object(&variable.options);
    defaults::drop_equal(&mut options, &json::to_object(&VariableOptions::default()));
    members.extend(options);
    members.into()
}

fn variable_from_json(variable: &Value) -> Result<DraftVariable> {
    Ok(DraftVariable {
        secret: variable["secret"] == true,
        options: json::from_deserializer(variable)?,
        ..DraftVariable::plain(word(&variable["name"]), word(&variable["value"]))
    })
}
