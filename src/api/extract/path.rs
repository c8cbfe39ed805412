//! The ids in a route's path, and the things that they name.

use std::str::FromStr;

use axum::{
    extract::{FromRequestParts, RawPathParams},
    http::request::Parts,
};

use crate::{
    model::{Caller, Error, Result, Uuid},
    service::{
        App,
        access::{Granted, Guarded, Permission},
    },
};

/// The thing that the first id in the path names.
impl<T: Guarded, P: Permission> FromRequestParts<App> for Granted<T, P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let id = nth_id(parts, 0).await.ok_or(Error::NotFound(T::NOUN))?;
        Self::load(app, &caller, id).await
    }
}

/// The first id in the path, for a thing that is in no workspace.
pub struct Outer(pub Uuid);

impl FromRequestParts<App> for Outer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let id = nth_id(parts, 0).await.ok_or(Error::NotFound("item"))?;
        Ok(Self(id))
    }
}

/// The second id in the path.
pub struct Inner(pub Uuid);

impl FromRequestParts<App> for Inner {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let id = nth_id(parts, 1).await.ok_or(Error::NotFound("item"))?;
        Ok(Self(id))
    }
}

/// The revision that follows a thing's id in the path.
pub struct Revision(pub i64);

impl FromRequestParts<App> for Revision {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let revision = nth_id(parts, 1).await.ok_or(Error::NotFound("version"))?;
        Ok(Self(revision))
    }
}

/// Text that is not an id names nothing, so it gets the same 404 as an unknown id.
async fn nth_id<T: FromStr>(parts: &mut Parts, index: usize) -> Option<T> {
    let parameters = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    let (_name, value) = parameters.iter().nth(index)?;
    value.parse().ok()
}
