//! One caller's preview, execution or run, with all that it works on.

use std::sync::Arc;

use super::{Audience, Executor, Reused, RunStep, attempt::Finished, logins::LoginChain};
use crate::{
    engine::{
        Engine,
        auth::TokenCache,
        http::Connector,
        inputs::Inputs,
        parts::Uploads,
        plan::{ApprovalNeed, Gate, Planner},
        redact::{Record, Redacted},
        send::{AccessCheck, Follower, StopSignal},
        variables::{
            FetchedSecrets, GivenValue, LoanCheck, Outputs, Override, Selection, Trust, Variables,
        },
    },
    model::{
        Environments, Execution, Frozen, Limits, Notice, OutputChange, SavedRequest, Tree, Uuid,
    },
};

/// Who a session is for. By default they are restricted, and have confirmed nothing.
#[derive(Default)]
pub struct SessionCaller {
    /// The name that history shows.
    pub name: String,
    pub account_id: Option<Uuid>,
    pub trust: Trust,
    pub limits: Option<Arc<Limits>>,
    /// They have confirmed writes under a protected environment.
    pub confirmed: bool,
    /// History shows what they send only to them and to the workspace's owners.
    pub is_private: bool,
    /// `None` where nobody's access can end, as in the run of a file.
    pub access: Option<Arc<dyn AccessCheck>>,
    /// Their own, if they want to send through it.
    pub connector: Option<Arc<dyn Connector>>,
}

/// What a session is given beside its tree.
#[derive(Default)]
pub struct SessionInput {
    pub caller: SessionCaller,
    pub selection: Selection,
    pub overrides: Vec<Override>,
    /// Asked of the libraries, beside the tags of the environments.
    pub tags: Vec<String>,
    pub release: Option<Arc<Frozen>>,
    pub outputs: Outputs,
    pub uploads: Uploads,
    pub tokens: Arc<TokenCache>,
    pub loan_check: Option<Arc<dyn LoanCheck>>,
    /// A name with no value goes out as it was typed, with a warning.
    pub allow_unresolved: bool,
}

/// Nothing outside the engine can read its variables, or change who it is for.
pub struct Session {
    pub(super) caller: SessionCaller,
    pub(super) variables: Variables,
    pub(super) uploads: Uploads,
    pub(super) tokens: Arc<TokenCache>,
    pub(super) stop_signal: StopSignal,
    /// What is wrong with the call itself, such as with its inputs.
    pub(super) call_faults: Vec<Notice>,
    pub(super) gateway_id: Option<Uuid>,
    /// The one that a person gave for this call.
    approval_id: Option<Uuid>,
    reused: Reused,
}

/// What an execution outside a run gives.
pub struct Executed {
    /// For history: the logins that were executed for it, then the execution itself.
    pub records: Vec<Record>,
    pub reply: Redacted<Execution>,
    /// Set if it was blocked only because a person has to approve it.
    pub approval_need: Option<ApprovalNeed>,
}

impl Session {
    pub fn new(engine: &Engine, tree: Arc<Tree>, input: SessionInput) -> Self {
        let variables = Variables {
            trust: input.caller.trust,
            limits: input.caller.limits.clone(),
            overrides: input.overrides.into_iter().map(GivenValue::from).collect(),
            selection: input.selection,
            tags: input.tags,
            release: input.release,
            outputs: input.outputs,
            fetched: FetchedSecrets::new(input.loan_check, engine.last_fetched.clone()),
            allow_unresolved: input.allow_unresolved,
            ..Variables::new(engine.keyring.clone(), tree)
        };
        Self {
            caller: input.caller,
            variables,
            uploads: input.uploads,
            tokens: input.tokens,
            stop_signal: StopSignal::default(),
            call_faults: Vec::new(),
            gateway_id: None,
            approval_id: None,
            reused: Reused::default(),
        }
    }

    pub fn tree(&self) -> &Arc<Tree> {
        &self.variables.tree
    }

    /// The changes to the caller's outputs, cookies and tokens since this was last called.
    pub fn take_output_changes(&mut self) -> Vec<OutputChange> {
        self.variables.outputs.take_changes()
    }

