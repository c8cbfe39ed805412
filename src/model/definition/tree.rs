//! The scopes that surround a request, and what it inherits from them.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use super::{
    bundle::group_by_scope,
    shared_headers::{HeaderNames, HeaderOrigin, InheritedHeader, inherit_headers},
};
use crate::model::{
    Auth, Bundle, Environment, Environments, Error, Fields, Folder, Kind, Library, Project,
    Request, Result, Row, SavedRequest, Scope, Scripts, SecretStore, StoreKind, Thing, Uuid,
    Variable, Workspace, limits,
};

/// A workspace's own scopes and, if there is a project, that project's, apart from requests.
#[derive(Debug)]
pub struct Tree {
    pub workspace: Thing<Workspace>,
    pub project: Option<Thing<Project>>,
    pub environments: HashMap<Uuid, Thing<Environment>>,
    pub folders: HashMap<Uuid, Thing<Folder>>,
    pub libraries: HashMap<Uuid, Thing<Library>>,
    pub stores: Vec<SecretStore>,
    /// The requests that have an `auto` capture, in tree order. One is sent first when its name is needed.
    pub logins: Vec<SavedRequest>,
    /// By scope, in the order of their ids.
    variables: HashMap<Uuid, Vec<Variable>>,
    size_of_variables: usize,
}

/// The environments that a selection names, as far as a tree has them.
#[derive(Clone, Copy)]
pub struct SelectedEnvironments<'a> {
    pub project: Option<&'a Thing<Environment>>,
    pub workspace: Option<&'a Thing<Environment>>,
}

impl<'a> SelectedEnvironments<'a> {
    /// The project's environment, then the workspace's.
    pub fn iter(self) -> impl Iterator<Item = &'a Thing<Environment>> {
        self.project.into_iter().chain(self.workspace)
    }
}

/// The auth that a request sends.
#[derive(Clone, Copy)]
pub struct RequestAuth<'a> {
    /// Never `inherit`.
    pub auth: &'a Auth,
    /// `None` if the request sets its own auth, or if nothing sets any.
    pub inherited_from: Option<NamedScope<'a>>,
}

#[derive(Clone, Copy)]
pub struct NamedScope<'a> {
    pub id: Uuid,
    pub name: &'a str,
}

/// The scripts of a project, a folder or a request.
#[derive(Clone, Copy)]
pub struct ScopeScripts<'a> {
    pub scope_name: &'a str,
    pub scripts: &'a Scripts,
}

/// What a folder or a project hands down to the requests in it.
struct Ancestor<'a> {
    id: Uuid,
    kind: Kind,
    name: &'a str,
    headers: &'a [Row],
    auth: &'a Auth,
    scripts: &'a Scripts,
}

impl Tree {
    pub fn new(bundle: Bundle) -> Result<Self> {
        let size_of_variables = bundle.variables.iter().map(Variable::size).sum();
        let mut workspace = None;
        let mut project = None;
        let mut environments = HashMap::new();
        let mut folders = HashMap::new();
        let mut libraries = HashMap::new();

        for Scope { meta, fields } in bundle.scopes {
            match fields {
                Fields::Workspace(fields) => workspace = Some(Thing::from_parts(meta, *fields)),
                Fields::Project(fields) => project = Some(Thing::from_parts(meta, *fields)),
                Fields::Environment(fields) => {
                    environments.insert(meta.id, Thing::from_parts(meta, *fields));
                }
                Fields::Folder(fields) => {
                    folders.insert(meta.id, Thing::from_parts(meta, *fields));
                }
                Fields::Library(fields) => {
                    libraries.insert(meta.id, Thing::from_parts(meta, *fields));
                }
                Fields::Request(_) | Fields::Gateway(_) => {}
            }
        }

        Ok(Self {
            workspace: workspace.ok_or(Error::NotFound("workspace"))?,
            size_of_variables,
            project,
            environments,
            folders,
            libraries,
            stores: Vec::new(),
            logins: Vec::new(),
            variables: group_by_scope(bundle.variables),
        })
    }

    pub fn size_of_variables(&self) -> usize {
        self.size_of_variables
    }

    pub fn variables(&self, scope: Uuid) -> &[Variable] {
        self.variables.get(&scope).map_or(&[], Vec::as_slice)
    }

    pub fn variable(&self, scope: Uuid, id: Uuid) -> Option<&Variable> {
        let variables = self.variables(scope);
        let index = variables
            .binary_search_by_key(&id, |variable| variable.id)
            .ok()?;
        variables.get(index)
    }

    pub fn store(&self, kind: StoreKind) -> Option<&SecretStore> {
        self.stores.iter().find(|store| store.kind == kind)
    }

    /// The first request that captures this name with `auto`.
    pub fn login_for(&self, name: &str) -> Option<&SavedRequest> {
        self.logins.iter().find(|saved| {
            let mut captures = saved.request.fields.captures.iter();
            captures.any(|capture| capture.auto && capture.name == name)
        })
    }

