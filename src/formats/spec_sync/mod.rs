//! Brings a newer version of an OpenAPI document into a project, and keeps what people made of it.

mod labels;
mod parameters;
mod record;
mod rules;
mod secrets;
mod servers;
mod spec;

use std::collections::{HashMap, HashSet};

pub use self::record::SpecRecord;
use self::{
    record::{Declined, Place},
    rules::{Rules, Verdict},
    spec::Spec,
};
use super::{
    draft::Draft,
    snapshot::{self, Base, Report, Side, Snapshot, id_of, member},
};
use crate::model::{ComparedThing, Comparison, Kind, Uuid, json};

pub struct SpecSync<'a> {
    pub project: &'a Snapshot,
    /// By the project or the folder that stands for each document.
    pub records: HashMap<Uuid, SpecRecord>,
    /// The requests that were made together with the project.
    pub first_requests: HashSet<Uuid>,
    pub taken: Taken,
}

/// The things whose conflicts the document wins.
pub enum Taken {
    All,
    Of(HashSet<Uuid>),
}

impl Taken {
    fn contains(&self, id: Uuid) -> bool {
        match self {
            Self::All => true,
            Self::Of(ids) => ids.contains(&id),
        }
    }
}

pub struct Synced {
    pub comparison: Comparison,
    /// Its new things have provisional ids.
    pub project: Snapshot,
    /// The project or the folder that stands for the document.
    pub root: Uuid,
    spec: Snapshot,
    earlier: SpecRecord,
    dropped: HashSet<Uuid>,
    declined: Declined,
}

struct Decided {
    merged: Snapshot,
    conflicts: Vec<ComparedThing>,
}

impl SpecSync<'_> {
    pub fn merge(mut self, draft: &Draft) -> Synced {
        let mut spec = Spec::new(draft);
        let document = id_of_content(&spec.snapshot);
        let root = self.choose_root(&spec);
        let record = self.records.remove(&root);
        let is_first_sync = record.is_none();
        let mut earlier = record.unwrap_or_default();

        spec.fit_to(self.project, root, &earlier.base);
        let spec = spec.snapshot;
        let target = self.ready_for_merge(&spec, &earlier);
        let mut declined = std::mem::take(&mut earlier.declined);
        declined.forget_unless_of(document);

        let decided = self.decide(&spec, &target, &earlier.base, &mut declined);
        let mut project = decided.merged;
        self.fit_new_things_in(&mut project, &spec);

        let mut comparison = snapshot::compare(&project, self.project);
        comparison.added.retain(|thing| thing.kind != Kind::Folder);
        comparison.conflicts = decided.conflicts;

        let mut dropped = self.dropped_requests(&spec, &earlier);
        if is_first_sync {
            dropped.extend(self.requests_of_an_earlier_import(&spec));
        }

        let mut removed = Report::new(&spec, self.project);
        for id in self.project.ids_of(Kind::Request) {
            if dropped.contains(&id) && !earlier.dropped.contains(&id) {
                project.things[&id].set("deprecated", Some(true.into()));
                removed.add_thing(id);
            }
        }
        comparison.removed = removed.into_things();

        Synced {
            comparison,
            project,
            root,
            spec,
            earlier,
            dropped,
            declined,
        }
    }

    /// Adds each new conflict to `declined`, and takes out those that are now taken.
    fn decide(
        &self,
        spec: &Snapshot,
        target: &Snapshot,
        base: &Base,
        declined: &mut Declined,
    ) -> Decided {
        let rules = Rules::new(spec, target, base);
        let mut conflicts = Report::new(spec, target);

        let merged = snapshot::merge(spec, target, &mut |difference| {
            let is_taken = self.taken.contains(difference.id);

            match rules.judge(difference) {
                Verdict::Take => Side::Source,
                Verdict::Keep if is_taken && declined.places.remove(&Place::of(difference)) => {
                    Side::Source
                }
                Verdict::Keep => Side::Target,
                Verdict::Conflict if is_taken => Side::Source,
                Verdict::Conflict => {
                    rules.report(difference, &mut conflicts);
                    declined.places.insert(Place::of(difference));
                    Side::Target
                }
            }
        });

        Decided {
            merged: merged.snapshot,
            conflicts: conflicts.into_things(),
        }
    }

    /// The one whose last document has most in common with this one, or else the project.
    fn choose_root(&self, spec: &Spec) -> Uuid {
        let project = self.project.project_id().unwrap_or_default();
        let mut best = project;
        let mut most_shared = 0;

        for id in self.project.things.keys() {
            let shared = self
                .records
                .get(id)
                .map_or(0, |record| spec.requests_shared_with(&record.base));
            if shared > most_shared {
                best = *id;
                most_shared = shared;
            }
        }
        best
    }

    /// The project, without what would only look like a person's change.
    fn ready_for_merge(&self, spec: &Snapshot, earlier: &SpecRecord) -> Snapshot {
        let mut project = self.project.clone();
        for (id, request) in &mut project.things {
            let Some(operation) = spec.things.get(id) else {
                continue;
            };

            // An operation that is back is no longer deprecated for having been gone.
            if earlier.dropped.contains(id) {
                request.set("deprecated", operation.fields.get("deprecated").cloned());
            }
            parameters::follow_renames(*id, operation, request, &earlier.base);
        }
        project
    }

    /// A new request selects the environments that all the document's other requests select. A new
    /// folder is made only if something goes into it.
    fn fit_new_things_in(&self, merged: &mut Snapshot, spec: &Snapshot) {
        let is_new = |id: &Uuid| !self.project.things.contains_key(id);
        let new_requests: Vec<Uuid> = merged.ids_of(Kind::Request).filter(is_new).collect();

        for link in [member::ENVIRONMENT, member::WORKSPACE_ENVIRONMENT] {
            let others = spec
                .ids_of(Kind::Request)
                .filter_map(|id| self.project.things.get(&id));
            let mut selections = others.map(|request| request.fields.get(link));
            let first = selections.next().flatten();

            if selections.all(|selection| selection == first) {
                for id in &new_requests {
                    merged.things[id].set(link, first.cloned());
                }
            }
        }

        let filled = merged.children();
        merged.things.retain(|id, entry| {
            entry.kind != Kind::Folder || !is_new(id) || filled.contains_key(&Some(*id))
        });
    }

    fn dropped_requests(&self, spec: &Snapshot, earlier: &SpecRecord) -> HashSet<Uuid> {
        let was_in_spec = |id: &Uuid| earlier.base.has(*id) || earlier.dropped.contains(id);
        let requests = self.project.ids_of(Kind::Request);
        requests
            .filter(|id| was_in_spec(id) && !spec.things.contains_key(id))
            .collect()
    }

    /// With no base, a request of the document has to be told from one that a person added or copied.
    fn requests_of_an_earlier_import(&self, spec: &Snapshot) -> Vec<Uuid> {
        let operation_ids: HashSet<&str> = spec
            .things
            .values()
            .filter_map(labels::operation_id)
            .collect();

        let mut ids: Vec<Uuid> = self.project.ids_of(Kind::Request).collect();
        ids.retain(|id| {
            let request = &self.project.things[id];
            let was_imported = match labels::operation_id(request) {
                Some(operation) => !operation_ids.contains(operation),
                None => self.first_requests.contains(id) && labels::is_under_base_url(request),
            };
            was_imported && !spec.things.contains_key(id)
        });
        ids
    }
}

