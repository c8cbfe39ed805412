//! Starts a run on a server and follows it. The secrets stay there.

use std::time::{Duration, Instant};

use anyhow::ensure;
use reqwest::Method;
use serde_json::json;

use super::Run;
use crate::{
    cli::{
        remote::Remote,
        report::Reports,
        serve::on_stop_signal,
        target::{Named, Target, by_name, one},
    },
    model::{self, Execution, Page, RunStatus, Uuid, limits, name},
};

#[derive(clap::Args)]
#[group(id = "server")]
pub struct Options {
    /// A tag to ask of the project's libraries
    #[arg(long, value_name = "GROUP/TAG")]
    tag: Vec<String>,
    /// Use the values that this release froze
    #[arg(long, value_name = "VERSION")]
    release: Option<String>,
}

impl Options {
    pub fn any(&self) -> bool {
        !self.tag.is_empty() || self.release.is_some()
    }
}

pub async fn run(options: &Run) -> anyhow::Result<model::Run> {
    let (given, data) = (options.given()?, options.data()?);
    let remote = options.connection.open()?;
    let target = Target::find(&remote, &options.target).await?;
    let overrides: Vec<_> = given
        .iter()
        .map(|it| json!({"name": name::conform(&it.name), "value": *it.value, "secret": it.secret}))
        .collect();
    let mut body = json!({
        "overrides": overrides, "data": data, "iterations": options.iteration_count,
        "bail": options.bail, "confirm": options.confirm, "tags": options.server.tag,
        "only": chosen(&remote, &target, &options.folder).await?,
        "releaseId": target.release(&remote, options.server.release.as_deref()).await?,
    });
    let selection = target.environments(&remote, &options.environment).await?;
    for (field, id) in [
        ("workspaceEnvironmentId", selection.workspace),
        ("projectEnvironmentId", selection.project),
    ] {
        if let Some(id) = id {
            body[field] = json!(id);
        }
    }

    // Before the run starts, so that a report that cannot be written sends nothing.
    let mut reports = options.reporting.open()?;
    let path = format!("/projects/{}/runs", target.project.id);
    let run: model::Run = remote
        .call(Method::POST, &path, body.to_string().into())
        .await?;
    reports.start(&run)?;
    let run = follow(&remote, run.id, &mut reports).await?;
    reports.finish(&run)?;
    Ok(run)
}

/// The folders and requests that the target's path or `--folder` names.
async fn chosen(remote: &Remote, target: &Target, folders: &[String]) -> anyhow::Result<Vec<Uuid>> {
    if target.rest.is_empty() && folders.is_empty() {
        return Ok(Vec::new());
    }
    ensure!(
        target.rest.is_empty() || folders.is_empty(),
        "name a folder in the target or with --folder, not in both"
    );
    let mut known: Vec<Named> = remote
        .list(&format!("/projects/{}/folders", target.project.id))
        .await?;
    known.extend(
        remote
            .list(&format!("/projects/{}/requests", target.project.id))
            .await?,
    );
    if target.rest.is_empty() {
        return folders
            .iter()
            .map(|name| Ok(by_name("folder or request", name, &known)?.id))
            .collect();
    }
    let (mut matches, mut open) = (Vec::new(), vec![(None, target.rest.as_str())]);
    let mut deepest = None;
    while let Some((parent, path)) = open.pop() {
        deepest = parent;
        for it in known
            .iter()
            .filter(|it| it.parent_id == parent || it.id.to_string() == path)
        {
            match it.strip(path) {
                Some("") => matches.push((it.clone(), ())),
                Some(rest) => open.push((Some(it.id), rest)),
                None => {}
            }
        }
    }
    known.retain(|it| it.parent_id == deepest);
    Ok(vec![
        one("folder or request", &target.rest, matches, &known)?
            .0
            .id,
    ])
}

/// Reports each execution as it is stored. Ctrl+C or SIGTERM cancels the run.
async fn follow(remote: &Remote, id: Uuid, reports: &mut Reports) -> anyhow::Result<model::Run> {
    let (stop, started) = (on_stop_signal()?, Instant::now());
    let (mut cursor, mut cancelled, mut seen) = (String::new(), false, 0);
    loop {
        if stop.is_cancelled() && !cancelled {
            remote
                .bytes(Method::POST, &format!("/runs/{id}/cancel"), Vec::new())
                .await?;
            cancelled = true;
            // Time for the server to store what it had already sent.
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        // A long run uses few credits.
        let pace =
            (started.elapsed() / 10).clamp(Duration::from_millis(45), Duration::from_millis(250));
        let soonest = tokio::time::Instant::now() + pace;
        // Read first: once it has ended, the pages that follow hold all of it.
        let run: model::Run = remote
            .get(&format!("/runs/{id}?waitMs={}", pace.as_millis()))
            .await?;
        while seen < run.counts.executions || run.status != RunStatus::Running {
            let page: Page<Execution> = remote
                .get(&format!(
                    "/runs/{id}/executions?limit={}{cursor}",
                    limits::PAGE
                ))
                .await?;
            for mut execution in page.items {
                (cursor, seen) = (format!("&cursor={}", execution.header.id), seen + 1);
                if execution.has_failed() && reports.shows_bodies() {
                    execution = remote
                        .get(&format!("/executions/{}", execution.header.id))
                        .await
                        .unwrap_or(execution);
                }
                reports.add(&execution)?;
            }
            if page.next_cursor.is_none() {
                break;
            }
        }
        reports.flush()?;
        if run.status != RunStatus::Running {
            return Ok(run);
        }
        // A server that is stopping answers at once.
        tokio::time::sleep_until(soonest).await;
    }
}
