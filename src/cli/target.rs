//! Finds things on a server by the names that a person types.

use anyhow::{bail, ensure};
use serde::Deserialize;

use super::remote::Remote;
use crate::{engine::Selection, model::Uuid};

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    pub id: Uuid,
    #[serde(alias = "version")]
    pub name: String,
    pub project_id: Option<Uuid>,
    #[serde(alias = "folderId")]
    pub parent_id: Option<Uuid>,
}

impl Named {
    /// What follows this one's name or id in `path`. A name may hold `/` itself.
    pub fn strip<'a>(&self, path: &'a str) -> Option<&'a str> {
        [&self.name, &self.id.to_string()]
            .into_iter()
            .find_map(|name| {
                let (head, rest) = path.split_at_checked(name.len())?;
                let rest = if rest.is_empty() {
                    rest
                } else {
                    rest.strip_prefix('/')?
                };
                (head.to_lowercase() == name.to_lowercase()).then_some(rest)
            })
    }
}

/// The one match. Those that are spelt exactly as `typed` beat those in another case.
pub fn one<T>(
    noun: &str,
    typed: &str,
    mut matches: Vec<(Named, T)>,
    known: &[Named],
) -> anyhow::Result<(Named, T)> {
    if matches.iter().any(|(it, _)| typed.contains(&it.name)) {
        matches.retain(|(it, _)| typed.contains(&it.name));
    }
    if matches.len() > 1 {
        let lines: Vec<_> = matches
            .iter()
            .map(|(it, _)| format!("  {}  {}", it.id, it.name))
            .collect();
        bail!(
            "more than one {noun} matches `{typed}`. Use an id in place of the name:\n{}",
            lines.join("\n")
        );
    }
    let names: Vec<_> = known.iter().take(20).map(|it| it.name.as_str()).collect();
    let choices = if names.is_empty() {
        "There are none".into()
    } else {
        format!("There are: {}", names.join(", "))
    };
    matches
        .pop()
        .ok_or_else(|| anyhow::anyhow!("no {noun} matches `{typed}`. {choices}"))
}

pub fn by_name(noun: &str, name: &str, known: &[Named]) -> anyhow::Result<Named> {
    let matches = known
        .iter()
        .filter(|it| it.strip(name) == Some(""))
        .map(|it| (it.clone(), ()))
        .collect();
    Ok(one(noun, name, matches, known)?.0)
}

pub struct Target {
    pub workspace: Uuid,
    pub project: Named,
    /// What follows `workspace/project/`.
    pub rest: String,
}

impl Target {
    pub async fn find(remote: &Remote, path: &str) -> anyhow::Result<Self> {
        let workspaces: Vec<Named> = remote.list("/workspaces").await?;
        let (mut matches, mut known, mut any) = (Vec::new(), Vec::new(), false);
        for (workspace, rest) in workspaces
            .iter()
            .filter_map(|it| Some((it.id, it.strip(path)?)))
        {
            let projects: Vec<Named> = remote
                .list(&format!("/workspaces/{workspace}/projects"))
                .await?;
            matches.extend(
                projects
                    .iter()
                    .filter_map(|it| Some((it.clone(), (workspace, it.strip(rest)?.to_owned())))),
            );
            let prefix = path
                .strip_suffix(rest)
                .unwrap_or(path)
                .trim_end_matches('/');
            known.extend(projects.into_iter().map(|it| Named {
                name: format!("{prefix}/{}", it.name),
                ..it
            }));
            any = true;
        }
        let (project, (workspace, rest)) = match any {
            true => one("workspace/project", path, matches, &known)?,
            false => one("workspace", path, matches, &workspaces)?,
        };
        Ok(Self {
            workspace,
            project,
            rest,
        })
    }

    pub async fn project(remote: &Remote, path: &str) -> anyhow::Result<Self> {
        let target = Self::find(remote, path).await?;
        ensure!(
            target.rest.is_empty(),
            "this command takes workspace/project, and nothing after it"
        );
        Ok(target)
    }

    /// Up to one environment of the project and one of the workspace. A name that both have is given twice for both.
    pub async fn environments(
        &self,
        remote: &Remote,
        names: &[String],
    ) -> anyhow::Result<Selection> {
        let mut selection = Selection::default();
        if names.is_empty() {
            return Ok(selection);
        }
        let mut known: Vec<Named> = remote
            .list(&format!("/projects/{}/environments", self.project.id))
            .await?;
        known.extend(
            remote
                .list(&format!("/workspaces/{}/environments", self.workspace))
                .await?,
        );
        for (index, name) in names.iter().enumerate() {
            let twice = names.len() == 2 && names[0] == names[1];
            let among: Vec<_> = known
                .iter()
                .filter(|it| !twice || it.project_id.is_some() == (index == 0))
                .cloned()
                .collect();
            let environment = by_name("environment", name, &among)?;
            let slot = if environment.project_id.is_some() {
                &mut selection.project
            } else {
                &mut selection.workspace
            };
            ensure!(
                slot.replace(Some(environment.id)).is_none(),
                "-e takes one environment of the project and one of the workspace"
            );
        }
        Ok(selection)
    }

    pub async fn release(
        &self,
        remote: &Remote,
        version: Option<&str>,
    ) -> anyhow::Result<Option<Uuid>> {
        let Some(version) = version else {
            return Ok(None);
        };
        Ok(Some(
            by_name(
                "release",
                version,
                &remote
                    .list(&format!("/projects/{}/releases", self.project.id))
                    .await?,
            )?
            .id,
        ))
    }
}
