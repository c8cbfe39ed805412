//! The earlier versions of scopes and variables. The newest version of each is its own row, so
//! making, importing and copying things stores none.

use std::ops::RangeInclusive;

use entity::{scope, scope_version, variable, variable_version};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder,
    sea_query::{Expr, Query},
};

use super::{Db, run, scopes, variables};
use crate::model::{Meta, Result, Scope, Uuid, Variable, json, limits};

/// The columns that a scope's version copies from its row.
const SCOPE_COLUMNS: [&str; 9] = [
    "id",
    "revision",
    "parent_id",
    "workspace_environment_id",
    "project_environment_id",
    "position",
    "updated_at",
    "updated_by",
    "fields",
];
/// The same for a variable, apart from its value.
const VARIABLE_COLUMNS: &str = "id, revision, name, secret, traits, updated_at, updated_by, \
    value_set_at, value_set_by, value_set_by_id";

/// Where the versions of a thing are.
#[derive(Clone, Copy)]
pub enum VersionsOf {
    Scope(Uuid),
    Variable(Uuid),
}

impl VersionsOf {
    fn id(self) -> Uuid {
        match self {
            Self::Scope(id) | Self::Variable(id) => id,
        }
    }

    fn table(self) -> &'static str {
        match self {
            Self::Scope(_) => "scope_version",
            Self::Variable(_) => "variable_version",
        }
    }

    fn bytes(self) -> &'static str {
        match self {
            Self::Scope(_) => "octet_length(fields)",
            Self::Variable(_) => "octet_length(value) + octet_length(traits)",
        }
    }
}

/// A version that has not been read.
pub struct VersionSize {
    pub revision: i64,
    pub bytes: usize,
}

/// The oldest revision that is kept of a thing at this one.
pub fn oldest_kept(revision: i64) -> i64 {
    revision - limits::VERSIONS + 1
}

/// Keeps a scope's row as it is now, before it is replaced by `next_revision`.
///
/// This and the next two are raw SQL, because benches/run measures every save.
pub async fn keep_scope(db: &impl Db, id: Uuid, next_revision: i64) -> Result<()> {
    let columns = SCOPE_COLUMNS.join(", ");
    let sql =
        format!("INSERT INTO scope_version ({columns}) SELECT {columns} FROM scope WHERE id = $1");
    run(db, &sql, [id.into()]).await?;
    drop_oldest(db, VersionsOf::Scope(id), next_revision).await
}

/// Keeps a variable's row likewise. A secret's value is left out.
pub async fn keep_variable(db: &impl Db, id: Uuid, next_revision: i64) -> Result<()> {
    let columns = VARIABLE_COLUMNS;
    let sql = format!(
        "INSERT INTO variable_version ({columns}, value) \
         SELECT {columns}, CASE WHEN secret THEN $2 ELSE value END FROM variable WHERE id = $1"
    );
    let no_value = Vec::<u8>::new();
    run(db, &sql, [id.into(), no_value.into()]).await?;
    drop_oldest(db, VersionsOf::Variable(id), next_revision).await
}

async fn drop_oldest(db: &impl Db, of: VersionsOf, next_revision: i64) -> Result<()> {
    let oldest = oldest_kept(next_revision);
    if oldest > 1 {
        let sql = format!("DELETE FROM {} WHERE id = $1 AND revision < $2", of.table());
        run(db, &sql, [of.id().into(), oldest.into()]).await?;
    }
    Ok(())
}

/// Keeps the rows of many scopes. Their oldest versions stay until each is next saved.
pub(super) async fn keep_scopes(db: &impl Db, condition: Condition) -> Result<()> {
    let rows = Query::select()
        .columns(SCOPE_COLUMNS)
        .from(scope::Entity)
        .cond_where(condition)
        .take();
    let mut insert = Query::insert();
    insert
        .into_table(scope_version::Entity)
        .columns(SCOPE_COLUMNS)
        .select_from(rows)
        .expect("the columns are the same");
    db.execute(&insert).await?;
    Ok(())
}

