//! Expanded text that knows which of its spans are secret. What we send is masked by these spans.

use std::{ops::Range, sync::Arc};

use zeroize::Zeroizing;

use super::Escape;
use crate::{
    engine::{
        redact::{KnownSecrets, Pass, View},
        secrets::distinct_bindings,
    },
    model::{Binding, MASK},
};

#[derive(Clone, Default)]
pub struct Resolved {
    pub(super) text: Zeroizing<String>,
    /// In order and not overlapping. Text outside them is plain.
    spans: Vec<Span>,
}

#[derive(Clone)]
struct Span {
    range: Range<usize>,
    kind: SpanKind,
}

#[derive(Clone)]
pub(super) enum SpanKind {
    Secret(Arc<SecretSpan>),
    /// Masked for where it stands, though nobody marked it secret.
    Credential,
    /// A plain override, with its name.
    Override(Arc<str>),
    /// A placeholder that could not be expanded, left as typed.
    Missing,
    /// A placeholder with no value that goes out in a query, where Postman does not encode it.
    SentAsTyped,
}

/// What is known of the secrets in a span.
#[derive(Default)]
pub(super) struct SecretSpan {
    /// The variable that the span stands for. `None` for a value that was computed from secrets.
    name: Option<String>,
    /// Some of the text is not there, so the span's text means nothing.
    pub incomplete: bool,
    pub bindings: Vec<Binding>,
}

impl SecretSpan {
    pub fn named(name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            ..Self::default()
        }
    }
}

/// A stretch of the text: one span, or the plain text between two.
struct Segment<'a> {
    text: &'a str,
    kind: Option<&'a SpanKind>,
}

/// What a view shows for a span.
#[derive(PartialEq)]
enum Shown<'a> {
    Text,
    Mask,
    Placeholder(&'a str),
}

impl SpanKind {
    fn is_masked(&self) -> bool {
        matches!(self, Self::Secret(_) | Self::Credential)
    }

    fn secret(&self) -> Option<&SecretSpan> {
        match self {
            Self::Secret(secret) => Some(secret),
            _ => None,
        }
    }

