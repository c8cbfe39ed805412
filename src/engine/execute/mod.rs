//! One execution, stage by stage: scripts, providers, plan, send, capture, assertions, scripts, redaction.

mod consent;
mod exchange;
mod host;
mod providers;
mod scripts;
mod stores;

use std::borrow::Cow;

pub(super) use self::scripts::Flow;
use super::{
    Engine, Record, Redacted, Session,
    bound::Bound,
    capture, compute,
    outputs::{self, NewOutput},
    plan::{Plan, Preparation, Prepared, blocker},
    redact::{Attempt, Needles, Redactor},
    resolve::{Draws, Resolver, View},
    response::Response,
};
use crate::model::{
    self, Auth, Code, ExecutionHeader, MASK, Notice, Outcome, Request, SavedOutput, SavedRequest,
    UsedVariable, Uuid, new_id, now,
};

struct Execution<'a> {
    engine: &'a Engine,
    session: &'a mut Session,
    saved: &'a SavedRequest,
    draws: Draws,
    needles: Needles,
    bound: Bound,
    attempt: Attempt,
    /// What the last preparation used and warned of.
    noted: (Vec<UsedVariable>, Vec<Notice>),
    flow: Flow,
    /// The requests that this one was executed for, and those already executed for them.
    provided: Vec<Uuid>,
    /// The records of the requests that were executed for their `auto` captures.
    earlier: Vec<Record>,
}

pub struct Finished {
    /// The requests that were executed for this one, then this one.
    pub records: Vec<Record>,
    /// For the caller, outside a run.
    pub reply: Option<Redacted<model::Execution>>,
    pub(super) flow: Flow,
}

impl Engine {
    /// Whatever happens becomes a record. New outputs are left in the session.
    pub async fn execute(&self, session: &mut Session, saved: &SavedRequest) -> Finished {
        session.externals.forget_failures();
        let wants_reply = session.turn.is_none();
        let mut execution = Execution::new(self, session, saved);
        execution.attempt.error = execution.run().await.err();
        execution.finish(wants_reply)
    }
}

impl<'a> Execution<'a> {
    fn new(engine: &'a Engine, session: &'a mut Session, saved: &'a SavedRequest) -> Self {
        let request = &saved.request;
        let attempt = Attempt::new(ExecutionHeader {
            id: new_id(),
            project_id: request.meta.project_id.unwrap_or_default(),
            request_id: request.meta.id,
            request_name: request.fields.name.clone(),
            folders: Vec::new(),
            actor: session.actor.clone(),
            run_id: session.turn.map(|turn| turn.run),
            iteration: session.turn.map(|turn| turn.iteration),
            environments: session.environments(&request.fields),
            started_at: now(),
        });
        Self {
            engine,
            saved,
            draws: session.draws(),
            session,
            needles: Needles::default(),
            bound: Bound::default(),
            attempt,
            noted: Default::default(),
            flow: Flow::default(),
            provided: vec![request.meta.id],
            earlier: Vec::new(),
        }
    }

    async fn run(&mut self) -> Result<(), Notice> {
        let (tree, mut request) = (
            self.session.tree.clone(),
            Cow::Borrowed(&self.saved.request.fields),
        );
        let auth = tree.auth(&self.saved.request.fields).auth;
        let scripted = self.run_pre_scripts(&mut request).await;
        if scripted.is_ok() {
            self.run_providers(&request, auth).await;
        }
        // Even after a script has failed, the record shows the request as it stood.
        let (prepared, plan) = if scripted.is_ok() {
            self.plan(&request, auth).await
        } else {
            self.prepare(&request, auth).0
        };
        let (variables, warnings) = std::mem::take(&mut self.noted);
        self.attempt.variables = variables;
        self.attempt.warnings.extend(warnings);
        let result = match scripted.and(plan) {
            Ok(plan) => self.send_and_read(&prepared, plan).await,
            Err(error) => Err(error),
        };
        self.attempt.request = Some(prepared);
        result
    }

    async fn send_and_read(&mut self, prepared: &Prepared, plan: Plan) -> Result<(), Notice> {
        let mut response = self.exchange(prepared, plan, true).await?;
        self.attempt.outcome = Outcome::Completed;
        compute(response.size, || {
            self.capture(&mut response);
            self.attempt.assertions.splice(
                0..0,
                prepared.checks.iter().map(|check| check.run(&response)),
            );
        });
        let result = self.run_post_scripts(prepared, &response).await;
        self.attempt.response = Some(response);
        result
    }

