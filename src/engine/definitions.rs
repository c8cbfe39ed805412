//! Lists every definition in reach of a request, strongest first.

use super::{
    Keyring, Session,
    resolve::{Definition, Text},
};
use crate::model::{Environments, Level, SavedRequest, Sealed, Stored, Tree, Uuid, Variable, now};

/// Where names are looked up from.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint<'a> {
    pub request: Option<&'a SavedRequest>,
    pub folder: Option<Uuid>,
    pub environments: Environments,
}

impl Viewpoint<'_> {
    pub fn project(environments: Environments) -> Self {
        Self { request: None, folder: None, environments }
    }
}

impl Session {
    pub(super) fn viewpoint<'a>(&self, saved: &'a SavedRequest) -> Viewpoint<'a> {
        let request = &saved.request.fields;
        Viewpoint { request: Some(saved), folder: request.folder_id, environments: self.environments(request) }
    }

    pub(super) fn definitions<'a>(&'a self, keyring: &Keyring, from: &Viewpoint<'a>) -> Vec<Definition<'a>> {
        let mut list = Vec::new();
        list.extend(self.overrides.iter().map(|given| Definition {
            secret: given.secret,
            ..Definition::new(&given.name, Text::Borrowed(given.value.expose()), Level::Override)
        }));
        if let Some(SavedRequest { request, variables }) = from.request {
            let scope = (request.meta.id, request.fields.name.as_str());
            list.extend(variables.iter().map(|variable| stored(keyring, variable, Level::Request, scope)));
        }
        let time = now();
        list.extend(self.outputs.under(from.environments).filter(|output| output.is_live(time)).map(|output| {
            let definition =
                Definition::new(&output.traits.name, open(keyring, &output.value, output.id), Level::Output);
            Definition { secret: output.traits.secret, literal: true, ..definition }
        }));
        for (level, scope) in scopes(&self.tree, from) {
            list.extend(self.tree.variables(scope.0).iter().map(|variable| stored(keyring, variable, level, scope)));
        }
        list
    }
}

/// The scopes of levels 4 to 7.
fn scopes<'a>(tree: &'a Tree, from: &Viewpoint) -> Vec<(Level, (Uuid, &'a str))> {
    let [project_environment, workspace_environment] =
        tree.selected(from.environments).map(|it| it.map(|it| (it.meta.id, it.fields.name.as_str())));
    let mut scopes = Vec::new();
    scopes.extend(project_environment.map(|scope| (Level::ProjectEnvironment, scope)));
    scopes.extend(tree.folder_chain(from.folder).map(|it| (Level::Project, (it.meta.id, it.fields.name.as_str()))));
    scopes.extend(tree.project.iter().map(|it| (Level::Project, (it.meta.id, it.fields.name.as_str()))));
    scopes.extend(workspace_environment.map(|scope| (Level::WorkspaceEnvironment, scope)));
    scopes.push((Level::Workspace, (tree.workspace.meta.id, tree.workspace.fields.name.as_str())));
    scopes
}

fn stored<'a>(keyring: &Keyring, variable: &'a Variable, level: Level, scope: (Uuid, &'a str)) -> Definition<'a> {
    let text = match &variable.value {
        Stored::Plain(text) => Text::Borrowed(text),
        Stored::Secret(sealed) => open(keyring, sealed, variable.id),
    };
    Definition {
        secret: variable.is_secret(),
        enabled: variable.traits.enabled,
        literal: variable.traits.literal,
        scope: Some(scope),
        variable: Some(variable),
        ..Definition::new(&variable.name, text, level)
    }
}

fn open(keyring: &Keyring, sealed: &Sealed, row: Uuid) -> Text<'static> {
    keyring.open(sealed, row).map_or(Text::Unavailable("its stored value is damaged"), Text::Opened)
}
