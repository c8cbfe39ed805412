//! The scripts before and after the send, each time from the project down to the request.

use std::{borrow::Cow, collections::BTreeSet};

use serde_json::value::RawValue;

use super::{
    ScriptContext, ScriptWorkers,
    host::{Effects, Host, Sent, note_response_head},
    pool::LeaseKind,
    protocol::{
        Done, Info, Job, Phase, RequestChanges, Script, ScriptRequest, ScriptResponse, Thrown,
    },
};
use crate::{
    engine::{
        http::Response,
        inputs,
        plan::{Planner, Prepared, RequestText},
        send::{Sender, Stop},
        variables::{ExecutionVariables, Place, ScriptReads, Trust},
        workers::WorkerError,
    },
    model::{
        self, Auth, Code, ConsoleLine, Environments, Notice, Outcome, Request, Row, TestResult,
        Thing, Tree, json,
    },
};

/// Of one phase's tests, and of its console's lines.
const MOST_RESULTS: usize = 10_000;
/// A larger body goes to the worker only if a script reads it.
const LARGEST_BODY_IN_JOB: usize = 64 << 10;

/// Runs the scripts around one request.
pub struct ScriptRunner<'a> {
    pub workers: &'a ScriptWorkers,
    pub planner: Planner<'a>,
    pub sender: Sender<'a>,
    pub tree: &'a Tree,
    pub saved: &'a Thing<Request>,
    /// The request's own auth, or the one that it inherits.
    pub auth: &'a Auth,
    /// `None` outside a run.
    pub iteration: Option<Iteration>,
}

#[derive(Clone, Copy)]
pub struct Iteration {
    /// From 0.
    pub index: u32,
    pub count: u32,
}

/// What a script asked to happen next in a run.
#[derive(Clone)]
pub enum NextRequest {
    /// The request with this name or id.
    Named(String),
    EndIteration,
}

/// What the scripts of one phase did.
#[derive(Default)]
pub struct ScriptReport {
    pub scripts: usize,
    /// How many requests of their own left the server.
    pub requests: usize,
    pub tests: Vec<TestResult>,
    pub console: Vec<ConsoleLine>,
    pub warnings: Vec<Notice>,
    pub next: Option<NextRequest>,
    pub stop: Option<Stop>,
}

/// The request as the scripts before the send have left it.
pub struct BeforeSend<'a> {
    request: Cow<'a, Request>,
    auth: Cow<'a, Auth>,
    script_wrote: BTreeSet<Place>,
    pub report: ScriptReport,
}

/// A job that has ended, in whatever way.
struct FinishedJob {
    report: ScriptReport,
    request_changes: Option<Box<RawValue>>,
}

