//! Single sign-on through an OpenID provider.
//!
//! ```text
//! begin ─ the provider's pages ─ resume ─ finish: the person, their account, their memberships, a session
//! ```

pub mod accounts;
pub mod mappings;
pub(super) mod memberships;
mod refusal;
pub mod settings;

use url::Url;

pub use self::refusal::Refusal;
use super::{
    failed_sign_ins::{self, Failure},
    sign_in::{self, OpenedSession, SignInMethod},
};
use crate::{
    engine::{GroupsNeeded, PendingSignOn, Provider, Secret},
    model::{Error, ProviderPerson, Result},
    service::App,
    store,
};

/// What the standards let a provider send a browser back with, beside `access_denied`. Any other
/// word is not logged, since anyone can put one in the URL.
const PROVIDER_ERRORS: [&str; 9] = [
    "invalid_request",
    "unauthorized_client",
    "unsupported_response_type",
    "invalid_scope",
    "server_error",
    "temporarily_unavailable",
    "interaction_required",
    "login_required",
    "consent_required",
];

/// Proof that the server has a provider.
pub struct SignOn<'a> {
    app: &'a App,
    provider: &'a Provider,
}

pub struct BegunSignOn {
    pub provider_page: Url,
    pub state: String,
    /// For the browser to keep, and to show when it comes back.
    pub sealed: String,
}

/// What the provider sent the browser back with.
pub enum ProviderAnswer {
    Code(Secret),
    Error(String),
}

impl<'a> SignOn<'a> {
    pub fn of(app: &'a App) -> Result<Self> {
        let Some(provider) = &app.sign_on_provider else {
            return Err(Error::Gone("This server has no single sign-on.".into()));
        };
        Ok(Self { app, provider })
    }

    pub async fn begin(
        &self,
        redirect_uri: String,
        return_to: String,
    ) -> Result<BegunSignOn, Refusal> {
        let pending = PendingSignOn::new(redirect_uri, return_to);
        let page = self.provider.sign_in_page(&pending).await;
        let page = page.map_err(Refusal::from).inspect_err(Refusal::log)?;

        Ok(BegunSignOn {
            provider_page: page,
            state: pending.state(),
            sealed: pending.seal(self.app.engine.keyring()),
        })
    }

    /// The sign-on that a browser began, from what it has kept for this `state`.
    pub async fn resume(&self, state: &str, sealed: &str) -> Result<PendingSignOn, Refusal> {
        match PendingSignOn::open(self.app.engine.keyring(), sealed, state) {
            Some(pending) => Ok(pending),
            None => Err(self.record(Refusal::UnknownState).await),
        }
    }

    pub async fn finish(
        &self,
        pending: &PendingSignOn,
        answer: ProviderAnswer,
    ) -> Result<OpenedSession, Refusal> {
        match self.open_session(pending, answer).await {
            Ok(session) => Ok(session),
            Err(refusal) => Err(self.record(refusal).await),
        }
    }

    async fn open_session(
        &self,
        pending: &PendingSignOn,
        answer: ProviderAnswer,
    ) -> Result<OpenedSession, Refusal> {
        self.spend_state(pending).await?;
        let code = match answer {
            ProviderAnswer::Code(code) => code,
            ProviderAnswer::Error(word) => return Err(refusal_by_provider(&word)),
        };

        let groups_needed = self.groups_needed().await?;
        let person = self
            .provider
            .identify(pending, &code, groups_needed)
            .await?;

        let found = accounts::find_or_make(self.app, &person).await;
        let account = found.inspect_err(|_| log_refused(&person))?;

        if groups_needed == GroupsNeeded::Yes && person.groups.is_empty() {
            let message = "the provider sent no groups; if it should, check --oidc-groups-claim";
            tracing::warn!(actor = %account.id, "{message}");
        }
        memberships::follow_groups(self.app, &account, &person.groups).await?;
        Ok(sign_in::open_for(self.app, &account, SignInMethod::SingleSignOn).await?)
    }

    async fn spend_state(&self, pending: &PendingSignOn) -> Result<(), Refusal> {
        let tx = self.app.store.begin_between_replicas().await?;
        match store::sign_on::spend_state(&tx, pending.id, pending.expires_at).await {
            Ok(()) => Ok(tx.commit().await?),
            Err(Error::Conflict(_)) => Err(Refusal::UnknownState),
            Err(error) => Err(error.into()),
        }
    }

    async fn groups_needed(&self) -> Result<GroupsNeeded> {
        let db = self.app.store.read();
        let lists = store::sign_on::lists(db).await?;
        if lists.groups.is_empty() && !store::group_mappings::exist(db).await? {
            return Ok(GroupsNeeded::No);
        }
        Ok(GroupsNeeded::Yes)
    }

    async fn record(&self, refusal: Refusal) -> Refusal {
        refusal.log();
        let failure = match &refusal {
            Refusal::Disabled(account) => Failure::Disabled(account, SignInMethod::SingleSignOn),
            _ => Failure::SignOn,
        };
        failed_sign_ins::refuse(self.app, failure).await;
        refusal
    }
}

/// Tells the administrator whom to invite. The provider has signed these words.
fn log_refused(person: &ProviderPerson) {
    tracing::warn!(
        subject = ?person.subject,
        email = ?person.email.as_deref().unwrap_or_default(),
        "this person got no account"
    );
}

fn refusal_by_provider(word: &str) -> Refusal {
    if word == "access_denied" {
        return Refusal::Denied;
    }
    let known = PROVIDER_ERRORS.into_iter().find(|known| *known == word);
    let error = known.unwrap_or("no code");
    Refusal::Unusable(format!("The provider sent the browser back with {error}."))
}
