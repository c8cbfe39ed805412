//! What a caller's limits let them see of a workspace.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use super::sight::{Sight, hide_unlinked_libraries, sights};
use crate::{
    model::{
        AskedCall, BinEntry, Change, Environment, Environments, ExecutionHeader, Folder, Limits,
        Result, Run, Scope, ThingKind, Uuid, Variable,
    },
    service::App,
    store::{self, Db, scopes::Part},
};

/// For a caller with no limits, it hides nothing.
#[derive(Clone, Default)]
pub struct Bounds(Option<Arc<Limited>>);

pub(in crate::service) struct Limited {
    account_id: Uuid,
    limits: Arc<Limits>,
    sights: HashMap<Uuid, Sight>,
    /// For each selection that the limits allow: the tags that it asks for, in lower case.
    selectable_tags: Vec<HashSet<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::service) struct MemberKey {
    pub workspace_id: Uuid,
    pub account_id: Uuid,
}

impl Bounds {
    /// A change to the limits raises the workspace's generation, as one to its scopes does.
    pub(super) async fn load(
        app: &App,
        member: MemberKey,
        generation: i64,
        limits: Option<Arc<Limits>>,
    ) -> Result<Self> {
        let Some(limits) = limits else {
            return Ok(Self(None));
        };
        let load = Box::pin(Limited::load(app.store.read(), member, limits));
        Ok(Self(Some(app.bounds.get(member, generation, load).await?)))
    }

    pub fn limits(&self) -> Option<&Arc<Limits>> {
        Some(&self.0.as_ref()?.limits)
    }

    pub fn is_limited(&self) -> bool {
        self.0.is_some()
    }

    fn sight(&self, scope: Uuid) -> Sight {
        match &self.0 {
            Some(limited) => limited.sights.get(&scope).copied().unwrap_or(Sight::Hidden),
            None => Sight::Whole,
        }
    }

    /// Whether the caller may know that a scope exists.
    pub fn sees(&self, scope: Uuid) -> bool {
        self.sight(scope) != Sight::Hidden
    }

    /// Whether they may also read its own fields, variables and versions.
    pub fn sees_into(&self, scope: Uuid) -> bool {
        !matches!(self.sight(scope), Sight::Hidden | Sight::NameOnly)
    }

    /// Whether all that it holds is in reach.
    pub fn sees_all_of(&self, scope: Uuid) -> bool {
        self.sight(scope) == Sight::Whole
    }

    /// As much of a scope as may be shown.
    pub fn show(&self, scope: Scope) -> Option<Scope> {
        match self.sight(scope.meta.id) {
            Sight::Hidden => None,
            Sight::NameOnly => Some(name_only(scope)),
            Sight::SomeRequests | Sight::SomeValues | Sight::Whole => Some(scope),
        }
    }

    pub fn show_all(&self, scopes: Vec<Scope>) -> Vec<Scope> {
        scopes
            .into_iter()
            .filter_map(|scope| self.show(scope))
            .collect()
    }

    pub fn sees_variable(&self, variable: &Variable) -> bool {
        match &self.0 {
            Some(limited) if self.sight(variable.scope_id) == Sight::SomeValues => {
                limited.selects(&variable.options.tags)
            }
            _ => self.sees_into(variable.scope_id),
        }
    }

    pub fn allows_environments(&self, selected: Environments) -> bool {
        self.limits()
            .is_none_or(|limits| limits.allows_environments(selected))
    }

    pub fn sees_execution(&self, execution: &ExecutionHeader) -> bool {
        // Tags and a release bring values that no allowed environment selects.
        let has_other_values = !execution.tags.is_empty() || execution.release_id.is_some();
        self.reaches(execution.project_id, execution.request_id)
            && self.allows_environments(execution.environments)
            && (self.sees_every_environment() || !has_other_values)
    }

    pub fn sees_approval(&self, call: &AskedCall) -> bool {
        self.reaches(call.project_id, call.request_id)
            && self.allows_environments(call.environments)
    }

