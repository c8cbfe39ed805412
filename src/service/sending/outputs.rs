//! A member's own outputs, cookies and cached OAuth tokens.

use crate::service::{
    access::{Access, Execute, Granted, View},
    editing::links,
    sending::execute::{Call, open_session},
};
use crate::{
    engine::{ManualOutput, OutputChanges},
    model::{CookieView, Error, List, OutputKind, OutputView, Project, Result, Thing, Uuid, name},
    store,
};

pub async fn list(project: Granted<Thing<Project>, View>) -> Result<List<OutputView>> {
    Ok(List {
        items: project
            .app
            .engine
            .list_outputs(&open_session(&project, Call::default()).await?),
    })
}

pub async fn list_cookies(project: Granted<Thing<Project>, View>) -> Result<List<CookieView>> {
    Ok(List {
        items: project
            .app
            .engine
            .list_cookies(&open_session(&project, Call::default()).await?),
    })
}

pub async fn set(
    project: Granted<Thing<Project>, Execute>,
    manual: ManualOutput,
) -> Result<OutputView> {
    name::check_variable("name", &manual.name)?;
    name::check_value("value", manual.value.size())?;
    let mut session = open_session(&project, Call::default()).await?;
    links::check_environments(
        project.app.store.read(),
        &project,
        manual.environments(),
        Some(&session.tree),
    )
    .await?;
    let view = project.app.engine.set_output(&mut session, manual)?;
    apply(&project, session.outputs.take_changes()).await?;
    Ok(view)
}

/// Clears one of a kind, or all of them.
pub async fn clear(
    project: Granted<Thing<Project>, Execute>,
    kind: OutputKind,
    only: Option<Uuid>,
) -> Result<()> {
    let outputs = store::outputs::list(project.app.store.read(), project.owner()).await?;
    let chosen = outputs
        .iter()
        .filter(|output| output.options.kind == kind && only.is_none_or(|id| output.id == id));
    let changes: OutputChanges = chosen.map(|output| (output.key(), None)).collect();
    if only.is_some() && changes.is_empty() {
        return Err(Error::NotFound(if kind == OutputKind::Cookie {
            "cookie"
        } else {
            "output"
        }));
    }
    if kind == OutputKind::Token {
        project
            .app
            .engine
            .flight(project.scope.id, project.caller.account.id)
            .forget_tokens();
    }
    apply(&project, changes).await
}

pub(in crate::service) async fn apply(
    access: &Access<Execute>,
    changes: OutputChanges,
) -> Result<()> {
    let tx = access.begin_own_data().await?;
    store::outputs::apply(&tx, access.owner(), &changes).await?;
    tx.commit().await
}
