//! Says why each name has its value, and what would fix one that has none.

use super::{Definition, Expansion, Findings, Node, Resolver, View, generated_names};
use crate::model::{
    Code, DefinitionView, Environments, Explained, Level, MASK, Notice, Output, SavedRequest, Tree,
    Unresolved, UsedVariable, now,
};

/// Finding a fix looks at every name, so only this many unresolved names get one.
const MOST_HINTS: usize = 50;

/// Where a missing name might be found.
pub(in crate::engine) struct Hints<'a> {
    pub tree: &'a Tree,
    pub environments: Environments,
    /// Those under `environments`, expired ones included.
    pub outputs: Vec<&'a Output>,
}

impl<'a> Resolver<'a> {
    pub fn explain(&self, findings: &Findings) -> Vec<Explained> {
        // One budget for all values: each may be within the limit while a thousand of them are not.
        let mut expansion = Expansion::new(self);
        let explain = |(index, node): (usize, &Node<'a>)| {
            let definitions: Vec<_> = node
                .definitions
                .iter()
                .map(|it| self.definition_view(node, it))
                .collect();
            let mut error = node.fault().map(|code| fault(code, node.name));
            let typed = definitions
                .iter()
                .find(|view| view.winner)
                .map(|view| view.value.clone());
            let value = typed.map(|typed| match () {
                () if node.secret => MASK.to_owned(),
                () if error.is_some() || !typed.contains(['{', '@']) => typed,
                () if !expansion.can_afford(node.weight) => {
                    error = Some(fault(Code::ExpansionTooLarge, node.name));
                    typed
                }
                () => expansion.variable(node.name).masked(View::Reply),
            });
            Explained {
                name: node.name.to_owned(),
                value,
                secret: node.secret
                    || (node.winner.is_none() && definitions.iter().any(|view| view.secret)),
                used: findings.used.get(index) == Some(&true)
                    || findings.unresolved.contains_key(node.name),
                origin: node.winner.map(Definition::origin),
                error,
                definitions,
            }
        };
        self.nodes.iter().enumerate().map(explain).collect()
    }

    fn definition_view(&self, node: &Node, definition: &Definition) -> DefinitionView {
        let inherits = matches!(definition.level, Level::Override | Level::Output);
        let secret = definition.secret || (inherits && self.shadows_secret(node.name));
        let winner = node
            .winner
            .is_some_and(|winner| std::ptr::addr_eq(winner, definition));
        DefinitionView {
            origin: definition.origin(),
            variable_id: definition.variable.map(|variable| variable.id),
            value: definition
                .text()
                .filter(|_| !secret)
                .unwrap_or(MASK)
                .to_owned(),
            secret,
            enabled: definition.enabled,
            winner,
            tags: definition.tags(),
            weight: definition.rank.map(|rank| rank.weight),
            frozen: definition.frozen,
            reason: (!winner).then(|| definition.why_not(node.winner)),
        }
    }

    /// The winners that were used, each with whether it is secret.
    pub fn used(&self, findings: &Findings) -> impl Iterator<Item = (&'a Definition<'a>, bool)> {
        let used = self
            .nodes
            .iter()
            .zip(&findings.used)
            .filter(|(_, used)| **used);
        used.filter_map(|(node, _)| Some((node.winner?, node.secret)))
    }

    pub fn used_variables(&self, findings: &Findings) -> Vec<UsedVariable> {
        let view = |(it, secret): (&Definition, bool)| UsedVariable {
            name: it.name.into(),
            secret,
            origin: it.origin(),
        };
        self.used(findings).map(view).collect()
    }

