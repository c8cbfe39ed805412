//! Reading and deleting history.

pub use crate::store::executions::Listed;
use crate::{
    load,
    model::{
        AuditAction, AuditTarget, Caller, ChangeTarget, Error, Execution, ExecutionHeader,
        HistoryQuery, Kind, Page, Paging, Result, Role, Subject, Thing, Uuid, Verb, searchable,
    },
    service::{
        App,
        access::{Access, Bounds, Edit, Granted, Guarded, Reach, View, visible_page, within},
        editing::write::Write,
    },
    store::{
        self,
        history::{Filter, HistoryOf},
    },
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
        let is_seen = |(header, reach): &(ExecutionHeader, Reach)| {
            let reader = reader_of_private(caller, reach.role());
            header
                .private_to
                .zip(reader)
                .is_none_or(|(sender, reader)| sender == reader)
        };
        Ok(found
            .filter(is_seen)
            .map(|(_header, reach)| (Self { id }, reach)))
    }
}

/// Whose private executions a caller sees. An owner, who answers for the secrets, sees everyone's.
fn reader_of_private(caller: &Caller, role: Role) -> Option<Uuid> {
    (role < Role::Owner).then_some(caller.account.id)
}

/// The history of a project, a request or a gateway.
pub async fn list<F>(
    granted: Granted<Thing<F>, View>,
    query: HistoryQuery,
) -> Result<Page<Listed>> {
    let access = granted.into_access();
    let id = access.scope.id;
    let of = match access.scope.kind {
        Kind::Request => HistoryOf::Request(id),
        Kind::Gateway => HistoryOf::Gateway {
            project_id: access.owner().project,
            id,
        },
        _ => HistoryOf::Project(id),
    };

    let filter = filter_of(&query, &access)?;
    let db = access.app.store.read();
    let read = |cursor, limit| store::history::list(db, of, &filter, cursor, limit);
    page(&access, query.paging(), read).await
}

fn filter_of(query: &HistoryQuery, access: &Access<View>) -> Result<Filter> {
    let own_name = &access.caller.account.name;
    let mine = (query.mine == Some(true)).then_some(own_name);
    let actors = query.actor.iter().chain(mine);
    Ok(Filter {
        reader: reader_of_private(&access.caller, access.role),
        words: query.words()?,
        url: query.url.as_deref().map(searchable),
        statuses: query.statuses()?,
        outcome: query.outcome,
        actors: actors.map(|name| searchable(name.trim())).collect(),
        environment_id: query.environment_id,
        from: query.from,
        to: query.to,
    })
}

pub(super) async fn of_run(
    access: &Access<View>,
    run_id: Uuid,
    paging: Paging,
) -> Result<Page<Listed>> {
    let db = access.app.store.read();
    let read = |cursor, limit| store::executions::of_run(db, run_id, cursor, limit);
    page(access, paging, read).await
}

async fn page<Reading>(
    access: &Access<View>,
    paging: Paging,
    read: impl Fn(Option<Uuid>, u64) -> Reading,
) -> Result<Page<Listed>>
where
    Reading: Future<Output = Result<Vec<Listed>>>,
{
    let bounds = &access.bounds;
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
