//! Tells which of a project's things a file or an operation stands for.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::model::{Kind, Uuid};

/// What a thing is called outside the database.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub kind: Kind,
    /// What stays when the thing is renamed or moved: a file's `key`, or an `operationId`.
    pub key: Option<String>,
    /// Where it stands: a file's path, or an operation's method and path.
    pub path: String,
}

pub type Labels = IndexMap<Uuid, Label>;

/// The known id for each provisional one in `incoming`, where there is one. No id is given twice.
///
/// Keys count before paths, and of the known labels an earlier list counts before a later one.
pub fn identify(incoming: &Labels, by_key: &[&Labels], by_path: &[&Labels]) -> HashMap<Uuid, Uuid> {
    let mut matches = Matches::default();
    for known in by_key {
        matches.add(incoming, known, |label| label.key.as_deref());
    }
    for known in by_path {
        matches.add(incoming, known, |label| Some(&label.path));
    }
    matches.ids
}

#[derive(Default)]
struct Matches {
    ids: HashMap<Uuid, Uuid>,
    taken: HashSet<Uuid>,
}

impl Matches {
    fn add(&mut self, incoming: &Labels, known: &Labels, name_of: fn(&Label) -> Option<&str>) {
        let mut free: BTreeMap<(Kind, &str), VecDeque<Uuid>> = BTreeMap::new();
        for (id, label) in known {
            if !self.taken.contains(id)
                && let Some(name) = name_of(label)
            {
                free.entry((label.kind, name)).or_default().push_back(*id);
            }
        }

        for (provisional, label) in incoming {
            if !self.ids.contains_key(provisional)
                && let Some(name) = name_of(label)
                && let Some(id) = free
                    .get_mut(&(label.kind, name))
                    .and_then(VecDeque::pop_front)
            {
                self.ids.insert(*provisional, id);
                self.taken.insert(id);
            }
        }
    }
}
