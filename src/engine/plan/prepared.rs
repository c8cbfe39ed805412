//! A request that has been judged, and the plan that it gives if nothing is wrong with it.

use std::sync::Arc;

use url::Url;

use super::FilledRequest;
use crate::{
    engine::{
        auth::LateAuth,
        checks::Check,
        http::{Connector, Outgoing},
        parts::{MessageText, Payload},
        redact::View,
        variables::{Findings, Resolved, ScriptReads},
    },
    model::{Binding, Code, Notice, RequestView, UsedVariable},
};

/// A request together with all that was found against it.
pub struct Prepared {
    pub(super) request: FilledRequest,
    pub(super) findings: Findings,
    /// `None` sends it from the server.
    pub(super) connector: Option<Arc<dyn Connector>>,
    /// How its session's history shows a text.
    pub(super) history_view: View,
    pub used: Vec<UsedVariable>,
    /// What a script reads, beside the team's text, when it looks at the request as it was sent.
    pub foreign_values: ScriptReads,
}

/// The exact request to send. Only [`Prepared::plan`] makes one, and sending consumes it.
pub struct Plan(PlanParts);

pub struct PlanParts {
    pub request: Outgoing,
    pub late_auth: Option<LateAuth>,
    /// Those of every secret that it sends.
    pub bindings: Vec<Binding>,
}

impl Plan {
    pub fn into_parts(self) -> PlanParts {
        self.0
    }
}

impl Prepared {
    /// The plan, or the finding that matters most.
    pub fn plan(&self) -> Result<Plan, Notice> {
        if let Some(error) = self.findings.first_error() {
            return Err(error);
        }
        // The findings have said why, unless an external secret was never fetched.
        let incomplete = || Notice::new(Code::InvalidUrl, "The request is incomplete.");
        if !self.findings.pending.is_empty() {
            return Err(incomplete());
        }

        let filled = &self.request;
        let to_wire = |message: &MessageText| message.to_wire(self.history_view);
        let messages = filled.messages.as_ref();
        let request = Outgoing {
            method: filled.method.clone(),
            url: filled.url().ok_or_else(incomplete)?.clone(),
            hides_peer: !filled.address.host().is_plain(),
            headers: filled.headers.to_wire().map_err(|_| incomplete())?,
            spellings: filled.header_spellings(),
            body: filled
                .body
                .as_ref()
                .map(Payload::to_wire)
                .unwrap_or_default(),
            body_holds_secret: filled.body_texts().any(Resolved::has_masked),
            identity: filled.credentials.identity(),
            settings: filled.settings,
            messages: messages.map(|messages| messages.iter().map(to_wire).collect()),
            connector: self.connector.clone(),
        };
        Ok(Plan(PlanParts {
            request,
            late_auth: filled.credentials.late_auth(),
            bindings: filled.bindings(),
        }))
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn assertions(&self) -> &[Check] {
        &self.request.assertions
    }

    pub fn url(&self) -> Option<&Url> {
        self.request.url()
    }

    pub fn is_websocket(&self) -> bool {
        self.request.is_websocket()
    }

    pub fn view(&self, view: View) -> RequestView {
        self.request.view(view)
    }

    /// The bytes of its text, as a measure of the work of redacting it.
    pub fn size(&self) -> usize {
        self.request.size()
    }
}
