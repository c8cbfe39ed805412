//! Writes out one text: each value is escaped for where it stands, and secrets get their spans.

use std::{ops::Range, sync::Arc};

use super::{Expansion, Trace, uses::refusal};
use crate::{
    engine::{
        http::breaks_header,
        secrets::add_bindings,
        variables::{
            Author, Definition,
            resolve::{
                Context, Escape, Node, Piece, Place, PlainValues, Resolved,
                arrays::{self, Joiner},
                resolved::{SecretSpan, SpanKind},
                written::Stretch,
            },
        },
    },
    model::Level,
};

/// How the values of one text are written.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub plain_values: PlainValues,
    /// An array is written as `1,2`, and not as JSON.
    pub joins_arrays: bool,
}

pub(super) struct Writer<'w, 'r, 'a> {
    expansion: &'w mut Expansion<'r, 'a>,
    style: Style,
    context: &'w mut Context,
    out: &'w mut Resolved,
    /// Set while a secret or an override is being written. It takes in all that is nested in it.
    open_span: Option<SecretSpan>,
    trace: Trace,
}

/// Where the walk through nested values stands.
#[derive(Clone, Copy)]
struct Nesting<'a> {
    escape: Escape,
    /// The text is pasted where it would have been escaped. A quote in it does not count as the end
    /// of its string, or else the secret in the next string would go unescaped.
    is_pasted: bool,
    /// The variable that the request's own text uses.
    outermost: Option<&'a str>,
    /// The definition whose text is being written.
    innermost: Option<&'a Definition<'a>>,
}

impl<'w, 'r, 'a> Writer<'w, 'r, 'a> {
    pub fn new(
        expansion: &'w mut Expansion<'r, 'a>,
        style: Style,
        context: &'w mut Context,
        out: &'w mut Resolved,
    ) -> Self {
        Self {
            expansion,
            style,
            context,
            out,
            open_span: None,
            trace: Trace::default(),
        }
    }

    pub fn write(mut self, pieces: &[Piece]) -> Trace {
        let top = Nesting {
            escape: Escape::None,
            is_pasted: false,
            outermost: None,
            innermost: None,
        };
        self.write_pieces(pieces, top);
        self.trace
    }

    fn write_pieces(&mut self, pieces: &[Piece], nesting: Nesting<'a>) {
        for piece in pieces {
            self.write_piece(piece, nesting);
        }
    }

    fn write_piece(&mut self, piece: &Piece, nesting: Nesting<'a>) {
        let nodes = &self.expansion.resolver.nodes;
        match piece {
            Piece::Text(text) => self.write_text(text, nesting),
            Piece::Generated { generator, value } => {
                let written = &mut self.expansion.findings.written;
                written.generators.insert(generator.to_string());
                self.write_text(value, nesting.into_value(*self.context));
            }
            Piece::Use { node, .. } => self.write_node(&nodes[*node], nesting),
            Piece::Picked {
                node, picked_by, ..
            } => self.write_picked(&nodes[*node], *picked_by, nesting),
            Piece::NamePart { .. } => {}
            Piece::Missing { name, raw } => self.write_missing(name, raw, nesting),
            Piece::Withheld { node, raw } => {
                self.expansion.warn_of_withheld(nodes[*node].name);
                self.write_text(raw, nesting);
            }
            Piece::Refused { node, raw, cause } => {
                let refusal = refusal(nodes[*node].name, *cause);
                self.expansion.findings.fail(refusal);
                self.write_unexpanded(raw);
            }
            Piece::Faulty(raw) | Piece::Unbuilt { raw, .. } => self.write_unexpanded(raw),
        }
    }

    fn write_node(&mut self, node: &Node<'a>, nesting: Nesting<'a>) {
        // A value that is empty all the way down can be used an exponential number of times.
        let Some(winner) = node.winner.filter(|_| node.weight > 0) else {
            return;
        };

        let start = self.out.text.len();
        let needs_span = node.secret || winner.level == Level::Override;
        let opens_span = needs_span && self.open_span.is_none();
        if opens_span {
            self.open_span = Some(SecretSpan::named(node.name));
        }
        if let Some(span) = &mut self.open_span {
            span.incomplete |= winner.text().is_none();
            add_bindings(&mut span.bindings, &winner.bindings);
        }

        self.write_value(node, winner, nesting);

        if winner.author == Author::Caller {
            self.trace.note_caller_text(node.name, self.since(start));
        }
        if winner.is_bound() {
            self.trace.bound_ranges.push(self.since(start));
        }
        if let Some(span) = self.open_span.take_if(|_| opens_span) {
            let kind = if node.secret {
                SpanKind::Secret(Arc::new(span))
            } else {
                SpanKind::Override(node.name.into())
            };
            self.out.mark_from(start, kind);
        }
    }

