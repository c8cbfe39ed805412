//! A member's own outputs, cookies and cached OAuth tokens.

use super::{call::Call, session};
use crate::{
    engine::{ManualOutput, Redacted},
    model::{
        CookieView, Error, List, OutputChange, OutputKind, OutputView, Project, Result, Thing,
        Uuid, name,
    },
    service::{
        access::{Access, Execute, Granted, View},
        editing::links,
    },
    store,
};

pub async fn list(project: Granted<Thing<Project>, View>) -> Result<Redacted<List<OutputView>>> {
    let session = session::open(&project, Call::default()).await?;
    Ok(session.list_outputs())
}

pub async fn list_cookies(
    project: Granted<Thing<Project>, View>,
) -> Result<Redacted<List<CookieView>>> {
    let session = session::open(&project, Call::default()).await?;
    Ok(session.list_cookies())
}

pub async fn set(
    project: Granted<Thing<Project>, Execute>,
    manual: ManualOutput,
) -> Result<Redacted<OutputView>> {
    project.refuse_if_limited("An output that is set by hand")?;
    name::check_variable("name", &manual.name)?;
    name::check_value("value", manual.value.size())?;
    let mut session = session::open(&project, Call::default()).await?;
    let db = project.app.store.read();
    links::check_environments(db, &project, manual.environments(), Some(session.tree())).await?;

    let view = session.set_output(manual)?;
    save_changes(&project, session.take_output_changes()).await?;
    Ok(view)
}

/// Clears one of a kind, or all of them.
pub async fn clear(
    project: Granted<Thing<Project>, Execute>,
    kind: OutputKind,
    only: Option<Uuid>,
) -> Result<()> {
    let owner = project.owner();
    let mut removals = Vec::new();
    for output in store::outputs::list(project.app.store.read(), owner).await? {
        if output.options.kind == kind && only.is_none_or(|id| output.id == id) {
            removals.push(OutputChange {
                key: output.key(),
                output: None,
            });
        }
    }

    if only.is_some() && removals.is_empty() {
        return Err(Error::NotFound(match kind {
            OutputKind::Cookie => "cookie",
            OutputKind::Value | OutputKind::Token | OutputKind::Consent => "output",
        }));
    }
    if kind == OutputKind::Token {
        project
            .app
            .engine
            .token_cache(owner.project, owner.account)
            .clear();
    }
    save_changes(&project, removals).await
}

pub(super) async fn save_changes(
    access: &Access<Execute>,
    changes: Vec<OutputChange>,
) -> Result<()> {
    let tx = access.begin_own_data().await?;
    store::outputs::apply(&tx, access.owner(), &changes).await?;
    tx.commit().await
}
