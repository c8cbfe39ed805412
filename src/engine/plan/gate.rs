//! What a call has to pass before any script runs, and again as it goes out: its inputs, its
//! overrides, and its caller's limits.

use std::collections::BTreeSet;

use http::Method;
use url::{Position, Url};

use super::{Planner, Preparation, Prepared, idle_overrides::idle_overrides};
use crate::{
    engine::{
        inputs,
        variables::{Trust, Variables, Viewpoint},
    },
    model::{ApprovalRule, Code, Level, Limits, Notice, Request, Row},
};

#[derive(Clone, Copy)]
pub enum Gate<'a> {
    /// A request that is sent by itself.
    Call {
        faults: &'a [Notice],
        /// A person has approved this very call.
        is_approved: bool,
    },
    StepOfRun,
    /// It is a part of another request, which has passed.
    Login,
}

/// What the gate has found before any script.
#[derive(Default)]
pub struct Admission {
    /// The one that matters most is first.
    pub errors: Vec<Notice>,
    pub warnings: Vec<Notice>,
    /// The names of the overrides that nothing could use.
    pub idle_overrides: BTreeSet<String>,
    /// Set if only an approval is lacking.
    pub need: Option<ApprovalNeed>,
    /// What the person who approved it saw.
    approved: Option<Approved>,
}

/// A call that a person has to approve.
#[derive(Clone)]
pub struct ApprovalNeed {
    pub fingerprint: String,
    /// Scripts may still change the request, and send others.
    pub has_scripts: bool,
}

struct Approved {
    method: Method,
    /// `None` if a script or a login has yet to give a part of it.
    url: Option<Url>,
}

impl Gate<'_> {
    pub fn admit(
        self,
        planner: Planner,
        request: &Request,
        variables: &Variables,
        from: &Viewpoint,
    ) -> Admission {
        let mut admission = Admission::default();
        if let Self::Call { faults, .. } = self {
            admission.errors.extend_from_slice(faults);
        }
        admission.errors.extend(inputs::missing(request));

        let has_more_to_check = variables.limits.is_some() || !variables.overrides.is_empty();
        if has_more_to_check && !matches!(self, Self::Login) {
            planner.with_preparation(request, variables, from, |preparation| {
                let inspection = Inspection {
                    gate: self,
                    preparation,
                    prepared: preparation.prepare(),
                };
                inspection.check_overrides(&mut admission);
                inspection.check_limits(&mut admission);
            });
        }
        admission.errors.sort_by_key(|error| error.code);
        admission
    }

    /// Holds the limits against the request as scripts have left it.
    pub fn check_outgoing(
        self,
        admission: &Admission,
        prepared: &Prepared,
        variables: &Variables,
        from: &Viewpoint,
    ) -> Result<(), Notice> {
        let Some(limits) = variables.limits.as_deref() else {
            return Ok(());
        };
        if matches!(self, Self::Login) {
            return Ok(());
        }
        check_method(limits, prepared)?;
        check_path(prepared)?;

        let is_as_approved = |shown: &Approved| shown.is_still(prepared);
        if needs_approval(limits, prepared, variables, from)
            && !admission.approved.as_ref().is_some_and(is_as_approved)
        {
            let message = "A script or a login changed the method or the address of this request, \
                so that no approval can show what it sends. An editor has to change the request.";
            return Err(Notice::new(Code::ApprovalRequired, message));
        }
        Ok(())
    }
}

/// A request as it stands before any script, with all that filled it in.
struct Inspection<'i> {
    gate: Gate<'i>,
    preparation: Preparation<'i>,
    prepared: Prepared,
}

