//! Steps through the requests of a run. The server and `hushpost run FILE` both drive this.

use std::collections::HashSet;

use super::{
    Audience, RunStep, Session,
    data_rows::{DataRow, columns_in_another_case, read_rows},
};
use crate::{
    engine::{
        Engine,
        plan::unused_override,
        redact::{Record, Redacted},
        script::{Iteration, NextRequest},
        send::StopSignal,
    },
    model::{
        Code, Counts, Environments, Notice, OutputChange, OutputKind, Result, Run, RunReason,
        RunStatus, SavedRequest, ScopeValue, ScriptScope, Uuid, json, limits, new_id, now, require,
    },
};
use std::collections::BTreeSet;

/// More warnings about a run than this tell a reader nothing new.
const MOST_WARNINGS: usize = 50;

pub struct RunPlan {
    pub name: String,
    pub requests: Vec<SavedRequest>,
    /// An iteration past the last row uses the last row.
    pub data: Vec<json::Object>,
    /// What was noticed while the plan was made.
    pub warnings: Vec<Notice>,
    /// As many as there are rows, unless given.
    pub iterations: Option<u32>,
    /// Stop at the first failure.
    pub bail: bool,
}

pub struct Runner {
    run: Run,
    session: Session,
    requests: Vec<SavedRequest>,
    /// The names and ids of the requests.
    jump_targets: HashSet<String>,
    data: Vec<DataRow>,
    bail: bool,
    iteration: u32,
    /// The index of the next request.
    position: usize,
    /// How many jumps this iteration has made.
    jumps: u32,
    /// The names of the overrides that no request so far could use.
    idle_overrides: BTreeSet<String>,
}

