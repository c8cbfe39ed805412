//! What the writers are given: one whole project.

use std::collections::HashMap;

use serde_json::Value;

use crate::model::{Bundle, Kind, Scope, StoredValue, Upload, Uuid, Variable, group_by_scope};

pub struct Export {
    /// The project, its environments, folders and requests, and their variables. It is sorted.
    pub bundle: Bundle,
    pub uploads: Vec<Upload>,
    /// The names of the things outside the project that it refers to: libraries, and environments
    /// of the workspace.
    pub outside: HashMap<Uuid, String>,
}

/// An export, arranged to be walked from the project down.
pub(super) struct Outline<'a> {
    /// The items at the top of the project are under `None`.
    items_by_folder: HashMap<Option<Uuid>, Vec<&'a Scope>>,
    variables_by_scope: HashMap<Uuid, Vec<&'a Variable>>,
}

impl Export {
    /// The scopes of one kind, in order.
    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = &Scope> {
        let scopes = self.bundle.scopes.iter();
        scopes.filter(move |scope| scope.meta.kind == kind)
    }

    pub(super) fn outline(&self) -> Outline<'_> {
        let mut items_by_folder: HashMap<_, Vec<_>> = HashMap::new();
        for scope in &self.bundle.scopes {
            if matches!(scope.meta.kind, Kind::Folder | Kind::Request) {
                let folder = scope.fields.links().parent;
                items_by_folder.entry(folder).or_default().push(scope);
            }
        }

        let mut variables_by_scope = group_by_scope(&self.bundle.variables);
        for variables in variables_by_scope.values_mut() {
            variables.sort_by_cached_key(|variable| variable.name.to_ascii_lowercase());
        }

        Outline {
            items_by_folder,
            variables_by_scope,
        }
    }
}

impl<'a> Outline<'a> {
    /// The folders and requests directly inside a project or a folder, in order.
    pub fn items(&self, scope: &Scope) -> &[&'a Scope] {
        let folder = match scope.meta.kind {
            Kind::Project => None,
            _ => Some(scope.meta.id),
        };
        self.items_by_folder.get(&folder).map_or(&[], Vec::as_slice)
    }

    /// A scope's own variables, sorted by name.
    pub fn variables(&self, scope: &Scope) -> &[&'a Variable] {
        let variables = self.variables_by_scope.get(&scope.meta.id);
        variables.map_or(&[], Vec::as_slice)
    }
}

/// The value that a file may hold for a variable, which is empty for a secret.
pub(super) fn plain_text(variable: &Variable) -> &str {
    match &variable.value {
        StoredValue::Plain(text) => text,
        StoredValue::Secret(_) => "",
    }
}

/// A document as indented JSON that ends with a line break.
pub(super) fn file_text(document: &Value) -> String {
    format!("{document:#}\n")
}
