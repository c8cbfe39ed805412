//! Steps through the requests of a run. The server and `hushpost run FILE` both drive this.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    Engine, OutputChanges, Override, Record, Session, execute::Flow, extract::as_text,
    session::Turn,
};
use crate::model::{
    Counts, Result, Run, RunReason, RunStatus, SavedRequest, Uuid, json, limits, name, new_id, now,
    require,
};

pub struct RunPlan {
    pub name: String,
    pub requests: Vec<SavedRequest>,
    /// An iteration past the last row uses the last row.
    pub data: Vec<json::Object>,
    /// As many as there are rows, unless given.
    pub iterations: Option<u32>,
    pub bail: bool,
}

pub struct Runner {
    run: Run,
    session: Session,
    requests: Vec<SavedRequest>,
    data: Vec<Vec<Override>>,
    bail: bool,
    iteration: u32,
    position: usize,
    jumps: u32,
}

fn overrides(session: &Session, index: usize, row: json::Object) -> Result<Vec<Override>> {
    let mut seen = HashSet::new();
    let given = |(column, value): (String, Value)| {
        let name = name::conform(&column);
        require!(
            seen.insert(name.clone()),
            "Two columns of `data[{index}]` both come to the name `{name}`."
        );
        let (typed, text) = (
            !value.is_string() && !value.is_null(),
            if value.is_null() {
                String::new()
            } else {
                as_text(value)
            },
        );
        name::check_value(&format!("data[{index}].{name}"), text.len())?;
        let value = text.into();
        Ok(Override {
            secret: session.presumes_secret(&name, &value),
            alias: Some(column).filter(|it| *it != name),
            name,
            value,
            typed,
            ..Override::default()
        })
    };
    row.into_iter().map(given).collect()
}

impl Runner {
    pub fn new(session: Session, project_id: Uuid, plan: RunPlan) -> Result<Self> {
        let RunPlan {
            name,
            requests,
            data,
            iterations,
            bail,
        } = plan;
        let iterations = iterations.unwrap_or(data.len().max(1).try_into().unwrap_or(u32::MAX));
        require!(
            (1..=limits::ITERATIONS).contains(&iterations),
            "`iterations` must be from 1 to {}.",
            limits::ITERATIONS
        );
        require!(!requests.is_empty(), "There is no request to run.");
        let data = data
            .into_iter()
            .enumerate()
            .map(|(index, row)| overrides(&session, index, row))
            .collect::<Result<_>>()?;
        let run = Run {
            id: new_id(),
            project_id,
            name,
            actor: session.actor.clone(),
            status: RunStatus::Running,
            iterations,
            planned: requests.len() as u64 * u64::from(iterations),
            counts: Counts::default(),
            reason: None,
            error: None,
            warnings: Vec::new(),
            started_at: now(),
            finished_at: None,
        };
        Ok(Self {
            run,
            session,
            requests,
            data,
            bail,
            iteration: 0,
            position: 0,
            jumps: 0,
        })
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The changes to outputs since the last call.
    pub fn take_output_changes(&mut self) -> OutputChanges {
        self.session.outputs.take_changes()
    }

    /// Cancels the run, unless it has ended.
    pub fn end_early(&mut self, reason: RunReason, sentence: Option<String>) {
        self.run.end_early(reason, sentence);
    }

    /// Executes the next request. `None` once the run has ended.
    pub async fn step(&mut self, engine: &Engine) -> Option<Vec<Record>> {
        if self.run.status != RunStatus::Running {
            return None;
        }
        if self
            .session
            .turn
            .is_none_or(|turn| turn.iteration != self.iteration)
        {
            self.session.turn = Some(Turn {
                run: self.run.id,
                iteration: self.iteration,
                iterations: self.run.iterations,
            });
            self.session.data = self
                .data
                .get(self.iteration as usize)
                .or(self.data.last())
                .cloned()
                .unwrap_or_default();
        }
        // A run of blocked requests would otherwise never give up its thread.
        tokio::task::coop::consume_budget().await;
        let finished = engine
            .execute(&mut self.session, &self.requests[self.position])
            .await;
        finished
            .records
            .iter()
            .for_each(|record| self.run.counts.add(record));
        self.advance(finished.flow);
        Some(finished.records)
    }

    fn advance(&mut self, flow: Flow) {
        self.position = match flow {
            Flow::Next => self.position + 1,
            Flow::EndIteration => self.requests.len(),
            Flow::Jump(target) => {
                self.jumps += 1;
                let id = target.parse::<Uuid>().ok();
                // As in Postman: the last request of that name, and the end of the iteration if there is none.
                let found = self.requests.iter().rposition(|it| {
                    it.request.fields.name == target || Some(it.request.meta.id) == id
                });
                found.unwrap_or(self.requests.len())
            }
        };
        if self.jumps > limits::JUMPS {
            self.run.reason = Some(RunReason::TooManyJumps);
            self.run.error = Some(format!(
                "setNextRequest was followed more than {} times in one iteration.",
                limits::JUMPS
            ));
            return self.end(RunStatus::Failed);
        }
        if self.position == self.requests.len() {
            (self.iteration, self.position, self.jumps) = (self.iteration + 1, 0, 0);
        }
        let failed = self.run.counts.failed > 0;
        let is_complete = self.iteration == self.run.iterations;
        if !is_complete && self.bail && failed {
            self.run.reason = Some(RunReason::Bail);
            self.end(RunStatus::Failed);
        } else if is_complete {
            self.end(if failed {
                RunStatus::Failed
            } else {
                RunStatus::Passed
            });
        }
    }

    /// Does nothing to a run that has ended.
    fn end(&mut self, status: RunStatus) {
        if self.run.status == RunStatus::Running {
            (self.run.status, self.run.finished_at) = (status, Some(now()));
        }
    }
}
