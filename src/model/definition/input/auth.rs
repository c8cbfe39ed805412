//! The input forms of an auth and a client certificate.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::model::{
    ApiKey, Auth, AwsKeys, ClientAuth, ClientCertificate, Grant, HmacAlgorithm, HmacAuth,
    JwtAlgorithm, JwtAuth, KeyPlace, Login, OAuth, OAuth1, OAuth1Method, OAuth1Place,
    SignatureEncoding,
};

#[derive(Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = Auth)]
pub(in crate::model::definition) enum AuthFields {
    /// The nearest folder that sets one, then the project.
    Inherit {},
    None {},
    Bearer {
        #[serde(default)]
        token: String,
    },
    Basic {
        #[serde(default)]
        username: String,
        #[serde(default)]
        password: String,
    },
    ApiKey {
        #[serde(default)]
        name: String,
        #[serde(default)]
        value: String,
        #[serde(default, rename = "in")]
        place: KeyPlace,
    },
    Digest {
        #[serde(default)]
        username: String,
        #[serde(default)]
        password: String,
    },
    #[serde(rename_all = "camelCase")]
    Oauth1 {
        #[serde(default)]
        signature_method: OAuth1Method,
        #[serde(default)]
        consumer_key: String,
        #[serde(default)]
        consumer_secret: String,
        #[serde(default)]
        token: String,
        #[serde(default)]
        token_secret: String,
        /// For the RSA methods, in PEM. It takes the place of the two secrets.
        #[serde(default)]
        private_key: String,
        #[serde(default, rename = "in")]
        place: OAuth1Place,
        /// Sent only in the header.
        #[serde(default)]
        realm: String,
        #[serde(default)]
        callback: String,
        #[serde(default)]
        verifier: String,
        /// Signs a body that is not a form too, through `oauth_body_hash`.
        #[serde(default)]
        body_hash: bool,
        /// The default is `1.0`. Empty sends none.
        #[serde(default = "OAuth1::usual_version")]
        version: String,
        /// Empty sends the time.
        #[serde(default)]
        timestamp: String,
        /// Empty sends a new one each time.
        #[serde(default)]
        nonce: String,
    },
    #[serde(rename_all = "camelCase")]
    Oauth2 {
        #[serde(default)]
        grant: Grant,
        #[serde(default)]
        token_url: String,
        /// For `authorizationCode`: where the browser is sent.
        #[serde(default)]
        auth_url: String,
        #[serde(default)]
        client_id: String,
        #[serde(default)]
        client_secret: String,
        #[serde(default)]
        client_auth: ClientAuth,
        #[serde(default)]
        scope: String,
        #[serde(default)]
        audience: String,
        /// For `password`.
        #[serde(default)]
        username: String,
        /// For `password`.
        #[serde(default)]
        password: String,
    },
    #[serde(rename_all = "camelCase")]
    AwsSigV4 {
        #[serde(default)]
        access_key: String,
        #[serde(default)]
        secret_key: String,
        #[serde(default)]
        session_token: String,
        #[serde(default)]
        region: String,
        #[serde(default)]
        service: String,
    },
    Hmac {
        #[serde(default)]
        key: String,
        #[serde(default)]
        algorithm: HmacAlgorithm,
        /// May also use `{{$request.method}}`, `.path`, `.query` and `.body`. The default is the body.
        #[serde(default = "HmacAuth::usual_message")]
        message: String,
        #[serde(default)]
        encoding: SignatureEncoding,
        /// The name of the header that carries the signature. The default is `X-Signature`.
        #[serde(default = "HmacAuth::usual_header")]
        header: String,
        /// What stands before the signature in that header.
        #[serde(default)]
        prefix: String,
    },
    #[serde(rename_all = "camelCase")]
    Jwt {
        /// A shared secret for HS256, and otherwise a private key in PEM.
        #[serde(default)]
        key: String,
        #[serde(default)]
        algorithm: JwtAlgorithm,
        /// A JSON object as text, filled in as a JSON body is.
        #[serde(default)]
        claims: String,
        /// Seconds. It adds `iat` and `exp`, unless the claims have them.
        #[serde(default)]
        expires_in: Option<u32>,
        /// The `kid` of the JWT's header.
        #[serde(default)]
        key_id: String,
    },
}

impl From<AuthFields> for Auth {
    fn from(fields: AuthFields) -> Self {
        match fields {
            AuthFields::Inherit {} => Self::Inherit {},
            AuthFields::None {} => Self::None {},
            AuthFields::Bearer { token } => Self::Bearer { token },
            AuthFields::Basic { username, password } => Self::Basic(Login { username, password }),
            AuthFields::ApiKey { name, value, place } => {
                Self::ApiKey(ApiKey { name, value, place })
            }
            AuthFields::Digest { username, password } => Self::Digest(Login { username, password }),
            AuthFields::Oauth1 {
                signature_method,
                consumer_key,
                consumer_secret,
                token,
                token_secret,
                private_key,
                place,
                realm,
                callback,
                verifier,
                body_hash,
                version,
                timestamp,
                nonce,
            } => Self::Oauth1(Box::new(OAuth1 {
                signature_method,
                consumer_key,
                consumer_secret,
                token,
                token_secret,
                private_key,
                place,
                realm,
                callback,
                verifier,
                body_hash,
                version,
                timestamp,
                nonce,
            })),
            AuthFields::Oauth2 {
                grant,
                token_url,
                auth_url,
                client_id,
                client_secret,
                client_auth,
                scope,
                audience,
                username,
                password,
            } => Self::Oauth2(Box::new(OAuth {
                grant,
                token_url,
                auth_url,
                client_id,
                client_secret,
                client_auth,
                scope,
                audience,
                username,
                password,
            })),
            AuthFields::AwsSigV4 {
                access_key,
                secret_key,
                session_token,
                region,
                service,
            } => Self::AwsSigV4(Box::new(AwsKeys {
                access_key,
                secret_key,
                session_token,
                region,
                service,
            })),
            AuthFields::Hmac {
                key,
                algorithm,
                message,
                encoding,
                header,
                prefix,
            } => Self::Hmac(Box::new(HmacAuth {
                key,
                algorithm,
                message,
                encoding,
                header,
                prefix,
            })),
            AuthFields::Jwt {
                key,
                algorithm,
                claims,
                expires_in,
                key_id,
            } => Self::Jwt(Box::new(JwtAuth {
                key,
                algorithm,
                claims,
                expires_in,
                key_id,
            })),
        }
    }
}

/// PEM for mutual TLS, normally as placeholders for secret variables.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = ClientCertificate)]
pub(in crate::model::definition) struct ClientCertificateFields {
    certificate: String,
    key: String,
}

impl From<ClientCertificateFields> for ClientCertificate {
    fn from(fields: ClientCertificateFields) -> Self {
        Self {
            certificate: fields.certificate,
            key: fields.key,
        }
    }
}
