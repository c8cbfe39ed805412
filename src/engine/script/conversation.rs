//! Runs one job on a worker, and answers its calls until it is done.

use std::time::{Duration, Instant};

use zeroize::Zeroizing;

use super::{
    host::Host,
    pool::{LeaseKind, ScriptWorkers},
    protocol::{Call, Done, Job, Reply, WorkerLine},
};
use crate::{
    engine::workers::{COMPUTING, Lease, WorkerError},
    model::json,
};

/// A worker stops a script at its limit by itself, and says where it was. This much later it is
/// killed.
const GRACE: Duration = Duration::from_secs(1);

/// The JavaScript context that the scripts of one session share. No other session ever gets it.
#[derive(Default)]
pub struct ScriptContext {
    worker: Option<Lease>,
}

impl ScriptContext {
    /// After an error the worker is dropped, which kills it.
    pub(super) async fn run(
        &mut self,
        workers: &ScriptWorkers,
        lease_kind: LeaseKind,
        job: &Job<'_>,
        host: &mut Host<'_, '_>,
    ) -> Result<Done, WorkerError> {
        let is_kept = self.worker.is_some() || lease_kind == LeaseKind::AcrossSend;
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => workers.lease(lease_kind).await?,
        };
        let done = converse(&mut worker, job, host).await?;

        // After a throw the context may be out of memory or half changed, so it is not used again.
        if is_kept && done.error.is_none() {
            self.worker = Some(worker);
        }
        Ok(done)
    }
}

async fn converse(
    worker: &mut Lease,
    job: &Job<'_>,
    host: &mut Host<'_, '_>,
) -> Result<Done, WorkerError> {
    let mut deadline = Instant::now() + COMPUTING + GRACE;
    let mut to_send = Zeroizing::new(json::text(job));
    loop {
        let in_time = tokio::time::timeout_at(deadline.into(), worker.send_line(&to_send)).await;
        let line = in_time.map_err(|_| WorkerError::OutOfTime)??;
        let WorkerLine { done } = serde_json::from_str(&line).map_err(|_| WorkerError::Died)?;
        if let Some(done) = done {
            worker.job_done();
            return Ok(done);
        }

        let reply =
            match json::from_deserializer::<Call>(&mut serde_json::Deserializer::from_str(&line)) {
                Ok(call) => {
                    let waits = call.waits();
                    let start = Instant::now();
                    let reply = host.reply_to(call).await;
                    if waits {
                        deadline += start.elapsed();
                    }
                    reply
                }
                Err(invalid) => Reply::Error(invalid.to_string()),
            };
        to_send = Zeroizing::new(json::text(&reply));
    }
}
