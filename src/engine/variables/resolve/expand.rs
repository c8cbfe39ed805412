//! Expands the texts of one request, and notes what they use and what is wrong with them.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use super::{
    Context, Escape, Findings, Node, Piece, Place, PlainValues, Resolved, Resolver,
    arrays::{self, Joiner},
    faults::{FaultReporter, too_large},
    findings::MOST_NOTICES,
    piece::Refusal,
    resolved::{SecretSpan, SpanKind},
    written::Stretch,
};
use crate::{
    engine::{
        secrets::add_bindings,
        variables::{Author, Definition, ScriptReads, Text, Variables, definition::Placeholders},
    },
    model::{
        Code, Level, Notice, Part, Row, limits,
        template::{self, Dialect},
    },
};

/// The parts of a request that a script wrote.
#[derive(Clone, Copy)]
pub struct HandedOver<'a> {
    pub places: &'a BTreeSet<Place>,
    pub reads: &'a ScriptReads,
}

/// Where a caller's value stands in the text that was being written.
pub struct CallerText {
    pub name: String,
    pub range: Range<usize>,
}

pub struct Expansion<'r, 'a> {
    resolver: &'r Resolver<'a>,
    pub findings: Findings,
    /// The part of the request that is being expanded.
    place: Place,
    handed_over: Option<HandedOver<'r>>,
    /// Says which names may go out with no value. Without it, none may.
    session: Option<&'r Variables>,
    caller_texts: Vec<CallerText>,
    /// Where bound secrets stand in the text that was being written.
    bound_ranges: Vec<Range<usize>>,
    /// The variables that put a control character into a header.
    header_breakers: BTreeSet<&'a str>,
    /// How many more bytes the request may expand to.
    budget: usize,
    /// How many values have been generated.
    pub drawn: u64,
    faults: FaultReporter<'r, 'a>,
}

