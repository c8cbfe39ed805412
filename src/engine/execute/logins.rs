//! `auto` captures: a request that needs a missing or expired output first executes the request that
//! captures it. That is nearly always a login.

use std::collections::BTreeSet;

use super::{Audience, Executor, Reused};
use crate::{
    engine::{
        plan::{Gate, RequestText},
        redact::Record,
        script::BeforeSend,
        send::{Sender, Stop},
        variables::ExecutionVariables,
    },
    model::{Code, Level, Notice, Outcome, OutputKind, SavedRequest, UsedVariable, Uuid},
};

/// A login may need a login of its own.
const MOST_LOGINS: usize = 16;

/// A request and the logins that were executed for it, at any depth. None is executed twice.
pub struct LoginChain(Vec<Uuid>);

impl LoginChain {
    pub fn starting_at(saved: &SavedRequest) -> Self {
        Self(vec![saved.request.meta.id])
    }

    fn may_add(&self, login: &SavedRequest) -> bool {
        self.0.len() <= MOST_LOGINS && !self.0.contains(&login.request.meta.id)
    }
}

/// What the logins of one execution did.
#[derive(Default)]
pub struct Logins {
    pub records: Vec<Record>,
    /// How many requests left the server for them.
    pub requests: usize,
    pub warnings: Vec<Notice>,
    pub stop: Option<Stop>,
}

/// What a request lacks.
struct Needs {
    /// The names that a login could give.
    names: BTreeSet<String>,
    /// Another reason not to send it, which no login would take away.
    refusal: Option<Notice>,
}

impl<'a> Executor<'a> {
    pub(super) async fn log_in(
        &self,
        before: &BeforeSend<'_>,
        sender: Sender<'_>,
        variables: &mut ExecutionVariables<'_>,
        reused: &mut Reused,
        chain: &mut LoginChain,
    ) -> Logins {
        let mut logins = Logins::default();
        if self.tree.logins.is_empty() || before.report.stop.is_some() {
            return logins;
        }

        let mut needs = self.needs(before.text(), variables);
        while let Some(name) = self.next_to_get(&needs, chain)
            && let Some(login) = self.tree.login_for(&name)
        {
            // A request that is refused anyway must not cause another to be sent.
            if let Some(refusal) = needs.refusal {
                logins.stop = Some(Stop::blocked(refusal));
                break;
            }
            if let Err(stop) = sender.check_may_send().await {
                logins.stop = Some(stop);
                break;
            }

            chain.0.push(login.request.meta.id);
            let as_login = Self {
                gate: Gate::Login,
                relay: None,
                gateway_id: None,
                private_to: None,
                ..*self
            };
            let execution =
                as_login.execute(login, variables.session, reused, chain, Audience::History);
            let finished = Box::pin(execution).await;
            needs = self.needs(before.text(), variables);

            logins.requests += finished.record.other_requests + usize::from(finished.was_sent);
            let login_name = variables.session.name_of_login(&login.request.fields.name);
            if finished.was_sent {
                let warning = executed_first(login_name, &name);
                logins.warnings.push(warning);
            }
            logins.stop = self.failure(&finished.record, login_name, &needs);
            logins.records.extend(finished.into_records());
            if logins.stop.is_some() {
                break;
            }
        }
        logins
    }

    fn next_to_get(&self, needs: &Needs, chain: &LoginChain) -> Option<String> {
        let has_login = |name: &&String| {
            self.tree
                .login_for(name)
                .is_some_and(|login| chain.may_add(login))
        };
        needs.names.iter().find(has_login).cloned()
    }

    fn needs(&self, text: RequestText, variables: &mut ExecutionVariables) -> Needs {
        let prepared = self.planner.prepare(text, variables);
        let findings = prepared.findings();
        let mut names: BTreeSet<_> = findings.unresolved.keys().cloned().collect();
        names.extend(stale_names(&prepared.used, variables));
        let refusal = findings.errors.iter().min_by_key(|error| error.code);
        Needs {
            names,
            refusal: refusal.cloned(),
        }
    }

    /// Stops the execution if a login has not given a name that it was to give.
    fn failure(&self, login: &Record, login_name: &str, needs: &Needs) -> Option<Stop> {
        let was_not_given = |name: &&String| {
            let Some(saved) = self.tree.login_for(name) else {
                return false;
            };
            let was_to_give_it = saved.request.meta.id == login.header.request_id;
            let gave_it = login.outputs.iter().any(|output| output.name == **name);
            was_to_give_it && !gave_it
        };
        let name = needs.names.iter().find(was_not_given)?;
        Some(Stop::blocked(
            failure_notice(login, login_name, name).naming([name]),
        ))
    }
}

/// The used names whose output has expired, or which are only an empty stand-in for an output.
fn stale_names(used: &[UsedVariable], variables: &mut ExecutionVariables) -> Vec<String> {
    variables.resolve(|resolver, session, from| {
        let mut stale = Vec::new();
        for variable in used {
            if variable.origin.level <= Level::Output {
                continue;
            }
            let name = &variable.name;
            let definitions = resolver.definitions_of(name);
            let winner = definitions.iter().find(|definition| definition.can_win());
            let is_empty = winner.is_some_and(|winner| winner.text() == Some(""));
            // A live output would have won, so one that is there has expired.
            let output = session
                .outputs
                .get(from.environments, OutputKind::Value, name);
            let has_expired = output.is_some();
            if is_empty || has_expired {
                stale.push(name.clone());
            }
        }
        stale
    })
}

fn executed_first(login_name: &str, name: &str) -> Notice {
    let message = format!("{login_name} was executed first, for `{name}`.");
    Notice::new(Code::AutoCapture, message).naming([name])
}

fn failure_notice(login: &Record, login_name: &str, name: &str) -> Notice {
    let subject = format!("{login_name}, which gives `{name}`,");
    if let Some(error) = &login.error {
        let verb = match login.outcome {
            Outcome::Blocked => "was not sent",
            Outcome::Completed | Outcome::Failed => "failed",
        };
        // A skipped execution passes a run, and this one must not.
        let code = if error.code == Code::Skipped {
            Code::Auth
        } else {
            error.code
        };
        return Notice::new(code, format!("{subject} {verb}. {}", error.message));
    }

    let response = login.response.as_ref();
    let status = response.map_or(0, |response| response.status);
    let mut message = format!("{subject} was answered with status {status}.");
    for warning in &login.warnings {
        if warning.code == Code::CaptureFailed && warning.names == [name] {
            message += &format!(" {}", warning.message);
        }
    }
    Notice::new(Code::Auth, message)
}
