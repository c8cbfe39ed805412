//! Auth as Postman's lists of attributes.

use serde_json::json;

use super::schema::{self, Attribute};
use crate::model::{
    ApiKey, Auth, AwsKeys, ClientAuth, Grant, JwtAlgorithm, JwtAuth, KeyPlace, Login, OAuth,
    OAuth1, OAuth1Place,
};

/// An item with no auth inherits.
pub fn write(auth: &Auth) -> Option<schema::Auth> {
    let written = match auth {
        Auth::Inherit {} => return None,
        Auth::None {} | Auth::Hmac(_) => schema::Auth::Noauth,
        Auth::Bearer { token } => schema::Auth::Bearer {
            bearer: attributes(&[("token", token)]),
        },
        Auth::Basic(given) => schema::Auth::Basic {
            basic: login(given),
        },
        Auth::Digest(given) => schema::Auth::Digest {
            digest: login(given),
        },
        Auth::ApiKey(key) => schema::Auth::Apikey {
            apikey: api_key(key),
        },
        Auth::AwsSigV4(keys) => schema::Auth::Awsv4 { awsv4: aws(keys) },
        Auth::Oauth1(settings) => schema::Auth::Oauth1 {
            oauth1: oauth1(settings),
        },
        Auth::Oauth2(settings) => schema::Auth::Oauth2 {
            oauth2: oauth(settings),
        },
        Auth::Jwt(settings) => schema::Auth::Jwt { jwt: jwt(settings) },
    };
    Some(written)
}

/// An item's description, followed by a warning if Postman cannot do what its auth does.
pub fn with_warning(description: &str, auth: &Auth) -> String {
    let warning = match auth {
        Auth::Hmac(_) => "Warning: Postman has no HMAC auth, so no signature is sent.",
        Auth::Jwt(jwt) if jwt.expires_in.is_some() => {
            "Warning: Postman does not add `iat` and `exp` to a JWT. Put them into its payload."
        }
        _ => return description.to_owned(),
    };

    if description.is_empty() {
        return warning.to_owned();
    }
    format!("{description}\n\n{warning}")
}

fn jwt(jwt: &JwtAuth) -> Vec<Attribute> {
    let key_name = match jwt.algorithm {
        JwtAlgorithm::Hs256 => "secret",
        JwtAlgorithm::Rs256 | JwtAlgorithm::Es256 => "privateKey",
    };
    // Postman adds no `typ` by itself.
    let mut header = json!({"alg": jwt.algorithm.name(), "typ": "JWT"});
    if !jwt.key_id.is_empty() {
        header["kid"] = jwt.key_id.as_str().into();
    }

    attributes(&[
        ("algorithm", jwt.algorithm.name()),
        (key_name, &jwt.key),
        ("payload", &jwt.claims),
        ("header", &header.to_string()),
        ("addTokenTo", "header"),
        ("headerPrefix", "Bearer"),
    ])
}

fn login(login: &Login) -> Vec<Attribute> {
    attributes(&[("username", &login.username), ("password", &login.password)])
}

fn api_key(key: &ApiKey) -> Vec<Attribute> {
    let place = match key.place {
        KeyPlace::Header => "header",
        KeyPlace::Query => "query",
    };
    attributes(&[("key", &key.name), ("value", &key.value), ("in", place)])
}

fn aws(keys: &AwsKeys) -> Vec<Attribute> {
    attributes(&[
        ("accessKey", &keys.access_key),
        ("secretKey", &keys.secret_key),
        ("sessionToken", &keys.session_token),
        ("region", &keys.region),
        ("service", &keys.service),
    ])
}

fn oauth1(oauth: &OAuth1) -> Vec<Attribute> {
    let mut written = attributes(&[
        ("signatureMethod", oauth.signature_method.name()),
        ("consumerKey", &oauth.consumer_key),
        ("consumerSecret", &oauth.consumer_secret),
        ("token", &oauth.token),
        ("tokenSecret", &oauth.token_secret),
        ("privateKey", &oauth.private_key),
        ("realm", &oauth.realm),
        ("callback", &oauth.callback),
        ("verifier", &oauth.verifier),
        ("version", &oauth.version),
        ("timestamp", &oauth.timestamp),
        ("nonce", &oauth.nonce),
    ]);
    written.push(switch(
        "addParamsToHeader",
        oauth.place == OAuth1Place::Header,
    ));
    written.push(switch("includeBodyHash", oauth.body_hash));
    written
}

fn switch(key: &'static str, is_on: bool) -> Attribute {
    Attribute {
        key,
        value: is_on.into(),
        r#type: "boolean",
    }
}

fn oauth(oauth: &OAuth) -> Vec<Attribute> {
    let grant = match oauth.grant {
        Grant::ClientCredentials => "client_credentials",
        Grant::Password => "password_credentials",
        Grant::AuthorizationCode => "authorization_code_with_pkce",
    };
    let client_auth = match oauth.client_auth {
        ClientAuth::Basic => "header",
        ClientAuth::Body => "body",
    };

    attributes(&[
        ("grant_type", grant),
        ("accessTokenUrl", &oauth.token_url),
        ("authUrl", &oauth.auth_url),
        ("clientId", &oauth.client_id),
        ("clientSecret", &oauth.client_secret),
        ("client_authentication", client_auth),
        ("scope", &oauth.scope),
        ("audience", &oauth.audience),
        ("username", &oauth.username),
        ("password", &oauth.password),
        ("addTokenTo", "header"),
    ])
}

/// The attributes for these keys and values, without the empty ones.
fn attributes(pairs: &[(&'static str, &str)]) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    for &(key, value) in pairs {
        if !value.is_empty() {
            attributes.push(Attribute {
                key,
                value: value.into(),
                r#type: "string",
            });
        }
    }
    attributes
}
