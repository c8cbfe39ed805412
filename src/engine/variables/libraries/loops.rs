//! Finds loops among the values of libraries. A secret value can use others too, so this takes the
//! keyring.

use std::{collections::HashMap, slice};

use petgraph::{
    algo::{astar, kosaraju_scc},
    graph::{DiGraph, NodeIndex},
};

use crate::{
    engine::secrets::{Keyring, Secret},
    model::{
        StoredValue, Variable,
        template::{self, Dialect, Target, Token},
    },
};

impl Keyring {
    /// Whether a library's value uses another. One that does not cannot close a loop.
    pub fn has_references(&self, variable: &Variable) -> bool {
        let Some(text) = self.expandable_text(variable) else {
            return false;
        };
        let tokens = template::parse(text.expose(), Dialect::Library);
        tokens
            .iter()
            .any(|token| matches!(token, Token::Placeholder { .. }))
    }

    /// The names of a loop among these values, whatever their tags. With `through`, only a loop
    /// through that name counts.
    pub fn find_loop(&self, values: &[&Variable], through: Option<&str>) -> Option<Vec<String>> {
        let mut graph = UseGraph::default();
        for variable in values {
            graph.add_name(&variable.name);
        }
        for variable in values {
            if let Some(text) = self.expandable_text(variable) {
                graph.add_uses(&variable.name, text.expose());
            }
        }

        let start = graph.find_node_in_loop(through)?;
        graph.shortest_loop_from(start)
    }

    /// `None` for a value whose placeholders are never expanded.
    fn expandable_text(&self, variable: &Variable) -> Option<Secret> {
        if variable.options.literal || !variable.options.enabled {
            return None;
        }
        match &variable.value {
            StoredValue::Plain(text) => Some(Secret::from(text.as_str())),
            StoredValue::Secret(sealed) => self.open(sealed, variable.id).ok(),
        }
    }
}

/// A node for each name, and an edge from it to each name that one of its values uses.
#[derive(Default)]
struct UseGraph<'a> {
    graph: DiGraph<&'a str, ()>,
    by_name: HashMap<&'a str, NodeIndex>,
    by_lowercase_name: HashMap<String, Vec<NodeIndex>>,
}

impl<'a> UseGraph<'a> {
    fn add_name(&mut self, name: &'a str) {
        if self.by_name.contains_key(name) {
            return;
        }
        let node = self.graph.add_node(name);
        self.by_name.insert(name, node);

        let spellings = self.by_lowercase_name.entry(name.to_ascii_lowercase());
        spellings.or_default().push(node);
    }

    fn add_uses(&mut self, name: &str, text: &str) {
        let user = self.by_name[name];
        for token in template::parse(text, Dialect::Library) {
            let Token::Placeholder { target, .. } = token else {
                continue;
            };
            let used_nodes = self.nodes_for(target).unwrap_or_default().to_vec();
            for used in used_nodes {
                self.graph.add_edge(user, used, ());
            }
        }
    }

    /// The names that a placeholder can stand for.
    fn nodes_for(&self, target: Target) -> Option<&[NodeIndex]> {
        let exact = |name: &str| self.by_name.get(name).map(slice::from_ref);
        let in_any_case = |name: &str| {
            let nodes = self.by_lowercase_name.get(&name.to_ascii_lowercase());
            nodes.map(Vec::as_slice)
        };

        match target {
            Target::Variable(name) => exact(name),
            Target::Loose(name) => exact(name).or_else(|| in_any_case(name)),
            Target::Generated(_) => None,
        }
    }

    fn find_node_in_loop(&self, wanted_name: Option<&str>) -> Option<NodeIndex> {
        for component in kosaraju_scc(&self.graph) {
            let first = component[0];
            let is_loop = component.len() > 1 || self.graph.contains_edge(first, first);
            if !is_loop {
                continue;
            }
            for node in component {
                if wanted_name.is_none_or(|name| self.graph[node] == name) {
                    return Some(node);
                }
            }
        }
        None
    }

    fn shortest_loop_from(&self, start: NodeIndex) -> Option<Vec<String>> {
        let closes_loop = |node| self.graph.contains_edge(node, start);
        let (_length, path) = astar(&self.graph, start, closes_loop, |_edge| 1, |_node| 0)?;

        let names = path.into_iter().map(|node| self.graph[node].to_owned());
        Some(names.collect())
    }
}
