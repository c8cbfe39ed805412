//! Says why a name cannot be expanded: a loop, too many levels, or too much text.

use std::collections::HashMap;

use super::{Node, Resolver};
use crate::model::{Code, Notice, limits};

/// How many names of a loop a message lists.
const MOST_LISTED: usize = 12;

#[derive(Clone, Copy)]
pub enum Fault {
    Cycle,
    TooDeep,
    TooLarge,
}

impl Fault {
    /// The short form, for a list of variables.
    pub fn summary(self, name: &str) -> Notice {
        let notice = match self {
            Self::Cycle => Notice::new(
                Code::VariableCycle,
                "It is in a loop of variables, or leads to one.",
            ),
            Self::TooDeep => Notice::new(Code::VariableDepth, "It nests too many variables deep."),
            Self::TooLarge => Notice::new(
                Code::ExpansionTooLarge,
                "It expands to more text than can be shown or sent.",
            ),
        };
        notice.naming([name])
    }
}

impl Node<'_> {
    pub(super) fn fault(&self) -> Option<Fault> {
        if self.cyclic {
            Some(Fault::Cycle)
        } else if self.height > limits::VARIABLE_DEPTH {
            Some(Fault::TooDeep)
        } else if self.weight > limits::EXPANSION {
            Some(Fault::TooLarge)
        } else {
            None
        }
    }
}

/// Describes the faults that one request meets, and each loop only once.
pub struct FaultReporter<'r, 'a> {
    nodes: &'r [Node<'a>],
    /// For each node: whether it is on the way to a loop that is already reported.
    reported: Vec<bool>,
}

impl<'r, 'a> FaultReporter<'r, 'a> {
    pub fn new(resolver: &'r Resolver<'a>) -> Self {
        Self {
            nodes: &resolver.nodes,
            reported: vec![false; resolver.nodes.len()],
        }
    }

    pub fn describe(&mut self, root: usize, fault: Fault) -> Option<Notice> {
        let name = self.nodes[root].name;
        match fault {
            Fault::Cycle => self.unreported_loop(root).map(describe_loop),
            Fault::TooDeep => Some(self.describe_depth(root)),
            Fault::TooLarge => Some(too_large(&format!("`{name}`")).naming([name])),
        }
    }

    /// Follows the first use that leads to a loop, until a name repeats.
    fn unreported_loop(&mut self, root: usize) -> Option<Vec<&'a str>> {
        let mut path = Vec::new();
        let mut place_in_path = HashMap::new();
        let mut index = root;
        while !self.reported[index] {
            self.reported[index] = true;
            place_in_path.insert(index, path.len());
            path.push(self.nodes[index].name);
            index = self.nodes[index]
                .uses()
                .find(|used| self.nodes[*used].cyclic)?;
        }
        let start_of_loop = *place_in_path.get(&index)?;
        Some(path.split_off(start_of_loop))
    }

    fn describe_depth(&self, root: usize) -> Notice {
        let nodes = self.nodes;
        let deepest_use = |index: &usize| {
            nodes[*index]
                .uses()
                .rev()
                .max_by_key(|used| nodes[*used].height)
        };
        let chain = std::iter::successors(Some(root), deepest_use).take(limits::VARIABLE_DEPTH + 1);
        let message = format!(
            "`{}` nests more than {} variables deep.",
            nodes[root].name,
            limits::VARIABLE_DEPTH
        );
        Notice::new(Code::VariableDepth, message).naming(chain.map(|index| nodes[index].name))
    }
}

fn describe_loop(names: Vec<&str>) -> Notice {
    let mut listed = names.clone();
    if listed.len() > MOST_LISTED {
        listed.truncate(MOST_LISTED - 1);
        listed.push("…");
    }
    listed.push(names[0]);
    let message = format!(
        "These variables use each other in a loop: {}.",
        listed.join(" → ")
    );
    Notice::new(Code::VariableCycle, message).naming(names)
}

pub fn too_large(subject: &str) -> Notice {
    let message = format!(
        "{subject} expands to more than {} MiB.",
        limits::EXPANSION >> 20
    );
    Notice::new(Code::ExpansionTooLarge, message)
}
