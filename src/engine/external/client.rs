//! Reads from a store of any kind, and signs in to it when that is needed.

use std::{path::PathBuf, sync::Arc};

use super::{
    aws,
    aws_chain::CredentialChain,
    azure,
    connection::Connection,
    error::StoreError,
    tokens::{Issued, Token, Tokens, Wanted},
    vault,
};
use crate::{
    engine::{
        http::Transport,
        secrets::{Keyring, Secret},
        variables::Unavailable,
    },
    model::{Reference, SecretStore, StoreAuth, StoreTest, limits},
};

pub struct StoreClient {
    transport: Arc<Transport>,
    keyring: Arc<Keyring>,
    tokens: Tokens,
    kubernetes_token_file: Option<PathBuf>,
    aws_chain: CredentialChain,
}

impl StoreClient {
    pub fn new(transport: Arc<Transport>, keyring: Arc<Keyring>) -> Self {
        Self {
            kubernetes_token_file: transport.kubernetes_token_file().map(PathBuf::from),
            aws_chain: CredentialChain::new(transport.for_credential_chain()),
            tokens: Tokens::default(),
            transport,
            keyring,
        }
    }

    /// The whole secret, whatever key the reference names.
    pub(super) async fn read(
        &self,
        store: &SecretStore,
        reference: &Reference<'_>,
    ) -> Result<Secret, Unavailable> {
        let mut connection = self.connect(store)?;
        let token = self.token(&mut connection, Wanted::Any).await?;
        let mut document = read_with(&connection, &token, reference).await;

        if matches!(document, Err(StoreError::TokenRefused { .. })) && signs_in(store.auth) {
            let wanted = Wanted::OtherThan(&token);
            let token = self.token(&mut connection, wanted).await?;
            document = read_with(&connection, &token, reference).await;
        }
        document.map_err(|error| connection.masked(&error))
    }

    /// Asks a store whether it takes the credential, and reads none of its secrets.
    pub async fn test(&self, store: &SecretStore) -> StoreTest {
        match Box::pin(self.try_credential(store)).await {
            Ok(()) => StoreTest {
                ok: true,
                message: format!("{} accepts the credential.", store.kind.title()),
            },
            Err(Unavailable(cause)) => StoreTest {
                ok: false,
                message: format!("The test failed: {cause}."),
            },
        }
    }

    async fn try_credential(&self, store: &SecretStore) -> Result<(), Unavailable> {
        let mut connection = self.connect(store)?;
        let token = self.token(&mut connection, Wanted::New).await?;

        let tried = match &*token {
            Token::Vault(token) if store.auth == StoreAuth::Token => {
                vault::try_token(&connection, token).await
            }
            Token::Aws(keys) => aws::try_keys(&connection, keys).await,
            // The store has just issued it.
            Token::Vault(_) | Token::Azure(_) => Ok(()),
        };
        tried.map_err(|error| connection.masked(&error))
    }

    fn connect<'a>(&'a self, store: &'a SecretStore) -> Result<Connection<'a>, Unavailable> {
        match self.keyring.open(&store.credential, store.id) {
            Ok(credential) => Ok(Connection::new(&self.transport, store, credential)),
            Err(_) => Err(Unavailable("the store's credential is damaged".into())),
        }
    }

    async fn token(
        &self,
        connection: &mut Connection<'_>,
        wanted: Wanted<'_>,
    ) -> Result<Arc<Token>, Unavailable> {
        let store = connection.store;
        let sign_in = async {
            let issued = Box::pin(self.sign_in(connection)).await;
            issued.map_err(|error| connection.masked(&error))
        };
        let token = self.tokens.get(store, wanted, sign_in).await?;

        for secret in token.secrets() {
            connection.hide(secret);
        }
        Ok(token)
    }

    async fn sign_in(&self, connection: &mut Connection<'_>) -> Result<Issued, StoreError> {
        match connection.store.auth {
            StoreAuth::Token => {
                let token = Token::Vault(connection.credential().into());
                Ok(Issued::new(token, None))
            }
            StoreAuth::Keys => {
                let keys = Token::Aws(aws::stored_keys(connection));
                Ok(Issued::new(keys, None))
            }
            StoreAuth::Approle => vault::sign_in_with_approle(connection).await,
            StoreAuth::Kubernetes => {
                let own_token = self.kubernetes_token().await?;
                connection.hide(&own_token);
                vault::sign_in_with_kubernetes(connection, &own_token).await
            }
            StoreAuth::Chain => self.aws_chain.sign_in(connection).await,
            StoreAuth::ClientSecret => azure::sign_in(connection).await,
        }
    }

    /// Kubernetes replaces the file's token before it expires, so it is read for each sign-in.
    async fn kubernetes_token(&self) -> Result<Secret, StoreError> {
        let Some(file) = &self.kubernetes_token_file else {
            return Err(StoreError::NoKubernetesToken(std::io::ErrorKind::NotFound));
        };
        match tokio::fs::read_to_string(file).await {
            Ok(text) => Ok(Secret::from(text).expose().trim().into()),
            Err(error) => Err(StoreError::NoKubernetesToken(error.kind())),
        }
    }
}

/// False if the stored credential is itself what a call carries.
fn signs_in(auth: StoreAuth) -> bool {
    !matches!(auth, StoreAuth::Token | StoreAuth::Keys)
}

async fn read_with(
    connection: &Connection<'_>,
    token: &Token,
    reference: &Reference<'_>,
) -> Result<Secret, StoreError> {
    let document = match token {
        Token::Vault(token) => vault::read(connection, token, reference).await?,
        Token::Aws(keys) => aws::read(connection, keys, reference).await?,
        Token::Azure(token) => azure::read(connection, token, reference).await?,
    };
    if document.size() > limits::VALUE {
        return Err(StoreError::TooLarge);
    }
    Ok(document)
}
