//! One execution, stage by stage, and the runs that are made of executions.
//!
//! ```text
//! scripts ─ logins ─ prepare ─ Plan ─ send ─ captures, assertions ─ scripts ─ redact ─ Record
//! ```

mod attempt;
mod consent;
mod data_rows;
mod inspect;
mod logins;
mod run;
mod session;

use std::collections::HashSet;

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
        plan::{Plan, Planner, Prepared, RequestText},
        redact::LastMask,
        script::{BeforeSend, Iteration, ScriptContext, ScriptRunner, ScriptWorkers},
        send::{AccessCheck, Exchange, Sender, Stop, StopSignal},
        variables::{ExecutionVariables, Variables, Viewpoint},
    },
    load,
    model::{DateTime, Environments, ExecutionHeader, SavedRequest, Tree, Uuid, new_id, now},
};

/// What stays the same for an execution and the logins that it needs.
struct Executor<'a> {
    planner: Planner<'a>,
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

/// Which forms of its record an execution is to give.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    History,
    HistoryAndCaller,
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
        audience: Audience,
    ) -> Finished {
        let mut header = self.header(saved);
        let scripts = self.script_runner(saved, header.started_at);
        let viewpoint = Viewpoint::of_request(saved, self.environments);
        let mut variables = ExecutionVariables::new(session, viewpoint);

        let context = &mut reused.script_context;
        let before = scripts.before_send(&mut variables, context).await;

        let logins = self
            .log_in(&before, scripts.sender, &mut variables, reused, chain)
            .await;
        if !logins.records.is_empty() {
            // History is in the order of ids, and this execution comes after its logins.
            header = self.header(saved);
        }

        let stop = stop_before_send(&before, &logins, scripts.sender).await;
        let Judged { prepared, plan } = self.judge(before.text(), stop, &mut variables).await;

        let context = &mut reused.script_context;
        let delivery = match plan {
            Ok(plan) => {
                self.deliver(plan, &prepared, &scripts, &mut variables, context)
                    .await
            }
            Err(stop) => Delivery::without_response(Exchange::not_sent(stop)),
        };

        let attempt = Attempt {
            header,
            before: before.report,
            logins,
            prepared,
            delivery,
        };
        load::compute_on(attempt.size(), || {
            attempt.redact(variables, &mut reused.last_mask, self.run, audience)
        })
    }

    /// `stop` is the reason, if an earlier stage has found one, not to send the request.
    async fn judge(
        &self,
        text: RequestText<'_>,
        stop: Option<Stop>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Judged {
        if let Some(stop) = stop {
            return Judged {
                // The record still shows the request as it stood.
                prepared: self.planner.prepare(text, variables),
                plan: Err(stop),
            };
        }

        let prepared = self.planner.prepare_to_send(text, variables).await;
        let plan = prepared.plan().map_err(Stop::blocked);
        Judged { prepared, plan }
    }

    /// Sends the plan, and lets captures, assertions and scripts read the response.
    async fn deliver(
        &self,
        plan: Plan,
        prepared: &Prepared,
        scripts: &ScriptRunner<'_>,
        variables: &mut ExecutionVariables<'_>,
        script_context: &mut ScriptContext,
    ) -> Delivery {
        let mut exchange = scripts.sender.send(plan, variables).await;
        let Ok(response) = &mut exchange.response else {
            return Delivery::without_response(exchange);
        };
        variables.secrets.note_own_response_masked();

        let checks = Checks {
            workers: self.check_workers,
            captures: &scripts.saved.fields.captures,
            assertions: prepared.assertions(),
        };
        let checked = checks.run(response, variables).await;
        let after = scripts
            .after_response(prepared, response, variables, script_context)
            .await;
        Delivery {
            exchange,
            checked,
            after,
        }
    }

    fn header(&self, saved: &SavedRequest) -> ExecutionHeader {
        let request = &saved.request;
        let inner_to_outer = self.tree.folder_chain(request.fields.folder_id);
        let mut folders: Vec<_> = inner_to_outer
            .map(|folder| folder.fields.name.clone())
            .collect();
        folders.reverse();
        ExecutionHeader {
            id: new_id(),
            project_id: request.meta.project_id.unwrap_or_default(),
            request_id: request.meta.id,
            request_name: request.fields.name.clone(),
            folders,
            actor: self.actor.to_owned(),
            run_id: self.run.map(|run| run.run_id),
            iteration: self.run.map(|run| run.iteration.index),
            environments: self.environments,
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
                tokens: self.tokens,
                access: self.access,
                stop_signal: self.stop_signal,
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
