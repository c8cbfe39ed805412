//! The small API that the demo's requests reach. It listens on loopback only.

mod streams;

use std::{collections::BTreeMap, net::SocketAddr};

use axum::{
    Json, Router,
    extract::Path,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::{any, get, post},
};
use base64::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::net::TcpListener;

const TOKEN_PREFIX: &str = "fake-demo-token-";
const FIRST_ORDER_ID: u32 = 1042;
const DEFAULT_PAGE_SIZE: usize = 10;
const LARGEST_PAGE_SIZE: usize = 100;

pub async fn start() -> std::io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;

    let router = Router::new()
        .route("/login", post(log_in))
        .route("/orders", get(list_orders).post(create_order))
        .route("/orders/{id}", get(get_order))
        .route("/assistant", post(streams::stream_reply))
        .route("/chat", get(streams::open_chat))
        .fallback(any(echo));
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(address)
}

/// A request, as it arrived.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Echo {
    method: String,
    path: String,
    query: BTreeMap<String, String>,
    headers: BTreeMap<String, String>,
    body: String,
    /// Shows that a secret is masked in an encoded form too.
    signature_in_base64: Option<String>,
}

async fn echo(method: Method, uri: Uri, headers: HeaderMap, body: String) -> Json<Echo> {
    let mut header_texts = BTreeMap::new();
    for (name, value) in &headers {
        let text = String::from_utf8_lossy(value.as_bytes());
        header_texts.insert(name.to_string(), text.into_owned());
    }
    let signature = headers.get("x-signature");

    Json(Echo {
        method: method.to_string(),
        path: uri.path().to_owned(),
        query: query_of(&uri),
        headers: header_texts,
        body,
        signature_in_base64: signature.map(|value| BASE64_STANDARD.encode(value)),
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Login {
    username: Value,
    password: Value,
}

/// Takes any password that is not empty.
async fn log_in(Json(login): Json<Login>) -> Result<Json<Value>, Unauthorized> {
    if login.password.as_str().is_none_or(str::is_empty) {
        return Err(Unauthorized("a password is required"));
    }

    let random_bytes: [u8; 8] = rand::random();
    let token = format!("{TOKEN_PREFIX}{}", hex::encode(random_bytes));
    Ok(Json(json!({
        "access_token": token,
        "expires_in": 3600,
        "user": login.username,
    })))
}

#[derive(Serialize)]
struct Order {
    id: u32,
    status: &'static str,
    total: f64,
    currency: String,
}

impl Order {
    /// The same id always gives the same order.
    fn invent(id: u32, currency: &str) -> Self {
        let statuses = ["paid", "shipped", "open"];
        let cents = id % 90 * 125 + 995;
        Self {
            id,
            status: statuses[id as usize % statuses.len()],
            total: f64::from(cents) / 100.0,
            currency: currency.to_owned(),
        }
    }
}

async fn list_orders(uri: Uri, headers: HeaderMap) -> Result<Json<Value>, Unauthorized> {
    check_token(&headers)?;

    let query = query_of(&uri);
    let limit = query.get("limit").and_then(|limit| limit.parse().ok());
    let count = limit.unwrap_or(DEFAULT_PAGE_SIZE).min(LARGEST_PAGE_SIZE);
    let currency = query.get("currency").map_or("USD", String::as_str);

    let ids = (FIRST_ORDER_ID..).take(count);
    let orders: Vec<_> = ids.map(|id| Order::invent(id, currency)).collect();
    Ok(Json(json!({"orders": orders})))
}

async fn get_order(Path(id): Path<u32>, headers: HeaderMap) -> Result<Json<Order>, Unauthorized> {
    check_token(&headers)?;
    Ok(Json(Order::invent(id, "USD")))
}

async fn create_order(
    headers: HeaderMap,
    Json(order): Json<Value>,
) -> Result<impl IntoResponse, Unauthorized> {
    check_token(&headers)?;

    let created = json!({"id": 2001, "status": "open", "received": order});
    Ok((StatusCode::CREATED, Json(created)))
}

/// 401, with the reason.
struct Unauthorized(&'static str);

impl IntoResponse for Unauthorized {
    fn into_response(self) -> Response {
        (StatusCode::UNAUTHORIZED, Json(json!({"error": self.0}))).into_response()
    }
}

fn check_token(headers: &HeaderMap) -> Result<(), Unauthorized> {
    let expected_start = format!("Bearer {TOKEN_PREFIX}");
    match headers.get(header::AUTHORIZATION) {
        Some(value) if value.as_bytes().starts_with(expected_start.as_bytes()) => Ok(()),
        _ => Err(Unauthorized("log in first")),
    }
}

fn query_of(uri: &Uri) -> BTreeMap<String, String> {
    let query = uri.query().unwrap_or_default();
    let pairs = url::form_urlencoded::parse(query.as_bytes());
    pairs.into_owned().collect()
}
