//! A call's query string and body.

use std::time::Duration;

use axum::{
    body::{Body, BodyDataStream, HttpBody},
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use zeroize::Zeroizing;

use crate::{
    model::{Error, Result, json, limits},
    service::App,
};

/// The most memory that a body gets on the word of its `Content-Length` alone.
const MOST_RESERVED: usize = 1 << 20;
const DISCARD_TIMEOUT: Duration = Duration::from_secs(5);

/// The query string. A key may repeat.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let query = parts.uri.query().unwrap_or_default();
        let deserializer = serde_html_form::Deserializer::from_bytes(query.as_bytes());
        json::from_deserializer(deserializer).map(Self)
    }
}

/// A JSON body that a service lays over a thing's fields.
pub struct Object(pub json::Object);

impl FromRequest<App> for Object {
    type Rejection = Error;

    async fn from_request(request: Request, _: &App) -> Result<Self> {
        let bytes = read(request.into_body(), limits::API_BODY).await?;
        json::object(&bytes).map(Self)
    }
}

/// A JSON body, as a type.
pub struct Input<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Input<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let Object(object) = Object::from_request(request, app).await?;
        json::typed(object).map(Self)
    }
}

/// Reads a whole body of at most `limit` bytes.
pub async fn read(body: Body, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
    let announced = body.size_hint().lower() as usize;
    let mut stream = body.into_data_stream();
    let mut bytes = Zeroizing::new(Vec::with_capacity(announced.min(MOST_RESERVED)));

    while announced <= limit && bytes.len() <= limit {
        match stream.next().await {
            Some(Ok(chunk)) => bytes.extend_from_slice(&chunk),
            Some(Err(_)) => {
                let message = "The body ended before its announced length.";
                return Err(Error::Invalid(message.into()));
            }
            None => return Ok(bytes),
        }
    }

    tokio::spawn(tokio::time::timeout(DISCARD_TIMEOUT, discard(stream)));
    Err(Error::TooLarge(limit))
}

/// Many clients read no reply until they have sent everything. If the rest of the body were left
/// unread, they would see only a reset connection.
async fn discard(mut stream: BodyDataStream) {
    while let Some(Ok(_chunk)) = stream.next().await {}
}
