//! Finds needles in a text and in its decoded views, and maps each match back to the text.
//!
//! Only runs of bytes that could belong to an encoded needle are looked at. That skips most of an ordinary response,
//! and nearly all of the noise that comes from decoding what was never base64.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use memchr::memmem;

use super::{
    decode::{Blob, Escapes},
    needles::{Label, SHORT},
};
use crate::{
    engine::{
        resolve::View,
        response::{Content, Response},
    },
    model::{Header, MASK},
};

/// How many encodings may lie on top of each other. Each layer can triple the work, so long runs get one fewer.
const LAYERS: usize = 4;
const LONG_RUN: usize = 64 << 10;

pub(in crate::engine) struct Finder {
    search: Search,
    labels: Vec<Label>,
    /// The bytes of the needles and of the encodings.
    possible: [bool; 256],
    shortest: usize,
    escapes: &'static [Escapes],
}

/// A finder may serve one execution only, so it must be quick to build.
enum Search {
    /// For a few short needles, an automaton would cost more than the rest of the redaction.
    OneByOne(Vec<memmem::Finder<'static>>),
    Together(AhoCorasick),
}

impl Search {
    fn new(texts: &[&[u8]]) -> Self {
        if texts.len() <= 8 && texts.iter().all(|text| text.len() <= 128) {
            return Self::OneByOne(
                texts
                    .iter()
                    .map(|text| memmem::Finder::new(text).into_owned())
                    .collect(),
            );
        }
        let built = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .prefilter(false)
            .build(texts);
        Self::Together(built.expect("the limits keep needles far below 2 GiB"))
    }

