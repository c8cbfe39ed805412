//! Expands the texts of one request, and notes what they use and what is wrong with them.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    Context, Escape, Node, Piece, Resolved, Resolver, SpanKind, Text,
    resolved::{Span, Taint},
};
use crate::model::{
    Code, Level, Notice, limits,
    template::{self, Dialect},
};

/// More faults or warnings than this tell a reader nothing new.
const MOST_NOTICES: usize = 50;

#[derive(Default)]
pub(in crate::engine) struct Findings {
    /// By node.
    pub(super) used: Vec<bool>,
    /// Each unresolved name, and where it is used.
    pub unresolved: BTreeMap<String, Vec<&'static str>>,
    /// The references of the external secrets that are used and not yet fetched.
    pub pending: BTreeSet<String>,
    pub errors: Vec<Notice>,
    pub warnings: Vec<Notice>,
}

impl Findings {
    pub fn fail(&mut self, notice: Notice) {
        add(&mut self.errors, notice);
    }

    pub fn warn(&mut self, notice: Notice) {
        add(&mut self.warnings, notice);
    }
}

fn add(notices: &mut Vec<Notice>, notice: Notice) {
    if notices.iter().filter(|old| old.code == notice.code).count() < MOST_NOTICES
        && !notices.contains(&notice)
    {
        notices.push(notice);
    }
}

pub(in crate::engine) struct Expansion<'r, 'a> {
    resolver: &'r Resolver<'a>,
    pub findings: Findings,
    /// The part of the request being expanded, such as `url`.
    pub place: &'static str,
    /// The variables that put a line break or NUL into a header, since this was last cleared.
    pub header_breakers: BTreeSet<&'a str>,
    budget: usize,
    /// How many values have been generated.
    pub drawn: u64,
    /// Nodes on the way to a loop that is already reported.
    reported: Vec<bool>,
}

/// Where the walk through nested values stands.
#[derive(Clone, Copy)]
struct Inside<'a> {
    escape: Escape,
    /// The outermost variable.
    root: Option<&'a str>,
    /// The variable whose own text is being written, and whether that text is secret.
    owner: Option<(&'a str, bool)>,
    /// A span is open, and takes in all that is nested.
    in_span: bool,
}

impl<'r, 'a> Expansion<'r, 'a> {
    pub fn new(resolver: &'r Resolver<'a>) -> Self {
        let count = resolver.nodes.len();
        Self {
            resolver,
            findings: Findings {
                used: vec![false; count],
                ..Findings::default()
            },
            place: "",
            header_breakers: BTreeSet::new(),
            budget: limits::EXPANSION,
            drawn: 0,
            reported: vec![false; count],
        }
    }

    pub fn text(&mut self, template: &str) -> Resolved {
        self.text_in(template, Context::Raw)
    }

    /// The value of one name.
    pub fn variable(&mut self, name: &str) -> Resolved {
        self.text(&format!("{{{{{name}}}}}"))
    }

    pub fn can_afford(&self, bytes: usize) -> bool {
        bytes <= self.budget
    }

    pub fn text_in(&mut self, template: &str, mut context: Context) -> Resolved {
        let mut out = Resolved::default();
        self.write(template, &mut context, &mut out);
        out
    }

    pub fn write(&mut self, template: &str, context: &mut Context, out: &mut Resolved) {
        self.warn_of_near_misses(template);
        let mut pieces = self
            .resolver
            .compile(template, Dialect::Standard, "", &mut self.drawn);
        for piece in &mut pieces {
            if let Piece::Use { node, raw } = *piece {
                self.mark(node);
                if let Some(code) = self.resolver.nodes[node].fault() {
                    self.report(node, code);
                    *piece = Piece::Missing {
                        name: "".into(),
                        raw,
                    };
                }
            }
        }
        let weight = pieces.iter().fold(0, |sum: usize, piece| {
            sum.saturating_add(self.resolver.weight(piece))
        });
        if self.spend(weight) {
            out.text.reserve(weight);
        } else {
            pieces = vec![Piece::Missing {
                name: "".into(),
                raw: template,
            }];
        }
        let top = Inside {
            escape: Escape::None,
            root: None,
            owner: None,
            in_span: false,
        };
        self.walk(&pieces, top, context, out, &mut Taint::default());
    }

    /// Takes `bytes` from what one request may expand to, or reports that they are too many.
    pub fn spend(&mut self, bytes: usize) -> bool {
        let fits = self.can_afford(bytes);
        if fits {
            self.budget -= bytes;
        } else {
            self.findings.fail(too_large("The request"));
        }
        fits
    }

    fn walk(
        &mut self,
        pieces: &[Piece],
        at: Inside<'a>,
        context: &mut Context,
        out: &mut Resolved,
        taint: &mut Taint,
    ) {
        for piece in pieces {
            let start = out.text.len();
            match piece {
                Piece::Text(text) => {
                    // Borrowed text was typed here. Owned text was generated, and is a value like any other.
                    let generated =
                        at.escape == Escape::None && matches!(text, std::borrow::Cow::Owned(_));
                    let escape = if generated {
                        context.escape()
                    } else {
                        at.escape
                    };
                    escape.write(text, &mut out.text);
                    if escape == Escape::None {
                        context.see(text);
                    }
                    if *context == Context::Header
                        && text.contains(|c: char| c.is_ascii_control() && c != '\t')
                    {
                        self.header_breakers
                            .extend(at.root.into_iter().chain(at.owner.map(|(name, _)| name)));
                    }
                }
                Piece::Missing { name, raw } => {
                    self.unresolved(name, at.owner);
                    taint.incomplete = true;
                    out.text.push_str(raw);
                    if !at.in_span {
                        out.spans.push(Span {
                            range: start..out.text.len(),
                            kind: SpanKind::Missing,
                        });
                    }
                }
                Piece::Use { node, .. } => {
                    self.enter(&self.resolver.nodes[*node], at, context, out, taint)
                }
            }
        }
    }

