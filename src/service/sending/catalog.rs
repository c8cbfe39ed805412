//! The saved requests in all of a caller's workspaces, in brief, for an agent that starts with no
//! id.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    model::{
        Caller, Environments, Fields, Kind, Meta, Project, Request, Result, Role, Scope, Thing,
        Uuid, tree_order,
    },
    service::{
        App,
        access::{Bounds, Granted, View},
        editing::scopes,
    },
    store::{self, Db, scopes::Part},
};

/// How many requests one call gives.
const PAGE_SIZE: usize = 100;
const DESCRIPTION_CHARS: usize = 200;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Search {
    /// Only this project.
    #[schema(nullable = false)]
    project_id: Option<Uuid>,
    /// Words that the project, folder, name, method or URL must hold.
    #[serde(default)]
    search: String,
    /// A previous result's nextOffset.
    #[serde(default)]
    offset: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    projects: Vec<ProjectEntry>,
    /// How many requests match, on all pages.
    total: usize,
    next_offset: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ProjectEntry {
    id: Uuid,
    name: String,
    workspace: String,
    project_environments: Vec<EnvironmentEntry>,
    workspace_environments: Vec<EnvironmentEntry>,
    requests: Vec<RequestEntry>,
}

#[derive(Serialize)]
struct EnvironmentEntry {
    id: Uuid,
    name: String,
    protected: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RequestEntry {
    id: Uuid,
    /// With its folders, such as `Orders / Create`.
    name: String,
    method: String,
    url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    /// The inputs that have to be given, such as `path.id`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    required_inputs: Vec<String>,
    #[serde(flatten)]
    environments: Environments,
}

/// One page of the requests that match, by project. A project with none on this page is left out.
pub async fn search(app: &App, caller: &Caller, query: Search) -> Result<Catalog> {
    let db = app.store.read();
    let words = query.search.to_lowercase();
    let page = query.offset..query.offset.saturating_add(PAGE_SIZE);

    let mut projects = Vec::new();
    let mut matches_seen = 0;
    for place in places(app, caller, query.project_id).await? {
        let mut on_page = Vec::new();
        let project_name = place.project.fields.name();
        for placed in place.requests(db).await? {
            if !placed.has_all(&words, project_name) {
                continue;
            }
            if page.contains(&matches_seen) {
                on_page.push(RequestEntry::from(placed));
            }
            matches_seen += 1;
        }

        if !on_page.is_empty() {
            projects.push(project_entry(db, place, on_page).await?);
        }
    }

    Ok(Catalog {
        projects,
        total: matches_seen,
        next_offset: (matches_seen > page.end).then_some(page.end),
    })
}

/// The requests that the caller may send, in tree order.
pub async fn sendable(app: &App, caller: &Caller) -> Result<Vec<PlacedRequest>> {
    let mut requests = Vec::new();
    for place in places(app, caller, None).await? {
        if place.workspace.role < Role::Runner {
            continue;
        }
        let limits = place.workspace.bounds.limits();
        let mut in_reach = place.requests(app.store.read()).await?;
        in_reach.retain(|placed| {
            limits.is_none_or(|limits| limits.allows_method(&placed.request.fields.method))
        });
        requests.extend(in_reach);
    }
    Ok(requests)
}

/// A project that the caller can see.
struct Place {
    workspace: Arc<Granted<Scope, View>>,
    project: Scope,
}

pub struct PlacedRequest {
    /// Its name with its folders, such as `Orders / Create`.
    pub path: String,
    pub request: Thing<Request>,
}

async fn places(app: &App, caller: &Caller, only_project: Option<Uuid>) -> Result<Vec<Place>> {
    if let Some(id) = only_project {
        let project = Granted::<Thing<Project>, View>::load(app, caller, id).await?;
        let workspace = Granted::load(app, caller, project.scope.workspace_id).await?;
        return Ok(vec![Place {
            workspace: Arc::new(workspace),
            project: project.thing.widen(),
        }]);
    }

    let mut places = Vec::new();
    for listed in scopes::list_workspaces(app, caller).await?.items {
        let workspace: Arc<Granted<Scope, View>> =
            Arc::new(Granted::load(app, caller, listed.meta.id).await?);
        let part = Part::Owned(&listed.meta, Kind::Project);
        let projects = store::scopes::list(app.store.read(), part).await?;
        for project in workspace.bounds.show_all(projects) {
            let workspace = workspace.clone();
            places.push(Place { workspace, project });
        }
    }
    Ok(places)
}

impl Place {
    /// Those in the caller's reach, in tree order.
    async fn requests(&self, db: &impl Db) -> Result<Vec<PlacedRequest>> {
        let contents = store::scopes::list(db, Part::Contents(&self.project.meta)).await?;
        Ok(placed_requests(self.workspace.bounds.show_all(contents)))
    }
}

/// It reads no variable, so its cost does not grow with the workspace's libraries.
async fn project_entry(
    db: &impl Db,
    place: Place,
    requests: Vec<RequestEntry>,
) -> Result<ProjectEntry> {
    let Place { workspace, project } = place;
    Ok(ProjectEntry {
        id: project.meta.id,
        name: project.fields.name().to_owned(),
        workspace: workspace.thing.fields.name().to_owned(),
        project_environments: environment_entries(db, &project.meta, &workspace.bounds).await?,
        workspace_environments: environment_entries(db, &workspace.scope, &workspace.bounds)
            .await?,
        requests,
    })
}

/// The requests among a project's folders and requests, in tree order.
fn placed_requests(contents: Vec<Scope>) -> Vec<PlacedRequest> {
    let mut folder_paths: HashMap<Uuid, String> = HashMap::new();
    let mut entries = Vec::new();

    for Scope { meta, fields } in tree_order(contents) {
        let parent = fields.links().parent;
        let path = match parent.and_then(|folder| folder_paths.get(&folder)) {
            Some(parent_path) => format!("{parent_path} / {}", fields.name()),
            None => fields.name().to_owned(),
        };

        if let Fields::Request(request) = fields {
            let request = Thing::from_parts(meta, *request);
            entries.push(PlacedRequest { path, request });
        } else {
            folder_paths.insert(meta.id, path);
        }
    }
    entries
}

impl From<PlacedRequest> for RequestEntry {
    fn from(placed: PlacedRequest) -> Self {
        let request = placed.request.fields;
        let inputs = request.declared_inputs();
        let missing = inputs.iter().filter(|input| input.is_missing());
        Self {
            id: placed.request.meta.id,
            name: placed.path,
            required_inputs: missing.map(|input| input.label()).collect(),
            environments: request.environments(),
            method: request.method,
            url: request.url,
            description: request
                .description
                .chars()
                .take(DESCRIPTION_CHARS)
                .collect(),
        }
    }
}

impl PlacedRequest {
    /// The `words` are in lower case.
    fn has_all(&self, words: &str, project_name: &str) -> bool {
        let name = &self.path;
        let Request { method, url, .. } = &self.request.fields;
        let text = format!("{project_name} {name} {method} {url}").to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    }
}

/// The environments of a project, or those of a workspace itself, oldest first.
async fn environment_entries(
    db: &impl Db,
    owner: &Meta,
    bounds: &Bounds,
) -> Result<Vec<EnvironmentEntry>> {
    let mut entries = Vec::new();
    for scope in store::scopes::list(db, Part::Owned(owner, Kind::Environment)).await? {
        if let Fields::Environment(environment) = scope.fields
            && bounds.sees(scope.meta.id)
        {
            entries.push(EnvironmentEntry {
                id: scope.meta.id,
                name: environment.name,
                protected: environment.protected,
            });
        }
    }
    Ok(entries)
}
