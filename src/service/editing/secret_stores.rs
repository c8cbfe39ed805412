//! A workspace's connections to secret stores. Their credentials go in and never come out.

use serde::Deserialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::{
    engine::{Keyring, Secret},
    model::{
        AuditAction, AuditTarget, Caller, List, MASK, Result, SecretStore, StoreKind,
        StoreSettings, StoreTest, Thing, Uuid, Workspace, name, new_id, now, require,
    },
    service::{
        App,
        access::{Access, Granted, Guarded, Own, Reach, within},
    },
    store::{self, Tx},
};

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum SecretStoreFields {
    Vault {
        url: String,
        #[schema(value_type = String)]
        token: Zeroizing<String>,
        namespace: Option<String>,
    },
    #[serde(rename_all = "camelCase")]
    AwsSm {
        access_key: String,
        #[schema(value_type = String)]
        secret_key: Zeroizing<String>,
        #[schema(value_type = Option<String>)]
        session_token: Option<Zeroizing<String>>,
        endpoint: Option<String>,
    },
}

impl SecretStoreFields {
    fn check(&self) -> Result<()> {
        match self {
            Self::Vault { url, token, .. } => {
                check_url("url", url)?;
                check_credential("token", token)
            }
            Self::AwsSm {
                access_key,
                secret_key,
                endpoint,
                ..
            } => {
                if let Some(endpoint) = endpoint
                    && !endpoint.is_empty()
                {
                    check_url("endpoint", endpoint)?;
                }
                check_credential("accessKey", access_key)?;
                check_credential("secretKey", secret_key)
            }
        }
    }

    fn kind(&self) -> StoreKind {
        match self {
            Self::Vault { .. } => StoreKind::Vault,
            Self::AwsSm { .. } => StoreKind::AwsSm,
        }
    }

    /// The part that is shown again.
    fn settings(&self) -> StoreSettings {
        match self {
            Self::Vault { url, namespace, .. } => StoreSettings {
                url: Some(url.trim().to_owned()),
                namespace: namespace.clone(),
                ..StoreSettings::default()
            },
            Self::AwsSm {
                access_key,
                endpoint,
                ..
            } => StoreSettings {
                access_key: Some(access_key.trim().to_owned()),
                endpoint: endpoint.clone().filter(|url| !url.is_empty()),
                ..StoreSettings::default()
            },
        }
    }

    /// The part that is sealed. For AWS it is the secret key and the session token, a line each.
    fn into_credential(self) -> Secret {
        match self {
            Self::Vault { token, .. } => token.into(),
            Self::AwsSm {
                secret_key,
                session_token,
                ..
            } => {
                let session_token = session_token.unwrap_or_default();
                format!("{}\n{}", secret_key.trim(), session_token.trim()).into()
            }
        }
    }
}

fn check_url(field: &str, text: &str) -> Result<()> {
    let is_sound = url::Url::parse(text).is_ok_and(|url| {
        let has_user_info = !url.username().is_empty() || url.password().is_some();
        matches!(url.scheme(), "http" | "https") && !has_user_info
    });
    require!(
        is_sound,
        "`{field}` must be an http or https URL with no user or password."
    );
    Ok(())
}

fn check_credential(field: &str, text: &str) -> Result<()> {
    let text = text.trim();
    require!(
        !text.is_empty() && text != MASK && !text.contains(char::is_control),
        "`{field}` must be one line of text, and not the mask."
    );
    name::check_value(field, text.len())
}

impl Guarded for SecretStore {
    const NOUN: &str = "secret store";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::secret_stores::find(app.store.read(), id).await?;
        let held = found.map(|connection| (connection.workspace_id, connection));
        within(app, caller, held, |_, _| true).await
    }
}

pub async fn create(
    workspace: Granted<Thing<Workspace>, Own>,
    fields: SecretStoreFields,
) -> Result<SecretStore> {
    save(&workspace, new_id(), fields).await
}

pub async fn replace(
    old: Granted<SecretStore, Own>,
    fields: SecretStoreFields,
) -> Result<SecretStore> {
    save(&old, old.thing.id, fields).await
}

/// Stores a connection under `id`, in place of any that has that id.
async fn save(access: &Access<Own>, id: Uuid, fields: SecretStoreFields) -> Result<SecretStore> {
    fields.check()?;
    let keyring = access.app.engine.keyring();
    let connection = SecretStore {
        id,
        workspace_id: access.scope.workspace_id,
        kind: fields.kind(),
        settings: fields.settings(),
        credential: keyring.seal(&fields.into_credential(), id),
        created_at: now(),
    };

    let tx = access.begin_edit().await?;
    store::secret_stores::delete(&tx, id).await?;
    let inserted = store::secret_stores::insert(&tx, &connection).await;
    inserted.map_err(|error| {
        let message = "This workspace already has a store of that `kind`. Replace or delete it.";
        error.explain_conflict(message)
    })?;

    access
        .audit(&tx, AuditAction::SecretStoreSet, audit_target(&connection))
        .await?;
    tx.commit().await?;
    Ok(connection)
}

pub async fn list(workspace: Granted<Thing<Workspace>, Own>) -> Result<List<SecretStore>> {
    let items = store::secret_stores::list(workspace.app.store.read(), workspace.scope.id).await?;
    Ok(List { items })
}

pub async fn test(granted: Granted<SecretStore, Own>) -> StoreTest {
    granted.app.engine.test_store(&granted.thing).await
}

pub async fn delete(granted: Granted<SecretStore, Own>) -> Result<()> {
    let connection = &granted.thing;

    let tx = granted.begin_edit().await?;
    store::secret_stores::delete(&tx, connection.id).await?;
    granted
        .audit(
            &tx,
            AuditAction::SecretStoreDelete,
            audit_target(connection),
        )
        .await?;
    tx.commit().await
}

fn audit_target(connection: &SecretStore) -> AuditTarget {
    let name = match connection.kind {
        StoreKind::Vault => "Vault",
        StoreKind::AwsSm => "AwsSm",
    };
    AuditTarget::new(connection.id, name)
}

/// Gives the copy of a workspace the connections that its external secrets need.
pub(super) async fn copy(
    tx: &Tx,
    keyring: &Keyring,
    from_workspace: Uuid,
    to_workspace: Uuid,
) -> Result<()> {
    for mut connection in store::secret_stores::list(tx, from_workspace).await? {
        let old_id = connection.id;
        connection.id = new_id();
        connection.workspace_id = to_workspace;
        connection.credential = keyring.reseal(&connection.credential, old_id, connection.id)?;
        store::secret_stores::insert(tx, &connection).await?;
    }
    Ok(())
}