    fn enter(
        &mut self,
        node: &Node<'a>,
        at: Inside<'a>,
        context: &mut Context,
        out: &mut Resolved,
        taint: &mut Taint,
    ) {
        // Values that are empty all the way down can be used an exponential number of times.
        let Some(winner) = node.winner.filter(|_| node.weight > 0) else {
            return;
        };
        let opens = !at.in_span && (node.secret || winner.level == Level::Override);
        let inside = Inside {
            escape: if at.escape == Escape::None {
                context.escape()
            } else {
                at.escape
            },
            root: at.root.or(Some(node.name)),
            owner: Some((node.name, winner.secret)),
            in_span: at.in_span || opens,
        };
        let (start, mut own) = (
            out.text.len(),
            Taint {
                name: if opens {
                    node.name.into()
                } else {
                    String::new()
                },
                ..Taint::default()
            },
        );
        let taint = if opens { &mut own } else { taint };
        taint.incomplete |= winner.text().is_none();
        super::add_bindings(&mut taint.bindings, &winner.bindings);
        self.walk(&node.pieces, inside, context, out, taint);
        if opens {
            let kind = if node.secret {
                SpanKind::Secret(Arc::new(own))
            } else {
                SpanKind::Override(node.name.into())
            };
            out.spans.push(Span {
                range: start..out.text.len(),
                kind,
            });
        }
    }

    /// Notes everything that `root` uses, at any depth. Each node is visited once for the whole request.
    fn mark(&mut self, root: usize) {
        let mut stack = vec![root];
        while let Some(index) = stack.pop() {
            let node = &self.resolver.nodes[index];
            let Some(winner) = node.winner else { continue };
            if std::mem::replace(&mut self.findings.used[index], true) {
                continue;
            }
            match winner.text {
                Text::Pending(reference) => drop(self.findings.pending.insert(reference.into())),
                Text::Unavailable(cause) => {
                    let message = format!("The secret `{}` is unavailable: {cause}.", node.name);
                    self.findings
                        .fail(Notice::new(Code::SecretUnavailable, message).naming([node.name]));
                }
                Text::Borrowed(text)
                    if !winner.literal && !node.secret && winner.level != Level::Override =>
                {
                    self.warn_of_near_misses(text);
                }
                _ => {}
            }
            for piece in &node.pieces {
                if let Piece::Missing { name, .. } = piece {
                    self.unresolved(name, Some((node.name, winner.secret)));
                }
            }
            stack.extend(node.uses().rev());
        }
    }

    /// An empty name stands for a placeholder whose fault is already reported.
    fn unresolved(&mut self, name: &str, owner: Option<(&str, bool)>) {
        // A name inside a secret's text is part of the secret.
        let name = owner
            .filter(|(_, secret)| *secret)
            .map_or(name, |(owner, _)| owner);
        if !name.is_empty()
            && self
                .findings
                .unresolved
                .get(name)
                .is_none_or(|places| !places.contains(&self.place))
        {
            self.findings
                .unresolved
                .entry(name.to_owned())
                .or_default()
                .push(self.place);
        }
    }

    fn report(&mut self, root: usize, code: Code) {
        let nodes = &self.resolver.nodes;
        let name = nodes[root].name;
        let notice = match code {
            Code::VariableCycle => {
                let Some(names) = self.new_loop(root) else {
                    return;
                };
                let shown = if names.len() > 12 {
                    [&names[..11], &["…"]].concat()
                } else {
                    names.clone()
                };
                let message = format!(
                    "These variables use each other in a loop: {} → {}.",
                    shown.join(" → "),
                    names[0]
                );
                Notice::new(code, message).naming(names)
            }
            Code::VariableDepth => {
                let deepest = |index: &usize| {
                    nodes[*index]
                        .uses()
                        .rev()
                        .max_by_key(|used| nodes[*used].height)
                };
                let chain =
                    std::iter::successors(Some(root), deepest).take(limits::VARIABLE_DEPTH + 1);
                let message = format!(
                    "`{name}` nests more than {} variables deep.",
                    limits::VARIABLE_DEPTH
                );
                Notice::new(code, message).naming(chain.map(|index| nodes[index].name))
            }
            _ => too_large(&format!("`{name}`")).naming([name]),
        };
        self.findings.fail(notice);
    }

    /// Follows the first use that leads to a loop until a name repeats. `None` if that loop is already reported.
    fn new_loop(&mut self, root: usize) -> Option<Vec<&'a str>> {
        let nodes = &self.resolver.nodes;
        let (mut path, mut steps, mut index) = (Vec::new(), HashMap::new(), root);
        while !std::mem::replace(&mut self.reported[index], true) {
            steps.insert(index, path.len());
            path.push(nodes[index].name);
            index = nodes[index].uses().find(|used| nodes[*used].cyclic)?;
        }
        Some(path.split_off(*steps.get(&index)?))
    }

    fn warn_of_near_misses(&mut self, text: &str) {
        for inner in template::near_misses(text).take(MOST_NOTICES) {
            let message =
                format!("`{{{{{inner}}}}}` is not a variable's name, so it is sent as text.");
            self.findings
                .warn(Notice::new(Code::MistypedName, message).naming([inner]));
        }
    }
}

fn too_large(what: &str) -> Notice {
    Notice::new(
        Code::ExpansionTooLarge,
        format!(
            "{what} expands to more than {} MiB.",
            limits::EXPANSION >> 20
        ),
    )
}
