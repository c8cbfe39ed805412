//! The provider's discovery document and its keys. The library would fetch the two only together.

use std::{
    num::NonZero,
    time::{Duration, Instant},
};

use governor::{DefaultDirectRateLimiter, Quota};
use openidconnect::core::{CoreJsonWebKeySet, CoreProviderMetadata};
use tokio::sync::Mutex;
use url::Url;

use super::{ProviderError, wire::ProviderWire};

/// A key that the provider has withdrawn is trusted for this long at most.
const KEPT_FOR: Duration = Duration::from_secs(5 * 60);
const FRESH_FOR: Duration = Duration::from_secs(5);

/// Tokens that no known key fits cause this many fetches, and then one in each pause.
const EARLY_FETCHES: NonZero<u32> = NonZero::new(4).unwrap();
const EARLY_FETCH_PAUSE: Duration = Duration::from_secs(5);

pub struct Discovery {
    issuer: Url,
    metadata: Cached<CoreProviderMetadata>,
    keys: Cached<CoreJsonWebKeySet>,
    early_fetches: DefaultDirectRateLimiter,
}

impl Discovery {
    pub fn new(issuer: Url) -> Self {
        let quota = Quota::with_period(EARLY_FETCH_PAUSE).expect("the pause is not zero");
        Self {
            issuer,
            metadata: Cached::new(),
            keys: Cached::new(),
            early_fetches: DefaultDirectRateLimiter::direct(quota.allow_burst(EARLY_FETCHES)),
        }
    }

    pub async fn metadata(
        &self,
        wire: &ProviderWire,
    ) -> Result<CoreProviderMetadata, ProviderError> {
        self.metadata.get(KEPT_FOR, self.fetch_metadata(wire)).await
    }

    /// Also shows that the provider is up, before a browser is sent to it.
    pub async fn fresh_metadata(
        &self,
        wire: &ProviderWire,
    ) -> Result<CoreProviderMetadata, ProviderError> {
        self.metadata
            .get(FRESH_FOR, self.fetch_metadata(wire))
            .await
    }

    pub async fn keys(
        &self,
        wire: &ProviderWire,
        metadata: &CoreProviderMetadata,
    ) -> Result<CoreJsonWebKeySet, ProviderError> {
        self.keys.get(KEPT_FOR, fetch_keys(wire, metadata)).await
    }

    /// For a token that none of the known keys fits, as after the provider has rotated them.
    pub async fn newer_keys(
        &self,
        wire: &ProviderWire,
        metadata: &CoreProviderMetadata,
    ) -> Result<CoreJsonWebKeySet, ProviderError> {
        let longest_age = match self.early_fetches.check() {
            Ok(()) => Duration::ZERO,
            Err(_too_soon) => KEPT_FOR,
        };
        self.keys.get(longest_age, fetch_keys(wire, metadata)).await
    }

    async fn fetch_metadata(
        &self,
        wire: &ProviderWire,
    ) -> Result<CoreProviderMetadata, ProviderError> {
        let mut url = self.issuer.clone();
        let folder = self.issuer.path().trim_end_matches('/');
        url.set_path(&format!("{folder}/.well-known/openid-configuration"));

        let metadata = wire.get_json(url, "The discovery document").await?;
        check_metadata(&metadata, &self.issuer)?;
        Ok(metadata)
    }
}

async fn fetch_keys(
    wire: &ProviderWire,
    metadata: &CoreProviderMetadata,
) -> Result<CoreJsonWebKeySet, ProviderError> {
    let url = metadata.jwks_uri().url().clone();
    wire.get_json(url, "The list of keys").await
}

fn check_metadata(metadata: &CoreProviderMetadata, issuer: &Url) -> Result<(), ProviderError> {
    // Providers differ in whether their issuer ends in a slash, and so does what operators type.
    let named = metadata.issuer().url().as_str();
    if named.trim_end_matches('/') != issuer.as_str().trim_end_matches('/') {
        let cause = format!("The discovery document is that of another issuer, {named}.");
        return Err(ProviderError::Unusable(cause));
    }

    let endpoints = [
        Some(metadata.authorization_endpoint().url()),
        Some(metadata.jwks_uri().url()),
        metadata.token_endpoint().map(|endpoint| endpoint.url()),
        metadata.userinfo_endpoint().map(|endpoint| endpoint.url()),
    ];
    let is_as_safe = |url: &Url| url.scheme() == "https" || url.scheme() == issuer.scheme();
    if !endpoints.into_iter().flatten().all(is_as_safe) {
        let cause = "The discovery document names an endpoint that is not https.";
        return Err(ProviderError::unusable(cause));
    }
    Ok(())
}

/// One fetch is under way at a time, and all who wait for it share its outcome.
struct Cached<T>(Mutex<Option<Fetched<T>>>);

struct Fetched<T> {
    at: Instant,
    outcome: Result<T, ProviderError>,
}

impl<T: Clone> Cached<T> {
    fn new() -> Self {
        Self(Mutex::new(None))
    }

    async fn get(
        &self,
        longest_age: Duration,
        fetch: impl Future<Output = Result<T, ProviderError>>,
    ) -> Result<T, ProviderError> {
        let asked_at = Instant::now();
        let mut slot = self.0.lock().await;
        if let Some(last) = &*slot {
            let was_waited_for = last.at > asked_at;
            let is_still_good = last.outcome.is_ok() && last.at.elapsed() < longest_age;
            if was_waited_for || is_still_good {
                return last.outcome.clone();
            }
        }

        let outcome = Box::pin(fetch).await;
        *slot = Some(Fetched {
            at: Instant::now(),
            outcome: outcome.clone(),
        });
        outcome
    }
}
