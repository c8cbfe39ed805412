//! Serves the web client.

use axum::{
    http::{Method, Uri, header},
    response::{IntoResponse, Response},
};

use crate::model::{AssetFolder, Error};
use axum::http::HeaderMap;

const INDEX: &str = "index.html";

/// The first segment of the path of a thing's page. web/src/app/Routes.tsx has the routes.
const COLLECTIONS: &[&str] = &[
    "scopes",
    "workspaces",
    "projects",
    "environments",
    "folders",
    "requests",
    "libraries",
    "gateways",
];

struct Coding {
    name: &'static str,
    extension: &'static str,
}

/// The smaller one first.
const CODINGS: [Coding; 2] = [
    Coding {
        name: "br",
        extension: "br",
    },
    Coding {
        name: "gzip",
        extension: "gz",
    },
];

const MISSING_CLIENT: &str = "This hushpost was built without its web client. Install Node.js \
    20.19 or later, with npm, and build again. The API works without it.";

/// What to tell people when the binary was built without the client.
pub fn missing_client(client: AssetFolder) -> Option<&'static str> {
    client(INDEX).is_none().then_some(MISSING_CLIENT)
}

pub(super) async fn serve(
    client: AssetFolder,
    method: Method,
    uri: Uri,
    asked: HeaderMap,
) -> Response {
    if !matches!(method, Method::GET | Method::HEAD) {
        return Error::NotFound("route").into_response();
    }
    let path = uri.path().trim_start_matches('/');
    if path == INDEX {
        return page(client);
    }
    if let Some(file) = file(client, path, &asked) {
        return file;
    }
    if is_page(path) {
        return page(client);
    }
    Error::NotFound("route").into_response()
}

/// The build has put compressed copies beside the files that gain by it.
fn file(client: AssetFolder, path: &str, asked: &HeaderMap) -> Option<Response> {
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    let headers = [
        (header::CONTENT_TYPE, media_type.as_ref()),
        (header::CACHE_CONTROL, cache_control(path)),
        (header::VARY, "accept-encoding"),
    ];

    for Coding { name, extension } in CODINGS {
        if accepts(asked, name)
            && let Some(content) = client(&format!("{path}.{extension}"))
        {
            return Some((headers, [(header::CONTENT_ENCODING, name)], content).into_response());
        }
    }
    Some((headers, client(path)?).into_response())
}

fn accepts(asked: &HeaderMap, coding: &str) -> bool {
    let values = asked.get_all(header::ACCEPT_ENCODING).iter();
    let mut entries = values
        .filter_map(|value| value.to_str().ok())
        .flat_map(|list| list.split(','));
    entries.any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.trim().trim_start_matches("q=").parse() == Ok(0.0);
        name.trim().eq_ignore_ascii_case(coding) && !is_refused
    })
}

/// Whether the client has a route for a path, which has no leading slash.
fn is_page(path: &str) -> bool {
    let segments: Vec<_> = path.trim_end_matches('/').split('/').collect();
    match segments[..] {
        ["" | "sign-in" | "invite" | "login" | "bin"] => true,
        ["oauth", "callback"] => true,
        ["account"] | ["account", _] => true,
        ["executions" | "runs" | "approvals" | "scratch", _] => true,
        ["compare" | "scratch", _, _] => true,
        [collection, _] | [collection, _, _] | [collection, _, _, _] => {
            COLLECTIONS.contains(&collection)
        }
        _ => false,
    }
}

fn cache_control(path: &str) -> &'static str {
    // The names under assets/ hold a hash of the content.
    if path.starts_with("assets/") {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    }
}

fn page(client: AssetFolder) -> Response {
    let Some(index) = client(INDEX) else {
        return MISSING_CLIENT.into_response();
    };
    // The editor adds its styles at run time, under this nonce.
    let nonce = hex::encode(rand::random::<[u8; 16]>());
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; \
         img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; worker-src 'self'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, &policy),
    ];
    let html = String::from_utf8_lossy(&index).replace("__CSP_NONCE__", &nonce);
    (headers, html).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts_gzip(list: &'static str) -> bool {
        let value = header::HeaderValue::from_static(list);
        accepts(
            &HeaderMap::from_iter([(header::ACCEPT_ENCODING, value)]),
            "gzip",
        )
    }

    #[test]
    fn a_coding_is_accepted_if_it_is_listed_with_any_weight_but_zero() {
        assert!(accepts_gzip("deflate, GZIP"));
        assert!(accepts_gzip("br, gzip; q=0.5"));
        assert!(!accepts_gzip("br, gzip;q=0.0"));
        assert!(!accepts_gzip("identity"));
    }
}
