//! The saved requests in all of a caller's workspaces, in brief, for an agent that starts with no
//! id.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    model::{
        Caller, Environments, Fields, Kind, Meta, Project, Request, Result, Scope, Thing, Uuid,
        tree_order,
    },
    service::{
        App,
        access::{Granted, View},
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
struct RequestEntry {
    id: Uuid,
    /// With its folders, such as `Orders / Create`.
    name: String,
    method: String,
    url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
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
        for request in matching_requests(db, &place.project, &words).await? {
            if page.contains(&matches_seen) {
                on_page.push(request);
            }
            matches_seen += 1;
        }
        if !on_page.is_empty() {
            projects.push(project_entry(db, place, on_page).await?);
        }
        if matches_seen > page.end {
            break;
        }
    }

    Ok(Catalog {
        projects,
        next_offset: (matches_seen > page.end).then_some(page.end),
    })
}

/// A project that the caller can see.
struct Place {
    workspace: Arc<Scope>,
    project: Scope,
}

async fn places(app: &App, caller: &Caller, only_project: Option<Uuid>) -> Result<Vec<Place>> {
    if let Some(id) = only_project {
        let project = Granted::<Thing<Project>, View>::load(app, caller, id).await?;
        let workspace_id = project.scope.workspace_id;
        let workspace = Granted::<Scope, View>::load(app, caller, workspace_id).await?;
        return Ok(vec![Place {
            workspace: Arc::new(workspace.thing),
            project: project.thing.widen(),
        }]);
    }

    let mut places = Vec::new();
    for workspace in scopes::list_workspaces(app, caller).await?.items {
        let workspace = Arc::new(workspace);
        let part = Part::Owned(&workspace.meta, Kind::Project);
        for project in store::scopes::list(app.store.read(), part).await? {
            let workspace = workspace.clone();
            places.push(Place { workspace, project });
        }
    }
    Ok(places)
}

/// A project's requests that have each of the `words`, which are in lower case.
async fn matching_requests(
    db: &impl Db,
    project: &Scope,
    words: &str,
) -> Result<Vec<RequestEntry>> {
    let contents = store::scopes::list(db, Part::Contents(&project.meta)).await?;
    let mut requests = request_entries(contents);
    requests.retain(|request| request.has_all(words, project.fields.name()));
    Ok(requests)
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
        workspace: workspace.fields.name().to_owned(),
        project_environments: environment_entries(db, &project.meta).await?,
        workspace_environments: environment_entries(db, &workspace.meta).await?,
        requests,
    })
}

/// The requests among a project's folders and requests, in tree order.
fn request_entries(contents: Vec<Scope>) -> Vec<RequestEntry> {
    let mut folder_paths: HashMap<Uuid, String> = HashMap::new();
    let mut entries = Vec::new();

    for Scope { meta, fields } in tree_order(contents) {
        let parent = fields.links().parent;
        let path = match parent.and_then(|folder| folder_paths.get(&folder)) {
            Some(parent_path) => format!("{parent_path} / {}", fields.name()),
            None => fields.name().to_owned(),
        };

        if let Fields::Request(request) = fields {
            entries.push(RequestEntry::new(meta.id, path, *request));
        } else {
            folder_paths.insert(meta.id, path);
        }
    }
    entries
}

impl RequestEntry {
    fn new(id: Uuid, path: String, request: Request) -> Self {
        Self {
            id,
            name: path,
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

    fn has_all(&self, words: &str, project_name: &str) -> bool {
        let Self {
            name, method, url, ..
        } = self;
        let text = format!("{project_name} {name} {method} {url}").to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    }
}

/// The environments of a project, or those of a workspace itself, oldest first.
async fn environment_entries(db: &impl Db, owner: &Meta) -> Result<Vec<EnvironmentEntry>> {
    let mut entries = Vec::new();
    for scope in store::scopes::list(db, Part::Owned(owner, Kind::Environment)).await? {
        if let Fields::Environment(environment) = scope.fields {
            entries.push(EnvironmentEntry {
                id: scope.meta.id,
                name: environment.name,
                protected: environment.protected,
            });
        }
    }
    Ok(entries)
}
