//! One execution, stage by stage.

use std::time::Instant;

use super::{
    Engine, Records, Session, capture, compute,
    outputs::NewOutput,
    plan::{Plan, Prepared, blocker},
    redact::{Attempt, Needles, Redactor},
    resolve::{Draws, Expansion, Resolver},
    response::Response,
    send::send,
};
use crate::model::{Code, ExecutionHeader, MASK, Notice, Outcome, SavedOutput, SavedRequest, new_id, now};

struct Execution<'a> {
    engine: &'a Engine,
    session: &'a mut Session,
    saved: &'a SavedRequest,
    draws: Draws,
    needles: Needles,
    attempt: Attempt,
}

impl Engine {
    /// Whatever happens becomes a record. New outputs are left in the session.
    pub async fn execute(&self, session: &mut Session, saved: &SavedRequest) -> Records {
        let request = &saved.request;
        let attempt = Attempt::new(ExecutionHeader {
            id: new_id(),
            project_id: request.meta.project_id.unwrap_or_default(),
            request_id: request.meta.id,
            request_name: request.fields.name.clone(),
            actor: session.actor.clone(),
            environments: session.environments(&request.fields),
            started_at: now(),
        });
        session.externals.forget_failures();
        let (needles, draws) = (Needles::default(), session.draws());
        let mut execution = Execution { engine: self, session, saved, draws, needles, attempt };
        execution.attempt.error = execution.run().await.err();
        execution.finish()
    }
}

impl Execution<'_> {
    async fn run(&mut self) -> Result<(), Notice> {
        let plan = loop {
            match self.prepare()? {
                Ok(plan) => break plan,
                Err(references) => self.engine.fetch_externals(self.session, references).await,
            }
        };
        let mut response = self.send(plan).await?;
        compute(response.size, || {
            self.needles.add_cookies(&response);
            if response.truncated {
                self.needles.build().extend_past_secret(&mut response);
            }
            self.capture(&response);
        });
        self.attempt.response = Some(response);
        self.attempt.outcome = Outcome::Completed;
        Ok(())
    }

    /// Resolves the names as they stand now.
    fn resolve<T>(&mut self, work: impl FnOnce(&Resolver, &Session, &mut Needles, &mut Attempt) -> T) -> T {
        let mut definitions = self.session.definitions(&self.engine.keyring, &self.session.viewpoint(self.saved));
        let resolver = Resolver::new(&mut definitions, self.draws.clone());
        self.needles.add_definitions(&resolver);
        work(&resolver, self.session, &mut self.needles, &mut self.attempt)
    }

    fn prepare(&mut self) -> Result<Result<Plan, std::collections::BTreeSet<String>>, Notice> {
        let request = &self.saved.request.fields;
        self.resolve(|resolver, session, needles, attempt| {
            let mut expansion = Expansion::new(resolver);
            let prepared = Prepared::new(request, session.tree.auth(request).0, &mut expansion);
            prepared.add_needles(needles);
            let mut findings = expansion.findings;
            attempt.variables = resolver.used_variables(&findings);
            attempt.warnings = std::mem::take(&mut findings.warnings);
            let unresolved = resolver.unresolved(&findings, &session.hints(attempt.header.environments));
            let plan = match blocker(&findings, &unresolved) {
                Some(error) => Err(error),
                None if !findings.pending.is_empty() => Ok(Err(findings.pending)),
                None => {
                    prepared.plan().map(Ok).ok_or_else(|| Notice::new(Code::InvalidUrl, "The request is incomplete."))
                }
            };
            attempt.request = Some(prepared);
            plan
        })
    }

    async fn send(&mut self, plan: Plan) -> Result<Response, Notice> {
        let start = Instant::now();
        let mut exchange = send(&self.engine.transport, plan, self.needles.margin()).await;
        self.attempt.duration = start.elapsed();
        self.attempt.warnings.append(&mut exchange.warnings);
        if exchange.started {
            self.attempt.outcome = Outcome::Failed;
        }
        exchange.result
    }

    fn capture(&mut self, response: &Response) {
        let captures = self.saved.request.fields.captures.iter();
        let found = captures.filter_map(|it| capture::capture(it, response, &mut self.attempt.warnings)).collect();
        self.save(found);
    }

    /// Keeps outputs. One is secret if it is marked so, shadows a secret, or holds one, another of these included.
    fn save(&mut self, mut outputs: Vec<NewOutput>) {
        if outputs.is_empty() {
            return;
        }
        self.resolve(|resolver, _, needles, _| {
            for output in &mut outputs {
                output.secret |= resolver.shadows_secret(&output.name);
                if output.secret {
                    needles.add_secret(output.value.expose());
                }
            }
        });
        let finder = self.needles.build();
        for mut output in outputs {
            output.secret |= finder.holds_secret(output.value.expose());
            let value = if output.secret { MASK } else { output.value.expose() }.to_owned();
            self.attempt.outputs.retain(|saved| saved.name != output.name);
            self.attempt.outputs.push(SavedOutput { name: output.name.clone(), value, secret: output.secret });
            self.session.outputs.put(&self.engine.keyring, self.attempt.header.environments, output);
        }
    }

    fn finish(self) -> Records {
        let Self { engine, session, needles, mut attempt, .. } = self;
        attempt.overrides = session.overrides.iter().map(|given| given.name.clone()).collect();
        attempt.overrides.sort();
        attempt.overrides.dedup();
        compute(attempt.size(), || Redactor::records(attempt, needles, &engine.keyring))
    }
}
