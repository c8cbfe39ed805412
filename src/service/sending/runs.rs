//! Runs on the server. One lives in the replica that started it, and any replica can show or cancel it.

use std::{collections::HashSet, sync::Arc, time::Duration};

use serde::Deserialize;
use tokio::{
    sync::mpsc,
    time::{Instant, timeout_at},
};
use tokio_util::sync::CancellationToken;
use utoipa::{IntoParams, ToSchema};

use crate::service::{
    App,
    access::{Access, Execute, Granted, Guarded, Link, Reach, View, within},
    editing::uploads,
    sending::execute::{Call, open_session},
    sending::recorder::Entry,
};
use crate::{
    engine::{OutputChanges, Record, RunPlan, Runner},
    formats,
    model::{
        Caller, Error, Kind, Page, Paging, Project, Result, Run, RunReason, RunStatus, Thing, Tree,
        Uuid, json, require,
    },
    store::{
        self,
        executions::{Listed, Of},
        scopes::Part,
    },
};

const HEARTBEAT: Duration = Duration::from_secs(2);
const LOOK_AGAIN: Duration = Duration::from_millis(250);
/// Executions are handed to the writer this often, or sooner when they are many or large.
const BATCH_TIME: Duration = Duration::from_millis(40);
const BATCH_BYTES: usize = 1 << 20;

/// A run's body has these beside the fields of a `Call`, apart from `draft`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunFields {
    /// Only the requests in this folder, at any depth.
    folder_id: Option<Uuid>,
    /// Only these folders and requests.
    #[serde(default)]
    only: Vec<Uuid>,
    /// Each row's values are overrides for one iteration.
    #[serde(default)]
    #[schema(value_type = Vec<std::collections::HashMap<String, serde_json::Value>>)]
    data: Vec<json::Object>,
    /// The text of a CSV or JSON file, in place of `data`.
    data_text: Option<String>,
    /// As many as there are rows, unless given.
    iterations: Option<u32>,
    /// Stop at the first failure.
    #[serde(default)]
    bail: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Patience {
    /// Holds the answer while the run goes on, for up to this many milliseconds.
    #[param(minimum = 0, maximum = 30_000)]
    wait_ms: Option<u64>,
}

/// A run that lives in this replica, which need not wait for its heartbeat to learn of it.
pub(in crate::service) struct Live {
    cancel: CancellationToken,
    ended: CancellationToken,
}

impl Guarded for Run {
    const NOUN: &str = "run";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::runs::find(app.store.read(), id).await?;
        within(app, caller, found.map(|run| (run.project_id, run))).await
    }
}

pub async fn start(project: Granted<Thing<Project>, Execute>, input: json::Object) -> Result<Run> {
    let is_own =
        |key: &str| ["folderId", "only", "data", "dataText", "iterations", "bail"].contains(&key);
    let (own, call): (json::Object, json::Object) =
        input.into_iter().partition(|(key, _)| is_own(key));
    let (fields, call): (RunFields, Call) = (json::typed(own)?, json::typed(call)?);
    require!(
        call.draft.is_none(),
        "`draft` is for one request. A run executes what is saved."
    );
    let (project, access) = project.into_parts();
    let plan = plan(&access, project.fields.name, fields).await?;
    let mut session = open_session(&access, call).await?;
    session.uploads = uploads::needed(
        &access,
        plan.requests.iter().chain(&session.tree.providers),
        true,
    )
    .await?;
    let tree = session.tree.clone();
    let runner = Runner::new(session, project.meta.id, plan)?;

    let (run, app, cancel) = (
        runner.run().clone(),
        access.app.clone(),
        access.app.stopping.child_token(),
    );
    let tx = access.begin_own_data().await?;
    store::runs::insert(&tx, &run).await?;
    tx.commit().await?;
    app.runs.lock().insert(
        run.id,
        Live {
            cancel: cancel.clone(),
            ended: CancellationToken::new(),
        },
    );
    let (sender, receiver) = mpsc::channel(256);
    app.tasks.spawn(write(
        access.clone(),
        tree,
        run.clone(),
        receiver,
        cancel.clone(),
    ));
    app.tasks.spawn(drive(access, runner, sender, cancel));
    Ok(run)
}

async fn plan(access: &Access<Execute>, mut name: String, fields: RunFields) -> Result<RunPlan> {
    let RunFields {
        folder_id,
        only,
        data,
        data_text,
        iterations,
        bail,
    } = fields;
    require!(
        data.is_empty() || data_text.is_none(),
        "Give `data` or `dataText`, not both."
    );
    let (db, project) = (access.app.store.read(), access.scope.project_id);
    let mut chosen: HashSet<Uuid> = only.into_iter().chain(folder_id).collect();
    for id in &chosen {
        let (field, wanted) = if folder_id == Some(*id) {
            ("folderId", "a folder of this project")
        } else {
            ("only", "a folder or request of this project")
        };
        let fits = |it: &crate::model::Meta| {
            it.project_id == project
                && (it.kind == Kind::Folder || (it.kind == Kind::Request && field == "only"))
        };
        access
            .check_link(
                db,
                *id,
                Link {
                    field,
                    noun: "folder or request",
                    wanted,
                },
                fits,
            )
            .await?;
    }
    let mut bundle = store::scopes::bundle(db, Part::Contents(&access.scope)).await?;
    if !chosen.is_empty() {
        name = bundle
            .scopes
            .iter()
            .filter(|it| chosen.contains(&it.meta.id))
            .map(|it| it.fields.name())
            .collect::<Vec<_>>()
            .join(", ");
        bundle.keep_below(&mut chosen);
    }
    let data = data_text.map_or(Ok(data), |text| formats::data::read(text.as_bytes()))?;
    Ok(RunPlan {
        name,
        requests: bundle.into_requests(),
        data,
        iterations,
        bail,
    })
}

