//! A document names its credentials after its security schemes. By such a name it must not call for a
//! secret that the team keeps for something else.

use std::collections::HashSet;

use serde_json::Value;

use crate::{
    formats::snapshot::Snapshot,
    model::{Kind, json, template::placeholder_names},
};

/// The names of the project's secrets that nothing of the document's has used so far.
pub struct OtherSecrets(HashSet<String>);

impl OtherSecrets {
    pub fn new(spec: &Snapshot, project: &Snapshot) -> Self {
        let mut names = HashSet::new();
        for entry in project.things.values() {
            if entry.kind != Kind::Request {
                names.extend(entry.secret_names().map(str::to_owned));
            }
        }

        for entry in spec.things.keys().filter_map(|id| project.things.get(id)) {
            for name in placeholder_names(&json::text(&entry.fields)) {
                names.remove(name);
            }
        }
        Self(names)
    }

    pub fn named_in(&self, incoming: &Value) -> Vec<String> {
        let text = json::text(incoming);
        let names = placeholder_names(&text).filter(|name| self.0.contains(*name));
        names.map(str::to_owned).collect()
    }
}
