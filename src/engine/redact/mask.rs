//! The whole search: the bound passes, then one pass for everything else.

use std::{borrow::Cow, sync::Arc};

use super::{
    KnownSecrets, View,
    bound::{BoundMask, BoundTexts},
    find::Finder,
    known::Texts,
    needles::{Label, Needles},
    replace::{Hit, replace},
    tokens::token_ranges,
};
use crate::engine::secrets::Secrecy;

pub struct Mask {
    pub(super) bound: Arc<BoundMask>,
    /// It reads only text that `bound` has masked.
    pub(super) last_pass: Finder,
}

impl Mask {
    pub(super) fn new(bound: Arc<BoundMask>, texts: &Texts) -> Self {
        let mut needles = Needles::default();
        for (text, label) in texts {
            if let Some(needle) = bound.needle_for(&text.0) {
                needles.add(&needle, label);
            }
        }
        Self {
            bound,
            last_pass: needles.build(),
        }
    }

    pub fn redact(&self, text: &str, view: View) -> String {
        let text = self.bound.mask_text(text);
        self.last_pass.redact(&text, view).into_owned()
    }

    /// For a body or a message that the bound passes have masked.
    pub(super) fn hits_in_content(
        &self,
        bytes: &[u8],
        token_label: &'static Label,
    ) -> Vec<Hit<'_>> {
        let mut hits = self.last_pass.find(bytes);
        for range in token_ranges(bytes) {
            let label = token_label;
            hits.push(Hit { range, label });
        }
        hits
    }

    /// The secrecy of the most secret thing that the text holds.
    pub fn secrecy_of(&self, text: &str) -> Secrecy {
        if let Cow::Owned(_) = self.bound.mask_text(text) {
            return Secrecy::Marked;
        }
        let hits = self.last_pass.find(text.as_bytes());
        let found = hits.iter().map(|hit| hit.label.secrecy());
        found.max().unwrap_or(Secrecy::Plain)
    }

    /// Whether some pass finds more in bytes as they came than in the text that they were read as.
    pub(super) fn decoding_hides_a_secret(&self, original: &[u8], decoded: &[u8]) -> bool {
        let mut original = original.to_vec();
        let mut decoded = decoded.to_vec();
        for finder in self.bound.finders().chain([&self.last_pass]) {
            let in_original = finder.find(&original);
            let in_decoded = finder.find(&decoded);
            if in_original.len() > in_decoded.len() {
                return true;
            }
            original = replace(&original, original.len(), in_original, View::Reply);
            decoded = replace(&decoded, decoded.len(), in_decoded, View::Reply);
        }
        false
    }
}

/// The mask of a session's last execution. The requests of a run mostly have the same secrets.
#[derive(Default)]
pub struct LastMask(Option<BuiltMask>);

struct BuiltMask {
    texts: Texts,
    bound: BoundTexts,
    mask: Mask,
}

impl LastMask {
    pub(super) fn for_secrets(&mut self, secrets: KnownSecrets) -> &Mask {
        self.0
            .take_if(|last| last.texts != secrets.texts || last.bound != secrets.bound);
        let built = self.0.get_or_insert_with(|| BuiltMask {
            mask: secrets.mask(),
            texts: secrets.texts,
            bound: secrets.bound,
        });
        &built.mask
    }
}
