//! Chooses the new names for a file's variables.
//!
//! No choice depends on the order in the file, so that the environments of one collection, which
//! are imported one by one, come to the same names.

use std::collections::{BTreeSet, HashMap, HashSet};

use sha2::{Digest, Sha256};

use super::names::FileNames;
use crate::{
    formats::draft::Purpose,
    model::{
        limits,
        name::{self, FreeNames},
    },
};

/// The new name for each old name that changes.
pub(super) type Renames = HashMap<String, String>;

/// The new name for every old name, whether or not it changes.
type Candidates<'a> = HashMap<&'a str, String>;

/// What a name is cut to before it gets a suffix.
const MAX_STEM_CHARS: usize = limits::NAME_CHARS - 16;

pub(super) fn plan(names: &FileNames, purpose: Purpose) -> Renames {
    let mut candidates = Candidates::new();
    for old in names.defined.keys().chain(names.undefined.keys()) {
        candidates.insert(old, name::conform(old));
    }

    let mut clashing = clashes_after_conforming(names, &candidates);
    // Only the database minds case, and a run's other files must find the names that they know.
    if purpose == Purpose::Store {
        for scope in &names.by_scope {
            clashing.extend(clashes_by_case(scope, &candidates));
        }
    }

    let mut free = FreeNames::default();
    for candidate in candidates.values() {
        free.reserve(candidate);
    }
    for old in clashing {
        let distinct = free.claim(&with_suffix(&candidates[old], old));
        candidates.insert(old, distinct);
    }

    let mut renames = Renames::new();
    for (old, new) in candidates {
        if old != new {
            renames.insert(old.to_owned(), new);
        }
    }
    renames
}

/// The defined names that would become a name that is in use, as `a b` would beside `a_b`.
fn clashes_after_conforming<'a>(
    names: &'a FileNames,
    candidates: &Candidates,
) -> BTreeSet<&'a str> {
    let old_names = candidates.keys().copied();
    let mut in_use: HashSet<&str> = old_names.filter(|old| name::is_variable(old)).collect();

    let mut clashing = BTreeSet::new();
    for old in names.defined.keys() {
        let new = &candidates[old.as_str()];
        if new != old && !in_use.insert(new) {
            clashing.insert(old.as_str());
        }
    }
    clashing
}

/// The names of one scope that have to give way to another that differs only by case.
fn clashes_by_case<'a>(scope: &'a [String], candidates: &Candidates) -> Vec<&'a str> {
    // A name that is valid as it is keeps its spelling, and among those the one in lower case.
    let mut by_rank: Vec<&str> = scope.iter().map(String::as_str).collect();
    by_rank.sort_by(|left, right| right.cmp(left));
    by_rank.sort_by_key(|old| candidates[old] != *old);

    let mut seen = HashSet::new();
    let mut clashing = Vec::new();
    for old in by_rank {
        if !seen.insert(candidates[old].to_ascii_lowercase()) {
            clashing.push(old);
        }
    }
    clashing
}

/// The suffix comes from the old name alone, so it is the same in every file.
fn with_suffix(candidate: &str, old: &str) -> String {
    let stem = &candidate[..candidate.len().min(MAX_STEM_CHARS)];
    let digest = Sha256::digest(old);
    format!("{stem}_{}", hex::encode(&digest[..2]))
}
