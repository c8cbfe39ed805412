//! The server's side of the scripts of one phase: it answers their calls, and notes what they read.

mod cookies;
mod requests;
mod scopes;

use std::{collections::HashMap, time::Duration};

use self::scopes::ScriptValue;
use super::{
    ScriptRunner,
    bound_reads::BoundReads,
    protocol::{Answer, Call, Reply, ScriptRequest, bytes_unless_text},
};
use crate::{
    engine::{
        http::Response,
        plan::Prepared,
        redact::View,
        send::Stop,
        variables::{ExecutionVariables, SaveError, ScriptReads},
    },
    model::{self, Notice},
};

const LONGEST_SLEEP: Duration = Duration::from_secs(30);

/// The execution's own request and its response.
#[derive(Clone, Copy)]
pub struct Sent<'a> {
    pub request: &'a Prepared,
    pub response: &'a Response,
}

pub struct Host<'a, 'v> {
    runner: &'a ScriptRunner<'a>,
    variables: &'a mut ExecutionVariables<'v>,
    /// `None` before the send.
    sent: Option<Sent<'a>>,
    /// The names that an import has changed, by what scripts call them. `None` until needed.
    renamed: Option<HashMap<String, String>>,
    slept: Duration,
    /// How many requests scripts have asked for, sent or not.
    requests_asked: usize,
    effects: Effects,
}

/// What the calls of one phase have led to.
#[derive(Default)]
pub struct Effects {
    /// How many of the scripts' own requests left the server.
    pub requests_sent: usize,
    pub warnings: Vec<Notice>,
    /// Set by a refusal that ends the execution, even if a script catches its exception.
    pub stop: Option<Stop>,
    pub bound_reads: BoundReads,
}

/// The script gets the message as an exception.
#[derive(Debug, thiserror::Error)]
enum CallError {
    #[error(transparent)]
    Invalid(#[from] model::Error),
    #[error(transparent)]
    NotSaved(#[from] SaveError),
    #[error("A variable's name cannot hold a secret.")]
    SecretInName,
    #[error("The secret `{name}` is unavailable: {cause}.")]
    Unavailable { name: String, cause: String },
    #[error("{}", .0.message)]
    NotExpanded(Notice),
    #[error("The cookie's URL is not valid.")]
    InvalidCookieUrl,
    #[error("A script's timers can wait at most {} s in all.", LONGEST_SLEEP.as_secs())]
    SleptTooLong,
    #[error("{}: {}", .0.code, .0.message)]
    RequestFailed(Notice),
}

impl<'a, 'v> Host<'a, 'v> {
    pub fn new(
        runner: &'a ScriptRunner<'a>,
        variables: &'a mut ExecutionVariables<'v>,
        sent: Option<Sent<'a>>,
    ) -> Self {
        Self {
            runner,
            variables,
            sent,
            renamed: None,
            slept: Duration::ZERO,
            requests_asked: 0,
            effects: Effects::default(),
        }
    }

    pub fn into_effects(self) -> Effects {
        self.effects
    }

    pub async fn reply_to(&mut self, call: Call) -> Reply {
        let answer = match call {
            Call::Get { scope, name } => self.get(scope, &name).await,
            Call::All { scope } => Ok(self.all(scope)),
            Call::Set {
                scope,
                name,
                value: None,
                ..
            } => self.unset(scope, &name),
            Call::Set {
                scope,
                name,
                value: Some(value),
                is_json,
            } => self.set(scope, &name, ScriptValue { value, is_json }),
            Call::Replace { text } => self.replace(&text).await,
            Call::Request {} => Ok(self.request_as_sent()),
            Call::Body {} => Ok(self.response_body()),
            Call::Bytes {} => Ok(self.response_bytes()),
            Call::Cookies { url } => Ok(self.cookies(url.as_deref()).await),
            Call::SetCookie {
                url,
                name,
                value,
                attributes,
            } => self.set_cookie(&url, &name, value, &attributes).await,
            Call::Send(request) => Box::pin(self.send(*request)).await,
            Call::Sleep { ms } => self.sleep(ms).await,
        };
        match answer {
            Ok(answer) => Reply::Ok(answer),
            Err(error) => Reply::Error(error.to_string()),
        }
    }

    fn reads(&mut self) -> &mut ScriptReads {
        &mut self.variables.session.script_reads
    }

    fn request_as_sent(&mut self) -> Answer {
        let Some(Sent { request, .. }) = self.sent else {
            return Answer::Nothing;
        };
        self.reads().absorb(&request.foreign_values);
        let view = request.view(View::Script);
        let sent = ScriptRequest::as_sent(view, &self.runner.saved.fields, self.runner.auth);
        Answer::Request(Box::new(sent))
    }

    fn response_body(&mut self) -> Answer {
        let Some(Sent { response, .. }) = self.sent else {
            return Answer::Nothing;
        };
        let text = response.text();
        self.reads().note_response_text(&text);
        Answer::Value(text.into())
    }

    fn response_bytes(&mut self) -> Answer {
        let Some(Sent { response, .. }) = self.sent else {
            return Answer::Nothing;
        };
        self.reads().note_response_text(&response.text());
        Answer::Value(bytes_unless_text(response).into())
    }

    async fn sleep(&mut self, milliseconds: f64) -> Result<Answer, CallError> {
        let pause =
            Duration::try_from_secs_f64(milliseconds.max(0.0) / 1e3).unwrap_or(Duration::MAX);
        // Each pause counts for a little, so that endless tiny ones meet the limit too.
        self.slept = self
            .slept
            .saturating_add(pause.max(Duration::from_millis(1)));
        if self.slept > LONGEST_SLEEP {
            return Err(CallError::SleptTooLong);
        }
        tokio::time::sleep(pause).await;
        Ok(Answer::Nothing)
    }
}

/// Notes what a script can read of a response without asking for its body.
pub fn note_response_head(response: &Response, reads: &mut ScriptReads) {
    reads.note_response_text(&response.reason);
    for header in &response.headers {
        reads.note_response_text(&header.value);
    }
}
