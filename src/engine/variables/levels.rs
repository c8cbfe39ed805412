//! Lists every definition in reach of a request, strongest first.

use std::collections::HashMap;

use super::{
    Author, Definition, Draws, GivenValue, Supplier, Text, Variables, definition::Placeholders,
    libraries,
};
use crate::{
    engine::{redact::Pass, secrets::Secrecy},
    model::{
        Binding, Environments, Level, NamedScope, Output, OutputKind, OutputSource, SavedRequest,
        Sealed, StoredValue, Tree, Uuid, Variable, now,
    },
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

/// The scope that holds a saved variable.
#[derive(Clone, Copy)]
struct Holder<'a> {
    scope: NamedScope<'a>,
    level: Level,
    age: Age,
}

#[derive(Clone, Copy, PartialEq)]
enum Age {
    Live,
    /// As a release holds it.
    Frozen,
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
        let mut list = Vec::new();
        self.add_given(wanted, &mut list);

        if let Some(SavedRequest { request, variables }) = from.request {
            let holder = Holder {
                scope: NamedScope {
                    id: request.meta.id,
                    name: &request.fields.name,
                },
                level: Level::Request,
                age: Age::Live,
            };
            list.extend(self.saved_in(variables, holder, wanted));
        }

        let mut outputs = self.live_outputs(from.environments, wanted);
        let unsets: Vec<_> = outputs
            .extract_if(.., |output| output.options.unset)
            .collect();
        self.add_outputs_down_to(Level::Output, &mut outputs, &mut list);
        if let Some(release) = &self.release {
            self.add_saved(
                &release.tree,
                Age::Frozen,
                from,
                wanted,
                &mut outputs,
                &mut list,
            );
        }
        self.add_saved(&self.tree, Age::Live, from, wanted, &mut outputs, &mut list);
        mark_unset(&unsets, &mut list);
        list
    }

    fn add_given<'a>(&'a self, wanted: Wanted, list: &mut Vec<Definition<'a>>) {
        let as_local = |value| self.given(value, Supplier::ScriptLocal);
        match wanted {
            Wanted::All => list.extend(self.locals.values().map(as_local)),
            Wanted::Named(name) => list.extend(self.locals.get(name).map(as_local)),
        }

        for cell in &self.data_row {
            if wanted.includes(&cell.name) {
                list.push(self.given(cell, Supplier::DataRow));
            }
        }
        for value in &self.overrides {
            if wanted.includes(&value.name) {
                list.push(self.given(value, Supplier::Override));
            }
        }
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

    /// Moves to the list those of the waiting outputs that beat the saved variables of a level.
    fn add_outputs_down_to<'a>(
        &'a self,
        level: Level,
        waiting: &mut Vec<&'a Output>,
        list: &mut Vec<Definition<'a>>,
    ) {
        let beats_level = |output: &mut &Output| {
            let wide_scope = output.options.wide_scope;
            wide_scope.is_none_or(|scope| scope.level() <= level)
        };
        for output in waiting.extract_if(.., beats_level) {
            list.push(self.output(output));
        }
    }

    fn saved_in<'a>(
        &'a self,
        variables: &'a [Variable],
        holder: Holder<'a>,
        wanted: Wanted,
    ) -> impl Iterator<Item = Definition<'a>> {
        variables
            .iter()
            .filter(move |variable| wanted.includes(&variable.name))
            .map(move |variable| self.saved(variable, holder))
    }

    fn given<'a>(&self, value: &'a GivenValue, supplier: Supplier) -> Definition<'a> {
        let text = Text::Borrowed(value.value.expose());
        let mut definition = Definition::new(&value.name, text, Level::Override);
        definition.supplier = supplier;
        definition.secrecy = value.secrecy;
        definition.alias = value.alias.as_deref();
        definition.is_json = value.is_json;

        if let Some(script_text) = &value.from_script {
            definition.author = script_text.author;
            definition.placeholders = Placeholders::SecretsOnlyFor(&script_text.trusted_names);
        } else if self.trust.author() == Author::Caller {
            definition.author = Author::Caller;
            definition.placeholders = Placeholders::None;
        }
        definition
    }

    fn output<'a>(&self, output: &'a Output) -> Definition<'a> {
        let options = &output.options;
        let supplier = match (options.source, options.script_scope) {
            (OutputSource::Manual, _) => Supplier::HandSetOutput,
            (_, Some(scope)) => Supplier::ScriptOutput(scope),
            (_, None) => Supplier::Capture,
        };
        let author = if supplier == Supplier::HandSetOutput || options.from_caller {
            self.trust.author()
        } else {
            Author::Response
        };
        let secrecy = if options.secret_by_name {
            Secrecy::ByName
        } else {
            Secrecy::marked_if(options.secret)
        };
        let placeholders = match &options.trusted_names {
            Some(names) => Placeholders::SecretsOnlyFor(names),
            None => Placeholders::None,
        };
        Definition {
            supplier,
            author,
            secrecy,
            placeholders,
            is_json: options.is_json,
            output: Some(output),
            bindings: options.bindings.clone(),
            ..Definition::new(
                &options.name,
                self.open(&output.value, output.id),
                Level::Output,
            )
        }
    }

    /// Adds the levels from the project's environment down to the libraries, with the outputs
    /// that rank among them.
    fn add_saved<'a>(
        &'a self,
        tree: &'a Tree,
        age: Age,
        from: &Viewpoint<'a>,
        wanted: Wanted,
        outputs: &mut Vec<&'a Output>,
        list: &mut Vec<Definition<'a>>,
    ) {
        if from.libraries.is_none() {
            for holder in self.holders(tree, age, from) {
                self.add_outputs_down_to(holder.level, outputs, list);
                let variables = tree.variables(holder.scope.id);
                list.extend(self.saved_in(variables, holder, wanted));
            }
        }
        self.add_outputs_down_to(Level::Workspace, outputs, list);

        let linked = tree
            .project
            .as_ref()
            .map(|project| project.fields.library_ids.as_slice());
        let library_ids = from.libraries.or(linked).unwrap_or_default();
        let environments = tree.selected(from.environments).iter();
        let tags = environments.flat_map(|environment| &environment.fields.tags);
        let is_wanted = |name: &str| wanted.includes(name);
        for value in libraries::ranked(tree, library_ids, tags.chain(&self.tags), is_wanted) {
            let holder = Holder {
                scope: NamedScope {
                    id: value.library.meta.id,
                    name: &value.library.fields.name,
                },
                level: Level::Workspace,
                age,
            };
            list.push(Definition {
                rank: Some(value.rank),
                hidden: !value.rank.candidate && !self.may_see_other_tags(),
                ..self.saved(value.variable, holder)
            });
        }
    }

    fn holders<'a>(&self, tree: &'a Tree, age: Age, from: &Viewpoint) -> Vec<Holder<'a>> {
        let mut holders = Vec::new();
        let mut add = |level, id, name: &'a str| {
            let scope = NamedScope { id, name };
            holders.push(Holder { scope, level, age });
        };

        let selected = tree.selected(from.environments);
        if let Some(environment) = selected.project {
            add(
                Level::ProjectEnvironment,
                environment.meta.id,
                &environment.fields.name,
            );
        }
        // A folder that is newer than a release takes the frozen values of the nearest one that the
        // release knows.
        let mut live_folders = self
            .tree
            .folder_chain(from.folder)
            .map(|folder| folder.meta.id);
        let innermost = live_folders.find(|id| tree.folders.contains_key(id));
        for folder in tree.folder_chain(innermost) {
            add(Level::Project, folder.meta.id, &folder.fields.name);
        }
        if let Some(project) = &tree.project {
            add(Level::Project, project.meta.id, &project.fields.name);
        }
        if let Some(environment) = selected.workspace {
            add(
                Level::WorkspaceEnvironment,
                environment.meta.id,
                &environment.fields.name,
            );
        }
        add(
            Level::Workspace,
            tree.workspace.meta.id,
            &tree.workspace.fields.name,
        );
        holders
    }

    fn saved<'a>(&'a self, variable: &'a Variable, holder: Holder<'a>) -> Definition<'a> {
        let gone = Text::Unavailable("the release refers to it, and it has been deleted");
        let mut definition = Definition {
            secrecy: Secrecy::marked_if(variable.is_secret()),
            enabled: variable.options.enabled,
            scope: Some(holder.scope),
            variable: Some(variable),
            alias: variable.options.alias.as_deref(),
            frozen: holder.age == Age::Frozen,
            ..Definition::new(&variable.name, gone, holder.level)
        };

        let Some(source) = self.source_of(&definition) else {
            return definition;
        };

        definition.text = match (&source.options.reference, &source.value) {
            (Some(reference), _) => self.fetched.text(reference, &self.tree),
            (None, StoredValue::Plain(text)) => Text::Borrowed(text),
            (None, StoredValue::Secret(sealed)) => self.open(sealed, variable.id),
        };
        if source.options.literal || source.options.reference.is_some() {
            definition.placeholders = Placeholders::None;
        }
        definition
            .bindings
            .extend(Binding::of(&variable.name, &source.options));
        if !source.options.below_owner {
            definition.pass = Pass::OwnersValue;
        }
        definition
    }

    /// The variable that gives a saved definition its value and binding. A release holds a secret
    /// by reference, so that is the live one, and `None` if it has been deleted.
    pub fn source_of<'a>(&'a self, definition: &Definition<'a>) -> Option<&'a Variable> {
        let variable = definition.variable?;
        if definition.frozen && variable.is_secret() {
            return self.tree.variable(variable.scope_id, variable.id);
        }
        Some(variable)
    }

    fn open(&self, sealed: &Sealed, row: Uuid) -> Text<'static> {
        match self.keyring.open(sealed, row) {
            Ok(secret) => Text::Opened(secret),
            Err(_) => Text::Unavailable("its stored value is damaged"),
        }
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
