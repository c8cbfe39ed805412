//! Serves the web client, which build.rs builds and this embeds.

use axum::{
    http::{Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use crate::model::Error;

#[derive(rust_embed::Embed)]
#[folder = "$HUSHPOST_WEB_DIST"]
#[allow_missing = true]
struct Files;

const INDEX: &str = "index.html";

/// What to tell people when the binary was built without the client.
pub fn missing_client() -> Option<&'static str> {
    let advice = "This hushpost was built without its web client. Install Node.js 20.19 or later, with npm, and build \
                  again. The API works without it.";
    Files::get(INDEX).is_none().then_some(advice)
}

pub(super) async fn serve(method: Method, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    match Files::get(path).filter(|_| path != INDEX) {
        _ if !matches!(method, Method::GET | Method::HEAD) => {
            Error::NotFound("route").into_response()
        }
        Some(file) => {
            // The names under assets/ hold a hash of the content.
            let cache = if path.starts_with("assets/") {
                "public, max-age=31536000, immutable"
            } else {
                "no-cache"
            };
            let headers = [
                (header::CONTENT_TYPE, file.metadata.mimetype()),
                (header::CACHE_CONTROL, cache),
            ];
            (headers, file.data.clone()).into_response()
        }
        None if path.starts_with("assets/") || path.starts_with(".well-known/") => {
            Error::NotFound("file").into_response()
        }
        None => page(),
    }
}

fn page() -> Response {
    let Some(index) = Files::get(INDEX) else {
        return (StatusCode::OK, missing_client().unwrap_or_default()).into_response();
    };
    // The editor adds its styles at run time, under this nonce.
    let nonce = hex::encode(rand::random::<[u8; 16]>());
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; \
         font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, &policy),
    ];
    (
        headers,
        String::from_utf8_lossy(&index.data).replace("__CSP_NONCE__", &nonce),
    )
        .into_response()
}
