//! Opens the database, and on the first start makes the data key and the administrator.

use std::sync::Arc;

use zeroize::Zeroizing;

use crate::service::{
    App, Services,
    access::GuardedStore,
    identity::sign_in::{self, Issue},
    sending::history::{self, Retention},
    sending::recorder::Recorder,
};
pub use crate::store::Location;
use crate::{
    engine::{Engine, Keyring, MasterKey, Network},
    model::{AccountKind, CredentialKind, Result},
    store::{self, Store, Tx},
};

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
    let Settings {
        database,
        network,
        retention,
        rate_limit,
        public_url,
    } = settings;
    let store = Store::open(&database).await?;
    let tx = store.migrate().await?;
    let current = store::keys::current(&tx).await?;
    let first = current.is_none();
    let master = keeper.master_key(first)?;
    let (id, wrapped) = current.unwrap_or_else(|| (1, master.new_data_key()));
    let keyring = Keyring::unlock(&master, id, &wrapped)?;
    if first {
        store::keys::put(&tx, id, &wrapped).await?;
    }
    ensure_administrator(&tx, keeper).await?;
    if !store.is_shared() {
        store::runs::end_abandoned(&tx).await?;
    }
    tx.commit().await?;

    tokio::spawn(history::keep_pruning(store.clone(), retention));
    let (engine, recorder) = (
        Engine::new(keyring, network),
        Recorder::start(store.clone()),
    );
    let services = Services {
        store: GuardedStore::new(store),
        engine,
        recorder,
        public_url,
        trees: Default::default(),
        variables: Default::default(),
        releases: Default::default(),
        credits: crate::service::identity::credits::Credits::new(rate_limit),
        stopping: Default::default(),
        runs: Default::default(),
        tasks: Default::default(),
    };
    Ok((Arc::new(services), first))
}

/// A token that the operator gives replaces the one before it.
async fn ensure_administrator(tx: &Tx, keeper: &impl Keeper) -> Result<()> {
    let administrator = match store::accounts::administrator(tx).await? {
        Some(account) => account,
        None => {
            store::accounts::insert(tx, AccountKind::Administrator, "Administrator".into(), None)
                .await?
        }
    };
    let kind = CredentialKind::Bootstrap;
    let Some(token) = keeper.admin_token(!store::accounts::has_credential(tx, kind).await?)? else {
        return Ok(());
    };
    if store::accounts::by_credential(tx, sign_in::hash(&token))
        .await?
        .is_none()
    {
        store::accounts::remove_credentials(tx, administrator.id, kind).await?;
        Issue::new(administrator.id, kind, None)
            .store_as(tx, &token)
            .await?;
    }
    Ok(())
}
