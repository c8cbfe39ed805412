//! Prepares a request, and decides whether it may be sent.
//!
//! A [`Prepared`] request may have faults. Its masked view is the preview, and the request in
//! history. Only one with no fault gives a [`Plan`], so what is previewed is what is sent.

mod caller_origins;
mod filled;
mod fingerprint;
mod gate;
mod host_change;
mod idle_overrides;
mod message;
mod pins;
mod portable;
mod postman_differences;
mod prepared;
mod preview;
mod way_out;

use std::{collections::BTreeSet, sync::Arc};

use self::filled::FilledRequest;
pub use self::{
    gate::{Admission, ApprovalNeed, Gate, unused_override},
    host_change::host_change,
    message::prepare_message,
    prepared::{Plan, PlanParts, Prepared},
};
use crate::{
    engine::{
        external,
        http::{Connector, Transport},
        parts::Uploads,
        variables::{
            Author, ExecutionVariables, Expansion, Findings, HandedOver, Place, Resolver,
            ScriptReads, Trust, Variables, Viewpoint,
        },
    },
    load,
    model::{Auth, Code, Environments, Notice, Request, Via},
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
    /// For fetching external secrets.
    pub transport: &'a Transport,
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
        let mut prepared = self.prepare_within_budget(text, variables).await;
        loop {
            let findings = &prepared.findings;
            if findings.pending.is_empty() || !findings.all_errors().is_empty() {
                return prepared;
            }
            external::fetch(self.transport, variables.session, &findings.pending).await;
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
        let prepared = variables
            .resolve(|resolver, session, from| self.prepare_with(text, resolver, session, from));
        prepared.request.add_secrets_to(&mut variables.secrets);
        prepared
    }

    /// Prepares a request with names that are resolved already.
    pub fn prepare_with(
        &self,
        text: RequestText,
        resolver: &Resolver,
        variables: &Variables,
        from: &Viewpoint,
    ) -> Prepared {
        let handed_over = HandedOver {
            places: text.script_wrote,
            reads: &variables.script_reads,
        };
        let mut expansion = Expansion::of_scripted(resolver, handed_over).for_session(variables);
        let mut request = FilledRequest::expand(text, self.uploads, self.via(), &mut expansion);
        request.note_cookies(variables, from.environments, self.via());

        let mut findings = expansion.findings;
        if variables.trust == Trust::Restricted {
            caller_origins::check(text, &request, resolver, variables, from, &mut findings);
        }
        self.check_way_out(&request, variables.trust, &mut findings);
        self.check_confirmation(&request, variables, from.environments, &mut findings);
        if request.settings.like_postman {
            postman_differences::warn(text.request, &request, resolver, &mut findings);
        }
        warn_of_release_mismatch(variables, from.environments, &mut findings);
        warn_of_deleted_environments(variables, from, &mut findings);
        findings.explain_unresolved(resolver, variables, from.environments);

        let mut foreign_values = ScriptReads::default();
        foreign_values.note_inputs(text.request, variables.trust);
        for used in resolver.used(&findings) {
            if used.definition.author != Author::Team {
                foreign_values.note_definition(used.definition);
            }
        }
        Prepared {
            request,
            connector: self.connector.cloned(),
            history_view: variables.history_view(),
            used: resolver.used_variables(&findings),
            foreign_values,
            findings,
        }
    }

    fn check_confirmation(
        &self,
        request: &FilledRequest,
        variables: &Variables,
        environments: Environments,
        findings: &mut Findings,
    ) {
        if !request.is_write() || self.confirmed {
            return;
        }
        if let Some(environment) = variables.tree.protected(environments) {
            let name = &environment.fields.name;
            let kind = if request.messages.is_some() {
                "WebSocket"
            } else {
                request.method.as_str()
            };
            let message = format!("{name} is protected, so a {kind} needs confirmation.");
            findings.fail(Notice::new(Code::ConfirmationRequired, message));
        }
    }
}

/// A release has no values for an environment that is newer than itself. Its frozen values of the
/// levels below then beat that environment's, while names that it lacks still come from there.
fn warn_of_release_mismatch(
    variables: &Variables,
    environments: Environments,
    findings: &mut Findings,
) {
    let Some(frozen) = &variables.release else {
        return;
    };
    for environment in variables.tree.selected(environments).iter() {
        if !frozen.tree.environments.contains_key(&environment.meta.id) {
            let version = &frozen.release.fields.version;
            let name = &environment.fields.name;
            let message = format!(
                "The release {version} was made before the environment {name}. The release's values \
                 win, and {name} gives only the names that the release lacks."
            );
            findings.warn(Notice::new(Code::ReleaseMismatch, message));
        }
    }
}

/// Without its environment, a request takes its values from the levels below, which may be those of
/// another host.
fn warn_of_deleted_environments(variables: &Variables, from: &Viewpoint, findings: &mut Findings) {
    let Some(saved) = from.request else {
        return;
    };
    let deleted = saved.request.meta.deleted_environments;
    let selected = from.environments;
    let chosen = variables.selection;

    let mut fields = Vec::new();
    if deleted.workspace_environment_id.is_some()
        && selected.workspace_environment_id.is_none()
        && chosen.workspace.is_none()
    {
        fields.push("workspaceEnvironmentId");
    }
    if deleted.project_environment_id.is_some()
        && selected.project_environment_id.is_none()
        && chosen.project.is_none()
    {
        fields.push("projectEnvironmentId");
    }

    if !fields.is_empty() {
        let message = "The environment that this request selected was deleted, so it may go to \
                       another host now. Restore the environment, or choose another or none.";
        findings.warn(Notice::new(Code::EnvironmentDeleted, message).naming(fields));
    }
}
