//! The small API that the demo's requests reach. It listens on loopback only.

use std::{collections::BTreeMap, net::SocketAddr};

use axum::{
    Json, Router,
    extract::Path,
    http::{HeaderMap, Method, StatusCode, Uri},
    routing::{any, get, post},
};
use base64::prelude::*;
use serde_json::{Value, json};
use tokio::net::TcpListener;

const TOKEN_PREFIX: &str = "fake-demo-token-";

type Reply = (StatusCode, Json<Value>);

pub async fn start() -> std::io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    let router = Router::new()
        .route("/login", post(log_in))
        .route("/orders", get(list_orders).post(create_order))
        .route("/orders/{id}", get(get_order))
        .fallback(any(echo));
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(address)
}

fn query(uri: &Uri) -> BTreeMap<String, String> {
    url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
        .into_owned()
        .collect()
}

async fn echo(method: Method, uri: Uri, headers: HeaderMap, body: String) -> Json<Value> {
    let encoded = headers
        .get("x-signature")
        .map(|signature| BASE64_STANDARD.encode(signature));
    let headers: BTreeMap<_, _> = headers
        .iter()
        .map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes())))
        .collect();
    Json(json!({
        "method": method.as_str(), "path": uri.path(), "query": query(&uri), "headers": headers, "body": body,
        "signatureInBase64": encoded,
    }))
}

async fn log_in(Json(login): Json<Value>) -> Reply {
    if login["password"].as_str().is_none_or(str::is_empty) {
        return (
            StatusCode::UNAUTHORIZED,
            Json(json!({"error": "a password is required"})),
        );
    }
    let token = format!("{TOKEN_PREFIX}{}", hex::encode(rand::random::<[u8; 8]>()));
    (
        StatusCode::OK,
        Json(json!({"access_token": token, "expires_in": 3600, "user": login["username"]})),
    )
}

fn guarded(headers: &HeaderMap, status: StatusCode, body: Value) -> Reply {
    match headers
        .get("authorization")
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "))
    {
        Some(token) if token.starts_with(TOKEN_PREFIX) => (status, Json(body)),
        _ => (
            StatusCode::UNAUTHORIZED,
            Json(json!({"error": "log in first"})),
        ),
    }
}

fn order(id: u32, currency: &str) -> Value {
    let status = ["paid", "shipped", "open"][id as usize % 3];
    json!({"id": id, "status": status, "total": f64::from(id % 90 * 125 + 995) / 100.0, "currency": currency})
}

async fn list_orders(uri: Uri, headers: HeaderMap) -> Reply {
    let query = query(&uri);
    let limit = query
        .get("limit")
        .and_then(|limit| limit.parse().ok())
        .unwrap_or(10)
        .min(100);
    let currency = query.get("currency").map_or("USD", String::as_str);
    let orders: Vec<_> = (1042..).take(limit).map(|id| order(id, currency)).collect();
    guarded(&headers, StatusCode::OK, json!({"orders": orders}))
}

async fn get_order(Path(id): Path<u32>, headers: HeaderMap) -> Reply {
    guarded(&headers, StatusCode::OK, order(id, "USD"))
}

async fn create_order(headers: HeaderMap, Json(order): Json<Value>) -> Reply {
    guarded(
        &headers,
        StatusCode::CREATED,
        json!({"id": 2001, "status": "open", "received": order}),
    )
}
