//! Works out the loops, depth, size and secrecy of every name, from the graph of their uses.

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::{Node, Piece, Resolver};
use crate::{engine::variables::Author, model::Level};

/// What a marked span weighs beside its text, so that a flood of tiny ones meets the size limit too.
const SPAN_WEIGHT: usize = 32;

impl Resolver<'_> {
    /// Turns each `@[name]` that leads back to where it stands into text.
    pub(super) fn cut_loose_loops(&mut self) {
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
        for mut group in self.groups() {
            group.sort_unstable();
            for index in &group {
                for piece in &mut self.nodes[*index].pieces {
                    if let Piece::Use { node, raw } = *piece
                        && is_loose(piece)
                        && group.binary_search(&node).is_ok()
                    {
                        *piece = Piece::text(raw);
                    }
                }
            }
        }
    }

    pub(super) fn measure(&mut self) {
        for index in 0..self.nodes.len() {
            self.nodes[index].secret = self.is_secret_by_itself(index);
            self.nodes[index].cyclic = false;
            self.nodes[index].height = 0;
        }
        for group in self.groups() {
            self.measure_group(&group);
        }
    }

    /// All that the group uses outside itself has been measured already.
    fn measure_group(&mut self, group: &[usize]) {
        let first = &self.nodes[group[0]];
        let mut cyclic = group.len() > 1 || first.uses().any(|used| used == group[0]);
        let mut secret = first.secret;
        let mut height = 1;
        for member in group {
            for used in self.nodes[*member].uses() {
                let used = &self.nodes[used];
                cyclic |= used.cyclic;
                secret |= used.secret;
                height = height.max(used.height + 1);
            }
        }
        let mut weight = self.weight_of(&first.pieces);
        if secret || is_tracked(first) {
            weight = weight.saturating_add(SPAN_WEIGHT);
        }

        for member in group {
            let node = &mut self.nodes[*member];
            node.cyclic = cyclic;
            node.secret = secret;
            node.height = height;
            node.weight = weight;
        }
    }

    pub(super) fn weight_of(&self, pieces: &[Piece]) -> usize {
        let weights = pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.len(),
            Piece::Withheld { raw, .. } => raw.len(),
            Piece::Generated { value, .. } => value.len(),
            Piece::Use { node, .. } => self.nodes[*node].weight,
            Piece::Picked { node, .. } => self.nodes[*node].weight.saturating_add(SPAN_WEIGHT),
            Piece::NamePart { .. } => 0,
            Piece::Missing { raw, .. } => raw.len() + SPAN_WEIGHT,
            Piece::Faulty(raw) | Piece::Unbuilt { raw, .. } | Piece::Refused { raw, .. } => {
                raw.len() + SPAN_WEIGHT
            }
        });
        weights.fold(0, usize::saturating_add)
    }

    /// Groups of names that reach each other, each group after all that it uses.
    fn groups(&self) -> Vec<Vec<usize>> {
        let nodes = self.nodes.iter().enumerate();
        let edges = nodes.flat_map(|(from, node)| node.uses().map(move |to| (from, to)));
        let graph = DiGraph::<(), (), usize>::from_edges(edges);

        let mut groups = Vec::with_capacity(self.nodes.len());
        for component in kosaraju_scc(&graph) {
            groups.push(component.into_iter().map(|id| id.index()).collect());
        }
        // Nodes past the last one with an edge are not in the graph. Each is a group of its own.
        groups.extend((graph.node_count()..self.nodes.len()).map(|index| vec![index]));
        groups
    }
}

/// Whether an expansion notes where this plain value stands.
fn is_tracked(node: &Node) -> bool {
    node.winner
        .is_some_and(|winner| winner.level == Level::Override || winner.author == Author::Caller)
}
