//! Prepares a request, and decides whether it may be sent.
//!
//! A [`Prepared`] request may have faults. Its masked view is the preview, and the request in
//! history. Only one with no fault gives a [`Plan`], so what is previewed is what is sent.

mod approval_fingerprint;
mod caller_origins;
mod environment_warnings;
mod filled;
mod fingerprint;
mod gate;
mod host_change;
mod idle_overrides;
mod message;
mod portable;
mod postman_differences;
mod preparation;
mod prepared;
mod preview;
mod view;
mod way_out;

use std::{collections::BTreeSet, sync::Arc};

use self::{filled::FilledRequest, preparation::Preparation};
pub use self::{
    gate::{Admission, ApprovalNeed, Gate, unused_override},
    host_change::host_change,
    message::prepare_message,
    prepared::{Plan, PlanParts, Prepared},
};
use crate::{
    engine::{
        external::{self, StoreClient},
        http::{Connector, Transport},
        parts::Uploads,
        variables::{ExecutionVariables, Place},
    },
    load,
    model::{Auth, Request, Via},
};

/// A request is in memory filled in, on the wire, in its record and in the reply.
const COPIES_WHEN_SENT: usize = 4;

/// A request as typed, with its placeholders.
#[derive(Clone, Copy)]
pub struct RequestText<'a> {
    pub request: &'a Request,
    /// Its own auth, or the one that it inherits.
    pub auth: &'a Auth,
    /// The parts that a script wrote. The rest is the team's text.
    pub script_wrote: &'a BTreeSet<Place>,
}

impl<'a> RequestText<'a> {
    pub fn of_team(request: &'a Request, auth: &'a Auth) -> Self {
        static NO_PLACES: BTreeSet<Place> = BTreeSet::new();
        Self {
            request,
            auth,
            script_wrote: &NO_PLACES,
        }
    }
}

/// The one way to prepare a request, for a preview, an execution and a script alike.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub transport: &'a Transport,
    pub secret_stores: &'a StoreClient,
    pub uploads: &'a Uploads,
    /// The caller has confirmed writes under a protected environment.
    pub confirmed: bool,
    /// The caller's own, if the call is to go through it.
    pub connector: Option<&'a Arc<dyn Connector>>,
}

impl Planner<'_> {
    pub fn via(&self) -> Via {
        match self.connector {
            Some(_) => Via::Me,
            None => Via::Server,
        }
    }

    /// Prepares a request, and fetches its external secrets if nothing else is wrong with it.
    pub async fn prepare_to_send(
        &self,
        text: RequestText<'_>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Prepared {
        variables.session.drop_ended_loans().await;
        let mut prepared = self.prepare_within_budget(text, variables).await;
        loop {
            let findings = &prepared.findings;
            if findings.pending.is_empty() || findings.first_error().is_some() {
                return prepared;
            }
            external::fetch(self.secret_stores, variables.session, &findings.pending).await;
            prepared = self.prepare(text, variables);
        }
    }

    async fn prepare_within_budget(
        &self,
        text: RequestText<'_>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Prepared {
        let prepared = self.prepare(text, variables);
        let bytes = prepared.size() * COPIES_WHEN_SENT;
        if load::reserve_at_once(bytes).await {
            return prepared;
        }

        drop(prepared);
        load::wait_for_memory(bytes).await.keep();
        self.prepare(text, variables)
    }

    /// Prepares a request without I/O, and tells the redactor what it composed.
    pub fn prepare(&self, text: RequestText, variables: &mut ExecutionVariables) -> Prepared {
        let prepared = variables.resolve(|resolver, session, from| {
            let preparation = Preparation {
                planner: *self,
                text,
                resolver,
                variables: session,
                from,
            };
            preparation.prepare()
        });
        prepared.request.add_secrets_to(&mut variables.secrets);
        prepared
    }
}
