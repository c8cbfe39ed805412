//! The resolver: a pure function from ordered definitions to the value and origin of each name.
//!
//! Every winning value is parsed once into a graph. Loops, depth, size and secrecy are properties of
//! that graph. They are known before any text is expanded, whichever name is asked for first.

mod arrays;
mod built;
mod escape;
mod expand;
mod explain;
mod faults;
mod findings;
mod generated;
mod graph;
mod hints;
mod parser;
mod piece;
mod random;
mod resolved;
mod secrecy;
#[cfg(test)]
mod tests;
mod written;

use std::{cell::OnceCell, collections::HashMap};

pub use self::{
    arrays::holds_object,
    escape::{Context, Escape, PlainValues},
    expand::{CallerText, Expansion, HandedOver, Traced},
    findings::{Findings, Place},
    generated::{Draws, generated_names},
    resolved::Resolved,
    written::Written,
};
use self::{
    parser::Parser,
    piece::{Piece, used_nodes},
};
use super::{Definition, definition::Placeholders};
use crate::model::Level;

pub struct Resolver<'a> {
    /// One for each name, sorted.
    nodes: Vec<Node<'a>>,
    /// For `@[name]`: the strongest node of each lowercased name.
    any_case: OnceCell<HashMap<String, usize>>,
    draws: Draws,
}

/// A name, and what its winning definition uses.
#[derive(Default)]
struct Node<'a> {
    name: &'a str,
    /// Strongest first.
    definitions: &'a [Definition<'a>],
    winner: Option<&'a Definition<'a>>,
    pieces: Vec<Piece<'a>>,
    /// It is a secret, shadows one, or embeds one at any depth.
    secret: bool,
    /// It is in a loop, or leads to one.
    cyclic: bool,
    /// The longest chain of variables that starts here.
    height: usize,
    /// The size of its expansion.
    weight: usize,
}

/// A name's winning definition.
#[derive(Clone, Copy)]
pub struct Winning<'a> {
    pub definition: &'a Definition<'a>,
    /// It is a secret, shadows one, or embeds one at any depth.
    pub is_secret: bool,
}

impl<'a> Node<'a> {
    fn new(definitions: &'a [Definition<'a>]) -> Self {
        Self {
            name: definitions[0].name,
            definitions,
            winner: definitions.iter().find(|definition| definition.can_win()),
            ..Self::default()
        }
    }

    fn uses(&self) -> impl DoubleEndedIterator<Item = usize> {
        used_nodes(&self.pieces)
    }

    fn winning(&self) -> Option<Winning<'a>> {
        Some(Winning {
            definition: self.winner?,
            is_secret: self.secret,
        })
    }
}

impl<'a> Resolver<'a> {
    /// Takes the definitions strongest first.
    pub fn new<'d: 'a>(definitions: &'a mut [Definition<'d>], draws: Draws) -> Self {
        // The sort is stable, so each name's definitions stay strongest first.
        definitions.sort_by_key(|definition| definition.name);
        let by_name = definitions.chunk_by(|left, right| left.name == right.name);
        let mut resolver = Self {
            nodes: by_name.map(Node::new).collect(),
            any_case: OnceCell::new(),
            draws,
        };

        for index in 0..resolver.nodes.len() {
            if let Some(winner) = resolver.nodes[index].winner {
                resolver.nodes[index].pieces = resolver.parse_definition(winner);
            }
        }
        resolver.cut_loose_loops();
        resolver.measure();
        if resolver.build_names_in_values() {
            resolver.measure();
        }
        if resolver.withhold_untrusted_secrets() {
            resolver.measure();
        }
        resolver
    }

    /// Every definition, whether or not it wins.
    pub fn definitions(&self) -> impl Iterator<Item = &'a Definition<'a>> {
        self.nodes.iter().flat_map(|node| node.definitions)
    }

    /// The definitions of one name, strongest first.
    pub fn definitions_of(&self, name: &str) -> &'a [Definition<'a>] {
        match self.position(name) {
            Some(index) => self.nodes[index].definitions,
            None => &[],
        }
    }

    /// The bytes of the largest value, once it is filled in.
    pub fn longest_expansion(&self) -> usize {
        self.nodes.iter().map(|node| node.weight).max().unwrap_or(0)
    }

    pub fn winners(&self) -> impl Iterator<Item = Winning<'a>> {
        self.nodes.iter().filter_map(Node::winning)
    }

    /// The winners that an expansion used, at any depth.
    pub fn used(&self, findings: &Findings) -> impl Iterator<Item = Winning<'a>> {
        let nodes = self.nodes.iter().zip(&findings.used_nodes);
        nodes
            .filter(|(_, is_used)| **is_used)
            .filter_map(|(node, _)| node.winning())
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

    /// The same, or else the strongest one whose name differs only in case.
    fn find_loosely(&self, name: &str) -> Option<usize> {
        self.find(name).or_else(|| self.find_in_any_case(name))
    }

    fn find_in_any_case(&self, name: &str) -> Option<usize> {
        let by_lowercase = self.any_case.get_or_init(|| {
            let mut indexes: Vec<usize> = (0..self.nodes.len()).collect();
            indexes.retain(|index| self.nodes[*index].winner.is_some());
            indexes.sort_by_key(|index| self.nodes[*index].winner.map(|winner| winner.level));

            let mut strongest = HashMap::new();
            for index in indexes {
                let lowercase = self.nodes[index].name.to_ascii_lowercase();
                strongest.entry(lowercase).or_insert(index);
            }
            strongest
        });
        by_lowercase.get(&name.to_ascii_lowercase()).copied()
    }

    fn parse_definition(&self, definition: &'a Definition<'a>) -> Vec<Piece<'a>> {
        let Some(text) = definition.text() else {
            return Vec::new();
        };
        if let Placeholders::None = definition.placeholders {
            return vec![Piece::text(text)];
        }
        let mut pieces = Parser::for_definition(self, definition).parse(text);
        self.disarm_script_text(definition, &mut pieces);
        pieces
    }

    /// What a script saved may be any response's text, so braces in it must not block a request.
    /// Only a name that the team spelled for this call is meant as a variable for sure.
    fn disarm_script_text(&self, definition: &Definition, pieces: &mut [Piece]) {
        let Placeholders::SecretsOnlyFor(trusted) = definition.placeholders else {
            return;
        };
        let is_meant = |name: &str| definition.level == Level::Override && trusted.contains(name);
        let is_itself = |node: usize| self.nodes[node].name == definition.name;

        for piece in pieces {
            match piece {
                Piece::Missing { name, raw } if !is_meant(name) => {
                    *piece = Piece::Text(raw.clone())
                }
                _ if piece.used_node().is_some_and(is_itself) => {
                    *piece = Piece::text(piece.placeholder())
                }
                _ => {}
            }
        }
    }
}
