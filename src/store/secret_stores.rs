//! Connections to secret stores.

use entity::secret_store::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use serde::{Deserialize, Serialize};

use super::{Db, from_json, from_word, insert_one};
use crate::model::{Result, Sealed, SecretStore, StoreAuth, StoreSettings, Uuid, json};

/// The column `settings`.
#[derive(Serialize, Deserialize)]
struct StoredSettings {
    /// The first release had one way for each kind, and stored none.
    auth: Option<StoreAuth>,
    #[serde(flatten)]
    settings: StoreSettings,
}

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

/// Those of every workspace, oldest first.
pub async fn loans(db: &impl Db) -> Result<Vec<SecretStore>> {
    let rows = Entity::find().order_by_asc(Column::Id).all(db).await?;
    let mut stores: Vec<_> = rows.into_iter().map(from_row).collect::<Result<_>>()?;
    stores.retain(SecretStore::is_loan);
    Ok(stores)
}

pub async fn insert(db: &impl Db, store: &SecretStore) -> Result<()> {
    insert_one::<Entity>(db, to_row(store)).await
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

fn from_row(row: Model) -> Result<SecretStore> {
    let kind = from_word(&row.kind)?;
    let StoredSettings { auth, settings } = from_json(&row.settings)?;
    Ok(SecretStore {
        id: row.id,
        workspace_id: row.workspace_id,
        kind,
        auth: auth.unwrap_or(StoreAuth::usual_for(kind)),
        settings,
        credential: Sealed(row.credential),
        created_at: row.created_at,
    })
}

fn to_row(store: &SecretStore) -> Model {
    let settings = StoredSettings {
        auth: Some(store.auth),
        settings: store.settings.clone(),
    };
    Model {
        id: store.id,
        workspace_id: store.workspace_id,
        kind: json::word(&store.kind),
        settings: json::text(&settings),
        credential: store.credential.0.clone(),
        created_at: store.created_at,
    }
}
