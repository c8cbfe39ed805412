//! Orders the values of libraries by their tags.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use crate::{
    engine::variables::definition::Rank,
    model::{Library, Thing, Tree, Uuid, Variable, tag},
};

/// The weight of a tag whose group has none in the workspace.
const DEFAULT_WEIGHT: u32 = 1;

pub struct RankedValue<'a> {
    pub rank: Rank,
    pub variable: &'a Variable,
    pub library: &'a Thing<Library>,
}

/// The values with a wanted name in these libraries and their ancestors, strongest first. Of two
/// with the same rank, the newer comes first.
pub fn ranked<'a, 'tags>(
    tree: &'a Tree,
    named_libraries: &[Uuid],
    asked_tags: impl Iterator<Item = &'tags String>,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<RankedValue<'a>> {
    if named_libraries.is_empty() {
        return Vec::new();
    }

    let mut scorer = TagScorer::new(tree, asked_tags);
    let mut values = Vec::new();
    for (place, library) in tree.library_walk(named_libraries).into_iter().enumerate() {
        let variables = tree.variables(library.meta.id).iter();
        for variable in variables.filter(|variable| is_wanted(&variable.name)) {
            values.push(RankedValue {
                rank: scorer.rank(variable, place),
                variable,
                library,
            });
        }
    }

    values.sort_by_key(|value| Reverse((value.rank, value.variable.created_at, value.variable.id)));
    values
}

#[derive(Clone, Copy)]
struct TagScore {
    is_asked: bool,
    weight: u32,
}

/// Scores tags, whose case does not count.
struct TagScorer<'a> {
    asked_tags: HashSet<String>,
    group_weights: HashMap<String, u32>,
    /// Many values share a few tags, so each spelling is scored once.
    scores: HashMap<&'a str, TagScore>,
}

impl<'a> TagScorer<'a> {
    fn new<'tags>(tree: &Tree, asked_tags: impl Iterator<Item = &'tags String>) -> Self {
        let mut group_weights = HashMap::new();
        for (group, weight) in &tree.workspace.fields.tag_weights {
            group_weights.insert(group.trim().to_lowercase(), *weight);
        }
        Self {
            asked_tags: asked_tags.map(|tag| tag.to_lowercase()).collect(),
            group_weights,
            scores: HashMap::new(),
        }
    }

    fn rank(&mut self, variable: &'a Variable, library_place: usize) -> Rank {
        let mut rank = Rank {
            candidate: true,
            weight: 0,
            library: library_place,
        };
        for tag in &variable.options.tags {
            let score = self.score(tag);
            rank.candidate &= score.is_asked;
            rank.weight += u64::from(score.weight);
        }
        rank
    }

    fn score(&mut self, spelling: &'a str) -> TagScore {
        if let Some(score) = self.scores.get(spelling) {
            return *score;
        }

        let lowercase = spelling.to_lowercase();
        let weight = self.group_weights.get(tag::group(&lowercase));
        let score = TagScore {
            is_asked: self.asked_tags.contains(&lowercase),
            weight: weight.copied().unwrap_or(DEFAULT_WEIGHT),
        };
        self.scores.insert(spelling, score);
        score
    }
}
