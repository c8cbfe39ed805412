//! Which secrets to look for in a text that is being replaced. Opening all of a workspace's secrets
//! is too slow for every save.

use std::collections::BTreeMap;

use crate::model::template::placeholder_names;

/// An edit that adds more placeholders than this is no replacement of a credential by its name.
const MOST_NEW_NAMES: usize = 100;

pub(super) enum Suspects<'a> {
    None,
    Named(Vec<&'a str>),
    All,
}

impl<'a> Suspects<'a> {
    /// Those whose placeholder the new text has more often than the old one.
    pub fn named_anew(old: &'a str, new: &'a str) -> Self {
        let mut added: BTreeMap<&str, isize> = BTreeMap::new();
        for name in placeholder_names(new) {
            *added.entry(name).or_default() += 1;
        }
        for name in placeholder_names(old) {
            *added.entry(name).or_default() -= 1;
        }
        added.retain(|_, count| *count > 0);

        if (1..=MOST_NEW_NAMES).contains(&added.len()) {
            Self::Named(added.into_keys().collect())
        } else {
            Self::None
        }
    }
}
