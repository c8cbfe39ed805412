//! Expands the texts of one request, and notes what they use and what is wrong with them.

mod trace;
mod uses;
mod writer;

use std::collections::BTreeSet;

pub use self::trace::{CallerText, Trace, Traced};
use self::writer::{Style, Writer};
use super::{
    Context, Findings, Parser, Piece, Place, PlainValues, Resolved, Resolver,
    faults::{FaultReporter, too_large},
};
use crate::{
    engine::variables::{ScriptReads, Variables},
    model::{Part, Row, limits, template},
};

/// The parts of a request that a script wrote.
#[derive(Clone, Copy)]
pub struct HandedOver<'a> {
    pub places: &'a BTreeSet<Place>,
    pub reads: &'a ScriptReads,
}

pub struct Expansion<'r, 'a> {
    resolver: &'r Resolver<'a>,
    pub findings: Findings,
    /// The part of the request that is being expanded.
    place: Place,
    handed_over: Option<HandedOver<'r>>,
    /// Says which names may go out with no value. Without it, none may.
    session: Option<&'r Variables>,
    /// How many more bytes the request may expand to.
    budget: usize,
    /// How many values have been generated.
    pub drawn: u64,
    faults: FaultReporter<'r, 'a>,
}

impl<'r, 'a> Expansion<'r, 'a> {
    pub fn new(resolver: &'r Resolver<'a>) -> Self {
        Self {
            resolver,
            findings: Findings {
                used_nodes: vec![false; resolver.nodes.len()],
                ..Findings::default()
            },
            place: Place::Url,
            handed_over: None,
            session: None,
            budget: limits::EXPANSION,
            drawn: 0,
            faults: FaultReporter::new(resolver),
        }
    }

    /// For a request of which a script wrote some parts.
    pub fn of_scripted(resolver: &'r Resolver<'a>, handed_over: HandedOver<'r>) -> Self {
        Self {
            handed_over: Some(handed_over),
            ..Self::new(resolver)
        }
    }

    /// For a request that this session is to send.
    pub fn for_session(self, session: &'r Variables) -> Self {
        Self {
            session: Some(session),
            ..self
        }
    }

    /// Says which part of the request the next texts belong to.
    pub fn enter(&mut self, place: Place) {
        self.place = place;
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// What scripts have read, if a script wrote the current part.
    pub fn script_reads(&self) -> Option<&'r ScriptReads> {
        let handed_over = self.handed_over?;
        handed_over
            .places
            .contains(&self.place)
            .then_some(handed_over.reads)
    }

    pub fn can_afford(&self, bytes: usize) -> bool {
        bytes <= self.budget
    }

    /// The value of one name. An array stays JSON.
    pub fn variable(&mut self, name: &str) -> Resolved {
        let typed = template::placeholder(name);
        self.body_text(&typed, Context::Raw, PlainValues::Escaped)
            .text
    }

    pub fn text(&mut self, template: &str) -> Resolved {
        self.text_in(template, Context::Raw)
    }

    pub fn text_in(&mut self, template: &str, context: Context) -> Resolved {
        self.traced(template, context).text
    }

    pub fn traced(&mut self, template: &str, mut context: Context) -> Traced {
        let mut text = Resolved::default();
        let trace = self.write(template, &mut context, &mut text);
        Traced { text, trace }
    }

    /// The value of a row, which may be a caller's input.
    pub fn row_value(&mut self, row: &Row, context: Context) -> Traced {
        if !row.literal {
            return self.traced(&row.value, context);
        }
        let mut trace = Trace::default();
        trace.note_caller_text(&row.name, 0..row.value.len());
        Traced {
            text: row.value.as_str().into(),
            trace,
        }
    }

    pub fn part_value(&mut self, part: &Part) -> Resolved {
        if part.literal {
            return part.value.as_str().into();
        }
        self.text(&part.value)
    }

    /// The text of a body that is typed as a whole.
    pub fn body_text(
        &mut self,
        template: &str,
        mut context: Context,
        plain_values: PlainValues,
    ) -> Traced {
        let is_json = context.is_json() || template::starts_as_json(template);
        let style = Style {
            plain_values,
            joins_arrays: plain_values == PlainValues::Pasted && !is_json,
        };

        let mut text = Resolved::default();
        let trace = self.write_in_style(template, style, &mut context, &mut text);
        Traced { text, trace }
    }

    /// Expands a template onto the end of `out`.
    pub fn write(&mut self, template: &str, context: &mut Context, out: &mut Resolved) -> Trace {
        let style = Style {
            plain_values: PlainValues::Escaped,
            joins_arrays: self.place.joins_arrays() && !context.is_json(),
        };
        self.write_in_style(template, style, context, out)
    }

    fn write_in_style(
        &mut self,
        template: &str,
        style: Style,
        context: &mut Context,
        out: &mut Resolved,
    ) -> Trace {
        self.warn_of_near_misses(template);
        let mut pieces = self.allowed_pieces(template);
        self.note_uses(&mut pieces);

        let weight = self.resolver.weight_of(&pieces);
        if self.can_afford(weight) {
            self.budget -= weight;
            out.text.reserve(weight);
        } else {
            self.findings.fail(too_large("The request"));
            pieces = vec![Piece::Faulty(template)];
        }

        Writer::new(self, style, context, out).write(&pieces)
    }

    /// Parses a template, and takes out the secrets that its author may not call for.
    fn allowed_pieces<'t>(&mut self, template: &'t str) -> Vec<Piece<'t>> {
        let resolver = self.resolver;
        let mut parser = Parser::for_request(resolver, self.drawn);
        let mut pieces = resolver.build_names(parser.parse(template));
        self.drawn = parser.drawn;

        match self.script_reads() {
            Some(reads) => resolver.withhold_secrets(&mut pieces, |name| reads.trusts(name)),
            None => resolver.refuse_picked_secrets(&mut pieces),
        };
        pieces
    }
}
