//! Security requirements become auth, with an empty variable for each credential.

mod schemes;
mod urls;

use serde_json::Value;

use super::context::Context;
use crate::{
    formats::{
        lenient::{entries, list},
        reading::Reading,
    },
    model::{ApiKey, Auth, Declaration, KeyPlace, Request, Result, Row, json},
};

/// What a list of security requirements asks of a request.
pub struct Security {
    pub auth: Auth,
    /// Keys that go beside the auth, and those that are cookies.
    keys: Vec<ApiKey>,
}

impl Security {
    /// Meets the first of the alternatives that asks for something.
    pub fn read(alternatives: &Value, context: &mut Context) -> Result<Self> {
        context.reading.spend(json::text(alternatives).len())?;
        let requirement = list(alternatives)
            .iter()
            .find(|requirement| entries(requirement).next().is_some())
            .unwrap_or(&Value::Null);

        let mut security = Self {
            auth: Auth::None {},
            keys: Vec::new(),
        };
        for (scheme, scopes) in entries(requirement) {
            let auth = schemes::auth(scheme, scopes, context)?;
            context.reading.spend(json::text(&auth).len())?;
            security.add(auth, &mut context.reading);
        }
        if !security.has_auth() {
            security.make_key_the_auth();
        }
        Ok(security)
    }

    fn has_auth(&self) -> bool {
        !matches!(self.auth, Auth::None {})
    }

    fn add(&mut self, auth: Auth, reading: &mut Reading) {
        match auth {
            Auth::None {} => {}
            Auth::ApiKey(key) => self.keys.push(key),
            _ if self.has_auth() => {
                reading.warn("only the first of the schemes that set Authorization is used.");
            }
            _ => self.auth = auth,
        }
    }

    /// A cookie stays a key, since it has to share its header with other cookies.
    fn make_key_the_auth(&mut self) {
        if let Some(index) = self.keys.iter().position(|key| key.name != "Cookie") {
            self.auth = Auth::ApiKey(self.keys.remove(index));
        }
    }

    /// Adds the keys that go beside the auth, and turns off any row that would replace the auth.
    pub fn add_keys(&self, request: &mut Request) {
        // Documents often repeat the auth's header as a parameter, with an example as its value.
        let key_names = self.keys.iter().map(|key| key.name.as_str());
        let credential_names: Vec<_> = key_names
            .filter(|name| *name != "Cookie")
            .chain(self.name_set_by_auth())
            .collect();
        for row in request.headers.iter_mut().chain(&mut request.query) {
            if credential_names
                .iter()
                .any(|name| row.name.eq_ignore_ascii_case(name))
            {
                row.enabled = false;
                row.declared = Declaration::default();
            }
        }

        for key in &self.keys {
            let row = Row::new(&key.name, &key.value);
            match key.place {
                KeyPlace::Query => request.query.push(row),
                KeyPlace::Header => request.headers.push(row),
            }
        }
    }

    fn name_set_by_auth(&self) -> Option<&str> {
        match &self.auth {
            Auth::None {} => None,
            Auth::ApiKey(key) => Some(&key.name),
            _ => Some("Authorization"),
        }
    }
}