impl Synced {
    /// Whether the document drops operations, and has none that the project knows.
    pub fn seems_unrelated(&self, stored: &Snapshot) -> bool {
        let mut operations = self.spec.ids_of(Kind::Request);
        !self.comparison.removed.is_empty() && !operations.any(|id| stored.things.contains_key(&id))
    }

    /// Gives the new things their final ids, and returns the record to store with them.
    pub fn settle(&mut self, stored: &Snapshot) -> SpecRecord {
        let new_ids = self.project.ids_for_new_things(stored);
        self.project.replace_ids(&new_ids);
        self.spec.replace_ids(&new_ids);

        for thing in &mut self.comparison.added {
            thing.scope_id = new_ids[&thing.scope_id];
            thing.request_id = (thing.kind == Kind::Request).then_some(thing.scope_id);
        }

        // A request that was held back is offered again. One that a person deleted is not.
        let mut labels = labels::of_all(&self.spec);
        labels.retain(|id, label| {
            label.kind != Kind::Request
                || self.project.things.contains_key(id)
                || self.earlier.base.has(*id)
        });

        let mut base = Base::new(&self.spec, &labels);
        for id in &self.dropped {
            base.carry_over(&self.earlier.base, *id);
        }

        SpecRecord {
            url: self.earlier.url.take(),
            base,
            dropped: std::mem::take(&mut self.dropped),
            declined: std::mem::take(&mut self.declined),
        }
    }
}

/// The same for two documents that make the same project, however they are laid out.
fn id_of_content(spec: &Snapshot) -> Uuid {
    let fields: Vec<_> = spec.things.values().map(|thing| &thing.fields).collect();
    id_of(&[json::text(&fields).as_bytes()])
}
