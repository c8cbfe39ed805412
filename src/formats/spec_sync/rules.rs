//! Decides each difference between a document and a project.

use super::{
    secrets::OtherSecrets,
    servers::{self, Servers},
};
use crate::{
    formats::snapshot::{Aspect, Base, Difference, Report, Side, Snapshot, member},
    model::{ComparedField, Kind},
};

/// Members that only describe, and that an earlier import may not have kept.
const DESCRIBING_MEMBERS: [&str; 6] = [
    "operationId",
    "deprecated",
    "description",
    "schema",
    "input",
    "required",
];

pub enum Verdict {
    Take,
    Keep,
    Conflict,
}

/// The document is the source, and the project is the target.
pub struct Rules<'a> {
    spec: &'a Snapshot,
    base: &'a Base,
    servers: Servers,
    other_secrets: OtherSecrets,
}

impl<'a> Rules<'a> {
    pub fn new(spec: &'a Snapshot, project: &Snapshot, base: &'a Base) -> Self {
        Self {
            spec,
            base,
            servers: Servers::new(spec, project),
            other_secrets: OtherSecrets::new(spec, project),
        }
    }

    pub fn judge(&self, difference: &Difference) -> Verdict {
        let calls_for_secret = || {
            difference
                .source
                .is_some_and(|incoming| !self.other_secrets.named_in(incoming).is_empty())
        };

        match self.judge_by_history(difference) {
            Verdict::Take if calls_for_secret() => Verdict::Conflict,
            verdict => verdict,
        }
    }

    fn judge_by_history(&self, difference: &Difference) -> Verdict {
        if difference.aspect == Aspect::Order {
            Verdict::Keep
        } else if difference.is_existence() {
            self.judge_existence(difference)
        } else if self.base.has(difference.id) {
            self.judge_with_base(difference)
        } else {
            self.judge_without_base(difference)
        }
    }

    /// Nothing is deleted, and what a person has deleted does not come back.
    fn judge_existence(&self, difference: &Difference) -> Verdict {
        let Some(new) = self.spec.things.get(&difference.id) else {
            return Verdict::Keep;
        };

        if self.base.has(difference.id) {
            Verdict::Keep
        } else if new.kind == Kind::Environment || self.servers.is_new_destination(new) {
            Verdict::Conflict
        } else {
            Verdict::Take
        }
    }

    fn judge_with_base(&self, difference: &Difference) -> Verdict {
        if self.base.is_unchanged(difference, Side::Source) {
            Verdict::Keep
        } else if self.servers.would_redirect(difference) {
            Verdict::Conflict
        } else if difference.is_holding() && difference.source.is_none() {
            // The variable may hold a secret, and people's own requests may use it.
            Verdict::Keep
        } else if self.base.is_unchanged(difference, Side::Target) {
            Verdict::Take
        } else {
            Verdict::Conflict
        }
    }

    fn judge_without_base(&self, difference: &Difference) -> Verdict {
        let steps = difference.steps();
        let only_describes = steps[0] == "examples"
            || steps
                .last()
                .is_some_and(|last| DESCRIBING_MEMBERS.contains(last));
        let is_harmless_addition =
            difference.target.is_none() && (only_describes || difference.is_holding());

        if difference.source.is_none() || steps == [member::FOLDER] {
            Verdict::Keep
        } else if is_harmless_addition && !self.servers.would_redirect(difference) {
            Verdict::Take
        } else {
            Verdict::Conflict
        }
    }

    /// A new thing is held back because of what it sends where, so that is what is shown.
    pub fn report(&self, conflict: &Difference, report: &mut Report) {
        report.add(conflict);
        if !conflict.is_existence() {
            return;
        }

        let new = &self.spec.things[&conflict.id];
        let mut add = |field: &str, incoming: String| {
            report.add_thing(conflict.id).fields.push(ComparedField {
                field: field.into(),
                current: None,
                incoming: Some(incoming),
            });
        };

        for address in servers::addresses(new) {
            add("server", address);
        }
        for name in self.other_secrets.named_in(&new.fields) {
            add("secret", name);
        }
    }
}
