//! Takes the text of secrets out of what was saved before they were secrets.

use aho_corasick::{AhoCorasick, MatchKind};
use serde_json::Value;

use super::{Keyring, Secret};
use crate::model::{StoredValue, Variable, json};

/// A shorter text, or a plain word such as `password`, is far more often something else. Wiping it
/// everywhere would ruin the versions that it stands in.
const SHORTEST_TEXT: usize = 8;
const LONGEST_WORD: usize = 15;

/// Replaces the text of each of some secrets by its placeholder.
pub struct Wiper {
    texts: AhoCorasick,
    /// In the order of `texts`.
    placeholders: Vec<String>,
}

impl Keyring {
    /// `None` if none of these is a secret whose text can be told from ordinary text.
    pub fn wiper(&self, secrets: &[Variable]) -> Option<Wiper> {
        let mut texts = Vec::new();
        let mut placeholders = Vec::new();
        for secret in secrets {
            if let StoredValue::Secret(sealed) = &secret.value
                && let Ok(text) = self.open(sealed, secret.id)
                && is_distinctive(text.expose().trim())
            {
                texts.push(text);
                placeholders.push(format!("{{{{{}}}}}", secret.name));
            }
        }
        if texts.is_empty() {
            return None;
        }

        let patterns = texts.iter().map(Secret::expose).map(str::trim);
        let texts = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(patterns)
            .ok()?;
        Some(Wiper {
            texts,
            placeholders,
        })
    }
}

/// A secret that is only a placeholder has no text of its own.
fn is_distinctive(text: &str) -> bool {
    let is_word = text.len() <= LONGEST_WORD && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_placeholder = text.starts_with("{{") && text.ends_with("}}");
    text.len() >= SHORTEST_TEXT && !is_word && !is_placeholder
}

impl Wiper {
    /// `None` if the text holds none of the secrets.
    pub fn wipe(&self, text: &str) -> Option<String> {
        let holds_one = self.texts.is_match(text);
        holds_one.then(|| self.texts.replace_all(text, &self.placeholders))
    }

    /// The same for the JSON of a scope's fields.
    pub fn wipe_fields(&self, fields: &str) -> Option<String> {
        let mut fields: Value = serde_json::from_str(fields).ok()?;
        self.wipe_value(&mut fields).then(|| json::text(&fields))
    }

    /// Says whether it changed anything.
    fn wipe_value(&self, value: &mut Value) -> bool {
        let mut has_changed = false;
        match value {
            Value::String(text) => {
                if let Some(wiped) = self.wipe(text) {
                    *text = wiped;
                    has_changed = true;
                }
            }
            Value::Array(items) => {
                for item in items {
                    has_changed |= self.wipe_value(item);
                }
            }
            Value::Object(members) => {
                for (name, member) in members {
                    if !FIXED_FIELDS.contains(&name.as_str()) {
                        has_changed |= self.wipe_value(member);
                    }
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
        has_changed
    }
}

/// Fields that hold an id or one of a few words. With a placeholder they could not be read again.
const FIXED_FIELDS: [&str; 12] = [
    "parentId",
    "folderId",
    "fileId",
    "libraryIds",
    "workspaceEnvironmentId",
    "projectEnvironmentId",
    "type",
    "grant",
    "clientAuth",
    "in",
    "from",
    "op",
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Uuid, VariableOptions};

    fn wiper_of(text: &str) -> Option<Wiper> {
        let keyring = Keyring::ephemeral();
        let mut secret = Variable::new(Uuid::nil(), "key".into(), VariableOptions::default());
        secret.value = StoredValue::Secret(keyring.seal(&text.into(), secret.id));
        keyring.wiper(&[secret])
    }

    #[test]
    fn a_secret_gives_way_to_its_placeholder_in_any_text_of_the_fields() {
        let wiper = wiper_of("fake\"key-1").unwrap();

        let wiped = wiper.wipe_fields(r#"{"headers":[{"value":"Key fake\"key-1"}]}"#);

        assert_eq!(wiped.unwrap(), r#"{"headers":[{"value":"Key {{key}}"}]}"#);
    }

    #[test]
    fn a_field_of_fixed_words_is_left_readable() {
        let wiper = wiper_of("awsSigV4").unwrap();

        assert_eq!(wiper.wipe_fields(r#"{"auth":{"type":"awsSigV4"}}"#), None);
    }

    #[test]
    fn ordinary_text_is_not_wiped() {
        for text in ["", "1234567", "password", "administrator", "{{other.name}}"] {
            assert!(wiper_of(text).is_none(), "{text}");
        }
    }
}
