//! A search to which secrets are added between uses, as when a script sets a thousand of them.
//!
//! A search cannot be extended, only built anew. So this keeps several, each at most half the size
//! of the one before it. A text is then built into a new one only a few times, however many follow.

use std::sync::Arc;

use super::{
    bound::BoundMask,
    known::Texts,
    mask::Mask,
    needles::{Label, Wiped},
};
use crate::engine::secrets::Secrecy;

pub struct GrowingMask {
    bound: Arc<BoundMask>,
    /// Largest first. There is always one, which also stands for the bound passes.
    layers: Vec<Layer>,
    /// What is in no layer yet.
    added: Texts,
}

struct Layer {
    texts: Texts,
    mask: Mask,
}

impl GrowingMask {
    pub fn new(bound: Arc<BoundMask>, texts: Texts) -> Self {
        let mask = Mask::new(bound.clone(), &texts);
        Self {
            bound,
            layers: vec![Layer { texts, mask }],
            added: Texts::new(),
        }
    }

    /// The label takes the place of any earlier one, so it must be no less secret.
    pub fn add(&mut self, text: &str, label: &Label) {
        self.added.insert(Wiped(text.to_owned()), label.clone());
    }

    /// The secrecy of the most secret thing that the text holds.
    pub fn secrecy_of(&mut self, text: &str) -> Secrecy {
        if !self.added.is_empty() {
            self.build_layer();
        }
        let found = self.layers.iter().map(|layer| layer.mask.secrecy_of(text));
        found.max().unwrap_or(Secrecy::Plain)
    }

    fn build_layer(&mut self) {
        let mut texts = std::mem::take(&mut self.added);
        while let Some(mut older) = self
            .layers
            .pop_if(|last| last.texts.len() < 2 * texts.len())
        {
            older.texts.append(&mut texts);
            texts = older.texts;
        }

        let mask = Mask::new(self.bound.clone(), &texts);
        self.layers.push(Layer { texts, mask });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::redact::KnownSecrets;

    #[test]
    fn a_thousand_secrets_take_few_layers_and_each_is_found() {
        let bound = KnownSecrets::default().bound_mask().clone();
        let mut mask = GrowingMask::new(bound, Texts::new());
        let secret = |number| format!("fake-secret-{number}-end");

        for number in 0..1000 {
            assert!(mask.secrecy_of(&secret(number)) == Secrecy::Plain);
            mask.add(&secret(number), &Label::Secret);
        }

        for number in 0..1000 {
            assert!(mask.secrecy_of(&secret(number)) == Secrecy::Marked);
        }
        assert!(mask.layers.len() <= 10);
    }
}
