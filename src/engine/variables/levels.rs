//! Lists every definition in reach of a request, strongest first.

use std::collections::HashMap;

use super::{
    Definition, Draws, GivenValue, Supplier, Variables, libraries,
    sources::{Age, Holder},
};
use crate::model::{
    Environments, Level, Meta, NamedScope, Output, OutputKind, SavedRequest, Thing, Tree, Uuid,
    Variable, now,
};

/// Where and when names are looked up.
#[derive(Clone, Default)]
pub struct Viewpoint<'a> {
    pub request: Option<&'a SavedRequest>,
    pub folder: Option<Uuid>,
    pub environments: Environments,
    /// Set to see these libraries and nothing else.
    pub libraries: Option<&'a [Uuid]>,
    /// With the same draws, resolving twice generates the same values.
    pub draws: Draws,
}

impl<'a> Viewpoint<'a> {
    pub fn of_project(environments: Environments) -> Self {
        Self {
            environments,
            ..Self::default()
        }
    }

    pub fn of_request(saved: &'a SavedRequest, environments: Environments) -> Self {
        Self {
            request: Some(saved),
            folder: saved.request.fields.folder_id,
            ..Self::of_project(environments)
        }
    }
}

/// Which definitions to list.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    All,
    Named(&'a str),
}

impl Wanted<'_> {
    fn includes(self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::Named(wanted) => wanted == name,
        }
    }
}

impl Variables {
    pub(super) fn definitions<'a>(
        &'a self,
        from: &Viewpoint<'a>,
        wanted: Wanted,
    ) -> Vec<Definition<'a>> {
        let mut outputs = self.live_outputs(from.environments, wanted);
        let unsets: Vec<_> = outputs
            .extract_if(.., |output| output.options.unset)
            .collect();
        let mut listing = Listing {
            variables: self,
            from,
            wanted,
            waiting_outputs: outputs,
            list: Vec::new(),
        };

        listing.add_given();
        listing.add_of_request();
        listing.add_outputs_down_to(Level::Output);
        if let Some(release) = &self.release {
            listing.add_of_tree(&release.tree, Age::Frozen);
        }
        listing.add_of_tree(&self.tree, Age::Live);

        mark_unset(&unsets, &mut listing.list);
        listing.list
    }

    fn live_outputs(&self, environments: Environments, wanted: Wanted) -> Vec<&Output> {
        let mut outputs: Vec<_> = match wanted {
            Wanted::All => self
                .outputs
                .under(environments, OutputKind::Value)
                .collect(),
            Wanted::Named(name) => self.outputs.values_named(environments, name).collect(),
        };
        let time = now();
        outputs.retain(|output| output.is_live(time));
        outputs
    }
}

/// A list of definitions that is being made, level by level.
struct Listing<'l, 'a> {
    variables: &'a Variables,
    from: &'l Viewpoint<'a>,
    wanted: Wanted<'l>,
    /// The outputs whose level is yet to come.
    waiting_outputs: Vec<&'a Output>,
    list: Vec<Definition<'a>>,
}

