//! Takes the text of secrets out of what was saved before they were secrets.

use aho_corasick::{AhoCorasick, MatchKind};
use serde_json::Value;
use zeroize::Zeroizing;

use super::Keyring;
use crate::model::{StoredValue, Variable, json, percent, template};

/// A short text, or one with no digit such as `password` or `application/json`, is far more often
/// something else. Wiping it everywhere would ruin the versions that it stands in.
const SHORTEST_WITH_A_DIGIT: usize = 8;
const SHORTEST_WITHOUT: usize = 40;

/// Fields that hold an id, a name or one of a few words. With a placeholder in one, the thing could
/// not be read or saved again.
const FIXED_FIELDS: [&str; 18] = [
    "name",
    "method",
    "tags",
    "parentId",
    "folderId",
    "fileId",
    "libraryIds",
    "workspaceEnvironmentId",
    "projectEnvironmentId",
    "type",
    "grant",
    "clientAuth",
    "signatureMethod",
    "in",
    "from",
    "op",
    "httpVersion",
    "redirectMethod",
];

/// Replaces the text of each of some secrets by `{{wiped.NAME}}`.
///
/// That is unresolved, so it blocks a send. The secret's own name could mean another value where
/// the text stood.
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
            {
                for spelling in spellings(text.expose().trim()) {
                    texts.push(spelling);
                    placeholders.push(template::placeholder(&format!("wiped.{}", secret.name)));
                }
            }
        }
        if texts.is_empty() {
            return None;
        }

        let texts = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(texts.iter().map(|text| text.as_bytes()))
            .ok()?;
        Some(Wiper {
            texts,
            placeholders,
        })
    }
}

/// As it is, in a URL, in a JSON string, and in that as a scope's fields store it. There
/// are none for ordinary text.
fn spellings(text: &str) -> Vec<Zeroizing<String>> {
    if !is_distinctive(text) {
        return Vec::new();
    }

    let in_json = escaped_for_json(text);
    let mut spellings = vec![
        Zeroizing::new(percent::encode(text)),
        Zeroizing::new(text.to_owned()),
        escaped_for_json(&in_json),
        in_json,
    ];
    spellings.dedup();
    spellings
}

fn escaped_for_json(text: &str) -> Zeroizing<String> {
    let mut escaped = Zeroizing::new(String::new());
    json::write_escaped(text, &mut escaped);
    escaped
}

fn is_distinctive(text: &str) -> bool {
    let shortest = if text.contains(|character: char| character.is_ascii_digit()) {
        SHORTEST_WITH_A_DIGIT
    } else {
        SHORTEST_WITHOUT
    };
    // A secret that is only a placeholder has no text of its own.
    let is_placeholder = text.starts_with("{{") && text.ends_with("}}");
    text.len() >= shortest && !is_placeholder
}

impl Wiper {
    /// `None` if the text holds none of the secrets.
    pub fn wipe(&self, text: &str) -> Option<String> {
        let holds_one = self.texts.is_match(text);
        holds_one.then(|| self.texts.replace_all(text, &self.placeholders))
    }

    /// The same for the JSON of a scope's fields.
    pub fn wipe_fields(&self, fields: &str) -> Option<String> {
        // Nearly all hold none, and need not be parsed.
        if !self.texts.is_match(fields) {
            return None;
        }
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
    fn a_secret_gives_way_to_a_placeholder_in_any_text_of_the_fields() {
        let wiper = wiper_of("fake\"key-1").unwrap();

        let wiped = wiper.wipe_fields(r#"{"headers":[{"value":"Key fake\"key-1"}]}"#);

        assert_eq!(
            wiped.unwrap(),
            r#"{"headers":[{"value":"Key {{wiped.key}}"}]}"#
        );
    }

    #[test]
    fn it_is_found_as_it_is_typed_into_a_url_or_a_json_body() {
        let wiper = wiper_of("fake/\"key+1").unwrap();

        assert_eq!(
            wiper.wipe("?k=fake%2F%22key%2B1").unwrap(),
            "?k={{wiped.key}}"
        );
        assert_eq!(
            wiper.wipe(r#"["fake/\"key+1"]"#).unwrap(),
            r#"["{{wiped.key}}"]"#
        );
    }

    #[test]
    fn a_field_of_fixed_words_is_left_readable() {
        let wiper = wiper_of("awsSigV4").unwrap();

        assert_eq!(wiper.wipe_fields(r#"{"auth":{"type":"awsSigV4"}}"#), None);
    }

    #[test]
    fn the_signature_method_of_oauth_1_is_left_readable() {
        let wiper = wiper_of("HMAC-SHA256").unwrap();
        let fields = r#"{"auth":{"type":"oauth1","signatureMethod":"HMAC-SHA256"}}"#;

        assert_eq!(wiper.wipe_fields(fields), None);
    }

    #[test]
    fn ordinary_text_is_not_wiped() {
        for text in [
            "",
            "1234567",
            "password",
            "application/json",
            "{{other.name1}}",
        ] {
            assert!(wiper_of(text).is_none(), "{text}");
        }
    }
}
