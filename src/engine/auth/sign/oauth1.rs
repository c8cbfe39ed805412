//! OAuth 1 signatures (RFC 5849), with the extension for a body's hash.

use std::sync::Arc;

use base64::prelude::*;
use http::{HeaderMap, Method, header};
use percent_encoding::{percent_decode, percent_encode};
use rand::distr::{Alphanumeric, SampleString};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};
use url::Position;
use zeroize::Zeroizing;

use super::{SignError, Signable, Signature, hmac::hmac, sensitive_value};
use crate::{
    engine::{http::wiped_bytes, secrets::Secret},
    model::{HmacAlgorithm, OAuth1Method, OAuth1Place, now, percent},
};

const SIGNATURE: &str = "oauth_signature";
/// Some servers take only 20 to 30 letters and digits.
const NONCE_LENGTH: usize = 24;

#[derive(Clone)]
pub enum OAuth1Key {
    /// The two secrets, each encoded, with `&` between them.
    Hmac(HmacAlgorithm, Secret),
    /// The same text, which is sent as the signature.
    Plaintext(Secret),
    Rsa(Arc<dyn rustls::sign::Signer>),
}

pub struct OAuth1Signer {
    pub method: OAuth1Method,
    pub key: OAuth1Key,
    pub place: OAuth1Place,
    pub hashes_body: bool,
    pub consumer_key: Secret,
    pub token: Secret,
    pub realm: Secret,
    pub callback: Secret,
    pub verifier: Secret,
    pub version: Secret,
    pub timestamp: Secret,
    pub nonce: Secret,
}

/// A name and a value, both encoded in the one way that OAuth 1 allows.
#[derive(Clone)]
struct Parameter {
    name: String,
    value: Zeroizing<String>,
}

impl Parameter {
    fn new(name: &str, value: &str) -> Self {
        Self {
            name: name.to_owned(),
            value: percent::encode(value).into(),
        }
    }

    /// Reads a pair of a query or a form.
    fn of_pair(pair: &[u8]) -> Self {
        let mut halves = pair.splitn(2, |byte| *byte == b'=');
        Self {
            name: encode_again(halves.next().unwrap_or_default()),
            value: encode_again(halves.next().unwrap_or_default()).into(),
        }
    }

    fn to_pair(&self) -> String {
        format!("{}={}", self.name, *self.value)
    }
}

/// The pairs of a query or a form, as they are sent.
struct Pairs<'a> {
    kept: Vec<&'a [u8]>,
}

impl<'a> Pairs<'a> {
    /// Leaves out the parameters that the signer gives anew. A redirect may repeat the old ones.
    fn without(own: &[Parameter], text: &'a [u8]) -> Self {
        let is_own = |pair: &[u8]| {
            let name = Parameter::of_pair(pair).name;
            name == SIGNATURE || own.iter().any(|parameter| parameter.name == name)
        };
        let all = text.split(|byte| *byte == b'&');
        Self {
            kept: all
                .filter(|pair| !pair.is_empty() && !is_own(pair))
                .collect(),
        }
    }

    fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.kept.iter().map(|pair| Parameter::of_pair(pair))
    }

    fn followed_by(&self, added: &[Parameter]) -> Vec<u8> {
        let added: Vec<String> = added.iter().map(Parameter::to_pair).collect();
        let mut pairs = self.kept.clone();
        pairs.extend(added.iter().map(String::as_bytes));
        pairs.join(&b'&')
    }
}

impl OAuth1Signer {
    pub fn sign(&self, request: Signable) -> Result<Signature, SignError> {
        let content_type = request.headers.get(header::CONTENT_TYPE);
        let has_form = content_type.is_some_and(|value| is_form(value.as_bytes()));
        let mut own = self.own_parameters((!has_form).then_some(request.body));

        let query = Pairs::without(&own, request.url.query().unwrap_or_default().as_bytes());
        let form = Pairs::without(&own, if has_form { request.body } else { &[] });
        let mut signed = own.clone();
        signed.extend(query.parameters().chain(form.parameters()));
        let signature = self.signature_of(&base_string(request, signed))?;
        own.push(Parameter::new(SIGNATURE, signature.expose()));

        let place = actual_place(self.place, request.method, has_form);
        let added_in = |wanted| if place == wanted { &own[..] } else { &[] };
        let mut result = Signature::default();
        if place == OAuth1Place::Header {
            result.changes.headers = self.authorization(&own)?;
        }
        if has_form {
            let body = form.followed_by(added_in(OAuth1Place::Body));
            result.changes.body = Some(wiped_bytes(body));
        }

        let query = query.followed_by(added_in(OAuth1Place::Query));
        let query = String::from_utf8_lossy(&query);
        let mut url = request.url.clone();
        url.set_query((!query.is_empty()).then_some(&query));
        result.changes.url = Some(url);

        // An editor can choose a part of a plain text signature, so it is masked as a composed value.
        if self.method != OAuth1Method::Plaintext {
            result.credentials.push(signature);
        }
        Ok(result)
    }

