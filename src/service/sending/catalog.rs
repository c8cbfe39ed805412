//! The saved requests in all of a caller's workspaces, in brief, for an agent that starts with no
//! id.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    model::{
        Caller, Environments, Fields, Kind, Project, Request, Result, Scope, Thing, Tree, Uuid,
        tree_order,
    },
    service::{
        App,
        access::{Granted, View},
        editing::scopes,
    },
    store::{self, scopes::Part},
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
    let project_ids = match query.project_id {
        Some(id) => vec![id],
        None => visible_projects(app, caller).await?,
    };
    let words = query.search.to_lowercase();
    let page = query.offset..query.offset.saturating_add(PAGE_SIZE);

    let mut projects = Vec::new();
    let mut matches_seen = 0;
    for id in project_ids {
        let granted = Granted::load(app, caller, id).await?;
        let mut project = project_entry(granted, &words).await?;

        for request in std::mem::take(&mut project.requests) {
            if page.contains(&matches_seen) {
                project.requests.push(request);
            }
            matches_seen += 1;
        }
        if !project.requests.is_empty() {
            projects.push(project);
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

async fn visible_projects(app: &App, caller: &Caller) -> Result<Vec<Uuid>> {
    let mut ids = Vec::new();
    for workspace in scopes::list_workspaces(app, caller).await?.items {
        let part = Part::Owned(&workspace.meta, Kind::Project);
        let projects = store::scopes::list(app.store.read(), part).await?;
        ids.extend(projects.iter().map(|project| project.meta.id));
    }
    Ok(ids)
}

/// A project with all its requests that have each of the `words`, which are in lower case.
async fn project_entry(
    project: Granted<Thing<Project>, View>,
    words: &str,
) -> Result<ProjectEntry> {
    let id = project.scope.id;
    let name = project.thing.fields.name.clone();
    let tree = project.tree().await?;

    let contents = Part::Contents(&project.scope);
    let scopes = store::scopes::list(project.app.store.read(), contents).await?;
    let mut requests = request_entries(scopes);
    requests.retain(|request| request.has_all(words, &name));

    Ok(ProjectEntry {
        id,
        name,
        workspace: tree.workspace.fields.name.clone(),
        project_environments: environment_entries(&tree, Some(id)),
        workspace_environments: environment_entries(&tree, None),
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

/// The environments of a project, or with `None` those of the workspace itself, oldest first.
fn environment_entries(tree: &Tree, project: Option<Uuid>) -> Vec<EnvironmentEntry> {
    let mut entries = Vec::new();
    for environment in tree.environments.values() {
        if environment.meta.project_id == project {
            entries.push(EnvironmentEntry {
                id: environment.meta.id,
                name: environment.fields.name.clone(),
                protected: environment.fields.protected,
            });
        }
    }
    entries.sort_by_key(|entry| entry.id);
    entries
}
