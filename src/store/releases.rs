//! Releases and the definitions that they froze.

use entity::{release, release_value, variable};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use serde_json::value::RawValue;

use super::{Db, from_json, insert_all, run, select_tuples, unreadable, variables};
use crate::model::{
    Bundle, DateTime, Fields, Meta, Release, Result, Scope, StoredValue, Uuid, Variable, json,
};

/// A secret is stored as a reference, with no value.
pub async fn insert(db: &impl Db, release: &Release, frozen: &Bundle) -> Result<()> {
    let scopes: Vec<_> = frozen
        .scopes
        .iter()
        .map(|scope| (&scope.meta, &scope.fields))
        .collect();
    let row = release::Model {
        id: release.id,
        project_id: release.project_id,
        version: release.fields.version.clone(),
        fields: json::text(&release.fields),
        scopes: json::text(&scopes),
        created_at: release.created_at,
    };
    insert_all::<release::Entity>(db, [row].into_iter()).await?;
    let to_row = |variable: &Variable| release_value::Model {
        release_id: release.id,
        variable_id: variable.id,
        scope_id: variable.scope_id,
        name: variable.name.clone(),
        value: if let StoredValue::Plain(text) = &variable.value {
            text.clone().into_bytes()
        } else {
            Vec::new()
        },
        secret: variable.is_secret(),
        traits: variables::options_to_text(&variable.options),
        created_at: variable.created_at,
    };
    insert_all::<release_value::Entity>(db, frozen.variables.iter().map(to_row)).await
}

async fn matching(db: &impl Db, column: &str, id: Uuid) -> Result<Vec<Release>> {
    let sql = format!(
        "SELECT id, project_id, fields, created_at FROM release WHERE {column} = $1 ORDER BY id DESC"
    );
    let rows: Vec<(Uuid, Uuid, String, DateTime)> = select_tuples(db, &sql, [id.into()]).await?;
    rows.into_iter()
        .map(|(id, project_id, fields, created_at)| {
            Ok(Release {
                id,
                project_id,
                fields: from_json(&fields)?,
                created_at,
            })
        })
        .collect()
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Release>> {
    Ok(matching(db, "id", id).await?.pop())
}

/// Newest first.
pub async fn list(db: &impl Db, project: Uuid) -> Result<Vec<Release>> {
    matching(db, "project_id", project).await
}

pub async fn frozen(db: &impl Db, id: Uuid) -> Result<Bundle> {
    let text: String = select_tuples(db, "SELECT scopes FROM release WHERE id = $1", [id.into()])
        .await?
        .pop()
        .unwrap_or("[]".into());
    let scope = |(meta, fields): (Meta, Box<RawValue>)| {
        Ok(Scope {
            fields: Fields::parse(meta.kind, fields.get()).map_err(|_| unreadable())?,
            meta,
        })
    };
    let scopes = from_json::<Vec<_>>(&text)?
        .into_iter()
        .map(scope)
        .collect::<Result<_>>()?;

    let query = release_value::Entity::find().filter(release_value::Column::ReleaseId.eq(id));
    let variable = |release_value::Model {
                        variable_id: id,
                        scope_id,
                        name,
                        value,
                        secret,
                        traits,
                        created_at,
                        release_id: _,
                    }| {
        let (key, revision, updated_at) = (String::new(), 0, created_at);
        variables::from_row(variable::Model {
            id,
            scope_id,
            name,
            key,
            value,
            secret,
            traits,
            revision,
            created_at,
            updated_at,
        })
    };
    let rows = query
        .order_by_asc(release_value::Column::VariableId)
        .all(db)
        .await?;
    Ok(Bundle {
        scopes,
        variables: rows.into_iter().map(variable).collect::<Result<_>>()?,
    })
}

/// For a variable that has become secret: releases forget its text, and refer to it from now on.
pub async fn forget_text(db: &impl Db, variable: Uuid) -> Result<()> {
    let sql = "UPDATE release_value SET value = $2, secret = $3 WHERE variable_id = $1";
    run(
        db,
        sql,
        [variable.into(), Vec::<u8>::new().into(), true.into()],
    )
    .await
    .map(drop)
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    release::Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