    fn write_value(&mut self, node: &Node<'a>, winner: &'a Definition<'a>, nesting: Nesting<'a>) {
        if !node.secret && node.pieces.iter().any(Piece::is_generated) {
            self.expansion.findings.written.note_generated_in(node.name);
        }

        let is_plain = !node.secret && winner.author != Author::Caller;
        let mut inside = match self.style.plain_values {
            PlainValues::Pasted if is_plain => nesting.into_pasted_value(*self.context),
            _ => nesting.into_value(*self.context),
        };
        inside.outermost = nesting.outermost.or(Some(node.name));
        inside.innermost = Some(winner);

        if (self.style.joins_arrays || inside.is_pasted) && arrays::can_be_joined(winner) {
            self.write_joined(&node.pieces, inside);
        } else {
            self.write_pieces(&node.pieces, inside);
        }
    }

    /// A value that a caller has picked is held to the same rules as one that they gave.
    fn write_picked(&mut self, node: &Node<'a>, picked_by: Author, nesting: Nesting<'a>) {
        let start = self.out.text.len();
        self.write_node(node, nesting);
        if picked_by == Author::Caller {
            self.trace.note_caller_text(node.name, self.since(start));
        }
    }

    fn write_joined(&mut self, pieces: &[Piece], nesting: Nesting<'a>) {
        let mut joiner = Joiner::default();
        for piece in pieces {
            match piece {
                Piece::Text(json) => self.write_text(&joiner.join(json), nesting),
                other => self.write_piece(other, nesting),
            }
        }
    }

    fn write_missing(&mut self, name: &str, raw: &str, nesting: Nesting<'a>) {
        self.expansion.note_unresolved(name, nesting.innermost);
        if !self.expansion.may_go_unresolved(name) {
            return self.write_unexpanded(raw);
        }

        let is_in_url = matches!(self.expansion.place, Place::Url | Place::QueryRow(_));
        if self.open_span.is_some() || !is_in_url {
            return self.write_text(raw, nesting);
        }
        let start = self.out.text.len();
        self.out.push_str(raw);
        self.out.mark_from(start, SpanKind::SentAsTyped);
    }

    fn write_unexpanded(&mut self, raw: &str) {
        let start = self.out.text.len();
        self.out.push_str(raw);
        match &mut self.open_span {
            Some(span) => span.incomplete = true,
            None => self.out.mark_from(start, SpanKind::Missing),
        }
    }

    fn write_text(&mut self, text: &str, nesting: Nesting<'a>) {
        nesting.escape.write(text, &mut self.out.text);
        if nesting.escape == Escape::None && !nesting.is_pasted {
            self.context.see(text);
        }
        self.note_written(text, nesting);

        if *self.context == Context::Header && breaks_header(text) {
            let innermost = nesting.innermost.map(|definition| definition.name);
            let names = nesting.outermost.into_iter().chain(innermost);
            self.trace.header_breakers.extend(names.map(str::to_owned));
        }
    }

    fn note_written(&mut self, text: &str, nesting: Nesting<'a>) {
        let span = self.open_span.as_ref();
        let is_bound = span.is_some_and(|span| !span.bindings.is_empty());
        let Some(variable) = nesting.outermost.filter(|_| !is_bound) else {
            return;
        };
        self.expansion.findings.written.note(Stretch {
            variable,
            text,
            escape: nesting.escape,
            is_pasted: nesting.is_pasted,
            is_in_query: matches!(self.expansion.place, Place::QueryRow(_)),
        });
    }

    /// All that has been written from `start` on.
    fn since(&self, start: usize) -> Range<usize> {
        start..self.out.text.len()
    }
}

impl Nesting<'_> {
    /// The outermost value is escaped for where it stands, together with all that is nested in it.
    fn into_value(self, context: Context) -> Self {
        if self.escape != Escape::None {
            return self;
        }
        Self {
            escape: context.escape(),
            ..self
        }
    }

    fn into_pasted_value(self, context: Context) -> Self {
        Self {
            is_pasted: context.escape() != Escape::None,
            ..self
        }
    }
}