    pub fn unresolved(&self, findings: &Findings, hints: &Hints) -> Vec<Unresolved> {
        let explain = |(count, (name, places)): (usize, (&String, &Vec<&'static str>))| {
            let (suggestion, hint) = if count < MOST_HINTS {
                self.fix(name, hints)
            } else {
                (None, None)
            };
            let hint = hint.unwrap_or_else(|| "Define it, or give an override.".into());
            Unresolved {
                name: name.clone(),
                used_in: places.clone(),
                suggestion,
                hint,
            }
        };
        findings
            .unresolved
            .iter()
            .enumerate()
            .map(explain)
            .collect()
    }

    /// A name that was probably meant, and a sentence on the likeliest fix.
    fn fix(&self, name: &str, hints: &Hints) -> (Option<String>, Option<String>) {
        if self.find(name).is_some() {
            let hint = "This secret's own text uses a name that is not defined. Define that name, or mark the secret literal.";
            return (None, Some(hint.into()));
        }
        if name.starts_with("$release.") {
            return (
                None,
                Some("Choose a release that has this in its data.".into()),
            );
        }
        let defined = self
            .nodes
            .iter()
            .filter(|node| node.winner.is_some())
            .map(|node| node.name.to_owned());
        let nearest = match name.starts_with('$') {
            true => nearest(name, generated_names()),
            false => nearest(name, defined),
        };
        let hint = self
            .idle_definition(name)
            .or_else(|| hints.elsewhere(name))
            .or_else(|| {
                let near = nearest.as_ref()?;
                let scope = self
                    .find(near)
                    .and_then(|index| self.nodes[index].winner?.scope);
                Some(scope.map_or_else(
                    || format!("Did you mean `{near}`?"),
                    |(_, scope)| format!("{scope} defines `{near}`."),
                ))
            });
        (nearest, hint)
    }

    fn idle_definition(&self, name: &str) -> Option<String> {
        let definition = self.nodes[self.position(name)?].definitions.first()?;
        let cause = match definition.enabled {
            true => format!("only for the tags {}", definition.tags().join(", ")),
            false => "that definition is disabled".into(),
        };
        Some(format!("{} defines it, but {cause}.", definition.scope?.1))
    }
}

impl Hints<'_> {
    fn elsewhere(&self, name: &str) -> Option<String> {
        let provides = |it: &&SavedRequest| {
            it.request
                .fields
                .captures
                .iter()
                .any(|capture| capture.auto && capture.name == name)
        };
        if let Some(provider) = self.tree.providers.iter().find(provides) {
            return Some(format!(
                "{} captures it, and a send executes that request first.",
                provider.request.fields.name
            ));
        }
        if self
            .outputs
            .iter()
            .any(|output| output.options.name == name && !output.is_live(now()))
        {
            return Some("Its output has expired. Send the request that captures it again.".into());
        }
        let selected = [
            self.environments.workspace_environment_id,
            self.environments.project_environment_id,
        ];
        let defines = |id| {
            self.tree
                .variables(id)
                .iter()
                .any(|it| it.name == name && it.options.enabled)
        };
        let others = self
            .tree
            .environments
            .values()
            .filter(|it| !selected.contains(&Some(it.meta.id)));
        let other = others
            .filter(|it| defines(it.meta.id))
            .min_by_key(|it| it.meta.id)?;
        Some(format!(
            "The environment {} defines it, but is not selected.",
            other.fields.name
        ))
    }
}

/// The same name in another case, or else the closest one within a typo or two.
fn nearest(name: &str, candidates: impl Iterator<Item = String>) -> Option<String> {
    let (wanted, typos) = (name.to_ascii_lowercase(), (name.len() / 3).min(2));
    let near = candidates.filter(|candidate| candidate.len().abs_diff(name.len()) <= typos);
    let scored = near.map(|candidate| {
        (
            strsim::osa_distance(&wanted, &candidate.to_ascii_lowercase()),
            candidate,
        )
    });
    scored
        .filter(|(distance, _)| *distance <= typos)
        .min()
        .map(|(_, candidate)| candidate)
}

fn fault(code: Code, name: &str) -> Notice {
    let message = match code {
        Code::VariableCycle => "It is in a loop of variables, or leads to one.",
        Code::VariableDepth => "It nests too many variables deep.",
        _ => "It expands to more text than can be shown or sent.",
    };
    Notice::new(code, message).naming([name])
}
