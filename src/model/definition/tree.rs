//! Scopes together: what surrounds a request, and the order of a project's tree.

use std::collections::{HashMap, HashSet};

use crate::model::{
    Auth, Environment, Environments, Error, Fields, Folder, Kind, Library, Project, Request,
    Result, Scope, Scripts, SecretStore, StoreKind, Thing, Uuid, Variable, Workspace, limits,
};

/// Scopes with their variables: what a copy, an import, an export or a release is made of.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    pub scopes: Vec<Scope>,
    pub variables: Vec<Variable>,
}

/// A request with its own variables.
#[derive(Clone, Debug)]
pub struct SavedRequest {
    pub request: Thing<Request>,
    pub variables: Vec<Variable>,
}

/// A workspace's own scopes and, if there is a project, that project's, apart from requests.
#[derive(Debug)]
pub struct Tree {
    pub workspace: Thing<Workspace>,
    pub project: Option<Thing<Project>>,
    pub environments: HashMap<Uuid, Thing<Environment>>,
    pub folders: HashMap<Uuid, Thing<Folder>>,
    pub libraries: HashMap<Uuid, Thing<Library>>,
    pub stores: Vec<SecretStore>,
    /// The requests that have an `auto` capture, in tree order.
    pub providers: Vec<SavedRequest>,
    /// By scope, in the order of their ids.
    variables: HashMap<Uuid, Vec<Variable>>,
}

impl Bundle {
    /// Sorts the scopes so that each follows all that it refers to, with folders and requests in tree order.
    pub fn sort(&mut self) {
        let scopes = std::mem::take(&mut self.scopes);
        self.scopes = tree_order(scopes);
        self.scopes
            .sort_by_key(|scope| scope.meta.kind.min(Kind::Folder));
    }

    /// Drops the requests that are neither chosen nor in a chosen folder, at any depth.
    pub fn keep_below(&mut self, chosen: &mut HashSet<Uuid>) {
        self.sort();
        for scope in &self.scopes {
            if scope
                .fields
                .links()
                .parent
                .is_some_and(|parent| chosen.contains(&parent))
            {
                chosen.insert(scope.meta.id);
            }
        }
        self.scopes
            .retain(|scope| scope.meta.kind != Kind::Request || chosen.contains(&scope.meta.id));
    }

    /// The requests, in tree order.
    pub fn into_requests(mut self) -> Vec<SavedRequest> {
        self.sort();
        let mut variables = by_scope(self.variables);
        let requests = self.scopes.into_iter().filter_map(Scope::narrow::<Request>);
        requests
            .map(|request| SavedRequest {
                variables: variables.remove(&request.meta.id).unwrap_or_default(),
                request,
            })
            .collect()
    }
}

fn by_scope(variables: Vec<Variable>) -> HashMap<Uuid, Vec<Variable>> {
    let mut map: HashMap<Uuid, Vec<Variable>> = HashMap::new();
    for variable in variables {
        map.entry(variable.scope_id).or_default().push(variable);
    }
    map
}

/// Depth first, siblings by position. A scope whose parent is not among them is a root.
pub fn tree_order(mut scopes: Vec<Scope>) -> Vec<Scope> {
    scopes.sort_by_key(|scope| std::cmp::Reverse((scope.fields.links().position, scope.meta.id)));
    let mut children: HashMap<Uuid, Vec<Scope>> = scopes
        .iter()
        .map(|scope| (scope.meta.id, Vec::new()))
        .collect();
    let mut stack = Vec::new();
    for scope in scopes {
        scope
            .fields
            .links()
            .parent
            .and_then(|parent| children.get_mut(&parent))
            .unwrap_or(&mut stack)
            .push(scope);
    }
    let mut ordered = Vec::new();
    while let Some(scope) = stack.pop() {
        stack.extend(children.remove(&scope.meta.id).unwrap_or_default());
        ordered.push(scope);
    }
    ordered
}

