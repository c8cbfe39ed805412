//! What two sides last had in common. It tells which of them has changed a field since.
//!
//! It holds digests and no values, so text that becomes a secret later is not left behind in it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Aspect, Difference, Label, Labels, Side, Snapshot, fields};
use crate::{
    formats::lenient::{list, word},
    model::{Uuid, json},
};

const DIGEST_BYTES: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Base {
    /// Siblings stand in their order.
    things: IndexMap<Uuid, Remembered>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Remembered {
    label: Label,
    /// Of the thing and of each of its parts, in order and by their [`pointer`]s.
    digests: IndexMap<String, String>,
}

impl Base {
    /// Remembers the things that have a label.
    pub fn new(snapshot: &Snapshot, labels: &Labels) -> Self {
        let mut things = IndexMap::new();

        for (id, entry) in &snapshot.things {
            if let Some(label) = labels.get(id) {
                let mut digests = IndexMap::new();
                add_digests(&entry.fields, &mut Vec::new(), &mut digests);

                let label = label.clone();
                things.insert(*id, Remembered { label, digests });
            }
        }
        Self { things }
    }

    /// Goes on remembering a thing that only an earlier base has.
    pub fn carry_over(&mut self, earlier: &Self, id: Uuid) {
        if let Some(remembered) = earlier.things.get(&id) {
            self.things.insert(id, remembered.clone());
        }
    }

    pub fn has(&self, id: Uuid) -> bool {
        self.things.contains_key(&id)
    }

    pub fn labels(&self) -> Labels {
        let things = self.things.iter();
        things
            .map(|(id, thing)| (*id, thing.label.clone()))
            .collect()
    }

    /// Whether it has the thing, and for an order also all that is ordered.
    pub fn knows(&self, difference: &Difference) -> bool {
        let has_all_keys = || {
            self.ranks(difference, Side::Source)
                .all(|rank| rank.is_some())
        };
        self.has(difference.id) && (difference.aspect == Aspect::Value || has_all_keys())
    }

    /// Whether one side is as it was.
    pub fn is_unchanged(&self, difference: &Difference, side: Side) -> bool {
        if difference.aspect == Aspect::Order {
            return self.ranks(difference, side).flatten().is_sorted();
        }

        let thing = self.things.get(&difference.id);
        let remembered = thing.and_then(|thing| thing.digests.get(&pointer(difference.path)));
        remembered == difference.value_of(side).map(digest).as_ref()
    }

    /// Where each key of an order stood.
    fn ranks(&self, difference: &Difference, side: Side) -> impl Iterator<Item = Option<usize>> {
        let keys = difference.value_of(side).map(list).unwrap_or_default();

        keys.iter().map(word).map(move |key| {
            if difference.path.is_empty() {
                return self.things.get_index_of(&key.parse::<Uuid>().ok()?);
            }
            let row = pointer(&[difference.path, &[key.to_owned()]].concat());
            self.things.get(&difference.id)?.digests.get_index_of(&row)
        })
    }
}

fn add_digests(value: &Value, path: &mut Vec<String>, digests: &mut IndexMap<String, String>) {
    digests.insert(pointer(path), digest(value));

    for (key, part) in fields::parts(path, value) {
        path.push(key);
        add_digests(part, path, digests);
        path.pop();
    }
}

/// A path as one text, spelled as a JSON Pointer.
fn pointer(path: &[String]) -> String {
    let steps = path
        .iter()
        .map(|step| step.replace('~', "~0").replace('/', "~1"));
    steps.map(|step| format!("/{step}")).collect()
}

/// Equal values have equal digests, in whatever order their members stand.
fn digest(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    hex::encode(&Sha256::digest(json::text(&sorted))[..DIGEST_BYTES])
}
