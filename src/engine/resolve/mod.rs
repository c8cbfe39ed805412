//! The resolver: a pure function from ordered definitions to the value and origin of each name.
//!
//! Every winning value is parsed once into a graph. Loops, depth, size and taint are properties of that graph, known
//! before any text is expanded and the same whichever name is asked for first.

mod definition;
mod escape;
mod expand;
mod explain;
mod flat;
mod generated;
mod random;
mod resolved;
#[cfg(test)]
mod tests;

use std::{
    borrow::Cow,
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

pub use self::generated::generated_names;
pub(super) use self::{
    definition::{Author, Definition, Rank, Text},
    escape::{Context, Escape},
    expand::{Expansion, Findings},
    explain::Hints,
    flat::Flattened,
    generated::Draws,
    resolved::{Resolved, SpanKind, View, add_bindings},
};
use crate::model::{
    Code, Level, limits,
    template::{self, Dialect, Target, Token},
};

/// What a marked span weighs beside its text, so that a flood of tiny ones also meets the size limit.
const SPAN_WEIGHT: usize = 32;

pub(super) struct Resolver<'a> {
    /// One per name, sorted.
    nodes: Vec<Node<'a>>,
    /// For `@[name]`: the strongest node of each lowercased name.
    any_case: OnceCell<HashMap<String, usize>>,
    draws: Draws,
}

#[derive(Default)]
struct Node<'a> {
    name: &'a str,
    definitions: &'a [Definition<'a>],
    winner: Option<&'a Definition<'a>>,
    pieces: Vec<Piece<'a>>,
    /// Marked secret, or tainted.
    secret: bool,
    /// In a loop, or leading to one.
    cyclic: bool,
    /// The longest chain of variables that starts here.
    height: usize,
    /// The size of its expansion.
    weight: usize,
}

enum Piece<'a> {
    Text(Cow<'a, str>),
    Use { node: usize, raw: &'a str },
    Missing { name: Cow<'a, str>, raw: &'a str },
}

impl Node<'_> {
    fn uses(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.pieces.iter().filter_map(|piece| {
            if let Piece::Use { node, .. } = piece {
                Some(*node)
            } else {
                None
            }
        })
    }

    fn level(&self) -> Option<Level> {
        self.winner.map(|winner| winner.level)
    }

    fn fault(&self) -> Option<Code> {
        let faults = [
            (self.cyclic, Code::VariableCycle),
            (self.height > limits::VARIABLE_DEPTH, Code::VariableDepth),
            (self.weight > limits::EXPANSION, Code::ExpansionTooLarge),
        ];
        faults
            .into_iter()
            .find_map(|(found, code)| found.then_some(code))
    }
}

