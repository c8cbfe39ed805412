//! Turns an unredacted attempt into the records that may leave the engine.
//!
//! Everything here is taken apart without `..`, so a new field does not compile until someone decides how it is redacted.

use std::{sync::LazyLock, time::Duration};

use base64::prelude::*;
use regex::bytes::Regex;

use super::{
    LastFinder, Needles, Record, Redacted,
    find::{Finder, Hit, into_text, replace},
    needles::Label,
};
use crate::{
    engine::{
        plan::Prepared,
        resolve::View,
        response::{Content, Response, milliseconds},
    },
    model::{
        Binding, BodyEncoding, ConsoleLine, Execution, ExecutionHeader, Header, Notice, Outcome,
        Redirect, RequestView, ResponseView, SavedOutput, ScriptCounts, TestResult, UsedVariable,
        credentials,
    },
};

/// The bytes of a message, a console line or an output that a record shows.
const EXCERPT: usize = 10_000;

/// An execution so far, unredacted.
pub(in crate::engine) struct Attempt {
    pub header: ExecutionHeader,
    pub duration: Duration,
    pub outcome: Outcome,
    pub error: Option<Notice>,
    pub request: Option<Prepared>,
    pub response: Option<Response>,
    pub variables: Vec<UsedVariable>,
    pub overrides: Vec<String>,
    pub outputs: Vec<SavedOutput>,
    pub assertions: Vec<TestResult>,
    pub console: Vec<ConsoleLine>,
    pub scripts: ScriptCounts,
    /// The bindings of the secrets that went out.
    pub carried: Vec<Binding>,
    pub warnings: Vec<Notice>,
}

impl Attempt {
    pub fn new(header: ExecutionHeader) -> Self {
        Self {
            header,
            duration: Duration::ZERO,
            outcome: Outcome::Blocked,
            error: None,
            request: None,
            response: None,
            variables: Vec::new(),
            overrides: Vec::new(),
            outputs: Vec::new(),
            assertions: Vec::new(),
            console: Vec::new(),
            scripts: ScriptCounts::default(),
            carried: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.response.as_ref().map_or(0, |response| response.size)
            + self.request.as_ref().map_or(0, Prepared::size)
    }
}

pub(in crate::engine) struct Redactor<'a> {
    finder: &'a Finder,
    view: View,
    body_hits: &'a [Hit<'a>],
}

