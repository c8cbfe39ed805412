//! Reading, deleting and pruning history.

use std::time::Duration;

use base64::prelude::*;

use crate::service::{
    App,
    access::{Edit, Granted, Guarded, Reach, View, within},
};
pub use crate::store::executions::Listed;
use crate::{
    model::{BodyEncoding, Caller, Error, Execution, Kind, Page, Paging, Result, Thing, Uuid, now},
    store::{self, Store, executions::Of},
};

/// An execution in history, not yet read.
pub struct Recorded(Uuid);

impl Guarded for Recorded {
    const NOUN: &str = "execution";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let project = store::executions::project_of(app.store.read(), id).await?;
        within(app, caller, project.map(|project| (project, Self(id)))).await
    }
}

/// The history of a project or of a request.
pub async fn list<F>(of: Granted<Thing<F>, View>, paging: Paging) -> Result<Page<Listed>> {
    let access = of.into_access();
    let (app, scope) = (&access.app, &access.scope);
    let of = if scope.kind == Kind::Request {
        Of::Request(scope.id)
    } else {
        Of::Project(scope.id)
    };
    let size = paging.size()?;
    let items = store::executions::list(app.store.read(), of, paging.cursor, size + 1).await?;
    Ok(Page::new(items, size, |execution| execution.id))
}

pub async fn read(recorded: Granted<Recorded, View>) -> Result<Execution> {
    let found = store::executions::find(recorded.app.store.read(), recorded.thing.0).await?;
    let (mut execution, bodies) = found.ok_or(Error::NotFound(Recorded::NOUN))?;
    recorded
        .app
        .engine
        .keyring
        .restore_bodies(&mut execution, &bodies)?;
    Ok(execution)
}

/// A file name and the response's body, redacted.
pub async fn body(recorded: Granted<Recorded, View>) -> Result<(String, Vec<u8>)> {
    let execution = read(recorded).await?;
    let response = execution.response.ok_or(Error::NotFound("response"))?;
    let media = response
        .headers
        .iter()
        .find(|header| header.name == "content-type")
        .map_or("", |header| &header.value);
    let known = [
        "json", "html", "svg", "xml", "csv", "pdf", "png", "jpeg", "gif", "webp", "zip",
    ];
    let (text, extension) = (
        response.body.unwrap_or_default(),
        known.into_iter().find(|known| media.contains(known)),
    );
    let (bytes, fallback) = match response.body_encoding {
        BodyEncoding::Text => (text.into_bytes(), "txt"),
        BodyEncoding::Base64 => (
            BASE64_STANDARD
                .decode(text)
                .map_err(|_| Error::NotFound("response"))?,
            "bin",
        ),
    };
    Ok((
        format!(
            "response-{}.{}",
            execution.header.id,
            extension.unwrap_or(fallback)
        ),
        bytes,
    ))
}

pub async fn delete(recorded: Granted<Recorded, Edit>) -> Result<()> {
    let tx = recorded.begin_edit().await?;
    store::executions::delete(&tx, recorded.thing.0).await?;
    tx.commit().await
}

#[derive(Clone, Copy)]
pub struct Retention {
    pub days: u32,
    /// Per project.
    pub executions: u32,
}

/// Prunes now and every few minutes. The store logs a failure, and the next round tries again.
pub(in crate::service) async fn keep_pruning(store: Store, retention: Retention) {
    loop {
        let _ = prune(&store, retention).await;
        tokio::time::sleep(Duration::from_secs(300)).await;
    }
}

async fn prune(store: &Store, retention: Retention) -> Result<()> {
    let since = (now().timestamp_millis() - i64::from(retention.days) * 86_400_000).max(0) as u64;
    let oldest = uuid::Builder::from_unix_timestamp_millis(since, &[0; 10]).into_uuid();
    for (project, horizon) in
        store::executions::horizons(store.read(), oldest, retention.executions).await?
    {
        loop {
            let tx = store.begin().await?;
            let removed = store::executions::prune(&tx, project, horizon).await?;
            tx.commit().await?;
            if removed == 0 {
                break;
            }
        }
    }
    let tx = store.begin().await?;
    store::outputs::prune(&tx).await?;
    store::runs::prune(&tx, oldest).await?;
    store::accounts::prune(&tx).await?;
    tx.commit().await
}
