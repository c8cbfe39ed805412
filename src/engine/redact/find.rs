//! Finds needles in a text and in its decoded views, and maps each match back to the text.
//!
//! Only runs of bytes that could belong to an encoded needle are looked at. That skips most of an
//! ordinary response, and nearly all of the noise that comes from decoding what was never base64.

use std::{borrow::Cow, ops::Range};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use memchr::memmem;

use super::{
    View,
    decode::{Blob, Escapes, wraps},
    needles::{Label, SHORT},
    replace::{Hit, into_text, replace},
};

/// How many encodings may lie on top of each other.
const LAYERS: usize = 4;
/// Each layer can triple the work, so a run that is longer than this gets one layer fewer.
const LONG_RUN: usize = 64 << 10;
/// The bytes that the encodings use, beside letters and digits.
const ENCODING_BYTES: &[u8] = b"%\\&#;+/=_-\r\n\0";
/// `Form` is last, so that it can be left out.
const ALL_ESCAPES: &[Escapes] = &[
    Escapes::Backslash,
    Escapes::Percent,
    Escapes::Html,
    Escapes::Filler,
    Escapes::Form,
];

pub struct Finder {
    matcher: Matcher,
    /// One for each needle.
    labels: Vec<Label>,
    /// By byte: whether a needle or an encoding uses it.
    possible: [bool; 256],
    shortest: usize,
    longest: usize,
    escapes: &'static [Escapes],
}

/// Where a search stands among the decoded views of a text.
#[derive(Clone, Copy, Default)]
struct Decoding {
    depth: usize,
    /// The view may be noise, in which a short needle would turn up by chance.
    noisy: bool,
}

impl Finder {
    pub fn new(needles: &[&[u8]], labels: Vec<Label>) -> Self {
        let mut possible = std::array::from_fn(|byte| (byte as u8).is_ascii_alphanumeric());
        for byte in needles.iter().copied().flatten().chain(ENCODING_BYTES) {
            possible[usize::from(*byte)] = true;
        }
        // The form encoding differs from the percent encoding only in how it writes a space.
        let escapes = if possible[usize::from(b' ')] {
            ALL_ESCAPES
        } else {
            &ALL_ESCAPES[..ALL_ESCAPES.len() - 1]
        };
        let lengths = needles.iter().map(|needle| needle.len());
        Self {
            matcher: Matcher::new(needles),
            labels,
            possible,
            shortest: lengths.clone().min().unwrap_or(1),
            longest: lengths.max().unwrap_or(0),
            escapes,
        }
    }

    /// The length of the longest needle.
    pub fn longest(&self) -> usize {
        self.longest
    }

    pub fn find(&self, text: &[u8]) -> Vec<Hit<'_>> {
        let mut hits = Vec::new();
        if !self.labels.is_empty() {
            self.search(text, Decoding::default(), &mut hits);
        }
        hits
    }

    pub fn finds_any(&self, text: &str) -> bool {
        !self.find(text.as_bytes()).is_empty()
    }

    /// The text is borrowed exactly when nothing was found in it.
    pub fn redact<'t>(&self, text: &'t str, view: View) -> Cow<'t, str> {
        let hits = self.find(text.as_bytes());
        if hits.is_empty() {
            return Cow::Borrowed(text);
        }
        Cow::Owned(into_text(replace(text.as_bytes(), text.len(), hits, view)))
    }

    /// Whether no match can need both the byte at `at` and those after it.
    pub fn ends_any_match(&self, text: &[u8], at: usize) -> bool {
        if self.labels.is_empty() {
            return true;
        }
        // A secret of several lines is also matched line by line, so the end of a line counts,
        // unless it looks like wrapped base64.
        if text[at] == b'\n' {
            let line = &text[..at];
            return !wraps(line.strip_suffix(b"\r").unwrap_or(line));
        }
        !self.is_possible(text, at)
    }

    fn is_possible(&self, text: &[u8], at: usize) -> bool {
        self.possible[usize::from(text[at])] || (at > 0 && text[at - 1] == b'\\')
    }

    fn search<'a>(&'a self, text: &[u8], decoding: Decoding, hits: &mut Vec<Hit<'a>>) {
        for run in runs(text.len(), self.shortest, |at| self.is_possible(text, at)) {
            let part = &text[run.clone()];
            let first_new = hits.len();
            self.search_as_is(part, decoding, hits);

            let layers_used = decoding.depth + usize::from(part.len() > LONG_RUN);
            if layers_used < LAYERS {
                let deeper = Decoding {
                    depth: decoding.depth + 1,
                    ..decoding
                };
                self.search_under_escapes(part, deeper, hits);
                self.search_in_blobs(part, deeper, hits);
            }
            for hit in &mut hits[first_new..] {
                hit.range = run.start + hit.range.start..run.start + hit.range.end;
            }
        }
    }

    fn search_as_is<'a>(&'a self, text: &[u8], decoding: Decoding, hits: &mut Vec<Hit<'a>>) {
        let first_new = hits.len();
        self.matcher.for_each_match(text, |needle, range| {
            let is_short = range.len() < SHORT;
            if is_short && (decoding.noisy || !is_whole_word(text, &range)) {
                return;
            }
            let label = &self.labels[needle];
            // Joining at once keeps the list short for a needle such as `aaaaaa` in a run of `a`.
            match hits[first_new..].last_mut() {
                Some(last) if last.label == label && overlap(&last.range, &range) => {
                    last.range = last.range.start.min(range.start)..last.range.end.max(range.end);
                }
                _ => hits.push(Hit { range, label }),
            }
        });
    }

    fn search_under_escapes<'a>(
        &'a self,
        text: &[u8],
        decoding: Decoding,
        hits: &mut Vec<Hit<'a>>,
    ) {
        let starts_escape =
            |byte: &u8| matches!(byte, b'%' | b'\\' | b'&' | b'+' | b'\r' | b'\n' | 0);
        if !text.iter().any(starts_escape) {
            return;
        }
        for escapes in self.escapes {
            if *escapes == Escapes::Form && !text.contains(&b'+') {
                continue;
            }
            let Some(decoded) = escapes.decode(text) else {
                continue;
            };
            let first_new = hits.len();
            self.search(&decoded, decoding, hits);
            if hits.len() > first_new {
                let ranges = hits[first_new..].iter_mut().map(|hit| &mut hit.range);
                escapes.map_back(text, ranges);
            }
        }
    }

    fn search_in_blobs<'a>(&'a self, text: &[u8], decoding: Decoding, hits: &mut Vec<Hit<'a>>) {
        let mut decoded = Vec::new();
        for blob in [Blob::Base64, Blob::Hex] {
            let fewest_digits = blob.digits_for(self.shortest);
            for run in runs(text.len(), fewest_digits, |at| {
                blob.digit(text[at]).is_some()
            }) {
                decoded.reserve(run.len());
                // A secret can start at any digit, so each alignment is decoded.
                for start in run.start..run.start + blob.group() {
                    blob.decode(&text[start..run.end], &mut decoded);
                    let is_clean =
                        self.shortest < SHORT && start == run.start && is_printable(&decoded);
                    let noisy = decoding.noisy || !is_clean;

                    let first_new = hits.len();
                    self.search(&decoded, Decoding { noisy, ..decoding }, hits);
                    for hit in &mut hits[first_new..] {
                        let digits = blob.map_back(&hit.range);
                        let end = start + digits.end;
                        hit.range = start + digits.start..end + padding(blob, &text[end..]);
                    }
                }
            }
        }
    }
}

