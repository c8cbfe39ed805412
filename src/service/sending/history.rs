//! Reading and deleting history.

pub use crate::store::executions::Listed;
use crate::{
    load,
    model::{
        AuditAction, AuditTarget, Caller, ChangeTarget, Error, Execution, ExecutionHeader, Gateway,
        Kind, Page, Paging, Result, Subject, Thing, Uuid, Verb,
    },
    service::{
        App,
        access::{Access, Bounds, Edit, Granted, Guarded, Reach, View, visible_page, within},
        editing::write::Write,
    },
    store::{self, executions::HistoryOf},
};

/// An execution that is read is in memory sealed, opened, as text and as the reply.
const COPIES_WHEN_READ: usize = 4;

/// An execution in history that has not been read yet.
pub struct Recorded {
    id: Uuid,
}

impl Guarded for Recorded {
    const NOUN: &str = "execution";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let header = store::executions::header(app.store.read(), id).await?;
        let held = header.map(|header| (header.project_id, header));
        let found = within(app, caller, held, Bounds::sees_execution).await?;
        Ok(found.map(|(_header, reach)| (Self { id }, reach)))
    }
}

/// The history of a project or of a request.
pub async fn list<F>(granted: Granted<Thing<F>, View>, paging: Paging) -> Result<Page<Listed>> {
    let access = granted.into_access();
    let of = match access.scope.kind {
        Kind::Request => HistoryOf::Request(access.scope.id),
        _ => HistoryOf::Project(access.scope.id),
    };
    page(&access, of, paging).await
}

/// The calls that came through a gateway, found among those of its project.
pub async fn of_gateway(
    gateway: Granted<Thing<Gateway>, View>,
    paging: Paging,
) -> Result<Page<Listed>> {
    let of = HistoryOf::Project(gateway.owner().project);
    let read = |cursor, limit| store::executions::list(gateway.app.store.read(), of, cursor, limit);
    let is_its_own = |header: ExecutionHeader| {
        header.gateway_id == Some(gateway.scope.id) && gateway.bounds.sees_execution(&header)
    };
    let is_visible = |listed: &Listed| listed.header().is_ok_and(is_its_own);
    visible_page(paging.try_into()?, read, |listed| listed.cursor, is_visible).await
}

pub(super) async fn page(
    access: &Access<View>,
    of: HistoryOf,
    paging: Paging,
) -> Result<Page<Listed>> {
    let bounds = &access.bounds;
    let read = |cursor, limit| store::executions::list(access.app.store.read(), of, cursor, limit);
    // Without limits, no execution has to be parsed.
    let is_visible = |listed: &Listed| {
        !bounds.is_limited()
            || listed
                .header()
                .is_ok_and(|header| bounds.sees_execution(&header))
    };
    visible_page(paging.try_into()?, read, |listed| listed.cursor, is_visible).await
}

pub async fn read(recorded: Granted<Recorded, View>) -> Result<Execution> {
    let app = &recorded.app;
    let db = app.store.read();
    let id = recorded.thing.id;

    let size = store::history_size::of_execution(db, id).await?;
    load::reserve(size * COPIES_WHEN_READ).await?;
    let Some(stored) = store::executions::find(db, id).await? else {
        return Err(Error::NotFound(Recorded::NOUN));
    };

    let mut execution = stored.execution;
    let keyring = app.engine.keyring();
    keyring.restore_bodies(&mut execution, &stored.bodies)?;
    Ok(execution)
}

pub async fn delete(recorded: Granted<Recorded, Edit>) -> Result<()> {
    let id = recorded.thing.id;

    let write = Write::begin(&recorded).await?;
    let Some(header) = store::executions::header(&write.tx, id).await? else {
        return Err(Error::NotFound(Recorded::NOUN));
    };
    store::executions::delete(&write.tx, id).await?;

    let deleted = ChangeTarget::new(
        Subject::Execution,
        id,
        &header.request_name,
        &recorded.scope,
    );
    write.log(Verb::Delete, deleted).await?;
    let target = AuditTarget::new(id, header.request_name);
    recorded
        .audit(&write.tx, AuditAction::ExecutionDelete, target)
        .await?;
    write.commit().await
}

/// The matches of a JSONPath in a redacted body, as JSON, or why there are none.
pub async fn select(app: &App, json_path: &str, body: &str) -> Result<String, String> {
    app.engine.select(json_path, body).await
}
