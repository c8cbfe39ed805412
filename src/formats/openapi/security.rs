//! Security schemes become auth, with an empty variable for each credential.

use serde_json::Value;

use super::{
    super::{
        draft::{DraftVariable, place},
        reading::{entries, list, word},
        wire::{self, literal},
    },
    Reader,
};
use crate::model::{ApiKey, Auth, Grant, KeyPlace, Login, OAuth, Result, json, name};

/// What a list of security requirements asks of a request.
#[derive(Clone)]
pub struct Security {
    pub auth: Auth,
    /// Keys that go beside the auth, and those that are cookies.
    pub keys: Vec<ApiKey>,
}

impl<'a> Reader<'a> {
    /// Meets the first of the alternatives that asks for something.
    pub(super) fn security(&mut self, alternatives: &'a Value) -> Result<Security> {
        self.reading.spend(json::text(alternatives).len())?;
        let chosen = list(alternatives)
            .iter()
            .find(|it| entries(it).next().is_some())
            .unwrap_or(&Value::Null);
        let mut security = Security {
            auth: Auth::None {},
            keys: Vec::new(),
        };
        for (name, scopes) in entries(chosen) {
            let auth = self.scheme(name, scopes);
            self.reading.spend(json::text(&auth).len())?;
            match auth {
                Auth::ApiKey(key) => security.keys.push(key),
                Auth::None {} => {}
                auth if security.auth == (Auth::None {}) => security.auth = auth,
                _ => self
                    .reading
                    .warn("only the first of the schemes that set Authorization is used."),
            }
        }
        if let (Auth::None {}, Some(at)) = (
            &security.auth,
            security.keys.iter().position(|key| key.name != "Cookie"),
        ) {
            security.auth = Auth::ApiKey(security.keys.remove(at));
        }
        Ok(security)
    }

    fn scheme(&mut self, name: &str, scopes: &Value) -> Auth {
        let schemes = if self.swagger {
            &self.doc["securityDefinitions"]
        } else {
            &self.doc["components"]["securitySchemes"]
        };
        let scheme = self.follow(&schemes[name]);
        let http = word(&scheme["scheme"]).to_ascii_lowercase();
        let in_header = |name: &str, value| {
            Auth::ApiKey(ApiKey {
                name: name.into(),
                value,
                place: KeyPlace::Header,
            })
        };
        match (word(&scheme["type"]), http.as_str()) {
            ("basic", _) | ("http", "basic") => Auth::Basic(self.login(name)),
            ("http", "digest") => Auth::Digest(self.login(name)),
            ("http", "bearer") => Auth::Bearer {
                token: self.credential(name, "", true),
            },
            ("http", _) => in_header(
                "Authorization",
                format!(
                    "{} {}",
                    literal(word(&scheme["scheme"])),
                    self.credential(name, "", true)
                ),
            ),
            ("apiKey", _) => {
                let (key, value) = (
                    literal(word(&scheme["name"])),
                    self.credential(name, "", true),
                );
                match word(&scheme["in"]) {
                    "query" => Auth::ApiKey(ApiKey {
                        name: key,
                        value,
                        place: KeyPlace::Query,
                    }),
                    "cookie" => in_header("Cookie", format!("{key}={value}")),
                    _ => in_header(&key, value),
                }
            }
            ("oauth2" | "openIdConnect", _) => self.oauth(name, scheme, scopes),
            _ => {
                self.reading.warn(format_args!(
                    "the security scheme `{}` is missing or not supported.",
                    place("", name)
                ));
                Auth::None {}
            }
        }
    }

    fn oauth(&mut self, name: &str, scheme: &Value, scopes: &Value) -> Auth {
        // With its name in OpenAPI 3 and in Swagger 2.
        let flows = [
            (Grant::ClientCredentials, "clientCredentials", "application"),
            (Grant::AuthorizationCode, "authorizationCode", "accessCode"),
            (Grant::Password, "password", "password"),
        ];
        let found = flows.into_iter().find_map(|(grant, new, old)| {
            Some((
                grant,
                scheme["flows"]
                    .get(new)
                    .or(Some(scheme).filter(|_| scheme["flow"] == old))?,
            ))
        });
        let Some((grant, flow)) = found else {
            if !self.credentials.contains_key(&(name.to_owned(), "")) {
                self.reading.warn(format_args!(
                    "hushpost cannot fetch a token for `{}`. Paste one in.",
                    place("", name)
                ));
            }
            return Auth::Bearer {
                token: self.credential(name, "", true),
            };
        };
        let url = |key: &str| match literal(word(&flow[key])) {
            relative if relative.starts_with('/') => format!("{{{{baseUrl}}}}{relative}"),
            url => url,
        };
        let Login { username, password } = if grant == Grant::Password {
            self.login(name)
        } else {
            Login::default()
        };
        Auth::Oauth2(Box::new(OAuth {
            grant,
            token_url: url("tokenUrl"),
            auth_url: url("authorizationUrl"),
            client_id: self.credential(name, ".clientId", false),
            client_secret: self.credential(name, ".clientSecret", true),
            scope: literal(&list(scopes).iter().map(word).collect::<Vec<_>>().join(" ")),
            username,
            password,
            ..OAuth::default()
        }))
    }

    fn login(&mut self, name: &str) -> Login {
        Login {
            username: self.credential(name, ".username", false),
            password: self.credential(name, ".password", true),
        }
    }

    /// The placeholder for one of a scheme's credentials. Its variable is made at its first use.
    fn credential(&mut self, scheme: &str, part: &'static str, secret: bool) -> String {
        let name = self
            .credentials
            .entry((scheme.to_owned(), part))
            .or_insert_with(|| {
                let name = self
                    .names
                    .claim(&name::conform(&format!("{scheme:.200}{part}")));
                self.variables.push(DraftVariable {
                    secret,
                    ..DraftVariable::plain(&name, "")
                });
                name
            });
        wire::placeholder(name)
    }
}
