//! Executing one request.

use super::{call::Call, recorder::Entry, session};
use crate::{
    engine::{Executed, Record, Redacted, Session},
    load,
    model::{Error, Execution, OutputChange, Request, Result, SavedRequest, Thing, Tree},
    service::access::{Access, Execute, Granted},
};

/// Answers once the history is stored.
pub async fn execute(
    request: Granted<Thing<Request>, Execute>,
    mut call: Call,
) -> Result<Redacted<Execution>> {
    let (request, access) = request.into_parts();
    let saved = session::load_request(&access, request, call.draft.take()).await?;
    let expected = call.expect.take();
    let session = session::open_to_send(&access, call, std::slice::from_ref(&saved)).await?;

    // The session holds all that the execution will read, so nothing can change after this check.
    if let Some(expected) = expected {
        let actual = load::compute_long(|| session.fingerprint(&access.app.engine, &saved));
        if actual != expected {
            return Err(Error::StalePreview);
        }
    }

    // What was sent is stored, even if the caller hangs up.
    let app = access.app.clone();
    app.detach(execute_and_store(access, session, saved)).await
}

async fn execute_and_store(
    access: Access<Execute>,
    mut session: Session,
    saved: SavedRequest,
) -> Redacted<Execution> {
    let Executed { records, mut reply } = session.execute(&access.app.engine, &saved).await;
    tracing::debug!(id = %reply.header.id, outcome = ?reply.outcome, "executed");

    let outputs = session.take_output_changes();
    let entry = access.to_store(session.tree(), records, outputs);
    if access.app.recorder.record(entry).await.is_err() {
        reply.warn_not_stored();
    }
    reply
}

impl Access<Execute> {
    /// What there is to store after an execution.
    pub(in crate::service) fn to_store(
        &self,
        tree: &Tree,
        records: Vec<Record>,
        outputs: Vec<OutputChange>,
    ) -> Entry {
        let mut entry = Entry::new(self.owner());
        entry.outputs = outputs;
        for record in records {
            self.app.metrics.count_execution(&record);
            entry.audit.extend(self.audit_execution(tree, &record));

            let keyring = self.app.engine.keyring();
            let archived = load::compute_on(record.size(), || record.archive(keyring));
            entry.executions.push(archived);
        }
        entry
    }
}
