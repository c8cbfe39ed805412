//! The secrets that an execution has met so far.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{
    bound::{BoundMask, BoundTexts, Pass},
    growing::GrowingMask,
    mask::Mask,
    needles::{Label, SHORT, Wiped, longest_encoding, margin_for, whole_and_lines},
    tokens::token_ranges,
};
use crate::{
    engine::{
        http::Response,
        secrets::{Secrecy, add_bindings},
    },
    model::{Binding, credentials},
};

/// What nobody marked secret is looked for only from this many bytes, so that `lang=en` does not
/// spoil a response.
const SHORTEST_CREDENTIAL: usize = 12;
/// A plain override is replaced in history only from this many bytes, unless its name is that of a
/// credential.
const SHORTEST_OVERRIDE: usize = 8;

/// What the last pass looks for.
pub(super) type Texts = BTreeMap<Wiped<String>, Label>;

#[derive(Default)]
pub struct KnownSecrets {
    pub(super) texts: Texts,
    pub(super) bound: BoundTexts,
    /// Built from `bound` when first needed.
    bound_mask: OnceLock<Arc<BoundMask>>,
    /// Built when [`Self::secrecy_of`] is first asked, and then kept up to date.
    growing_mask: Option<GrowingMask>,
    /// The bindings of the secrets that have gone out.
    carried: Vec<Binding>,
    /// Something was bound after the execution's own response was last masked.
    has_new_bound: bool,
}

impl KnownSecrets {
    pub fn add_secret(&mut self, secret: &str, secrecy: Secrecy) {
        let label = match secrecy {
            Secrecy::Plain => return,
            Secrecy::ByName => Label::SecretByName,
            Secrecy::Marked => Label::Secret,
        };
        for text in whole_and_lines(secret) {
            self.insert(text, label.clone());
        }
    }

    /// Adds a secret that no capture, assertion or script may read. With no binding it does nothing.
    pub fn add_bound(&mut self, secret: &str, bindings: &[Binding], pass: Pass) {
        if !bindings.is_empty() && self.bound.add(secret, bindings, pass) {
            self.bound_mask = OnceLock::new();
            self.growing_mask = None;
            self.has_new_bound = true;
        }
    }

    pub fn add_override(&mut self, name: &str, value: &str) {
        if value.len() >= SHORTEST_OVERRIDE || credentials::is_credential(name, value) {
            self.insert(value, Label::Override(name.to_owned()));
        }
    }

    /// Adds text that was made from a secret. A short one tells no more than the secret's own match.
    pub fn add_derived(&mut self, text: &str) {
        if text.len() >= SHORT {
            self.insert_unless_secret(text);
        }
    }

    /// Adds text that is masked for where it stood, such as a cookie's value.
    pub fn add_credential(&mut self, text: &str) {
        if text.trim().len() >= SHORTEST_CREDENTIAL {
            self.insert_unless_secret(text);
        }
    }

    /// Adds the credentials in a header, which a body may repeat.
    pub fn add_credentials_in_header(&mut self, name: &str, value: &str) {
        for range in credentials::in_header(name, value) {
            self.add_credential(value[range].trim_matches('"'));
        }
    }

    /// Adds the credentials in a response's headers, and in those of its redirects.
    pub fn add_credentials_in_head(&mut self, response: &Response) {
        let of_redirects = response.redirects.iter().flat_map(|hop| &hop.headers);
        for header in response.headers.iter().chain(of_redirects) {
            if !credentials::in_header(&header.name, &header.value).is_empty() {
                let value = self.bound_mask().mask_text(&header.value).into_owned();
                self.add_credentials_in_header(&header.name, &value);
            }
        }
    }

    /// Adds the tokens that a response issues, such as its `access_token`.
    pub fn add_issued_tokens(&mut self, response: &Response) {
        self.add_tokens_in(response.body.with_margin());
        for message in response.messages() {
            self.add_tokens_in(&message.data);
        }
    }

