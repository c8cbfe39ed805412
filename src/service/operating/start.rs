//! Opens the database, and on the first start makes the data key and the administrator.

use std::sync::Arc;

use zeroize::Zeroizing;

pub use crate::store::Location;
use crate::{
    engine::{Engine, Keyring, MasterKey, Network},
    model::{Account, AccountKind, CredentialKind, Result, StoredCredential},
    service::{
        App, Services,
        access::GuardedStore,
        identity::{credentials, rate_limits::Credits},
        sending::{
            history::{self, Retention},
            recorder::Recorder,
        },
    },
    store::{self, Store, Tx, keys::DataKey},
};

const FIRST_KEY_ID: u32 = 1;

pub struct Settings {
    pub database: Location,
    pub network: Network,
    pub retention: Retention,
    /// Credits per token and minute. 0 for no limit.
    pub rate_limit: u32,
    pub public_url: Option<url::Url>,
}

/// Where the operator keeps the two credentials that the database cannot hold.
pub trait Keeper {
    /// `may_create` is set when nothing has been sealed yet.
    fn master_key(&self, may_create: bool) -> Result<MasterKey>;

    /// `may_create` is set when the administrator has no token yet.
    fn admin_token(&self, may_create: bool) -> Result<Option<Zeroizing<String>>>;
}

/// Also says whether this was the first start.
pub async fn start(settings: Settings, keeper: &impl Keeper) -> Result<(App, bool)> {
    let store = Store::open(&settings.database).await?;

    let tx = store.migrate().await?;
    let data_key = store::keys::current(&tx).await?;
    let is_first_start = data_key.is_none();
    let keyring = unlock(&tx, data_key, keeper).await?;

    let administrator = ensure_administrator(&tx).await?;
    adopt_admin_token(&tx, &administrator, keeper).await?;

    // With no other replica, a run that is still going was cut off when the server last stopped.
    if !store.is_shared() {
        store::runs::end_abandoned(&tx).await?;
    }
    tx.commit().await?;

    tokio::spawn(history::keep_pruning(store.clone(), settings.retention));
    let services = Services {
        recorder: Recorder::start(store.clone()),
        store: GuardedStore::new(store),
        engine: Engine::new(keyring, settings.network),
        credits: Credits::new(settings.rate_limit),
        public_url: settings.public_url,
        trees: Default::default(),
        variables: Default::default(),
        releases: Default::default(),
        stopping: Default::default(),
        runs: Default::default(),
        tasks: Default::default(),
    };
    Ok((Arc::new(services), is_first_start))
}

/// Opens the stored data key, or makes the first one.
async fn unlock(tx: &Tx, stored: Option<DataKey>, keeper: &impl Keeper) -> Result<Keyring> {
    let master_key = keeper.master_key(stored.is_none())?;

    let data_key = match stored {
        Some(data_key) => data_key,
        None => {
            let data_key = DataKey {
                id: FIRST_KEY_ID,
                wrapped: master_key.new_data_key(),
            };
            store::keys::put(tx, &data_key).await?;
            data_key
        }
    };
    Keyring::unlock(&master_key, data_key.id, &data_key.wrapped)
}

async fn ensure_administrator(tx: &Tx) -> Result<Account> {
    if let Some(account) = store::accounts::administrator(tx).await? {
        return Ok(account);
    }
    store::accounts::insert(tx, AccountKind::Administrator, "Administrator".into(), None).await
}

/// A token that the operator gives replaces the one before it.
async fn adopt_admin_token(tx: &Tx, administrator: &Account, keeper: &impl Keeper) -> Result<()> {
    let kind = CredentialKind::Bootstrap;
    let earlier = store::credentials::list(tx, administrator.id, kind).await?;
    let Some(token) = keeper.admin_token(earlier.is_empty())? else {
        return Ok(());
    };

    let hash = credentials::hash(&token);
    let known = store::credentials::find_holder(tx, hash.clone()).await?;
    if known.is_some() {
        return Ok(());
    }

    store::credentials::remove_all(tx, administrator.id, kind).await?;
    let credential = StoredCredential::new(administrator.id, kind);
    store::credentials::insert(tx, &credential, hash).await
}
