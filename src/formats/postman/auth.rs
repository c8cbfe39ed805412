//! The auth of a collection, a folder or a request.

use serde_json::Value;

use super::{context::ItemContext, oauth};
use crate::{
    formats::{
        auth::{effective, key_in_header, key_in_query},
        draft::quotable,
        lenient::{is_set, list, text, word},
    },
    model::{
        Auth, AwsKeys, JwtAlgorithm, JwtAuth, KeyPlace, Login, OAuth1, OAuth1Method, OAuth1Place,
        Request,
    },
};

/// The settings of one type of auth: a list of keys and values in version 2.1, an object in 2.0.
pub struct Attributes<'a>(&'a Value);

impl Attributes<'_> {
    pub fn value(&self, key: &str) -> &Value {
        match list(self.0).iter().rfind(|entry| entry["key"] == key) {
            Some(entry) => &entry["value"],
            None => &self.0[key],
        }
    }

    pub fn has(&self, key: &str) -> bool {
        is_set(self.value(key))
    }

    pub fn text(&self, key: &str) -> String {
        text(self.value(key))
    }

    pub fn login(&self) -> Login {
        Login {
            username: self.text("username"),
            password: self.text("password"),
        }
    }
}

pub fn read(given: &Value, context: &mut ItemContext) -> Auth {
    let kind = word(&given["type"]);
    let attributes = Attributes(&given[kind]);

    match kind {
        "" | "inherit" => Auth::Inherit {},
        "noauth" => Auth::None {},
        "basic" => Auth::Basic(attributes.login()),
        "digest" => digest(&attributes, context),
        "bearer" => bearer(&attributes),
        "apikey" => api_key(&attributes, context),
        "awsv4" => aws(&attributes, context),
        "jwt" => jwt(&attributes, context),
        "oauth1" => oauth1(&attributes, context),
        "oauth2" => oauth::read(&attributes, context),
        other => {
            let kind = quotable(other);
            context.warn(format!(
                "auth of the type `{kind}` is not supported, and is left out."
            ));
            Auth::None {}
        }
    }
}

fn digest(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    if attributes.has("nonce") {
        context.warn(
            "Digest auth waits for the server's challenge. Postman first tries the saved nonce.",
        );
    }
    Auth::Digest(attributes.login())
}

/// Postman adds no header for an empty token.
fn bearer(attributes: &Attributes) -> Auth {
    if !attributes.has("token") {
        return Auth::None {};
    }
    let token = attributes.text("token");
    Auth::Bearer { token }
}

fn api_key(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    if attributes.has("value") && !attributes.has("key") {
        context.warn("the API key has no name. Give it one before sending.");
    }

    let name = attributes.text("key");
    let value = attributes.text("value");
    if attributes.value("in") == "query" {
        key_in_query(name, value)
    } else {
        key_in_header(name, value)
    }
}

fn aws(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    if attributes.value("addAuthDataToQuery") == true {
        context.warn("the AWS signature goes in a header, not in the query.");
    }

    Auth::AwsSigV4(Box::new(AwsKeys {
        access_key: attributes.text("accessKey"),
        secret_key: attributes.text("secretKey"),
        session_token: attributes.text("sessionToken"),
        region: attributes.text("region"),
        service: attributes.text("service"),
    }))
}

