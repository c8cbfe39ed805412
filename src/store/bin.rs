//! The bin. [`super::scopes::hidden`] says how the things in it are kept out of other queries.

use entity::{
    bin_entry::{Column, Entity, Model},
    binned_scope, scope,
};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select, sea_query::Expr,
};

use super::{
    Db, from_json, from_word, insert_all, insert_one, members,
    scopes::{Part, part::dependent_ids},
    variables, word,
};
use crate::model::{BinEntry, DateTime, Kind, Meta, Result, ThingKind, Uuid, json};

/// Which entries to list.
#[derive(Clone, Copy)]
pub enum BinOf {
    /// All that was deleted inside it.
    Workspace(Uuid),
    /// The deleted workspaces that an account owns.
    Owner(Uuid),
    /// All deleted workspaces.
    Server,
}

pub async fn put_scope(db: &impl Db, entry: &BinEntry, meta: &Meta) -> Result<()> {
    let mut hidden_ids = vec![meta.id];
    if meta.kind == Kind::Folder {
        hidden_ids = folders_from(db, meta).await?;
    }

    let marks = hidden_ids.into_iter().map(|id| binned_scope::Model {
        id,
        root_id: meta.id,
    });
    insert_all::<binned_scope::Entity>(db, marks).await?;
    insert(db, entry).await
}

/// A folder and those below it.
async fn folders_from(db: &impl Db, root: &Meta) -> Result<Vec<Uuid>> {
    let query = scope::Entity::find()
        .select_only()
        .column(scope::Column::Id)
        .filter(Part::Whole(root).condition())
        .filter(scope::Column::Kind.eq(Kind::Folder.noun()));
    Ok(query.into_tuple().all(db).await?)
}

pub async fn put_variable(db: &impl Db, entry: &BinEntry) -> Result<()> {
    variables::free_name(db, entry.id).await?;
    insert(db, entry).await
}

async fn insert(db: &impl Db, entry: &BinEntry) -> Result<()> {
    insert_one::<Entity>(db, to_row(entry)).await
}

/// Makes a thing visible again, and says whether it could still be restored.
pub async fn take_out(db: &impl Db, id: Uuid) -> Result<bool> {
    let removed = Entity::delete_many()
        .filter(Column::Id.eq(id))
        .filter(Column::Discarded.eq(false))
        .exec(db)
        .await?;
    if removed.rows_affected == 0 {
        return Ok(false);
    }

    binned_scope::Entity::delete_many()
        .filter(binned_scope::Column::RootId.eq(id))
        .exec(db)
        .await?;
    Ok(true)
}

fn restorable() -> Select<Entity> {
    Entity::find().filter(Column::Discarded.eq(false))
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<BinEntry>> {
    let row = restorable().filter(Column::Id.eq(id)).one(db).await?;
    row.map(from_row).transpose()
}

/// Newest first. `before` is an entry's `order_id`.
pub async fn list(
    db: &impl Db,
    of: BinOf,
    before: Option<Uuid>,
    limit: u64,
) -> Result<Vec<BinEntry>> {
    let is_workspace = Column::Kind.eq(word(ThingKind::Workspace));
    let query = match of {
        BinOf::Workspace(id) => restorable().filter(Column::WorkspaceId.eq(id)),
        BinOf::Owner(account) => restorable()
            .filter(is_workspace)
            .filter(Column::WorkspaceId.in_subquery(members::owned_by(account))),
        BinOf::Server => restorable().filter(is_workspace),
    };

    let rows = query
        .filter(Column::OrderId.lt(before.unwrap_or(Uuid::max())))
        .order_by_desc(Column::OrderId)
        .limit(limit)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

/// The libraries in a workspace's bin.
pub async fn libraries(db: &impl Db, workspace: Uuid) -> Result<Vec<BinEntry>> {
    let rows = restorable()
        .filter(Column::WorkspaceId.eq(workspace))
        .filter(Column::Kind.eq(word(ThingKind::Library)))
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

/// The outermost deleted thing that an entry's thing would return into.
pub async fn deleted_holder(db: &impl Db, entry: &BinEntry) -> Result<Option<BinEntry>> {
    let parent = scope::Entity::find_by_id(entry.scope_id)
        .select_only()
        .column(scope::Column::ParentId);
    let parent: Option<Option<Uuid>> = parent.into_tuple().one(db).await?;

    let holders = [
        Some(entry.workspace_id),
        entry.project_id,
        parent.flatten(),
        Some(entry.scope_id),
    ];
    for holder in holders.into_iter().flatten().filter(|id| *id != entry.id) {
        if let Some(mark) = binned_scope::Entity::find_by_id(holder).one(db).await? {
            let root = Entity::find_by_id(mark.root_id).one(db).await?;
            return root.map(from_row).transpose();
        }
    }
    Ok(None)
}

/// Ends the chance to restore a thing, and with it all that could only return into it.
pub async fn discard(db: &impl Db, entry: &BinEntry) -> Result<()> {
    let is_discarded = match entry.kind {
        ThingKind::Variable => Column::Id.eq(entry.id),
        kind => Column::ScopeId.in_subquery(dependent_ids(entry.id, kind)),
    };
    discard_where(db, is_discarded).await
}

pub async fn discard_older_than(db: &impl Db, time: DateTime) -> Result<()> {
    discard_where(db, Column::DeletedAt.lte(time)).await
}

async fn discard_where(db: &impl Db, condition: Expr) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::Discarded, Expr::value(true))
        .filter(Column::Discarded.eq(false))
        .filter(condition)
        .exec(db)
        .await?;
    Ok(())
}

/// The next entry to purge. It is the newest, which takes with it any that it holds.
pub async fn next_discarded(db: &impl Db) -> Result<Option<BinEntry>> {
    let row = Entity::find()
        .filter(Column::Discarded.eq(true))
        .order_by_desc(Column::OrderId)
        .one(db)
        .await?;
    row.map(from_row).transpose()
}

fn to_row(entry: &BinEntry) -> Model {
    Model {
        id: entry.id,
        order_id: entry.order_id,
        kind: word(entry.kind),
        scope_id: entry.scope_id,
        workspace_id: entry.workspace_id,
        project_id: entry.project_id,
        name: entry.name.clone(),
        place: entry.place.clone(),
        actor: entry.actor.clone(),
        by_owner: entry.by_owner,
        deleted_at: entry.deleted_at,
        discarded: false,
        unlinked: json::text(&entry.unlinked),
    }
}

fn from_row(row: Model) -> Result<BinEntry> {
    Ok(BinEntry {
        id: row.id,
        order_id: row.order_id,
        kind: from_word(&row.kind)?,
        scope_id: row.scope_id,
        workspace_id: row.workspace_id,
        project_id: row.project_id,
        name: row.name,
        place: row.place,
        actor: row.actor,
        by_owner: row.by_owner,
        deleted_at: row.deleted_at,
        unlinked: from_json(&row.unlinked)?,
    })
}