    fn shown(&self, view: View) -> Shown<'_> {
        match (self, view) {
            (Self::Secret(secret), View::Script) if secret.bindings.is_empty() => Shown::Text,
            (Self::Credential, View::Script) => Shown::Text,
            (Self::Secret(secret), View::Script | View::Portable) => match &secret.name {
                Some(name) => Shown::Placeholder(name),
                None => Shown::Mask,
            },
            (Self::Secret(_) | Self::Credential, _) => Shown::Mask,
            (Self::Override(name), View::Stored) => Shown::Placeholder(name),
            (Self::Override(_) | Self::Missing | Self::SentAsTyped, _) => Shown::Text,
        }
    }

    /// Whether two neighbours show as one. Splitting a URL cuts a value into several spans, and a
    /// credential is one mask whatever it is made of.
    fn continues_into(&self, next: &Self, view: View) -> bool {
        match (self, next) {
            (Self::Secret(this), Self::Secret(next)) => Arc::ptr_eq(this, next),
            (Self::Override(this), Self::Override(next)) => Arc::ptr_eq(this, next),
            _ => self.shown(view) == Shown::Mask && next.shown(view) == Shown::Mask,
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

/// Reading it.
impl Resolved {
    /// The real text.
    pub fn expose(&self) -> &str {
        &self.text
    }

    pub fn masked(&self, view: View) -> String {
        let mask = match view {
            View::Portable => "{{credential}}",
            _ => MASK,
        };
        self.show(view, |_, _| mask.into())
    }

    /// The text for another tool. `stand_in` gives what shows for a credential that is no secret,
    /// from what is shown before it and from its own text.
    pub fn portable(&self, stand_in: impl Fn(&str, &str) -> String) -> String {
        self.show(View::Portable, |before, segment| match segment.kind {
            Some(SpanKind::Credential) => stand_in(before, segment.text),
            _ => "{{credential}}".into(),
        })
    }

    fn show(&self, view: View, mask: impl Fn(&str, Segment) -> String) -> String {
        let mut out = String::new();
        let mut previous: Option<&SpanKind> = None;
        for Segment { text, kind } in self.segments() {
            let is_continued = match (previous, kind) {
                (Some(previous), Some(kind)) => previous.continues_into(kind, view),
                _ => false,
            };
            match kind.map_or(Shown::Text, |kind| kind.shown(view)) {
                Shown::Text => out.push_str(text),
                _ if is_continued => {}
                Shown::Mask => out.push_str(&mask(&out, Segment { text, kind })),
                Shown::Placeholder(name) => out.extend(["{{", name, "}}"]),
            }
            previous = kind;
        }
        out
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.secrets().flat_map(|secret| &secret.bindings)
    }

    /// Whether every view shows it as it is.
    pub fn is_plain(&self) -> bool {
        self.spans.is_empty()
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
        !self.has_missing() && !self.secrets().any(|secret| secret.incomplete)
    }

    /// A text that is incomplete is not, since it may yet be filled.
    pub fn is_surely_empty(&self) -> bool {
        self.is_complete() && self.text.is_empty()
    }

    pub fn starts_with_span(&self) -> bool {
        self.spans.first().is_some_and(|span| span.range.start == 0)
    }

    pub fn ends_with_span(&self) -> bool {
        self.spans
            .last()
            .is_some_and(|span| span.range.end == self.text.len())
    }

    /// The real text of each secret in it.
    pub fn secret_texts(&self) -> impl Iterator<Item = &str> {
        let secret_spans = self
            .spans
            .iter()
            .filter(|span| span.kind.secret().is_some());
        secret_spans.map(|span| &self.text[span.range.clone()])
    }

    /// The real text of each stretch that shows as masks.
    pub fn masked_texts(&self) -> impl Iterator<Item = &str> {
        self.masked_runs().map(|run| self.text_of(run))
    }

    /// Adds what was composed here to what the redactor looks for.
    pub fn add_secrets_to(&self, secrets: &mut KnownSecrets) {
        for run in self.masked_runs() {
            if run.iter().any(|span| span.kind.secret().is_some()) {
                secrets.add_derived(self.text_of(run));
            } else {
                secrets.add_credential(self.text_of(run));
            }
        }
        for span in &self.spans {
            if let Some(secret) = span.kind.secret() {
                secrets.add_bound(
                    &self.text[span.range.clone()],
                    &secret.bindings,
                    Pass::Other,
                );
            }
        }
    }

    fn secrets(&self) -> impl Iterator<Item = &SecretSpan> {
        self.spans.iter().filter_map(|span| span.kind.secret())
    }

    /// Each run of masked spans with nothing between them.
    fn masked_runs(&self) -> impl Iterator<Item = &[Span]> {
        let touch = |left: &Span, right: &Span| {
            left.kind.is_masked() && right.kind.is_masked() && left.range.end == right.range.start
        };
        self.spans
            .chunk_by(touch)
            .filter(|run| run[0].kind.is_masked())
    }

    fn text_of(&self, run: &[Span]) -> &str {
        &self.text[run[0].range.start..run[run.len() - 1].range.end]
    }

    fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        let mut spans = self.spans.iter().peekable();
        let mut done = 0;
        std::iter::from_fn(move || {
            let start = done;
            let span = spans.next_if(|span| span.range.start == start);
            done = match (span, spans.peek()) {
                (Some(span), _) => span.range.end,
                (None, Some(next)) => next.range.start,
                (None, None) if start < self.text.len() => self.text.len(),
                (None, None) => return None,
            };
            Some(Segment {
                text: &self.text[start..done],
                kind: span.map(|span| &span.kind),
            })
        })
    }
}

/// Building it.
impl Resolved {
    /// Text that was computed from `source`, such as Basic credentials. It is masked whole, and
    /// bound as the source is.
    pub fn derived(text: String, source: &Self) -> Self {
        let mut kind = SpanKind::Credential;
        if source.secrets().next().is_some() {
            let secret = SecretSpan {
                name: None,
                incomplete: source.secrets().any(|secret| secret.incomplete),
                bindings: distinct_bindings(source.bindings()),
            };
            kind = SpanKind::Secret(Arc::new(secret));
        }
        let range = 0..text.len();
        Self {
            text: text.into(),
            spans: vec![Span { range, kind }],
        }
    }

    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push(&mut self, other: &Self) {
        self.push_escaped(other, Escape::None);
    }

    pub fn push_escaped(&mut self, other: &Self, escape: Escape) {
        for Segment { text, kind } in other.segments() {
            let start = self.text.len();
            match kind {
                Some(SpanKind::Missing) => self.text.push_str(text),
                Some(SpanKind::SentAsTyped) if escape == Escape::Component => {
                    self.text.push_str(text)
                }
                _ => escape.write(text, &mut self.text),
            }
            if let Some(kind) = kind {
                self.mark_from(start, kind.clone());
            }
        }
    }

    /// Makes a span of the text from `start` to its end.
    pub(super) fn mark_from(&mut self, start: usize, kind: SpanKind) {
        let range = start..self.text.len();
        self.spans.push(Span { range, kind });
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let clip = |position: usize| position.clamp(range.start, range.end) - range.start;
        let first = self
            .spans
            .partition_point(|span| span.range.end < range.start);

        let mut spans = Vec::new();
        for span in &self.spans[first..] {
            if span.range.start > range.end {
                break;
            }
            let clipped = clip(span.range.start)..clip(span.range.end);
            // An empty span at the end of the range belongs to it only if the text ends there too.
            let is_at_very_end =
                span.range.start == self.text.len() && range.end == self.text.len();
            let is_empty_inside =
                span.range.is_empty() && (range.contains(&span.range.start) || is_at_very_end);
            if !clipped.is_empty() || is_empty_inside {
                spans.push(Span {
                    range: clipped,
                    kind: span.kind.clone(),
                });
            }
        }
        Self {
            text: self.text[range].to_owned().into(),
            spans,
        }
    }

    pub fn trimmed(&self) -> Self {
        let end = self.text.trim_ascii_end().len();
        let start = end - self.text.trim_ascii().len();
        self.slice(start..end)
    }

    /// Masks all of it, whatever it came from.
    pub fn concealed(&self) -> Self {
        self.conceal(std::iter::once(0..self.text.len()))
    }

    /// Masks these ranges, which are in order, whatever they came from. Secrets keep their own
    /// spans, and unresolved names stay visible.
    pub fn conceal(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut ranges = ranges.into_iter().peekable();
        let mut out = Self::default();
        out.text.reserve(self.text.len());
        for Segment { text, kind } in self.segments() {
            if matches!(kind, Some(SpanKind::Secret(_) | SpanKind::Missing)) {
                out.push_segment(text, kind);
                continue;
            }
            let end = out.text.len() + text.len();
            while out.text.len() < end {
                let start = out.text.len();
                while ranges.next_if(|range| range.end <= start).is_some() {}
                match ranges.peek() {
                    Some(range) if range.start <= start => {
                        let inside = &self.text[start..range.end.min(end)];
                        out.push_segment(inside, Some(&SpanKind::Credential));
                    }
                    Some(range) => out.push_segment(&self.text[start..range.start.min(end)], kind),
                    None => out.push_segment(&self.text[start..end], kind),
                }
            }
        }
        out
    }

    fn push_segment(&mut self, text: &str, kind: Option<&SpanKind>) {
        let start = self.text.len();
        self.text.push_str(text);
        if let Some(kind) = kind {
            self.mark_from(start, kind.clone());
        }
    }
}
