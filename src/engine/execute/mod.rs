//! One execution, stage by stage, and the runs that are made of executions.
//!
//! ```text
//! gate ─ scripts ─ logins ─ prepare ─ Plan ─ send ─ captures, assertions ─ scripts ─ redact ─ Record
//! ```

mod attempt;
mod consent;
mod data_rows;
mod gateway;
mod inspect;
mod logins;
mod run;
mod session;

use std::{collections::HashSet, pin::pin};

use self::{
    attempt::{Attempt, Delivery, Finished},
    logins::{LoginChain, Logins},
};
pub use self::{
    run::{RunPlan, Runner},
    session::{Executed, Session, SessionCaller, SessionInput},
};
use crate::{
    engine::{
        auth::TokenCache,
        checks::{CheckWorkers, Checks},
        plan::{Admission, Gate, Plan, Planner, Prepared, RequestText},
        redact::LastMask,
        script::{BeforeSend, Iteration, ScriptContext, ScriptRunner, ScriptWorkers},
        send::{AccessCheck, Exchange, Follower, Relay, Sender, Stop, StopSignal},
        variables::{ExecutionVariables, Variables, Viewpoint},
    },
    load,
    model::{DateTime, Environments, ExecutionHeader, SavedRequest, Tree, Uuid, new_id, now},
};

/// What stays the same for an execution and the logins that it needs.
#[derive(Clone, Copy)]
struct Executor<'a> {
    planner: Planner<'a>,
    gate: Gate<'a>,
    /// Set for a call to a gateway, and not for its logins.
    relay: Option<&'a Relay>,
    gateway_id: Option<Uuid>,
    /// Set for a private send, and not for its logins.
    private_to: Option<Uuid>,
    /// The one that a person gave for this call.
    approval_id: Option<Uuid>,
    script_workers: &'a ScriptWorkers,
    check_workers: &'a CheckWorkers,
    tokens: &'a TokenCache,
    access: Option<&'a dyn AccessCheck>,
    stop_signal: &'a StopSignal,
    tree: &'a Tree,
    /// The name that history shows.
    actor: &'a str,
    environments: Environments,
    /// `None` outside a run.
    run: Option<RunStep<'a>>,
}

/// Where an execution stands in a run.
#[derive(Clone, Copy)]
struct RunStep<'a> {
    run_id: Uuid,
    iteration: Iteration,
    /// The names and ids that `setNextRequest` can jump to.
    jump_targets: &'a HashSet<String>,
}

/// What one execution leaves for the next of its session, beside the variables.
#[derive(Default)]
struct Reused {
    script_context: ScriptContext,
    last_mask: LastMask,
}

/// Who an execution is for.
enum Audience<'a> {
    /// It is a login or a step of a run, and gives only a record.
    History,
    /// It gives a reply too, under the id that its caller was told.
    Caller {
        id: Uuid,
        follower: Option<&'a mut Follower>,
    },
    /// It gives only a record, and passes a long response on as it arrives.
    Gateway { id: Uuid, relay: &'a Relay },
}

/// A request with its names filled in, and either its plan or the reason not to send it.
struct Judged {
    prepared: Prepared,
    plan: Result<Plan, Stop>,
}

