//! A member's outputs in one project, and the changes to them that are yet to be stored.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Engine, Keyring, Secret, Session, definitions::Viewpoint, redact::Needles, resolve::Resolver,
};
use crate::model::{
    Binding, DateTime, Environments, Error, MASK, Output, OutputKind, OutputOptions, OutputSource,
    OutputView, Result, ScriptScope, Uuid, limits, new_id, now,
};

#[derive(Default)]
pub struct Outputs {
    by_key: BTreeMap<String, Output>,
    changed: BTreeSet<String>,
}

/// By key: the new output, or `None` to remove it.
pub type OutputChanges = Vec<(String, Option<Output>)>;

impl Outputs {
    pub fn new(outputs: Vec<Output>) -> Self {
        Self {
            by_key: outputs
                .into_iter()
                .map(|output| (output.key(), output))
                .collect(),
            changed: BTreeSet::new(),
        }
    }

    pub fn take_changes(&mut self) -> OutputChanges {
        let keys = std::mem::take(&mut self.changed);
        keys.into_iter()
            .map(|key| (key.clone(), self.by_key.get(&key).cloned()))
            .collect()
    }

    /// Those that have not expired, grouped by their environments.
    pub(super) fn live(&self, kind: OutputKind) -> impl Iterator<Item = &Output> {
        let time = now();
        self.by_key
            .values()
            .filter(move |output| output.options.kind == kind && output.is_live(time))
    }

    /// Those made under these environments, expired or not.
    pub(super) fn under(
        &self,
        environments: Environments,
        kind: OutputKind,
    ) -> impl Iterator<Item = &Output> {
        self.by_key.values().filter(move |output| {
            output.environments == environments && output.options.kind == kind
        })
    }

    pub(super) fn get(
        &self,
        environments: Environments,
        kind: OutputKind,
        name: &str,
    ) -> Option<&Output> {
        self.by_key.get(&Output::key_of(environments, kind, name))
    }

    /// `None` if it would be one too many.
    pub(super) fn put(
        &mut self,
        keyring: &Keyring,
        environments: Environments,
        new: NewOutput,
    ) -> Option<&Output> {
        let NewOutput {
            kind,
            name,
            value,
            secret,
            source,
            store,
            bindings,
            expires_at,
        } = new;
        let (id, options) = (
            new_id(),
            OutputOptions {
                kind,
                name,
                secret,
                source,
                store,
                bindings,
                updated_at: now(),
            },
        );
        let output = Output {
            id,
            environments,
            value: keyring.seal(&value, id),
            expires_at,
            options,
        };
        if self.by_key.len() >= limits::OUTPUTS && !self.by_key.contains_key(&output.key()) {
            return None;
        }
        self.changed.insert(output.key());
        Some(
            self.by_key
                .entry(output.key())
                .insert_entry(output)
                .into_mut(),
        )
    }

    pub(super) fn remove(&mut self, environments: Environments, kind: OutputKind, name: &str) {
        let key = Output::key_of(environments, kind, name);
        if self.by_key.remove(&key).is_some() {
            self.changed.insert(key);
        }
    }
}

pub(super) struct NewOutput {
    pub kind: OutputKind,
    pub name: String,
    pub value: Secret,
    pub secret: bool,
    pub source: OutputSource,
    pub store: Option<ScriptScope>,
    pub bindings: Vec<Binding>,
    pub expires_at: Option<DateTime>,
}

impl NewOutput {
    pub fn new(kind: OutputKind, name: String, value: Secret) -> Self {
        let (secret, source) = (kind != OutputKind::Value, OutputSource::Capture);
        Self {
            kind,
            name,
            value,
            secret,
            source,
            store: None,
            bindings: Vec::new(),
            expires_at: None,
        }
    }
}

pub(super) fn too_many() -> String {
    format!(
        "You have {} outputs and cookies in this project, which is the limit. Clear some.",
        limits::OUTPUTS
    )
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ManualOutput {
    pub name: String,
    #[serde(default)]
    #[schema(value_type = String)]
    pub value: Secret,
    #[serde(default)]
    pub secret: bool,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    pub expires_at: Option<DateTime>,
}

impl ManualOutput {
    pub fn environments(&self) -> Environments {
        Environments {
            workspace_environment_id: self.workspace_environment_id,
            project_environment_id: self.project_environment_id,
        }
    }
}

impl Engine {
    /// Sets an output by hand. The mask as its value keeps the one that is there.
    pub fn set_output(&self, session: &mut Session, manual: ManualOutput) -> Result<OutputView> {
        let environments = manual.environments();
        let ManualOutput {
            name,
            value,
            secret,
            expires_at,
            ..
        } = manual;
        if value.expose() == MASK {
            let old = session.outputs.get(environments, OutputKind::Value, &name);
            let old = old.ok_or_else(|| {
                Error::Invalid("`value` is the mask, which is never an output's value.".into())
            })?;
            return Ok(self.output_view(old, true));
        }
        let mut definitions = session.definitions(&self.keyring, &Viewpoint::project(environments));
        let resolver = Resolver::new(&mut definitions, session.draws());
        let secret = secret
            || resolver.shadows_secret(&name)
            || Needles::of(&resolver).build().holds_secret(value.expose());
        let new = NewOutput {
            secret,
            source: OutputSource::Manual,
            expires_at,
            ..NewOutput::new(OutputKind::Value, name, value)
        };
        let output = session
            .outputs
            .put(&self.keyring, environments, new)
            .ok_or_else(|| Error::Invalid(too_many()))?;
        Ok(self.output_view(output, secret))
    }

    /// The outputs that have not expired. One that has come to shadow a secret is masked too.
    pub fn list_outputs(&self, session: &Session) -> Vec<OutputView> {
        let live: Vec<_> = session.outputs.live(OutputKind::Value).collect();
        let mut views = Vec::new();
        for group in live.chunk_by(|a, b| a.environments == b.environments) {
            let mut definitions =
                session.definitions(&self.keyring, &Viewpoint::project(group[0].environments));
            let resolver = Resolver::new(&mut definitions, session.draws());
            let secret = |output: &Output| {
                output.options.secret || resolver.shadows_secret(&output.options.name)
            };
            views.extend(
                group
                    .iter()
                    .map(|output| self.output_view(output, secret(output))),
            );
        }
        views.sort_by(|a, b| a.name.cmp(&b.name));
        views
    }

    fn output_view(&self, output: &Output, secret: bool) -> OutputView {
        let text = if secret {
            None
        } else {
            self.keyring.open(&output.value, output.id).ok()
        };
        OutputView {
            id: output.id,
            name: output.options.name.clone(),
            value: text.as_ref().map_or(MASK, Secret::expose).to_owned(),
            secret,
            environments: output.environments,
            source: output.options.source,
            expires_at: output.expires_at,
            updated_at: output.options.updated_at,
        }
    }
}
