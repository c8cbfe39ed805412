//! What the scripts of one execution or run have read.
//!
//! JavaScript's strings do not remember who wrote them. So the server notes each text that it gives
//! to a script, and judges what the script hands back by all that it has read. Scripts of one run
//! share their globals, so nothing is forgotten until the run ends.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use super::{Author, Definition, Destination, Trust, definition::Placeholders, given::ScriptText};
use crate::{
    engine::redact::Escapes,
    model::{Request, template::placeholder_names},
};

/// Past this many names in foreign text, no placeholder of a script gets a secret any more.
const MOST_FOREIGN_NAMES: usize = 10_000;
/// How many layers of escapes are undone in search of placeholders, as a script could undo them.
const ESCAPE_LAYERS: usize = 3;

#[derive(Default)]
pub struct ScriptReads {
    /// The placeholders that the team's text spells.
    team_names: BTreeSet<String>,
    /// The placeholders that a caller's value or a response spells.
    foreign_names: BTreeSet<String>,
    /// The names of the caller's values that were read.
    caller_values: BTreeSet<String>,
    /// Of each such value that holds `?` or `#`: the gist of the text before that.
    cut_paths: BTreeSet<String>,
    /// The hosts that the scripts' sources spell.
    destinations: BTreeSet<Destination>,
}

impl ScriptReads {
    pub fn note_team_text(&mut self, text: &str) {
        for name in placeholder_names(text) {
            self.note_team_name(name);
        }
    }

    pub fn note_team_name(&mut self, name: &str) {
        if !self.team_names.contains(name) {
            self.team_names.insert(name.to_owned());
        }
    }

    pub fn note_destinations_in(&mut self, source: &str) {
        self.destinations.extend(Destination::in_source(source));
    }

    pub fn note_response_text(&mut self, text: &str) {
        self.note_foreign_names(hidden_placeholder_names(text));
    }

    pub fn note_caller_value(&mut self, name: &str, text: &str) {
        self.note_caller_read(name, text);
        self.note_response_text(text);
    }

    /// Notes that a script got a request with the inputs that its caller gave.
    pub fn note_inputs(&mut self, request: &Request, trust: Trust) {
        for given in request.given_texts() {
            if trust == Trust::Restricted {
                self.note_caller_read(given.name, given.text);
            }
            self.note_response_text(given.text);
        }
    }

    /// Notes that a script got a definition's text as it was typed.
    pub fn note_definition(&mut self, definition: &Definition) {
        let Some(text) = definition.text().filter(|_| !definition.is_bound()) else {
            // The script got the definition's own placeholder in place of its text.
            return self.note_team_name(definition.name);
        };
        if definition.author == Author::Caller {
            self.note_caller_read(definition.name, text);
        }

        if let Placeholders::SecretsOnlyFor(trusted) = definition.placeholders {
            // The script that saved it has judged its placeholders already.
            self.team_names.extend(trusted.iter().cloned());
            self.note_foreign_names(&hidden_placeholder_names(text) - trusted);
        } else if definition.author == Author::Team {
            self.note_team_text(text);
        } else {
            self.note_response_text(text);
        }
    }

    /// Notes all that `other` has noted.
    pub fn absorb(&mut self, other: &Self) {
        self.team_names.extend(other.team_names.iter().cloned());
        self.note_foreign_names(other.foreign_names.clone());
        self.caller_values
            .extend(other.caller_values.iter().cloned());
        self.cut_paths.extend(other.cut_paths.iter().cloned());
    }

    fn note_caller_read(&mut self, name: &str, text: &str) {
        self.caller_values.insert(name.to_owned());
        if let Some((before, _)) = text.split_once(['?', '#']) {
            self.cut_paths.insert(gist(before));
        }
    }

    fn note_foreign_names(&mut self, names: BTreeSet<String>) {
        if self.foreign_names.len() <= MOST_FOREIGN_NAMES {
            self.foreign_names.extend(names);
        }
    }

    /// Whether this placeholder, when a script hands it over, may call for a secret.
    pub fn trusts(&self, name: &str) -> bool {
        self.team_names.contains(name)
            && !self.foreign_names.contains(name)
            && self.foreign_names.len() <= MOST_FOREIGN_NAMES
    }

    /// Judges a text that a script saves now.
    pub(super) fn judge(&self, text: &str) -> ScriptText {
        let trusted = placeholder_names(text).filter(|name| self.trusts(name));
        ScriptText {
            author: self.author(),
            trusted_names: trusted.map(str::to_owned).collect(),
        }
    }

    /// Whose text a script's is. At best it is a response's, which may choose an origin.
    pub fn author(&self) -> Author {
        if self.caller_values.is_empty() {
            Author::Response
        } else {
            Author::Caller
        }
    }

    /// The names of the caller's values that were read.
    pub fn caller_values(&self) -> &BTreeSet<String> {
        &self.caller_values
    }

    /// Whether a path that a script made ends where a caller's value has its `?` or `#`.
    pub fn caller_may_have_cut(&self, path: &str) -> bool {
        self.cut_paths.iter().any(|before| {
            if before.is_empty() {
                // A value that starts with the mark would have taken the place of a whole segment.
                !path.ends_with(char::is_alphanumeric)
            } else {
                gist(path).ends_with(before)
            }
        })
    }

    pub fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.destinations.iter()
    }

    /// Whether reading this text would change what a script is trusted with.
    pub fn would_note(text: &str) -> bool {
        !hidden_placeholder_names(text).is_empty()
    }
}

/// What is left of a text however a script trims it, changes its case or makes a slug of it.
fn gist(text: &str) -> String {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    let mut gist = decoded.to_lowercase();
    gist.retain(char::is_alphanumeric);
    gist
}

/// The placeholders in a text, and those that show once its escapes are undone.
fn hidden_placeholder_names(text: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut text = std::borrow::Cow::Borrowed(text);
    for _ in 0..=ESCAPE_LAYERS {
        if text.contains("{{") {
            names.extend(placeholder_names(&text).map(str::to_owned));
        }
        let Some(decoded) = without_one_layer_of_escapes(&text) else {
            break;
        };
        text = decoded.into();
    }
    names
}

fn without_one_layer_of_escapes(text: &str) -> Option<String> {
    let mut decoded: Option<Vec<u8>> = None;
    for escapes in [Escapes::Backslash, Escapes::Percent, Escapes::Html] {
        let current = decoded.as_deref().unwrap_or(text.as_bytes());
        if let Some(next) = escapes.decode(current) {
            decoded = Some(next);
        }
    }
    Some(String::from_utf8_lossy(&decoded?).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_reading(response: &str) -> ScriptReads {
        let mut reads = ScriptReads::default();
        reads.note_team_text("send('{{key}}')");
        reads.note_response_text(response);
        reads
    }

    #[test]
    fn only_a_name_that_the_team_spells_is_trusted() {
        let reads = after_reading(r#"{"key": "{{other}}"}"#);
        assert!(reads.trusts("key"));
        assert!(!reads.trusts("other"));
        assert!(!reads.trusts("unspelled"));
    }

    #[test]
    fn a_response_that_spells_the_name_too_ends_the_trust() {
        for response in [
            "{{key}}",
            "{{ key }}",
            r"\u007b\u007bkey}}",
            r"{{\u006bey}}",
            "%7B%7Bkey%7D%7D",
            "%257B%257Bkey%257D%257D",
            "&#123;&#123;key}}",
        ] {
            assert!(!after_reading(response).trusts("key"), "{response}");
        }
    }
}
