//! Releases.

use std::collections::HashSet;

use crate::service::{
    App,
    access::{Edit, Granted, Guarded, Reach, View, within},
};
use crate::{
    model::{
        Bundle, Caller, Error, Kind, List, Project, Release, ReleaseFields, Result, Thing, Tree,
        Uuid, json, new_id, now,
    },
    store::{self, scopes::Part},
};

impl Guarded for Release {
    const NOUN: &str = "release";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::releases::find(app.store.read(), id).await?;
        within(
            app,
            caller,
            found.map(|release| (release.project_id, release)),
        )
        .await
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
    let tx = project.begin_edit().await?;
    let frozen = usable(store::scopes::bundle(&tx, Part::Surroundings(&project.scope)).await?)?;
    store::releases::insert(&tx, &release, &frozen)
        .await
        .map_err(|error| match error {
            Error::Conflict(_) => {
                Error::Conflict("This project already has a release with that `version`.".into())
            }
            other => other,
        })?;
    tx.commit().await?;
    Ok(release)
}

/// Leaves out the libraries that the project does not reach.
fn usable(mut bundle: Bundle) -> Result<Bundle> {
    let tree = Tree::new(Bundle {
        scopes: bundle.scopes.clone(),
        variables: Vec::new(),
    })?;
    let project = tree.project.as_ref().ok_or(Error::NotFound("project"))?;
    let linked: HashSet<_> = tree
        .library_walk(&project.fields.library_ids)
        .iter()
        .map(|it| it.meta.id)
        .collect();
    bundle
        .scopes
        .retain(|scope| scope.meta.kind != Kind::Library || linked.contains(&scope.meta.id));
    bundle
        .variables
        .retain(|it| !tree.libraries.contains_key(&it.scope_id) || linked.contains(&it.scope_id));
    Ok(bundle)
}

pub async fn list(project: Granted<Thing<Project>, View>) -> Result<List<Release>> {
    Ok(List {
        items: store::releases::list(project.app.store.read(), project.scope.id).await?,
    })
}

pub async fn delete(release: Granted<Release, Edit>) -> Result<()> {
    let tx = release.begin_edit().await?;
    store::releases::delete(&tx, release.thing.id).await?;
    tx.commit().await
}
