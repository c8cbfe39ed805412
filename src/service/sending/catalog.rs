//! The saved requests in all of a caller's workspaces, in brief, for an agent that starts with no id.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::service::{
    App,
    access::{Granted, View},
    editing::scopes,
};
use crate::{
    model::{Caller, Environments, Fields, Kind, Project, Result, Thing, Uuid, tree_order},
    store::{self, scopes::Part},
};

const PAGE: usize = 100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Search {
    project_id: Option<Uuid>,
    #[serde(default)]
    search: String,
    #[serde(default)]
    offset: usize,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    projects: Vec<Listed>,
    next_offset: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    id: Uuid,
    name: String,
    workspace: String,
    project_environments: Vec<Choice>,
    workspace_environments: Vec<Choice>,
    requests: Vec<Brief>,
}

#[derive(Serialize)]
struct Choice {
    id: Uuid,
    name: String,
    protected: bool,
}

#[derive(Serialize)]
struct Brief {
    id: Uuid,
    /// With its folders.
    name: String,
    method: String,
    url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(flatten)]
    environments: Environments,
}

pub async fn search(
    app: &App,
    caller: &Caller,
    Search {
        project_id,
        search,
        offset,
    }: Search,
) -> Result<Catalog> {
    let mut ids = Vec::from_iter(project_id);
    if ids.is_empty() {
        for workspace in scopes::list_workspaces(app, caller).await?.items {
            let projects = store::scopes::list(
                app.store.read(),
                Part::Owned(&workspace.meta, Kind::Project),
            )
            .await?;
            ids.extend(projects.iter().map(|project| project.meta.id));
        }
    }
    let (mut catalog, mut seen, end) = (Catalog::default(), 0, offset.saturating_add(PAGE));
    for id in ids {
        let mut project = list(
            Granted::load(app, caller, id).await?,
            &search.to_lowercase(),
        )
        .await?;
        project.requests.retain(|_| {
            seen += 1;
            seen > offset && seen <= end
        });
        catalog
            .projects
            .extend((!project.requests.is_empty()).then_some(project));
        if seen > end {
            return Ok(Catalog {
                next_offset: Some(end),
                ..catalog
            });
        }
    }
    Ok(catalog)
}

async fn list(project: Granted<Thing<Project>, View>, search: &str) -> Result<Listed> {
    let (tree, name) = (project.tree().await?, project.thing.fields.name.clone());
    let (mut paths, mut requests) = (HashMap::<Uuid, String>::new(), Vec::new());
    for scope in tree_order(
        store::scopes::list(project.app.store.read(), Part::Contents(&project.scope)).await?,
    ) {
        let parent = scope.fields.links().parent.and_then(|id| paths.get(&id));
        let path = parent
            .map(|parent| format!("{parent} / "))
            .unwrap_or_default()
            + scope.fields.name();
        let Fields::Request(request) = scope.fields else {
            paths.insert(scope.meta.id, path);
            continue;
        };
        let text = format!("{name} {path} {} {}", request.method, request.url).to_lowercase();
        if search.split_whitespace().all(|word| text.contains(word)) {
            let (environments, description) = (
                request.environments(),
                request.description.chars().take(200).collect(),
            );
            let (id, method, url) = (scope.meta.id, request.method, request.url);
            requests.push(Brief {
                id,
                name: path,
                method,
                url,
                description,
                environments,
            });
        }
    }
    let choices = |own: bool| {
        let among = tree
            .environments
            .values()
            .filter(|it| it.meta.project_id.is_some() == own);
        let mut choices: Vec<_> = among
            .map(|it| Choice {
                id: it.meta.id,
                name: it.fields.name.clone(),
                protected: it.fields.protected,
            })
            .collect();
        choices.sort_by_key(|choice| choice.id);
        choices
    };
    let (id, workspace) = (project.scope.id, tree.workspace.fields.name.clone());
    Ok(Listed {
        id,
        name,
        workspace,
        project_environments: choices(true),
        workspace_environments: choices(false),
        requests,
    })
}