impl Inspection<'_> {
    fn check_overrides(&self, admission: &mut Admission) {
        // Whoever runs a file gives it whole environments, of which each request uses a little.
        if self.preparation.variables.trust == Trust::Operator {
            return;
        }
        admission.idle_overrides = idle_overrides(&self.preparation, &self.prepared.findings);
        if matches!(self.gate, Gate::StepOfRun) {
            return;
        }

        for name in &admission.idle_overrides {
            let mut path_rows = self.preparation.text.request.path.iter();
            match path_rows.find(|row| row.name_in_path() == name) {
                Some(row) => admission.errors.push(mistaken_for_path_row(name, row)),
                None => admission.warnings.push(unused_override(name)),
            }
        }
    }

    fn check_limits(&self, admission: &mut Admission) {
        let Preparation {
            variables, from, ..
        } = self.preparation;
        let Some(limits) = variables.limits.as_deref() else {
            return;
        };
        let prepared = &self.prepared;
        admission
            .errors
            .extend(check_method(limits, prepared).err());
        if !admission.errors.is_empty() || !needs_approval(limits, prepared, variables, from) {
            return;
        }

        match self.gate {
            Gate::Call {
                is_approved: true, ..
            } => admission.approved = Some(Approved::of(prepared)),
            Gate::Call { .. } => self.ask(admission),
            Gate::StepOfRun | Gate::Login => {
                let message = "This request needs an approval, which a run cannot have. \
                    Send it by itself.";
                admission
                    .errors
                    .push(Notice::new(Code::ApprovalRequired, message));
            }
        }
    }

    /// Nobody is asked to approve what could not be sent anyway.
    fn ask(&self, admission: &mut Admission) {
        let findings = &self.prepared.findings;
        let tree = &self.preparation.variables.tree;
        let scopes = tree.scripts(self.preparation.text.request);
        let is_blank = |source: &str| source.trim().is_empty();
        let has_pre_script = scopes.iter().any(|scope| !is_blank(&scope.scripts.pre));
        let has_post_script = scopes.iter().any(|scope| !is_blank(&scope.scripts.post));

        let mut unresolved = findings.unresolved.keys();
        let logins_give_the_rest = unresolved.all(|name| tree.login_for(name).is_some());
        let stands = |error: &Notice| match error.code {
            Code::ConfirmationRequired => false,
            Code::UnresolvedVariable => !has_pre_script && !logins_give_the_rest,
            _ => !has_pre_script,
        };
        if let Some(error) = findings.all_errors().into_iter().find(stands) {
            return admission.errors.push(error);
        }

        let fingerprint = self.preparation.approval_fingerprint(findings);
        admission.need = Some(ApprovalNeed {
            fingerprint,
            has_scripts: has_pre_script || has_post_script,
        });
        let message = "A person has to approve this request before it is sent.";
        admission
            .errors
            .push(Notice::new(Code::ApprovalRequired, message));
    }
}

impl Approved {
    fn of(prepared: &Prepared) -> Self {
        let request = &prepared.request;
        let is_whole = request.address.parts().all(|part| part.is_complete());
        Self {
            method: request.method.clone(),
            url: request.url().filter(|_| is_whole).cloned(),
        }
    }

    /// A script may still add to the query, the headers and the body, as one that signs does.
    fn is_still(&self, prepared: &Prepared) -> bool {
        let goes_there = |shown: &Url| {
            let actual = prepared.url();
            actual
                .is_some_and(|actual| actual[..Position::AfterPath] == shown[..Position::AfterPath])
        };
        self.method == prepared.request.method && self.url.as_ref().is_none_or(goes_there)
    }
}

fn check_method(limits: &Limits, prepared: &Prepared) -> Result<(), Notice> {
    let method = prepared.request.method.as_str();
    if limits.allows_method(method) {
        return Ok(());
    }
    let allowed = match limits.methods.as_deref().unwrap_or_default() {
        [] => "They allow none".to_owned(),
        methods => format!("They allow only {}", methods.join(", ")),
    };
    let message = format!("Your limits do not allow the method {method}. {allowed}.");
    Err(Notice::new(Code::MethodNotAllowed, message))
}

/// An API that repeats an input lets a limited caller write what a response seems to say.
fn check_path(prepared: &Prepared) -> Result<(), Notice> {
    let outputs = prepared
        .used
        .iter()
        .filter(|variable| variable.origin.level == Level::Output);
    let names: Vec<_> = outputs.map(|variable| &variable.name).collect();
    if names.is_empty() || !prepared.request.address.has_dot_segment() {
        return Ok(());
    }
    let message = "Under limits, a value from a response cannot put `.` or `..` as a segment \
                   into a request's path.";
    Err(Notice::new(Code::InvalidUrl, message).naming(names))
}

fn needs_approval(
    limits: &Limits,
    prepared: &Prepared,
    variables: &Variables,
    from: &Viewpoint,
) -> bool {
    let is_write = prepared.request.is_write();
    match limits.approval {
        None => false,
        Some(ApprovalRule::All) => true,
        Some(ApprovalRule::Writes) => is_write,
        Some(ApprovalRule::Protected) => {
            is_write && variables.tree.protected(from.environments).is_some()
        }
    }
}

pub fn unused_override(name: &str) -> Notice {
    let message = format!("Nothing uses the override `{name}`, so it changes nothing.");
    Notice::new(Code::UnusedOverride, message).naming([name])
}

fn mistaken_for_path_row(name: &str, row: &Row) -> Notice {
    let advice = if row.declared.input || row.literal {
        format!("Give it as the input `path.{name}`.")
    } else {
        "An editor can make that row an input.".to_owned()
    };
    let message = format!(
        "The override `{name}` does not fill the path's `:{name}`, so the request would reach \
         another record than you mean. {advice}"
    );
    Notice::new(Code::InvalidInput, message).naming([name])
}
