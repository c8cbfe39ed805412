//! Connections to secret stores.

use entity::secret_store::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};

use super::{Db, from_json, from_word, insert_all, word};
use crate::model::{Result, Sealed, SecretStore, Uuid, json};

fn from_row(
    Model {
        id,
        workspace_id,
        kind,
        settings,
        credential,
        created_at,
    }: Model,
) -> Result<SecretStore> {
    let (kind, settings) = (from_word(&kind)?, from_json(&settings)?);
    Ok(SecretStore {
        id,
        workspace_id,
        kind,
        settings,
        credential: Sealed(credential),
        created_at,
    })
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<SecretStore>> {
    Entity::find_by_id(id)
        .one(db)
        .await?
        .map(from_row)
        .transpose()
}

pub async fn list(db: &impl Db, workspace: Uuid) -> Result<Vec<SecretStore>> {
    let rows = Entity::find()
        .filter(Column::WorkspaceId.eq(workspace))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

pub async fn insert(db: &impl Db, store: &SecretStore) -> Result<()> {
    let SecretStore {
        id,
        workspace_id,
        kind,
        settings,
        credential,
        created_at,
    } = store.clone();
    let row = Model {
        id,
        workspace_id,
        kind: word(kind),
        settings: json::text(&settings),
        credential: credential.0,
        created_at,
    };
    insert_all::<Entity>(db, [row].into_iter()).await
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