    /// Every match with the index of its needle, overlapping ones too.
    fn each(&self, text: &[u8], mut found: impl FnMut(usize, Range<usize>)) {
        match self {
            Self::Together(automaton) => automaton
                .find_overlapping_iter(text)
                .for_each(|it| found(it.pattern().as_usize(), it.range())),
            Self::OneByOne(needles) => {
                for (index, needle) in needles.iter().enumerate() {
                    let from = |start: usize| needle.find(&text[start..]).map(|at| start + at);
                    std::iter::successors(from(0), |at| from(at + 1))
                        .for_each(|at| found(index, at..at + needle.needle().len()));
                }
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Hit<'a> {
    pub range: Range<usize>,
    pub label: &'a Label,
}

#[derive(Clone, Copy)]
struct Layer {
    depth: usize,
    /// The view may be noise, in which a short needle would turn up by chance.
    noisy: bool,
}

impl Finder {
    pub(super) fn new<'a>(needles: impl Iterator<Item = (&'a [u8], &'a Label)>) -> Self {
        let (texts, labels): (Vec<_>, Vec<_>) =
            needles.map(|(text, label)| (text, label.clone())).unzip();
        let mut possible = std::array::from_fn(|byte| (byte as u8).is_ascii_alphanumeric());
        for byte in texts.iter().copied().flatten().chain(b"%\\&#;+/=_-\r\n\0") {
            possible[usize::from(*byte)] = true;
        }
        let escapes = &[
            Escapes::Backslash,
            Escapes::Percent,
            Escapes::Html,
            Escapes::Filler,
            Escapes::Form,
        ];
        Self {
            search: Search::new(&texts),
            labels,
            shortest: texts.iter().map(|text| text.len()).min().unwrap_or(1),
            escapes: if possible[usize::from(b' ')] {
                escapes
            } else {
                &escapes[..4]
            },
            possible,
        }
    }

    pub(super) fn find(&self, text: &[u8]) -> Vec<Hit<'_>> {
        let mut hits = Vec::new();
        if !self.labels.is_empty() {
            self.look(
                text,
                Layer {
                    depth: 0,
                    noisy: false,
                },
                &mut hits,
            );
        }
        hits
    }

    pub fn holds_secret(&self, text: &str) -> bool {
        self.find(text.as_bytes())
            .iter()
            .any(|hit| hit.label.is_secret())
    }

    /// Moves the end of a truncated body past any secret that it cuts through, so that no reader gets a prefix.
    pub fn extend_past_secret(&self, response: &mut Response) {
        response.end = past_hit(self.find(response.content.bytes()), response.end);
    }

    /// Replaces the secrets in a response itself, so that whatever reads it next finds only masks.
    pub fn mask_in_place(&self, response: &mut Response) {
        for Header { name, value } in &mut response.headers {
            (*name, *value) = (
                self.redact(name, View::Reply),
                self.redact(value, View::Reply),
            );
        }
        for redirect in &mut response.redirects {
            redirect.url = self.redact(&redirect.url, View::Reply);
        }
        let (bytes, hits) = (
            response.content.bytes(),
            self.find(response.content.bytes()),
        );
        if hits.is_empty() {
            return;
        }
        response.end = replace(bytes, response.end, hits.clone(), View::Reply).len();
        let masked = replace(bytes, bytes.len(), hits, View::Reply);
        response.content = match response.content {
            Content::Text(_) => Content::Text(into_text(masked)),
            Content::Binary(_) => Content::Binary(masked),
        };
        response.json = Default::default();
    }

    /// Whether no match can need both the byte at `at` and those after it. A secret of several lines is also matched
    /// line by line, so the end of a line counts, unless it looks like wrapped base64.
    pub(super) fn ends_any_match(&self, text: &[u8], at: usize) -> bool {
        match text[at] {
            _ if self.labels.is_empty() => true,
            b'\n' => !super::decode::wraps(text[..at].strip_suffix(b"\r").unwrap_or(&text[..at])),
            _ => !self.is_possible(text, at),
        }
    }

    fn is_possible(&self, text: &[u8], at: usize) -> bool {
        self.possible[usize::from(text[at])] || (at > 0 && text[at - 1] == b'\\')
    }

    pub fn redact(&self, text: &str, view: View) -> String {
        match self.find(text.as_bytes()) {
            hits if hits.is_empty() => text.to_owned(),
            hits => into_text(replace(text.as_bytes(), text.len(), hits, view)),
        }
    }

    fn look<'a>(&'a self, text: &[u8], layer: Layer, hits: &mut Vec<Hit<'a>>) {
        for run in runs(text.len(), self.shortest, |at| self.is_possible(text, at)) {
            let (part, first) = (&text[run.clone()], hits.len());
            self.search.each(part, |needle, range| {
                if range.len() >= SHORT || (!layer.noisy && is_word(part, range.clone())) {
                    let label = &self.labels[needle];
                    let overlaps =
                        |last: &Range<usize>| range.start < last.end && last.start < range.end;
                    match hits[first..]
                        .last_mut()
                        .filter(|last| last.label == label && overlaps(&last.range))
                    {
                        Some(last) => {
                            last.range =
                                last.range.start.min(range.start)..last.range.end.max(range.end)
                        }
                        None => hits.push(Hit { range, label }),
                    }
                }
            });
            if layer.depth + usize::from(part.len() > LONG_RUN) < LAYERS {
                self.look_beneath(
                    part,
                    Layer {
                        depth: layer.depth + 1,
                        ..layer
                    },
                    hits,
                );
            }
            shift(&mut hits[first..], run.start);
        }
    }

