//! Redacts the events of an execution as they happen, with the secrets that are known by then.

use super::{KnownSecrets, Mask, Redacted, View, needles::Label, response::ResponseRedactor};
use crate::{
    engine::http::{RawMessage, Response},
    model::{ExecutionEvent, Notice, ResponseHead, StreamKind},
};

/// Building the search takes time, and a stream could issue a new token in every message. Past this
/// many, a token is masked where it is issued, and not where a later message repeats it.
const MOST_REBUILDS_FOR_TOKENS: usize = 64;

pub struct LiveMask {
    mask: Mask,
    token_label: &'static Label,
    rebuilds_for_tokens: usize,
}

impl LiveMask {
    pub fn new(secrets: &KnownSecrets) -> Self {
        Self {
            mask: secrets.mask(),
            token_label: secrets.label_of_issued_tokens(),
            rebuilds_for_tokens: 0,
        }
    }

    /// For when secrets were added.
    pub fn rebuild(&mut self, secrets: &KnownSecrets) {
        self.mask = secrets.mask();
        self.token_label = secrets.label_of_issued_tokens();
    }

    pub fn head(
        &self,
        response: &Response,
        stream: Option<StreamKind>,
    ) -> Redacted<ExecutionEvent> {
        let redactor = self.redactor();
        Redacted(ExecutionEvent::Head(ResponseHead {
            status: response.status,
            reason: redactor.text(&response.reason),
            version: response.version.clone(),
            headers: redactor.early_headers(&response.headers),
            stream,
        }))
    }

    pub fn message(
        &mut self,
        mut message: RawMessage,
        secrets: &mut KnownSecrets,
    ) -> Redacted<ExecutionEvent> {
        self.mask.bound.mask_message(&mut message);

        let tokens_are_secret = self.token_label.secrecy().is_secret();
        let may_rebuild = self.rebuilds_for_tokens < MOST_REBUILDS_FOR_TOKENS;
        if tokens_are_secret && may_rebuild && secrets.add_tokens_in(&message.data) {
            self.rebuilds_for_tokens += 1;
            self.rebuild(secrets);
        }
        Redacted(ExecutionEvent::Message(self.redactor().message(&message)))
    }

    pub fn unsent(&self, refusal: &Notice) -> Redacted<ExecutionEvent> {
        Redacted(ExecutionEvent::Unsent(Notice {
            message: self.redactor().text(&refusal.message),
            ..refusal.clone()
        }))
    }

    fn redactor(&self) -> ResponseRedactor<'_> {
        ResponseRedactor {
            mask: &self.mask,
            token_label: self.token_label,
            view: View::Reply,
        }
    }
}