    /// Resolves the names as they stand now, and learns the secrets among them.
    fn resolve<T>(
        &mut self,
        work: impl FnOnce(&Preparation, &Resolver, &mut Needles, &mut Bound) -> T,
    ) -> T {
        let (session, draws) = (&*self.session, &self.draws);
        let preparation = Preparation {
            keyring: &self.engine.keyring,
            session,
            from: session.viewpoint(self.saved),
            draws,
        };
        preparation.resolve(|resolver| {
            self.needles.add_definitions(resolver);
            self.bound.add_definitions(resolver);
            work(&preparation, resolver, &mut self.needles, &mut self.bound)
        })
    }

    /// Also returns the external secrets that stand between it and a plan.
    fn prepare(
        &mut self,
        request: &Request,
        auth: &Auth,
    ) -> (
        (Prepared, Result<Plan, Notice>),
        std::collections::BTreeSet<String>,
    ) {
        let (prepared, error, findings, variables) =
            self.resolve(|preparation, resolver, needles, bound| {
                let (prepared, findings) = preparation.prepare(resolver, request, auth);
                prepared.add_needles(needles, bound);
                let unresolved = resolver.unresolved(
                    &findings,
                    &preparation.session.hints(preparation.from.environments),
                );
                let variables = resolver.used_variables(&findings);
                (
                    prepared,
                    blocker(&findings, &unresolved),
                    findings,
                    variables,
                )
            });
        self.noted = (variables, findings.warnings);
        let pending = if error.is_none() {
            findings.pending
        } else {
            Default::default()
        };
        let incomplete = || Notice::new(Code::InvalidUrl, "The request is incomplete.");
        let plan = error.map_or_else(|| prepared.plan().ok_or_else(incomplete), Err);
        ((prepared, plan), pending)
    }

    /// External secrets are fetched only when nothing else is wrong.
    async fn plan(&mut self, request: &Request, auth: &Auth) -> (Prepared, Result<Plan, Notice>) {
        loop {
            match self.prepare(request, auth) {
                (done, pending) if pending.is_empty() => return done,
                (_, pending) => self.engine.fetch_externals(self.session, pending).await,
            }
        }
    }

    fn capture(&mut self, response: &mut Response) {
        let captures = self.saved.request.fields.captures.iter();
        let found: Vec<_> = captures
            .filter_map(|it| capture::capture(it, response, &mut self.attempt.warnings))
            .collect();
        if found.is_empty() {
            return;
        }
        if let Err(message) = self.save(found) {
            self.attempt
                .warnings
                .push(Notice::new(Code::CaptureFailed, message));
        }
        if !self.attempt.carried.is_empty() {
            self.bound.mask(response);
        }
    }

    /// Keeps outputs. One is secret if it is marked so, shadows a secret, or holds one, another of these included.
    /// A secret one is bound as the secrets that this execution sent are.
    fn save(&mut self, mut outputs: Vec<NewOutput>) -> Result<(), String> {
        self.resolve(|preparation, resolver, needles, _| {
            for output in &mut outputs {
                output.secret |= resolver.shadows_secret(&output.name)
                    || preparation
                        .session
                        .presumes_secret(&output.name, &output.value);
                if output.secret {
                    needles.add_secret(output.value.expose());
                }
            }
        });
        let finder = self.needles.build();
        for mut output in outputs {
            output.secret |= finder.holds_secret(output.value.expose());
            if output.secret {
                output.bindings = self.attempt.carried.clone();
                self.bound.add(output.value.expose(), &output.bindings);
            }
            let value = if output.secret {
                MASK
            } else {
                output.value.expose()
            }
            .to_owned();
            let shown = SavedOutput {
                name: output.name.clone(),
                value,
                secret: output.secret,
            };
            self.session
                .outputs
                .put(
                    &self.engine.keyring,
                    self.attempt.header.environments,
                    output,
                )
                .ok_or_else(outputs::too_many)?;
            self.attempt
                .outputs
                .retain(|saved| saved.name != shown.name);
            self.attempt.outputs.push(shown);
        }
        Ok(())
    }

    fn finish(self, wants_reply: bool) -> Finished {
        let Self {
            session,
            needles,
            mut attempt,
            flow,
            earlier: mut records,
            ..
        } = self;
        let overrides = session
            .overrides
            .iter()
            .chain(&session.data)
            .chain(&session.locals);
        attempt.overrides = overrides.map(|given| given.name.clone()).collect();
        attempt.overrides.sort();
        attempt.overrides.dedup();
        let view = if session.offline {
            View::Report
        } else {
            View::Stored
        };
        let (record, reply) = compute(attempt.size(), || {
            Redactor::records(attempt, needles, &mut session.finder, view, wants_reply)
        });
        records.push(record);
        Finished {
            records,
            reply,
            flow,
        }
    }
}
