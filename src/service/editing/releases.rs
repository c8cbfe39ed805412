//! Releases.

use std::collections::HashSet;

use super::write::Write;
use crate::{
    model::{
        AuditAction, AuditTarget, Bundle, Caller, ChangeTarget, Error, List, Meta, Project,
        Release, ReleaseFields, Result, Subject, Thing, Tree, Uuid, Variable, Verb, json, new_id,
        now,
    },
    service::{
        App,
        access::{Edit, Granted, Guarded, Reach, View, within},
    },
    store::{self, scopes::Part},
};

impl Guarded for Release {
    const NOUN: &str = "release";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::releases::find(app.store.read(), id).await?;
        let held = found.map(|release| (release.project_id, release));
        within(app, caller, held, |_, _| true).await
    }
}

pub async fn create(
    project: Granted<Thing<Project>, Edit>,
    input: json::Object,
) -> Result<Release> {
    let fields: ReleaseFields = json::fields(input)?;
    fields.check()?;
    let release = Release {
        id: new_id(),
        project_id: project.scope.id,
        fields,
        created_at: now(),
    };

    let write = Write::begin(&project).await?;
    let mut frozen = store::scopes::bundle(&write.tx, Part::Surroundings(&project.scope)).await?;
    drop_unlinked_libraries(&mut frozen)?;

    let inserted = store::releases::insert(&write.tx, &release, &frozen).await;
    inserted.map_err(|error| {
        error.explain_conflict("This project already has a release with that `version`.")
    })?;
    write
        .log(Verb::Create, change_target(&release, &project.scope))
        .await?;
    write.commit().await?;
    Ok(release)
}

/// Leaves out the libraries that the project links neither itself nor through a child.
fn drop_unlinked_libraries(bundle: &mut Bundle) -> Result<()> {
    let tree = Tree::new(Bundle {
        scopes: bundle.scopes.clone(),
        variables: Vec::new(),
    })?;
    let project = tree.project.as_ref().ok_or(Error::NotFound("project"))?;

    let mut unlinked: HashSet<Uuid> = tree.libraries.keys().copied().collect();
    for linked in tree.library_walk(&project.fields.library_ids) {
        unlinked.remove(&linked.meta.id);
    }

    bundle
        .scopes
        .retain(|scope| !unlinked.contains(&scope.meta.id));
    bundle
        .variables
        .retain(|variable| !unlinked.contains(&variable.scope_id));
    Ok(())
}

/// Newest first.
pub async fn list(project: Granted<Thing<Project>, View>) -> Result<List<Release>> {
    let items = store::releases::list(project.app.store.read(), project.scope.id).await?;
    Ok(List { items })
}

/// The releases that froze a variable, newest first.
pub async fn holding(variable: Granted<Variable, View>) -> Result<List<Release>> {
    let mut items = store::releases::holding(variable.app.store.read(), variable.thing.id).await?;
    items.retain(|release| variable.bounds.sees(release.project_id));
    Ok(List { items })
}

pub async fn delete(granted: Granted<Release, Edit>) -> Result<()> {
    let release = &granted.thing;
    let target = AuditTarget::new(release.id, &release.fields.version);

    let write = Write::begin(&granted).await?;
    store::releases::delete(&write.tx, release.id).await?;
    granted
        .audit(&write.tx, AuditAction::ReleaseDelete, target)
        .await?;
    write
        .log(Verb::Delete, change_target(release, &granted.scope))
        .await?;
    write.commit().await
}

fn change_target(release: &Release, project: &Meta) -> ChangeTarget {
    ChangeTarget::new(
        Subject::Release,
        release.id,
        &release.fields.version,
        project,
    )
}