impl<'a> ScriptRunner<'a> {
    /// The request as it is before any script has run.
    pub fn unscripted(&self) -> BeforeSend<'a> {
        BeforeSend {
            request: Cow::Borrowed(&self.saved.fields),
            auth: Cow::Borrowed(self.auth),
            script_wrote: BTreeSet::new(),
            report: ScriptReport::default(),
        }
    }

    pub async fn before_send(
        &self,
        variables: &mut ExecutionVariables<'_>,
        context: &mut ScriptContext,
    ) -> BeforeSend<'a> {
        let request = &self.saved.fields;
        let mut before = self.unscripted();
        let Some(mut job) = self.job(Phase::Pre, variables.environments()) else {
            return before;
        };
        let session = &mut *variables.session;
        session.script_reads.note_inputs(request, session.trust);
        job.request = Some(ScriptRequest::before_send(request, self.auth));

        let finished = Box::pin(self.run(&job, None, variables, context)).await;
        before.report = finished.report;
        if before.report.stop.is_none()
            && let Some(changes) = finished.request_changes
            && let Err(error) = before.apply(&changes)
        {
            before.report.stop = Some(script_failure(format!(
                "A script left the request invalid. {error}"
            )));
        }
        before
    }

    pub async fn after_response(
        &self,
        request: &Prepared,
        response: &Response,
        variables: &mut ExecutionVariables<'_>,
        context: &mut ScriptContext,
    ) -> ScriptReport {
        let Some(mut job) = self.job(Phase::Post, variables.environments()) else {
            return ScriptReport::default();
        };
        note_response_head(response, &mut variables.session.script_reads);
        let mut shown = ScriptResponse::without_body(response);
        // A body that holds placeholders stays here too, so that the server knows if it is read.
        if response.body.end() <= LARGEST_BODY_IN_JOB {
            shown.body = Some(response.text()).filter(|text| !ScriptReads::would_note(text));
        }
        job.response = Some(shown);

        // If the wait is cancelled, so is the job.
        let waiting = Box::pin(response.wait_for_memory_to_parse());
        let _memory = self.sender.stop_signal.unless_cancelled(waiting).await;
        let sent = Sent { request, response };
        let mut report = Box::pin(self.run(&job, Some(sent), variables, context))
            .await
            .report;
        // The request has gone out, so nothing that happens now can block it.
        if let Some(stop) = &mut report.stop {
            stop.outcome = Outcome::Failed;
        }
        report
    }

    /// `None` if all the scripts of the phase are blank.
    fn job(&self, phase: Phase, environments: Environments) -> Option<Job<'a>> {
        let scripts = self.scripts(phase);
        if scripts.is_empty() {
            return None;
        }
        let request = &self.saved.fields;
        let environment = self.tree.selected(environments).iter().next();
        let scopes = self.tree.scripts(request).into_iter();
        let info = Info {
            request_name: &request.name,
            request_id: self.saved.meta.id,
            like_postman: request.settings.like_postman,
            environment_name: environment.map(|environment| environment.fields.name.as_str()),
            iteration: self.iteration.map_or(0, |iteration| iteration.index),
            iteration_count: self.iteration.map_or(1, |iteration| iteration.count),
            location: scopes.map(|scope| scope.scope_name).collect(),
        };
        Some(Job {
            phase,
            scripts,
            info,
            request: None,
            response: None,
        })
    }

    fn scripts(&self, phase: Phase) -> Vec<Script<'a>> {
        let mut scripts = Vec::new();
        for scope in self.tree.scripts(&self.saved.fields) {
            let source = match phase {
                Phase::Pre => &scope.scripts.pre,
                Phase::Post => &scope.scripts.post,
            };
            if !source.trim().is_empty() {
                let name = format!("{} script of {}", phase_name(phase), scope.scope_name);
                scripts.push(Script {
                    name,
                    owner: scope.scope_name,
                    source,
                });
            }
        }
        scripts
    }

    async fn run(
        &self,
        job: &Job<'_>,
        sent: Option<Sent<'_>>,
        variables: &mut ExecutionVariables<'_>,
        context: &mut ScriptContext,
    ) -> FinishedJob {
        self.note_team_text(job, variables);
        let mut host = Host::new(self, variables, sent);
        let running =
            Box::pin(context.run(self.workers, self.lease_kind(job.phase), job, &mut host));
        let ended = self.sender.stop_signal.unless_cancelled(running).await;

        let mut effects = host.into_effects();
        // A script's own request hears a cancel too, so the script may have ended by itself.
        if let Err(cancellation) = self.sender.stop_signal.check_not_cancelled() {
            effects.stop = Some(cancellation);
        }
        let done = ended.unwrap_or_else(|_| Ok(Done::default()));
        finish(job, done, effects)
    }

    /// Notes the placeholders and hosts that the team spelled for these scripts.
    fn note_team_text(&self, job: &Job, variables: &mut ExecutionVariables) {
        let is_restricted = variables.session.trust == Trust::Restricted;
        let reads = &mut variables.session.script_reads;
        reads.note_team_text(&json::text(&self.saved.fields));
        // The inputs stand among the request's texts, and are not the team's.
        for given in self.saved.fields.given_texts() {
            reads.note_response_text(given.text);
        }
        reads.note_team_text(&json::text(self.auth));
        for script in &job.scripts {
            reads.note_team_text(script.source);
            if is_restricted {
                reads.note_destinations_in(script.source);
            }
        }
    }

    /// The context is kept only if a later script can see it.
    fn lease_kind(&self, phase: Phase) -> LeaseKind {
        let is_run = self.iteration.is_some();
        if is_run || (phase == Phase::Pre && !self.scripts(Phase::Post).is_empty()) {
            LeaseKind::AcrossSend
        } else {
            LeaseKind::OnePhase
        }
    }
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Pre => "pre-request",
        Phase::Post => "post-response",
    }
}

