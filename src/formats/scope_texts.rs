//! The texts of a scope that can hold placeholders.

use serde_json::Value;

use crate::model::{Auth, Body, Fields, Request, Row};

/// The sources of a scope's scripts.
pub fn scripts_mut(fields: &mut Fields) -> Vec<&mut String> {
    let scripts = match fields {
        Fields::Project(project) => &mut project.scripts,
        Fields::Folder(folder) => &mut folder.scripts,
        Fields::Request(request) => &mut request.scripts,
        Fields::Workspace(_) | Fields::Library(_) | Fields::Environment(_) | Fields::Gateway(_) => {
            return Vec::new();
        }
    };
    vec![&mut scripts.pre, &mut scripts.post]
}

/// Every text of a scope in which placeholders are resolved, apart from its variables.
pub fn texts_mut(fields: &mut Fields) -> Vec<&mut String> {
    let mut texts = Texts::default();
    match fields {
        Fields::Request(request) => texts.add_request(request),
        other => {
            if let Some(shared) = other.shared_mut() {
                texts.add_rows(shared.headers);
                texts.add_auth(shared.auth);
            }
        }
    }
    texts.found
}

/// Gathers the texts of a scope.
#[derive(Default)]
struct Texts<'a> {
    found: Vec<&'a mut String>,
}

impl<'a> Texts<'a> {
    fn add(&mut self, text: &'a mut String) {
        self.found.push(text);
    }

    fn add_optional(&mut self, text: &'a mut Option<String>) {
        self.found.extend(text.as_mut());
    }

    fn add_request(&mut self, request: &'a mut Request) {
        self.add(&mut request.url);
        for row in &mut request.path {
            self.add(&mut row.value);
        }
        self.add_rows(&mut request.query);
        self.add_rows(&mut request.headers);
        self.add_body(&mut request.body);
        for message in &mut request.messages {
            self.add(&mut message.text);
        }
        self.add_auth(&mut request.auth);

        if let Some(client) = &mut request.client_certificate {
            self.add(&mut client.certificate);
            self.add(&mut client.key);
        }

        for assertion in &mut request.assertions {
            self.add(&mut assertion.expr);
            self.add_json(&mut assertion.value);
        }
    }

    fn add_rows(&mut self, rows: &'a mut [Row]) {
        for row in rows {
            self.add(&mut row.name);
            self.add(&mut row.value);
        }
    }

    fn add_json(&mut self, value: &'a mut Value) {
        match value {
            Value::String(text) => self.add(text),
            Value::Array(items) => {
                for item in items {
                    self.add_json(item);
                }
            }
            Value::Object(members) => {
                for member in members.values_mut() {
                    self.add_json(member);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn add_body(&mut self, body: &'a mut Body) {
        match body {
            Body::None {} => {}
            Body::Json(body) | Body::Text(body) => {
                self.add(&mut body.text);
                self.add_optional(&mut body.content_type);
            }
            Body::Form { fields } => self.add_rows(fields),
            Body::Multipart { fields } => {
                for part in fields {
                    self.add(&mut part.name);
                    self.add(&mut part.value);
                    self.add_optional(&mut part.file_name);
                    self.add_optional(&mut part.content_type);
                }
            }
            Body::Graphql { query, variables } => {
                self.add(query);
                self.add_json(variables);
            }
            Body::File(file) => self.add_optional(&mut file.content_type),
        }
    }

    fn add_auth(&mut self, auth: &'a mut Auth) {
        match auth {
            Auth::Inherit {} | Auth::None {} => {}
            Auth::Bearer { token } => self.add(token),
            Auth::Basic(login) | Auth::Digest(login) => {
                self.add(&mut login.username);
                self.add(&mut login.password);
            }
            Auth::ApiKey(key) => {
                self.add(&mut key.name);
                self.add(&mut key.value);
            }
            Auth::Oauth1(oauth) => {
                self.add(&mut oauth.consumer_key);
                self.add(&mut oauth.consumer_secret);
                self.add(&mut oauth.token);
                self.add(&mut oauth.token_secret);
                self.add(&mut oauth.private_key);
                self.add(&mut oauth.realm);
                self.add(&mut oauth.callback);
                self.add(&mut oauth.verifier);
                self.add(&mut oauth.version);
                self.add(&mut oauth.timestamp);
                self.add(&mut oauth.nonce);
            }
            Auth::Oauth2(oauth) => {
                self.add(&mut oauth.token_url);
                self.add(&mut oauth.auth_url);
                self.add(&mut oauth.client_id);
                self.add(&mut oauth.client_secret);
                self.add(&mut oauth.scope);
                self.add(&mut oauth.audience);
                self.add(&mut oauth.username);
                self.add(&mut oauth.password);
            }
            Auth::AwsSigV4(keys) => {
                self.add(&mut keys.access_key);
                self.add(&mut keys.secret_key);
                self.add(&mut keys.session_token);
                self.add(&mut keys.region);
                self.add(&mut keys.service);
            }
            Auth::Hmac(hmac) => {
                self.add(&mut hmac.key);
                self.add(&mut hmac.message);
                self.add(&mut hmac.header);
                self.add(&mut hmac.prefix);
            }
            Auth::Jwt(jwt) => {
                self.add(&mut jwt.key);
                self.add(&mut jwt.claims);
                self.add(&mut jwt.key_id);
            }
        }
    }
}
