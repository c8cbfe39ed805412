//! Executing one request.

use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;

use super::{
    approvals::{self, BlockedCall},
    live::Registration,
    recorder::Entry,
    target::{Opened, Target},
};
use crate::{
    engine::{Executed, Follower, Record, Redacted, Session},
    load,
    model::{
        Caller, Error, Execution, OutputChange, Result, RunReason, SavedRequest, Tree, Uuid, Via,
        new_id,
    },
    service::access::{Access, Execute},
};

/// An execution that has its id, and all that it will read.
pub(super) struct Ready {
    pub id: Uuid,
    pub via: Via,
    pub access: Access<Execute>,
    pub session: Session,
    saved: SavedRequest,
    /// The `approvalId` of the call, whether or not that was good.
    offered_approval: Option<Uuid>,
}

/// Answers once the history is stored.
pub async fn execute(target: Target<Execute>) -> Result<Redacted<Execution>> {
    let ready = Ready::open(target).await?;
    // What was sent is stored, even if the caller hangs up.
    let app = ready.access.app.clone();
    app.detach(ready.execute_and_store(None)).await
}

/// An agent never learns an execution's id in time, so it cancels by the id of its own call.
pub struct AgentCall {
    pub key: CallKey,
    pub hung_up: CancellationToken,
}

/// Names one call of one credential.
pub struct CallKey(pub(super) String);

impl CallKey {
    pub fn new(caller: &Caller, call_id: &str) -> Self {
        let hash = Sha256::new_with_prefix(caller.credential_id).chain_update(call_id);
        Self(hex::encode(hash.finalize()))
    }
}

pub async fn execute_for_agent(
    target: Target<Execute>,
    agent: AgentCall,
) -> Result<Redacted<Execution>> {
    let ready = Ready::open(target).await?;
    let registration = Registration::for_agent(&ready, agent.key).await?;

    let app = ready.access.app.clone();
    let stop_signal = ready.session.stop_signal();
    let cancel_on_hang_up = async move {
        agent.hung_up.cancelled().await;
        stop_signal.cancel(RunReason::Cancelled);
        std::future::pending().await
    };
    app.detach(async move {
        let _registration = registration;
        tokio::select! {
            execution = ready.execute_and_store(None) => execution,
            never = cancel_on_hang_up => never,
        }
    })
    .await
}

impl Ready {
    pub async fn open(mut target: Target<Execute>) -> Result<Self> {
        let expected = target.call.expect.take();
        let approval_id = target.call.approval_id;
        let via = target.call.via;
        let Opened {
            access,
            saved,
            mut session,
        } = target.open_to_send().await?;

        // The session holds all that the execution will read, so nothing can change after this.
        if let Some(expected) = expected {
            let actual = load::compute_long(|| session.fingerprint(&access.app.engine, &saved));
            if actual != expected {
                return Err(Error::StalePreview);
            }
        }
        if let Some(id) = approval_id {
            Box::pin(approvals::spend(&access, &mut session, &saved, id)).await?;
        }

        Ok(Self {
            id: new_id(),
            via,
            offered_approval: approval_id,
            access,
            session,
            saved,
        })
    }

    pub async fn execute_and_store(
        mut self,
        mut follower: Option<Follower>,
    ) -> Redacted<Execution> {
        let app = &self.access.app;
        let executing = self
            .session
            .execute(&app.engine, &self.saved, self.id, follower.as_mut());
        let mut executed = executing.await;
        drop(follower);
        if executed.approval_need.is_some() {
            let blocked = BlockedCall {
                access: &self.access,
                tree: self.session.tree(),
                saved: &self.saved,
                offered: self.offered_approval,
                next_step: "Once it is approved, repeat this call with `approvalId`.",
            };
            Box::pin(blocked.ask(&mut executed)).await;
        }

        let Executed {
            records, mut reply, ..
        } = executed;
        tracing::debug!(id = %self.id, outcome = ?reply.outcome, "executed");

        let outputs = self.session.take_output_changes();
        let entry = self.access.to_store(self.session.tree(), records, outputs);
        if app.recorder.record(entry).await.is_err() {
            reply.warn_not_stored();
        }
        reply
    }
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
