//! Starts a run.

use std::sync::Arc;

use tokio::sync::{Notify, mpsc};

use super::{
    body::{NewRun, RunBody},
    driver::Driver,
    plan::plan,
    writer::Writer,
};
use crate::{
    engine::{RunPlan, Runner},
    model::{AuditAction, AuditTarget, Project, Result, Run, Thing, Tree},
    service::{
        access::{Access, AccessWatch, Execute, Granted},
        sending::{call::Call, session},
    },
    store,
};

/// How many steps the driver may be ahead of the writer.
const QUEUED_STEPS: usize = 256;

/// Returns as soon as the run is stored. It goes on in the background.
pub async fn start(project: Granted<Thing<Project>, Execute>, body: NewRun) -> Result<Run> {
    let RunBody { fields, call } = body.split()?;
    let (project, access) = project.into_parts();

    let plan = plan(&access, project.fields.name, fields).await?;
    let watch = AccessWatch::new(access.clone(), call.via);
    let opened = open_runner(&access, call, plan).await?;
    let run = opened.runner.run().clone();

    let tx = access.begin_history().await?;
    store::runs::insert(&tx, &run).await?;
    let target = AuditTarget::new(run.id, &run.name);
    access.audit(&tx, AuditAction::RunStart, target).await?;
    tx.commit().await?;

    spawn_tasks(access, watch, opened);
    Ok(run)
}

struct OpenedRunner {
    runner: Runner,
    /// The definitions that the runner uses, which say what is protected.
    tree: Arc<Tree>,
}

async fn open_runner(access: &Access<Execute>, call: Call, plan: RunPlan) -> Result<OpenedRunner> {
    let session = session::open_to_send(access, call, &plan.requests).await?;
    let tree = session.tree().clone();
    let runner = Runner::new(session, access.scope.id, plan)?;
    Ok(OpenedRunner { runner, tree })
}

fn spawn_tasks(access: Access<Execute>, watch: AccessWatch, opened: OpenedRunner) {
    let app = access.app.clone();
    let run = opened.runner.run().clone();
    let live = app.runs.add(run.id, opened.runner.stop_signal());

    app.live.wake_supervisor();

    let (sender, receiver) = mpsc::channel(QUEUED_STEPS);
    let hurry = Arc::new(Notify::new());
    let driver = Driver {
        app: app.clone(),
        work: app.current_work(),
        runner: opened.runner,
        access: watch,
        live: live.clone(),
        steps: sender,
        hurry: hurry.clone(),
    };
    let writer = Writer {
        access,
        tree: opened.tree,
        run,
        live,
        steps: receiver,
        hurry,
    };
    app.tasks.spawn(writer.write_all());
    app.tasks.spawn(driver.execute_all());
}