impl<'a> Listing<'_, 'a> {
    fn add_given(&mut self) {
        let variables = self.variables;
        match self.wanted {
            Wanted::All => self.add_values(variables.locals.values(), Supplier::ScriptLocal),
            Wanted::Named(name) => {
                self.add_values(variables.locals.get(name), Supplier::ScriptLocal)
            }
        }
        self.add_values(&variables.data_row, Supplier::DataRow);
        self.add_values(&variables.overrides, Supplier::Override);
    }

    fn add_values(&mut self, values: impl IntoIterator<Item = &'a GivenValue>, supplier: Supplier) {
        for value in values {
            if self.wanted.includes(&value.name) {
                let definition = self.variables.given_definition(value, supplier);
                self.list.push(definition);
            }
        }
    }

    fn add_of_request(&mut self) {
        let Some(SavedRequest { request, variables }) = self.from.request else {
            return;
        };
        let holder = Holder {
            scope: NamedScope {
                id: request.meta.id,
                name: &request.fields.name,
            },
            level: Level::Request,
            age: Age::Live,
        };
        self.add_saved(variables, holder);
    }

    fn add_saved(&mut self, saved: &'a [Variable], holder: Holder<'a>) {
        for variable in saved {
            if self.wanted.includes(&variable.name) {
                let definition = self.variables.saved_definition(variable, holder);
                self.list.push(definition);
            }
        }
    }

    /// Adds those of the waiting outputs that beat the saved variables of a level.
    fn add_outputs_down_to(&mut self, level: Level) {
        let beats_level = |output: &mut &Output| {
            let wide_scope = output.options.wide_scope;
            wide_scope.is_none_or(|scope| scope.level() <= level)
        };
        for output in self.waiting_outputs.extract_if(.., beats_level) {
            self.list.push(self.variables.output_definition(output));
        }
    }

    /// Adds the levels from the project's environment down to the libraries, with the outputs
    /// that rank among them.
    fn add_of_tree(&mut self, tree: &'a Tree, age: Age) {
        if self.from.libraries.is_none() {
            for holder in self.holders(tree, age) {
                self.add_outputs_down_to(holder.level);
                self.add_saved(tree.variables(holder.scope.id), holder);
            }
        }
        self.add_outputs_down_to(Level::Workspace);
        self.add_of_libraries(tree, age);
    }

    fn add_of_libraries(&mut self, tree: &'a Tree, age: Age) {
        let variables = self.variables;
        let project = tree.project.as_ref();
        let linked = project.map(|project| project.fields.library_ids.as_slice());
        let library_ids = self.from.libraries.or(linked).unwrap_or_default();

        let environments = tree.selected(self.from.environments).iter();
        let tags = environments
            .flat_map(|environment| &environment.fields.tags)
            .chain(&variables.tags);
        let is_wanted = |name: &str| self.wanted.includes(name);

        for value in libraries::ranked(tree, library_ids, tags, is_wanted) {
            let holder = Holder {
                scope: NamedScope {
                    id: value.library.meta.id,
                    name: &value.library.fields.name,
                },
                level: Level::Workspace,
                age,
            };
            self.list.push(Definition {
                rank: Some(value.rank),
                hidden: !value.rank.candidate && !variables.may_see_other_tags(),
                ..variables.saved_definition(value.variable, holder)
            });
        }
    }

    /// The scopes of a tree other than its libraries, strongest first.
    fn holders(&self, tree: &'a Tree, age: Age) -> Vec<Holder<'a>> {
        let mut holders = Vec::new();
        let mut add = |level, meta: &Meta, name: &'a str| {
            let scope = NamedScope { id: meta.id, name };
            holders.push(Holder { scope, level, age });
        };

        let selected = tree.selected(self.from.environments);
        if let Some(Thing { meta, fields }) = selected.project {
            add(Level::ProjectEnvironment, meta, &fields.name);
        }
        for Thing { meta, fields } in tree.folder_chain(self.nearest_folder_in(tree)) {
            add(Level::Project, meta, &fields.name);
        }
        if let Some(Thing { meta, fields }) = &tree.project {
            add(Level::Project, meta, &fields.name);
        }
        if let Some(Thing { meta, fields }) = selected.workspace {
            add(Level::WorkspaceEnvironment, meta, &fields.name);
        }
        let Thing { meta, fields } = &tree.workspace;
        add(Level::Workspace, meta, &fields.name);
        holders
    }

    /// A folder that is newer than a release takes the frozen values of the nearest one that the
    /// release knows.
    fn nearest_folder_in(&self, tree: &Tree) -> Option<Uuid> {
        let live_folders = self.variables.tree.folder_chain(self.from.folder);
        let mut ids = live_folders.map(|folder| folder.meta.id);
        ids.find(|id| tree.folders.contains_key(id))
    }
}

/// Marks the saved variables that scripts have unset. One that was saved since then counts again.
fn mark_unset(unsets: &[&Output], list: &mut [Definition]) {
    if unsets.is_empty() {
        return;
    }
    let mut times = HashMap::new();
    for Output { options, .. } in unsets {
        times.insert(
            (options.script_scope, options.name.as_str()),
            options.updated_at,
        );
    }

    for definition in list {
        if let Some(variable) = definition.variable
            && let Some(unset_at) = times.get(&(definition.saved_in_scope(), definition.name))
        {
            definition.unset = variable.updated_at <= *unset_at;
        }
    }
}
