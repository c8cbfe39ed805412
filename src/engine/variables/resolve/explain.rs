//! Says why each name has its value.

use super::{Expansion, Findings, Node, Resolver, faults::Fault};
use crate::{
    engine::{redact::View, variables::Definition},
    model::{DefinitionView, Explained, MASK, UsedVariable},
};

impl<'a> Resolver<'a> {
    pub fn explain(&self, findings: &Findings) -> Vec<Explained> {
        // All values share one budget: each may be within the limit while a thousand are not.
        let mut expansion = Expansion::new(self);
        let mut explained = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            if node.definitions.iter().all(|definition| definition.hidden) {
                continue;
            }
            let is_expanded = findings.used_nodes.get(index) == Some(&true);
            explained.push(Explained {
                used: is_expanded || findings.unresolved.contains_key(node.name),
                ..self.explain_node(node, &mut expansion)
            });
        }
        explained
    }

    pub fn used_variables(&self, findings: &Findings) -> Vec<UsedVariable> {
        self.used(findings)
            .map(|winning| UsedVariable {
                name: winning.definition.name.to_owned(),
                secret: winning.is_secret,
                origin: winning.definition.origin(),
            })
            .collect()
    }

    fn explain_node(&self, node: &Node<'a>, expansion: &mut Expansion) -> Explained {
        let definitions = node
            .definitions
            .iter()
            .filter(|definition| !definition.hidden);
        let views: Vec<_> = definitions
            .map(|definition| self.definition_view(node, definition))
            .collect();

        let mut fault = node.fault();
        let mut value = views
            .iter()
            .find(|view| view.winner)
            .map(|view| view.value.clone());
        if let Some(text) = &mut value {
            let may_have_placeholders = text.contains(['{', '@']);
            if node.secret {
                *text = MASK.to_owned();
            } else if fault.is_none() && may_have_placeholders {
                if expansion.can_afford(node.weight) {
                    *text = expansion.variable(node.name).masked(View::Reply);
                } else {
                    fault = Some(Fault::TooLarge);
                }
            }
        }

        let has_only_idle_secret = node.winner.is_none() && views.iter().any(|view| view.secret);
        Explained {
            name: node.name.to_owned(),
            value,
            secret: node.secret || has_only_idle_secret,
            empty: node.winner.is_some_and(Definition::is_empty_secret),
            used: false,
            origin: node.winner.map(Definition::origin),
            error: fault.map(|fault| fault.summary(node.name)),
            definitions: views,
        }
    }

    fn definition_view(&self, node: &Node, definition: &Definition) -> DefinitionView {
        let secret = self.secrecy_of(definition).is_secret();
        let winner = node
            .winner
            .is_some_and(|winner| std::ptr::addr_eq(winner, definition));
        let value = match definition.text() {
            Some(text) if !secret => text,
            _ => MASK,
        };
        DefinitionView {
            origin: definition.origin(),
            variable_id: definition.variable.map(|variable| variable.id),
            value: value.to_owned(),
            secret,
            empty: definition.is_empty_secret(),
            enabled: definition.enabled,
            winner,
            tags: definition.tags(),
            weight: definition.rank.map(|rank| rank.weight),
            frozen: definition.frozen,
            reason: (!winner).then(|| definition.why_not(node.winner)),
        }
    }
}