    /// In Postman's order. `body` is `None` for a form, whose fields are signed in its place.
    fn own_parameters(&self, body: Option<&[u8]>) -> Vec<Parameter> {
        let timestamp = match self.timestamp.expose() {
            "" => now().timestamp().to_string(),
            given => given.to_owned(),
        };
        let nonce = match self.nonce.expose() {
            "" => Alphanumeric.sample_string(&mut rand::rng(), NONCE_LENGTH),
            given => given.to_owned(),
        };
        let body_hash = body.and_then(|body| self.hash_of(body));

        let mut parameters = vec![
            Parameter::new("oauth_consumer_key", self.consumer_key.expose()),
            Parameter::new("oauth_token", self.token.expose()),
            Parameter::new("oauth_signature_method", self.method.name()),
            Parameter::new("oauth_timestamp", &timestamp),
            Parameter::new("oauth_nonce", &nonce),
            Parameter::new("oauth_version", self.version.expose()),
            Parameter::new("oauth_body_hash", &body_hash.unwrap_or_default()),
            Parameter::new("oauth_callback", self.callback.expose()),
            Parameter::new("oauth_verifier", self.verifier.expose()),
        ];
        parameters.retain(|parameter| !parameter.value.is_empty());
        parameters
    }

    fn hash_of(&self, body: &[u8]) -> Option<String> {
        if !self.hashes_body {
            return None;
        }
        let digest = match self.method {
            OAuth1Method::HmacSha1 => Sha1::digest(body).to_vec(),
            OAuth1Method::HmacSha256 | OAuth1Method::RsaSha256 => Sha256::digest(body).to_vec(),
            OAuth1Method::HmacSha512 | OAuth1Method::RsaSha512 => Sha512::digest(body).to_vec(),
            OAuth1Method::Plaintext => return None,
        };
        Some(BASE64_STANDARD.encode(digest))
    }

    fn signature_of(&self, base_string: &str) -> Result<Secret, SignError> {
        let message = base_string.as_bytes();
        let bytes = match &self.key {
            OAuth1Key::Plaintext(key) => return Ok(key.clone()),
            OAuth1Key::Hmac(algorithm, key) => hmac(*algorithm, key, &[message]),
            OAuth1Key::Rsa(signer) => signer.sign(message).map_err(|_| SignError::OAuth1)?,
        };
        Ok(BASE64_STANDARD.encode(bytes).into())
    }

    fn authorization(&self, own: &[Parameter]) -> Result<HeaderMap, SignError> {
        let realm = Parameter::new("realm", self.realm.expose());
        let mut quoted = Vec::new();
        for Parameter { name, value } in [&realm].into_iter().chain(own) {
            if !value.is_empty() {
                quoted.push(format!("{name}=\"{}\"", **value));
            }
        }

        let text = Zeroizing::new(format!("OAuth {}", quoted.join(",")));
        let value = sensitive_value(&text).ok_or(SignError::OAuth1)?;
        Ok(HeaderMap::from_iter([(header::AUTHORIZATION, value)]))
    }
}

pub fn is_form(content_type: &[u8]) -> bool {
    let media_type = content_type.split(|byte| *byte == b';').next();
    let media_type = media_type.unwrap_or_default().trim_ascii();
    media_type.eq_ignore_ascii_case(b"application/x-www-form-urlencoded")
}

/// Where the parameters of this request go.
pub fn actual_place(chosen: OAuth1Place, method: &Method, has_form: bool) -> OAuth1Place {
    let posts_form = has_form && [Method::POST, Method::PUT].contains(method);
    match chosen {
        OAuth1Place::Body if !posts_form => OAuth1Place::Query,
        _ => chosen,
    }
}

/// The text that is signed (section 3.4.1).
fn base_string(request: Signable, mut parameters: Vec<Parameter>) -> Zeroizing<String> {
    parameters.sort_by(|left, right| {
        let by_name = left.name.cmp(&right.name);
        by_name.then_with(|| left.value.cmp(&right.value))
    });
    let pairs: Vec<String> = parameters.iter().map(Parameter::to_pair).collect();

    let method = percent::encode(&request.method.as_str().to_ascii_uppercase());
    let address = percent::encode(&request.url[..Position::AfterPath]);
    let pairs = percent::encode(&pairs.join("&"));
    format!("{method}&{address}&{pairs}").into()
}

