//! `pm.sendRequest`. It passes the same plan, rules, egress and redaction as any request.

use std::collections::BTreeSet;

use super::{CallError, Host, note_response_head};
use crate::{
    engine::{
        http::Response,
        parts::websocket_not_allowed,
        plan::{Plan, RequestText},
        script::protocol::{Answer, RequestToSend, ScriptResponse},
        send::Stop,
        variables::Place,
    },
    model::{Auth, Code, Notice, Request, Settings, json},
};

const MOST_REQUESTS: usize = 200;

impl Host<'_, '_> {
    pub(super) async fn send(&mut self, given: RequestToSend) -> Result<Answer, CallError> {
        self.check_may_send().await?;
        let request = self.request_from(given)?;
        let plan = self.plan(&request).await?;

        let exchange = self.runner.sender.send(plan, None, self.variables).await;
        self.effects.requests_sent += usize::from(exchange.was_sent) + exchange.token_calls;
        self.effects.warnings.extend(exchange.warnings);
        if let Some(stop) = exchange.stop {
            return Err(self.warn_of_failure(stop.error));
        }
        let response = exchange.response.expect("with no stop there is a response");
        Ok(self.give_response(&response))
    }

    async fn check_may_send(&mut self) -> Result<(), CallError> {
        if let Some(stop) = &self.effects.stop {
            return Err(CallError::RequestFailed(stop.error.clone()));
        }
        self.requests_asked += 1;
        if self.requests_asked > MOST_REQUESTS {
            let message =
                format!("Scripts can send at most {MOST_REQUESTS} requests with pm.sendRequest.");
            return Err(self.stop_execution(Stop::failed(Notice::new(Code::Script, message))));
        }
        let allowed = self.runner.sender.check_may_send().await;
        allowed.map_err(|stop| self.stop_execution(stop))
    }

    /// It takes the timeout and the TLS and redirect settings of the execution's own request, but not its auth.
    fn request_from(&mut self, given: RequestToSend) -> Result<Request, CallError> {
        let own = self.runner.saved.fields.settings;
        let request = Request {
            method: given.method,
            url: given.url,
            headers: given.headers,
            body: given.body,
            auth: given.auth.unwrap_or(Auth::None {}),
            settings: Settings {
                timeout_ms: own.timeout_ms,
                verify_tls: own.verify_tls,
                redirect_method: own.redirect_method,
                referer_on_redirect: own.referer_on_redirect,
                like_postman: own.like_postman,
                ..Settings::default()
            },
            ..Request::default()
        };
        request.check()?;
        if !self.effects.bound_reads.is_empty() {
            self.effects
                .bound_reads
                .note_handed_back(&json::text(&request));
        }
        Ok(request)
    }

    async fn plan(&mut self, request: &Request) -> Result<Plan, CallError> {
        let mut every_part = BTreeSet::from([Place::Url, Place::Body, Place::Auth]);
        every_part.extend((0..request.headers.len()).map(Place::Header));
        let text = RequestText {
            request,
            auth: &request.auth,
            script_wrote: &every_part,
        };
        let prepared = self
            .runner
            .planner
            .prepare_to_send(text, self.variables)
            .await;
        self.effects
            .warnings
            .extend(prepared.findings().warnings.iter().cloned());

        if prepared.is_websocket() {
            return Err(self.warn_of_failure(websocket_not_allowed()));
        }
        prepared.plan().map_err(|error| {
            // The caller has to confirm, or to give other values. Going on without the script's
            // request would send the execution's own in a state that nobody meant.
            if error.code == Code::ConfirmationRequired || prepared.findings().has_refused_caller {
                let message = format!("{} This is about a script's request.", error.message);
                self.stop_execution(Stop::blocked(Notice { message, ..error }))
            } else {
                self.warn_of_failure(error)
            }
        })
    }

    fn give_response(&mut self, response: &Response) -> Answer {
        // History masks the response's tokens if the script logs them.
        self.variables.secrets.add_issued_tokens(response);
        note_response_head(response, self.reads());
        self.reads().note_response_text(&response.text());
        Answer::Response(ScriptResponse::whole(response))
    }

    /// A script may swallow the error, and its author should still learn of it.
    fn warn_of_failure(&mut self, error: Notice) -> CallError {
        self.effects.warnings.push(Notice {
            message: format!("A script's request failed. {}", error.message),
            ..error.clone()
        });
        CallError::RequestFailed(error)
    }

    fn stop_execution(&mut self, stop: Stop) -> CallError {
        let error = CallError::RequestFailed(stop.error.clone());
        self.effects.stop = Some(stop);
        error
    }
}