fn finish(job: &Job, done: Result<Done, WorkerError>, mut effects: Effects) -> FinishedJob {
    let own_stop = match &done {
        Ok(done) => stop_by_script(done),
        Err(error) => Some(worker_failure(job, error)),
    };
    let mut done = done.unwrap_or_default();
    if let Some(changes) = &done.request {
        effects.bound_reads.note_handed_back(changes.get());
    }
    done.tests.truncate(MOST_RESULTS);
    done.console.truncate(MOST_RESULTS);
    done.console
        .extend(effects.bound_reads.warnings(&job.scripts));

    let report = ScriptReport {
        scripts: job.scripts.len(),
        requests: effects.requests_sent,
        tests: done.tests,
        console: done.console,
        warnings: effects.warnings,
        next: done
            .next
            .map(|name| name.map_or(NextRequest::EndIteration, NextRequest::Named)),
        // A refused call is the cause of whatever the script threw after it.
        stop: effects.stop.or(own_stop),
    };
    FinishedJob {
        report,
        request_changes: done.request,
    }
}

fn stop_by_script(done: &Done) -> Option<Stop> {
    if let Some(Thrown {
        script,
        line,
        message,
    }) = &done.error
    {
        let place = line
            .map(|line| format!(" at line {line}"))
            .unwrap_or_default();
        return Some(script_failure(format!(
            "The {script} failed{place}: {message}"
        )));
    }
    let skipped = || Stop::blocked(Notice::new(Code::Skipped, "A script skipped this request."));
    done.skip.then(skipped)
}

/// A worker that died cannot say which script it was in.
fn worker_failure(job: &Job, error: &WorkerError) -> Stop {
    let names: Vec<_> = job
        .scripts
        .iter()
        .map(|script| script.name.as_str())
        .collect();
    script_failure(format!("The {} {error}.", names.join(" or the ")))
}

fn script_failure(message: String) -> Stop {
    Stop::failed(Notice::new(Code::Script, message))
}

impl BeforeSend<'_> {
    pub fn stopped_by(mut self, stop: Stop) -> Self {
        self.report.stop = Some(stop);
        self
    }

    pub fn text(&self) -> RequestText<'_> {
        RequestText {
            request: &self.request,
            auth: &self.auth,
            script_wrote: &self.script_wrote,
        }
    }

    /// Takes in the scripts' changes, and notes which parts are no longer the team's text.
    fn apply(&mut self, changes: &RawValue) -> model::Result<()> {
        let changes: RequestChanges = json::from_deserializer(changes)?;
        let saved = &*self.request;
        let mut request = saved.clone();
        request.method = changes.method.unwrap_or(request.method);
        request.url = changes.url.unwrap_or(request.url);
        request.path = changes.path.unwrap_or(request.path);
        request.query = changes.query.unwrap_or(request.query);
        request.headers = changes.headers.unwrap_or(request.headers);
        request.body = changes.body.unwrap_or(request.body);
        let sets_auth = changes.auth.is_some();
        request.auth = changes.auth.unwrap_or(request.auth);
        inputs::keep_literal(&mut request, saved);
        request.check()?;

        let mut written = BTreeSet::new();
        if request.url != saved.url {
            written.insert(Place::Url);
        }
        if new_rows(&request.path, &saved.path).next().is_some() {
            written.extend([Place::Url, Place::PathRow]);
        }
        if sets_auth {
            written.insert(Place::Auth);
            self.auth = Cow::Owned(request.auth.clone());
        }
        if request.body != saved.body {
            written.insert(Place::Body);
        }
        written.extend(new_rows(&request.query, &saved.query).map(Place::QueryRow));
        written.extend(new_rows(&request.headers, &saved.headers).map(Place::Header));

        self.script_wrote = written;
        self.request = Cow::Owned(request);
        Ok(())
    }
}

/// The indexes of the rows that are not among the saved ones.
fn new_rows(rows: &[Row], saved: &[Row]) -> impl Iterator<Item = usize> {
    let is_saved = |row: &Row| {
        saved
            .iter()
            .any(|old| old.name == row.name && old.value == row.value)
    };
    (0..rows.len()).filter(move |index| !is_saved(&rows[*index]))
}
