//! Masks a body that is passed on in pieces, with the same passes as a whole one.
//!
//! Each pass holds back a margin whose length depends only on the lengths of the secrets. So what
//! has been passed on never tells whether the held bytes could be the start of one.

use super::{
    KnownSecrets, Mask, Redacted, View,
    needles::{Label, margin_for},
    replace::{Hit, end_of_hit_at, replace},
};

/// This much of what was passed on is searched again, since an encoding or the name of a token may
/// have begun there.
const CONTEXT: usize = 256;

/// A pass waits for this many times its margin, so that few bytes are searched twice.
const MARGINS_IN_A_WINDOW: usize = 3;

pub struct PieceMask {
    pub(super) mask: Mask,
    pub(super) token_label: &'static Label,
    /// One for each bound pass, and one for the last pass.
    windows: Vec<Window>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PieceEnd {
    /// A secret may go on in the next piece.
    Open,
    /// It ends a message, or the body.
    Closed,
}

struct Window {
    bytes: Vec<u8>,
    /// How many of them have been passed on already.
    context: usize,
    margin: usize,
}

impl PieceMask {
    pub fn new(secrets: &KnownSecrets) -> Self {
        let mask = secrets.mask();
        let finders = mask.bound.finders().chain([&mask.last_pass]);
        let windows = finders.map(|finder| Window {
            bytes: Vec::new(),
            context: 0,
            margin: margin_for(finder.longest()),
        });
        Self {
            windows: windows.collect(),
            token_label: secrets.label_of_issued_tokens(),
            mask,
        }
    }

    /// About how many bytes [`Self::push`] would search for a piece of this length.
    pub fn bytes_to_search(&self, length: usize, end: PieceEnd) -> usize {
        let first = &self.windows[0];
        first.ready(first.held() + length, end)
    }

    /// Returns what is now safe to pass on, which may be nothing.
    pub fn push(&mut self, piece: &[u8], end: PieceEnd) -> Redacted<Vec<u8>> {
        let mut finders = self.mask.bound.finders();
        let mut passed = piece.to_vec();
        for window in &mut self.windows {
            passed = match finders.next() {
                Some(finder) => window.push(passed, end, |bytes| finder.find(bytes)),
                None => window.push(passed, end, |bytes| {
                    self.mask.hits_in_content(bytes, self.token_label)
                }),
            };
        }
        Redacted(passed)
    }
}

impl Window {
    fn held(&self) -> usize {
        self.bytes.len() - self.context
    }

    /// How many of so many held bytes can be passed on.
    fn ready(&self, held: usize, end: PieceEnd) -> usize {
        match end {
            PieceEnd::Closed => held,
            PieceEnd::Open if held < self.margin * MARGINS_IN_A_WINDOW => 0,
            PieceEnd::Open => held - self.margin,
        }
    }

    fn push<'h>(
        &mut self,
        piece: Vec<u8>,
        end: PieceEnd,
        find: impl Fn(&[u8]) -> Vec<Hit<'h>>,
    ) -> Vec<u8> {
        self.bytes.extend(piece);
        let wanted = self.ready(self.held(), end);
        if wanted == 0 {
            return Vec::new();
        }

        let mut hits = find(&self.bytes);
        hits.retain(|hit| hit.range.end > self.context);
        for hit in &mut hits {
            hit.range = hit.range.start.saturating_sub(self.context)..hit.range.end - self.context;
        }
        let length = end_of_hit_at(hits.clone(), wanted);
        let passed = replace(&self.bytes[self.context..], length, hits, View::Stored);

        let done = self.context + length;
        self.context = match end {
            PieceEnd::Open => done.min(CONTEXT),
            PieceEnd::Closed => 0,
        };
        self.bytes.drain(..done - self.context);
        passed
    }
}
