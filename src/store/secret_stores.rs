//! Connections to secret stores.

use entity::secret_store::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};

use super::{Db, from_json, from_word, insert_all};
use crate::model::{Result, Sealed, SecretStore, Uuid, json};

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<SecretStore>> {
    let row = Entity::find_by_id(id).one(db).await?;
    row.map(from_row).transpose()
}

/// Oldest first.
pub async fn list(db: &impl Db, workspace: Uuid) -> Result<Vec<SecretStore>> {
    let rows = Entity::find()
        .filter(Column::WorkspaceId.eq(workspace))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

pub async fn insert(db: &impl Db, store: &SecretStore) -> Result<()> {
    insert_all::<Entity>(db, std::iter::once(to_row(store))).await
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

fn from_row(row: Model) -> Result<SecretStore> {
    Ok(SecretStore {
        id: row.id,
        workspace_id: row.workspace_id,
        kind: from_word(&row.kind)?,
        settings: from_json(&row.settings)?,
        credential: Sealed(row.credential),
        created_at: row.created_at,
    })
}

fn to_row(store: &SecretStore) -> Model {
    Model {
        id: store.id,
        workspace_id: store.workspace_id,
        kind: json::word(&store.kind),
        settings: json::text(&store.settings),
        credential: store.credential.0.clone(),
        created_at: store.created_at,
    }
}