/// What one request of a run left. The writer seals it, beside the next send and not before it.
struct Step {
    records: Vec<Record>,
    outputs: OutputChanges,
    run: Run,
}

/// Executes, and never waits for the database unless it is far ahead of it.
async fn drive(
    access: Access<Execute>,
    mut runner: Runner,
    sender: mpsc::Sender<Step>,
    cancel: CancellationToken,
) {
    loop {
        if cancel.is_cancelled() {
            runner.end_early(RunReason::Cancelled, None);
        }
        let records = runner.step(&access.app.engine).await.unwrap_or_default();
        let size: usize = records.iter().map(Record::size).sum();
        // A large one waits for an empty queue, which bounds the memory.
        let room = if size > BATCH_BYTES / 8 {
            sender.max_capacity()
        } else {
            1
        };
        let Some(permit) = sender
            .reserve_many(room)
            .await
            .ok()
            .and_then(|mut permits| permits.next())
        else {
            return;
        };
        permit.send(Step {
            records,
            outputs: runner.take_output_changes(),
            run: runner.run().clone(),
        });
        if runner.run().status != RunStatus::Running {
            return;
        }
    }
}

/// Stores executions in batches. Each batch, or an empty one when there is none, also shows that the run is alive.
async fn write(
    access: Access<Execute>,
    tree: Arc<Tree>,
    mut run: Run,
    mut receiver: mpsc::Receiver<Step>,
    cancel: CancellationToken,
) {
    let (app, mut checked) = (&access.app, Instant::now());
    while run.status == RunStatus::Running {
        let (mut batch, mut until) = (Entry::new(access.owner()), Instant::now() + HEARTBEAT);
        while run.status == RunStatus::Running && batch.size() < BATCH_BYTES {
            match timeout_at(until, receiver.recv()).await {
                Ok(Some(step)) => {
                    batch.absorb(access.to_store(&tree, step.records, step.outputs));
                    run = step.run;
                }
                Ok(None) => run.status = RunStatus::Cancelled,
                Err(_) => break,
            }
            until = until.min(Instant::now() + BATCH_TIME);
        }
        if app
            .recorder
            .record(Entry {
                run: Some(run.clone()),
                ..batch
            })
            .await
            .is_err()
        {
            let error = Some(
                "Some executions happened but could not be stored, so the run was stopped.".into(),
            );
            run = Run {
                status: RunStatus::Cancelled,
                error,
                ..run
            };
            cancel.cancel();
            receiver.close();
            // The database is still down or full, and the run must say what happened once it is back.
            let last = || Entry {
                run: Some(run.clone()),
                ..Entry::new(access.owner())
            };
            while matches!(
                app.recorder.record(last()).await,
                Err(Error::Unavailable(_))
            ) && !app.stopping.is_cancelled()
            {
                tokio::time::sleep(HEARTBEAT).await;
            }
        }
        if checked.elapsed() >= HEARTBEAT {
            checked = Instant::now();
            // It ends if another replica cancelled it, or if its caller may no longer run it.
            let current = Granted::<Run, Execute>::load(app, &access.caller, run.id).await;
            if !current.is_ok_and(|it| it.thing.status == RunStatus::Running) {
                cancel.cancel();
            }
        }
    }
    app.runs
        .lock()
        .remove(&run.id)
        .inspect(|live| live.ended.cancel());
}

pub async fn read(run: Granted<Run, View>, Patience { wait_ms }: Patience) -> Result<Run> {
    require!(wait_ms <= Some(30_000), "`waitMs` must be at most 30000.");
    let (mut run, access) = run.into_parts();
    let app = &access.app;
    let until = Instant::now() + Duration::from_millis(wait_ms.unwrap_or(0));
    while run.status == RunStatus::Running && Instant::now() < until && !app.stopping.is_cancelled()
    {
        // The end of a run in another replica shows only in the database.
        let ended = app
            .runs
            .lock()
            .get(&run.id)
            .map(|live| live.ended.clone())
            .unwrap_or_default();
        let _ = timeout_at(until.min(Instant::now() + LOOK_AGAIN), ended.cancelled()).await;
        run = store::runs::find(app.store.read(), run.id)
            .await?
            .ok_or(Error::NotFound("run"))?;
    }
    Ok(run)
}

/// The request in flight is finished and recorded, and no other is sent.
pub async fn cancel(run: Granted<Run, Execute>) -> Result<Run> {
    let (app, id) = (&run.app, run.thing.id);
    let tx = run.begin_own_data().await?;
    store::runs::cancel(&tx, Some(id)).await?;
    let current = store::runs::find(&tx, id)
        .await?
        .ok_or(Error::NotFound("run"))?;
    tx.commit().await?;
    app.runs
        .lock()
        .get(&id)
        .inspect(|live| live.cancel.cancel());
    Ok(current)
}

pub async fn list(project: Granted<Thing<Project>, View>, paging: Paging) -> Result<Page<Run>> {
    let size = paging.size()?;
    Ok(Page::new(
        store::runs::list(
            project.app.store.read(),
            project.scope.id,
            paging.cursor,
            size + 1,
        )
        .await?,
        size,
        |run| run.id,
    ))
}

pub async fn executions(run: Granted<Run, View>, paging: Paging) -> Result<Page<Listed>> {
    let size = paging.size()?;
    let items = store::executions::list(
        run.app.store.read(),
        Of::Run(run.thing.id),
        paging.cursor,
        size + 1,
    )
    .await?;
    Ok(Page::new(items, size, |execution| execution.id))
}
