//! Puts differences into words for a person.

use indexmap::IndexMap;
use serde_json::Value;

use super::{Aspect, Difference, Side, Snapshot, member, merge};
use crate::{
    formats::lenient::{list, word},
    model::{ComparedField, ComparedThing, Comparison, Kind, Uuid},
};

/// What would happen to `current` if it became `incoming`.
pub fn compare(incoming: &Snapshot, current: &Snapshot) -> Comparison {
    let mut added = Report::new(incoming, current);
    let mut changed = Report::new(incoming, current);
    let mut removed = Report::new(incoming, current);

    merge(incoming, current, &mut |difference| {
        if !difference.is_existence() {
            changed.add(difference);
        } else if difference.source.is_some() {
            added.add_thing(difference.id);
        } else {
            removed.add_thing(difference.id);
        }
        Side::Source
    });

    Comparison {
        added: added.into_things(),
        changed: changed.into_things(),
        removed: removed.into_things(),
        conflicts: Vec::new(),
    }
}

/// Collects differences by their things.
pub struct Report<'a> {
    source: &'a Snapshot,
    target: &'a Snapshot,
    things: IndexMap<Uuid, ComparedThing>,
}

impl<'a> Report<'a> {
    pub fn new(source: &'a Snapshot, target: &'a Snapshot) -> Self {
        Self {
            source,
            target,
            things: IndexMap::new(),
        }
    }

    pub fn add(&mut self, difference: &Difference) {
        let field = ComparedField {
            field: self.field_name(difference),
            current: difference.target.map(|value| self.show(difference, value)),
            incoming: difference.source.map(|value| self.show(difference, value)),
        };
        self.add_thing(difference.id).fields.push(field);
    }

    /// Adds one of a thing's top-level fields, as the two sides have it.
    pub fn add_member(&mut self, id: Uuid, name: &str) {
        let member_in = |snapshot: &'a Snapshot| snapshot.things.get(&id)?.fields.get(name);
        self.add(&Difference {
            id,
            path: &[name.to_owned()],
            aspect: Aspect::Value,
            source: member_in(self.source),
            target: member_in(self.target),
        });
    }

    /// Adds that only one side has a thing.
    pub fn add_existence(&mut self, id: Uuid) {
        let fields_in = |snapshot: &'a Snapshot| Some(&snapshot.things.get(&id)?.fields);
        self.add(&Difference {
            id,
            path: &[],
            aspect: Aspect::Value,
            source: fields_in(self.source),
            target: fields_in(self.target),
        });
    }

    pub fn add_thing(&mut self, id: Uuid) -> &mut ComparedThing {
        let exists = self.target.things.contains_key(&id);
        let holder = if exists { self.target } else { self.source };
        let entry = &holder.things[&id];

        let of_request = |member: &str, default: &str| {
            let given = entry.fields[member].as_str().unwrap_or(default);
            (entry.kind == Kind::Request).then(|| given.to_owned())
        };
        self.things.entry(id).or_insert_with(|| ComparedThing {
            request_id: (exists && entry.kind == Kind::Request).then_some(id),
            scope_id: id,
            kind: entry.kind,
            name: entry.name().to_owned(),
            method: of_request("method", "GET"),
            url: of_request("url", ""),
            folders: holder.folder_names(id),
            fields: Vec::new(),
        })
    }

    pub fn into_things(self) -> Vec<ComparedThing> {
        self.things.into_values().collect()
    }

    fn field_name(&self, difference: &Difference) -> String {
        if difference.is_existence() {
            return "exists".into();
        }

        let mut steps = difference.steps();
        if difference.aspect == Aspect::Order {
            steps.push("order");
        }
        match steps[..] {
            [member::UPLOADS, id] => format!("{} {}", member::UPLOADS, self.name_of(id)),
            [ref holder @ .., "fileId"] => format!("{}.upload", holder.join(".")),
            _ => steps.join("."),
        }
    }

    fn show(&self, difference: &Difference, value: &Value) -> String {
        if difference.is_existence() {
            return "yes".into();
        }
        if difference.aspect == Aspect::Order {
            let names: Vec<_> = list(value)
                .iter()
                .map(|key| self.name_of(word(key)))
                .collect();
            return names.join("\n");
        }

        match (&difference.steps()[..], value) {
            ([member::FOLDER | member::ENVIRONMENT] | [member::UPLOADS, _] | [.., "fileId"], _) => {
                self.name_of(word(value))
            }
            (_, Value::String(text)) => text.clone(),
            (_, other) => format!("{other:#}"),
        }
    }

    /// The name of the thing or the upload with this id. Any other key is its own name.
    fn name_of(&self, key: &str) -> String {
        let Ok(id) = key.parse::<Uuid>() else {
            return key.to_owned();
        };

        for snapshot in [self.target, self.source] {
            if snapshot.things.contains_key(&id) {
                return snapshot.place(id);
            }
            if let Some(upload) = snapshot.uploads.get(&id) {
                let digest = hex::encode(&id.as_bytes()[..4]);
                return format!("{} ({} bytes, {digest})", upload.name, upload.size);
            }
        }
        key.to_owned()
    }
}
