//! OAuth 2 tokens: cached with the member's outputs, and renewed once however many sends wait.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use zeroize::Zeroizing;

use super::{
    Engine, Secret, Session, bound::Bound, outputs::NewOutput, plan::TokenSource, redact::Needles,
    response::Response, send::send,
};
use crate::model::{
    Binding, Code, DateTime, Environments, Notice, Output, OutputKind, Uuid, json, now, seconds,
};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Token {
    pub access: Zeroizing<String>,
    refresh: Option<Zeroizing<String>>,
    obtained_at: DateTime,
    expires_at: DateTime,
    pub bindings: Vec<Binding>,
}

type Slot = Arc<tokio::sync::Mutex<Option<Token>>>;

/// The newest tokens of one member in one project, shared by their executions in flight on this server. A session joins
/// before it reads its outputs and leaves after it has stored them, so it sees each token in one place or the other.
#[derive(Default)]
pub struct Flight(Mutex<HashMap<String, Slot>>);

#[derive(Default)]
pub(super) struct Flights(Mutex<HashMap<(Uuid, Uuid), Weak<Flight>>>);

impl Flight {
    pub fn forget_tokens(&self) {
        self.0.lock().clear();
    }
}

impl Engine {
    pub fn flight(&self, project: Uuid, account: Uuid) -> Arc<Flight> {
        let mut flights = self.flights.0.lock();
        flights
            .get(&(project, account))
            .and_then(Weak::upgrade)
            .unwrap_or_else(|| {
                flights.retain(|_, flight| flight.strong_count() > 0);
                let flight = Arc::default();
                flights.insert((project, account), Arc::downgrade(&flight));
                flight
            })
    }
}

/// The token of one source, for one session.
pub(super) struct Tokens<'a> {
    pub engine: &'a Engine,
    pub session: &'a mut Session,
    pub environments: Environments,
    pub source: &'a TokenSource,
    pub identity: Option<Secret>,
    pub needles: &'a mut Needles,
}

impl Token {
    pub fn cached(engine: &Engine, output: &Output) -> Option<Self> {
        serde_json::from_str(engine.keyring.open(&output.value, output.id).ok()?.expose()).ok()
    }

    pub fn protect(&self, needles: &mut Needles, bound: &mut Bound) {
        for text in self.refresh.iter().chain([&self.access]) {
            needles.add_secret(text);
            bound.add(text, &self.bindings);
        }
    }
}

impl Tokens<'_> {
    fn slot(&self) -> Slot {
        let key = Output::key_of(
            self.environments,
            OutputKind::Token,
            &self.source.key(&self.engine.keyring),
        );
        self.session.flight.0.lock().entry(key).or_default().clone()
    }

    /// A token that was obtained after `since` is used even if it claims to have expired.
    pub async fn get(&mut self, since: DateTime) -> Result<Token, Notice> {
        let mut slot = self.slot().lock_owned().await;
        let stored = self.session.outputs.get(
            self.environments,
            OutputKind::Token,
            &self.source.key(&self.engine.keyring),
        );
        let known = stored
            .and_then(|output| Token::cached(self.engine, output))
            .into_iter()
            .chain(slot.clone());
        let known = known.max_by_key(|token| token.obtained_at);
        if let Some(token) = known
            .clone()
            .filter(|token| token.expires_at > now() || token.obtained_at > since)
        {
            return Ok(token);
        }
        let mut renewed = None;
        if let Some((old, refresh)) = known
            .as_ref()
            .and_then(|token| Some((token, token.refresh.as_ref()?)))
        {
            renewed = self
                .call(
                    &[("grant_type", "refresh_token"), ("refresh_token", refresh)],
                    Some(old),
                )
                .await
                .ok();
        }
        let token = match (renewed, self.source.grant_pairs()) {
            (Some(token), _) => token,
            (None, Some(pairs)) => self.call(&pairs, None).await?,
            (None, None) => {
                return Err(Notice::new(
                    Code::Auth,
                    "There is no valid token. Authorize this request in the web client.",
                ));
            }
        };
        self.keep(&mut slot, token.clone());
        Ok(token)
    }

    /// Trades a person's consent for a token.
    pub async fn redeem(&mut self, pairs: &[(&str, &str)]) -> Result<(), Notice> {
        let mut slot = self.slot().lock_owned().await;
        let token = self.call(pairs, None).await?;
        self.keep(&mut slot, token);
        Ok(())
    }

    /// The API refused the token, so the next send renews it.
    pub async fn expire(&mut self, token: Token) {
        let mut slot = self.slot().lock_owned().await;
        if slot
            .as_ref()
            .is_none_or(|newest| newest.access == token.access)
        {
            self.keep(
                &mut slot,
                Token {
                    expires_at: token.obtained_at,
                    ..token
                },
            );
        }
    }

    fn keep(&mut self, slot: &mut Option<Token>, token: Token) {
        let output = NewOutput::new(
            OutputKind::Token,
            self.source.key(&self.engine.keyring),
            json::text(&token).into(),
        );
        let expires_at = token.refresh.is_none().then_some(token.expires_at);
        self.session.outputs.put(
            &self.engine.keyring,
            self.environments,
            NewOutput {
                expires_at,
                ..output
            },
        );
        *slot = Some(token);
    }

    async fn call(&mut self, pairs: &[(&str, &str)], old: Option<&Token>) -> Result<Token, Notice> {
        let failed = |cause: &str| Notice::new(Code::Auth, format!("No token was issued. {cause}"));
        let plan = self
            .source
            .plan(pairs, self.identity.clone())
            .ok_or_else(|| failed("The token URL is not valid."))?;
        let mut bindings = self.source.bindings.clone();
        super::resolve::add_bindings(&mut bindings, old.iter().flat_map(|token| &token.bindings));
        plan.route(&plan.url).check(&bindings)?;
        let response = match send(&self.engine.transport, plan, Default::default())
            .await
            .result
        {
            Ok(response) => response,
            Err(error) if error.code == Code::EgressDenied => return Err(error),
            Err(error) => return Err(failed(&error.message)),
        };
        let json = response.json().unwrap_or(&Value::Null);
        let text = |key| {
            json[key]
                .as_str()
                .filter(|text| !text.is_empty())
                .map(|text| Zeroizing::new(text.to_owned()))
        };
        [
            text("access_token"),
            text("refresh_token"),
            text("id_token"),
        ]
        .iter()
        .flatten()
        .for_each(|it| self.needles.add_secret(it));
        let access = text("access_token")
            .filter(|_| response.status / 100 == 2)
            .ok_or_else(|| failed(&complaint(&response)))?;
        // Renewed a little early, so that it does not expire on the way. With no lifetime given, an hour is assumed.
        let lifetime = seconds(&json["expires_in"]).unwrap_or(chrono::Duration::hours(1));
        let usable = lifetime - (lifetime / 10).min(chrono::Duration::seconds(30));
        let refresh = text("refresh_token").or_else(|| old?.refresh.clone());
        Ok(Token {
            access,
            refresh,
            obtained_at: chrono::Utc::now(),
            expires_at: now() + usable,
            bindings,
        })
    }
}

fn complaint(response: &Response) -> String {
    let json = response.json().unwrap_or(&Value::Null);
    let cause: Vec<_> = ["error", "error_description"]
        .into_iter()
        .filter_map(|key| json[key].as_str())
        .collect();
    let cause = if cause.is_empty() {
        "with no access_token".into()
    } else {
        format!("({})", cause.join(": "))
    };
    format!("The token endpoint answered {} {cause}.", response.status)
}