/// A finder may serve one execution only, so it must be quick to build.
enum Matcher {
    /// For a few short needles, an automaton would cost more than the rest of the redaction.
    OneByOne(Vec<memmem::Finder<'static>>),
    Together(AhoCorasick),
}

impl Matcher {
    fn new(needles: &[&[u8]]) -> Self {
        if needles.len() <= 8 && needles.iter().all(|needle| needle.len() <= 128) {
            let finders = needles
                .iter()
                .map(|needle| memmem::Finder::new(needle).into_owned());
            return Self::OneByOne(finders.collect());
        }
        let automaton = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .prefilter(false)
            .build(needles)
            .expect("the limits keep needles far below 2 GiB");
        Self::Together(automaton)
    }

    /// Reports every match with the index of its needle, overlapping ones too.
    fn for_each_match(&self, text: &[u8], mut report: impl FnMut(usize, Range<usize>)) {
        match self {
            Self::Together(automaton) => {
                for found in automaton.find_overlapping_iter(text) {
                    report(found.pattern().as_usize(), found.range());
                }
            }
            Self::OneByOne(finders) => {
                for (index, finder) in finders.iter().enumerate() {
                    let mut from = 0;
                    while let Some(offset) = finder.find(&text[from..]) {
                        let start = from + offset;
                        report(index, start..start + finder.needle().len());
                        from = start + 1;
                    }
                }
            }
        }
    }
}

/// The longest runs of positions that are `inside`, if they have at least `least`.
fn runs(
    length: usize,
    least: usize,
    inside: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        while start + least <= length {
            // Looking from the far end of the window skips most positions.
            if let Some(gap) = (start..start + least).rev().find(|at| !inside(*at)) {
                start = gap + 1;
                continue;
            }
            let end = (start + least..length)
                .find(|at| !inside(*at))
                .unwrap_or(length);
            let run = start..end;
            start = end + 1;
            return Some(run);
        }
        None
    })
}

/// The length of the padding that `rest` starts with. Left unmasked, it would tell a secret's length.
fn padding(blob: Blob, rest: &[u8]) -> usize {
    match blob {
        Blob::Base64 => rest
            .iter()
            .take(2)
            .take_while(|byte| **byte == b'=')
            .count(),
        Blob::Hex => 0,
    }
}

fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

fn is_whole_word(text: &[u8], range: &Range<usize>) -> bool {
    let is_word_byte = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let before = text[..range.start].last();
    let after = text.get(range.end);
    !before.is_some_and(is_word_byte) && !after.is_some_and(is_word_byte)
}

fn is_printable(bytes: &[u8]) -> bool {
    let is_control = |character: char| character.is_control() && !character.is_whitespace();
    str::from_utf8(bytes).is_ok_and(|text| !text.contains(is_control))
}
