//! What would go with a scope, or change, if it were deleted.

use std::collections::{BTreeSet, HashMap};

use crate::{
    load,
    model::{Error, HostChange, Project, Result, Scope, Thing, Usage, Uuid},
    service::{
        access::{Access, Granted, View},
        sending::{call::Call, session},
    },
    store::{self, scopes::Part},
};

/// Each request is read and resolved twice, and a dialog waits for that.
const MOST_HOSTS_CHECKED: usize = 500;

pub async fn of_scope(granted: Granted<Scope, View>) -> Result<Usage> {
    let access = granted.into_access();
    if access.bounds.is_limited() {
        let refusal = "What uses a thing may lie outside your limits, so it is not listed.";
        return Err(Error::Forbidden(refusal.into()));
    }

    let mut usage = store::scopes::usage(access.app.store.read(), &access.scope).await?;

    let checked = &usage.selected_by[..usage.selected_by.len().min(MOST_HOSTS_CHECKED)];
    usage.hosts_checked = checked.len() == usage.selected_by.len();

    let projects: BTreeSet<Uuid> = checked.iter().map(|request| request.project_id).collect();
    let mut changes = HashMap::new();
    for project in projects {
        let in_project = checked
            .iter()
            .filter(|request| request.project_id == project);
        let requests: Vec<Uuid> = in_project.map(|request| request.id).collect();
        changes.extend(host_changes(&access, project, &requests).await?);
    }

    for request in &mut usage.selected_by {
        request.host_change = changes.remove(&request.id);
    }
    Ok(usage)
}

/// For those of a project's requests that would change host without the environment.
async fn host_changes(
    environment: &Access<View>,
    project: Uuid,
    requests: &[Uuid],
) -> Result<HashMap<Uuid, HostChange>> {
    let app = &environment.app;
    let project = Granted::<Thing<Project>, View>::load(app, &environment.caller, project).await?;
    let session = session::open_without_outputs(&project, Call::default()).await?;

    let part = Part::Among(requests);
    project.reserve_memory_for(part).await?;
    let bundle = store::scopes::bundle(app.store.read(), part).await?;

    let mut changes = HashMap::new();
    load::compute_long(|| {
        for saved in bundle.into_requests() {
            if let Some(change) = session.host_change(&saved, environment.scope.id) {
                changes.insert(saved.request.meta.id, change);
            }
        }
    });
    Ok(changes)
}
