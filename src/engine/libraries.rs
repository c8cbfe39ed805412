//! Orders the values of libraries by their tags, and finds loops among them.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use petgraph::{
    algo::{astar, kosaraju_scc},
    graph::{DiGraph, NodeIndex},
};

use super::{Engine, Secret, definitions::Holder, resolve::Rank};
use crate::model::{
    StoredValue, Tree, Uuid, Variable, tag,
    template::{self, Dialect, Target, Token},
};

/// Every value of these libraries and their ancestors, strongest first.
pub(super) fn ranked<'a, 't>(
    tree: &'a Tree,
    named: &[Uuid],
    asked: impl Iterator<Item = &'t String>,
) -> Vec<(Rank, &'a Variable, Holder<'a>)> {
    if named.is_empty() {
        return Vec::new();
    }
    let asked: HashSet<_> = asked.map(|tag| tag.to_lowercase()).collect();
    let weights: HashMap<_, _> = tree
        .workspace
        .fields
        .tag_weights
        .iter()
        .map(|(group, weight)| (group.trim().to_lowercase(), *weight))
        .collect();
    // A few tags are shared by many values, so each spelling is judged once.
    let mut judged: HashMap<&str, (bool, u32)> = HashMap::new();
    let mut values = Vec::new();
    for (place, library) in tree.library_walk(named).into_iter().enumerate() {
        for variable in tree.variables(library.meta.id) {
            let mut rank = Rank {
                candidate: true,
                weight: 0,
                library: place,
            };
            for tag in &variable.options.tags {
                let (is_asked, weight) = *judged.entry(tag).or_insert_with(|| {
                    let tag = tag.to_lowercase();
                    (
                        asked.contains(&tag),
                        weights.get(tag::group(&tag)).copied().unwrap_or(1),
                    )
                });
                rank.candidate &= is_asked;
                rank.weight += u64::from(weight);
            }
            values.push((
                rank,
                variable,
                (library.meta.id, library.fields.name.as_str()),
            ));
        }
    }
    values.sort_by_key(|(rank, variable, _)| Reverse((*rank, variable.created_at, variable.id)));
    values
}

impl Engine {
    /// Whether a library's value uses another. One that does not cannot close a loop.
    pub fn has_references(&self, variable: &Variable) -> bool {
        let text = self.scanned_text(variable).unwrap_or_default();
        template::parse(text.expose(), Dialect::Library)
            .iter()
            .any(|token| matches!(token, Token::Placeholder { .. }))
    }

    fn scanned_text(&self, variable: &Variable) -> Option<Secret> {
        match &variable.value {
            _ if variable.options.literal || !variable.options.enabled => None,
            StoredValue::Plain(text) => Some(text.as_str().into()),
            StoredValue::Secret(sealed) => self.keyring.open(sealed, variable.id).ok(),
        }
    }