/// The earlier versions of a thing, newest first. There are about a hundred at most.
pub async fn sizes(db: &impl Db, of: VersionsOf) -> Result<Vec<VersionSize>> {
    let query = Query::select()
        .column("revision")
        .expr(Expr::cust(format!("CAST({} AS BIGINT)", of.bytes())))
        .from(of.table())
        .and_where(sea_orm::ExprTrait::eq(Expr::col("id"), of.id()))
        .order_by("revision", sea_orm::Order::Desc)
        .take();

    let mut sizes = Vec::new();
    for row in db.query_all(&query).await? {
        let (revision, bytes): (i64, i64) = row.try_get_many_by_index()?;
        let bytes = bytes as usize;
        sizes.push(VersionSize { revision, bytes });
    }
    Ok(sizes)
}

/// A scope as it was at each of these revisions, newest first.
pub async fn of_scope(
    db: &impl Db,
    now: &Meta,
    revisions: RangeInclusive<i64>,
) -> Result<Vec<Scope>> {
    use scope_version::{Column, Entity};

    let rows = Entity::find()
        .filter(Column::Id.eq(now.id))
        .filter(Column::Revision.between(*revisions.start(), *revisions.end()))
        .order_by_desc(Column::Revision)
        .all(db)
        .await?;
    rows.into_iter().map(|row| to_scope(row, now)).collect()
}

fn to_scope(version: scope_version::Model, now: &Meta) -> Result<Scope> {
    scopes::rows::from_row(scope::Model {
        id: now.id,
        kind: now.kind.noun().to_owned(),
        workspace_id: now.workspace_id,
        project_id: now.project_id,
        created_at: now.created_at,

        parent_id: version.parent_id,
        workspace_environment_id: version.workspace_environment_id,
        project_environment_id: version.project_environment_id,
        position: version.position,
        fields: version.fields,
        revision: version.revision,
        updated_at: version.updated_at,
        updated_by: version.updated_by,

        name: String::new(),
        has_auto_capture: false,
        generation: 0,
        deleted_workspace_environment_id: None,
        deleted_project_environment_id: None,
    })
}

/// A variable as it was at each of these revisions, newest first.
pub async fn of_variable(
    db: &impl Db,
    now: &Variable,
    revisions: RangeInclusive<i64>,
) -> Result<Vec<Variable>> {
    use variable_version::{Column, Entity};

    let rows = Entity::find()
        .filter(Column::Id.eq(now.id))
        .filter(Column::Revision.between(*revisions.start(), *revisions.end()))
        .order_by_desc(Column::Revision)
        .all(db)
        .await?;
    rows.into_iter().map(|row| to_variable(row, now)).collect()
}

fn to_variable(version: variable_version::Model, now: &Variable) -> Result<Variable> {
    variables::from_row(variable::Model {
        id: now.id,
        scope_id: now.scope_id,
        created_at: now.created_at,

        name: version.name,
        value: version.value,
        secret: version.secret,
        traits: version.traits,
        revision: version.revision,
        updated_at: version.updated_at,
        updated_by: version.updated_by,
        value_set_at: version.value_set_at,
        value_set_by: version.value_set_by,
        value_set_by_id: version.value_set_by_id,

        key: String::new(),
    })
}

/// Replaces the fields of an earlier version, to take credentials out of it.
pub async fn rewrite_scope(db: &impl Db, version: &Scope) -> Result<()> {
    use scope_version::{Column, Entity};

    Entity::update_many()
        .col_expr(Column::Fields, Expr::value(json::text(&version.fields)))
        .filter(Column::Id.eq(version.meta.id))
        .filter(Column::Revision.eq(version.meta.revision))
        .exec(db)
        .await?;
    Ok(())
}

/// For a variable that has become secret: all its versions become a secret's, with no value.
pub async fn forget_values(db: &impl Db, variable: Uuid) -> Result<()> {
    use variable_version::{Column, Entity};

    Entity::update_many()
        .col_expr(Column::Value, Expr::value(Vec::<u8>::new()))
        .col_expr(Column::Secret, Expr::value(true))
        .filter(Column::Id.eq(variable))
        .exec(db)
        .await?;
    Ok(())
}