    /// Returns whether there were any.
    pub(super) fn add_tokens_in(&mut self, text: &[u8]) -> bool {
        let label = self.label_of_issued_tokens();
        let mut ranges = token_ranges(text);
        ranges.retain(|range| range.len() >= SHORTEST_CREDENTIAL);
        for range in &ranges {
            self.insert(
                &String::from_utf8_lossy(&text[range.clone()]),
                label.clone(),
            );
        }
        !ranges.is_empty()
    }

    /// Once a bound secret has gone out, the tokens that come back are secret even to the caller.
    pub(super) fn label_of_issued_tokens(&self) -> &'static Label {
        if self.carried.is_empty() {
            &Label::Token
        } else {
            &Label::Secret
        }
    }

    /// Notes that secrets with these bindings are going out.
    pub fn note_carried(&mut self, bindings: &[Binding]) {
        add_bindings(&mut self.carried, bindings);
    }

    /// The bindings that a secret output of this execution inherits.
    pub fn carried(&self) -> &[Binding] {
        &self.carried
    }

    /// How far past the size limit a response must be read.
    pub fn margin(&self) -> usize {
        let lengths = self.texts.keys().map(|text| text.0.len());
        // Each bound pass drops the end of a margin that was cut, so each needs room of its own.
        margin_for(lengths.max().unwrap_or(0)) + self.bound.margin()
    }

    /// How many bytes a body that ended early has to lose. `None` with no secret in reach.
    pub fn margin_at_early_end(&self) -> Option<usize> {
        let mut longest = 0;
        for (text, label) in &self.texts {
            if label.secrecy().is_secret() {
                longest = longest.max(text.0.len());
            }
        }
        let margin = longest_encoding(longest) + self.bound.margin();
        self.has_secrets().then_some(margin)
    }

    pub fn has_secrets(&self) -> bool {
        !self.bound.is_empty() || self.texts.values().any(|label| label.secrecy().is_secret())
    }

    pub fn bound_mask(&self) -> &Arc<BoundMask> {
        self.bound_mask.get_or_init(|| Arc::new(self.bound.build()))
    }

    /// Builds the whole search. That takes time, so keep the result while nothing is added.
    pub fn mask(&self) -> Mask {
        Mask::new(self.bound_mask().clone(), &self.texts)
    }

    /// The secrecy of the most secret thing that the text holds. Unlike [`Self::mask`], this stays
    /// cheap when secrets are added between calls.
    pub fn secrecy_of(&mut self, text: &str) -> Secrecy {
        let bound = self.bound_mask().clone();
        let build = || GrowingMask::new(bound, self.texts.clone());
        self.growing_mask.get_or_insert_with(build).secrecy_of(text)
    }

    /// Masks the bound secrets in the execution's own response that were met after it arrived.
    pub fn mask_new_bound_secrets(&mut self, response: &mut Response) {
        if std::mem::take(&mut self.has_new_bound) {
            self.bound_mask().mask_response(response);
        }
    }

    /// Notes that the execution's own response has just been masked.
    pub fn note_own_response_masked(&mut self) {
        self.has_new_bound = false;
    }

    /// A value that is secret only by its name stays so, wherever a request puts it.
    fn insert_unless_secret(&mut self, text: &str) {
        self.insert_if(text, Label::Secret, |known| !known.secrecy().is_secret());
    }

    fn insert(&mut self, text: &str, label: Label) {
        self.insert_if(text, label.clone(), |known| label < *known);
    }

    fn insert_if(&mut self, text: &str, label: Label, replaces: impl Fn(&Label) -> bool) {
        let key = Wiped(text.to_owned());
        if !self.texts.get(&key).is_none_or(replaces) {
            return;
        }

        if let Some(growing_mask) = &mut self.growing_mask
            && label.secrecy().is_secret()
        {
            growing_mask.add(text, &label);
        }
        self.texts.insert(key, label);
    }
}
