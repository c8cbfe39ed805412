//! Variables.

use entity::{
    scope,
    variable::{Column, Entity, Model},
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::NotSet, ColumnTrait, Condition, EntityTrait, IntoActiveModel,
    QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select, sea_query::Expr,
};
use serde::{Deserialize, Serialize};

use super::{Db, from_json, insert_all, scopes::Part, unreadable};
use crate::{
    load,
    model::{
        Meta, Result, Sealed, StoredValue, Uuid, ValueSet, Variable, VariableOptions, json,
        name::FreeNames,
    },
};

/// The condition that a variable is not in the bin by itself. Its scope may still be.
pub(super) const IS_LIVE: &str =
    "NOT EXISTS (SELECT 1 FROM bin_entry WHERE bin_entry.id = variable.id)";

fn live() -> Select<Entity> {
    Entity::find().filter(Expr::cust(IS_LIVE))
}

pub(super) fn of_part(part: Part<'_>) -> Select<Entity> {
    live().filter(Column::ScopeId.in_subquery(part.ids()))
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Variable>> {
    let row = live().filter(Column::Id.eq(id)).one(db).await?;
    row.map(from_row).transpose()
}

/// Oldest first.
pub async fn in_scope(db: &impl Db, scope: Uuid) -> Result<Vec<Variable>> {
    read(db, live().filter(Column::ScopeId.eq(scope))).await
}

/// Oldest first.
pub(super) async fn in_part(db: &impl Db, part: Part<'_>) -> Result<Vec<Variable>> {
    read(db, of_part(part)).await
}

/// The options of each secret in these scopes. Their values are not read.
pub async fn options_of_secrets(db: &impl Db, part: Part<'_>) -> Result<Vec<VariableOptions>> {
    let query = of_part(part)
        .select_only()
        .column(Column::Traits)
        .filter(Column::Secret.eq(true));
    let texts: Vec<String> = query.into_tuple().all(db).await?;
    texts.iter().map(|text| options_from_text(text)).collect()
}

/// The secrets of a workspace: with `names`, those of these names, and with `setter`, those whose
/// value that account wrote.
pub async fn secrets(
    db: &impl Db,
    workspace: Uuid,
    names: Option<&[&str]>,
    setter: Option<Uuid>,
) -> Result<Vec<Variable>> {
    let is_wanted = Condition::all()
        .add_option(names.map(|names| Column::Name.is_in(names.iter().copied())))
        .add_option(setter.map(|account| Column::ValueSetById.eq(account)));
    let scopes = scope::Entity::find()
        .select_only()
        .column(scope::Column::Id)
        .filter(scope::Column::WorkspaceId.eq(workspace));
    let query = live()
        .filter(Column::ScopeId.in_subquery(scopes.into_query()))
        .filter(Column::Secret.eq(true))
        .filter(is_wanted);
    read(db, query).await
}

async fn read(db: &impl Db, query: Select<Entity>) -> Result<Vec<Variable>> {
    let rows = query.order_by_asc(Column::Id).all(db).await?;
    let sizes = rows.iter().map(|row| row.value.len() + row.traits.len());
    load::expect_work_on(sizes.sum()).await;
    rows.into_iter().map(from_row).collect()
}

/// Names that no scope of this one's project has, nor any scope of the workspace itself. What is
/// in the bin counts, since it may come back.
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

/// As for a scope, the indexed columns are written only if they differ from those in `old`.
pub async fn update(db: &impl Db, old: &Variable, variable: &Variable) -> Result<()> {
    let mut changes = to_row(variable).into_active_model().reset_all();
    changes.id = NotSet;
    changes.scope_id = NotSet;
    if old.key() == variable.key() {
        changes.key = NotSet;
    }

    Entity::update_many()
        .set(changes)
        .filter(Column::Id.eq(variable.id))
        .exec(db)
        .await?;
    Ok(())
}

/// Lets another variable of its scope take the name.
pub(super) async fn free_name(db: &impl Db, id: Uuid) -> Result<()> {
    // No name starts with a space.
    set_key(db, id, format!(" {id}")).await
}

/// Undoes [`free_name`]. It is a conflict if another variable has taken the name.
pub async fn claim_name(db: &impl Db, variable: &Variable) -> Result<()> {
    set_key(db, variable.id, variable.key()).await
}

async fn set_key(db: &impl Db, id: Uuid, key: String) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::Key, Expr::value(key))
        .filter(Column::Id.eq(id))
        .exec(db)
        .await?;
    Ok(())
}

pub(super) fn from_row(row: Model) -> Result<Variable> {
    let value = if row.secret {
        StoredValue::Secret(Sealed(row.value))
    } else {
        plain_value(row.value)?
    };

    let mut value_set = None;
    if let Some(at) = row.value_set_at
        && let Some(by) = row.value_set_by
        && let Some(by_id) = row.value_set_by_id
    {
        value_set = Some(ValueSet { at, by, by_id });
    }

    Ok(Variable {
        id: row.id,
        scope_id: row.scope_id,
        name: row.name,
        value,
        options: options_from_text(&row.traits)?,
        revision: row.revision,
        created_at: row.created_at,
        updated_at: row.updated_at,
        updated_by: row.updated_by,
        value_set,
    })
}

fn to_row(variable: &Variable) -> Model {
    let value = match &variable.value {
        StoredValue::Plain(text) => text.clone().into_bytes(),
        StoredValue::Secret(sealed) => sealed.0.clone(),
    };

    let value_set = variable.value_set.as_ref();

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
        updated_by: variable.updated_by.clone(),
        value_set_at: value_set.map(|set| set.at),
        value_set_by: value_set.map(|set| set.by.clone()),
        value_set_by_id: value_set.map(|set| set.by_id),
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
