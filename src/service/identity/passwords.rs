//! Passwords, under Argon2id with the library's defaults: 19 MiB and two passes.

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;
use zeroize::Zeroizing;

use crate::model::{Error, Result, require};

/// Each hash takes its memory and a core, so a flood of sign-ins waits here.
static TURNS: Semaphore = Semaphore::const_new(2);

async fn in_turn<T: Send + 'static>(
    work: impl FnOnce() -> Option<T> + Send + 'static,
) -> Option<T> {
    let turn = TURNS.acquire().await.ok()?;
    tokio::task::spawn_blocking(move || (work(), turn).0)
        .await
        .ok()?
}

pub(in crate::service) async fn hash(password: Zeroizing<String>) -> Result<String> {
    require!(
        (10..=1024).contains(&password.chars().count()),
        "`password` must have from 10 to 1,024 characters."
    );
    let hashed = in_turn(move || {
        Some(
            Argon2::default()
                .hash_password(password.as_bytes())
                .ok()?
                .to_string(),
        )
    })
    .await;
    hashed.ok_or_else(|| Error::Unavailable("The password could not be hashed.".into()))
}

/// Takes as long with no hash as with one, so that the time does not tell whether the user exists.
pub(in crate::service) async fn verify(
    password: Zeroizing<String>,
    hash: Option<String>,
) -> Result<()> {
    let check = move || match hash {
        Some(hash) => Argon2::default()
            .verify_password(password.as_bytes(), hash.as_str())
            .ok(),
        None => Argon2::default()
            .hash_password(password.as_bytes())
            .ok()
            .and(None),
    };
    in_turn(check).await.ok_or(Error::Unauthenticated)
}