impl Tree {
    pub fn new(Bundle { scopes, variables }: Bundle) -> Result<Self> {
        let (mut workspace, mut project) = (None, None);
        let (mut environments, mut folders, mut libraries) =
            (HashMap::new(), HashMap::new(), HashMap::new());
        for Scope { meta, fields } in scopes {
            match fields {
                Fields::Workspace(fields) => {
                    workspace = Some(Thing {
                        meta,
                        fields: *fields,
                    })
                }
                Fields::Project(fields) => {
                    project = Some(Thing {
                        meta,
                        fields: *fields,
                    })
                }
                Fields::Environment(fields) => drop(environments.insert(
                    meta.id,
                    Thing {
                        meta,
                        fields: *fields,
                    },
                )),
                Fields::Folder(fields) => drop(folders.insert(
                    meta.id,
                    Thing {
                        meta,
                        fields: *fields,
                    },
                )),
                Fields::Library(fields) => drop(libraries.insert(
                    meta.id,
                    Thing {
                        meta,
                        fields: *fields,
                    },
                )),
                Fields::Request(_) => {}
            }
        }
        let workspace = workspace.ok_or(Error::NotFound("workspace"))?;
        Ok(Self {
            workspace,
            project,
            environments,
            folders,
            libraries,
            stores: Vec::new(),
            providers: Vec::new(),
            variables: by_scope(variables),
        })
    }

    pub fn variable(&self, scope: Uuid, id: Uuid) -> Option<&Variable> {
        let variables = self.variables(scope);
        variables.get(
            variables
                .binary_search_by_key(&id, |variable| variable.id)
                .ok()?,
        )
    }

    pub fn store(&self, kind: StoreKind) -> Option<&SecretStore> {
        self.stores.iter().find(|store| store.kind == kind)
    }

    /// The named libraries in name order, each after its ancestors, none twice. A later one beats an earlier one.
    pub fn library_walk(&self, named: &[Uuid]) -> Vec<&Thing<Library>> {
        let mut named: Vec<_> = named
            .iter()
            .filter_map(|id| self.libraries.get(id))
            .collect();
        named.sort_by_cached_key(|library| (library.fields.name.to_lowercase(), library.meta.id));
        let (mut walk, mut seen) = (Vec::new(), HashSet::new());
        for library in named {
            let chain = std::iter::successors(Some(library), |library| {
                self.libraries.get(&library.fields.parent_id?)
            });
            let start = walk.len();
            walk.extend(chain.take_while(|library| seen.insert(library.meta.id)));
            walk[start..].reverse();
        }
        walk
    }

    pub fn variables(&self, scope: Uuid) -> &[Variable] {
        self.variables.get(&scope).map_or(&[], Vec::as_slice)
    }

    /// A folder and its parents, innermost first.
    pub fn folder_chain(&self, folder: Option<Uuid>) -> impl Iterator<Item = &Thing<Folder>> {
        let find = |id: Option<Uuid>| self.folders.get(&id?);
        std::iter::successors(find(folder), move |folder| find(folder.fields.parent_id))
            .take(limits::NESTING)
    }

    /// The selected environments: the project's, then the workspace's.
    pub fn selected(&self, selection: Environments) -> [Option<&Thing<Environment>>; 2] {
        [
            selection.project_environment_id,
            selection.workspace_environment_id,
        ]
        .map(|id| self.environments.get(&id?))
    }

    /// The scripts around a request, outermost first, each with the name of its scope.
    pub fn scripts<'a>(&'a self, request: &'a Request) -> Vec<(&'a str, &'a Scripts)> {
        let mut scripts = vec![(request.name.as_str(), &request.scripts)];
        scripts.extend(
            self.folder_chain(request.folder_id)
                .map(|it| (it.fields.name.as_str(), &it.fields.scripts)),
        );
        scripts.extend(
            self.project
                .iter()
                .map(|it| (it.fields.name.as_str(), &it.fields.scripts)),
        );
        scripts.reverse();
        scripts
    }

    /// The first of the selected environments that is protected.
    pub fn protected(&self, selection: Environments) -> Option<&Thing<Environment>> {
        self.selected(selection)
            .into_iter()
            .flatten()
            .find(|environment| environment.fields.protected)
    }

    /// The auth that a request sends, with the id and name of the scope that it inherits it from.
    pub fn auth<'a>(&'a self, request: &'a Request) -> (&'a Auth, Option<(Uuid, &'a str)>) {
        let folders = self
            .folder_chain(request.folder_id)
            .map(|it| (&it.fields.auth, it.meta.id, &it.fields.name));
        let project = self
            .project
            .iter()
            .map(|it| (&it.fields.auth, it.meta.id, &it.fields.name));
        let inherited = folders
            .chain(project)
            .map(|(auth, id, name)| (auth, Some((id, name.as_str()))));
        std::iter::once((&request.auth, None))
            .chain(inherited)
            .find(|(auth, _)| **auth != Auth::Inherit {})
            .unwrap_or((&Auth::None {}, None))
    }
}
