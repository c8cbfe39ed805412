//! A workspace's connections to secret stores. Their credentials go in and never come out.

use serde::Deserialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::service::{
    App,
    access::{Access, Granted, Guarded, Own, Reach, within},
};
use crate::{
    engine::Keyring,
    model::{
        AuditAction, AuditTarget, Caller, Error, List, MASK, Result, SecretStore, StoreKind,
        StoreSettings, Thing, Uuid, Workspace, json, name, new_id, now, require,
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

impl Guarded for SecretStore {
    const NOUN: &str = "secret store";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::secret_stores::find(app.store.read(), id).await?;
        within(app, caller, found.map(|store| (store.workspace_id, store))).await
    }
}

fn check_url(field: &str, text: &str) -> Result<()> {
    let sound = |url: url::Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none()
    };
    require!(
        text.parse().is_ok_and(sound),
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

fn build(access: &Access<Own>, id: Uuid, input: SecretStoreFields) -> Result<SecretStore> {
    let (kind, settings, credential) = match input {
        SecretStoreFields::Vault {
            url,
            token,
            namespace,
        } => {
            check_url("url", &url)?;
            check_credential("token", &token)?;
            (
                StoreKind::Vault,
                StoreSettings {
                    url: Some(url.trim().into()),
                    namespace,
                    ..Default::default()
                },
                token,
            )
        }
        SecretStoreFields::AwsSm {
            access_key,
            secret_key,
            session_token,
            endpoint,
        } => {
            let endpoint = endpoint.filter(|url| !url.is_empty());
            endpoint
                .as_deref()
                .map(|url| check_url("endpoint", url))
                .transpose()?;
            check_credential("accessKey", &access_key)?;
            check_credential("secretKey", &secret_key)?;
            let lines = format!(
                "{}\n{}",
                secret_key.trim(),
                session_token.unwrap_or_default().trim()
            );
            (
                StoreKind::AwsSm,
                StoreSettings {
                    access_key: Some(access_key.trim().into()),
                    endpoint,
                    ..Default::default()
                },
                lines.into(),
            )
        }
    };
    let credential = access.app.engine.keyring.seal(&credential.into(), id);
    Ok(SecretStore {
        id,
        workspace_id: access.scope.workspace_id,
        kind,
        settings,
        credential,
        created_at: now(),
    })
}

pub async fn create(
    workspace: Granted<Thing<Workspace>, Own>,
    input: json::Object,
) -> Result<SecretStore> {
    save(
        &workspace,
        build(&workspace, new_id(), json::typed(input)?)?,
    )
    .await
}

pub async fn replace(old: Granted<SecretStore, Own>, input: json::Object) -> Result<SecretStore> {
    save(&old, build(&old, old.thing.id, json::typed(input)?)?).await
}

async fn save(access: &Access<Own>, connection: SecretStore) -> Result<SecretStore> {
    let tx = access.begin_edit().await?;
    store::secret_stores::delete(&tx, connection.id).await?;
    store::secret_stores::insert(&tx, &connection)
        .await
        .map_err(|error| match error {
            Error::Conflict(_) => Error::Conflict(
                "This workspace already has a store of that `kind`. Replace or delete it.".into(),
            ),
            other => other,
        })?;
    access
        .audit(
            &tx,
            AuditAction::SecretStoreSet,
            AuditTarget::new(connection.id, format!("{:?}", connection.kind)),
        )
        .await?;
    tx.commit().await?;
    Ok(connection)
}

pub async fn list(workspace: Granted<Thing<Workspace>, Own>) -> Result<List<SecretStore>> {
    Ok(List {
        items: store::secret_stores::list(workspace.app.store.read(), workspace.scope.id).await?,
    })
}

pub async fn delete(connection: Granted<SecretStore, Own>) -> Result<()> {
    let tx = connection.begin_edit().await?;
    store::secret_stores::delete(&tx, connection.thing.id).await?;
    connection
        .audit(
            &tx,
            AuditAction::SecretStoreDelete,
            AuditTarget::new(connection.thing.id, format!("{:?}", connection.thing.kind)),
        )
        .await?;
    tx.commit().await
}

/// Gives the copy of a workspace the connections that its external secrets need.
pub(in crate::service) async fn copy(
    tx: &Tx,
    keyring: &Keyring,
    from: Uuid,
    to: Uuid,
) -> Result<()> {
    for old in store::secret_stores::list(tx, from).await? {
        let id = new_id();
        let credential = keyring.seal(&keyring.open(&old.credential, old.id)?, id);
        store::secret_stores::insert(
            tx,
            &SecretStore {
                id,
                workspace_id: to,
                credential,
                ..old
            },
        )
        .await?;
    }
    Ok(())
}
