//! Masks secrets in output that arrives in pieces, where a secret may be split across two of them.

use super::{
    View,
    find::Finder,
    needles::{finder_for, margin_for},
    replace::{end_of_hit_at, replace},
};
use crate::engine::secrets::Secret;

pub struct StreamMask {
    finder: Finder,
    margin: usize,
    held: Vec<u8>,
}

impl StreamMask {
    pub fn new(secrets: &[Secret]) -> Self {
        let finder = finder_for(secrets);
        Self {
            margin: margin_for(finder.longest()),
            finder,
            held: Vec::new(),
        }
    }

    /// Returns what is now safe to show. Text that a secret could still grow out of is held back.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<u8> {
        let first_new = self.held.len();
        self.held.extend_from_slice(bytes);

        let mut new_positions = first_new..self.held.len();
        if let Some(last_safe) =
            new_positions.rfind(|at| self.finder.ends_any_match(&self.held, *at))
        {
            return self.release(last_safe + 1);
        }
        if self.held.len() > 2 * self.margin {
            return self.release(self.held.len() - self.margin);
        }
        Vec::new()
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.release(self.held.len())
    }

    fn release(&mut self, end: usize) -> Vec<u8> {
        let hits = self.finder.find(&self.held);
        let end = end_of_hit_at(hits.clone(), end);
        let shown = replace(&self.held, end, hits, View::Reply);
        self.held.drain(..end);
        shown
    }
}
