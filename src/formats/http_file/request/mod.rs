//! Makes the request that a block sends.

mod auth;
mod body;
mod multipart;
mod websocket;

pub use self::websocket::{build_websocket, is_websocket};
use super::{names::Names, syntax::Block};
use crate::{
    formats::{reading::Reading, urls, wire},
    model::{Auth, Request, Row, template::placeholder},
};

pub fn build(block: &Block, names: &mut Names, reading: &mut Reading) -> Request {
    let target = names.respell(&block.target, reading);
    let mut headers = headers(block, names, reading);
    let body = names.respell(block.body_text().trim_end(), reading);
    let body_lines: Vec<_> = body.lines().collect();

    take_header(&mut headers, "Content-Length");
    let url = url(&target, &mut headers);
    let auth = take_auth(&mut headers);

    // REST Client marks GraphQL with a header, and JetBrains with a method.
    let mut is_graphql = take_graphql_header(&mut headers);
    let mut method = block.method.to_ascii_uppercase();
    if method == "GRAPHQL" {
        is_graphql = true;
        method = "POST".into();
    }
    if method == "SSE" {
        method = "GET".into();
        if wire::header(&headers, "Accept").is_none() {
            headers.push(Row::new("Accept", "text/event-stream"));
        }
    }
    let body = if is_graphql {
        body::graphql(&body_lines, reading)
    } else {
        body::read(&body_lines, &headers, reading)
    };

    Request {
        name: urls::label(&method, &url),
        method,
        url,
        headers,
        auth,
        body,
        ..Request::default()
    }
}

fn headers(block: &Block, names: &mut Names, reading: &mut Reading) -> Vec<Row> {
    let mut headers = Vec::new();
    for header in &block.headers {
        headers.push(Row::new(header.name, names.respell(&header.value, reading)));
    }
    headers
}

/// A path alone goes to the host in the `Host` header or, by httpYac's rule, to `{{host}}`.
fn url(target: &str, headers: &mut Vec<Row>) -> String {
    let url = match target.rsplit_once(" HTTP/") {
        Some((url, _version)) => url.trim(),
        None => target.trim(),
    };
    if !url.starts_with('/') {
        return url.into();
    }

    let host = take_header(headers, "Host").unwrap_or_else(|| placeholder("host"));
    if host.ends_with(":443") || host.ends_with(":8443") {
        format!("https://{host}{url}")
    } else {
        format!("{host}{url}")
    }
}

fn take_auth(headers: &mut Vec<Row>) -> Auth {
    let Some(auth) = wire::header(headers, "Authorization").and_then(auth::read) else {
        return Auth::None {};
    };
    take_header(headers, "Authorization");
    auth
}

/// Removes `X-Request-Type: GraphQL`, and says whether it was there.
fn take_graphql_header(headers: &mut Vec<Row>) -> bool {
    let kind = wire::header(headers, "X-Request-Type").unwrap_or_default();
    let is_graphql = kind.eq_ignore_ascii_case("GraphQL");
    if is_graphql {
        take_header(headers, "X-Request-Type");
    }
    is_graphql
}

/// Removes the first header of that name, and returns its value.
fn take_header(headers: &mut Vec<Row>, name: &str) -> Option<String> {
    let index = headers
        .iter()
        .position(|row| row.name.eq_ignore_ascii_case(name))?;
    Some(headers.remove(index).value)
}