/// It works on bytes, since the data of a form need not be UTF-8.
fn encode_again(sent: &[u8]) -> String {
    let plus_as_space = |byte: &u8| if *byte == b'+' { b' ' } else { *byte };
    let with_spaces: Vec<u8> = sent.iter().map(plus_as_space).collect();
    let decoded: Vec<u8> = percent_decode(&with_spaces).collect();
    percent_encode(&decoded, percent::RESERVED).to_string()
}

#[cfg(test)]
mod tests {
    use http::HeaderValue;
    use url::Url;

    use super::*;

    /// The client of the examples in section 1.2 of the RFC.
    fn printer(token_secret: &str) -> OAuth1Signer {
        let key = format!("kd94hf93k423kf44&{token_secret}");
        OAuth1Signer {
            method: OAuth1Method::HmacSha1,
            key: OAuth1Key::Hmac(HmacAlgorithm::Sha1, key.into()),
            place: OAuth1Place::Header,
            hashes_body: false,
            consumer_key: "dpf43f3p2l4k3l03".into(),
            token: Secret::default(),
            realm: "Photos".into(),
            callback: Secret::default(),
            verifier: Secret::default(),
            version: Secret::default(),
            timestamp: Secret::default(),
            nonce: Secret::default(),
        }
    }

    fn signature(signer: &OAuth1Signer, method: Method, url: &str, form: &str) -> String {
        let content_type = HeaderValue::from_static("application/x-www-form-urlencoded");
        let request = Signable {
            method: &method,
            url: &Url::parse(url).unwrap(),
            headers: &HeaderMap::from_iter([(header::CONTENT_TYPE, content_type)]),
            body: form.as_bytes(),
        };
        signer.sign(request).unwrap().credentials[0]
            .expose()
            .to_owned()
    }

    #[test]
    fn the_rfcs_request_for_temporary_credentials() {
        let signer = OAuth1Signer {
            timestamp: "137131200".into(),
            nonce: "wIjqoS".into(),
            callback: "http://printer.example.com/ready".into(),
            ..printer("")
        };

        let url = "https://photos.example.net/initiate";
        assert_eq!(
            signature(&signer, Method::POST, url, ""),
            "74KNZJeDHnMBp0EMJ9ZHt/XKycU="
        );
    }

    #[test]
    fn the_rfcs_request_for_a_token() {
        let signer = OAuth1Signer {
            token: "hh5s93j4hdidpola".into(),
            timestamp: "137131201".into(),
            nonce: "walatlh".into(),
            verifier: "hfdp7dh39dks9884".into(),
            ..printer("hdhd0244k9j7ao03")
        };

        let url = "https://photos.example.net/token";
        assert_eq!(
            signature(&signer, Method::POST, url, ""),
            "gKgrFCywp7rO0OXSjdot/IHF7IU="
        );
    }

    #[test]
    fn the_rfcs_request_for_a_photo() {
        let signer = OAuth1Signer {
            token: "nnch734d00sl2jdk".into(),
            timestamp: "137131202".into(),
            nonce: "chapoH".into(),
            ..printer("pfkkdhi9sl3r4s00")
        };

        let url = "http://photos.example.net/photos?file=vacation.jpg&size=original";
        assert_eq!(
            signature(&signer, Method::GET, url, ""),
            "MdpQcU8iPSUjWoN/UDMsK2sui9I="
        );
    }

    /// The signature is the one of the RFC's errata for section 3.1.
    #[test]
    fn the_rfcs_request_with_a_form_and_repeated_names() {
        let signer = OAuth1Signer {
            key: OAuth1Key::Hmac(HmacAlgorithm::Sha1, "j49sk3j29djd&dh893hdasih9".into()),
            consumer_key: "9djdj82h48djs9d2".into(),
            token: "kkk9d7dh3k39sjv7".into(),
            timestamp: "137131201".into(),
            nonce: "7d8f3e4a".into(),
            ..printer("")
        };

        let url = "http://example.com/request?b5=%3D%253D&a3=a&c%40=&a2=r%20b";
        assert_eq!(
            signature(&signer, Method::POST, url, "c2&a3=2+q"),
            "r6/TJjbCOr97/+UU0NsvSne7s5g="
        );
    }
}