/// The text that is being written.
struct Output<'o> {
    text: &'o mut Resolved,
    context: &'o mut Context,
    plain_values: PlainValues,
    /// An array is written as `1,2`, and not as JSON.
    joins_arrays: bool,
    /// Set while a secret or an override is being written. It takes in all that is nested in it.
    open_span: Option<SecretSpan>,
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
            caller_texts: Vec::new(),
            bound_ranges: Vec::new(),
            header_breakers: BTreeSet::new(),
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

    /// The caller's values that were written since this was last called.
    pub fn take_caller_texts(&mut self) -> Vec<CallerText> {
        std::mem::take(&mut self.caller_texts)
    }

    /// The places of the bound secrets that were written since this was last called, at any depth.
    pub fn take_bound_ranges(&mut self) -> Vec<Range<usize>> {
        std::mem::take(&mut self.bound_ranges)
    }

    /// The variables that put a control character into a header since this was last called.
    pub fn take_header_breakers(&mut self) -> BTreeSet<&'a str> {
        std::mem::take(&mut self.header_breakers)
    }

    pub fn can_afford(&self, bytes: usize) -> bool {
        bytes <= self.budget
    }

    /// The value of one name. An array stays JSON.
    pub fn variable(&mut self, name: &str) -> Resolved {
        self.body_text(
            &format!("{{{{{name}}}}}"),
            Context::Raw,
            PlainValues::Escaped,
        )
    }

    pub fn text(&mut self, template: &str) -> Resolved {
        self.text_in(template, Context::Raw)
    }

    /// The value of a row, which may be a caller's input.
    pub fn row_value(&mut self, row: &Row, context: Context) -> Resolved {
        if !row.literal {
            return self.text_in(&row.value, context);
        }
        self.caller_texts.push(CallerText {
            name: row.name.clone(),
            range: 0..row.value.len(),
        });
        row.value.as_str().into()
    }

    pub fn part_value(&mut self, part: &Part) -> Resolved {
        if part.literal {
            return part.value.as_str().into();
        }
        self.text(&part.value)
    }

    pub fn text_in(&mut self, template: &str, mut context: Context) -> Resolved {
        let mut text = Resolved::default();
        self.write(template, &mut context, &mut text);
        text
    }

    /// The text of a body that is typed as a whole.
    pub fn body_text(
        &mut self,
        template: &str,
        mut context: Context,
        plain_values: PlainValues,
    ) -> Resolved {
        let is_json = context.is_json() || template::starts_as_json(template);
        let mut text = Resolved::default();
        let output = Output {
            text: &mut text,
            context: &mut context,
            plain_values,
            joins_arrays: plain_values == PlainValues::Pasted && !is_json,
            open_span: None,
        };
        self.write_template(template, output);
        text
    }

    /// Expands a template onto the end of `text`.
    pub fn write(&mut self, template: &str, context: &mut Context, text: &mut Resolved) {
        let joins_arrays = self.place.joins_arrays() && !context.is_json();
        let output = Output {
            text,
            context,
            plain_values: PlainValues::Escaped,
            joins_arrays,
            open_span: None,
        };
        self.write_template(template, output);
    }

    fn write_template(&mut self, template: &str, mut output: Output) {
        self.warn_of_near_misses(template);
        let resolver = self.resolver;
        let parsed = resolver.parse(template, Dialect::Standard, "", &mut self.drawn);
        let mut pieces = resolver.build_names(parsed);
        match self.script_reads() {
            Some(reads) => resolver.withhold_secrets(&mut pieces, |name| reads.trusts(name)),
            None => resolver.refuse_picked_secrets(&mut pieces),
        };
        self.note_uses(&mut pieces);

        let weight = self.resolver.weight_of(&pieces);
        if self.can_afford(weight) {
            self.budget -= weight;
            output.text.text.reserve(weight);
        } else {
            self.findings.fail(too_large("The request"));
            pieces = vec![Piece::Faulty(template)];
        }

        let top = Nesting {
            escape: Escape::None,
            is_pasted: false,
            outermost: None,
            innermost: None,
        };
        self.write_pieces(&pieces, top, &mut output);
    }

    fn write_pieces(&mut self, pieces: &[Piece], nesting: Nesting<'a>, output: &mut Output) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.write_text(text, nesting, output),
                Piece::Generated { generator, value } => {
                    self.findings
                        .written
                        .generators
                        .insert(generator.to_string());
                    self.write_text(value, nesting.into_value(output), output)
                }
                Piece::Use { node, .. } => {
                    self.write_node(&self.resolver.nodes[*node], nesting, output)
                }
                Piece::Withheld { node, raw } => {
                    self.warn_of_withheld(self.resolver.nodes[*node].name);
                    self.write_text(raw, nesting, output);
                }
                Piece::Missing { name, raw } => {
                    self.note_unresolved(name, nesting.innermost);
                    if self.may_go_unresolved(name) {
                        self.write_as_typed(raw, nesting, output);
                    } else {
                        output.write_unexpanded(raw);
                    }
                }
                Piece::Picked {
                    node, picked_by, ..
                } => {
                    self.write_picked(&self.resolver.nodes[*node], *picked_by, nesting, output);
                }
                Piece::NamePart { .. } => {}
                Piece::Refused { node, raw, cause } => {
                    self.findings
                        .fail(refusal(self.resolver.nodes[*node].name, *cause));
                    output.write_unexpanded(raw);
                }
                Piece::Faulty(raw) | Piece::Unbuilt { raw, .. } => output.write_unexpanded(raw),
            }
        }
    }

    fn write_as_typed(&mut self, raw: &str, nesting: Nesting<'a>, output: &mut Output) {
        if output.open_span.is_some() || !matches!(self.place, Place::Url | Place::QueryRow(_)) {
            return self.write_text(raw, nesting, output);
        }
        let start = output.text.text.len();
        output.text.push_str(raw);
        output.text.mark_from(start, SpanKind::SentAsTyped);
    }

    /// A value that a caller has picked is held to the same rules as one that they gave.
    fn write_picked(
        &mut self,
        node: &Node<'a>,
        picked_by: Author,
        nesting: Nesting<'a>,
        output: &mut Output,
    ) {
        let start = output.text.text.len();
        self.write_node(node, nesting, output);
        if picked_by == Author::Caller {
            self.caller_texts.push(CallerText {
                name: node.name.to_owned(),
                range: start..output.text.text.len(),
            });
        }
    }

    fn write_joined(&mut self, pieces: &[Piece], nesting: Nesting<'a>, output: &mut Output) {
        let mut joiner = Joiner::default();
        for piece in pieces {
            match piece {
                Piece::Text(json) => self.write_text(&joiner.join(json), nesting, output),
                other => self.write_pieces(std::slice::from_ref(other), nesting, output),
            }
        }
    }

    fn write_text(&mut self, text: &str, nesting: Nesting<'a>, output: &mut Output) {
        nesting.escape.write(text, &mut output.text.text);
        if nesting.escape == Escape::None && !nesting.is_pasted {
            output.context.see(text);
        }
        self.note_written(text, nesting, output);

        let breaks_header = |character: char| character.is_ascii_control() && character != '\t';
        if *output.context == Context::Header && text.contains(breaks_header) {
            self.header_breakers.extend(nesting.outermost);
            self.header_breakers
                .extend(nesting.innermost.map(|definition| definition.name));
        }
    }

    fn note_written(&mut self, text: &str, nesting: Nesting<'a>, output: &Output) {
        let mut spans = output.open_span.iter();
        let is_bound = spans.any(|span| !span.bindings.is_empty());
        let Some(variable) = nesting.outermost.filter(|_| !is_bound) else {
            return;
        };
        self.findings.written.note(Stretch {
            variable,
            text,
            escape: nesting.escape,
            is_pasted: nesting.is_pasted,
            is_in_query: matches!(self.place, Place::QueryRow(_)),
        });
    }

    fn write_node(&mut self, node: &Node<'a>, nesting: Nesting<'a>, output: &mut Output) {
        // A value that is empty all the way down can be used an exponential number of times.
        let Some(winner) = node.winner.filter(|_| node.weight > 0) else {
            return;
        };
        let start = output.text.text.len();
        let needs_span = node.secret || winner.level == Level::Override;
        let opens_span = needs_span && output.open_span.is_none();
        if opens_span {
            output.open_span = Some(SecretSpan::named(node.name));
        }
        if let Some(span) = &mut output.open_span {
            span.incomplete |= winner.text().is_none();
            add_bindings(&mut span.bindings, &winner.bindings);
        }

        if !node.secret && node.pieces.iter().any(Piece::is_generated) {
            self.findings.written.note_generated_in(node.name);
        }

        let is_plain = !node.secret && winner.author != Author::Caller;
        let mut inside = match output.plain_values {
            PlainValues::Pasted if is_plain => nesting.into_pasted_value(output),
            _ => nesting.into_value(output),
        };
        inside.outermost = nesting.outermost.or(Some(node.name));
        inside.innermost = Some(winner);
        if (output.joins_arrays || inside.is_pasted) && arrays::can_be_joined(winner) {
            self.write_joined(&node.pieces, inside, output);
        } else {
            self.write_pieces(&node.pieces, inside, output);
        }

        if winner.author == Author::Caller {
            self.caller_texts.push(CallerText {
                name: node.name.to_owned(),
                range: start..output.text.text.len(),
            });
        }
        if !winner.bindings.is_empty() {
            self.bound_ranges.push(start..output.text.text.len());
        }
        if let Some(span) = output.open_span.take_if(|_| opens_span) {
            let kind = if node.secret {
                SpanKind::Secret(Arc::new(span))
            } else {
                SpanKind::Override(node.name.into())
            };
            output.text.mark_from(start, kind);
        }
    }

    /// Notes all that the pieces use, and takes out the names that cannot be expanded.
    fn note_uses(&mut self, pieces: &mut [Piece]) {
        for piece in pieces {
            let Some(node) = piece.used_node() else {
                continue;
            };
            self.note_used(node);
            if let Some(fault) = self.resolver.nodes[node].fault() {
                if let Some(notice) = self.faults.describe(node, fault) {
                    self.findings.fail(notice);
                }
                *piece = Piece::Faulty(piece.placeholder());
            }
        }
    }

    /// Notes everything that `root` uses, at any depth. Each node is visited once for a request.
    fn note_used(&mut self, root: usize) {
        let mut to_visit = vec![root];
        while let Some(index) = to_visit.pop() {
            let node = &self.resolver.nodes[index];
            let Some(winner) = node.winner.filter(|_| !self.findings.used_nodes[index]) else {
                continue;
            };
            self.findings.used_nodes[index] = true;
            self.check_text(node, winner);
            for piece in &node.pieces {
                if let Piece::Missing { name, .. } = piece {
                    self.note_unresolved(name, Some(winner));
                }
            }
            to_visit.extend(node.uses().rev());
        }
    }

    fn check_text(&mut self, node: &Node, winner: &Definition) {
        let name = node.name;
        let is_scanned = matches!(winner.placeholders, Placeholders::All);
        match winner.text {
            Text::Pending(reference) => {
                self.findings.pending.insert(reference.to_owned());
            }
            Text::Unavailable(cause) => {
                let message = format!("The secret `{name}` is unavailable: {cause}.");
                self.findings
                    .fail(Notice::new(Code::SecretUnavailable, message).naming([name]));
            }
            _ if winner.is_empty_secret() => {
                let message = format!("The secret `{name}` is empty.");
                self.findings
                    .warn(Notice::new(Code::EmptySecret, message).naming([name]));
            }
            // A warning quotes the text, so it is not for a secret or an override.
            Text::Borrowed(text)
                if is_scanned && !node.secret && winner.level != Level::Override =>
            {
                self.warn_of_near_misses(text);
            }
            _ => {}
        }
    }

    /// An assertion that compares with a placeholder says nothing true.
    fn may_go_unresolved(&self, name: &str) -> bool {
        let is_allowed = |session: &Variables| session.may_go_unresolved(name);
        self.place != Place::Assertions && self.session.is_some_and(is_allowed)
    }

    fn note_unresolved(&mut self, name: &str, inside: Option<&Definition>) {
        // A name inside a secret's text is part of the secret, so the secret is named in its place.
        let shown = match inside {
            Some(definition) if definition.is_secret() => definition.name,
            _ => name,
        };
        if !self.may_go_unresolved(name) {
            return self.findings.note_unresolved(shown, self.place);
        }
        let message = format!("`{{{{{shown}}}}}` is unresolved, and is sent as text.");
        self.findings
            .warn(Notice::new(Code::UnresolvedVariable, message).naming([shown]));
    }

    fn warn_of_near_misses(&mut self, text: &str) {
        for inner in template::near_misses(text).take(MOST_NOTICES) {
            let message =
                format!("`{{{{{inner}}}}}` is not a variable's name, so it is sent as text.");
            self.findings
                .warn(Notice::new(Code::MistypedName, message).naming([inner]));
        }
    }

    fn warn_of_withheld(&mut self, name: &str) {
        let message = format!(
            "`{{{{{name}}}}}` stays text. A script can call for a secret only with a placeholder \
             that its source or a saved definition spells, and that no response or caller's value \
             that it read does."
        );
        self.findings
            .warn(Notice::new(Code::SecretWithheld, message).naming([name]));
    }
}

fn refusal(secret: &str, cause: Refusal) -> Notice {
    let message = match cause {
        Refusal::SecretInName => format!("The secret `{secret}` cannot be a part of a name."),
        Refusal::PickedByOutsider => format!(
            "A name that is built from an output, a script's value or a value from below the editor \
             role cannot call for a secret, and this one comes to `{secret}`."
        ),
    };
    Notice::new(Code::SecretWithheld, message).naming([secret])
}

impl Nesting<'_> {
    /// The outermost value is escaped for where it stands, together with all that is nested in it.
    fn into_value(self, output: &Output) -> Self {
        if self.escape != Escape::None {
            return self;
        }
        Self {
            escape: output.context.escape(),
            ..self
        }
    }

    fn into_pasted_value(self, output: &Output) -> Self {
        Self {
            is_pasted: output.context.escape() != Escape::None,
            ..self
        }
    }
}

impl Output<'_> {
    fn write_unexpanded(&mut self, raw: &str) {
        let start = self.text.text.len();
        self.text.push_str(raw);
        match &mut self.open_span {
            Some(span) => span.incomplete = true,
            None => self.text.mark_from(start, SpanKind::Missing),
        }
    }
}
