//! Opens the database, and on the first start makes the data key and the administrator.

use std::sync::Arc;

use zeroize::Zeroizing;

use super::{
    housekeeping::{Housekeeper, Retention},
    metrics::Metrics,
};
pub use crate::store::{Location, Postgres};
use crate::{
    engine::{Engine, Keyring, MasterKey, Network, Provider},
    load::MemoryBudget,
    model::{Account, AccountKind, Actor, CredentialKind, Result, StoredCredential, new_id},
    service::{
        App, Services,
        access::GuardedStore,
        following::Lookout,
        identity::{Policy, credentials, rate_limits::Credits, token_chains},
        sending::{approvals::Webhook, recorder::Recorder},
    },
    store::{self, Store, Tx, keys::DataKey},
};

const FIRST_KEY_ID: u32 = 1;

pub struct Settings {
    pub database: Location,
    pub network: Network,
    pub retention: Retention,
    /// In bytes.
    pub memory_budget: usize,
    /// Credits per token and minute. 0 for no limit.
    pub rate_limit: u32,
    pub public_url: Option<url::Url>,
    pub approval_webhook: Option<Webhook>,
    pub policy: Policy,
    pub sign_on_provider: Option<Provider>,
}

/// Where the operator keeps the two credentials that the database cannot hold.
pub trait KeySource {
    fn master_key(&self, if_missing: IfMissing) -> Result<MasterKey>;

    fn admin_token(&self, if_missing: IfMissing) -> Result<Option<Zeroizing<String>>>;
}

/// What a [`KeySource`] does when the operator has given it nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum IfMissing {
    Create,
    /// The database already depends on one, so a new one would be wrong.
    DoNotCreate,
}

pub struct Started {
    pub app: App,
    pub is_first_start: bool,
}

pub async fn start(settings: Settings, keys: &impl KeySource) -> Result<Started> {
    let store = Store::open(&settings.database).await?;

    let tx = store.migrate().await?;
    let data_key = store::keys::current(&tx).await?;
    let is_first_start = data_key.is_none();
    let keyring = unlock(&tx, data_key, keys).await?;

    let administrator = ensure_administrator(&tx).await?;
    adopt_admin_token(&tx, &administrator, keys).await?;

    // With no other replica, a run that is still going was cut off when the server last stopped.
    if !store.is_shared() {
        store::runs::end_abandoned(&tx).await?;
    }
    tx.commit().await?;

    if !store.is_shared() && store.commit_mark().is_none() {
        tracing::warn!("hushpost.mark cannot be written, so each call will read the database");
    }
    if store.needs_rewriting().await? {
        if !is_first_start {
            tracing::info!(
                "rewriting the database so that it can shrink; a large one takes a while"
            );
        }
        make_shrinkable(&store).await;
    }

    let metrics = Arc::new(Metrics::default());
    let housekeeper = Housekeeper::start(store.clone(), settings.retention);
    let services = Services {
        recorder: Recorder::start(store.clone(), metrics.clone(), housekeeper.clone()),
        housekeeper,
        lookout: Lookout::start(store.clone()),
        metrics,
        memory: MemoryBudget::new(settings.memory_budget),
        health: Default::default(),
        store: GuardedStore::new(store),
        engine: Engine::new(keyring, settings.network),
        credits: Credits::new(settings.rate_limit),
        public_url: settings.public_url,
        approval_webhook: settings.approval_webhook,
        policy: settings.policy,
        sign_on_provider: settings.sign_on_provider,
        trees: Default::default(),
        variables: Default::default(),
        releases: Default::default(),
        gateways: Default::default(),
        bounds: Default::default(),
        stopping: Default::default(),
        runs: Default::default(),
        live: Default::default(),
        connectors: Default::default(),
        replica_id: new_id(),
        tasks: Default::default(),
    };
    Ok(Started {
        app: Arc::new(services),
        is_first_start,
    })
}

/// A SQLite file is rewritten once. If the disk has no room for that, the server works without it.
async fn make_shrinkable(store: &Store) {
    if let Err(error) = store.make_shrinkable().await {
        let cause = error.cause();
        tracing::warn!(cause, "the database will reuse freed space, but not shrink");
    }
}

/// Opens the stored data key, or makes the first one.
async fn unlock(tx: &Tx, stored: Option<DataKey>, keys: &impl KeySource) -> Result<Keyring> {
    if let Some(data_key) = stored {
        let master_key = keys.master_key(IfMissing::DoNotCreate)?;
        return Keyring::unlock(&master_key, data_key.id, &data_key.wrapped);
    }

    let master_key = keys.master_key(IfMissing::Create)?;
    let data_key = DataKey {
        id: FIRST_KEY_ID,
        wrapped: master_key.new_data_key(),
    };
    store::keys::put(tx, &data_key).await?;
    Keyring::unlock(&master_key, data_key.id, &data_key.wrapped)
}

async fn ensure_administrator(tx: &Tx) -> Result<Account> {
    if let Some(account) = store::accounts::administrator(tx).await? {
        return Ok(account);
    }
    store::accounts::insert(tx, AccountKind::Administrator, "Administrator".into(), None).await
}

/// A token that the operator gives replaces the one before it.
async fn adopt_admin_token(tx: &Tx, administrator: &Account, keys: &impl KeySource) -> Result<()> {
    let kind = CredentialKind::Bootstrap;
    let earlier = store::credentials::list(tx, administrator.id, kind).await?;
    let if_missing = if earlier.is_empty() {
        IfMissing::Create
    } else {
        IfMissing::DoNotCreate
    };
    let Some(token) = keys.admin_token(if_missing)? else {
        return Ok(());
    };

    let hash = credentials::hash(&token);
    let known = store::credentials::find_holder(tx, hash.clone()).await?;
    if known.is_some() {
        return Ok(());
    }

    for replaced in earlier {
        token_chains::revoke(tx, Actor::operator(), replaced).await?;
    }
    let credential = StoredCredential::new(administrator.id, kind);
    store::credentials::insert(tx, &credential, hash).await
}
