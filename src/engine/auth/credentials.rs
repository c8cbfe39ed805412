//! Turns a request's auth into a header, a query pair, or something that is computed at the send.

use std::sync::Arc;

use base64::prelude::*;

use super::{
    TokenSource,
    hmac_fields::HmacFields,
    jwt_fields::JwtFields,
    oauth1_fields::OAuth1Fields,
    sign::{AwsSigner, DigestLogin, Signer, is_s3},
};
use crate::{
    engine::{
        parts::{Address, Field, Headers, forbid_bound},
        redact::View,
        secrets::Secret,
        variables::{Context, Escape, Expansion, Place, Resolved},
    },
    model::{
        self, ApiKey, Auth, AwsKeys, ClientCertificate, Header, KeyPlace, MASK, OAuth1,
        OAuth1Place, Request,
    },
};

const AUTHORIZATION: &str = "Authorization";

/// A request's auth with its values filled in.
pub struct Credentials {
    pub scheme: Scheme,
    certificate: Option<Certificate>,
}

pub enum Scheme {
    None,
    /// A bearer token, or an API key in a header.
    Header(Field),
    /// An API key in the query.
    Query(Field),
    Basic(Login),
    Digest(Login),
    Aws(Box<AwsLogin>),
    OAuth(Arc<TokenSource>),
    Hmac(Box<HmacFields>),
    Jwt(Box<JwtFields>),
    OAuth1(Box<OAuth1Fields>),
}

pub struct Login {
    pub username: Resolved,
    pub password: Resolved,
}

pub struct AwsLogin {
    pub access_key: Resolved,
    pub secret_key: Resolved,
    pub session_token: Resolved,
    pub region: Resolved,
    pub service: Resolved,
}

struct Certificate {
    chain: Resolved,
    key: Resolved,
}

/// Auth whose header is not known until the send.
pub enum LateAuth {
    Signature(Signer),
    Token(Arc<TokenSource>),
}

impl Credentials {
    pub fn expand(
        request: &Request,
        auth: &Auth,
        typed: &Headers,
        expansion: &mut Expansion,
    ) -> Self {
        expansion.enter(Place::Auth);
        // A typed header replaces the one that the auth would add, and the auth's names are unused.
        let scheme = match auth {
            Auth::Inherit {} | Auth::None {} => Scheme::None,
            Auth::ApiKey(key) => expand_api_key(key, typed, expansion),
            Auth::Hmac(hmac) => match HmacFields::expand(hmac, typed, expansion) {
                Some(fields) => Scheme::Hmac(Box::new(fields)),
                None => Scheme::None,
            },
            Auth::Oauth1(oauth) => expand_oauth1(oauth, typed, expansion),
            _ if typed.has(AUTHORIZATION) => Scheme::None,
            Auth::Bearer { token } => expand_bearer(token, expansion),
            Auth::Basic(login) => Scheme::Basic(Login::expand(login, expansion)),
            Auth::Digest(login) => Scheme::Digest(Login::expand(login, expansion)),
            Auth::AwsSigV4(keys) => Scheme::Aws(Box::new(AwsLogin::expand(keys, expansion))),
            Auth::Jwt(jwt) => Scheme::Jwt(Box::new(JwtFields::expand(jwt, expansion))),
            Auth::Oauth2(oauth) => Scheme::OAuth(Arc::new(TokenSource::expand(
                oauth,
                request.settings,
                expansion,
            ))),
        };
        let typed_certificate = request.client_certificate.as_ref();
        Self {
            scheme,
            certificate: typed_certificate.and_then(|typed| Certificate::expand(typed, expansion)),
        }
    }

    /// Puts into the request what is known before the send, apart from Basic auth.
    pub fn apply(&self, address: &mut Address, headers: &mut Headers) {
        match &self.scheme {
            Scheme::Header(field) => headers.push(field.clone()),
            Scheme::Query(pair) => address.add_query_pair(&pair.name, &pair.value),
            Scheme::Aws(login) if is_s3(login.service.expose()) => {
                address.escape_path(Escape::S3Key)
            }
            _ => {}
        }
    }

