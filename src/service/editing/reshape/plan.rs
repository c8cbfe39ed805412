//! Works out which scopes to write, so that a stored project becomes a snapshot.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap, HashSet},
};

use super::StoredProject;
use crate::{
    formats::{
        draft::DraftVariable,
        snapshot::{Entry, Snapshot, longest_rising, member},
    },
    model::{Fields, Kind, Meta, Result, Scope, Upload, Uuid, limits, new_id, require},
};

#[derive(Default)]
pub struct Plan<'a> {
    /// Each follows all that it refers to.
    pub created: Vec<Planned>,
    pub changed: Vec<Changed<'a>>,
    /// Those that are not inside another of them.
    pub removed: Vec<&'a Scope>,
    /// The scopes that only make room or close a gap, by how many places they move.
    pub shifted: BTreeMap<i32, Vec<Uuid>>,
    pub uploads: Vec<Upload>,
}

pub struct Planned {
    pub scope: Scope,
    pub variables: Vec<DraftVariable>,
}

pub struct Changed<'a> {
    pub old: &'a Scope,
    pub new: Planned,
    /// Otherwise only its variables change.
    pub changes_scope: bool,
}

/// `owner` is the project, or the workspace if the project is to be made.
pub fn plan<'a>(stored: &'a StoredProject, wanted: &Snapshot, owner: &Meta) -> Result<Plan<'a>> {
    let scopes = stored.export.bundle.scopes.iter();
    let mut planner = Planner {
        stored,
        wanted,
        owner: owner.clone(),
        old_scopes: scopes.map(|scope| (scope.meta.id, scope)).collect(),
        upload_ids: HashMap::new(),
        positions: HashMap::new(),
        moved: HashSet::new(),
        plan: Plan::default(),
    };

    planner.plan_uploads();
    planner.number_siblings();
    for id in wanted.things.keys() {
        planner.check_nesting(*id)?;
    }
    for id in wanted.in_order() {
        let planned = planner.plan_thing(id);
        planned.map_err(|error| error.in_place(&wanted.place(id)))?;
    }
    planner.plan_removals();
    Ok(planner.plan)
}

struct Planner<'a, 'b> {
    stored: &'a StoredProject,
    wanted: &'b Snapshot,
    /// What holds the next new scope.
    owner: Meta,
    old_scopes: HashMap<Uuid, &'a Scope>,
    /// By their content ids.
    upload_ids: HashMap<Uuid, Uuid>,
    positions: HashMap<Uuid, u32>,
    /// Those that change places with a sibling.
    moved: HashSet<Uuid>,
    plan: Plan<'a>,
}

impl Planner<'_, '_> {
    fn plan_uploads(&mut self) {
        for (content, upload) in &self.stored.snapshot.uploads {
            self.upload_ids.insert(*content, upload.id);
        }

        let Some(project_id) = self.wanted.project_id() else {
            return;
        };
        for content in self.wanted.things[&project_id].upload_ids() {
            if !self.upload_ids.contains_key(&content) {
                let id = new_id();
                let upload = self.wanted.uploads[&content].clone();
                self.upload_ids.insert(content, id);
                self.plan.uploads.push(Upload {
                    id,
                    project_id,
                    ..upload
                });
            }
        }
    }

    fn number_siblings(&mut self) {
        for (folder, siblings) in self.wanted.children() {
            let old_position = |id: &Uuid| {
                let links = self.old_scopes.get(id)?.fields.links();
                links.position.filter(|_| links.parent == folder)
            };
            let old_positions: Vec<_> = siblings.iter().map(old_position).collect();
            let staying = longest_rising(&old_positions);

            for (index, id) in siblings.into_iter().enumerate() {
                self.positions.insert(id, index as u32);
                if !staying.contains(&index) {
                    self.moved.insert(id);
                }
            }
        }
    }

    fn check_nesting(&self, id: Uuid) -> Result<()> {
        let is_folder = self.wanted.things[&id].kind == Kind::Folder;
        require!(
            !is_folder || self.wanted.folders_around(id).count() < limits::NESTING,
            "The folders would be nested more than {} deep.",
            limits::NESTING
        );
        Ok(())
    }

