//! An OpenID provider that says what a test tells it to.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use base64::prelude::*;
use rcgen::{KeyPair, PKCS_ED25519, SigningKey};
use sha2::{Digest, Sha256};

use super::{EMAIL, browser::Asked};
use crate::support::*;

pub const CLIENT_ID: &str = "hushpost";
pub const CLIENT_SECRET: &str = "fake-client-secret-Zq81";
pub const ACCESS_TOKEN: &str = "fake-access-token-Pw47";
pub const DISCOVERY: &str = "/.well-known/openid-configuration";

pub struct Key {
    pub id: String,
    pair: KeyPair,
}

impl Key {
    pub fn new(id: &str) -> Self {
        Self {
            id: id.into(),
            pair: KeyPair::generate_for(&PKCS_ED25519).unwrap(),
        }
    }

    pub fn sign(&self, claims: &Value) -> String {
        let signed = unsigned_token(json!({"alg": "EdDSA", "kid": self.id}), claims);
        let signature = self.pair.sign(signed.as_bytes()).unwrap();
        format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature))
    }
}

pub fn unsigned_token(header: Value, claims: &Value) -> String {
    let encode = |part: &Value| BASE64_URL_SAFE_NO_PAD.encode(part.to_string());
    format!("{}.{}", encode(&header), encode(claims))
}

struct Grant {
    asked: Asked,
    id_token: String,
}

pub struct Provider {
    pub mock: Mock,
    pub issuer: String,
    pub key: Key,
    /// By code. A code works any number of times, so only the server can refuse a replay.
    grants: Arc<Mutex<HashMap<String, Grant>>>,
}

impl Provider {
    pub fn start() -> Self {
        let mock = Mock::start();
        let provider = Self {
            issuer: mock.url.clone(),
            mock,
            key: Key::new("first"),
            grants: Arc::default(),
        };
        provider.publish(json!({}));
        provider.publish_key();

        let grants = provider.grants.clone();
        let answer = move |seen: &Seen| redeem(&grants.lock().unwrap(), seen);
        provider.mock.on_each("/token", answer);
        provider
    }

    /// Serves the discovery document, with these changes.
    pub fn publish(&self, changes: Value) {
        let issuer = &self.issuer;
        let document = json!({
            "issuer": issuer,
            "authorization_endpoint": format!("{issuer}/authorize"),
            "token_endpoint": format!("{issuer}/token"),
            "jwks_uri": format!("{issuer}/keys"),
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["EdDSA", "HS256", "none"],
        });
        let reply = Reply::json(merged(document, changes));
        self.mock.on(DISCOVERY, reply);
    }

    pub fn publish_key(&self) {
        let public = BASE64_URL_SAFE_NO_PAD.encode(self.key.pair.public_key_raw());
        let key = json!({"kty": "OKP", "crv": "Ed25519", "kid": self.key.id, "x": public});
        self.mock.on("/keys", Reply::json(json!({"keys": [key]})));
    }

    pub fn publish_user_info(&self, reply: Reply) {
        self.publish(json!({"userinfo_endpoint": format!("{}/me", self.issuer)}));
        self.mock.on("/me", reply);
    }

    /// Those of a good ID token, with these changes. A `null` leaves a claim out.
    pub fn claims(&self, asked: &Asked, changes: Value) -> Value {
        let now = chrono::Utc::now().timestamp();
        let good = json!({
            "iss": self.issuer,
            "aud": CLIENT_ID,
            "iat": now,
            "exp": now + 3600,
            "nonce": asked["nonce"],
            "sub": "subject-1",
            "name": "Developer",
            "email": EMAIL,
            "email_verified": true,
        });
        let mut claims = merged(good, changes);
        let members = claims.as_object_mut().unwrap();
        members.retain(|_name, value| !value.is_null());
        claims
    }

    /// A person signs in. It gives the query that their browser goes back with.
    pub fn consent(&self, asked: &Asked, changes: Value) -> String {
        self.grant(asked, self.key.sign(&self.claims(asked, changes)))
    }

    pub fn grant(&self, asked: &Asked, id_token: String) -> String {
        let code = format!("fake-code-{}", uuid::Uuid::now_v7());
        let query = format!("state={}&code={code}", asked["state"]);
        let asked = asked.clone();
        let grant = Grant { asked, id_token };
        self.grants.lock().unwrap().insert(code, grant);
        query
    }

    pub fn calls_to(&self, path: &str) -> usize {
        let paths = self.mock.paths();
        paths.iter().filter(|seen| *seen == path).count()
    }
}

fn redeem(grants: &HashMap<String, Grant>, seen: &Seen) -> Reply {
    let refusal = |error: &str| Reply::json(json!({"error": error})).status(400);
    let form: Asked = url::form_urlencoded::parse(&seen.body)
        .into_owned()
        .collect();

    let login = BASE64_STANDARD.encode(format!("{CLIENT_ID}:{CLIENT_SECRET}"));
    let is_in_header = seen.header("Authorization") == format!("Basic {login}");
    let is_in_body = form
        .get("client_secret")
        .is_some_and(|secret| secret == CLIENT_SECRET);
    if !is_in_header && !is_in_body {
        return refusal("invalid_client");
    }

    let Some(Grant { asked, id_token }) = grants.get(&form["code"]) else {
        return refusal("invalid_grant");
    };
    let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&form["code_verifier"]));
    if challenge != asked["code_challenge"] || form["redirect_uri"] != asked["redirect_uri"] {
        return refusal("invalid_grant");
    }
    Reply::json(json!({"token_type": "Bearer", "access_token": ACCESS_TOKEN, "id_token": id_token}))
}