    /// The header for Basic auth, if the request is to have one. It must come after [`Self::apply`].
    pub fn basic_header(&self, address: &Address, headers: &Headers) -> Option<Field> {
        let login = match &self.scheme {
            Scheme::Basic(login) => Some(login.joined()),
            Scheme::Digest(_) | Scheme::Aws(_) | Scheme::OAuth(_) | Scheme::Jwt(_) => None,
            Scheme::Hmac(hmac) if hmac.header_name().eq_ignore_ascii_case(AUTHORIZATION) => None,
            Scheme::OAuth1(oauth) if oauth.is_in_header() => None,
            _ if headers.has(AUTHORIZATION) => None,
            // With no other auth, a user and password in the URL go as Basic.
            _ => address.login(),
        };
        login.as_ref().map(basic_authorization)
    }

    pub fn late_auth(&self) -> Option<LateAuth> {
        match &self.scheme {
            Scheme::Digest(login) => Some(LateAuth::Signature(Signer::Digest(DigestLogin {
                username: login.username.expose().into(),
                password: login.password.expose().into(),
            }))),
            Scheme::Aws(login) => Some(LateAuth::Signature(Signer::Aws(login.signer()))),
            Scheme::Hmac(hmac) => Some(LateAuth::Signature(Signer::Hmac(hmac.signer()))),
            Scheme::Jwt(jwt) => Some(LateAuth::Signature(Signer::Jwt(jwt.signer()?))),
            Scheme::OAuth1(oauth) => {
                let signer = Box::new(oauth.signer()?);
                Some(LateAuth::Signature(Signer::OAuth1(signer)))
            }
            Scheme::OAuth(source) => Some(LateAuth::Token(source.clone())),
            _ => None,
        }
    }

    /// What a view shows for the header that is computed at the send.
    pub fn late_header(&self, view: View) -> Option<Header> {
        let scheme = match &self.scheme {
            Scheme::Digest(_) => "Digest",
            Scheme::Aws(_) => "AWS4-HMAC-SHA256",
            Scheme::OAuth(_) | Scheme::Jwt(_) => "Bearer",
            Scheme::OAuth1(oauth) if oauth.is_in_header() => "OAuth",
            Scheme::Hmac(hmac) => return Some(hmac.shown_header(view, MASK)),
            _ => return None,
        };
        Some(Header {
            name: AUTHORIZATION.into(),
            value: format!("{scheme} {MASK}"),
        })
    }

    /// The name of the header that a signer will add, in the spelling that goes on the wire.
    pub fn signature_header_name(&self) -> Option<&str> {
        match &self.scheme {
            Scheme::Hmac(hmac) => Some(hmac.header_name()),
            Scheme::Jwt(_) => Some(AUTHORIZATION),
            Scheme::OAuth1(oauth) if oauth.is_in_header() => Some(AUTHORIZATION),
            _ => None,
        }
    }

    pub fn token_source(&self) -> Option<&Arc<TokenSource>> {
        match &self.scheme {
            Scheme::OAuth(source) => Some(source),
            _ => None,
        }
    }

    /// The texts that stand nowhere in the request as they are.
    pub fn texts(&self) -> Vec<&Resolved> {
        let mut texts = match &self.scheme {
            Scheme::None | Scheme::Header(_) => Vec::new(),
            Scheme::Query(pair) => vec![&pair.name, &pair.value],
            Scheme::Basic(login) | Scheme::Digest(login) => vec![&login.username, &login.password],
            Scheme::Aws(login) => vec![
                &login.access_key,
                &login.secret_key,
                &login.session_token,
                &login.region,
                &login.service,
            ],
            Scheme::OAuth(source) => source.texts().to_vec(),
            Scheme::Hmac(hmac) => hmac.texts(),
            Scheme::Jwt(jwt) => jwt.texts(),
            Scheme::OAuth1(oauth) => oauth.texts(),
        };
        if let Some(certificate) = &self.certificate {
            texts.extend([&certificate.chain, &certificate.key]);
        }
        texts
    }

