//! Variables.

use entity::{
    scope,
    variable::{Column, Entity, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, EntityTrait, IntoActiveModel, QueryFilter,
    QueryOrder, QuerySelect, QueryTrait, sea_query::Expr,
};
use serde::{Deserialize, Serialize};

use super::{Db, from_json, insert_all, scopes::Part, unreadable};
use crate::{
    load,
    model::{
        Meta, Result, Sealed, StoredValue, Uuid, Variable, VariableOptions, json, name::FreeNames,
    },
};

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Variable>> {
    let row = Entity::find_by_id(id).one(db).await?;
    row.map(from_row).transpose()
}

/// Oldest first.
pub async fn in_scope(db: &impl Db, scope: Uuid) -> Result<Vec<Variable>> {
    matching(db, Column::ScopeId.eq(scope)).await
}

/// Oldest first.
pub(super) async fn in_part(db: &impl Db, part: Part<'_>) -> Result<Vec<Variable>> {
    matching(db, Column::ScopeId.in_subquery(part.ids())).await
}

async fn matching(db: &impl Db, condition: Expr) -> Result<Vec<Variable>> {
    let rows = Entity::find()
        .filter(condition)
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    let sizes = rows.iter().map(|row| row.value.len() + row.traits.len());
    load::expect_work_on(sizes.sum()).await;
    rows.into_iter().map(from_row).collect()
}

/// Names that no scope of this one's project has, nor any scope of the workspace itself.
pub async fn free_names(db: &impl Db, of: &Meta) -> Result<FreeNames> {
    let is_in_reach = Condition::any()
        .add(scope::Column::ProjectId.is_null())
        .add_option(
            of.project_id
                .map(|project| scope::Column::ProjectId.eq(project)),
        );
    let scopes = scope::Entity::find()
        .select_only()
        .column(scope::Column::Id)
        .filter(scope::Column::WorkspaceId.eq(of.workspace_id))
        .filter(is_in_reach);

    let taken: Vec<String> = Entity::find()
        .select_only()
        .column(Column::Name)
        .distinct()
        .filter(Column::ScopeId.in_subquery(scopes.into_query()))
        .into_tuple()
        .all(db)
        .await?;

    let mut names = FreeNames::default();
    for name in &taken {
        names.reserve(name);
    }
    Ok(names)
}

pub async fn insert(db: &impl Db, variables: &[Variable]) -> Result<()> {
    insert_all::<Entity>(db, variables.iter().map(to_row)).await
}

pub async fn update(db: &impl Db, variable: &Variable) -> Result<()> {
    let every_column = to_row(variable).into_active_model().reset_all();
    Entity::update(every_column).exec(db).await?;
    Ok(())
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

fn from_row(row: Model) -> Result<Variable> {
    let value = if row.secret {
        StoredValue::Secret(Sealed(row.value))
    } else {
        plain_value(row.value)?
    };

    Ok(Variable {
        id: row.id,
        scope_id: row.scope_id,
        name: row.name,
        value,
        options: options_from_text(&row.traits)?,
        revision: row.revision,
        created_at: row.created_at,
        updated_at: row.updated_at,
    })
}

fn to_row(variable: &Variable) -> Model {
    let value = match &variable.value {
        StoredValue::Plain(text) => text.clone().into_bytes(),
        StoredValue::Secret(sealed) => sealed.0.clone(),
    };

    Model {
        id: variable.id,
        scope_id: variable.scope_id,
        name: variable.name.clone(),
        key: variable.key(),
        value,
        secret: variable.is_secret(),
        traits: options_to_text(&variable.options),
        revision: variable.revision,
        created_at: variable.created_at,
        updated_at: variable.updated_at,
    }
}

pub(super) fn plain_value(bytes: Vec<u8>) -> Result<StoredValue> {
    let text = String::from_utf8(bytes).map_err(|_| unreadable())?;
    Ok(StoredValue::Plain(text))
}

/// The JSON of a `traits` column: the options that callers see, and the one that they do not.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredOptions<Options> {
    #[serde(flatten)]
    options: Options,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    below_owner: bool,
}

pub(super) fn options_to_text(options: &VariableOptions) -> String {
    json::text(&StoredOptions {
        options,
        below_owner: options.below_owner,
    })
}

pub(super) fn options_from_text(text: &str) -> Result<VariableOptions> {
    let stored: StoredOptions<VariableOptions> = from_json(text)?;
    Ok(VariableOptions {
        below_owner: stored.below_owner,
        ..stored.options
    })
}
