//! Measures scopes without reading them.

use entity::scope;
use sea_orm::{EntityTrait, QueryFilter, QuerySelect, Select, sea_query::Expr};

use super::Part;
use crate::{
    model::Result,
    store::{Db, variables},
};

/// The bytes that these scopes and their variables take in the database.
pub async fn size(db: &impl Db, part: Part<'_>) -> Result<usize> {
    let scopes = scope::Entity::find().filter(part.condition());
    let variables = variables::of_part(part);

    let of_scopes = total(db, scopes, "octet_length(fields)").await?;
    let of_variables = total(db, variables, "octet_length(value) + octet_length(traits)").await?;
    Ok(of_scopes + of_variables)
}

async fn total<E: EntityTrait>(db: &impl Db, rows: Select<E>, of_each: &str) -> Result<usize> {
    let sum = Expr::cust(format!("coalesce(sum({of_each}), 0)"));
    let bytes: Option<i64> = rows.select_only().expr(sum).into_tuple().one(db).await?;
    Ok(bytes.unwrap_or(0) as usize)
}
