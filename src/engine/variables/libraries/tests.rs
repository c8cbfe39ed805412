//! Compares the ranking with its rules written the obvious way, over random libraries.

use proptest::{collection::vec, prelude::*, sample::Index, sample::subsequence};

use super::ranked;
use crate::model::{Bundle, Library, Scope, Tree, Uuid, Variable, VariableOptions, Workspace};

const TAGS: &[&str] = &["Region/EU", "Region/US", "Tenant/a", "Size/big"];

#[derive(Clone, Debug)]
struct LibrarySpec {
    name: String,
    /// Picks one of the libraries before this one.
    parent: Option<Index>,
    is_named: bool,
}

#[derive(Clone, Debug)]
struct ValueSpec {
    library: Index,
    tags: Vec<&'static str>,
}

/// Libraries and values are known by their positions in these lists.
#[derive(Clone, Debug)]
struct Case {
    libraries: Vec<LibrarySpec>,
    values: Vec<ValueSpec>,
    region_weight: u32,
    tenant_weight: u32,
    asked_tags: Vec<&'static str>,
}

fn any_tags() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(TAGS, 0..=TAGS.len())
}

prop_compose! {
    fn any_library()(
        name in "[aBc]{1,2}",
        parent in any::<Option<Index>>(),
        is_named in any::<bool>(),
    ) -> LibrarySpec {
        LibrarySpec { name, parent, is_named }
    }
}

prop_compose! {
    fn any_value()(library in any::<Index>(), tags in any_tags()) -> ValueSpec {
        ValueSpec { library, tags }
    }
}

prop_compose! {
    fn any_case()(
        libraries in vec(any_library(), 1..6),
        values in vec(any_value(), 0..12),
        region_weight in 1..4u32,
        tenant_weight in 1..4u32,
        asked_tags in any_tags(),
    ) -> Case {
        Case { libraries, values, region_weight, tenant_weight, asked_tags }
    }
}

impl Case {
    fn parent_of(&self, library: usize) -> Option<usize> {
        if library == 0 {
            return None;
        }
        let parent = self.libraries[library].parent?;
        Some(parent.index(library))
    }

    fn library_of(&self, value: &ValueSpec) -> usize {
        value.library.index(self.libraries.len())
    }

    fn named_libraries(&self) -> Vec<usize> {
        (0..self.libraries.len())
            .filter(|&library| self.libraries[library].is_named)
            .collect()
    }

    fn weight_of(&self, tag: &str) -> u32 {
        match tag {
            "Region/EU" | "Region/US" => self.region_weight,
            "Tenant/a" => self.tenant_weight,
            _ => 1,
        }
    }

    /// The named libraries by name, each after its ancestors, and none twice.
    fn naive_walk(&self) -> Vec<usize> {
        let mut named = self.named_libraries();
        named.sort_by_key(|&library| self.libraries[library].name.to_lowercase());

        let mut walk = Vec::new();
        for library in named {
            let lineage = std::iter::successors(Some(library), |&child| self.parent_of(child));
            let unvisited: Vec<_> = lineage.filter(|member| !walk.contains(member)).collect();
            walk.extend(unvisited.into_iter().rev());
        }
        walk
    }

    /// The heaviest value whose tags were all asked for. Of equals, the last one wins.
    fn naive_winner(&self) -> Option<usize> {
        let mut winner = None;
        let mut winning_weight = 0;
        for library in self.naive_walk() {
            for (position, value) in self.values.iter().enumerate() {
                let is_asked = value.tags.iter().all(|tag| self.asked_tags.contains(tag));
                let weight: u32 = value.tags.iter().map(|tag| self.weight_of(tag)).sum();
                if self.library_of(value) == library && is_asked && weight >= winning_weight {
                    winner = Some(position);
                    winning_weight = weight;
                }
            }
        }
        winner
    }

    fn real_winner(&self) -> Option<usize> {
        let mut bundle = Bundle::default();
        let library_ids = self.add_scopes(&mut bundle);
        let value_ids = self.add_values(&mut bundle, &library_ids);
        let tree = Tree::new(bundle).unwrap();

        // Neither the order of the libraries nor the case of the tags may count.
        let named = self.named_libraries().into_iter().rev();
        let named_ids: Vec<_> = named.map(|library| library_ids[library]).collect();
        let asked: Vec<_> = self
            .asked_tags
            .iter()
            .map(|tag| tag.to_uppercase())
            .collect();

        let values = ranked(&tree, &named_ids, asked.iter(), |_| true);
        let winner = values.first().filter(|value| value.rank.candidate)?;
        value_ids.iter().position(|id| *id == winner.variable.id)
    }

    /// Returns the ids of the libraries.
    fn add_scopes(&self, bundle: &mut Bundle) -> Vec<Uuid> {
        let mut fields = Workspace::default();
        fields
            .tag_weights
            .insert("REGION".into(), self.region_weight);
        fields
            .tag_weights
            .insert("tenant".into(), self.tenant_weight);
        let workspace = Scope::new(None, fields);
        let workspace_meta = workspace.meta.clone();
        bundle.scopes.push(workspace);

        let mut ids: Vec<Uuid> = Vec::new();
        for (position, spec) in self.libraries.iter().enumerate() {
            let fields = Library {
                name: spec.name.clone(),
                parent_id: self.parent_of(position).map(|parent| ids[parent]),
                ..Library::default()
            };
            let library = Scope::new(Some(&workspace_meta), fields);
            ids.push(library.meta.id);
            bundle.scopes.push(library);
        }
        ids
    }

    /// Returns the ids of the values.
    fn add_values(&self, bundle: &mut Bundle, library_ids: &[Uuid]) -> Vec<Uuid> {
        let mut ids = Vec::new();
        for spec in &self.values {
            let options = VariableOptions {
                tags: spec.tags.iter().map(|tag| tag.to_string()).collect(),
                ..VariableOptions::default()
            };
            let variable = Variable::new(library_ids[self.library_of(spec)], "v".into(), options);
            ids.push(variable.id);
            bundle.variables.push(variable);
        }
        ids
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn tag_selection_agrees_with_a_naive_model(case in any_case()) {
        prop_assert_eq!(case.real_winner(), case.naive_winner());
    }
}
