//! The links that people's `hushpost connect` hold to this replica. `model::connector` has the
//! protocol.

mod link;

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::{sync::Notify, time::timeout};

use self::link::Link;
pub use self::link::serve;
use crate::{
    engine::{Connector, Dialed, not_connected},
    model::{Error, Notice, Result, Uuid},
    service::{App, access::Person},
};

const MOST_FOR_ONE_PERSON: usize = 10;
/// How long a connector that has reached one replica gets to reach this one too.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Connectors {
    by_account: Mutex<HashMap<Uuid, Vec<Arc<Link>>>>,
    new_link: Notify,
}

impl Connectors {
    pub fn count(&self) -> usize {
        self.by_account.lock().values().map(Vec::len).sum()
    }

    /// Of several, the one that was started last serves.
    fn newest(&self, account: Uuid) -> Option<Arc<Link>> {
        let by_account = self.by_account.lock();
        let links = by_account.get(&account)?;
        links.iter().max_by_key(|link| link.connector_id).cloned()
    }

    fn add(&self, link: Arc<Link>) {
        let account = link.caller.account.id;
        self.by_account
            .lock()
            .entry(account)
            .or_default()
            .push(link);
        self.new_link.notify_waiters();
    }

    fn remove(&self, link: &Arc<Link>) {
        let account = link.caller.account.id;
        let mut by_account = self.by_account.lock();
        let links = by_account.entry(account).or_default();
        links.retain(|other| !Arc::ptr_eq(other, link));
        if links.is_empty() {
            by_account.remove(&account);
        }
    }
}

/// `linked_replicas` are those that the connector has a link to already.
pub fn check_may_link(app: &App, person: &Person, linked_replicas: &[Uuid]) -> Result<()> {
    if linked_replicas.contains(&app.replica_id) {
        let message = "This connector has a link to this replica already.";
        return Err(Error::Conflict(message.into()));
    }

    let by_account = app.connectors.by_account.lock();
    if by_account.get(&person.account.id).map_or(0, Vec::len) >= MOST_FOR_ONE_PERSON {
        let message = format!("You have {MOST_FOR_ONE_PERSON} connectors, which is the limit.");
        return Err(Error::Forbidden(message));
    }
    Ok(())
}

pub(in crate::service) async fn wait_for(app: &App, account: Uuid) {
    let arriving = async {
        loop {
            let new_link = app.connectors.new_link.notified();
            if app.connectors.newest(account).is_some() {
                return;
            }
            new_link.await;
        }
    };
    if app.store.is_shared() {
        timeout(TIME_TO_ARRIVE, arriving).await.ok();
    }
}

/// The way through this person's machine, whichever link leads there at the time.
pub(in crate::service) fn of_person(app: &App, person: &Person) -> Arc<dyn Connector> {
    Arc::new(OwnMachine {
        app: app.clone(),
        account: person.account.id,
    })
}

struct OwnMachine {
    app: App,
    account: Uuid,
}

impl Connector for OwnMachine {
    fn is_connected(&self) -> bool {
        self.app.connectors.newest(self.account).is_some()
    }

    fn dial<'a>(&'a self, host: &'a str, port: u16) -> BoxFuture<'a, Result<Dialed, Notice>> {
        Box::pin(async move {
            let link = self.app.connectors.newest(self.account);
            link.ok_or_else(not_connected)?
                .dial(&self.app, host, port)
                .await
        })
    }
}