impl Runner {
    pub fn new(session: Session, project_id: Uuid, plan: RunPlan) -> Result<Self> {
        let rows = u32::try_from(plan.data.len()).unwrap_or(u32::MAX);
        let iterations = plan.iterations.unwrap_or(rows.max(1));
        require!(
            (1..=limits::ITERATIONS).contains(&iterations),
            "`iterations` must be from 1 to {}.",
            limits::ITERATIONS
        );
        require!(!plan.requests.is_empty(), "There is no request to run.");

        let mut warnings = plan.warnings;
        warnings.extend(leftovers_of_scripts(&session, &plan.requests));

        let selections = plan
            .requests
            .iter()
            .map(|saved| session.environments_for(saved));
        let run = Run {
            id: new_id(),
            project_id,
            name: plan.name,
            actor: session.caller.name.clone(),
            actor_id: session.caller.account_id,
            environment_ids: Some(selections.flat_map(Environments::ids).collect()),
            status: RunStatus::Running,
            iterations,
            planned: plan.requests.len() as u64 * u64::from(iterations),
            data_rows: rows,
            counts: Counts::default(),
            reason: None,
            error: None,
            warnings,
            started_at: now(),
            finished_at: None,
        };
        let overrides = session.variables.overrides.iter();
        let mut runner = Self {
            run,
            idle_overrides: overrides.map(|value| value.name.clone()).collect(),
            data: read_rows(plan.data, session.caller.trust)?,
            session,
            jump_targets: plan.requests.iter().flat_map(name_and_id).collect(),
            requests: plan.requests,
            bail: plan.bail,
            iteration: 0,
            position: 0,
            jumps: 0,
        };
        runner.start_iteration(0);
        Ok(runner)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Stops the step in hand before the next request that it would start.
    pub fn stop_signal(&self) -> StopSignal {
        self.session.stop_signal()
    }

    /// The changes to outputs since the last call.
    pub fn take_output_changes(&mut self) -> Vec<OutputChange> {
        self.session.take_output_changes()
    }

    /// What scripts now see in the environment or the globals, without the secrets' values.
    pub fn scope_values(&self, scope: ScriptScope) -> Redacted<Vec<ScopeValue>> {
        let viewpoint = self.session.viewpoint_of(&self.requests[0]);
        Redacted::masked_in_place(self.session.variables.scope_values(scope, &viewpoint))
    }

    /// Cancels the run, unless it has ended.
    pub fn end_early(&mut self, reason: RunReason, sentence: Option<String>) {
        self.run.end_early(reason, sentence);
    }

    /// Executes the next request. `None` once the run has ended.
    pub async fn step(&mut self, engine: &Engine) -> Option<Vec<Record>> {
        if !self.run.is_running() {
            return None;
        }
        // A run of blocked requests would otherwise never give up its thread.
        tokio::task::coop::consume_budget().await;

        let step = RunStep {
            run_id: self.run.id,
            iteration: Iteration {
                index: self.iteration,
                count: self.run.iterations,
            },
            jump_targets: &self.jump_targets,
        };
        let request = &self.requests[self.position];
        let mut finished = self
            .session
            .execute_for(engine, request, Some(step), Audience::History)
            .await;
        self.idle_overrides
            .retain(|name| finished.idle_overrides.contains(name));
        let next = finished.next.take();
        let records = finished.into_records();

        for record in &records {
            self.take_in(record);
        }
        if self.run.is_running() {
            self.advance(next);
        }
        Some(records)
    }

    fn take_in(&mut self, record: &Record) {
        self.run.counts.add(record);

        let mut warnings =
            columns_in_another_case(&self.session.variables.data_row, &record.variables);
        let of_jumps = record
            .warnings
            .iter()
            .filter(|warning| warning.code == Code::UnknownNextRequest);
        warnings.extend(of_jumps.cloned());
        for warning in warnings {
            if self.run.warnings.len() < MOST_WARNINGS && !self.run.warnings.contains(&warning) {
                self.run.warnings.push(warning);
            }
        }

        if let Some(error) = &record.error
            && error.code == Code::Cancelled
        {
            let signalled = self.session.stop_signal.reason();
            let reason = signalled.unwrap_or(RunReason::AccessEnded);
            self.end_early(reason, Some(error.message.clone()));
        }
    }

    fn advance(&mut self, next: Option<NextRequest>) {
        let end_of_iteration = self.requests.len();
        self.position = match next {
            None => self.position + 1,
            Some(NextRequest::EndIteration) => end_of_iteration,
            Some(NextRequest::Named(target)) => {
                self.jumps += 1;
                self.position_of(&target).unwrap_or(end_of_iteration)
            }
        };
        if self.jumps > limits::JUMPS {
            let most = limits::JUMPS;
            self.run.reason = Some(RunReason::TooManyJumps);
            self.run.error = Some(format!(
                "setNextRequest was followed more than {most} times in one iteration."
            ));
            return self.end(RunStatus::Failed);
        }
        if self.position == end_of_iteration {
            self.start_iteration(self.iteration + 1);
        }

        let has_failed = self.run.counts.failed > 0;
        if self.iteration == self.run.iterations {
            let idle = self.idle_overrides.iter().take(MOST_WARNINGS);
            self.run
                .warnings
                .extend(idle.map(|name| unused_override(name)));
            self.end(if has_failed {
                RunStatus::Failed
            } else {
                RunStatus::Passed
            });
        } else if has_failed && self.bail {
            self.run.reason = Some(RunReason::Bail);
            self.end(RunStatus::Failed);
        }
    }

    /// As in Postman, it is the last request of that name.
    fn position_of(&self, target: &str) -> Option<usize> {
        let id = target.parse::<Uuid>().ok();
        let is_target = |saved: &SavedRequest| {
            saved.request.fields.name == target || Some(saved.request.meta.id) == id
        };
        self.requests.iter().rposition(is_target)
    }

    fn start_iteration(&mut self, iteration: u32) {
        self.iteration = iteration;
        self.position = 0;
        self.jumps = 0;
        let row = self.data.get(iteration as usize).or(self.data.last());
        self.session.variables.data_row = row.cloned().unwrap_or_default();
    }

    fn end(&mut self, status: RunStatus) {
        self.run.status = status;
        self.run.finished_at = Some(now());
    }
}

fn name_and_id(saved: &SavedRequest) -> [String; 2] {
    [
        saved.request.fields.name.clone(),
        saved.request.meta.id.to_string(),
    ]
}

/// newman starts each run from the saved values, and a server from the caller's outputs too.
fn leftovers_of_scripts(session: &Session, requests: &[SavedRequest]) -> Option<Notice> {
    let first = requests
        .iter()
        .find(|saved| saved.request.fields.settings.like_postman)?;
    let outputs = session
        .variables
        .outputs
        .under(session.environments_for(first), OutputKind::Value);
    let count = outputs
        .filter(|output| output.options.script_scope.is_some())
        .count();

    let message = format!(
        "The run starts with {count} value(s) that your scripts saved earlier. newman starts \
         without them; to do so, clear your outputs first."
    );
    (count > 0).then(|| Notice::new(Code::DiffersFromPostman, message))
}