    pub fn stop_signal(&self) -> StopSignal {
        self.stop_signal.clone()
    }

    /// Puts the inputs into the request. What is wrong with them blocks its execution.
    pub async fn take_inputs(&mut self, engine: &Engine, saved: &mut SavedRequest, inputs: Inputs) {
        if !inputs.is_empty() {
            let filling = inputs.fill(&mut saved.request.fields, &engine.check_workers);
            self.call_faults = Box::pin(filling).await;
        }
    }

    /// `None` unless an approval is all that the request lacks.
    pub fn approval_need(&self, engine: &Engine, saved: &SavedRequest) -> Option<ApprovalNeed> {
        let planner = planner(engine, &self.uploads, &self.caller);
        let from = self.viewpoint_of(saved);
        let whole = self.tree().with_inherited_headers(saved);
        let admission = self
            .gate()
            .admit(planner, &whole.request.fields, &self.variables, &from);
        admission.need
    }

    /// A person has approved the call. That counts as its confirmation, and as that of its logins and
    /// its scripts' requests.
    pub fn note_approved(&mut self, approval_id: Uuid) {
        self.approval_id = Some(approval_id);
        self.caller.confirmed = true;
    }

    pub(super) fn gate(&self) -> Gate<'_> {
        Gate::Call {
            faults: &self.call_faults,
            is_approved: self.approval_id.is_some(),
        }
    }

    /// Whatever happens becomes a record, with this `id`.
    pub async fn execute(
        &mut self,
        engine: &Engine,
        saved: &SavedRequest,
        id: Uuid,
        follower: Option<&mut Follower>,
    ) -> Executed {
        let audience = Audience::Caller { id, follower };
        let mut finished = self.execute_for(engine, saved, None, audience).await;
        let reply = finished.reply.take();
        Executed {
            reply: reply.expect("an execution outside a run has a reply"),
            approval_need: finished.approval_need.take(),
            records: finished.into_records(),
        }
    }

    pub(super) async fn execute_for(
        &mut self,
        engine: &Engine,
        saved: &SavedRequest,
        run: Option<RunStep<'_>>,
        audience: Audience<'_>,
    ) -> Finished {
        self.variables.fetched.forget_failures();
        self.variables.drop_ended_loans().await;
        let tree = self.variables.tree.clone();
        let gate = match run {
            Some(_) => Gate::StepOfRun,
            None => Gate::Call {
                faults: &self.call_faults,
                is_approved: self.approval_id.is_some(),
            },
        };
        let relay = match audience {
            Audience::Gateway { relay, .. } => Some(relay),
            Audience::History | Audience::Caller { .. } => None,
        };
        let executor = Executor {
            relay,
            gateway_id: self.gateway_id,
            private_to: self.caller.account_id.filter(|_| self.caller.is_private),
            gate,
            approval_id: self.approval_id,
            planner: planner(engine, &self.uploads, &self.caller),
            script_workers: &engine.script_workers,
            check_workers: &engine.check_workers,
            tokens: &self.tokens,
            access: self.caller.access.as_deref(),
            stop_signal: &self.stop_signal,
            tree: &tree,
            actor: &self.caller.name,
            environments: self.environments_for(saved),
            run,
        };
        let mut chain = LoginChain::starting_at(saved);
        executor
            .execute(
                saved,
                &mut self.variables,
                &mut self.reused,
                &mut chain,
                audience,
            )
            .await
    }

    pub(super) fn environments_for(&self, saved: &SavedRequest) -> Environments {
        self.variables
            .selection
            .over(saved.request.fields.environments())
    }
}

pub(super) fn planner<'a>(
    engine: &'a Engine,
    uploads: &'a Uploads,
    caller: &'a SessionCaller,
) -> Planner<'a> {
    Planner {
        transport: &engine.transport,
        secret_stores: &engine.secret_stores,
        uploads,
        confirmed: caller.confirmed,
        connector: caller.connector.as_ref(),
    }
}
