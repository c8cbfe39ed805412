//! Works out how much of each scope a caller's limits let them see.

use std::collections::{HashMap, HashSet};

use crate::{
    model::{Kind, Limits, Project, Thing, Uuid, limits},
    store::scopes::Outlined,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Hidden,
    /// A folder above something in reach.
    NameOnly,
    /// A project or a gateway, of whose folders and requests only some are in reach.
    SomeRequests,
    /// A library, of whose values only those show that the allowed environments select.
    SomeValues,
    Whole,
}

/// What is hidden is left out.
pub fn sights(limits: &Limits, outline: &[Outlined]) -> HashMap<Uuid, Sight> {
    let reach = limits
        .scope_ids
        .as_ref()
        .map(|ids| Reach::new(ids, outline));
    let in_reach = |scope: &Outlined| match &reach {
        Some(reach) => reach.sight(scope),
        None => Sight::Whole,
    };
    let whole_if = |is_allowed: bool| {
        if is_allowed {
            Sight::Whole
        } else {
            Sight::Hidden
        }
    };
    let sees_project_of = |scope: &Outlined| match (&reach, scope.project_id) {
        (Some(reach), Some(project)) => {
            reach.listed.contains(&project) || reach.above.contains(&project)
        }
        _ => true,
    };

    let mut sights = HashMap::new();
    for scope in outline {
        let sight = match scope.kind {
            Kind::Library if limits.environment_ids.is_some() => Sight::SomeValues,
            Kind::Workspace | Kind::Library => Sight::Whole,
            Kind::Environment => {
                whole_if(limits.allows_environment(scope.id) && sees_project_of(scope))
            }
            Kind::Project | Kind::Folder | Kind::Request => in_reach(scope),
            Kind::Gateway if !limits.allows_gateway(scope.id) => Sight::Hidden,
            Kind::Gateway if in_reach(scope) == Sight::Whole => Sight::Whole,
            Kind::Gateway => Sight::SomeRequests,
        };
        if sight != Sight::Hidden {
            sights.insert(scope.id, sight);
        }
    }
    sights
}

/// Leaves only the libraries that a project in sight links, and their ancestors.
pub fn hide_unlinked_libraries(
    sights: &mut HashMap<Uuid, Sight>,
    projects: &[Thing<Project>],
    outline: &[Outlined],
) {
    let libraries = outline.iter().filter(|scope| scope.kind == Kind::Library);
    let mut unlinked: HashMap<_, _> = libraries
        .map(|library| (library.id, library.parent_id))
        .collect();

    let in_sight = projects
        .iter()
        .filter(|project| sights.contains_key(&project.meta.id));
    for linked in in_sight.flat_map(|project| &project.fields.library_ids) {
        let mut next = Some(*linked);
        while let Some(id) = next {
            next = unlinked.remove(&id).flatten();
        }
    }
    sights.retain(|id, _| !unlinked.contains_key(id));
}

struct Reach {
    listed: HashSet<Uuid>,
    /// The folders and projects that hold something listed which is not in the bin.
    above: HashSet<Uuid>,
    parents: HashMap<Uuid, Uuid>,
}

impl Reach {
    fn new(listed: &[Uuid], outline: &[Outlined]) -> Self {
        let with_parent = outline
            .iter()
            .filter_map(|scope| Some((scope.id, scope.parent_id?)));
        let mut reach = Self {
            listed: listed.iter().copied().collect(),
            above: HashSet::new(),
            parents: with_parent.collect(),
        };

        let is_listed = |scope: &&Outlined| scope.is_live && reach.listed.contains(&scope.id);
        let holders = outline
            .iter()
            .filter(is_listed)
            .flat_map(|scope| reach.holders(scope));
        reach.above = holders.collect();
        reach
    }

    /// The folders around a scope, and its project.
    fn holders(&self, scope: &Outlined) -> impl Iterator<Item = Uuid> {
        let folders = std::iter::successors(scope.parent_id, |id| self.parents.get(id).copied());
        folders.take(limits::NESTING).chain(scope.project_id)
    }

    fn sight(&self, scope: &Outlined) -> Sight {
        let mut with_holders = self.holders(scope).chain([scope.id]);
        if with_holders.any(|id| self.listed.contains(&id)) {
            Sight::Whole
        } else if !self.above.contains(&scope.id) {
            Sight::Hidden
        } else if scope.kind == Kind::Project {
            Sight::SomeRequests
        } else {
            Sight::NameOnly
        }
    }
}
