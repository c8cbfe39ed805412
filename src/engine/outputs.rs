//! A member's outputs in one project, and the changes to them that are yet to be stored.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Engine, Keyring, Secret, Session, definitions::Viewpoint, redact::Needles, resolve::Resolver};
use crate::model::{DateTime, Environments, MASK, Output, OutputSource, OutputTraits, OutputView, Uuid, new_id, now};

#[derive(Default)]
pub struct Outputs {
    by_key: BTreeMap<String, Output>,
    changed: BTreeSet<String>,
}

/// By key: the new output, or `None` to remove it.
pub type OutputChanges = Vec<(String, Option<Output>)>;

impl Outputs {
    pub fn new(outputs: Vec<Output>) -> Self {
        Self { by_key: outputs.into_iter().map(|output| (output.key(), output)).collect(), changed: BTreeSet::new() }
    }

    pub fn take_changes(&mut self) -> OutputChanges {
        let keys = std::mem::take(&mut self.changed);
        keys.into_iter().map(|key| (key.clone(), self.by_key.get(&key).cloned())).collect()
    }

    /// Those made under these environments, expired or not.
    pub(super) fn under(&self, environments: Environments) -> impl Iterator<Item = &Output> {
        self.by_key.values().filter(move |output| output.environments == environments)
    }

    pub(super) fn put(&mut self, keyring: &Keyring, environments: Environments, new: NewOutput) -> &Output {
        let NewOutput { name, value, secret, source, expires_at } = new;
        let (id, traits) = (new_id(), OutputTraits { name, secret, source, updated_at: now() });
        let output = Output { id, environments, value: keyring.seal(&value, id), expires_at, traits };
        self.changed.insert(output.key());
        self.by_key.entry(output.key()).insert_entry(output).into_mut()
    }
}

pub(super) struct NewOutput {
    pub name: String,
    pub value: Secret,
    pub secret: bool,
    pub source: OutputSource,
    pub expires_at: Option<DateTime>,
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
    /// Sets an output by hand. Returns `None` if the value is the mask and there is no secret for it to keep.
    pub fn set_output(&self, session: &mut Session, manual: ManualOutput) -> Option<OutputView> {
        let environments = manual.environments();
        let ManualOutput { name, mut value, mut secret, expires_at, .. } = manual;
        if value.expose() == MASK {
            let old = session.outputs.by_key.get(&Output::key_of(environments, &name))?;
            (value, secret) = (self.keyring.open(&old.value, old.id).ok()?, true);
        }
        let mut definitions = session.definitions(&self.keyring, &Viewpoint::project(environments));
        let resolver = Resolver::new(&mut definitions, Default::default());
        secret =
            secret || resolver.shadows_secret(&name) || Needles::of(&resolver).build().holds_secret(value.expose());
        let new = NewOutput { name, value, secret, source: OutputSource::Manual, expires_at };
        let output = session.outputs.put(&self.keyring, environments, new);
        Some(self.output_view(output, secret))
    }

    /// The outputs that have not expired. One that has come to shadow a secret is masked too.
    pub fn list_outputs(&self, session: &Session) -> Vec<OutputView> {
        let live: Vec<_> = session.outputs.by_key.values().filter(|output| output.is_live(now())).collect();
        let mut views = Vec::new();
        for group in live.chunk_by(|a, b| a.environments == b.environments) {
            let mut definitions = session.definitions(&self.keyring, &Viewpoint::project(group[0].environments));
            let resolver = Resolver::new(&mut definitions, Default::default());
            let secret = |output: &Output| output.traits.secret || resolver.shadows_secret(&output.traits.name);
            views.extend(group.iter().map(|output| self.output_view(output, secret(output))));
        }
        views.sort_by(|a, b| a.name.cmp(&b.name));
        views
    }

    fn output_view(&self, output: &Output, secret: bool) -> OutputView {
        let text = if secret { None } else { self.keyring.open(&output.value, output.id).ok() };
        OutputView {
            id: output.id,
            name: output.traits.name.clone(),
            value: text.as_ref().map_or(MASK, Secret::expose).to_owned(),
            secret,
            environments: output.environments,
            source: output.traits.source,
            expires_at: output.expires_at,
            updated_at: output.traits.updated_at,
        }
    }
}
