//! Releases and the definitions that they froze.

use entity::{release, release_value, scope, variable};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait,
    sea_query::{Expr, SelectStatement},
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{
    Db, from_json, insert_all, insert_one,
    scopes::{Part, hidden::is_live},
    unreadable, variables,
};
use crate::model::{
    Bundle, DateTime, Fields, Meta, Release, Result, Scope, Sealed, StoredValue, Uuid, Variable,
    json,
};

/// A release's row without its frozen scopes, which can be large.
#[derive(FromQueryResult)]
struct Summary {
    id: Uuid,
    project_id: Uuid,
    fields: String,
    created_at: DateTime,
}

/// An item of the column `scopes`, which is a pair in JSON. The kind in the first half says how to
/// read the second.
#[derive(Serialize, Deserialize)]
struct FrozenScope<M, F>(M, F);

pub async fn insert(db: &impl Db, release: &Release, frozen: &Bundle) -> Result<()> {
    let scopes: Vec<_> = frozen
        .scopes
        .iter()
        .map(|scope| FrozenScope(&scope.meta, &scope.fields))
        .collect();
    let row = release::Model {
        id: release.id,
        project_id: release.project_id,
        version: release.fields.version.clone(),
        fields: json::text(&release.fields),
        scopes: json::text(&scopes),
        created_at: release.created_at,
    };
    insert_one::<release::Entity>(db, row).await?;

    let values = frozen
        .variables
        .iter()
        .map(|variable| to_value_row(release.id, variable));
    insert_all::<release_value::Entity>(db, values).await
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Release>> {
    let is_wanted = Condition::all().add(release::Column::Id.eq(id));
    Ok(matching(db, is_wanted).await?.pop())
}

/// Newest first.
pub async fn list(db: &impl Db, project: Uuid) -> Result<Vec<Release>> {
    matching(
        db,
        Condition::all().add(release::Column::ProjectId.eq(project)),
    )
    .await
}

/// The releases that froze a variable, in any project. Newest first.
pub async fn holding(db: &impl Db, variable: Uuid) -> Result<Vec<Release>> {
    let holds_it = Condition::all().add(release_value::Column::VariableId.eq(variable));
    matching(
        db,
        Condition::all().add(release::Column::Id.in_subquery(ids_with_value(holds_it))),
    )
    .await
}

/// The releases that would outlive a scope, and that refer to a secret in it. Newest first.
pub(super) async fn broken_by_deleting(db: &impl Db, scope: &Meta) -> Result<Vec<Release>> {
    let deleted = Part::Whole(scope);
    let deleted_variables = variables::of_part(deleted)
        .select_only()
        .column(variable::Column::Id)
        .into_query();
    let refers_to_one = Condition::all()
        .add(release_value::Column::VariableId.in_subquery(deleted_variables))
        .add(release_value::Column::Secret.eq(true));

    let is_broken = Condition::all()
        .add(release::Column::Id.in_subquery(ids_with_value(refers_to_one)))
        .add(release::Column::ProjectId.not_in_subquery(deleted.ids()));
    matching(db, is_broken).await
}

/// A subquery for the ids of the releases that have such a value.
fn ids_with_value(condition: Condition) -> SelectStatement {
    release_value::Entity::find()
        .select_only()
        .column(release_value::Column::ReleaseId)
        .filter(condition)
        .into_query()
}

async fn matching(db: &impl Db, condition: Condition) -> Result<Vec<Release>> {
    let live_project = scope::Entity::find()
        .filter(Expr::cust(r#"scope.id = "release".project_id"#))
        .filter(is_live());
    let summaries = release::Entity::find()
        .select_only()
        .columns([
            release::Column::Id,
            release::Column::ProjectId,
            release::Column::Fields,
            release::Column::CreatedAt,
        ])
        .filter(condition)
        .filter(Expr::exists(live_project.into_query()))
        .order_by_desc(release::Column::Id)
        .into_model::<Summary>()
        .all(db)
        .await?;

    let mut releases = Vec::new();
    for summary in summaries {
        releases.push(Release {
            id: summary.id,
            project_id: summary.project_id,
            fields: from_json(&summary.fields)?,
            created_at: summary.created_at,
        });
    }
    Ok(releases)
}

/// What a release froze. It is empty if the release is gone.
pub async fn frozen(db: &impl Db, id: Uuid) -> Result<Bundle> {
    let Some(row) = release::Entity::find_by_id(id).one(db).await? else {
        return Ok(Bundle::default());
    };

    let frozen_scopes: Vec<FrozenScope<Meta, Box<RawValue>>> = from_json(&row.scopes)?;
    let mut scopes = Vec::new();
    for FrozenScope(meta, fields) in frozen_scopes {
        let fields = Fields::parse(meta.kind, fields.get()).map_err(|_| unreadable())?;
        scopes.push(Scope { meta, fields });
    }

    let values = release_value::Entity::find()
        .filter(release_value::Column::ReleaseId.eq(id))
        .order_by_asc(release_value::Column::VariableId)
        .all(db)
        .await?;
    let variables = values
        .into_iter()
        .map(from_value_row)
        .collect::<Result<_>>()?;

    Ok(Bundle { scopes, variables })
}

/// For a variable that has become secret: releases forget its text, and refer to it from now on.
pub async fn forget_text(db: &impl Db, variable: Uuid) -> Result<()> {
    release_value::Entity::update_many()
        .col_expr(release_value::Column::Value, Expr::value(Vec::<u8>::new()))
        .col_expr(release_value::Column::Secret, Expr::value(true))
        .filter(release_value::Column::VariableId.eq(variable))
        .exec(db)
        .await?;
    Ok(())
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    release::Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

/// A secret is stored with no value, as a reference to the live variable.
fn to_value_row(release_id: Uuid, variable: &Variable) -> release_value::Model {
    let value = match &variable.value {
        StoredValue::Plain(text) => text.clone().into_bytes(),
        StoredValue::Secret(_) => Vec::new(),
    };

    release_value::Model {
        release_id,
        variable_id: variable.id,
        scope_id: variable.scope_id,
        name: variable.name.clone(),
        value,
        secret: variable.is_secret(),
        traits: variables::options_to_text(&variable.options),
        created_at: variable.created_at,
    }
}

fn from_value_row(row: release_value::Model) -> Result<Variable> {
    let value = if row.secret {
        StoredValue::Secret(Sealed::default())
    } else {
        variables::plain_value(row.value)?
    };

    Ok(Variable {
        id: row.variable_id,
        scope_id: row.scope_id,
        name: row.name,
        value,
        options: variables::options_from_text(&row.traits)?,
        revision: 0,
        created_at: row.created_at,
        updated_at: row.created_at,
        updated_by: None,
        value_set: None,
    })
}
