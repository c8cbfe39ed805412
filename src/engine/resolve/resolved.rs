//! Expanded text that knows which of its spans are secret. Masking what we send reads these spans.

use std::{ops::Range, sync::Arc};

use zeroize::Zeroizing;

use super::Escape;
use crate::model::{Binding, MASK};

#[derive(Clone, Default)]
pub(in crate::engine) struct Resolved {
    pub(super) text: Zeroizing<String>,
    /// In order and not overlapping. Text outside them is plain.
    pub(super) spans: Vec<Span>,
}

#[derive(Clone)]
pub(in crate::engine) struct Span {
    pub range: Range<usize>,
    pub kind: SpanKind,
}

#[derive(Clone)]
pub(in crate::engine) enum SpanKind {
    Secret(Arc<Taint>),
    /// Masked for where it stands, though nobody marked it secret.
    Credential,
    Override(Arc<str>),
    /// A placeholder that could not be expanded, left as typed.
    Missing,
}

/// What is known of the secrets in a span.
#[derive(Default)]
pub(in crate::engine) struct Taint {
    /// Some of the text is not there, so the span's text means nothing.
    pub incomplete: bool,
    /// The variable that the span stands for. Empty for a derived value.
    pub name: String,
    pub bindings: Vec<Binding>,
}

