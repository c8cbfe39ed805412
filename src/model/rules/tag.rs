//! Tags, written `Group/Tag` and compared ignoring case.

use std::collections::{BTreeMap, HashSet};

use crate::model::{Result, name, require};

const MOST_TAGS: usize = 64;

pub fn group(tag: &str) -> &str {
    tag.split('/').next().unwrap_or_default()
}

/// Checks tags, and returns them without repeats and without spaces around their parts.
pub fn normalize(field: &str, tags: &[String]) -> Result<Vec<String>> {
    require!(
        tags.len() <= MOST_TAGS,
        "`{field}` has more than {MOST_TAGS} tags."
    );

    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for (index, tag) in tags.iter().enumerate() {
        let tag = normalize_one(&format!("{field}[{index}]"), tag)?;
        if seen.insert(tag.to_lowercase()) {
            kept.push(tag);
        }
    }
    Ok(kept)
}

fn normalize_one(field: &str, tag: &str) -> Result<String> {
    let parts: Vec<_> = tag.split('/').map(str::trim).collect();
    require!(
        parts.len() == 2 && !parts.contains(&""),
        "`{field}` must be written Group/Tag, such as Region/EU."
    );
    name::check_label(field, tag)?;
    Ok(parts.join("/"))
}

pub fn check_weights(weights: &BTreeMap<String, u32>) -> Result<()> {
    let mut seen = HashSet::new();
    for (group, weight) in weights {
        name::check_label("tagWeights", group)?;
        require!(
            !group.contains('/'),
            "`tagWeights` takes groups, such as Region, and not whole tags."
        );
        require!(
            *weight >= 1,
            "The weight of `{group}` in `tagWeights` must be a whole number from 1."
        );

        let is_new = seen.insert(group.trim().to_lowercase());
        require!(is_new, "`tagWeights` has `{group}` twice, ignoring case.");
    }
    Ok(())
}