    pub fn sees_run(&self, run: &Run) -> bool {
        let Some(limited) = &self.0 else {
            return true;
        };
        let is_own = run.actor_id == Some(limited.account_id);
        let has_allowed_environments = match &run.environment_ids {
            Some(ids) => ids.iter().all(|id| limited.limits.allows_environment(*id)),
            None => self.sees_every_environment(),
        };
        (is_own || self.sees_all_of(run.project_id)) && has_allowed_environments
    }

    pub fn sees_change(&self, change: &Change) -> bool {
        if let Some(holder) = change.scope_id {
            return self.sees_every_variable_of(holder);
        }
        // What is no scope, or has left the bin for good, has no sight of its own.
        let sees_all_around = match change.project_id {
            Some(project) => self.sees_all_of(project),
            None => self
                .limits()
                .is_none_or(|limits| limits.scope_ids.is_none()),
        };
        self.sees(change.target_id) || (sees_all_around && self.sees_every_environment())
    }

    pub fn sees_in_bin(&self, entry: &BinEntry) -> bool {
        match entry.kind {
            ThingKind::Variable => self.sees_every_variable_of(entry.scope_id),
            _ => self.sees_into(entry.id),
        }
    }

    /// A request that has left the bin for good is known only by its project.
    fn reaches(&self, project: Uuid, request: Uuid) -> bool {
        self.sees_all_of(project) || self.sees_all_of(request)
    }

    fn sees_every_variable_of(&self, scope: Uuid) -> bool {
        matches!(self.sight(scope), Sight::SomeRequests | Sight::Whole)
    }

    fn sees_every_environment(&self) -> bool {
        self.limits()
            .is_none_or(|limits| limits.environment_ids.is_none())
    }
}

impl Limited {
    async fn load(db: &impl Db, member: MemberKey, limits: Arc<Limits>) -> Result<Self> {
        let outline = store::scopes::outline(db, member.workspace_id).await?;
        let ids = limits.environment_ids.as_deref().unwrap_or_default();
        let environments = store::scopes::list(db, Part::Among(ids)).await?;
        let mut sights = sights(&limits, &outline);
        if limits.scope_ids.is_some() {
            let projects = store::scopes::all_projects(db, member.workspace_id).await?;
            hide_unlinked_libraries(&mut sights, &projects, &outline);
        }
        Ok(Self {
            account_id: member.account_id,
            sights,
            selectable_tags: selectable_tags(environments),
            limits,
        })
    }

    fn selects(&self, tags: &[String]) -> bool {
        let asks_for_all =
            |asked: &HashSet<String>| tags.iter().all(|tag| asked.contains(&tag.to_lowercase()));
        self.selectable_tags.iter().any(asks_for_all)
    }
}

/// A selection has at most one environment of a project, and one of the workspace.
fn selectable_tags(environments: Vec<Scope>) -> Vec<HashSet<String>> {
    let mut of_projects = BTreeSet::from([BTreeSet::new()]);
    let mut of_workspace = of_projects.clone();
    for environment in environments
        .into_iter()
        .filter_map(Scope::narrow::<Environment>)
    {
        let tags = environment
            .fields
            .tags
            .iter()
            .map(|tag| tag.to_lowercase())
            .collect();
        match environment.meta.project_id {
            Some(_) => of_projects.insert(tags),
            None => of_workspace.insert(tags),
        };
    }

    let mut selections = Vec::new();
    for first in &of_projects {
        for second in &of_workspace {
            selections.push(first.union(second).cloned().collect());
        }
    }
    selections
}

fn name_only(scope: Scope) -> Scope {
    let links = scope.fields.links();
    let folder = Folder {
        name: scope.fields.name().to_owned(),
        parent_id: links.parent,
        position: links.position,
        ..Folder::default()
    };
    Scope::from_parts(scope.meta, folder.into())
}
