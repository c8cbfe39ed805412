//! Auth as a list of attributes.

use serde_json::{Value, json};

use crate::model::{Auth, ClientAuth, Grant, KeyPlace};

/// `null` inherits.
pub fn write(auth: &Auth) -> Value {
    let (kind, attributes): (&str, Vec<(&str, &str)>) = match auth {
        Auth::Inherit {} => return Value::Null,
        Auth::None {} => return json!({"type": "noauth"}),
        Auth::Bearer { token } => ("bearer", vec![("token", token)]),
        Auth::Basic(it) | Auth::Digest(it) => (
            auth.kind(),
            vec![("username", &it.username), ("password", &it.password)],
        ),
        Auth::ApiKey(it) => {
            let place = if it.place == KeyPlace::Query {
                "query"
            } else {
                "header"
            };
            (
                "apikey",
                vec![("key", &it.name), ("value", &it.value), ("in", place)],
            )
        }
        Auth::AwsSigV4(it) => (
            "awsv4",
            vec![
                ("accessKey", &it.access_key),
                ("secretKey", &it.secret_key),
                ("sessionToken", &it.session_token),
                ("region", &it.region),
                ("service", &it.service),
            ],
        ),
        Auth::Oauth2(it) => {
            let grant = match it.grant {
                Grant::ClientCredentials => "client_credentials",
                Grant::Password => "password_credentials",
                Grant::AuthorizationCode => "authorization_code_with_pkce",
            };
            let attributes = vec![
                ("grant_type", grant),
                ("accessTokenUrl", &it.token_url),
                ("authUrl", &it.auth_url),
                ("clientId", &it.client_id),
                ("clientSecret", &it.client_secret),
                (
                    "client_authentication",
                    if it.client_auth == ClientAuth::Body {
                        "body"
                    } else {
                        "header"
                    },
                ),
                ("scope", &it.scope),
                ("audience", &it.audience),
                ("username", &it.username),
                ("password", &it.password),
                ("addTokenTo", "header"),
            ];
            ("oauth2", attributes)
        }
    };
    let given = attributes
        .into_iter()
        .filter(|(_, value)| !value.is_empty());
    let attributes: Value = given
        .map(|(key, value)| json!({"key": key, "value": value, "type": "string"}))
        .collect();
    json!({"type": kind, kind: attributes})
}
