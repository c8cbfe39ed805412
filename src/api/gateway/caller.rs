//! Finds a hushpost token wherever an SDK puts its key. A session's cookie is never taken, or any
//! page could make a browser use the team's keys.

use axum::http::HeaderMap;
use base64::prelude::*;
use zeroize::Zeroizing;

use crate::{
    api::extract::header_text,
    model::{Caller, Error, Result},
    service::{App, identity::credentials},
};

pub struct KnownCaller {
    pub caller: Caller,
    pub token: Zeroizing<String>,
}

pub async fn authenticate(app: &App, headers: &HeaderMap) -> Result<KnownCaller> {
    let in_authorization = header_text(headers, "authorization").and_then(token_in_authorization);
    let as_keys =
        ["x-api-key", "api-key"].map(|name| header_text(headers, name).map(str::to_owned));

    for token in [in_authorization].into_iter().chain(as_keys).flatten() {
        let token = Zeroizing::new(token);
        match credentials::by_token(app, &token).await {
            Err(Error::Unauthenticated) => {}
            found => {
                let caller = found?;
                app.current_work().set_account(caller.account.id);
                return Ok(KnownCaller { caller, token });
            }
        }
    }
    Err(Error::Unauthenticated)
}

fn token_in_authorization(value: &str) -> Option<String> {
    let (scheme, credential) = value.split_once(' ')?;
    match scheme.to_ascii_lowercase().as_str() {
        "bearer" | "token" => Some(credential.trim().to_owned()),
        "basic" => {
            let login = Zeroizing::new(BASE64_STANDARD.decode(credential.trim()).ok()?);
            let (_user, password) = str::from_utf8(&login).ok()?.split_once(':')?;
            Some(password.to_owned())
        }
        _ => None,
    }
}
