//! Which variable names a project's definitions mention, whether or not anything defines them.

use std::collections::{HashMap, HashSet};

use crate::{
    engine::Keyring,
    model::{
        Fields, Kind, Meta, Result, Scope, Scripts, StoredValue, Uuid, Variable, json,
        name::{self, FreeNames},
        template::placeholder_names,
    },
    store::{self, Db, scopes::Part},
};

/// The names that no variable in reach of `scope` has, and that its project neither uses nor
/// captures. An output of the same name would beat a new secret.
pub(in crate::service) async fn unmentioned_names(db: &impl Db, scope: &Meta) -> Result<FreeNames> {
    let mut names = store::variables::free_names(db, scope).await?;
    if scope.project_id.is_some() {
        for item in store::scopes::list(db, Part::Contents(scope)).await? {
            reserve_names_in(&item.fields, &mut names);
        }
    }
    Ok(names)
}

/// Reserves the names of the placeholders and captures in these fields.
pub(super) fn reserve_names_in(fields: &Fields, names: &mut FreeNames) {
    for name in placeholder_names(&json::text(fields)) {
        names.reserve(name);
    }
    if let Fields::Request(request) = fields {
        for capture in &request.captures {
            names.reserve(&capture.name);
        }
    }
}

/// What could read one of a scope's variables during an execution.
#[derive(Default)]
pub(super) struct Mentions {
    names: HashSet<String>,
    /// A secret holds placeholders, and only the engine can see which.
    has_hidden_names: bool,
}

impl Mentions {
    /// Reads the scope as it is about to be saved, all that is inside it, and all that is above it.
    pub async fn around(db: &impl Db, keyring: &Keyring, scope: &Scope) -> Result<Self> {
        let inside = store::scopes::bundle(db, Part::Whole(&scope.meta)).await?;
        let mut above = store::scopes::bundle(db, Part::Surroundings(&scope.meta)).await?;

        let folders = enclosing_folders(scope, &above.scopes);
        let is_above = |other: &Meta| other.kind != Kind::Folder || folders.contains(&other.id);
        above.scopes.retain(|other| is_above(&other.meta));
        let ids_above: HashSet<_> = above.scopes.iter().map(|other| other.meta.id).collect();
        above
            .variables
            .retain(|variable| ids_above.contains(&variable.scope_id));

        let mut mentions = Self::default();
        mentions.add_fields(&scope.fields);
        for other in inside.scopes.iter().chain(&above.scopes) {
            if other.meta.id != scope.meta.id {
                mentions.add_fields(&other.fields);
            }
        }
        for variable in inside.variables.iter().chain(&above.variables) {
            mentions.add_variable(variable, keyring);
        }
        Ok(mentions)
    }

    pub fn may_use(&self, name: &str) -> bool {
        self.has_hidden_names || self.names.contains(name)
    }

    fn add_fields(&mut self, fields: &Fields) {
        self.add_placeholders(&json::text(fields));

        match fields {
            Fields::Project(project) => self.add_scripts(&project.scripts),
            Fields::Folder(folder) => self.add_scripts(&folder.scripts),
            Fields::Request(request) => self.add_scripts(&request.scripts),
            Fields::Workspace(_)
            | Fields::Library(_)
            | Fields::Environment(_)
            | Fields::Gateway(_) => {}
        }
    }

    /// A script asks for a variable by its bare name, so each of its words counts.
    fn add_scripts(&mut self, scripts: &Scripts) {
        let is_separator = |c: char| !u8::try_from(c).is_ok_and(name::is_part);
        for source in [&scripts.pre, &scripts.post] {
            self.names
                .extend(source.split(is_separator).map(str::to_owned));
        }
    }

    fn add_variable(&mut self, variable: &Variable, keyring: &Keyring) {
        match &variable.value {
            StoredValue::Plain(text) => self.add_placeholders(text),
            StoredValue::Secret(_) => self.has_hidden_names |= keyring.has_references(variable),
        }
    }

    fn add_placeholders(&mut self, text: &str) {
        let names = placeholder_names(text);
        self.names.extend(names.map(str::to_owned));
    }
}

/// The ids of the folders that hold `scope`, at any depth.
fn enclosing_folders(scope: &Scope, candidates: &[Scope]) -> HashSet<Uuid> {
    let mut parents = HashMap::new();
    for candidate in candidates {
        parents.insert(candidate.meta.id, candidate.fields.links().parent);
    }

    let mut folders = HashSet::new();
    let mut next = scope.fields.links().parent;
    while let Some(id) = next
        && folders.insert(id)
    {
        next = parents.get(&id).copied().flatten();
    }
    folders
}
