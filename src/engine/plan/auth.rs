//! Turns a request's auth into headers, a query pair, or something that is computed at the send.

use base64::prelude::*;

use super::{
    TokenSource,
    headers::{self, Field},
    url::Address,
};
use crate::{
    engine::{
        Secret,
        resolve::{Expansion, Resolved},
        sign::{AwsSigner, DigestLogin, Signer},
    },
    model::{ApiKey, Auth, AwsKeys, Header, KeyPlace, Login, MASK, Request},
};

const AUTHORIZATION: &str = "Authorization";

#[derive(Default)]
pub(super) struct Credentials {
    header: Option<Field>,
    query: Option<[Resolved; 2]>,
    /// The user and password that went into Basic credentials.
    pub basic: Option<[Resolved; 2]>,
    /// Basic credentials were made from the user and password in the URL.
    pub from_url: bool,
    pub late: Option<Late>,
    /// A client certificate and its key.
    certificate: Option<[Resolved; 2]>,
}

/// Auth whose header is not known until the send.
pub(super) enum Late {
    /// A user and a password.
    Digest([Resolved; 2]),
    /// The access key, secret key, session token, region and service.
    Aws(Box<[Resolved; 5]>),
    OAuth(Box<TokenSource>),
}

impl Late {
    /// What a view shows in its place.
    pub fn header(&self) -> Header {
        let scheme = match self {
            Self::Digest(_) => "Digest",
            Self::Aws(_) => "AWS4-HMAC-SHA256",
            Self::OAuth(_) => "Bearer",
        };
        Header {
            name: AUTHORIZATION.into(),
            value: format!("{scheme} {MASK}"),
        }
    }

    pub fn signer(&self) -> Option<Signer> {
        match self {
            Self::Digest([username, password]) => Some(Signer::Digest(DigestLogin {
                username: username.expose().into(),
                password: password.expose().into(),
            })),
            Self::Aws(fields) => {
                let [access_key, secret_key, session_token, region, service] =
                    fields.each_ref().map(|it| it.expose().trim());
                let [access_key, secret_key, session_token] =
                    [access_key, secret_key, session_token].map(Secret::from);
                let [region, service] = aws_scope(region, service);
                Some(Signer::Aws(AwsSigner {
                    access_key,
                    secret_key,
                    session_token,
                    region,
                    service,
                }))
            }
            Self::OAuth(_) => None,
        }
    }
}

impl Credentials {
    /// A typed header replaces the one that the auth would add, and the auth's names are then not used.
    pub fn expand(
        request: &Request,
        auth: &Auth,
        typed: &[Field],
        expansion: &mut Expansion,
    ) -> Self {
        expansion.place = "auth";
        let mut credentials = Self::default();
        let mut login = |Login { username, password }: &Login| {
            [
                expansion.text(username),
                expansion.text(password).concealed(),
            ]
        };
        match auth {
            Auth::ApiKey(key) => credentials.add_key(key, typed, expansion),
            Auth::Inherit {} | Auth::None {} => {}
            _ if headers::has(typed, AUTHORIZATION) => {}
            Auth::Bearer { token } => {
                let token = Field::expand(AUTHORIZATION, token, expansion).value;
                credentials.header = Some(authorization("Bearer ", &token.concealed()));
            }
            Auth::Basic(given) => credentials.basic = Some(login(given)),
            Auth::Digest(given) => credentials.late = Some(Late::Digest(login(given))),
            Auth::Oauth2(oauth) => {
                credentials.late = Some(Late::OAuth(
                    TokenSource::expand(oauth, request.settings, expansion).into(),
                ))
            }
            Auth::AwsSigV4(keys) => {
                let AwsKeys {
                    access_key,
                    secret_key,
                    session_token,
                    region,
                    service,
                } = &**keys;
                let [access, secret, token, region, service] =
                    [access_key, secret_key, session_token, region, service]
                        .map(|it| expansion.text(it));
                credentials.late = Some(Late::Aws(
                    [
                        access,
                        secret.concealed(),
                        token.concealed(),
                        region,
                        service,
                    ]
                    .into(),
                ));
            }
        }
        let pair = request
            .client_certificate
            .as_ref()
            .filter(|pair| !pair.certificate.is_empty() || !pair.key.is_empty());
        credentials.certificate = pair.map(|pair| {
            [
                expansion.text(&pair.certificate),
                expansion.text(&pair.key).concealed(),
            ]
        });
        credentials
    }

    fn add_key(&mut self, key: &ApiKey, typed: &[Field], expansion: &mut Expansion) {
        match key.place {
            _ if key.name.is_empty() && key.value.is_empty() => {}
            KeyPlace::Query => {
                self.query = Some([
                    expansion.text(&key.name),
                    expansion.text(&key.value).concealed(),
                ])
            }
            KeyPlace::Header if headers::has(typed, key.name.trim()) => {}
            KeyPlace::Header => {
                let Field { name, value } = Field::expand(&key.name, &key.value, expansion);
                self.header = Some(Field {
                    name,
                    value: value.concealed(),
                });
            }
        }
    }

    /// Puts the auth into the request. A user and password in the URL go as Basic, unless there is other auth.
    pub fn apply(&mut self, address: &mut Address, headers: &mut Vec<Field>) {
        if let Some([name, value]) = &self.query {
            address.add_query(name, value);
        }
        headers.extend(self.header.take());
        let given = self.basic.as_ref().map(|[username, password]| {
            let mut login = username.clone();
            login.push_str(":");
            login.push(password);
            login
        });
        let unauthorized = self.late.is_none() && !headers::has(headers, AUTHORIZATION);
        let in_url = address.login().filter(|_| unauthorized);
        self.from_url = given.is_none() && in_url.is_some();
        if let Some(login) = given.or(in_url) {
            let encoded = Resolved::derived(BASE64_STANDARD.encode(login.expose()), &[&login]);
            headers.push(authorization(
                "Basic ",
                if login.has_missing() {
                    &login
                } else {
                    &encoded
                },
            ));
        }
    }

    /// The texts that stand nowhere in the request as they are.
    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        let late = match &self.late {
            Some(Late::Digest(login)) => login.iter().collect(),
            Some(Late::Aws(fields)) => fields.iter().collect(),
            Some(Late::OAuth(source)) => source.texts().collect(),
            None => Vec::new(),
        };
        [&self.query, &self.basic, &self.certificate]
            .into_iter()
            .flatten()
            .flatten()
            .chain(late)
    }

    pub fn identity(&self) -> Option<Secret> {
        self.certificate
            .as_ref()
            .map(|[certificate, key]| [certificate.expose(), key.expose()].join("\n").into())
    }
}

/// The region and the service, or what stands for a blank one.
pub(super) fn aws_scope(region: &str, service: &str) -> [String; 2] {
    [(region, "us-east-1"), (service, "execute-api")]
        .map(|(it, usual)| if it.is_empty() { usual } else { it }.into())
}

fn authorization(scheme: &str, credential: &Resolved) -> Field {
    let mut value = Resolved::from(scheme);
    value.push(credential);
    Field::new(AUTHORIZATION, value)
}
