//! Turns an unredacted execution into the forms that may leave the engine.
//!
//! Everything here is taken apart without `..`, so a new field does not compile until someone
//! decides how it is redacted.

use std::time::Duration;

use super::{
    KnownSecrets, LastMask, Record, Redacted, View, mask::Mask, needles::Label, replace::Hit,
    response::ResponseRedactor,
};
use crate::{
    engine::http::{Response, milliseconds},
    model::{
        Code, ConsoleLine, Execution, ExecutionHeader, Header, Notice, Outcome, RequestView,
        SavedOutput, ScriptCounts, TestResult, UsedVariable,
    },
};

/// The bytes of a message, a console line or an output that a record shows.
const EXCERPT: usize = 10_000;

/// All that an execution reports, apart from its request, which is masked where its secrets stand.
pub struct Unredacted {
    pub header: ExecutionHeader,
    pub duration: Duration,
    pub outcome: Outcome,
    pub error: Option<Notice>,
    pub response: Option<Response>,
    pub variables: Vec<UsedVariable>,
    pub overrides: Vec<String>,
    pub outputs: Vec<SavedOutput>,
    pub assertions: Vec<TestResult>,
    pub console: Vec<ConsoleLine>,
    pub scripts: ScriptCounts,
    pub other_requests: usize,
    pub warnings: Vec<Notice>,
}

pub struct Redactor<'a> {
    execution: Unredacted,
    mask: &'a Mask,
    token_label: &'static Label,
    /// The body is the one long text, so all views share one search of it.
    body_hits: Vec<Hit<'a>>,
}

impl<'a> Redactor<'a> {
    pub fn new(
        mut execution: Unredacted,
        mut secrets: KnownSecrets,
        last: &'a mut LastMask,
    ) -> Self {
        let mut body: &[u8] = &[];
        if let Some(response) = &mut execution.response {
            secrets.mask_new_bound_secrets(response);
            secrets.add_issued_tokens(response);
            body = response.body.with_margin();
        }
        let token_label = secrets.label_of_issued_tokens();
        let mask = last.for_secrets(secrets);
        let body_hits = mask.hits_in_content(body, token_label);
        Self {
            execution,
            mask,
            token_label,
            body_hits,
        }
    }

    /// `request` must be masked for the same `view`.
    pub fn record(&self, request: RequestView, view: View) -> Record {
        Record(self.in_view(view).execution(request))
    }

    /// The caller's reply, which shows their plain overrides and the tokens that nothing captured.
    pub fn reply(&self, request: RequestView) -> Redacted<Execution> {
        Redacted(self.in_view(View::Reply).execution(request))
    }

    fn in_view(&self, view: View) -> ViewRedactor<'_> {
        ViewRedactor {
            source: &self.execution,
            mask: self.mask,
            token_label: self.token_label,
            body_hits: &self.body_hits,
            view,
        }
    }
}

struct ViewRedactor<'a> {
    source: &'a Unredacted,
    mask: &'a Mask,
    token_label: &'static Label,
    body_hits: &'a [Hit<'a>],
    view: View,
}

impl ViewRedactor<'_> {
    fn execution(&self, request: RequestView) -> Execution {
        let Unredacted {
            header,
            duration,
            outcome,
            error,
            response,
            variables,
            overrides,
            outputs,
            assertions,
            console,
            scripts,
            other_requests,
            warnings,
        } = self.source;
        let of_response = ResponseRedactor {
            mask: self.mask,
            token_label: self.token_label,
            view: self.view,
        };
        Execution {
            header: header.clone(),
            duration_ms: milliseconds(*duration),
            timings: response.as_ref().map(|response| response.timings),
            outcome: *outcome,
            error: error.as_ref().map(|error| self.notice(error)),
            request: self.request(request),
            response: response
                .as_ref()
                .map(|response| of_response.response(response, self.body_hits)),
            variables: variables.clone(),
            overrides: overrides.clone(),
            outputs: outputs.iter().map(|output| self.output(output)).collect(),
            assertions: assertions.iter().map(|test| self.test(test)).collect(),
            console: console.iter().map(|line| self.console_line(line)).collect(),
            scripts: *scripts,
            other_requests: *other_requests,
            warnings: warnings
                .iter()
                .map(|warning| self.notice(warning))
                .collect(),
        }
    }

    fn text(&self, text: &str) -> String {
        self.mask.redact(text, self.view)
    }

    /// The text is redacted first and cut afterwards, so that the cut leaves no part of a secret.
    fn excerpt(&self, text: &str) -> String {
        let mut text = self.text(text);
        if text.len() > EXCERPT {
            text.truncate(text.floor_char_boundary(EXCERPT));
            text.push('…');
        }
        text
    }

    fn test(&self, test: &TestResult) -> TestResult {
        let TestResult {
            name,
            passed,
            message,
        } = test;
        TestResult {
            name: self.excerpt(name),
            passed: *passed,
            message: message.as_deref().map(|message| self.excerpt(message)),
        }
    }

    fn console_line(&self, line: &ConsoleLine) -> ConsoleLine {
        let ConsoleLine { level, text } = line;
        ConsoleLine {
            level: self.excerpt(level),
            text: self.excerpt(text),
        }
    }

    fn output(&self, output: &SavedOutput) -> SavedOutput {
        let SavedOutput {
            name,
            value,
            secret,
        } = output;
        SavedOutput {
            name: name.clone(),
            value: self.excerpt(value),
            secret: *secret,
        }
    }

    fn notice(&self, notice: &Notice) -> Notice {
        let Notice {
            code,
            message,
            names,
        } = notice;
        let mut names = names.clone();
        // Other notices name variables. These name whatever stood between braces or in a call,
        // or was built from values.
        if matches!(
            code,
            Code::MistypedName | Code::InvalidInput | Code::UnresolvedVariable
        ) {
            for name in &mut names {
                *name = self.text(name);
            }
        }
        Notice {
            code: *code,
            message: self.excerpt(message),
            names,
        }
    }

    /// Its secrets are masked already. The search finds a copy of one that was typed in plain.
    fn request(&self, request: RequestView) -> RequestView {
        let RequestView {
            method,
            url,
            headers,
            body,
            messages,
        } = request;
        let redact_header = |Header { name, value }| Header {
            name: self.text(&name),
            value: self.text(&value),
        };
        RequestView {
            method: self.text(&method),
            url: self.text(&url),
            headers: headers.into_iter().map(redact_header).collect(),
            body: body.map(|body| self.text(&body)),
            messages: messages.iter().map(|text| self.text(text)).collect(),
        }
    }
}
