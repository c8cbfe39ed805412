//! Which of a caller's headers go on to the target.

use crate::{engine::http::HopByHop, model::Header};

/// These hold the caller's own token, or hushpost sets them.
const OURS: [&str; 8] = [
    "authorization",
    "x-api-key",
    "api-key",
    "cookie",
    "host",
    "accept-encoding",
    "content-length",
    "expect",
];

/// With these a caller could fetch a secret in parts too small to be found.
const RANGES: [&str; 3] = ["range", "if-range", "request-range"];

/// With these a server would take it for another request than the one that was allowed.
const OVERRIDING: [&str; 14] = [
    "forwarded",
    "x-real-ip",
    "x-http-method-override",
    "x-http-method",
    "x-method-override",
    "x-original-method",
    "x-original-url",
    "x-original-uri",
    "x-original-host",
    "x-rewrite-url",
    "x-override-url",
    "x-http-host-override",
    "x-host",
    "x-envoy-original-path",
];

const DROPPED_PREFIXES: [&str; 2] = ["x-forwarded-", "hushpost-"];

pub fn passed_on(mut headers: Vec<Header>) -> Vec<Header> {
    let hop_by_hop = HopByHop::among(&headers);
    headers.retain(|header| !hop_by_hop.includes(&header.name) && !is_dropped(&header.name));
    headers
}

fn is_dropped(name: &str) -> bool {
    let name = comparable(name);
    OURS.iter()
        .chain(&RANGES)
        .chain(&OVERRIDING)
        .any(|dropped| name == *dropped)
        || DROPPED_PREFIXES
            .iter()
            .any(|prefix| name.starts_with(prefix))
}

/// Servers in the manner of CGI read `_` and `-` alike.
pub fn comparable(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace('_', "-")
}
