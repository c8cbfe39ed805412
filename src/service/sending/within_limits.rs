//! Refuses a call that asks for more than its caller's limits allow.

use super::call::Call;
use crate::{
    model::{Environments, Error, Result, SavedRequest, Tree},
    service::access::Access,
};

pub fn check_within_limits<P>(access: &Access<P>, tree: &Tree, call: &Call) -> Result<()> {
    if !call.overrides.is_empty() {
        access.refuse_if_limited("An override")?;
    }
    if !call.tags.is_empty() {
        access.refuse_if_limited("A tag")?;
    }
    if call.release_id.is_some() {
        access.refuse_if_limited("A release")?;
    }

    let named = call.selection().alone();
    if !access.bounds.allows_environments(named) {
        return Err(refusal(access, tree, "That environment", named));
    }
    Ok(())
}

/// For the environments that requests fall back on, where the call names none.
pub fn check_saved_environments<'r, P>(
    access: &Access<P>,
    tree: &Tree,
    call: &Call,
    requests: impl IntoIterator<Item = &'r SavedRequest>,
) -> Result<()> {
    check_within_limits(access, tree, call)?;
    for saved in requests {
        let request = &saved.request.fields;
        let selected = call.selection().over(request.environments());
        if !access.bounds.allows_environments(selected) {
            let subject = format!("The environment that {} selects", request.name);
            return Err(refusal(access, tree, &subject, selected));
        }
    }
    Ok(())
}

/// It names what may be selected instead, and nothing else.
fn refusal<P>(access: &Access<P>, tree: &Tree, subject: &str, selected: Environments) -> Error {
    let of_project_only = Environments {
        workspace_environment_id: None,
        ..selected
    };
    let project_is_at_fault = !access.bounds.allows_environments(of_project_only);
    let field = if project_is_at_fault {
        "projectEnvironmentId"
    } else {
        "workspaceEnvironmentId"
    };

    let mut choices = Vec::new();
    for (id, environment) in &tree.environments {
        let is_of_that_level = environment.meta.project_id.is_some() == project_is_at_fault;
        if is_of_that_level && access.bounds.sees(*id) {
            choices.push(format!("{id} ({})", environment.fields.name));
        }
    }
    choices.sort();
    choices.push("null (none)".to_owned());

    let choices = choices.join(" or ");
    Error::Forbidden(format!(
        "{subject} is outside your limits. Set `{field}` to {choices}."
    ))
}
