//! The only place where a secret's text can be read. It has no database and no logger.
//!
//! Each folder uses only those above it:
//!
//! | Folder | Job |
//! |---|---|
//! | `secrets` | Secrets in memory and at rest, and where a bound one may go |
//! | `http` | The wire: connections, egress, redirects, the response and its messages |
//! | `sign_on` | Signs people in to hushpost itself, through an OpenID provider |
//! | `redact` | Finds secrets in what comes back, and masks them |
//! | `variables` | What each name means, and who wrote its text |
//! | `parts` | A request's URL, headers and body, filled in |
//! | `auth` | Credentials, signatures and OAuth 2 |
//! | `workers` | Child processes, for computing that may have to be killed |
//! | `checks` | Captures and assertions |
//! | `inputs` | What a caller may fill in |
//! | `external` | Secrets in Vault, AWS and Azure, and signing in to those |
//! | `plan` | Judges a whole request, and gives its preview or its plan |
//! | `gateway` | Which saved request a call to a gateway matches, and the request that it becomes |
//! | `send` | Sends a plan, and tells a follower what arrives |
//! | `script` | Runs scripts, and answers their calls |
//! | `execute` | The stages in order, sessions and runs |

mod auth;
#[cfg(feature = "bench")]
#[path = "../../benches/core/engine.rs"]
pub mod bench;
mod checks;
mod execute;
mod external;
mod gateway;
mod http;
mod inputs;
mod parts;
mod plan;
mod redact;
mod script;
mod secrets;
mod send;
mod sign_on;
mod variables;
mod workers;

use std::sync::Arc;

pub use self::{
    auth::{Consent, ConsentRequest, TokenCache},
    checks::serve_checks,
    execute::{Executed, RunPlan, Runner, Session, SessionCaller, SessionInput},
    gateway::{GatewayCall, GatewayRoutes},
    http::{
        Authority, Connector, DEMO_HOST, Dialed, Egress, FetchError, Network, Proxies, Proxy, Wire,
        addresses_of, connect_to_any, install_crypto, is_ordinary_host, loopback_addresses,
        not_connected, root_cause, wire_over,
    },
    inputs::Inputs,
    plan::ApprovalNeed,
    redact::{Record, Redacted, RelayedHead, RelayedReply, StreamMask},
    script::serve_scripts,
    secrets::{Archived, Keyring, MasterKey, RevealRight, Revealed, Secret, Wiper},
    send::{AccessCheck, Follower, Relay, Relayed, StopSignal},
    sign_on::{GroupsNeeded, PendingSignOn, Provider, ProviderError, ProviderSettings},
    variables::{
        LoanCheck, ManualOutput, Outputs, Override, Selection, Trust, Values, ValuesAsk, Winners,
        generated_names,
    },
    workers::WorkerCounts,
};
use crate::model::{Notice, SecretStore, Settings, StoreTest, Uuid};
use ::http::{HeaderValue, Method, header::CONTENT_TYPE};

/// What all sessions of a server share.
pub struct Engine {
    keyring: Arc<Keyring>,
    transport: Arc<http::Transport>,
    secret_stores: external::StoreClient,
    last_fetched: variables::LastFetched,
    script_workers: script::ScriptWorkers,
    check_workers: checks::CheckWorkers,
    token_caches: auth::TokenCaches,
}

impl Engine {
    pub fn new(keyring: Keyring, network: Network) -> Self {
        let keyring = Arc::new(keyring);
        let transport = Arc::new(http::Transport::new(network));
        Self {
            secret_stores: external::StoreClient::new(transport.clone(), keyring.clone()),
            last_fetched: variables::LastFetched::new(keyring.clone()),
            keyring,
            transport,
            script_workers: script::ScriptWorkers::default(),
            check_workers: checks::CheckWorkers::default(),
            token_caches: auth::TokenCaches::default(),
        }
    }

    /// Outside the engine it seals and reseals, and gives a secret's text only against a
    /// [`RevealRight`].
    pub fn keyring(&self) -> &Keyring {
        &self.keyring
    }

    pub fn script_workers(&self) -> WorkerCounts {
        self.script_workers.counts()
    }

    pub fn check_workers(&self) -> WorkerCounts {
        self.check_workers.counts()
    }

    /// The matches of a JSONPath in a body that is redacted already, or why there are none.
    pub async fn select(&self, json_path: &str, body: &str) -> Result<String, String> {
        self.check_workers.select(json_path, body).await
    }

    pub async fn test_store(&self, secret_store: &SecretStore) -> StoreTest {
        self.secret_stores.test(secret_store).await
    }

    /// Posts JSON for the server itself, under the egress rules, and gives the answer's status.
    pub async fn post_json(&self, url: url::Url, body: String) -> Result<u16, Notice> {
        let mut call = http::Outgoing::own_call(Method::POST, url, &body.into());
        let json = HeaderValue::from_static("application/json");
        call.headers.insert(CONTENT_TYPE, json);
        let response = http::send_own_call(&self.transport, call).await.response?;
        Ok(response.status)
    }

    /// Gets a file under the egress rules. A login in the URL goes as Basic auth.
    pub async fn fetch_file(
        &self,
        url: url::Url,
        settings: Settings,
    ) -> Result<Vec<u8>, FetchError> {
        http::fetch_file(&self.transport, url, settings).await
    }

    pub fn token_cache(&self, project: Uuid, account: Uuid) -> Arc<TokenCache> {
        self.token_caches.of_member(project, account)
    }
}
