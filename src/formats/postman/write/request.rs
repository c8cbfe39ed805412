//! A request, written so that Postman sends the same.

use super::{
    auth,
    body::{self, UploadNames},
    schema::{self, Behavior, Entry},
    url,
};
use crate::{
    formats::{auth::effective, postman::BODILESS_METHODS},
    model::{
        Auth, Body, HttpVersion, KeyPlace, OAuth1Place, RedirectMethod, Request, Row, Settings,
    },
};

pub fn write(request: &Request, inherited: &Auth, uploads: &UploadNames) -> schema::Request {
    let mut headers = request.headers.clone();
    if let Some(content_type) = body::explicit_content_type(&request.body)
        && !has_header(request, "Content-Type")
    {
        headers.push(Row::new("Content-Type", content_type));
    }

    // A typed header beats the auth in hushpost, and would lose to it in Postman.
    let auth = if header_replaces_auth(request, inherited) {
        &Auth::None {}
    } else {
        &request.auth
    };

    schema::Request {
        method: request.method.clone(),
        url: url::write(request),
        header: headers.into_iter().map(Entry::from).collect(),
        body: body::write(&request.body, uploads),
        auth: auth::write(auth),
        description: auth::with_warning(&request.description, auth),
    }
}

fn has_header(request: &Request, name: &str) -> bool {
    let mut enabled = request.headers.iter().filter(|row| row.enabled);
    enabled.any(|row| row.name.trim().eq_ignore_ascii_case(name))
}

fn header_replaces_auth(request: &Request, inherited: &Auth) -> bool {
    match effective(&request.auth, inherited) {
        Auth::Inherit {} | Auth::None {} => false,
        Auth::ApiKey(key) => key.place == KeyPlace::Header && has_header(request, &key.name),
        Auth::Oauth1(oauth) if oauth.place != OAuth1Place::Header => false,
        Auth::Hmac(hmac) => has_header(request, hmac.header.trim()),
        _ => has_header(request, "Authorization"),
    }
}

pub fn behavior(request: &Request) -> Behavior {
    let settings = request.settings;
    let mut behavior = Behavior::default();

    let method = request.method.to_ascii_uppercase();
    let has_body = !matches!(request.body, Body::None {});
    behavior.disable_body_pruning = has_body && BODILESS_METHODS.contains(&method.as_str());
    behavior.disable_cookies = !settings.use_cookies;
    behavior.follow_original_http_method = settings.redirect_method == RedirectMethod::Keep;
    behavior.remove_referer_header_on_redirect = !settings.referer_on_redirect;
    behavior.protocol_version = match settings.http_version {
        HttpVersion::Auto => None,
        HttpVersion::Http1 => Some("http1"),
        HttpVersion::Http2 => Some("http2"),
    };

    if !settings.follow_redirects {
        behavior.follow_redirects = Some(false);
    }
    if settings.max_redirects != Settings::default().max_redirects {
        behavior.max_redirects = Some(settings.max_redirects);
    }
    if !settings.verify_tls {
        behavior.strict_ssl = Some(false);
    }

    if let Body::Json(body) | Body::Text(body) = &request.body
        && body.content_type.as_deref() == Some("")
    {
        let disabled = &mut behavior.disabled_system_headers;
        disabled.insert("content-type", true);
    }
    behavior
}