    fn look_beneath<'a>(&'a self, text: &[u8], layer: Layer, hits: &mut Vec<Hit<'a>>) {
        if text
            .iter()
            .any(|byte| matches!(byte, b'%' | b'\\' | b'&' | b'+' | b'\r' | b'\n' | 0))
        {
            for escapes in self
                .escapes
                .iter()
                .filter(|it| **it != Escapes::Form || text.contains(&b'+'))
            {
                let Some(decoded) = escapes.decode(text) else {
                    continue;
                };
                let first = hits.len();
                self.look(&decoded, layer, hits);
                if hits.len() > first {
                    escapes.map_back(text, hits[first..].iter_mut().map(|hit| &mut hit.range));
                }
            }
        }
        let mut decoded = Vec::new();
        for blob in [Blob::Base64, Blob::Hex] {
            for run in runs(text.len(), blob.digits_for(self.shortest), |at| {
                blob.digit(text[at]).is_some()
            }) {
                decoded.reserve(run.len());
                for start in run.start..run.start + blob.group() {
                    blob.decode(&text[start..run.end], &mut decoded);
                    let clean =
                        self.shortest < SHORT && start == run.start && is_printable(&decoded);
                    let first = hits.len();
                    self.look(
                        &decoded,
                        Layer {
                            noisy: layer.noisy || !clean,
                            ..layer
                        },
                        hits,
                    );
                    for hit in &mut hits[first..] {
                        let Range {
                            start: from,
                            end: to,
                        } = blob.map_back(&hit.range);
                        // Padding would tell the secret's length.
                        let padding = text[start + to..]
                            .iter()
                            .take(2)
                            .take_while(|byte| **byte == b'=')
                            .count();
                        hit.range = start + from
                            ..start
                                + to
                                + if matches!(blob, Blob::Base64) {
                                    padding
                                } else {
                                    0
                                };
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
            return Some(std::mem::replace(&mut start, end + 1)..end);
        }
        None
    })
}

fn shift(hits: &mut [Hit], by: usize) {
    hits.iter_mut()
        .for_each(|hit| hit.range = hit.range.start + by..hit.range.end + by);
}

fn is_word(text: &[u8], range: Range<usize>) -> bool {
    let neighbours = [text[..range.start].last(), text.get(range.end)];
    !neighbours
        .into_iter()
        .flatten()
        .any(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

fn is_printable(bytes: &[u8]) -> bool {
    str::from_utf8(bytes)
        .is_ok_and(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace()))
}

impl Label {
    fn is_secret(&self) -> bool {
        !matches!(self, Self::Token | Self::Override(_))
    }
}

/// The spans to replace for a view, in order. Those that overlap become one.
fn merge(mut hits: Vec<Hit>, view: View) -> Vec<Hit> {
    hits.retain(|hit| match hit.label {
        Label::Secret => true,
        Label::Token => matches!(view, View::Stored | View::Report),
        Label::Override(_) => view == View::Stored,
    });
    hits.sort_by_key(|hit| (hit.range.start, std::cmp::Reverse(hit.range.end)));
    hits.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps {
            kept.range.end = kept.range.end.max(next.range.end);
            if !matches!(next.label, Label::Override(_)) {
                kept.label = next.label;
            }
        }
        overlaps
    });
    hits
}

/// `at`, or the end of the match that it falls inside.
pub(super) fn past_hit(hits: Vec<Hit>, at: usize) -> usize {
    merge(hits, View::Stored)
        .iter()
        .find(|hit| hit.range.start < at && at < hit.range.end)
        .map_or(at, |hit| hit.range.end)
}

/// `text` up to `end`, with the hits replaced. A hit that starts before `end` is replaced whole.
pub(super) fn replace(text: &[u8], end: usize, hits: Vec<Hit>, view: View) -> Vec<u8> {
    let is_json = matches!(text.trim_ascii_start().first(), Some(b'{' | b'[' | b'"'));
    let (mut out, mut done) = (Vec::with_capacity(end), 0);
    for Hit { range, label } in merge(hits, view)
        .into_iter()
        .take_while(|hit| hit.range.start < end)
    {
        if range.end <= done {
            continue;
        }
        let before = text.get(done..range.start).unwrap_or_default();
        let cut = if is_json {
            unfinished_escape(before)
        } else {
            0
        };
        out.extend_from_slice(&before[..before.len() - cut]);
        match label {
            Label::Override(name) => out.extend_from_slice(format!("{{{{{name}}}}}").as_bytes()),
            _ => out.extend_from_slice(MASK.as_bytes()),
        }
        // A match that ends on the backslash of an escape takes the escaped character too.
        let masked = &text[range.start.max(done) - cut..range.end];
        done = text
            .len()
            .min(range.end + usize::from(is_json && unfinished_escape(masked) == 1));
    }
    out.extend_from_slice(text.get(done..end).unwrap_or_default());
    out
}

/// The length of a JSON escape that `text` ends in the middle of. Left before a mask, it would break the JSON.
fn unfinished_escape(text: &[u8]) -> usize {
    let digits = text
        .iter()
        .rev()
        .take(3)
        .take_while(|byte| byte.is_ascii_hexdigit())
        .count();
    let tail = if text[..text.len() - digits].ends_with(b"\\u") {
        digits + 1
    } else {
        0
    };
    let backslashes = text[..text.len() - tail]
        .iter()
        .rev()
        .take_while(|byte| **byte == b'\\')
        .count();
    if backslashes % 2 == 1 { tail + 1 } else { 0 }
}

/// A needle in another encoding can match part of a character, and leave the rest of it behind.
pub(super) fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
