//! Where a token comes from, with its values filled in.

use base64::prelude::*;
use http::Method;

use crate::{
    engine::{
        http::{Outgoing, USER_AGENT},
        parts::Address,
        secrets::{Keyring, Route, Secret, distinct_bindings},
        variables::{Escape, Expansion, Resolved},
    },
    model::{Binding, ClientAuth, Grant, OAuth, Settings, Uuid, Via, json},
};

/// A field of the form that a token call sends.
pub(super) type FormField<'a> = (&'static str, &'a str);

pub struct TokenSource {
    pub(super) grant: Grant,
    pub token_url: Address,
    /// For `authorizationCode`: the page that asks a person.
    pub(super) consent_page: Option<Address>,
    pub(super) client_id: Resolved,
    pub(super) scope: Resolved,
    pub(super) audience: Resolved,
    client_secret: Resolved,
    username: Resolved,
    password: Resolved,
    client_auth: ClientAuth,
    settings: Settings,
    /// Those of the secrets in the token call, which the token inherits.
    pub bindings: Vec<Binding>,
}

impl TokenSource {
    pub fn expand(oauth: &OAuth, settings: Settings, expansion: &mut Expansion) -> Self {
        let mut source = Self {
            grant: oauth.grant,
            token_url: Address::of_text(&oauth.token_url, expansion),
            consent_page: None,
            client_id: expansion.text(&oauth.client_id),
            scope: expansion.text(&oauth.scope),
            audience: expansion.text(&oauth.audience),
            client_secret: expansion.text(&oauth.client_secret).concealed(),
            username: Resolved::default(),
            password: Resolved::default(),
            client_auth: oauth.client_auth,
            settings,
            bindings: Vec::new(),
        };
        match oauth.grant {
            Grant::ClientCredentials => {}
            Grant::Password => {
                source.username = expansion.text(&oauth.username);
                source.password = expansion.text(&oauth.password).concealed();
            }
            Grant::AuthorizationCode => {
                source.consent_page = Some(Address::of_text(&oauth.auth_url, expansion));
            }
        }

        let texts = source.texts().into_iter().chain(source.token_url.parts());
        source.bindings = distinct_bindings(texts.flat_map(Resolved::bindings));

        if let Some(url) = &source.token_url.parsed {
            let route = Route {
                url,
                verify_tls: settings.verify_tls,
                has_typed_host: false,
                via: Via::Server,
            };
            if let Err(refusal) = route.check(&source.bindings) {
                expansion.findings.fail(refusal);
            }
        }
        source
    }

    pub fn texts(&self) -> [&Resolved; 6] {
        [
            &self.client_id,
            &self.scope,
            &self.audience,
            &self.client_secret,
            &self.username,
            &self.password,
        ]
    }

    /// Names what a token is for. Stored tokens are found by this, so its form must not change.
    pub(super) fn key(&self, keyring: &Keyring) -> String {
        let url = self.token_url.parsed.as_ref().map(url::Url::as_str);
        let asked_for =
            [&self.client_id, &self.scope, &self.audience, &self.username].map(Resolved::expose);
        keyring.fingerprint(Uuid::nil(), &json::text(&(self.grant, url, asked_for)))
    }

    /// Changes when the client's secret or the password does.
    pub(super) fn credentials_hash(&self, keyring: &Keyring) -> String {
        let credentials = [self.client_secret.expose(), self.password.expose()];
        let text = Secret::from(json::text(&credentials));
        keyring.fingerprint(Uuid::nil(), text.expose())
    }

    /// The form of a new grant. `None` for the grant that needs a person.
    pub(super) fn grant_form(&self) -> Option<Vec<FormField<'_>>> {
        let mut form = match self.grant {
            Grant::ClientCredentials => vec![("grant_type", "client_credentials")],
            Grant::Password => vec![
                ("grant_type", "password"),
                ("username", self.username.expose()),
                ("password", self.password.expose()),
            ],
            Grant::AuthorizationCode => return None,
        };
        for (name, value) in [("scope", &self.scope), ("audience", &self.audience)] {
            if !value.expose().is_empty() {
                form.push((name, value.expose()));
            }
        }
        Some(form)
    }

    /// A call to the token endpoint, with the client's credentials added. `None` with no valid URL.
    pub(super) fn call(&self, form: &[FormField]) -> Option<Outgoing> {
        let id = self.client_id.expose();
        let secret = self.client_secret.expose();
        let mut form = form.to_vec();
        let mut basic = None;
        match self.client_auth {
            _ if secret.is_empty() => form.push(("client_id", id)),
            ClientAuth::Body => form.extend([("client_id", id), ("client_secret", secret)]),
            ClientAuth::Basic => basic = Some(basic_credentials(id, secret)),
        }

        let url = self.token_url.parsed.clone()?;
        let mut call = Outgoing::own_call(Method::POST, url, &encode_form(&form));
        call.settings.timeout_ms = self.settings.timeout_ms;
        call.settings.verify_tls = self.settings.verify_tls;
        call.add_private_header("Content-Type", "application/x-www-form-urlencoded")
            .ok()?;
        call.add_private_header("Accept", "application/json").ok()?;
        call.add_private_header("User-Agent", USER_AGENT).ok()?;
        if let Some(basic) = basic {
            call.add_private_header("Authorization", basic.expose())
                .ok()?;
        }
        Some(call)
    }
}

/// Both are form-encoded before they are joined (RFC 6749, section 2.3.1).
fn basic_credentials(id: &str, secret: &str) -> Secret {
    let id = Escape::Component.apply(id);
    let secret = Escape::Component.apply(secret);
    format!("Basic {}", BASE64_STANDARD.encode(format!("{id}:{secret}"))).into()
}

fn encode_form(form: &[FormField]) -> Secret {
    let pairs: Vec<_> = form
        .iter()
        .map(|(name, value)| format!("{name}={}", Escape::Component.apply(value)))
        .collect();
    pairs.join("&").into()
}
