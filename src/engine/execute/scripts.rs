//! Runs the scripts before and after the send, from the project down to the request.

use std::{
    borrow::Cow,
    time::{Duration, Instant},
};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Execution, host::Host};
use crate::{
    engine::{
        plan::Prepared,
        resolve::View,
        response::Response,
        script::{self, COMPUTING, LeaseKind, WorkerError},
    },
    model::{Code, ConsoleLine, Notice, Outcome, Request, Scripts, TestResult, json},
};

/// A worker stops a script at its limit by itself, and says where it was. This much later it is killed.
const GRACE: Duration = Duration::from_secs(1);
const MOST_RESULTS: usize = 10_000;

/// What scripts asked to happen next in a run.
#[derive(Clone, Default)]
pub(in crate::engine) enum Flow {
    #[default]
    Next,
    /// To the request with this name or id.
    Jump(String),
    EndIteration,
}

/// A line from a worker.
#[derive(Deserialize)]
struct Message {
    call: Option<String>,
    #[serde(default)]
    args: Value,
    done: Option<Done>,
}

#[derive(Deserialize)]
struct Done {
    request: Option<json::Object>,
    tests: Vec<TestResult>,
    console: Vec<ConsoleLine>,
    #[serde(default, deserialize_with = "json::present")]
    next: Option<Option<String>>,
    #[serde(default)]
    skip: bool,
    error: Option<Fault>,
}

#[derive(Deserialize)]
struct Fault {
    script: String,
    line: Option<u32>,
    message: String,
}

