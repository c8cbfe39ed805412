//! Matches the names that a person types against the things that a server lists.

use anyhow::bail;
use serde::Deserialize;

use crate::model::Uuid;

/// How many names an error offers as choices.
const MOST_CHOICES: usize = 20;

/// A workspace, project, environment, folder, request or release, as a list shows it.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    pub id: Uuid,
    #[serde(alias = "version")]
    pub name: String,
    pub project_id: Option<Uuid>,
    #[serde(alias = "folderId")]
    pub parent_id: Option<Uuid>,
}

impl Named {
    /// What follows this thing's name or id in `path`, if the path starts with either. A name may
    /// hold `/` itself, so a path cannot simply be split.
    pub fn rest_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        strip_name(path, &self.name).or_else(|| strip_name(path, &self.id.to_string()))
    }
}

impl AsRef<Named> for Named {
    fn as_ref(&self) -> &Named {
        self
    }
}

fn strip_name<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    let (head, rest) = path.split_at_checked(name.len())?;
    if head.to_lowercase() != name.to_lowercase() {
        return None;
    }
    if rest.is_empty() {
        return Some(rest);
    }
    rest.strip_prefix('/')
}

/// The one thing among `known` that has this name or id.
pub fn find<'a>(noun: &str, typed: &str, known: &'a [Named]) -> anyhow::Result<&'a Named> {
    let matches = known
        .iter()
        .filter(|named| named.rest_of(typed) == Some(""))
        .collect();
    only_match(noun, typed, matches, known)
}

/// The one match, or an error that offers `choices`. A match that is spelt exactly as typed beats
/// one in another case.
pub fn only_match<T: AsRef<Named>>(
    noun: &str,
    typed: &str,
    mut matches: Vec<T>,
    choices: &[Named],
) -> anyhow::Result<T> {
    let is_exact = |found: &T| typed.contains(&found.as_ref().name);
    if matches.iter().any(is_exact) {
        matches.retain(is_exact);
    }

    if matches.len() > 1 {
        let lines = list_with_ids(&matches);
        bail!("more than one {noun} matches `{typed}`. Use an id in place of the name:\n{lines}");
    }
    match matches.pop() {
        Some(found) => Ok(found),
        None => bail!("no {noun} matches `{typed}`. {}", offer(choices)),
    }
}

fn list_with_ids(matches: &[impl AsRef<Named>]) -> String {
    let mut lines = Vec::new();
    for found in matches {
        let Named { id, name, .. } = found.as_ref();
        lines.push(format!("  {id}  {name}"));
    }
    lines.join("\n")
}

fn offer(choices: &[Named]) -> String {
    if choices.is_empty() {
        return "There are none".to_owned();
    }
    let names: Vec<&str> = choices
        .iter()
        .take(MOST_CHOICES)
        .map(|choice| choice.name.as_str())
        .collect();
    format!("There are: {}", names.join(", "))
}
