//! Turns a request's auth into headers or a query pair.

use base64::prelude::*;

use super::{
    headers::{self, Field},
    url::Address,
};
use crate::{
    engine::resolve::{Expansion, Resolved},
    model::{ApiKey, Auth, KeyPlace, Login},
};

const AUTHORIZATION: &str = "Authorization";

#[derive(Default)]
pub(super) struct Credentials {
    pub headers: Vec<Field>,
    pub query: Option<(Resolved, Resolved)>,
    /// Credentials that went into a derived value.
    pub sources: Vec<Resolved>,
}

impl Credentials {
    /// A typed header replaces the one that the auth would add, and the auth's names are then not used.
    pub fn expand(auth: &Auth, typed: &[Field], expansion: &mut Expansion) -> Self {
        expansion.place = "auth";
        let mut credentials = Self::default();
        match auth {
            Auth::ApiKey(key) => credentials.add_key(key, typed, expansion),
            Auth::Inherit {} | Auth::None {} => {}
            _ if headers::has(typed, AUTHORIZATION) => {}
            Auth::Bearer { token } => {
                let token = Field::expand(AUTHORIZATION, token, expansion).value;
                credentials.headers.push(authorization("Bearer ", &token.concealed()));
            }
            Auth::Basic(Login { username, password }) => {
                let (mut login, password) = (expansion.text(username), expansion.text(password).concealed());
                login.push_str(":");
                login.push(&password);
                credentials.headers.push(basic(&login));
                credentials.sources.push(password);
            }
        }
        credentials
    }

    fn add_key(&mut self, key: &ApiKey, typed: &[Field], expansion: &mut Expansion) {
        match key.place {
            _ if key.name.is_empty() && key.value.is_empty() => {}
            KeyPlace::Query => self.query = Some((expansion.text(&key.name), expansion.text(&key.value).concealed())),
            KeyPlace::Header if headers::has(typed, key.name.trim()) => {}
            KeyPlace::Header => {
                let Field { name, value } = Field::expand(&key.name, &key.value, expansion);
                self.headers.push(Field { name, value: value.concealed() });
            }
        }
    }

    /// A user and password in the URL go out as Basic auth, unless there is other auth.
    pub fn add_from_url(&self, address: &Address, headers: &mut Vec<Field>) {
        if let Some(login) = address.login().filter(|_| !headers::has(headers, AUTHORIZATION)) {
            headers.push(basic(&login));
        }
    }
}

fn basic(login: &Resolved) -> Field {
    match login.has_missing() {
        true => authorization("Basic ", login),
        false => authorization("Basic ", &Resolved::derived(BASE64_STANDARD.encode(login.expose()), &[login])),
    }
}

fn authorization(scheme: &str, credential: &Resolved) -> Field {
    let mut value = Resolved::from(scheme);
    value.push(credential);
    Field::new(AUTHORIZATION, value)
}
