//! Where an OAuth 2 token comes from, with its values filled in.

use base64::prelude::*;
use http::Method;

use super::{Plan, url::Address};
use crate::{
    engine::{
        Keyring, Secret,
        bound::Route,
        resolve::{Escape, Expansion, Resolved, add_bindings},
    },
    model::{Binding, ClientAuth, Grant, OAuth, Settings, Uuid, json},
};

pub(in crate::engine) struct TokenSource {
    pub grant: Grant,
    pub address: Address,
    /// For `authorizationCode`.
    pub consent_page: Option<Address>,
    pub client_id: Resolved,
    pub scope: Resolved,
    pub audience: Resolved,
    client_secret: Resolved,
    username: Resolved,
    password: Resolved,
    client_auth: ClientAuth,
    settings: Settings,
    /// Those of the secrets in the token call, which the token inherits.
    pub bindings: Vec<Binding>,
}

impl TokenSource {
    pub(super) fn expand(oauth: &OAuth, settings: Settings, expansion: &mut Expansion) -> Self {
        let (username, password) = if oauth.grant == Grant::Password {
            (&*oauth.username, &*oauth.password)
        } else {
            ("", "")
        };
        let asks = oauth.grant == Grant::AuthorizationCode;
        let mut source = Self {
            grant: oauth.grant,
            address: Address::of(&oauth.token_url, expansion),
            consent_page: asks.then(|| Address::of(&oauth.auth_url, expansion)),
            client_id: expansion.text(&oauth.client_id),
            scope: expansion.text(&oauth.scope),
            audience: expansion.text(&oauth.audience),
            client_secret: expansion.text(&oauth.client_secret).concealed(),
            username: expansion.text(username),
            password: expansion.text(password).concealed(),
            client_auth: oauth.client_auth,
            settings: Settings {
                follow_redirects: false,
                ..settings
            },
            bindings: Vec::new(),
        };
        let mut bindings = Vec::new();
        add_bindings(
            &mut bindings,
            source
                .texts()
                .chain(source.address.parts())
                .flat_map(Resolved::bindings),
        );
        if let Some(url) = &source.address.parsed {
            let route = Route {
                url,
                verify_tls: settings.verify_tls,
                typed_host: false,
            };
            route
                .check(&bindings)
                .unwrap_or_else(|refusal| expansion.findings.fail(refusal));
        }
        source.bindings = bindings;
        source
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &Resolved> {
        [
            &self.client_id,
            &self.scope,
            &self.audience,
            &self.client_secret,
            &self.username,
            &self.password,
        ]
        .into_iter()
    }

    /// What a cached token is for. The owner and the environments are in its row.
    pub fn key(&self, keyring: &Keyring) -> String {
        let texts =
            [&self.client_id, &self.scope, &self.audience, &self.username].map(Resolved::expose);
        keyring.fingerprint(
            Uuid::nil(),
            &json::text(&(
                self.grant,
                self.address.parsed.as_ref().map(url::Url::as_str),
                texts,
            )),
        )
    }

    /// The pairs of a new grant. `None` for the one that needs a person.
    pub fn grant_pairs(&self) -> Option<Vec<(&str, &str)>> {
        let mut pairs = match self.grant {
            Grant::ClientCredentials => vec![("grant_type", "client_credentials")],
            Grant::Password => vec![
                ("grant_type", "password"),
                ("username", self.username.expose()),
                ("password", self.password.expose()),
            ],
            Grant::AuthorizationCode => return None,
        };
        pairs.extend(
            [
                ("scope", self.scope.expose()),
                ("audience", self.audience.expose()),
            ]
            .into_iter()
            .filter(|it| !it.1.is_empty()),
        );
        Some(pairs)
    }

    /// A call to the token endpoint, with the client's credentials added.
    pub fn plan(&self, pairs: &[(&str, &str)], identity: Option<Secret>) -> Option<Plan> {
        let (id, secret, encode) = (
            self.client_id.expose(),
            self.client_secret.expose(),
            |text| Escape::Component.apply(text),
        );
        let mut pairs = pairs.to_vec();
        let mut headers = vec![
            ("Content-Type", "application/x-www-form-urlencoded"),
            ("Accept", "application/json"),
        ];
        headers.push(super::headers::USER_AGENT);
        // RFC 6749, 2.3.1: both are form-encoded before they are joined.
        let basic = Secret::from(format!(
            "Basic {}",
            BASE64_STANDARD.encode(format!("{}:{}", encode(id), encode(secret)))
        ));
        match self.client_auth {
            _ if secret.is_empty() => pairs.push(("client_id", id)),
            ClientAuth::Basic => headers.push(("Authorization", basic.expose())),
            ClientAuth::Body => pairs.extend([("client_id", id), ("client_secret", secret)]),
        }
        let body = pairs
            .iter()
            .map(|(name, value)| format!("{name}={}", encode(value)))
            .collect::<Vec<_>>()
            .join("&");
        let plan = Plan::direct(
            Method::POST,
            self.address.parsed.as_ref()?.as_str(),
            headers,
            body.into(),
        )?;
        Some(Plan {
            settings: self.settings,
            identity,
            ..plan
        })
    }
}
