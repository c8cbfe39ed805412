//! Lists every definition in reach of a request, strongest first.

use super::{
    Keyring, Session, libraries,
    resolve::{Author, Definition, Text},
};
use crate::model::{
    Binding, Environments, Level, OutputKind, OutputOptions, OutputSource, SavedRequest, Sealed,
    StoredValue, Tree, Uuid, Variable, now,
};

/// Where names are looked up from.
#[derive(Clone, Copy, Default)]
pub(super) struct Viewpoint<'a> {
    pub request: Option<&'a SavedRequest>,
    pub folder: Option<Uuid>,
    pub environments: Environments,
    /// Set to see these libraries and nothing else.
    pub libraries: Option<&'a [Uuid]>,
}

impl Viewpoint<'_> {
    pub fn project(environments: Environments) -> Self {
        Self {
            environments,
            ..Self::default()
        }
    }
}

/// A scope's id and name.
pub(super) type Holder<'a> = (Uuid, &'a str);

impl Session {
    pub(super) fn viewpoint<'a>(&self, saved: &'a SavedRequest) -> Viewpoint<'a> {
        let request = &saved.request.fields;
        Viewpoint {
            request: Some(saved),
            folder: request.folder_id,
            ..Viewpoint::project(self.environments(request))
        }
    }

    pub(super) fn definitions<'a>(
        &'a self,
        keyring: &Keyring,
        from: &Viewpoint<'a>,
    ) -> Vec<Definition<'a>> {
        let mut list = Vec::new();
        for (overrides, author) in [
            (&self.locals, Author::Script),
            (&self.data, Author::Data),
            (&self.overrides, Author::Caller),
        ] {
            list.extend(overrides.iter().map(|given| Definition {
                secret: given.secret,
                literal: given.literal || (self.restricted && author != Author::Script),
                author,
                alias: given.alias.as_deref(),
                ..Definition::new(
                    &given.name,
                    Text::Borrowed(given.value.expose()),
                    Level::Override,
                )
            }));
        }
        if let Some(SavedRequest { request, variables }) = from.request {
            let scope = (request.meta.id, request.fields.name.as_str());
            list.extend(
                variables
                    .iter()
                    .map(|variable| self.saved(keyring, variable, Level::Request, scope, false)),
            );
        }
        let time = now();
        list.extend(
            self.outputs
                .under(from.environments, OutputKind::Value)
                .filter(|output| output.is_live(time))
                .map(|output| {
                    let definition = Definition::new(
                        &output.options.name,
                        open(keyring, &output.value, output.id),
                        Level::Output,
                    );
                    let OutputOptions {
                        secret,
                        source,
                        store,
                        ref bindings,
                        ..
                    } = output.options;
                    let author = if source == OutputSource::Manual {
                        Author::Caller
                    } else {
                        Author::Response(store)
                    };
                    Definition {
                        secret,
                        literal: true,
                        author,
                        bindings: bindings.clone(),
                        ..definition
                    }
                }),
        );
        let frozen = self.release.as_ref().map(|frozen| (&frozen.tree, true));
        for (tree, frozen) in frozen.into_iter().chain([(&*self.tree, false)]) {
            for (level, scope) in self.scopes(tree, from) {
                list.extend(
                    tree.variables(scope.0)
                        .iter()
                        .map(|variable| self.saved(keyring, variable, level, scope, frozen)),
                );
            }
            let linked = tree
                .project
                .as_ref()
                .map_or(&[][..], |project| &project.fields.library_ids);
            let environments = tree.selected(from.environments).iter();
            let tags = environments
                .flat_map(|environment| &environment.fields.tags)
                .chain(&self.tags);
            let ranked = libraries::ranked(tree, from.libraries.unwrap_or(linked), tags);
            list.extend(ranked.into_iter().map(
                |libraries::RankedValue {
                     rank,
                     variable,
                     library,
                 }| Definition {
                    rank: Some(rank),
                    ..self.saved(
                        keyring,
                        variable,
                        Level::Workspace,
                        (library.meta.id, &library.fields.name),
                        frozen,
                    )
                },
            ));
        }
        list
    }

    /// The scopes of levels 4 to 7, apart from libraries.
    fn scopes<'a>(&self, tree: &'a Tree, from: &Viewpoint) -> Vec<(Level, Holder<'a>)> {
        if from.libraries.is_some() {
            return Vec::new();
        }
        let selected = tree.selected(from.environments);
        let [project_environment, workspace_environment] = [selected.project, selected.workspace]
            .map(|it| it.map(|it| (it.meta.id, it.fields.name.as_str())));
        // A folder that is newer than a release takes the frozen values of the nearest one that the release knows.
        let folder = self
            .tree
            .folder_chain(from.folder)
            .map(|it| it.meta.id)
            .find(|id| tree.folders.contains_key(id));
        let mut scopes = Vec::new();
        scopes.extend(project_environment.map(|scope| (Level::ProjectEnvironment, scope)));
        scopes.extend(
            tree.folder_chain(folder)
                .map(|it| (Level::Project, (it.meta.id, it.fields.name.as_str()))),
        );
        scopes.extend(
            tree.project
                .iter()
                .map(|it| (Level::Project, (it.meta.id, it.fields.name.as_str()))),
        );
        scopes.extend(workspace_environment.map(|scope| (Level::WorkspaceEnvironment, scope)));
        scopes.push((
            Level::Workspace,
            (tree.workspace.meta.id, tree.workspace.fields.name.as_str()),
        ));
        scopes
    }

    fn saved<'a>(
        &'a self,
        keyring: &Keyring,
        variable: &'a Variable,
        level: Level,
        scope: Holder<'a>,
        frozen: bool,
    ) -> Definition<'a> {
        // A release holds a secret by reference, so it follows the live one.
        let source = if frozen && variable.is_secret() {
            self.tree.variable(variable.scope_id, variable.id)
        } else {
            Some(variable)
        };
        let text = match source.map(|source| (&source.options.reference, &source.value)) {
            None => Text::Unavailable("the release refers to it, and it has been deleted"),
            Some((Some(reference), _)) => self.externals.text(reference, &self.tree),
            Some((None, StoredValue::Plain(text))) => Text::Borrowed(text),
            Some((None, StoredValue::Secret(sealed))) => open(keyring, sealed, variable.id),
        };
        Definition {
            secret: variable.is_secret(),
            enabled: variable.options.enabled,
            literal: source
                .is_none_or(|source| source.options.literal || source.options.reference.is_some()),
            scope: Some(scope),
            variable: Some(variable),
            alias: variable.options.alias.as_deref(),
            bindings: source
                .and_then(|source| Binding::of(&variable.name, &source.options))
                .into_iter()
                .collect(),
            frozen,
            ..Definition::new(&variable.name, text, level)
        }
    }
}

fn open(keyring: &Keyring, sealed: &Sealed, row: Uuid) -> Text<'static> {
    keyring.open(sealed, row).map_or(
        Text::Unavailable("its stored value is damaged"),
        Text::Opened,
    )
}