    /// The names of a loop among these values, whatever their tags: one through `through`, or else any.
    pub fn find_loop(&self, values: &[&Variable], through: Option<&str>) -> Option<Vec<String>> {
        let mut graph = DiGraph::<&str, ()>::new();
        let (mut exact, mut any_case) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for variable in values {
            exact.entry(variable.name.as_str()).or_insert_with(|| {
                let node = graph.add_node(&variable.name);
                any_case
                    .entry(variable.name.to_ascii_lowercase())
                    .or_default()
                    .push(node);
                node
            });
        }
        for variable in values {
            let text = self.scanned_text(variable).unwrap_or_default();
            for token in template::parse(text.expose(), Dialect::Library) {
                let Token::Placeholder {
                    target: target @ (Target::Variable(name) | Target::Loose(name)),
                    ..
                } = token
                else {
                    continue;
                };
                let others = || {
                    any_case
                        .get(&name.to_ascii_lowercase())
                        .filter(|_| matches!(target, Target::Loose(_)))
                        .cloned()
                };
                for used in exact
                    .get(name)
                    .map(|node| vec![*node])
                    .or_else(others)
                    .unwrap_or_default()
                {
                    graph.add_edge(exact[variable.name.as_str()], used, ());
                }
            }
        }
        let in_loop =
            |group: &Vec<NodeIndex>| group.len() > 1 || graph.contains_edge(group[0], group[0]);
        let mut looped = kosaraju_scc(&graph).into_iter().filter(in_loop).flatten();
        let start = looped.find(|node| through.is_none_or(|name| graph[*node] == name))?;
        let (_, path) = astar(
            &graph,
            start,
            |node| graph.contains_edge(node, start),
            |_| 1,
            |_| 0,
        )?;
        Some(
            path.into_iter()
                .map(|node| graph[node].to_owned())
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::{Bundle, Library, Scope, VariableOptions, Workspace};

    const TAGS: [&str; 4] = ["Region/EU", "Region/US", "Tenant/a", "Size/big"];

    fn tags(mask: u8, spell: fn(&str) -> String) -> Vec<String> {
        TAGS.iter()
            .enumerate()
            .filter(|(bit, _)| mask >> bit & 1 == 1)
            .map(|(_, tag)| spell(tag))
            .collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn tag_selection_agrees_with_a_naive_model(
            libraries in prop::collection::vec(("[aBc]{1,2}", any::<Option<prop::sample::Index>>(), any::<bool>()), 1..6),
            values in prop::collection::vec((any::<prop::sample::Index>(), 0..16u8), 0..12),
            (region, tenant, asked) in (1..4u32, 1..4u32, 0..16u8),
        ) {
            let tag_weights = [("REGION".into(), region), ("tenant".into(), tenant)].into();
            let mut bundle = Bundle { scopes: vec![Scope::new(None, Workspace { tag_weights, ..Default::default() })], ..Default::default() };
            let parent = |at: usize| libraries[at].1.filter(|_| at > 0).map(|pick| pick.index(at));
            for (at, (name, ..)) in libraries.iter().enumerate() {
                let parent_id = parent(at).map(|parent| bundle.scopes[parent + 1].meta.id);
                let library = Scope::new(Some(&bundle.scopes[0].meta), Library { name: name.clone(), parent_id, ..Default::default() });
                bundle.scopes.push(library);
            }
            let id = |at: usize| bundle.scopes[at + 1].meta.id;
            let options = |mask| VariableOptions { tags: tags(mask, str::to_owned), ..Default::default() };
            bundle.variables = values.iter().map(|(pick, mask)| Variable::new(id(pick.index(libraries.len())), "v".into(), options(*mask))).collect();

            let mut named: Vec<usize> = (0..libraries.len()).filter(|at| libraries[*at].2).collect();
            let ids: Vec<_> = named.iter().rev().map(|at| id(*at)).collect();
            named.sort_by_key(|at| libraries[*at].0.to_lowercase());
            let mut walk = Vec::new();
            for at in named {
                let chain: Vec<_> = std::iter::successors(Some(at), |at| parent(*at)).filter(|at| !walk.contains(at)).collect();
                walk.extend(chain.into_iter().rev());
            }
            let mut best = None;
            for library in walk {
                for ((_, mask), variable) in values.iter().zip(&bundle.variables).filter(|(_, it)| it.scope_id == id(library)) {
                    let weight: u32 = [region, region, tenant, 1].iter().enumerate().map(|(bit, it)| it * u32::from(mask >> bit & 1)).sum();
                    if mask & !asked == 0 && best.is_none_or(|(most, _)| weight >= most) {
                        best = Some((weight, variable.id));
                    }
                }
            }

            let tree = Tree::new(bundle).unwrap();
            let ranked = ranked(&tree, &ids, tags(asked, str::to_uppercase).iter());
            prop_assert_eq!(ranked.first().filter(|it| it.0.candidate).map(|it| it.1.id), best.map(|it| it.1));
        }
    }
}
