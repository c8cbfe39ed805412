//! Variables.

use entity::variable;
use sea_orm::{ActiveModelTrait, EntityTrait, IntoActiveModel};
use serde::{Deserialize, Serialize};

use super::{Db, from_json, insert_all, scopes::Part, select, select_tuples, unreadable};
use crate::model::{
    Meta, Result, Sealed, StoredValue, Uuid, Variable, VariableOptions, json, name::FreeNames,
};

/// The JSON of a `traits` column.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredOptions {
    #[serde(flatten)]
    options: VariableOptions,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    below_owner: bool,
}

pub(super) fn options_to_text(options: &VariableOptions) -> String {
    json::text(&StoredOptions {
        options: options.clone(),
        below_owner: options.below_owner,
    })
}

fn options_from_text(text: &str) -> Result<VariableOptions> {
    let stored: StoredOptions = from_json(text)?;
    Ok(VariableOptions {
        below_owner: stored.below_owner,
        ..stored.options
    })
}

pub(super) fn from_row(row: variable::Model) -> Result<Variable> {
    let variable::Model {
        id,
        scope_id,
        name,
        value,
        secret,
        traits,
        revision,
        created_at,
        updated_at,
        key: _,
    } = row;
    let value = match secret {
        true => StoredValue::Secret(Sealed(value)),
        false => StoredValue::Plain(String::from_utf8(value).map_err(|_| unreadable())?),
    };
    Ok(Variable {
        id,
        scope_id,
        name,
        value,
        options: options_from_text(&traits)?,
        revision,
        created_at,
        updated_at,
    })
}

fn to_row(variable: &Variable) -> variable::Model {
    variable::Model {
        id: variable.id,
        scope_id: variable.scope_id,
        name: variable.name.clone(),
        key: variable.key(),
        value: match &variable.value {
            StoredValue::Plain(text) => text.clone().into_bytes(),
            StoredValue::Secret(sealed) => sealed.0.clone(),
        },
        secret: variable.is_secret(),
        traits: options_to_text(&variable.options),
        revision: variable.revision,
        created_at: variable.created_at,
        updated_at: variable.updated_at,
    }
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Variable>> {
    variable::Entity::find_by_id(id)
        .one(db)
        .await?
        .map(from_row)
        .transpose()
}

/// Oldest first.
pub async fn in_scope(db: &impl Db, scope: Uuid) -> Result<Vec<Variable>> {
    let rows = select(
        db,
        "SELECT * FROM variable WHERE scope_id = $1 ORDER BY id",
        [scope.into()],
    )
    .await?;
    rows.into_iter().map(from_row).collect()
}

pub(super) async fn in_part(db: &impl Db, part: Part<'_>) -> Result<Vec<Variable>> {
    let (condition, values) = part.condition();
    let sql = format!(
        "SELECT v.* FROM variable v JOIN scope s ON s.id = v.scope_id WHERE {condition} ORDER BY v.id"
    );
    select(db, &sql, values)
        .await?
        .into_iter()
        .map(from_row)
        .collect()
}

/// Names that no scope of this one's project has, nor any scope of the workspace itself.
pub async fn free_names(db: &impl Db, of: &Meta) -> Result<FreeNames> {
    let sql = "SELECT DISTINCT v.name FROM variable v JOIN scope s ON s.id = v.scope_id \
               WHERE s.workspace_id = $1 AND (s.project_id IS NULL OR s.project_id = $2)";
    let mut names = FreeNames::default();
    let taken: Vec<String> =
        select_tuples(db, sql, [of.workspace_id.into(), of.project_id.into()]).await?;
    taken.iter().for_each(|name| names.reserve(name));
    Ok(names)
}

pub async fn insert(db: &impl Db, variables: &[Variable]) -> Result<()> {
    insert_all::<variable::Entity>(db, variables.iter().map(to_row)).await
}

pub async fn update(db: &impl Db, variable: &Variable) -> Result<()> {
    variable::Entity::update(to_row(variable).into_active_model().reset_all())
        .exec(db)
        .await?;
    Ok(())
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    variable::Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
