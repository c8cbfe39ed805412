//! OAuth 2. Postman keeps both a current token and the settings for fetching one; hushpost takes
//! one or the other.

use serde_json::Value;

use super::{auth::Attributes, context::ItemContext};
use crate::{
    formats::{
        auth::{key_in_header, key_in_query},
        draft::Purpose,
        lenient::text,
    },
    model::{Auth, ClientAuth, Grant, Login, OAuth},
};

/// The attributes that have no counterpart when hushpost fetches the token.
const UNREAD_ATTRIBUTES: [&str; 5] = [
    "accessToken",
    "resource",
    "authRequestParams",
    "tokenRequestParams",
    "refreshRequestParams",
];

pub fn read(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    // newman fetches no token. A token in a variable is kept fresh by a script, while a typed one
    // will expire.
    let token_is_in_variable = attributes.text("accessToken").contains("{{");
    let should_fetch = context.purpose == Purpose::Store && !token_is_in_variable;

    match grant(attributes) {
        Some(grant) if should_fetch => fetched_token(grant, attributes, context),
        _ => current_token(attributes, context),
    }
}

/// The grant, if hushpost can fetch a token with these settings.
fn grant(attributes: &Attributes) -> Option<Grant> {
    if !attributes.has("accessTokenUrl") {
        return None;
    }

    match attributes.text("grant_type").as_str() {
        "client_credentials" => Some(Grant::ClientCredentials),
        "password_credentials" => Some(Grant::Password),
        "" | "authorization_code" | "authorization_code_with_pkce" => {
            Some(Grant::AuthorizationCode)
        }
        _ => None,
    }
}

fn header_prefix<'a>(attributes: &'a Attributes) -> &'a str {
    let given = attributes.value("headerPrefix").as_str();
    given.unwrap_or("Bearer").trim()
}

fn goes_in_query(attributes: &Attributes) -> bool {
    attributes.value("addTokenTo") == "queryParams"
}

/// The auth that sends the token which the file holds.
fn current_token(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    let token = attributes.text("accessToken");
    if token.is_empty() {
        context.warn(
            "OAuth 2 has no token, and none is fetched with these settings, so no auth is sent.",
        );
        return Auth::None {};
    }
    if attributes.has("accessTokenUrl") {
        context.warn_if_stored(
            "OAuth 2 sends its current token. The settings for fetching one are left out.",
        );
    }

    if goes_in_query(attributes) {
        return key_in_query("access_token", token);
    }
    match header_prefix(attributes) {
        "Bearer" => Auth::Bearer { token },
        prefix => {
            let value = format!("{prefix} {token}");
            key_in_header("Authorization", value.trim_start().to_owned())
        }
    }
}

/// The auth that fetches a token of its own.
fn fetched_token(grant: Grant, attributes: &Attributes, context: &mut ItemContext) -> Auth {
    warn_of_unread_attributes(attributes, context);

    let client_auth = if attributes.value("client_authentication") == "body" {
        ClientAuth::Body
    } else {
        ClientAuth::Basic
    };
    let login = match grant {
        Grant::Password => attributes.login(),
        _ => Login::default(),
    };

    Auth::Oauth2(Box::new(OAuth {
        grant,
        token_url: attributes.text("accessTokenUrl"),
        auth_url: attributes.text("authUrl"),
        client_id: attributes.text("clientId"),
        client_secret: attributes.text("clientSecret"),
        client_auth,
        scope: attributes.text("scope"),
        audience: audience(attributes),
        username: login.username,
        password: login.password,
    }))
}

fn warn_of_unread_attributes(attributes: &Attributes, context: &mut ItemContext) {
    let mut unread = UNREAD_ATTRIBUTES.to_vec();
    unread.retain(|key| attributes.has(key));
    if goes_in_query(attributes) {
        unread.push("addTokenTo");
    }
    if header_prefix(attributes) != "Bearer" {
        unread.push("headerPrefix");
    }

    if !unread.is_empty() {
        context.warn(format!(
            "OAuth 2 fetches its own bearer token, and leaves out `{}`.",
            unread.join("`, `")
        ));
    }
}

/// Newer versions of Postman keep several audiences in an object. The first is taken.
fn audience(attributes: &Attributes) -> String {
    match attributes.value("audience") {
        Value::Object(by_id) => by_id.values().next().map(text).unwrap_or_default(),
        single => text(single),
    }
}