    /// The client certificate and its key, in PEM.
    pub fn identity(&self) -> Option<Secret> {
        let Certificate { chain, key } = self.certificate.as_ref()?;
        Some([chain.expose(), key.expose()].join("\n").into())
    }
}

fn expand_bearer(token: &str, expansion: &mut Expansion) -> Scheme {
    let token = Field::expand(AUTHORIZATION, token, expansion).value;
    if token.is_surely_empty() {
        return Scheme::None;
    }
    Scheme::Header(authorization("Bearer ", &token.concealed()))
}

fn expand_api_key(key: &ApiKey, typed: &Headers, expansion: &mut Expansion) -> Scheme {
    if key.name.is_empty() && key.value.is_empty() {
        return Scheme::None;
    }
    match key.place {
        KeyPlace::Query => Scheme::Query(Field {
            name: expansion.text(&key.name),
            value: expansion.text(&key.value).concealed(),
        }),
        KeyPlace::Header if typed.has(key.name.trim()) => Scheme::None,
        KeyPlace::Header => {
            let mut field = Field::expand(&key.name, &key.value, expansion);
            field.value = field.value.concealed();
            Scheme::Header(field)
        }
    }
}

fn expand_oauth1(oauth: &OAuth1, typed: &Headers, expansion: &mut Expansion) -> Scheme {
    if oauth.place == OAuth1Place::Header && typed.has(AUTHORIZATION) {
        return Scheme::None;
    }
    match OAuth1Fields::expand(oauth, expansion) {
        Some(fields) => Scheme::OAuth1(Box::new(fields)),
        None => Scheme::None,
    }
}

fn basic_authorization(login: &Resolved) -> Field {
    // An unresolved name stays readable, so that the preview shows what is missing.
    if login.has_missing() {
        return authorization("Basic ", login);
    }
    let encoded = BASE64_STANDARD.encode(login.expose());
    authorization("Basic ", &Resolved::derived(encoded, login))
}

fn authorization(scheme: &str, credential: &Resolved) -> Field {
    let mut value = Resolved::from(scheme);
    value.push(credential);
    Field::new(AUTHORIZATION, value)
}

impl Login {
    fn expand(typed: &model::Login, expansion: &mut Expansion) -> Self {
        Self {
            username: expansion.text(&typed.username),
            password: expansion.text(&typed.password).concealed(),
        }
    }

    fn joined(&self) -> Resolved {
        let mut joined = self.username.clone();
        joined.push_str(":");
        joined.push(&self.password);
        joined
    }
}

impl AwsLogin {
    fn expand(typed: &AwsKeys, expansion: &mut Expansion) -> Self {
        let mut expand_or = |typed: &str, usual: &str| {
            let text = expansion.text(typed).trimmed();
            if text.is_surely_empty() {
                usual.into()
            } else {
                text
            }
        };
        let region = expand_or(&typed.region, "us-east-1");
        let service = expand_or(&typed.service, "execute-api");
        Self {
            access_key: expansion.text(&typed.access_key),
            secret_key: expansion.text(&typed.secret_key).concealed(),
            session_token: expansion.text(&typed.session_token).concealed(),
            region,
            service,
        }
    }

    fn signer(&self) -> AwsSigner {
        AwsSigner {
            access_key: self.access_key.expose().trim().into(),
            secret_key: self.secret_key.expose().trim().into(),
            session_token: self.session_token.expose().trim().into(),
            region: self.region.expose().into(),
            service: self.service.expose().into(),
        }
    }
}

impl Certificate {
    fn expand(typed: &ClientCertificate, expansion: &mut Expansion) -> Option<Self> {
        if typed.certificate.is_empty() && typed.key.is_empty() {
            return None;
        }
        Some(Self {
            chain: expand_pem(&typed.certificate, expansion),
            key: expand_pem(&typed.key, expansion).concealed(),
        })
    }
}

fn expand_pem(typed: &str, expansion: &mut Expansion) -> Resolved {
    let pem = expansion.traced(typed, Context::Raw);
    if pem.has_more_than_a_bound_secret() {
        let place = "a client certificate or its key with other text";
        forbid_bound(&pem.text, place, &mut expansion.findings);
    }
    pem.text
}