fn oauth1(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    let method = match word(attributes.value("signatureMethod")) {
        "" => Some(OAuth1Method::default()),
        name => OAuth1Method::named(name),
    };
    let Some(signature_method) = method else {
        let name = quotable(&attributes.text("signatureMethod"));
        context.warn(format!(
            "OAuth 1 with the signature method `{name}` is not supported, so none is sent."
        ));
        return Auth::None {};
    };

    let place = if attributes.has("addParamsToHeader") {
        OAuth1Place::Header
    } else {
        OAuth1Place::Body
    };
    let has_empty_parameter = !attributes.has("token") || !attributes.has("version");
    if attributes.has("addEmptyParamsToSign") && has_empty_parameter {
        context.warn("OAuth 1's empty parameters are neither signed nor sent.");
    }
    if attributes.has("disableHeaderEncoding") && place == OAuth1Place::Header {
        context.warn("OAuth 1's parameters are percent-encoded in the header.");
    }

    Auth::Oauth1(Box::new(OAuth1 {
        signature_method,
        consumer_key: attributes.text("consumerKey"),
        consumer_secret: attributes.text("consumerSecret"),
        token: attributes.text("token"),
        token_secret: attributes.text("tokenSecret"),
        private_key: attributes.text("privateKey"),
        place,
        realm: attributes.text("realm"),
        callback: attributes.text("callback"),
        verifier: attributes.text("verifier"),
        body_hash: attributes.has("includeBodyHash"),
        version: attributes.text("version"),
        timestamp: attributes.text("timestamp"),
        nonce: attributes.text("nonce"),
    }))
}

fn jwt(attributes: &Attributes, context: &mut ItemContext) -> Auth {
    let algorithm = match word(attributes.value("algorithm")) {
        "" | "HS256" => JwtAlgorithm::Hs256,
        "RS256" => JwtAlgorithm::Rs256,
        "ES256" => JwtAlgorithm::Es256,
        other => {
            let name = quotable(other);
            context.warn(format!(
                "a JWT with the algorithm `{name}` is not supported, so none is sent."
            ));
            return Auth::None {};
        }
    };
    let key = match algorithm {
        JwtAlgorithm::Hs256 => attributes.text("secret"),
        JwtAlgorithm::Rs256 | JwtAlgorithm::Es256 => attributes.text("privateKey"),
    };

    if algorithm == JwtAlgorithm::Hs256 && attributes.value("isSecretBase64Encoded") == true {
        context.warn("the JWT's secret is used as it is, and not decoded from base64.");
    }
    let prefix = attributes.text("headerPrefix");
    if attributes.value("addTokenTo") == "queryParam" || !matches!(prefix.trim(), "" | "Bearer") {
        context.warn("the JWT goes as a bearer token in the Authorization header.");
    }

    Auth::Jwt(Box::new(JwtAuth {
        key,
        algorithm,
        claims: attributes.text("payload"),
        expires_in: None,
        key_id: jwt_key_id(&attributes.text("header"), context),
    }))
}

/// `header` is the JSON of the members that Postman adds to the JWT's header.
fn jwt_key_id(header: &str, context: &mut ItemContext) -> String {
    if header.trim().is_empty() {
        return String::new();
    }

    let header: Value = serde_json::from_str(header).unwrap_or_default();
    let is_kept = |name: &String| matches!(name.as_str(), "kid" | "alg" | "typ");
    if !header
        .as_object()
        .is_some_and(|members| members.keys().all(is_kept))
    {
        context.warn("of the JWT's own headers, only `kid` is sent.");
    }
    text(&header["kid"])
}

/// Turns off the rows that the auth replaces in Postman, because in hushpost a typed row wins.
pub fn disable_replaced_rows(request: &mut Request, inherited: &Auth, context: &mut ItemContext) {
    let auth = effective(&request.auth, inherited);
    let name = match auth {
        Auth::Inherit {} | Auth::None {} | Auth::Oauth2(_) => return,
        Auth::ApiKey(key) => key.name.as_str(),
        _ => "Authorization",
    };
    let rows = match auth {
        Auth::ApiKey(key) if key.place == KeyPlace::Query => &mut request.query,
        _ => &mut request.headers,
    };

    for row in rows {
        if row.enabled && row.name.eq_ignore_ascii_case(name) {
            row.enabled = false;
            context.warn_if_stored(format!(
                "the row `{}` is off, since Postman replaces it with the auth.",
                quotable(name)
            ));
        }
    }
}
