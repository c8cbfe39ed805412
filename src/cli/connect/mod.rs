//! `hushpost connect`: keeps a link to each replica of a server. `model::connector` has the
//! protocol.

mod allowed;
mod link;
mod tunnel;

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use reqwest::StatusCode;
use tokio::{sync::mpsc, time::timeout};

use self::{allowed::Allowed, link::LinkEvent};
use super::{
    output::tell,
    remote::{Connection, Remote, RemoteError},
    signals::Signals,
};
use crate::model::{Uuid, new_id};

/// A proxy leads to each replica in turn, so this many tries follow each other with no pause.
const QUICK_TRIES: u32 = 16;
/// These take half a minute. By then a replica that was killed has left the server's list.
const SLOW_TRIES_BEFORE_WARNING: u32 = 16;
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Connect {
    /// What your sends may reach from this machine. A bare port is on localhost
    #[arg(
        long,
        required = true,
        value_name = "[HOST:]PORT",
        value_delimiter = ','
    )]
    allow: Vec<Allowed>,

    #[command(flatten)]
    connection: Connection,
}

impl Connect {
    pub async fn run(self) -> anyhow::Result<()> {
        let signals = Signals::listen(|| ())?;
        let (event_sender, events) = mpsc::unbounded_channel();
        let connector = Connector {
            id: new_id(),
            remote: self.connection.open_for_upgrades()?,
            allowed: self.allow.into(),
            linked: BTreeSet::new(),
            replicas: Vec::new(),
            standing: Standing::Starting,
            failed_tries: 0,
            event_sender,
            events,
        };
        let ended = signals
            .stop
            .run_until_cancelled(connector.stay_connected())
            .await;
        ended.unwrap_or(Ok(()))
    }
}

/// What the person was last told.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Starting,
    Connected,
    /// Some replica cannot be reached.
    PartlyConnected,
    Lost,
}

struct Connector {
    id: Uuid,
    remote: Remote,
    allowed: Arc<[Allowed]>,
    /// The replicas that it has a link to.
    linked: BTreeSet<Uuid>,
    /// All that there are, as the server last said.
    replicas: Vec<Uuid>,
    standing: Standing,
    /// Since a link was last made or lost, or the replicas changed.
    failed_tries: u32,
    event_sender: mpsc::UnboundedSender<LinkEvent>,
    events: mpsc::UnboundedReceiver<LinkEvent>,
}

impl Connector {
    /// Returns only if trying again would not help, as when the token is revoked.
    async fn stay_connected(mut self) -> anyhow::Result<()> {
        loop {
            let pause = if self.lacks_a_link() {
                self.try_to_link().await?
            } else {
                Duration::MAX
            };
            if let Ok(Some(event)) = timeout(pause, self.events.recv()).await {
                self.take_in(event);
            }
        }
    }

    fn lacks_a_link(&self) -> bool {
        self.linked.is_empty() || self.replicas.iter().any(|id| !self.linked.contains(id))
    }

    /// Gives the pause before the next try.
    async fn try_to_link(&mut self) -> Result<Duration, RemoteError> {
        let error = match link::open(&self.remote, self.id, &self.linked).await {
            Ok(link) => {
                self.linked.insert(link.replica_id);
                self.failed_tries = 0;
                tokio::spawn(link.serve(self.allowed.clone(), self.event_sender.clone()));
                // The replica's first word ends this pause.
                return Ok(SHORTEST_PAUSE);
            }
            Err(error) => error,
        };
        self.failed_tries += 1;

        let status = match &error {
            RemoteError::Refused { status, .. } => Some(*status),
            _ => None,
        };
        if status == Some(StatusCode::CONFLICT) {
            return Ok(self.pause_after_known_replica());
        }
        let may_pass = error.may_pass() || status == Some(StatusCode::TOO_MANY_REQUESTS);
        if !may_pass {
            return Err(error);
        }
        if self.linked.is_empty() {
            self.announce(
                Standing::Lost,
                &format!("{}. Trying again.", error.to_string().trim_end_matches('.')),
            );
        }
        Ok(growing_pause(self.failed_tries))
    }

    fn pause_after_known_replica(&mut self) -> Duration {
        let Some(slow_tries) = self.failed_tries.checked_sub(QUICK_TRIES) else {
            return Duration::ZERO;
        };

        if slow_tries >= SLOW_TRIES_BEFORE_WARNING {
            let sentence = format!(
                "connected to {} of {} replicas. A send that another one takes will not find this \
                 machine. Still trying.",
                self.linked.len(),
                self.replicas.len()
            );
            self.announce(Standing::PartlyConnected, &sentence);
        } else if self.standing != Standing::PartlyConnected {
            self.announce(Standing::Connected, &self.welcome());
        }
        growing_pause(slow_tries)
    }

    fn take_in(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Replicas(replicas) => {
                self.replicas = replicas;
                self.failed_tries = 0;
                if !self.lacks_a_link() {
                    self.announce(Standing::Connected, &self.welcome());
                }
            }
            LinkEvent::Closed(replica_id) => {
                self.linked.remove(&replica_id);
                self.failed_tries = 0;
                if self.linked.is_empty() {
                    self.announce(Standing::Lost, "the connection was lost. Trying again.");
                }
            }
        }
    }

    fn welcome(&self) -> String {
        let allowed: Vec<_> = self.allowed.iter().map(Allowed::to_string).collect();
        format!(
            "connected to {}. Your sends from \"My machine\" reach {}. Ctrl+C stops that.",
            self.remote.origin(),
            allowed.join(", ")
        )
    }

    /// Says it only if the standing is new.
    fn announce(&mut self, standing: Standing, sentence: &str) {
        if self.standing != standing {
            self.standing = standing;
            tell(&format!("hushpost: {sentence}"));
        }
    }
}

fn growing_pause(tries: u32) -> Duration {
    SHORTEST_PAUSE.saturating_mul(tries).min(LONGEST_PAUSE)
}