    /// The named libraries in name order, each after its ancestors, none twice. A later one beats
    /// an earlier one.
    pub fn library_walk(&self, named: &[Uuid]) -> Vec<&Thing<Library>> {
        let mut named: Vec<_> = named
            .iter()
            .filter_map(|id| self.libraries.get(id))
            .collect();
        named.sort_by_cached_key(|library| (library.fields.name.to_lowercase(), library.meta.id));

        let mut walk = Vec::new();
        let mut seen = HashSet::new();
        for library in named {
            let start = walk.len();
            let mut next = Some(library);
            while let Some(current) = next
                && seen.insert(current.meta.id)
            {
                walk.push(current);
                next = current
                    .fields
                    .parent_id
                    .and_then(|id| self.libraries.get(&id));
            }
            walk[start..].reverse();
        }
        walk
    }

    /// A folder and its parents, innermost first.
    pub fn folder_chain(&self, folder: Option<Uuid>) -> impl Iterator<Item = &Thing<Folder>> {
        let find = |id: Option<Uuid>| self.folders.get(&id?);
        let chain = std::iter::successors(find(folder), move |inner| find(inner.fields.parent_id));
        chain.take(limits::NESTING)
    }

    pub fn selected(&self, selection: Environments) -> SelectedEnvironments<'_> {
        let find = |id: Option<Uuid>| self.environments.get(&id?);
        SelectedEnvironments {
            project: find(selection.project_environment_id),
            workspace: find(selection.workspace_environment_id),
        }
    }

    /// The first of the selected environments that is protected.
    pub fn protected(&self, selection: Environments) -> Option<&Thing<Environment>> {
        let mut selected = self.selected(selection).iter();
        selected.find(|environment| environment.fields.protected)
    }

    /// The scripts around a request, outermost first. The request's own come last.
    pub fn scripts<'a>(&'a self, request: &'a Request) -> Vec<ScopeScripts<'a>> {
        // Scripts take no part in a call to a gateway.
        if request.url_tail.is_some() {
            return Vec::new();
        }

        let mut scripts = vec![ScopeScripts {
            scope_name: &request.name,
            scripts: &request.scripts,
        }];
        for ancestor in self.ancestors(request) {
            scripts.push(ScopeScripts {
                scope_name: ancestor.name,
                scripts: ancestor.scripts,
            });
        }
        scripts.reverse();
        scripts
    }

    /// The request's own auth, or else that of the nearest scope around it that sets one.
    pub fn auth<'a>(&'a self, request: &'a Request) -> RequestAuth<'a> {
        if !request.auth.inherits() {
            return RequestAuth {
                auth: &request.auth,
                inherited_from: None,
            };
        }

        match self
            .ancestors(request)
            .find(|ancestor| !ancestor.auth.inherits())
        {
            Some(Ancestor { id, name, auth, .. }) => RequestAuth {
                auth,
                inherited_from: Some(NamedScope { id, name }),
            },
            None => RequestAuth {
                auth: &Auth::None {},
                inherited_from: None,
            },
        }
    }

    /// The request as it is sent: after its own headers come those of its folders and its project.
    pub fn with_inherited_headers<'a>(&self, saved: &'a SavedRequest) -> Cow<'a, SavedRequest> {
        let mut whole = Cow::Borrowed(saved);
        for ancestor in self.ancestors(&saved.request.fields) {
            if !ancestor.headers.is_empty() {
                inherit_headers(&mut whole.to_mut().request.fields.headers, ancestor.headers);
            }
        }
        whole
    }

    /// The headers that are on in the folders and the project of a request, innermost first.
    pub fn inherited_headers(&self, request: &Request) -> Vec<InheritedHeader> {
        let mut names = HeaderNames::of(&request.headers);
        let mut inherited = Vec::new();
        for ancestor in self.ancestors(request) {
            for row in ancestor.headers.iter().filter(|row| row.is_live()) {
                inherited.push(InheritedHeader {
                    name: row.name.clone(),
                    value: row.value.clone(),
                    from: HeaderOrigin {
                        scope_id: ancestor.id,
                        scope_name: ancestor.name.to_owned(),
                        kind: ancestor.kind,
                    },
                    replaced: names.replaces(row),
                });
            }
            names.add(ancestor.headers);
        }
        inherited
    }

    /// The folders of a request, innermost first, and then its project.
    fn ancestors(&self, request: &Request) -> impl Iterator<Item = Ancestor<'_>> {
        let folders = self.folder_chain(request.folder_id).map(|folder| Ancestor {
            id: folder.meta.id,
            kind: Kind::Folder,
            name: &folder.fields.name,
            headers: &folder.fields.headers,
            auth: &folder.fields.auth,
            scripts: &folder.fields.scripts,
        });
        let project = self.project.as_ref().map(|project| Ancestor {
            id: project.meta.id,
            kind: Kind::Project,
            name: &project.fields.name,
            headers: &project.fields.headers,
            auth: &project.fields.auth,
            scripts: &project.fields.scripts,
        });
        folders.chain(project)
    }
}