impl Execution<'_> {
    pub(super) async fn run_pre_scripts(
        &mut self,
        request: &mut Cow<'_, Request>,
    ) -> Result<(), Notice> {
        let Some(scripts) = self.scripts("pre-request", |scripts| &scripts.pre) else {
            return Ok(());
        };
        self.attempt.scripts.pre = scripts.len();
        let Request {
            method,
            url,
            query,
            headers,
            body,
            ..
        } = &**request;
        let auth = self.session.tree.auth(request).auth.kind();
        let shown = json!({"method": method, "url": url, "query": query, "headers": headers, "body": body, "auth": {"type": auth}});
        let job = json!({"phase": "pre", "scripts": scripts, "info": self.info(), "request": shown, "response": null});
        let done = self
            .run_job(&job, Host::new(request.url.clone(), None))
            .await?;
        if done.skip {
            return Err(Notice::new(Code::Skipped, "A script skipped this request."));
        }
        if let Some(mut changes) = done.request {
            changes.retain(|field, _| {
                ["method", "url", "query", "headers", "body"].contains(&field.as_str())
            });
            let changed = json::fields::<Request>(json::patched(request, changes))
                .and_then(|it| it.check().map(|()| it));
            *request = Cow::Owned(changed.map_err(|error| {
                self.fail(format!("A script left the request invalid. {error}"))
            })?);
        }
        Ok(())
    }

    pub(super) async fn run_post_scripts(
        &mut self,
        prepared: &Prepared,
        response: &Response,
    ) -> Result<(), Notice> {
        let Some(scripts) = self.scripts("post-response", |scripts| &scripts.post) else {
            return Ok(());
        };
        self.attempt.scripts.post = scripts.len();
        let sent = prepared.view(View::Script);
        let body = sent.body.map_or(
            json!({"type": "none"}),
            |text| json!({"type": "text", "text": text}),
        );
        let headers: Vec<_> = sent
            .headers
            .iter()
            .map(|it| json!({"name": it.name, "value": it.value, "enabled": true}))
            .collect();
        let auth = json!({"type": self.session.tree.auth(&self.saved.request.fields).auth.kind()});
        let request = json!({"method": sent.method, "url": sent.url, "query": [], "headers": headers, "body": body, "auth": auth});
        let shown = super::host::response(response, response.end <= 64 << 10);
        let job = json!({"phase": "post", "scripts": scripts, "info": self.info(), "request": request, "response": shown});
        let url = response
            .redirects
            .last()
            .map_or(sent.url, |redirect| redirect.url.clone());
        self.run_job(&job, Host::new(url, Some(response)))
            .await
            .map(drop)
    }

    /// `None` if all are blank.
    fn scripts(&self, phase: &str, pick: fn(&Scripts) -> &String) -> Option<Vec<Value>> {
        let all = self
            .session
            .tree
            .scripts(&self.saved.request.fields)
            .into_iter()
            .map(|scope| (scope.scope_name, pick(scope.scripts)));
        let written = all.filter(|(_, source)| !source.trim().is_empty());
        let scripts: Vec<_> = written
            .map(|(name, source)| json!({"name": format!("{phase} script of {name}"), "source": source}))
            .collect();
        (!scripts.is_empty()).then_some(scripts)
    }

    fn info(&self) -> Value {
        let (tree, header) = (&self.session.tree, &self.attempt.header);
        let environment = tree
            .selected(header.environments)
            .iter()
            .next()
            .map(|it| &it.fields.name);
        let location: Vec<_> = tree
            .scripts(&self.saved.request.fields)
            .into_iter()
            .map(|scope| scope.scope_name)
            .collect();
        json!({
            "requestName": header.request_name, "requestId": header.request_id, "environmentName": environment,
            "iteration": header.iteration.unwrap_or(0), "iterationCount": self.session.turn.map_or(1, |turn| turn.iterations),
            "location": location,
        })
    }

    fn fail(&mut self, message: String) -> Notice {
        self.attempt.outcome = Outcome::Failed;
        Notice::new(Code::Script, message)
    }

    async fn run_job(&mut self, job: &Value, host: Host<'_>) -> Result<Done, Notice> {
        let mut done = self.converse(job, host).await.map_err(|cause| {
            let names: Vec<_> = job["scripts"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|it| it["name"].as_str())
                .collect();
            self.fail(format!("The {} {cause}.", names.join(" or the ")))
        })?;
        self.attempt
            .assertions
            .extend(done.tests.drain(..).take(MOST_RESULTS));
        self.attempt
            .console
            .extend(done.console.drain(..).take(MOST_RESULTS));
        if let Some(next) = done.next.take() {
            self.flow = next.map_or(Flow::EndIteration, Flow::Jump);
        }
        let Some(Fault {
            script,
            line,
            message,
        }) = done.error.take()
        else {
            return Ok(done);
        };
        // The context may be out of memory or half changed, so the next script gets a new one.
        self.session.worker = None;
        Err(self.fail(format!(
            "The {script} failed{}: {message}",
            line.map(|line| format!(" at line {line}"))
                .unwrap_or_default()
        )))
    }

    /// An error finishes the sentence "The script…". The worker is then dropped, which kills it.
    async fn converse(&mut self, job: &Value, mut host: Host<'_>) -> Result<Done, WorkerError> {
        let has_post = || {
            self.session
                .tree
                .scripts(&self.saved.request.fields)
                .iter()
                .any(|scope| !scope.scripts.post.trim().is_empty())
        };
        // The context is kept only if a later script can see it.
        let lasting = self.session.turn.is_some() || (job["phase"] == "pre" && has_post());
        let kind = if lasting {
            LeaseKind::AcrossSend
        } else {
            LeaseKind::OnePhase
        };
        let held = self.session.worker.is_some();
        let mut worker = match self.session.worker.take() {
            Some(worker) => worker,
            None => self.engine.workers.lease(kind).await?,
        };
        let (mut line, mut deadline) = (
            zeroize::Zeroizing::new(job.to_string()),
            Instant::now() + COMPUTING + GRACE,
        );
        loop {
            let reply = tokio::time::timeout_at(deadline.into(), worker.send_line(&line))
                .await
                .map_err(|_| WorkerError::OutOfTime)??;
            let message: Message = serde_json::from_str(&reply).map_err(|_| WorkerError::Died)?;
            let Some(name) = message.call else {
                let done = message.done.ok_or(WorkerError::Died)?;
                worker.job_done();
                self.session.worker = (lasting || held).then_some(worker);
                return Ok(done);
            };

            let start = Instant::now();
            let answer = self.answer(&mut host, &name, message.args).await;
            *line = answer
                .map_or_else(|error| json!({"error": error}), |ok| json!({"ok": ok}))
                .to_string();
            if script::waits(&name) {
                deadline += start.elapsed();
            }
        }
    }
}