impl<'a> Resolver<'a> {
    /// Takes the definitions strongest first.
    pub fn new<'d: 'a>(definitions: &'a mut [Definition<'d>], draws: Draws) -> Self {
        definitions.sort_by_key(|definition| definition.name);
        let node = |definitions: &'a [Definition<'a>]| {
            let winner = definitions.iter().find(|definition| definition.competes());
            Node {
                name: definitions[0].name,
                definitions,
                winner,
                ..Node::default()
            }
        };
        let nodes = definitions
            .chunk_by(|a, b| a.name == b.name)
            .map(node)
            .collect();
        let mut resolver = Self {
            nodes,
            any_case: OnceCell::new(),
            draws,
        };
        for index in 0..resolver.nodes.len() {
            if let Some(winner) = resolver.nodes[index].winner {
                resolver.nodes[index].pieces = resolver.compile_definition(winner);
            }
        }
        resolver.cut_loose_loops();
        for index in 0..resolver.nodes.len() {
            let Some(winner) = resolver.nodes[index].winner else {
                continue;
            };
            let inherits = matches!(winner.level, Level::Override | Level::Output);
            resolver.nodes[index].secret =
                winner.secret || (inherits && resolver.shadows_secret(winner.name));
        }
        resolver.measure();
        resolver
    }

    pub fn definitions(&self) -> impl Iterator<Item = &'a Definition<'a>> {
        self.nodes.iter().flat_map(|node| node.definitions)
    }

    /// Whether a saved definition of the name is a secret or embeds one.
    pub fn shadows_secret(&self, name: &str) -> bool {
        let Some(index) = self.position(name) else {
            return false;
        };
        let mut stack = Vec::new();
        for definition in self.nodes[index].definitions {
            if definition.secret {
                return true;
            }
            stack.extend(
                Node {
                    pieces: self.compile_definition(definition),
                    ..Node::default()
                }
                .uses(),
            );
        }
        let mut seen = HashSet::new();
        while let Some(next) = stack.pop() {
            let node = &self.nodes[next];
            let inherits = matches!(node.level(), Some(Level::Override | Level::Output));
            if node.winner.is_some_and(|winner| winner.secret)
                || (inherits && node.definitions.iter().any(|it| it.secret))
            {
                return true;
            }
            if seen.insert(next) {
                stack.extend(node.uses());
            }
        }
        false
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.nodes
            .binary_search_by_key(&name, |node| node.name)
            .ok()
    }

    /// The node of a name that has a winner.
    fn find(&self, name: &str) -> Option<usize> {
        self.position(name)
            .filter(|index| self.nodes[*index].winner.is_some())
    }

    fn find_any_case(&self, name: &str) -> Option<usize> {
        let index = || {
            let mut defined: Vec<_> = self
                .nodes
                .iter()
                .enumerate()
                .filter(|(_, node)| node.winner.is_some())
                .collect();
            defined.sort_by_key(|(_, node)| node.level());
            defined
                .into_iter()
                .rev()
                .map(|(index, node)| (node.name.to_ascii_lowercase(), index))
                .collect()
        };
        self.any_case
            .get_or_init(index)
            .get(&name.to_ascii_lowercase())
            .copied()
    }

    /// Turns each `@[name]` that leads back to where it stands into text.
    fn cut_loose_loops(&mut self) {
        let is_loose =
            |piece: &Piece| matches!(piece, Piece::Use { raw, .. } if raw.starts_with('@'));
        if !self
            .nodes
            .iter()
            .flat_map(|node| &node.pieces)
            .any(is_loose)
        {
            return;
        }
        for mut group in self.components() {
            group.sort_unstable();
            for index in &group {
                for piece in self.nodes[*index]
                    .pieces
                    .iter_mut()
                    .filter(|piece| is_loose(piece))
                {
                    if let Piece::Use { node, raw } = *piece
                        && group.binary_search(&node).is_ok()
                    {
                        *piece = Piece::Text(raw.into());
                    }
                }
            }
        }
    }

    fn compile_definition(&self, definition: &'a Definition<'a>) -> Vec<Piece<'a>> {
        match definition.text() {
            Some(text) if definition.literal => vec![Piece::Text(text.into())],
            Some(text) => self.compile(text, definition.dialect(), definition.name, &mut 0),
            None => Vec::new(),
        }
    }

    /// `owner` and `drawn` tell generated values apart: the same pair draws the same value.
    fn compile<'t>(
        &self,
        text: &'t str,
        dialect: Dialect,
        owner: &str,
        drawn: &mut u64,
    ) -> Vec<Piece<'t>> {
        let piece = |token| match token {
            Token::Text(text) => Piece::Text(text.into()),
            Token::Placeholder {
                target: Target::Variable(name),
                raw,
            } => match self.find(name) {
                Some(node) => Piece::Use { node, raw },
                None => Piece::Missing {
                    name: name.into(),
                    raw,
                },
            },
            Token::Placeholder {
                target: Target::Loose(name),
                raw,
            } => {
                let node = self.find(name).or_else(|| self.find_any_case(name));
                node.map_or(Piece::Text(raw.into()), |node| Piece::Use { node, raw })
            }
            Token::Placeholder {
                target: Target::Generated(name),
                raw,
            } => {
                *drawn += 1;
                match self.draws.draw(name, owner, *drawn) {
                    Some(value) => Piece::Text(value.into()),
                    None => Piece::Missing {
                        name: format!("${name}").into(),
                        raw,
                    },
                }
            }
        };
        template::parse(text, dialect)
            .into_iter()
            .map(piece)
            .collect()
    }

    /// Groups of names that reach each other, each group after all that it uses.
    fn components(&self) -> Vec<Vec<usize>> {
        let edges = self
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(from, node)| node.uses().map(move |to| (from, to)));
        let graph = DiGraph::<(), (), usize>::from_edges(edges);
        let groups = kosaraju_scc(&graph)
            .into_iter()
            .map(|group| group.into_iter().map(|id| id.index()).collect());
        // Nodes past the last one with an edge are not in the graph. They use nothing and nothing uses them.
        groups
            .chain((graph.node_count()..self.nodes.len()).map(|index| vec![index]))
            .collect()
    }

    fn measure(&mut self) {
        for group in self.components() {
            let uses = || {
                group
                    .iter()
                    .flat_map(|index| self.nodes[*index].uses())
                    .map(|index| &self.nodes[index])
            };
            let node = &self.nodes[group[0]];
            let cyclic = group.len() > 1
                || node.uses().any(|used| used == group[0])
                || uses().any(|used| used.cyclic);
            let secret = node.secret || uses().any(|used| used.secret);
            let height = 1 + uses().map(|used| used.height).max().unwrap_or(0);
            let own = if secret || node.level() == Some(Level::Override) {
                SPAN_WEIGHT
            } else {
                0
            };
            let weight = node
                .pieces
                .iter()
                .fold(own, |sum, piece| sum.saturating_add(self.weight(piece)));
            for index in group {
                let node = &mut self.nodes[index];
                (node.cyclic, node.secret, node.height, node.weight) =
                    (cyclic, secret, height, weight);
            }
        }
    }

    fn weight(&self, piece: &Piece) -> usize {
        match piece {
            Piece::Text(text) => text.len(),
            Piece::Use { node, .. } => self.nodes[*node].weight,
            Piece::Missing { raw, .. } => raw.len() + SPAN_WEIGHT,
        }
    }
}
