//! Scopes of every kind, alone and in bundles.

use std::collections::HashMap;

use entity::scope;
use sea_orm::{
    ActiveModelTrait, ActiveValue, ColumnTrait, EntityTrait, FromQueryResult, IntoActiveModel,
    QueryFilter, Value,
};

use super::{
    Db, from_word, insert_all, run, select, select_tuples, statement, unreadable, variables, word,
};
use crate::model::{
    Bundle, Environments, Fields, Kind, Links, Meta, Result, Scope, Selector, Standing, Usage,
    Uuid, json,
};

/// A set of scopes.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Workspaces,
    /// The scopes of one kind that belong to a workspace or a project itself.
    Owned(&'a Meta, Kind),
    /// A scope and all that it holds.
    Whole(&'a Meta),
    /// What a [`crate::model::Tree`] is made of.
    Surroundings(&'a Meta),
    /// The folders and requests of the project that holds this.
    Contents(&'a Meta),
    /// The same, but of the requests only those that may have an `auto` capture.
    Providers(&'a Meta),
}

impl Part<'_> {
    /// A condition on the table `scope`, named `s`.
    pub(super) fn condition(self) -> (&'static str, Vec<Value>) {
        match self {
            Self::Workspaces => ("s.kind = 'workspace'", vec![]),
            Self::Owned(owner, kind) => {
                let condition = match owner.project_id {
                    Some(_) => "s.project_id = $1 AND s.kind = $2",
                    None => {
                        "s.workspace_id = $1 AND s.kind = $2 AND (s.project_id IS NULL OR s.project_id = s.id)"
                    }
                };
                (
                    condition,
                    vec![
                        owner.project_id.unwrap_or(owner.workspace_id).into(),
                        word(kind).into(),
                    ],
                )
            }
            Self::Whole(root) => {
                let condition = match root.kind {
                    Kind::Workspace => "s.workspace_id = $1",
                    Kind::Project => "s.project_id = $1",
                    Kind::Folder => {
                        "s.id IN (WITH RECURSIVE below (id) AS (SELECT id FROM scope WHERE id = $1 UNION \
                         SELECT child.id FROM scope child JOIN below ON child.parent_id = below.id) SELECT id FROM below)"
                    }
                    _ => "s.id = $1",
                };
                (condition, vec![root.id.into()])
            }
            Self::Surroundings(meta) => (
                "s.id IN (SELECT id FROM scope WHERE workspace_id = $1 AND kind IN ('workspace', 'environment', 'library') \
                 AND project_id IS NULL UNION ALL \
                 SELECT id FROM scope WHERE project_id = $2 AND kind IN ('project', 'environment', 'folder'))",
                vec![meta.workspace_id.into(), meta.project_id.into()],
            ),
            Self::Providers(meta) => (
                r#"s.project_id = $1 AND (s.kind = 'folder' OR (s.kind = 'request' AND s.fields LIKE '%"auto":true%'))"#,
                vec![meta.project_id.into()],
            ),
            Self::Contents(meta) => (
                "s.project_id = $1 AND s.kind IN ('folder', 'request')",
                vec![meta.project_id.into()],
            ),
        }
    }
}

fn from_row(row: scope::Model) -> Result<Scope> {
    let kind = from_word(&row.kind)?;
    let mut fields = Fields::parse(kind, &row.fields).map_err(|_| unreadable())?;
    let scope::Model {
        id,
        workspace_id,
        project_id,
        revision,
        created_at,
        updated_at,
        ..
    } = row;
    // The columns win: foreign keys and moves change them without rewriting the JSON.
    fields.set_links(Links {
        parent: row.parent_id,
        position: Some(row.position as u32),
        environments: Environments {
            workspace_environment_id: row.workspace_environment_id,
            project_environment_id: row.project_environment_id,
        },
    });
    Ok(Scope {
        meta: Meta {
            id,
            kind,
            workspace_id,
            project_id,
            revision,
            created_at,
            updated_at,
        },
        fields,
    })
}

fn to_row(Scope { meta, fields }: &Scope) -> scope::Model {
    let Links {
        parent,
        position,
        environments,
    } = fields.links();
    scope::Model {
        id: meta.id,
        kind: word(meta.kind),
        workspace_id: meta.workspace_id,
        project_id: meta.project_id,
        parent_id: parent,
        workspace_environment_id: environments.workspace_environment_id,
        project_environment_id: environments.project_environment_id,
        position: position.unwrap_or(0) as i32,
        name: fields.name().to_owned(),
        fields: json::text(fields),
        revision: meta.revision,
        generation: 0,
        created_at: meta.created_at,
        updated_at: meta.updated_at,
    }
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Scope>> {
    scope::Entity::find_by_id(id)
        .one(db)
        .await?
        .map(from_row)
        .transpose()
}

/// A scope with what its workspace says about it.
pub struct Located {
    pub scope: Scope,
    pub generation: i64,
    /// The account's, if it is a member.
    pub standing: Option<Standing>,
}

pub async fn locate(db: &impl Db, id: Uuid, account: Uuid) -> Result<Option<Located>> {
    let sql = "SELECT s.*, w.generation AS workspace_generation, m.role, m.read_secrets FROM scope s \
               JOIN scope w ON w.id = s.workspace_id \
               LEFT JOIN member m ON m.workspace_id = s.workspace_id AND m.account_id = $2 WHERE s.id = $1";
    let Some(row) = db
        .query_one_raw(statement(db, sql, [id.into(), account.into()]))
        .await?
    else {
        return Ok(None);
    };
    let scope = from_row(scope::Model::from_query_result(&row, "")?)?;
    let standing = match row.try_get::<Option<String>>("", "role")? {
        Some(role) => Some(Standing {
            role: from_word(&role)?,
            read_secrets: row.try_get("", "read_secrets")?,
        }),
        None => None,
    };
    Ok(Some(Located {
        scope,
        standing,
        generation: row.try_get("", "workspace_generation")?,
    }))
}

/// Oldest first.
pub async fn list(db: &impl Db, part: Part<'_>) -> Result<Vec<Scope>> {
    let (condition, values) = part.condition();
    let rows = select(
        db,
        &format!("SELECT s.* FROM scope s WHERE {condition} ORDER BY s.id"),
        values,
    )
    .await?;
    rows.into_iter().map(from_row).collect()
}

/// Two queries, however much it holds.
pub async fn bundle(db: &impl Db, part: Part<'_>) -> Result<Bundle> {
    Ok(Bundle {
        scopes: list(db, part).await?,
        variables: variables::in_part(db, part).await?,
    })
}

/// Each scope must follow all that it refers to.
pub async fn insert(db: &impl Db, bundle: &Bundle) -> Result<()> {
    insert_all::<scope::Entity>(db, bundle.scopes.iter().map(to_row)).await?;
    variables::insert(db, &bundle.variables).await
}

pub async fn update(db: &impl Db, scope: &Scope) -> Result<()> {
    let whole = to_row(scope).into_active_model().reset_all();
    let row = scope::ActiveModel {
        id: ActiveValue::NotSet,
        generation: ActiveValue::NotSet,
        ..whole
    };
    scope::Entity::update_many()
        .set(row)
        .filter(scope::Column::Id.eq(scope.meta.id))
        .exec(db)
        .await?;
    Ok(())
}

/// Foreign keys remove what it holds, and clear an environment from the requests that select it.
pub async fn delete(db: &impl Db, meta: &Meta) -> Result<()> {
    if meta.kind == Kind::Environment {
        let sql = "UPDATE scope SET revision = revision + 1 WHERE workspace_environment_id = $1 OR project_environment_id = $1";
        run(db, sql, [meta.id.into()]).await?;
    }
    run(db, "DELETE FROM scope WHERE id = $1", [meta.id.into()])
        .await
        .map(drop)
}

/// The parent of each scope of this one's kind and owner.
pub async fn parents(db: &impl Db, of: &Meta) -> Result<HashMap<Uuid, Option<Uuid>>> {
    let (condition, values) = Part::Owned(of, of.kind).condition();
    let rows = select_tuples(
        db,
        &format!("SELECT s.id, s.parent_id FROM scope s WHERE {condition}"),
        values,
    )
    .await?;
    Ok(rows.into_iter().collect())
}

/// A condition on `$1` for the folders and requests in one folder, or at the top of a project.
fn siblings(meta: &Meta, parent: Option<Uuid>) -> (&'static str, Value) {
    match parent {
        Some(parent) => ("parent_id = $1", parent.into()),
        None => (
            "project_id = $1 AND kind IN ('folder', 'request') AND parent_id IS NULL",
            meta.project_id.into(),
        ),
    }
}

pub async fn next_position(db: &impl Db, meta: &Meta, parent: Option<Uuid>) -> Result<u32> {
    let (condition, owner) = siblings(meta, parent);
    let last: Vec<Option<i32>> = select_tuples(
        db,
        &format!("SELECT max(position) FROM scope WHERE {condition} AND id <> $2"),
        [owner, meta.id.into()],
    )
    .await?;
    Ok(last
        .into_iter()
        .flatten()
        .next()
        .map_or(0, |last| last as u32 + 1))
}

/// Moves the siblings from position `from` on by `step`.
pub async fn shift(
    db: &impl Db,
    meta: &Meta,
    parent: Option<Uuid>,
    from: u32,
    step: i32,
) -> Result<()> {
    let (condition, owner) = siblings(meta, parent);
    let sql =
        format!("UPDATE scope SET position = position + $2 WHERE {condition} AND position >= $3");
    run(db, &sql, [owner, step.into(), i64::from(from).into()])
        .await
        .map(drop)
}

/// What would go with a scope if it were deleted.
pub async fn usage(db: &impl Db, meta: &Meta) -> Result<Usage> {
    let (condition, values) = Part::Whole(meta).condition();
    let count = |table, link| {
        format!(
            "(SELECT count(*) FROM {table} t WHERE t.{link} IN (SELECT s.id FROM scope s WHERE {condition}))"
        )
    };
    let kind = |kind| {
        format!(
            "(SELECT count(*) FROM scope s WHERE {condition} AND s.kind = '{kind}' AND s.id <> $1)"
        )
    };
    let outputs = match (meta.kind, meta.project_id) {
        (Kind::Environment, Some(_)) => "project_environment_id",
        (Kind::Environment, None) => "workspace_environment_id",
        _ => "project_id",
    };
    let inside = ["project", "environment", "folder", "request"]
        .map(kind)
        .join(", ");
    let held = [
        count("variable", "scope_id"),
        count("execution", "project_id"),
        count("output", outputs),
    ]
    .join(", ");
    let counts = select_tuples(db, &format!("SELECT {inside}, {held}"), values).await?;
    let (projects, environments, folders, requests, variables, executions, outputs) =
        counts.into_iter().next().unwrap_or_default();

    let sql = "SELECT id, name, project_id FROM scope WHERE workspace_environment_id = $1 OR project_environment_id = $1 ORDER BY id";
    let selectors = select_tuples(db, sql, [meta.id.into()]).await?;
    let selected_by = selectors
        .into_iter()
        .map(|(id, name, project_id)| Selector {
            id,
            name,
            project_id,
        })
        .collect();
    Ok(Usage {
        projects,
        environments,
        folders,
        requests,
        variables,
        executions,
        outputs,
        selected_by,
    })
}
