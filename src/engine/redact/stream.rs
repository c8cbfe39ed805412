//! Masks secrets in output that arrives in pieces, where a secret may be split across two of them.

use super::{
    Needles,
    find::{Finder, replace},
};
use crate::engine::{Secret, resolve::View};

pub struct StreamMask {
    finder: Finder,
    margin: usize,
    held: Vec<u8>,
}

impl StreamMask {
    pub fn new(secrets: &[Secret]) -> Self {
        let mut needles = Needles::default();
        secrets
            .iter()
            .for_each(|secret| needles.add_secret(secret.expose()));
        Self {
            finder: needles.build(),
            margin: needles.margin(),
            held: Vec::new(),
        }
    }

    /// Returns what is now safe to show. Text that a secret could still grow out of is held back.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<u8> {
        let old = self.held.len();
        self.held.extend_from_slice(bytes);
        match (old..self.held.len())
            .rev()
            .find(|at| self.finder.ends_any_match(&self.held, *at))
        {
            Some(at) => self.release(at + 1),
            None if self.held.len() > 2 * self.margin => {
                self.release(self.held.len() - self.margin)
            }
            None => Vec::new(),
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.release(self.held.len())
    }

    fn release(&mut self, end: usize) -> Vec<u8> {
        let hits = self.finder.find(&self.held);
        let end = super::find::past_hit(hits.clone(), end);
        let shown = replace(&self.held, end, hits, View::Reply);
        self.held.drain(..end);
        shown
    }
}
