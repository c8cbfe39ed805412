//! A member's outputs in one project, and the changes to them that are yet to be stored.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    engine::secrets::{Keyring, Secret},
    model::{
        DateTime, Environments, Error, Output, OutputChange, OutputKind, OutputOptions, WideScope,
        limits, new_id, now,
    },
};

#[derive(Default)]
pub struct Outputs {
    by_key: BTreeMap<String, Output>,
    changed_keys: BTreeSet<String>,
}

/// An output that is yet to be sealed.
pub struct NewOutput {
    pub environments: Environments,
    pub value: Secret,
    pub expires_at: Option<DateTime>,
    pub options: OutputOptions,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "You have {} outputs and cookies in this project, which is the limit. Clear some.",
    limits::OUTPUTS
)]
pub struct TooManyOutputs;

impl From<TooManyOutputs> for Error {
    fn from(too_many: TooManyOutputs) -> Self {
        Self::Invalid(too_many.to_string())
    }
}

impl Outputs {
    pub fn new(stored: Vec<Output>) -> Self {
        Self {
            by_key: stored
                .into_iter()
                .map(|output| (output.key(), output))
                .collect(),
            changed_keys: BTreeSet::new(),
        }
    }

    pub fn take_changes(&mut self) -> Vec<OutputChange> {
        let mut changes = Vec::new();
        for key in std::mem::take(&mut self.changed_keys) {
            let output = self.by_key.get(&key).cloned();
            changes.push(OutputChange { key, output });
        }
        changes
    }

    /// Those that have not expired, grouped by their environments.
    pub fn live(&self, kind: OutputKind) -> impl Iterator<Item = &Output> {
        let time = now();
        let outputs = self.by_key.values();
        outputs.filter(move |output| output.options.kind == kind && output.is_live(time))
    }

    /// Those made under these environments, expired or not.
    pub fn under(
        &self,
        environments: Environments,
        kind: OutputKind,
    ) -> impl Iterator<Item = &Output> {
        let outputs = self.by_key.values();
        outputs.filter(move |output| {
            output.environments == environments && output.options.kind == kind
        })
    }

    /// Of a value, it gives the one that ranks above the environment.
    pub fn get(&self, environments: Environments, kind: OutputKind, name: &str) -> Option<&Output> {
        let output = self.by_key.get(&Output::key_of(environments, kind, name));
        output.filter(|output| !output.options.unset)
    }

    /// What each scope has for a name, strongest first, expired or not.
    pub fn values_named(
        &self,
        environments: Environments,
        name: &str,
    ) -> impl Iterator<Item = &Output> {
        let scopes = [None, Some(WideScope::Collection), Some(WideScope::Globals)];
        let keys = scopes.map(|scope| Output::key_of_value(environments, scope, name));
        keys.into_iter().filter_map(|key| self.by_key.get(&key))
    }

    /// Adds an output, in place of any of the same kind, scope and name.
    pub fn put(&mut self, keyring: &Keyring, new: NewOutput) -> Result<Output, TooManyOutputs> {
        let id = new_id();
        let output = Output {
            id,
            environments: new.environments,
            value: keyring.seal(&new.value, id),
            expires_at: new.expires_at,
            options: new.options,
        };
        let key = output.key();
        if self.by_key.len() >= limits::OUTPUTS && !self.by_key.contains_key(&key) {
            return Err(TooManyOutputs);
        }
        self.changed_keys.insert(key.clone());
        self.by_key.insert(key, output.clone());
        Ok(output)
    }

    /// Gives a bound value a new expiry. Returns whether there is one with this key.
    pub fn renew_bound(&mut self, key: &str, expires_at: Option<DateTime>) -> bool {
        let Some(output) = self.by_key.get_mut(key) else {
            return false;
        };
        if output.options.bindings.is_empty() {
            return false;
        }

        output.expires_at = expires_at;
        self.changed_keys.insert(key.to_owned());
        true
    }

    pub fn remove(&mut self, environments: Environments, kind: OutputKind, name: &str) {
        self.remove_key(&Output::key_of(environments, kind, name));
    }

    pub fn remove_key(&mut self, key: &str) {
        if self.by_key.remove(key).is_some() {
            self.changed_keys.insert(key.to_owned());
        }
    }
}
