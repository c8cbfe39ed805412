//! Warns where the selected environments do not give what their user would expect.

use crate::{
    engine::variables::{Findings, Variables, Viewpoint},
    model::{Code, Environments, Notice},
};

pub fn warn(variables: &Variables, from: &Viewpoint, findings: &mut Findings) {
    warn_of_release_mismatch(variables, from.environments, findings);
    warn_of_deleted_environments(variables, from, findings);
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
                "The release {version} was made before the environment {name}. The release's \
                 values win, and {name} gives only the names that the release lacks."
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
