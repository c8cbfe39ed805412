//! Passwords, under Argon2id with the library's defaults: 19 MiB and two passes.

use std::ops::RangeInclusive;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;
use zeroize::Zeroizing;

use crate::model::{Error, Result, require};

const ALLOWED_LENGTH: RangeInclusive<usize> = 10..=1024;

/// Each hash takes its memory and a core, so a flood of sign-ins waits here.
static HASHING_SLOTS: Semaphore = Semaphore::const_new(2);

/// Checks a new password's length, and hashes it.
pub(super) async fn hash(password: Zeroizing<String>) -> Result<String> {
    require!(
        ALLOWED_LENGTH.contains(&password.chars().count()),
        "`password` must have from 10 to 1,024 characters."
    );

    let hashed = in_slot(move || Argon2::default().hash_password(password.as_bytes())).await?;
    hashed
        .map(|hash| hash.to_string())
        .map_err(|_| not_hashed())
}

/// It takes as long without a hash as with one, so the time does not tell whether a user exists.
pub(super) async fn matches(password: Zeroizing<String>, hash: Option<String>) -> Result<bool> {
    in_slot(move || {
        let argon2 = Argon2::default();
        let Some(hash) = hash else {
            let _ = argon2.hash_password(password.as_bytes());
            return false;
        };
        let verified = argon2.verify_password(password.as_bytes(), hash.as_str());
        verified.is_ok()
    })
    .await
}

/// Runs hashing off the async threads.
async fn in_slot<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let slot = HASHING_SLOTS.acquire().await.map_err(|_| not_hashed())?;

    // The thread holds the slot, because it goes on even if the caller hangs up.
    let working = tokio::task::spawn_blocking(move || {
        let _slot = slot;
        work()
    });
    working.await.map_err(|_| not_hashed())
}

fn not_hashed() -> Error {
    Error::Unavailable("The password could not be hashed.".into())
}
