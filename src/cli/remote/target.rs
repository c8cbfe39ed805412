//! Finds a project on a server by its path, and the things in it by their names.

use anyhow::ensure;
use serde::Serialize;

use super::{
    Remote,
    names::{self, Named, only_match},
};
use crate::model::Uuid;

/// What `workspace/project[/…]` names.
pub struct Target {
    workspace_id: Uuid,
    pub project: Named,
    /// What follows `workspace/project/`.
    rest: String,
}

impl AsRef<Named> for Target {
    fn as_ref(&self) -> &Named {
        &self.project
    }
}

/// The environments that `-e` chose. One that is absent leaves each request's saved one in place.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChosenEnvironments {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace_environment_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_environment_id: Option<Uuid>,
}

impl Target {
    /// Finds the project that `path` starts with.
    pub async fn find(remote: &Remote, path: &str) -> anyhow::Result<Self> {
        let workspaces: Vec<Named> = remote.list("/workspaces").await?;
        let mut matches = Vec::new();
        let mut choices = Vec::new();
        let mut found_workspace = false;

        for workspace in &workspaces {
            let Some(after_workspace) = workspace.rest_of(path) else {
                continue;
            };
            found_workspace = true;
            let typed_workspace = path.strip_suffix(after_workspace).unwrap_or(path);
            let typed_workspace = typed_workspace.trim_end_matches('/');

            for project in list_projects(remote, workspace.id).await? {
                if let Some(rest) = project.rest_of(after_workspace) {
                    matches.push(Self {
                        workspace_id: workspace.id,
                        project: project.clone(),
                        rest: rest.to_owned(),
                    });
                }
                choices.push(Named {
                    name: format!("{typed_workspace}/{}", project.name),
                    ..project
                });
            }
        }

        if found_workspace {
            only_match("workspace/project", path, matches, &choices)
        } else {
            only_match("workspace", path, matches, &workspaces)
        }
    }

    /// Finds the project that the whole of `path` names.
    pub async fn find_project(remote: &Remote, path: &str) -> anyhow::Result<Self> {
        let target = Self::find(remote, path).await?;
        ensure!(
            target.rest.is_empty(),
            "this command takes workspace/project, and nothing after it"
        );
        Ok(target)
    }

    /// Up to one environment of the project and one of the workspace. A name that both have is
    /// given twice to choose both.
    pub async fn environments(
        &self,
        remote: &Remote,
        typed: &[String],
    ) -> anyhow::Result<ChosenEnvironments> {
        let mut chosen = ChosenEnvironments::default();
        if typed.is_empty() {
            return Ok(chosen);
        }

        let of_project = self.list(remote, "environments").await?;
        let workspace_path = format!("/workspaces/{}/environments", self.workspace_id);
        let of_workspace: Vec<Named> = remote.list(&workspace_path).await?;

        if let [name, second_name] = typed
            && name == second_name
        {
            chosen.project_environment_id = Some(names::find("environment", name, &of_project)?.id);
            chosen.workspace_environment_id =
                Some(names::find("environment", name, &of_workspace)?.id);
            return Ok(chosen);
        }

        let known = [of_project, of_workspace].concat();
        for name in typed {
            let environment = names::find("environment", name, &known)?;
            let slot = match environment.project_id {
                Some(_) => &mut chosen.project_environment_id,
                None => &mut chosen.workspace_environment_id,
            };
            ensure!(
                slot.is_none(),
                "-e takes one environment of the project and one of the workspace"
            );
            *slot = Some(environment.id);
        }
        Ok(chosen)
    }

    pub async fn release(
        &self,
        remote: &Remote,
        version: Option<&str>,
    ) -> anyhow::Result<Option<Uuid>> {
        let Some(version) = version else {
            return Ok(None);
        };
        let releases = self.list(remote, "releases").await?;
        let release = names::find("release", version, &releases)?;
        Ok(Some(release.id))
    }

    /// The folders and requests that the rest of the path names, or else those that `--folder`
    /// names. None stands for the whole project.
    pub async fn folders_and_requests(
        &self,
        remote: &Remote,
        typed: &[String],
    ) -> anyhow::Result<Vec<Uuid>> {
        if self.rest.is_empty() && typed.is_empty() {
            return Ok(Vec::new());
        }
        ensure!(
            self.rest.is_empty() || typed.is_empty(),
            "name a folder in the target or with --folder, not in both"
        );

        let mut known = self.list(remote, "folders").await?;
        known.extend(self.list(remote, "requests").await?);
        if !self.rest.is_empty() {
            return Ok(vec![find_by_path("folder or request", &self.rest, &known)?]);
        }

        let mut ids = Vec::new();
        for name in typed {
            ids.push(names::find("folder or request", name, &known)?.id);
        }
        Ok(ids)
    }

    /// The folder that the rest of the path names, or else the project.
    pub async fn project_or_folder(&self, remote: &Remote) -> anyhow::Result<Uuid> {
        if self.rest.is_empty() {
            return Ok(self.project.id);
        }
        let folders = self.list(remote, "folders").await?;
        find_by_path("folder", &self.rest, &folders)
    }

    /// The request that the rest of the path names. `None` if it names the project or a folder.
    pub async fn request(&self, remote: &Remote) -> anyhow::Result<Option<Uuid>> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let folders = self.list(remote, "folders").await?;
        let requests = self.list(remote, "requests").await?;

        let known = [&folders[..], &requests[..]].concat();
        let id = find_by_path("folder or request", &self.rest, &known)?;
        Ok(requests
            .iter()
            .any(|request| request.id == id)
            .then_some(id))
    }

    async fn list(&self, remote: &Remote, things: &str) -> anyhow::Result<Vec<Named>> {
        let path = format!("/projects/{}/{things}", self.project.id);
        Ok(remote.list(&path).await?)
    }
}

pub async fn list_projects(remote: &Remote, workspace_id: Uuid) -> anyhow::Result<Vec<Named>> {
    let path = format!("/workspaces/{workspace_id}/projects");
    Ok(remote.list(&path).await?)
}

/// Walks `folder/…/request` down from the top of the project.
fn find_by_path(noun: &str, path: &str, known: &[Named]) -> anyhow::Result<Uuid> {
    struct Step<'a> {
        folder_id: Option<Uuid>,
        rest: &'a str,
    }

    let mut matches = Vec::new();
    let mut last_folder_id = None;
    let mut pending = vec![Step {
        folder_id: None,
        rest: path,
    }];
    while let Some(step) = pending.pop() {
        last_folder_id = step.folder_id;
        for named in known {
            // An id finds its thing at any depth.
            let is_in_reach =
                named.parent_id == step.folder_id || named.id.to_string() == step.rest;
            if !is_in_reach {
                continue;
            }
            match named.rest_of(step.rest) {
                Some("") => matches.push(named),
                Some(rest) => pending.push(Step {
                    folder_id: Some(named.id),
                    rest,
                }),
                None => {}
            }
        }
    }

    let mut choices = known.to_vec();
    choices.retain(|named| named.parent_id == last_folder_id);
    let found = only_match(noun, path, matches, &choices)?;
    Ok(found.id)
}
