//! Insomnia's authentication.

use serde_json::Value;

use super::{super::reading::word, Reader};
use crate::model::{ApiKey, Auth, AwsKeys, ClientAuth, Grant, KeyPlace, Login, OAuth};

impl Reader {
    pub(super) fn auth(&mut self, given: &Value) -> Auth {
        let mut field = |key: &str| self.template(&given[key]);
        let in_header = |name: &str, value| {
            Auth::ApiKey(ApiKey {
                name: name.into(),
                value,
                place: KeyPlace::Header,
            })
        };
        let prefix = word(&given["prefix"]).trim();
        match word(&given["type"]) {
            "" => Auth::Inherit {},
            "none" => Auth::None {},
            _ if given["disabled"] == true => {
                self.reading
                    .warn("its auth is turned off, and is left out.");
                Auth::None {}
            }
            "basic" => {
                let login = Login {
                    username: field("username"),
                    password: field("password"),
                };
                if given["useISO88591"] == true {
                    self.reading
                        .warn("Basic credentials are sent as UTF-8, not as ISO 8859-1.");
                }
                Auth::Basic(login)
            }
            "digest" => Auth::Digest(Login {
                username: field("username"),
                password: field("password"),
            }),
            "bearer" if prefix.is_empty() || prefix == "Bearer" => Auth::Bearer {
                token: field("token"),
            },
            "bearer" => in_header(
                "Authorization",
                format!("{} {}", field("prefix").trim(), field("token")),
            ),
            "apikey" => match word(&given["addTo"]) {
                "queryParams" => Auth::ApiKey(ApiKey {
                    name: field("key"),
                    value: field("value"),
                    place: KeyPlace::Query,
                }),
                "cookie" => in_header("Cookie", format!("{}={}", field("key"), field("value"))),
                _ => in_header(&field("key"), field("value")),
            },
            "iam" => Auth::AwsSigV4(Box::new(AwsKeys {
                access_key: field("accessKeyId"),
                secret_key: field("secretAccessKey"),
                session_token: field("sessionToken"),
                region: field("region"),
                service: field("service"),
            })),
            "oauth2" => self.oauth(given),
            other => {
                let kind = ["oauth1", "ntlm", "hawk", "netrc", "asap"]
                    .into_iter()
                    .find(|known| *known == other);
                self.reading.warn(format_args!(
                    "{} auth is not supported, so none is sent.",
                    kind.unwrap_or("its")
                ));
                Auth::None {}
            }
        }
    }

    fn oauth(&mut self, given: &Value) -> Auth {
        let grant = match word(&given["grantType"]) {
            "client_credentials" => Grant::ClientCredentials,
            "password" => Grant::Password,
            "authorization_code" | "" => Grant::AuthorizationCode,
            _ => {
                self.reading
                    .warn("its OAuth grant is not supported. Define `accessToken`, which is sent in its place.");
                return Auth::Bearer {
                    token: "{{accessToken}}".into(),
                };
            }
        };
        for key in ["tokenPrefix", "resource", "origin", "redirectUrl"] {
            if !matches!(word(&given[key]), "" | "Bearer") {
                self.reading
                    .warn(format_args!("OAuth's `{key}` is left out."));
            }
        }
        let mut field = |key: &str| self.template(&given[key]);
        Auth::Oauth2(Box::new(OAuth {
            grant,
            token_url: field("accessTokenUrl"),
            auth_url: field("authorizationUrl"),
            client_id: field("clientId"),
            client_secret: field("clientSecret"),
            client_auth: if given["credentialsInBody"] == true {
                ClientAuth::Body
            } else {
                ClientAuth::Basic
            },
            scope: field("scope"),
            audience: field("audience"),
            username: field("username"),
            password: field("password"),
        }))
    }
}
