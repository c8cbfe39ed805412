//! Removes the rows of a thing that has left the bin for good, a batch at a time.

use entity::{bin_entry, release, scope, variable, variable_version};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait, Query, SelectStatement},
};

use super::{
    Db,
    history_size::{BATCH_BYTES, BATCH_ROWS},
    outputs,
    scopes::part::dependent_ids,
};
use crate::model::{BinEntry, Kind, Result, ThingKind, Uuid};

/// The rows of one table that go with a thing.
pub struct Rows {
    table: &'static str,
    /// The columns that tell one row from another.
    key: &'static str,
    /// The column that can be large.
    content: &'static str,
    condition: Expr,
}

/// All that can be many or large, in the order in which it has to go. History and uploads are left
/// to the caller.
pub fn rows_of(entry: &BinEntry) -> Vec<Rows> {
    if entry.kind == ThingKind::Variable {
        return vec![variable_versions(variable_version::Column::Id.eq(entry.id))];
    }

    let scopes = || dependent_ids(entry.id, entry.kind);
    let in_scopes = |column: &'static str| Expr::col(column).in_subquery(scopes());
    let variables = ids_of::<variable::Entity>(in_scopes("scope_id"));
    let releases = ids_of::<release::Entity>(in_scopes("project_id"));

    let outputs = outputs::link_to(entry.kind, entry.project_id).in_subquery(scopes());
    let is_request = Expr::col("kind").eq(Kind::Request.noun());
    let is_below_root = Expr::col("id").ne(entry.id);

    vec![
        variable_versions(Expr::col("id").in_subquery(variables)),
        Rows::new("variable", "id", "value", in_scopes("scope_id")),
        Rows::new("scope_version", "id, revision", "fields", in_scopes("id")),
        Rows::new("output", "id", "value", outputs),
        Rows::new(
            "release_value",
            "release_id, variable_id",
            "value",
            Expr::col("release_id").in_subquery(releases),
        ),
        Rows::new("release", "id", "scopes", in_scopes("project_id")),
        Rows::new("run", "id", "record", in_scopes("project_id")),
        Rows::new(
            "change_entry",
            "workspace_id, number",
            "target_name",
            Expr::col("workspace_id").eq(entry.id),
        ),
        Rows::new(
            "scope",
            "id",
            "fields",
            in_scopes("id").and(is_request).and(is_below_root),
        ),
    ]
}

fn variable_versions(condition: Expr) -> Rows {
    Rows::new("variable_version", "id, revision", "value", condition)
}

fn ids_of<E: EntityTrait>(condition: Expr) -> SelectStatement {
    E::find()
        .select_only()
        .expr(Expr::col("id"))
        .filter(condition)
        .into_query()
}

impl Rows {
    fn new(table: &'static str, key: &'static str, content: &'static str, condition: Expr) -> Self {
        Self {
            table,
            key,
            content,
            condition,
        }
    }

    pub async fn any(&self, db: &impl Db) -> Result<bool> {
        Ok(db.query_one(self.sizes().limit(1)).await?.is_some())
    }

    /// Deletes at least one of them, however large.
    pub async fn delete_batch(&self, db: &impl Db) -> Result<()> {
        let key = self.key;
        let bytes_before = format!("sum(bytes) OVER (ORDER BY {key}) - bytes");
        let totals = Query::select()
            .expr(Expr::cust(key))
            .expr_as(Expr::cust(bytes_before), "bytes_before")
            .from_subquery(self.sizes().limit(BATCH_ROWS).take(), "sizes")
            .take();
        let batch = Query::select()
            .expr(Expr::cust(key))
            .from_subquery(totals, "totals")
            .and_where(Expr::col("bytes_before").lt(BATCH_BYTES))
            .take();

        let mut delete = Query::delete();
        delete
            .from_table(self.table)
            .and_where(Expr::cust(key).in_subquery(batch));
        db.execute(&delete).await?;
        Ok(())
    }

    fn sizes(&self) -> SelectStatement {
        let bytes = format!("octet_length({})", self.content);
        Query::select()
            .expr(Expr::cust(self.key))
            .expr_as(Expr::cust(bytes), "bytes")
            .from(self.table)
            .and_where(self.condition.clone())
            .take()
    }
}

/// The projects that go with a thing.
pub async fn projects_of(db: &impl Db, entry: &BinEntry) -> Result<Vec<Uuid>> {
    match entry.kind {
        ThingKind::Project => Ok(vec![entry.id]),
        ThingKind::Workspace => {
            let query = scope::Entity::find()
                .select_only()
                .column(scope::Column::Id)
                .filter(scope::Column::WorkspaceId.eq(entry.id))
                .filter(scope::Column::Kind.eq(Kind::Project.noun()));
            Ok(query.into_tuple().all(db).await?)
        }
        _ => Ok(Vec::new()),
    }
}

/// Removes the thing's own row and its entry. Foreign keys remove the little that is left.
pub async fn remove(db: &impl Db, entry: &BinEntry) -> Result<()> {
    if entry.kind == ThingKind::Variable {
        variable::Entity::delete_by_id(entry.id).exec(db).await?;
        bin_entry::Entity::delete_by_id(entry.id).exec(db).await?;
    } else {
        scope::Entity::delete_by_id(entry.id).exec(db).await?;
    }
    Ok(())
}
