//! The `authentication` of a request or a folder.

use serde_json::Value;

use super::nunjucks::Translator;
use crate::{
    formats::{
        auth::{key_in_cookie, key_in_header, key_in_query},
        lenient::word,
        reading::Reading,
    },
    model::{Auth, AwsKeys, ClientAuth, Grant, Login, OAuth},
};

/// A warning names only these, since any other text might be a credential.
const UNSUPPORTED: [&str; 5] = ["oauth1", "ntlm", "hawk", "netrc", "asap"];
const UNSUPPORTED_OAUTH_FIELDS: [&str; 4] = ["tokenPrefix", "resource", "origin", "redirectUrl"];

pub fn read(given: &Value, translator: &mut Translator) -> Auth {
    match word(&given["type"]) {
        "" => Auth::Inherit {},
        "none" => Auth::None {},
        _ if given["disabled"] == true => {
            translator
                .reading
                .warn("its auth is turned off, and is left out.");
            Auth::None {}
        }
        "basic" => basic(given, translator),
        "digest" => Auth::Digest(login(given, translator)),
        "bearer" => bearer(given, translator),
        "apikey" => api_key(given, translator),
        "iam" => aws(given, translator),
        "oauth2" => oauth(given, translator),
        other => unsupported(other, &mut translator.reading),
    }
}

fn login(given: &Value, translator: &mut Translator) -> Login {
    Login {
        username: translator.template(&given["username"]),
        password: translator.template(&given["password"]),
    }
}

fn basic(given: &Value, translator: &mut Translator) -> Auth {
    let login = login(given, translator);
    if given["useISO88591"] == true {
        translator
            .reading
            .warn("Basic credentials are sent as UTF-8, not as ISO 8859-1.");
    }
    Auth::Basic(login)
}

fn bearer(given: &Value, translator: &mut Translator) -> Auth {
    if matches!(word(&given["prefix"]).trim(), "" | "Bearer") {
        let token = translator.template(&given["token"]);
        return Auth::Bearer { token };
    }
    let prefix = translator.template(&given["prefix"]);
    let token = translator.template(&given["token"]);
    key_in_header("Authorization", format!("{} {token}", prefix.trim()))
}

fn api_key(given: &Value, translator: &mut Translator) -> Auth {
    let name = translator.template(&given["key"]);
    let value = translator.template(&given["value"]);
    match word(&given["addTo"]) {
        "queryParams" => key_in_query(name, value),
        "cookie" => key_in_cookie(&name, &value),
        _ => key_in_header(name, value),
    }
}

fn aws(given: &Value, translator: &mut Translator) -> Auth {
    Auth::AwsSigV4(Box::new(AwsKeys {
        access_key: translator.template(&given["accessKeyId"]),
        secret_key: translator.template(&given["secretAccessKey"]),
        session_token: translator.template(&given["sessionToken"]),
        region: translator.template(&given["region"]),
        service: translator.template(&given["service"]),
    }))
}

fn oauth(given: &Value, translator: &mut Translator) -> Auth {
    let reading = &mut translator.reading;
    let Some(grant) = grant(word(&given["grantType"])) else {
        reading.warn(
            "its OAuth grant is not supported. Define `accessToken`, which is sent in its place.",
        );
        return Auth::Bearer {
            token: "{{accessToken}}".into(),
        };
    };
    for key in UNSUPPORTED_OAUTH_FIELDS {
        if !matches!(word(&given[key]), "" | "Bearer") {
            reading.warn(format!("OAuth's `{key}` is left out."));
        }
    }

    let client_auth = if given["credentialsInBody"] == true {
        ClientAuth::Body
    } else {
        ClientAuth::Basic
    };
    Auth::Oauth2(Box::new(OAuth {
        grant,
        token_url: translator.template(&given["accessTokenUrl"]),
        auth_url: translator.template(&given["authorizationUrl"]),
        client_id: translator.template(&given["clientId"]),
        client_secret: translator.template(&given["clientSecret"]),
        client_auth,
        scope: translator.template(&given["scope"]),
        audience: translator.template(&given["audience"]),
        username: translator.template(&given["username"]),
        password: translator.template(&given["password"]),
    }))
}

fn grant(name: &str) -> Option<Grant> {
    match name {
        "client_credentials" => Some(Grant::ClientCredentials),
        "password" => Some(Grant::Password),
        "authorization_code" | "" => Some(Grant::AuthorizationCode),
        _ => None,
    }
}

fn unsupported(kind: &str, reading: &mut Reading) -> Auth {
    let label = if UNSUPPORTED.contains(&kind) {
        kind
    } else {
        "its"
    };
    reading.warn(format!("{label} auth is not supported, so none is sent."));
    Auth::None {}
}