pub(in crate::engine) fn add_bindings<'a>(
    to: &mut Vec<Binding>,
    more: impl IntoIterator<Item = &'a Binding>,
) {
    for binding in more {
        if !to.contains(binding) {
            to.push(binding.clone());
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine) enum View {
    /// For the caller, who knows their own overrides.
    Reply,
    /// For history, which shows `{{name}}` where an override stood.
    Stored,
    /// For the reports of a file's run: as history, but with plain overrides as they were sent.
    Report,
    /// For a script: real text, but a bound secret's placeholder.
    Script,
    /// For an export: placeholders for secrets.
    Portable,
}

impl SpanKind {
    pub fn is_masked(&self) -> bool {
        matches!(self, Self::Secret(_) | Self::Credential)
    }

    /// The name of the placeholder that a view shows in place of the span, or an empty one for the mask.
    fn stand_in(&self, view: View) -> Option<&str> {
        match (self, view) {
            (Self::Secret(taint), View::Script) => {
                (!taint.bindings.is_empty()).then_some(&taint.name)
            }
            (Self::Credential, View::Script) => None,
            (Self::Secret(taint), View::Portable) => Some(&taint.name),
            (Self::Secret(_) | Self::Credential, _) => Some(""),
            (Self::Override(name), View::Stored) => Some(name),
            (Self::Override(_) | Self::Missing, _) => None,
        }
    }

    /// Whether two neighbours show as one. Splitting a URL cuts a value into several spans, and a credential is one
    /// mask whatever it is made of.
    fn continues_into(&self, next: &Self, view: View) -> bool {
        match (self, next) {
            (Self::Secret(a), Self::Secret(b)) => Arc::ptr_eq(a, b),
            (Self::Override(a), Self::Override(b)) => Arc::ptr_eq(a, b),
            _ => self.stand_in(view) == Some("") && next.stand_in(view) == Some(""),
        }
    }
}

impl From<&str> for Resolved {
    fn from(text: &str) -> Self {
        Self {
            text: text.to_owned().into(),
            spans: Vec::new(),
        }
    }
}

impl Resolved {
    /// Text computed from `parts`, such as Basic credentials. It is masked whole and tainted as they are.
    pub fn derived(text: String, parts: &[&Self]) -> Self {
        let taints: Vec<_> = parts.iter().flat_map(|part| part.taints()).collect();
        let kind = if taints.is_empty() {
            SpanKind::Credential
        } else {
            let mut all = Taint {
                incomplete: taints.iter().any(|taint| taint.incomplete),
                ..Taint::default()
            };
            add_bindings(
                &mut all.bindings,
                taints.iter().flat_map(|taint| &taint.bindings),
            );
            SpanKind::Secret(Arc::new(all))
        };
        Self {
            spans: vec![Span {
                range: 0..text.len(),
                kind,
            }],
            text: text.into(),
        }
    }

    /// The real text.
    pub fn expose(&self) -> &str {
        &self.text
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn taints(&self) -> impl Iterator<Item = &Taint> {
        self.spans.iter().filter_map(|span| {
            if let SpanKind::Secret(taint) = &span.kind {
                Some(&**taint)
            } else {
                None
            }
        })
    }

    pub fn secret_spans(&self) -> impl Iterator<Item = (&str, &Taint)> {
        self.segments().filter_map(|(text, kind)| {
            if let SpanKind::Secret(taint) = kind? {
                Some((text, &**taint))
            } else {
                None
            }
        })
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.taints().flat_map(|taint| &taint.bindings)
    }

    pub fn has_masked(&self) -> bool {
        self.spans.iter().any(|span| span.kind.is_masked())
    }

    pub fn has_missing(&self) -> bool {
        self.spans
            .iter()
            .any(|span| matches!(span.kind, SpanKind::Missing))
    }

    /// Whether the text is all there, so that it can be judged.
    pub fn is_complete(&self) -> bool {
        !self.has_missing() && !self.taints().any(|taint| taint.incomplete)
    }

    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push(&mut self, other: &Self) {
        self.push_escaped(other, Escape::None);
    }

    pub fn push_escaped(&mut self, other: &Self, escape: Escape) {
        for (text, kind) in other.segments() {
            let start = self.text.len();
            if matches!(kind, Some(SpanKind::Missing)) {
                Escape::None
            } else {
                escape
            }
            .write(text, &mut self.text);
            self.spans.extend(kind.map(|kind| Span {
                range: start..self.text.len(),
                kind: kind.clone(),
            }));
        }
    }

    /// An empty span at the end of `range` belongs to the slice only if the text ends there too.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let clip = |at: usize| at.clamp(range.start, range.end) - range.start;
        let inside = |span: &&Span| match span.range.is_empty() {
            true => {
                range.contains(&span.range.start)
                    || (span.range.start, range.end) == (self.text.len(), self.text.len())
            }
            false => clip(span.range.start) < clip(span.range.end),
        };
        let clipped = |span: &Span| Span {
            range: clip(span.range.start)..clip(span.range.end),
            kind: span.kind.clone(),
        };
        let first = self
            .spans
            .partition_point(|span| span.range.end < range.start);
        let near = self.spans[first..]
            .iter()
            .take_while(|span| span.range.start <= range.end);
        Self {
            spans: near.filter(inside).map(clipped).collect(),
            text: self.text[range].to_owned().into(),
        }
    }

    pub fn trimmed(&self) -> Self {
        let end = self.text.trim_ascii_end().len();
        self.slice(end - self.text.trim_ascii().len()..end)
    }

    /// Masks these ranges, which are in order, whatever they came from. Unresolved names stay visible.
    pub fn conceal(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        let (mut out, mut done) = (Self::default(), 0);
        let mut ranges = ranges.into_iter().peekable();
        for (text, kind) in self.segments() {
            let end = done + text.len();
            if matches!(kind, Some(SpanKind::Secret(_) | SpanKind::Missing)) {
                out.spans.extend(kind.map(|kind| Span {
                    range: done..end,
                    kind: kind.clone(),
                }));
                done = end;
            }
            while done < end {
                while ranges.next_if(|range| range.end <= done).is_some() {}
                let (stop, kind) = match ranges.peek() {
                    Some(range) if range.start <= done => {
                        (range.end.min(end), Some(SpanKind::Credential))
                    }
                    next => (
                        next.map_or(end, |range| range.start.min(end)),
                        kind.cloned(),
                    ),
                };
                out.spans.extend(kind.map(|kind| Span {
                    range: done..stop,
                    kind,
                }));
                done = stop;
            }
        }
        out.text = self.text.clone();
        out
    }

    pub fn concealed(&self) -> Self {
        self.conceal(std::iter::once(0..self.text.len()))
    }

    pub fn masked(&self, view: View) -> String {
        let mut out = String::new();
        let mut previous: Option<&SpanKind> = None;
        for (text, kind) in self.segments() {
            match kind.and_then(|kind| kind.stand_in(view)) {
                None => out.push_str(text),
                Some(_)
                    if previous
                        .zip(kind)
                        .is_some_and(|(last, this)| last.continues_into(this, view)) => {}
                Some("") => out.push_str(MASK),
                Some(name) => out.extend(["{{", name, "}}"]),
            }
            previous = kind;
        }
        out
    }

    /// Each run of masked text, and whether a marked secret is in it.
    pub fn masked_runs(&self) -> impl Iterator<Item = (&str, bool)> {
        let joined = |a: &Span, b: &Span| {
            a.kind.is_masked() && b.kind.is_masked() && a.range.end == b.range.start
        };
        self.spans
            .chunk_by(joined)
            .filter(|run| run[0].kind.is_masked())
            .map(|run| {
                let marked = run
                    .iter()
                    .any(|span| matches!(span.kind, SpanKind::Secret(_)));
                (
                    &self.text[run[0].range.start..run[run.len() - 1].range.end],
                    marked,
                )
            })
    }

    fn segments(&self) -> impl Iterator<Item = (&str, Option<&SpanKind>)> {
        let starts = std::iter::once(0).chain(self.spans.iter().map(|span| span.range.end));
        let spans = self.spans.iter().map(Some).chain([None]);
        starts.zip(spans).flat_map(|(start, span)| {
            let gap = &self.text[start..span.map_or(self.text.len(), |span| span.range.start)];
            let marked = span.map(|span| (&self.text[span.range.clone()], Some(&span.kind)));
            (!gap.is_empty())
                .then_some((gap, None))
                .into_iter()
                .chain(marked)
        })
    }
}
