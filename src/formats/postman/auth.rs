//! Auth, whose attributes are a list in version 2.1 and an object in 2.0.

use serde_json::Value;

use super::Here;
use crate::{
    formats::{
        document::is_set,
        draft::place,
        read::Purpose,
        reading::{list, text},
    },
    model::{ApiKey, Auth, AwsKeys, ClientAuth, Grant, KeyPlace, Login, OAuth, Request},
};

struct Attributes<'a>(&'a Value);

impl Attributes<'_> {
    fn value(&self, key: &str) -> &Value {
        list(self.0)
            .iter()
            .rfind(|entry| entry["key"] == key)
            .map_or(&self.0[key], |entry| &entry["value"])
    }

    fn text(&self, key: &str) -> String {
        text(self.value(key))
    }

    fn login(&self) -> Login {
        Login {
            username: self.text("username"),
            password: self.text("password"),
        }
    }
}

pub fn read(given: &Value, here: &mut Here) -> Auth {
    let kind = given["type"].as_str().unwrap_or_default();
    let it = Attributes(&given[kind]);
    match kind {
        "" | "inherit" => Auth::Inherit {},
        "noauth" => Auth::None {},
        "basic" => Auth::Basic(it.login()),
        "digest" => Auth::Digest(it.login()),
        // Postman then adds no header.
        "bearer" if !is_set(it.value("token")) => Auth::None {},
        "bearer" => Auth::Bearer {
            token: it.text("token"),
        },
        "apikey" => {
            let place = if it.value("in") == "query" {
                KeyPlace::Query
            } else {
                KeyPlace::Header
            };
            if !is_set(it.value("key")) && is_set(it.value("value")) {
                here.lose("the API key has no name. Give it one before sending.");
            }
            Auth::ApiKey(ApiKey {
                name: it.text("key"),
                value: it.text("value"),
                place,
            })
        }
        "awsv4" => {
            if it.value("addAuthDataToQuery") == true {
                here.lose("the AWS signature goes in a header, not in the query.");
            }
            let [access_key, secret_key, session_token, region, service] = [
                "accessKey",
                "secretKey",
                "sessionToken",
                "region",
                "service",
            ]
            .map(|key| it.text(key));
            Auth::AwsSigV4(
                AwsKeys {
                    access_key,
                    secret_key,
                    session_token,
                    region,
                    service,
                }
                .into(),
            )
        }
        "oauth2" => oauth(&it, here),
        other => {
            here.lose(format!(
                "auth of the type `{}` is not supported, so none is sent.",
                place("", other)
            ));
            Auth::None {}
        }
    }
}

fn oauth(it: &Attributes, here: &mut Here) -> Auth {
    let token = it.text("accessToken");
    let prefix = it.value("headerPrefix").as_str().unwrap_or("Bearer").trim();
    let in_query = it.value("addTokenTo") == "queryParams";
    let grant = match it.text("grant_type").as_str() {
        _ if !is_set(it.value("accessTokenUrl")) => None,
        "client_credentials" => Some(Grant::ClientCredentials),
        "password_credentials" => Some(Grant::Password),
        "" | "authorization_code" | "authorization_code_with_pkce" => {
            Some(Grant::AuthorizationCode)
        }
        _ => None,
    };
    // newman fetches no token. A token in a variable is kept fresh by a script, while a typed one will expire.
    let Some(grant) = grant.filter(|_| here.purpose == Purpose::Store && !token.contains("{{"))
    else {
        if token.is_empty() {
            here.lose("OAuth 2 has no token, and none is fetched with these settings, so no auth is sent.");
        } else if is_set(it.value("accessTokenUrl")) {
            here.lose_if_stored(
                "OAuth 2 sends its current token. The settings for fetching one are left out.",
            );
        }
        let key = |name: &str, value, place| {
            Auth::ApiKey(ApiKey {
                name: name.into(),
                value,
                place,
            })
        };
        return match () {
            () if token.is_empty() => Auth::None {},
            () if in_query => key("access_token", token, KeyPlace::Query),
            () if prefix == "Bearer" => Auth::Bearer { token },
            () => key(
                "Authorization",
                format!("{prefix} {token}").trim_start().into(),
                KeyPlace::Header,
            ),
        };
    };

    let extras = [
        "accessToken",
        "resource",
        "authRequestParams",
        "tokenRequestParams",
        "refreshRequestParams",
    ];
    let mut lost: Vec<_> = extras
        .into_iter()
        .filter(|key| is_set(it.value(key)))
        .collect();
    lost.extend(
        in_query
            .then_some("addTokenTo")
            .into_iter()
            .chain((prefix != "Bearer").then_some("headerPrefix")),
    );
    if !lost.is_empty() {
        here.lose(format!(
            "OAuth 2 fetches its own bearer token, and leaves out `{}`.",
            lost.join("`, `")
        ));
    }
    // Newer versions keep the audiences in an object, by id.
    let audience = it.value("audience");
    let audience = text(
        audience
            .as_object()
            .map_or(audience, |all| all.values().next().unwrap_or(&Value::Null)),
    );
    let [token_url, auth_url, client_id, client_secret, scope] = [
        "accessTokenUrl",
        "authUrl",
        "clientId",
        "clientSecret",
        "scope",
    ]
    .map(|key| it.text(key));
    let client_auth = if it.value("client_authentication") == "body" {
        ClientAuth::Body
    } else {
        ClientAuth::Basic
    };
    let Login { username, password } = if grant == Grant::Password {
        it.login()
    } else {
        Login::default()
    };
    let oauth = OAuth {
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
    };
    Auth::Oauth2(oauth.into())
}

/// In Postman the auth replaces a typed row of its name. Here the row would win, so it is turned off.
pub fn disable_replaced_rows(request: &mut Request, inherited: &Auth, here: &mut Here) {
    let (rows, name) = match if request.auth == (Auth::Inherit {}) {
        inherited
    } else {
        &request.auth
    } {
        Auth::Inherit {} | Auth::None {} | Auth::Oauth2(_) => return,
        Auth::ApiKey(ApiKey {
            name,
            place: KeyPlace::Query,
            ..
        }) => (&mut request.query, name.as_str()),
        Auth::ApiKey(key) => (&mut request.headers, key.name.as_str()),
        _ => (&mut request.headers, "Authorization"),
    };
    for row in rows
        .iter_mut()
        .filter(|row| row.enabled && row.name.eq_ignore_ascii_case(name))
    {
        row.enabled = false;
        here.lose_if_stored(format!(
            "the row `{}` is off, since Postman replaces it with the auth.",
            place("", name)
        ));
    }
}
