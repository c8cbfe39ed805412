//! A call's query string and body.

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use serde::de::DeserializeOwned;

use super::{read, read_json};
use crate::{
    model::{Error, Result, json, limits},
    service::App,
};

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
        let bytes = read_json(request.into_body(), limits::API_BODY).await?;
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

/// The same for a call that has no credential. It is too small to take memory from others.
pub struct AnonymousInput<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for AnonymousInput<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &App) -> Result<Self> {
        let bytes = read(request.into_body(), limits::ANONYMOUS_BODY).await?;
        json::typed(json::object(&bytes)?).map(Self)
    }
}
