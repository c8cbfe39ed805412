//! The environment or the globals as a run has left them, for the next run to start from.

use std::collections::BTreeMap;

use super::{Definition, Supplier, Variables, Viewpoint};
use crate::{
    engine::redact::KnownSecrets,
    model::{Level, ScopeValue, ScriptScope},
};

impl Variables {
    /// Sorted by name. Each value is as it was typed or set, with its placeholders.
    pub fn scope_values(&self, scope: ScriptScope, from: &Viewpoint) -> Vec<ScopeValue> {
        self.resolve(from, |resolver| {
            let mut secrets = KnownSecrets::default();
            resolver.add_secrets_to(&mut secrets);

            let mut by_name = BTreeMap::new();
            for definition in resolver.definitions() {
                // The definitions of a name come strongest first.
                if !is_in(scope, definition) || by_name.contains_key(definition.name) {
                    continue;
                }

                let mut same_name = resolver.definitions_of(definition.name).iter();
                let alias = same_name.find_map(|other| other.alias);
                let is_plain =
                    |text: &&str| !definition.is_secret() && !secrets.secrecy_of(text).is_secret();
                let value = ScopeValue {
                    name: alias.unwrap_or(definition.name).to_owned(),
                    value: definition.text().filter(is_plain).map(str::to_owned),
                    enabled: definition.enabled,
                };
                by_name.insert(definition.name, value);
            }
            by_name.into_values().collect()
        })
    }
}

fn is_in(scope: ScriptScope, definition: &Definition) -> bool {
    let own_scope = match (definition.supplier, definition.level) {
        (Supplier::ScriptOutput(set_in), _) => set_in,
        (Supplier::Capture, _) | (Supplier::SavedVariable, Level::ProjectEnvironment) => {
            ScriptScope::Environment
        }
        (Supplier::SavedVariable, Level::Workspace) => ScriptScope::Globals,
        _ => return false,
    };
    own_scope == scope && !definition.unset
}
