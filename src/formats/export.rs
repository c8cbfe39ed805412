//! What the writers are given: one project, whole.

use std::collections::HashMap;

use serde_json::Value;

use crate::model::{Bundle, Kind, Scope, StoredValue, Upload, Uuid, Variable};

pub struct Export {
    /// Sorted. The project, its environments, folders and requests, and their variables.
    pub bundle: Bundle,
    /// With their content.
    pub uploads: Vec<Upload>,
    /// The names of the libraries that it links, and of the workspace environments that its requests select.
    pub outside: HashMap<Uuid, String>,
}

/// An export, arranged to be walked from the project down.
pub(super) struct Outline<'a> {
    /// By folder, and under `None` those at the top.
    items: HashMap<Option<Uuid>, Vec<&'a Scope>>,
    variables: HashMap<Uuid, Vec<&'a Variable>>,
}

impl Export {
    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = &Scope> {
        self.bundle
            .scopes
            .iter()
            .filter(move |scope| scope.meta.kind == kind)
    }

    pub(super) fn outline(&self) -> Outline<'_> {
        let mut outline = Outline {
            items: HashMap::new(),
            variables: HashMap::new(),
        };
        for scope in self
            .bundle
            .scopes
            .iter()
            .filter(|scope| scope.meta.kind >= Kind::Folder)
        {
            outline
                .items
                .entry(scope.fields.links().parent)
                .or_default()
                .push(scope);
        }
        let mut variables: Vec<_> = self.bundle.variables.iter().collect();
        variables.sort_by_cached_key(|variable| variable.name.to_ascii_lowercase());
        for variable in variables {
            outline
                .variables
                .entry(variable.scope_id)
                .or_default()
                .push(variable);
        }
        outline
    }
}

impl<'a> Outline<'a> {
    /// The folders and requests directly in a project or a folder, in order.
    pub fn items(&self, scope: &Scope) -> &[&'a Scope] {
        let parent = (scope.meta.kind != Kind::Project).then_some(scope.meta.id);
        self.items.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// By name.
    pub fn variables(&self, scope: &Scope) -> &[&'a Variable] {
        self.variables
            .get(&scope.meta.id)
            .map_or(&[], Vec::as_slice)
    }
}

/// Nothing for a secret.
pub(super) fn plain_text(variable: &Variable) -> &str {
    match &variable.value {
        StoredValue::Plain(text) => text,
        StoredValue::Secret(_) => "",
    }
}

pub(super) fn file_text(doc: &Value) -> String {
    format!("{doc:#}\n")
}
