//! Every name's value at once, for flat values.

use super::{Definition, Expansion, Findings, Resolved, Resolver};

pub(in crate::engine) struct Flattened<'a> {
    pub winner: &'a Definition<'a>,
    pub secret: bool,
    pub value: Resolved,
}

impl<'a> Resolver<'a> {
    /// The winners of the names that are `wanted`. Without `substitute`, each value is its text as typed.
    pub fn flatten(
        &self,
        wanted: impl Fn(&str) -> bool,
        substitute: bool,
    ) -> (Vec<Flattened<'a>>, Findings) {
        let mut expansion = Expansion::new(self);
        expansion.place = "values";
        let winners = self
            .nodes
            .iter()
            .filter(|node| wanted(node.name))
            .filter_map(|node| Some((node, node.winner?)));
        let flatten = |(node, winner): (&super::Node, &'a Definition<'a>)| match winner.text() {
            Some(typed) if !substitute => Flattened {
                winner,
                secret: winner.secret,
                value: typed.into(),
            },
            _ => Flattened {
                winner,
                secret: node.secret,
                value: expansion.variable(node.name),
            },
        };
        (winners.map(flatten).collect(), expansion.findings)
    }
}
