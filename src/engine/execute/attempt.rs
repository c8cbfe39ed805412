//! Gathers what the stages of an execution gave, and has it redacted.

use super::{RunStep, logins::Logins};
use crate::{
    engine::{
        checks::Checked,
        plan::{Admission, ApprovalNeed, Prepared},
        redact::{LastMask, Record, Redacted, Redactor, Unredacted, View},
        script::{NextRequest, ScriptReport},
        send::Exchange,
        variables::ExecutionVariables,
    },
    model::{Code, Execution, ExecutionHeader, Notice, Outcome, ScriptCounts},
};
use std::collections::BTreeSet;

/// An execution that has ended, still unredacted.
pub struct Attempt {
    pub header: ExecutionHeader,
    pub wants_reply: bool,
    pub admission: Admission,
    pub before: ScriptReport,
    pub logins: Logins,
    pub prepared: Prepared,
    pub delivery: Delivery,
}

/// The send, and all that followed it.
pub struct Delivery {
    pub exchange: Exchange,
    pub checked: Checked,
    pub after: ScriptReport,
}

impl Delivery {
    pub fn unexamined(exchange: Exchange) -> Self {
        Self {
            exchange,
            checked: Checked::default(),
            after: ScriptReport::default(),
        }
    }
}

pub struct Finished {
    /// The logins that were executed for it, in their order.
    pub logins: Vec<Record>,
    pub record: Record,
    pub reply: Option<Redacted<Execution>>,
    /// The request itself left the server.
    pub was_sent: bool,
    pub next: Option<NextRequest>,
    pub idle_overrides: BTreeSet<String>,
    pub approval_need: Option<ApprovalNeed>,
}

impl Finished {
    /// The logins' records, then its own.
    pub fn into_records(self) -> Vec<Record> {
        let mut records = self.logins;
        records.push(self.record);
        records
    }
}

impl Attempt {
    /// The bytes of text that there are to redact.
    pub fn size(&self) -> usize {
        let response = self.delivery.exchange.response.as_ref();
        self.prepared.size() + response.map_or(0, |response| response.size())
    }

    pub(super) fn redact(
        self,
        variables: ExecutionVariables,
        last_mask: &mut LastMask,
        run: Option<RunStep>,
    ) -> Finished {
        let Self {
            header,
            wants_reply,
            admission,
            before,
            logins,
            prepared,
            delivery,
        } = self;
        let Delivery {
            exchange,
            checked,
            after,
        } = delivery;

        let next = after.next.or(before.next);
        let warnings = [
            admission.warnings,
            before.warnings,
            logins.warnings,
            prepared.findings().warnings.clone(),
            exchange.warnings,
            checked.warnings,
            after.warnings,
            unknown_jump(next.as_ref(), run).into_iter().collect(),
        ];
        let stop = exchange.stop.or(after.stop);
        let outcome = match &stop {
            Some(stop) => stop.outcome,
            None => Outcome::Completed,
        };
        let execution = Unredacted {
            header,
            duration: exchange.duration,
            outcome,
            error: stop.map(|stop| stop.error),
            response: exchange.response,
            variables: prepared.used.clone(),
            overrides: variables.session.override_names(),
            outputs: variables.saved_outputs.into_values().collect(),
            assertions: joined([checked.assertions, before.tests, after.tests]),
            console: joined([before.console, after.console]),
            scripts: ScriptCounts {
                pre: before.scripts,
                post: after.scripts,
                requests: before.requests + after.requests,
            },
            other_requests: before.requests
                + logins.requests
                + exchange.token_calls
                + after.requests,
            warnings: without_repeats(joined(warnings)),
        };

        let view = variables.session.history_view();
        let redactor = Redactor::new(execution, variables.secrets, last_mask);
        Finished {
            logins: logins.records,
            record: redactor.record(prepared.view(view), view),
            reply: wants_reply.then(|| redactor.reply(prepared.view(View::Reply))),
            was_sent: exchange.was_sent,
            next,
            idle_overrides: admission.idle_overrides,
            approval_need: admission.need,
        }
    }
}

/// As in Postman, a jump to no request ends the iteration. That must not pass in silence.
fn unknown_jump(next: Option<&NextRequest>, run: Option<RunStep>) -> Option<Notice> {
    let NextRequest::Named(target) = next? else {
        return None;
    };
    if run?.jump_targets.contains(target) {
        return None;
    }
    let message = format!(
        "setNextRequest names \"{target}\", which is no request of this run, so the rest of the \
         iteration is not sent."
    );
    Some(Notice::new(Code::UnknownNextRequest, message))
}

fn joined<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    lists.into_iter().flatten().collect()
}

fn without_repeats(notices: Vec<Notice>) -> Vec<Notice> {
    let mut kept = Vec::new();
    for notice in notices {
        if !kept.contains(&notice) {
            kept.push(notice);
        }
    }
    kept
}
