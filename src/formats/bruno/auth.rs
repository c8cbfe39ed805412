//! The auth of a request, a folder or the collection.

use super::{
    context::Context,
    schema::{self, AuthFields, PrivateKey},
};
use crate::{
    formats::{
        auth::{effective, key_in_header, key_in_query},
        draft::quotable,
    },
    model::{
        Auth, AwsKeys, ClientAuth, Grant, KeyPlace, Login, OAuth, OAuth1, OAuth1Method,
        OAuth1Place, Request,
    },
};

/// A request that names no auth has none.
pub fn of_request(given: Option<schema::Auth>, context: &mut Context) -> Auth {
    match given {
        Some(schema::Auth::Fields(fields)) => from_fields(*fields, context),
        Some(schema::Auth::Mode(mode)) if mode == "inherit" => Auth::Inherit {},
        Some(schema::Auth::Mode(_)) | None => Auth::None {},
    }
}

/// Bruno looks past a folder whose auth is `none`.
pub fn of_folder(given: Option<schema::Auth>, context: &mut Context) -> Auth {
    match given {
        Some(schema::Auth::Fields(fields)) if fields.kind != "none" => {
            from_fields(*fields, context)
        }
        _ => Auth::Inherit {},
    }
}

/// In Bruno the auth replaces a typed header of the same name. Here the typed one would win.
pub fn disable_replaced_header(request: &mut Request, inherited: &Auth) {
    let replaced = match effective(&request.auth, inherited) {
        Auth::ApiKey(key) if key.place == KeyPlace::Header => key.name.as_str(),
        Auth::Oauth1(oauth) if oauth.place != OAuth1Place::Header => return,
        Auth::Inherit {} | Auth::None {} | Auth::ApiKey(_) => return,
        _ => "Authorization",
    };

    for header in &mut request.headers {
        header.enabled &= !header.name.eq_ignore_ascii_case(replaced);
    }
}

fn from_fields(fields: AuthFields, context: &mut Context) -> Auth {
    match fields.kind.as_str() {
        "inherit" => Auth::Inherit {},
        "none" => Auth::None {},
        "bearer" => Auth::Bearer {
            token: fields.token,
        },
        "basic" => Auth::Basic(login(fields)),
        "digest" => Auth::Digest(login(fields)),
        "apikey" => api_key(fields),
        "awsv4" => aws(fields, context),
        "oauth1" => oauth1(fields, context),
        "oauth2" => oauth2(fields, context),
        other => left_out(&format!("auth of type `{}`", quotable(other)), context),
    }
}

fn left_out(what: &str, context: &mut Context) -> Auth {
    context.warn(format!("{what} is not supported, so no auth is sent."));
    Auth::None {}
}

fn login(fields: AuthFields) -> Login {
    Login {
        username: fields.username,
        password: fields.password,
    }
}

fn api_key(fields: AuthFields) -> Auth {
    match fields.placement.as_str() {
        "query" | "queryparams" => key_in_query(fields.key, fields.value),
        _ => key_in_header(fields.key, fields.value),
    }
}

fn aws(fields: AuthFields, context: &mut Context) -> Auth {
    if !fields.profile_name.is_empty() {
        context.warn("its AWS profile is not read. Give the keys in the auth.");
    }
    Auth::AwsSigV4(Box::new(AwsKeys {
        access_key: fields.access_key_id,
        secret_key: fields.secret_access_key,
        session_token: fields.session_token,
        region: fields.region,
        service: fields.service,
    }))
}

fn oauth1(fields: AuthFields, context: &mut Context) -> Auth {
    let method = match fields.signature_method.as_str() {
        "" => Some(OAuth1Method::default()),
        name => OAuth1Method::named(name),
    };
    let Some(signature_method) = method else {
        let name = quotable(&fields.signature_method);
        return left_out(&format!("OAuth 1 with `{name}`"), context);
    };

    let private_key = match fields.private_key {
        PrivateKey::Typed { kind, .. } if kind == "file" => {
            context.warn("the file with its private key is not read. Give the key in the auth.");
            String::new()
        }
        PrivateKey::Typed { value: key, .. } | PrivateKey::Text(key) => key,
    };
    let place = match fields.placement.as_str() {
        "query" => OAuth1Place::Query,
        "body" => OAuth1Place::Body,
        _ => OAuth1Place::Header,
    };
    let version = Some(fields.version).filter(|version| !version.is_empty());

    Auth::Oauth1(Box::new(OAuth1 {
        signature_method,
        consumer_key: fields.consumer_key,
        consumer_secret: fields.consumer_secret,
        token: fields.access_token,
        token_secret: fields.access_token_secret,
        private_key,
        place,
        realm: fields.realm,
        callback: fields.callback_url,
        verifier: fields.verifier,
        body_hash: fields.include_body_hash.is_set(),
        version: version.unwrap_or_else(OAuth1::usual_version),
        timestamp: fields.timestamp,
        nonce: fields.nonce,
    }))
}

fn oauth2(fields: AuthFields, context: &mut Context) -> Auth {
    let grant = match fields.flow.as_str() {
        "client_credentials" => Grant::ClientCredentials,
        "password" | "resource_owner_password_credentials" => Grant::Password,
        "authorization_code" => Grant::AuthorizationCode,
        other => return left_out(&format!("the OAuth 2 grant `{}`", quotable(other)), context),
    };
    let client_auth = match fields.credentials.placement.as_str() {
        "basic_auth_header" => ClientAuth::Basic,
        _ => ClientAuth::Body,
    };
    warn_of_oauth2_options(&fields, context);

    Auth::Oauth2(Box::new(OAuth {
        grant,
        token_url: fields.access_token_url,
        auth_url: fields.authorization_url,
        client_id: fields.credentials.client_id,
        client_secret: fields.credentials.client_secret,
        client_auth,
        scope: fields.scope,
        username: fields.resource_owner.username,
        password: fields.resource_owner.password,
        ..OAuth::default()
    }))
}

fn warn_of_oauth2_options(fields: &AuthFields, context: &mut Context) {
    let token = &fields.token_config;
    let prefix = token.placement.header.as_deref().unwrap_or("Bearer");
    let is_usual = token.placement.query.is_none()
        && prefix.trim().eq_ignore_ascii_case("Bearer")
        && matches!(token.source.as_str(), "" | "access_token");

    if !is_usual {
        context.warn("OAuth 2 always sends the access token as `Authorization: Bearer`.");
    }
    if fields.additional_parameters.is_some() {
        context.warn("the additional parameters of OAuth 2 are left out.");
    }
}