impl Redactor<'_> {
    /// The record, and if it is wanted the caller's reply, which shows their plain overrides and uncaptured tokens.
    pub fn records(
        attempt: Attempt,
        mut needles: Needles,
        last: &mut LastFinder,
        view: View,
        reply: bool,
    ) -> (Record, Option<Redacted<Execution>>) {
        let body = attempt
            .response
            .as_ref()
            .map_or(&[][..], |response| response.content.bytes());
        let tokens = token_members(
            body,
            if attempt.carried.is_empty() {
                &Label::Token
            } else {
                &Label::Secret
            },
        );
        tokens.iter().for_each(|hit| {
            needles.add_token(
                &String::from_utf8_lossy(&body[hit.range.clone()]),
                hit.label,
            )
        });
        let finder = last.for_needles(needles);
        // The body is the one long text, so both records share one search of it.
        let body_hits = &[finder.find(body), tokens].concat();
        let record = |view| {
            Redactor {
                finder,
                view,
                body_hits,
            }
            .execution(&attempt)
        };
        (
            Record(Redacted(record(view))),
            reply.then(|| Redacted(record(View::Reply))),
        )
    }

    fn execution(&self, attempt: &Attempt) -> Execution {
        let Attempt {
            header,
            duration,
            outcome,
            error,
            request,
            response,
            variables,
            overrides,
            outputs,
            assertions,
            console,
            scripts,
            warnings,
            carried: _,
        } = attempt;
        let result = |TestResult {
                          name,
                          passed,
                          message,
                      }: &TestResult| TestResult {
            name: self.excerpt(name),
            passed: *passed,
            message: message.as_deref().map(|it| self.excerpt(it)),
        };
        let line = |ConsoleLine { level, text }: &ConsoleLine| ConsoleLine {
            level: self.excerpt(level),
            text: self.excerpt(text),
        };
        let output = |SavedOutput {
                          name,
                          value,
                          secret,
                      }: &SavedOutput| SavedOutput {
            name: name.clone(),
            value: self.excerpt(value),
            secret: *secret,
        };
        Execution {
            header: header.clone(),
            duration_ms: milliseconds(*duration),
            outcome: *outcome,
            scripts: *scripts,
            other_requests: 0,
            error: error.as_ref().map(|notice| self.notice(notice)),
            request: request
                .as_ref()
                .map(|prepared| self.request(prepared.view(self.view)))
                .unwrap_or_default(),
            response: response.as_ref().map(|response| self.response(response)),
            variables: variables.clone(),
            overrides: overrides.clone(),
            outputs: outputs.iter().map(output).collect(),
            assertions: assertions.iter().map(result).collect(),
            console: console.iter().map(line).collect(),
            warnings: warnings.iter().map(|notice| self.notice(notice)).collect(),
        }
    }

    fn text(&self, text: &str) -> String {
        self.finder.redact(text, self.view)
    }

    /// Redacted first and cut afterwards, so that the cut leaves no part of a secret.
    fn excerpt(&self, text: &str) -> String {
        let mut text = self.text(text);
        if text.len() > EXCERPT {
            text.truncate(text.floor_char_boundary(EXCERPT));
            text.push('…');
        }
        text
    }

    fn notice(
        &self,
        Notice {
            code,
            message,
            names,
        }: &Notice,
    ) -> Notice {
        // Names are those of variables, except in a warning that quotes a mistyped one.
        let name = |name: &String| {
            if *code == crate::model::Code::MistypedName {
                self.text(name)
            } else {
                name.clone()
            }
        };
        Notice {
            code: *code,
            message: self.excerpt(message),
            names: names.iter().map(name).collect(),
        }
    }

    /// Its secrets are masked already. The search finds a copy of one that was typed in plain.
    fn request(
        &self,
        RequestView {
            method,
            url,
            headers,
            body,
        }: RequestView,
    ) -> RequestView {
        let header = |Header { name, value }| Header {
            name: self.text(&name),
            value: self.text(&value),
        };
        let headers = headers.into_iter().map(header).collect();
        RequestView {
            method: self.text(&method),
            url: self.text(&url),
            headers,
            body: body.map(|body| self.text(&body)),
        }
    }

    fn response(&self, response: &Response) -> ResponseView {
        let Response {
            status,
            version,
            headers,
            content,
            end,
            size,
            truncated,
            redirects,
            duration: _,
            json: _,
        } = response;
        let body = replace(content.bytes(), *end, self.body_hits.to_vec(), self.view);
        let (body, body_encoding) = match content {
            Content::Text(_) => (into_text(body), BodyEncoding::Text),
            Content::Binary(_) => (BASE64_STANDARD.encode(body), BodyEncoding::Base64),
        };
        let redirect = |Redirect { status, url }: &Redirect| Redirect {
            status: *status,
            url: self.text(url),
        };
        ResponseView {
            status: *status,
            version: version.clone(),
            headers: headers.iter().map(|header| self.header(header)).collect(),
            body: Some(body),
            body_encoding,
            size: *size,
            truncated: *truncated,
            redirects: redirects.iter().map(redirect).collect(),
        }
    }

    fn header(&self, Header { name, value }: &Header) -> Header {
        let mut hits = self.finder.find(value.as_bytes());
        let password = if name == "location" {
            credentials::in_url(value)
        } else {
            None
        };
        let ranges = credentials::in_header(name, value)
            .into_iter()
            .chain(password);
        hits.extend(ranges.map(|range| Hit {
            range,
            label: &Label::Secret,
        }));
        Header {
            name: self.text(name),
            value: into_text(replace(value.as_bytes(), value.len(), hits, self.view)),
        }
    }
}

/// The values of `access_token`, `refresh_token` and `id_token`, in JSON or in a form.
pub(super) fn token_members(body: &[u8], label: &'static Label) -> Vec<Hit<'static>> {
    static MEMBER: LazyLock<Regex> = LazyLock::new(|| {
        let name = "(?:access|refresh|id)_token";
        Regex::new(&format!(
            r#"(?s-u)"{name}"\s*:\s*"((?:[^"\\]|\\.)+)|(?:^|[&?#]){name}=([\w.~%+/=-]+)"#
        ))
        .expect("a valid pattern")
    });
    if memchr::memmem::find(body, b"_token").is_none() {
        return Vec::new();
    }
    let values = MEMBER
        .captures_iter(body)
        .filter_map(|groups| groups.get(1).or(groups.get(2)));
    values
        .map(|value| Hit {
            range: value.range(),
            label,
        })
        .collect()
}