    fn plan_thing(&mut self, id: Uuid) -> Result<()> {
        let Some(old) = self.old_scopes.get(&id).copied() else {
            return self.plan_creation(id);
        };

        let old_entry = &self.stored.snapshot.things[&id];
        let entry = self.with_removed_environment(&self.wanted.things[&id], old_entry);
        let changes_scope = self.moved.contains(&id) || !entry.has_same_scope_as(old_entry);

        if changes_scope || entry.variables() != old_entry.variables() {
            let new = self.planned(&entry, old.meta.clone())?;
            self.plan.changed.push(Changed {
                old,
                new,
                changes_scope,
            });
        }

        if !changes_scope
            && let Some(from) = old.fields.links().position
            && let Some(to) = self.positions.get(&id).filter(|to| **to != from)
        {
            let step = *to as i32 - from as i32;
            self.plan.shifted.entry(step).or_default().push(id);
        }
        Ok(())
    }

    /// Deleting an environment clears the selections itself, in a way that restoring it undoes.
    fn with_removed_environment<'e>(&self, entry: &'e Entry, old: &Entry) -> Cow<'e, Entry> {
        let mut entry = Cow::Borrowed(entry);
        if let Some(selected) = old.link(member::ENVIRONMENT)
            && !self.wanted.things.contains_key(&selected)
            && entry.link(member::ENVIRONMENT).is_none()
        {
            entry.to_mut().set_link(member::ENVIRONMENT, Some(selected));
        }
        entry
    }

    fn plan_creation(&mut self, id: Uuid) -> Result<()> {
        let entry = &self.wanted.things[&id];
        let meta = Meta::new(id, entry.kind, Some(&self.owner));
        if entry.kind == Kind::Project {
            self.owner = meta.clone();
        }

        let planned = self.planned(entry, meta)?;
        self.plan.created.push(planned);
        Ok(())
    }

    fn planned(&self, entry: &Entry, mut meta: Meta) -> Result<Planned> {
        let node = entry.to_node()?;
        let mut fields = node.fields;
        let old = self.old_scopes.get(&meta.id).map(|old| &old.fields);

        let mut links = fields.links();
        links.position = self.positions.get(&meta.id).copied();
        if let Some(name) = node.workspace_environment {
            let selected = old.and_then(|old| old.links().environments.workspace_environment_id);
            links.environments.workspace_environment_id =
                self.id_for(&name, selected.as_slice(), &self.stored.names.environments);
            meta.deleted_environments.workspace_environment_id = None;
        }
        if links.environments.project_environment_id.is_some() {
            meta.deleted_environments.project_environment_id = None;
        }
        fields.set_links(links);

        match &mut fields {
            Fields::Project(project) => project.library_ids = self.library_ids(entry, old),
            Fields::Request(request) => {
                for slot in request.body.files_mut() {
                    *slot.upload_id = slot
                        .upload_id
                        .and_then(|content| self.upload_ids.get(&content).copied());
                }
            }
            _ => {}
        }
        fields.check()?;

        Ok(Planned {
            scope: Scope { meta, fields },
            variables: node.variables,
        })
    }

    fn library_ids(&self, project: &Entry, old: Option<&Fields>) -> Vec<Uuid> {
        let mut linked = match old {
            Some(Fields::Project(old)) => old.library_ids.clone(),
            _ => Vec::new(),
        };

        let mut ids = Vec::new();
        for name in project.texts(member::LIBRARIES) {
            let id = self.id_for(name, &linked, &self.stored.names.libraries);
            linked.retain(|other| Some(*other) != id);
            ids.extend(id);
        }
        ids
    }

    /// Several things of a workspace may share a name. One that is in use already stays in use.
    fn id_for(&self, name: &str, in_use: &[Uuid], by_name: &HashMap<String, Uuid>) -> Option<Uuid> {
        let outside = &self.stored.export.outside;
        let has_name = |id: &&Uuid| outside.get(id).is_some_and(|known| known == name);
        in_use.iter().find(has_name).or(by_name.get(name)).copied()
    }

    fn plan_removals(&mut self) {
        let is_removed = |id: Uuid| !self.wanted.things.contains_key(&id);

        for (id, entry) in &self.stored.snapshot.things {
            if is_removed(*id) && !entry.folder().is_some_and(is_removed) {
                self.plan.removed.push(self.old_scopes[id]);
            }
        }
    }
}