impl Executor<'_> {
    /// Whatever happens becomes a record. New outputs are left in `session`.
    async fn execute(
        &self,
        saved: &SavedRequest,
        session: &mut Variables,
        reused: &mut Reused,
        chain: &mut LoginChain,
        audience: Audience<'_>,
    ) -> Finished {
        let wants_reply = matches!(audience, Audience::Caller { .. });
        let (id, follower) = match audience {
            Audience::History => (new_id(), None),
            Audience::Caller { id, follower } => (id, follower),
            Audience::Gateway { id, .. } => (id, None),
        };
        let saved = &*self.tree.with_inherited_headers(saved);
        let header = self.header(id, saved, session);
        let scripts = self.script_runner(saved, header.started_at);
        let viewpoint = Viewpoint::of_request(saved, self.environments);
        let mut variables = ExecutionVariables::new(session, viewpoint);

        let admission = self.admit(saved, &variables);
        let before = match admission.errors.first() {
            Some(refusal) => scripts
                .unscripted()
                .stopped_by(Stop::blocked(refusal.clone())),
            None => {
                scripts
                    .before_send(&mut variables, &mut reused.script_context)
                    .await
            }
        };

        let logins = self
            .log_in(&before, scripts.sender, &mut variables, reused, chain)
            .await;

        let stop = stop_before_send(&before, &logins, scripts.sender).await;
        let Judged { prepared, plan } = self
            .judge(before.text(), &admission, stop, &mut variables)
            .await;

        let context = &mut reused.script_context;
        let delivery = match plan {
            Ok(plan) => {
                let exchange = scripts.sender.send(plan, follower, &mut variables).await;
                self.examine(exchange, &prepared, &scripts, &mut variables, context)
                    .await
            }
            Err(stop) => Delivery::unexamined(Exchange::not_sent(stop)),
        };

        let attempt = Attempt {
            header,
            wants_reply,
            admission,
            before: before.report,
            logins,
            prepared,
            delivery,
        };
        load::compute_on(attempt.size(), || {
            attempt.redact(variables, &mut reused.last_mask, self.run)
        })
    }

    fn admit(&self, saved: &SavedRequest, variables: &ExecutionVariables) -> Admission {
        let request = &saved.request.fields;
        self.gate.admit(
            self.planner,
            request,
            variables.session,
            &variables.viewpoint,
        )
    }

    /// `stop` is the reason, if an earlier stage has found one, not to send the request.
    async fn judge(
        &self,
        text: RequestText<'_>,
        admission: &Admission,
        stop: Option<Stop>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Judged {
        let prepared = match stop {
            Some(stop) => Err(stop),
            None => {
                let preparing = pin!(self.planner.prepare_to_send(text, variables));
                self.stop_signal.unless_cancelled(preparing).await
            }
        };

        match prepared {
            Ok(prepared) => {
                let allowed = self.gate.check_outgoing(
                    admission,
                    &prepared,
                    variables.session,
                    &variables.viewpoint,
                );
                let plan = prepared.plan().and_then(|plan| allowed.map(|()| plan));
                Judged {
                    plan: plan.map_err(Stop::blocked),
                    prepared,
                }
            }
            Err(stop) => Judged {
                // The record still shows the request as it stood.
                prepared: self.planner.prepare(text, variables),
                plan: Err(stop),
            },
        }
    }

    /// Lets captures, assertions and scripts read a response that has arrived whole.
    async fn examine(
        &self,
        mut exchange: Exchange,
        prepared: &Prepared,
        scripts: &ScriptRunner<'_>,
        variables: &mut ExecutionVariables<'_>,
        script_context: &mut ScriptContext,
    ) -> Delivery {
        variables.secrets.note_own_response_masked();
        let Some(response) = &mut exchange.response else {
            return Delivery::unexamined(exchange);
        };

        let checks = Checks {
            workers: self.check_workers,
            captures: &scripts.saved.fields.captures,
            assertions: prepared.assertions(),
        };
        let checked = match exchange.stop.take() {
            Some(stop) => Err(stop),
            None => {
                let checking = pin!(checks.run(response, variables));
                self.stop_signal.unless_cancelled(checking).await
            }
        };
        let checked = match checked {
            Ok(checked) => checked,
            Err(stop) => {
                let withheld = Box::pin(checks.hide_secret_captures(response, variables)).await;
                exchange.warnings.extend(withheld);
                exchange.stop = Some(stop);
                return Delivery::unexamined(exchange);
            }
        };

        let after = scripts
            .after_response(prepared, response, variables, script_context)
            .await;
        Delivery {
            exchange,
            checked,
            after,
        }
    }

    fn header(&self, id: Uuid, saved: &SavedRequest, session: &Variables) -> ExecutionHeader {
        let request = &saved.request;
        let inner_to_outer = self.tree.folder_chain(request.fields.folder_id);
        let mut folders: Vec<_> = inner_to_outer
            .map(|folder| folder.fields.name.clone())
            .collect();
        folders.reverse();
        ExecutionHeader {
            id,
            project_id: request.meta.project_id.unwrap_or_default(),
            request_id: request.meta.id,
            request_name: request.fields.name.clone(),
            folders,
            actor: self.actor.to_owned(),
            run_id: self.run.map(|run| run.run_id),
            iteration: self.run.map(|run| run.iteration.index),
            environments: self.environments,
            release_id: session.release.as_ref().map(|frozen| frozen.release.id),
            tags: session.tags.clone(),
            via: self.planner.via(),
            gateway_id: self.gateway_id,
            private_to: self.private_to,
            approval_id: self.approval_id,
            started_at: now(),
        }
    }

    fn script_runner<'r>(
        &'r self,
        saved: &'r SavedRequest,
        started_at: DateTime,
    ) -> ScriptRunner<'r> {
        ScriptRunner {
            workers: self.script_workers,
            planner: self.planner,
            sender: Sender {
                transport: self.planner.transport,
                secret_stores: self.planner.secret_stores,
                tokens: self.tokens,
                access: self.access,
                stop_signal: self.stop_signal,
                relay: self.relay,
                started_at,
            },
            tree: self.tree,
            saved: &saved.request,
            auth: self.tree.auth(&saved.request.fields).auth,
            iteration: self.run.map(|run| run.iteration),
        }
    }
}

/// The reason, if the stages so far have found one, not to send the request.
async fn stop_before_send(
    before: &BeforeSend<'_>,
    logins: &Logins,
    sender: Sender<'_>,
) -> Option<Stop> {
    if let Err(cancellation) = sender.stop_signal.check_not_cancelled() {
        return Some(cancellation);
    }
    if let Some(stop) = before.report.stop.as_ref().or(logins.stop.as_ref()) {
        return Some(stop.clone());
    }
    // The caller's access was checked when the execution began. Scripts and logins take time.
    let has_waited = before.report.scripts > 0 || !logins.records.is_empty();
    if has_waited {
        return sender.check_may_send().await.err();
    }
    None
}
