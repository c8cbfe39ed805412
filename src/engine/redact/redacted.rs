//! The types that vouch for what leaves the engine.

use std::ops::Deref;

use serde::Serialize;

use crate::{
    engine::secrets::{Archived, Keyring},
    model::{Code, Execution, Explained, Notice, Origin, Preview, ScopePreview, Uuid},
};

/// A value with its secrets masked. Only the engine can make one, so whatever takes this type
/// cannot be handed unredacted text.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Redacted<T>(pub(super) T);

impl<T> Redacted<T> {
    pub fn into_inner(self) -> T {
        self.0
    }

    /// For a view in which each secret was masked where it stands, such as a preview.
    pub(in crate::engine) fn masked_in_place(view: T) -> Self {
        Self(view)
    }
}

impl<T> Deref for Redacted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Redacted<Execution> {
    /// For an execution that a person has to approve. `advice` follows its error's message.
    pub fn note_approval(&mut self, id: Option<Uuid>, advice: &str) {
        note_approval(&mut self.0, id, advice);
    }

    pub fn warn_not_stored(&mut self) {
        let message = "This execution happened, but it and its outputs could not be stored.";
        self.0.warnings.push(Notice::new(Code::NotStored, message));
    }
}

impl Redacted<ScopePreview> {
    /// See [`Redacted::hide_variables`].
    pub fn hide_variables(&mut self, is_shown: impl Fn(Uuid) -> bool) {
        hide_variables(&mut self.0.variables, is_shown);
    }
}

fn hide_variables(variables: &mut Vec<Explained>, is_shown: impl Fn(Uuid) -> bool) {
    let is_in_sight = |origin: &Origin| origin.scope_id.is_none_or(&is_shown);
    variables.retain_mut(|variable| {
        let is_used = variable.used;
        variable
            .definitions
            .retain(|definition| is_in_sight(&definition.origin) || (definition.winner && is_used));
        let shows_winner = is_used || variable.origin.as_ref().is_none_or(is_in_sight);
        shows_winner && !variable.definitions.is_empty()
    });
}

impl Redacted<Preview> {
    /// Leaves out the variables of other scopes than these, unless the request sends them.
    pub fn hide_variables(&mut self, is_shown: impl Fn(Uuid) -> bool) {
        self.0
            .inherited_headers
            .retain(|header| !header.replaced || is_shown(header.from.scope_id));
        hide_variables(&mut self.0.variables, is_shown);
    }

    pub fn keep_used_variables(&mut self) {
        self.0.variables.retain(|variable| variable.used);
    }
}

/// An execution as history and reports show it. Only the redactor can make one.
pub struct Record(pub(super) Execution);

impl Deref for Record {
    type Target = Execution;

    fn deref(&self) -> &Execution {
        &self.0
    }
}

impl Record {
    /// See [`Redacted::note_approval`].
    pub fn note_approval(&mut self, id: Option<Uuid>, advice: &str) {
        note_approval(&mut self.0, id, advice);
    }

    pub fn archive(self, keyring: &Keyring) -> Redacted<Archived> {
        Redacted(keyring.archive(self.0))
    }
}

fn note_approval(execution: &mut Execution, id: Option<Uuid>, advice: &str) {
    execution.header.approval_id = id;
    if let Some(error) = &mut execution.error {
        error.message = format!("{} {advice}", error.message);
    }
}
