//! How a request proves who sends it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    input::{AuthFields, ClientCertificateFields},
    oauth1::OAuth1,
    signing::{HmacAuth, JwtAuth},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", from = "AuthFields")]
#[schema(as = SavedAuth)]
pub enum Auth {
    /// The nearest folder that sets one, then the project.
    Inherit {},
    None {},
    Bearer {
        token: String,
    },
    Basic(Login),
    ApiKey(ApiKey),
    Digest(Login),
    Oauth1(Box<OAuth1>),
    Oauth2(Box<OAuth>),
    AwsSigV4(Box<AwsKeys>),
    Hmac(Box<HmacAuth>),
    Jwt(Box<JwtAuth>),
}

impl Default for Auth {
    fn default() -> Self {
        Self::Inherit {}
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Login {
    pub username: String,
    pub password: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct ApiKey {
    pub name: String,
    pub value: String,
    #[serde(rename = "in")]
    pub place: KeyPlace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum KeyPlace {
    #[default]
    Header,
    Query,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OAuth {
    pub grant: Grant,
    pub token_url: String,
    /// For `authorizationCode`: where the browser is sent.
    pub auth_url: String,
    pub client_id: String,
    pub client_secret: String,
    pub client_auth: ClientAuth,
    pub scope: String,
    pub audience: String,
    /// For `password`.
    pub username: String,
    /// For `password`.
    pub password: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Grant {
    #[default]
    ClientCredentials,
    Password,
    /// Always with PKCE.
    AuthorizationCode,
}

/// Where the client's id and secret go in a token call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ClientAuth {
    #[default]
    Basic,
    Body,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AwsKeys {
    pub access_key: String,
    pub secret_key: String,
    pub session_token: String,
    pub region: String,
    pub service: String,
}

/// PEM for mutual TLS, normally as placeholders for secret variables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(from = "ClientCertificateFields")]
#[schema(as = SavedClientCertificate)]
pub struct ClientCertificate {
    pub certificate: String,
    pub key: String,
}

/// A field of an auth that holds a credential.
pub struct AuthCredential<'a> {
    /// A name for the secret variable that the credential would move to.
    pub variable_name: &'static str,
    pub text: &'a mut String,
}

impl<'a> AuthCredential<'a> {
    fn new(variable_name: &'static str, text: &'a mut String) -> Self {
        Self {
            variable_name,
            text,
        }
    }
}

impl Auth {
    pub fn inherits(&self) -> bool {
        matches!(self, Self::Inherit {})
    }

    /// Its `type`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Inherit {} => "inherit",
            Self::None {} => "none",
            Self::Bearer { .. } => "bearer",
            Self::Basic(_) => "basic",
            Self::ApiKey(_) => "apiKey",
            Self::Digest(_) => "digest",
            Self::Oauth1(_) => "oauth1",
            Self::Oauth2(_) => "oauth2",
            Self::AwsSigV4(_) => "awsSigV4",
            Self::Hmac(_) => "hmac",
            Self::Jwt(_) => "jwt",
        }
    }

    pub fn credentials_mut(&mut self) -> Vec<AuthCredential<'_>> {
        match self {
            Self::Inherit {} | Self::None {} => Vec::new(),
            Self::Bearer { token } => vec![AuthCredential::new("authToken", token)],
            Self::Basic(login) | Self::Digest(login) => {
                vec![AuthCredential::new("authPassword", &mut login.password)]
            }
            Self::ApiKey(key) => vec![AuthCredential::new("authKey", &mut key.value)],
            Self::Oauth1(oauth) => vec![
                AuthCredential::new("authConsumerSecret", &mut oauth.consumer_secret),
                AuthCredential::new("authToken", &mut oauth.token),
                AuthCredential::new("authTokenSecret", &mut oauth.token_secret),
                AuthCredential::new("authSigningKey", &mut oauth.private_key),
            ],
            Self::Oauth2(oauth) => vec![
                AuthCredential::new("authClientSecret", &mut oauth.client_secret),
                AuthCredential::new("authPassword", &mut oauth.password),
            ],
            Self::AwsSigV4(keys) => vec![
                AuthCredential::new("authSecretKey", &mut keys.secret_key),
                AuthCredential::new("authSessionToken", &mut keys.session_token),
            ],
            Self::Hmac(hmac) => vec![AuthCredential::new("authSigningKey", &mut hmac.key)],
            Self::Jwt(jwt) => vec![AuthCredential::new("authSigningKey", &mut jwt.key)],
        }
    }
}
