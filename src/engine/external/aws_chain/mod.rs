//! The server's own AWS identity, found as AWS's tools find it: in the environment, a profile, a web
//! identity, a container's endpoint or the instance's metadata.

mod context;

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use reqsign_aws_v4::{
    AssumeRoleCredentialProvider, Credential, DefaultCredentialProvider, RequestSigner,
    StaticCredentialProvider,
};
use reqsign_core::{Context, ProvideCredential, Signer};

use self::context::Calls;
use super::{
    aws::{AwsKeys, home_region},
    connection::Connection,
    error::StoreError,
    tokens::{Issued, Token},
};
use crate::{engine::http::Transport, model::SecretStore};

/// Keys that do not expire are looked up again after this, since their file may have changed.
const LIFETIME_OF_LASTING_KEYS: Duration = Duration::from_secs(15 * 60);

pub struct CredentialChain {
    /// It may reach a metadata address, so it must get no URL but the operator's and AWS's own.
    transport: Arc<Transport>,
}

impl CredentialChain {
    pub fn new(transport: Transport) -> Self {
        let transport = Arc::new(transport);
        Self { transport }
    }

    pub async fn sign_in(&self, connection: &mut Connection<'_>) -> Result<Issued, StoreError> {
        let calls = Calls::new(self.transport.clone());
        let context = context::with(calls.clone());

        // The library's messages may quote a file or a token that is not known here, and so could not
        // be masked.
        let mut credential = match chain(&context).provide_credential(&context).await {
            Ok(Some(credential)) => credential,
            Ok(None) => return Err(no_identity(&calls, "no source of the chain has any".into())),
            Err(error) => return Err(no_identity(&calls, error.kind().to_string())),
        };

        let store = connection.store;
        if let Some(role) = &store.settings.role {
            for secret in keys_of(&credential).secrets() {
                connection.hide(secret);
            }
            let assumed = assume(&context, &credential, role, store).await;
            credential = assumed.map_err(|error| {
                StoreError::RoleRefused(calls.unreachable().unwrap_or(error.to_string()))
            })?;
        }

        let keys = Token::Aws(keys_of(&credential));
        Ok(Issued::new(keys, Some(lifetime_of(&credential))))
    }
}

/// The library goes on after a source that fails. A pod or task whose own role is refused must not
/// act as the machine that it runs on.
fn chain(context: &Context) -> DefaultCredentialProvider {
    let is_set = |name: &str| context.env_var(name).is_some_and(|text| !text.is_empty());
    let mut builder = DefaultCredentialProvider::builder();

    if is_set("AWS_WEB_IDENTITY_TOKEN_FILE") {
        builder = builder.no_ecs().no_imds();
    }
    if is_set("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI")
        || is_set("AWS_CONTAINER_CREDENTIALS_FULL_URI")
    {
        builder = builder.no_imds();
    }
    builder.build()
}

fn no_identity(calls: &Calls, otherwise: String) -> StoreError {
    StoreError::NoAwsIdentity(calls.last_failure().unwrap_or(otherwise))
}

/// The session's name tells AWS's own log which workspace read a secret.
async fn assume(
    context: &Context,
    own: &Credential,
    role: &str,
    store: &SecretStore,
) -> reqsign_core::Result<Credential> {
    let mut source = StaticCredentialProvider::new(&own.access_key_id, &own.secret_access_key);
    if let Some(session_token) = &own.session_token {
        source = source.with_session_token(session_token);
    }
    let region = home_region(store);
    let signer = Signer::new(context.clone(), source, RequestSigner::new("sts", &region));

    let provider = AssumeRoleCredentialProvider::new(role.to_owned(), signer)
        .with_role_session_name(format!("hushpost-{}", store.workspace_id))
        .with_region(region)
        .with_regional_sts_endpoint();
    let assumed = provider.provide_credential(context).await?;
    assumed.ok_or_else(|| reqsign_core::Error::unexpected("STS gave no keys"))
}

fn keys_of(credential: &Credential) -> AwsKeys {
    let session_token = credential.session_token.as_deref().unwrap_or_default();
    AwsKeys {
        access_key: credential.access_key_id.as_str().into(),
        secret_key: credential.secret_access_key.as_str().into(),
        session_token: session_token.into(),
    }
}

fn lifetime_of(credential: &Credential) -> Duration {
    let Some(end) = credential.expires_in else {
        return LIFETIME_OF_LASTING_KEYS;
    };
    let left = end.as_system_time().duration_since(SystemTime::now());
    left.unwrap_or_default()
}
