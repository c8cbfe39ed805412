//! An `oauth1` auth with its values filled in.

use http::Method;
use rustls::SignatureScheme;

use super::{
    sign::{OAuth1Key, OAuth1Signer, actual_place, is_form, load_signer, read_pem},
    signing_key::{expand_key, is_key_by_itself},
};
use crate::{
    engine::{
        parts::Headers,
        variables::{Escape, Expansion, Resolved},
    },
    model::{Code, HmacAlgorithm, Notice, OAuth1, OAuth1Method, OAuth1Place},
};

pub struct OAuth1Fields {
    method: OAuth1Method,
    place: OAuth1Place,
    hashes_body: bool,
    key: FilledKey,
    consumer_key: Resolved,
    token: Resolved,
    realm: Resolved,
    callback: Resolved,
    verifier: Resolved,
    version: Resolved,
    timestamp: Resolved,
    nonce: Resolved,
}

struct FilledKey {
    /// `None` while its text is incomplete, or if the findings say what is wrong with it.
    usable: Option<OAuth1Key>,
    /// Each form of it that a response could repeat.
    texts: Vec<Resolved>,
}

impl OAuth1Fields {
    /// `None` if there is no consumer key, with which Postman sends the request unsigned too.
    pub fn expand(typed: &OAuth1, expansion: &mut Expansion) -> Option<Self> {
        let consumer_key = expansion.text(&typed.consumer_key).trimmed();
        if consumer_key.is_surely_empty() {
            let message = "OAuth 1's consumer key is empty, so the request is not signed.";
            expansion.findings.warn(Notice::new(Code::Auth, message));
            return None;
        }

        let key = key_for_method(typed, expansion);
        let mut expand = |text: &str| expansion.text(text).trimmed();
        Some(Self {
            method: typed.signature_method,
            place: typed.place,
            hashes_body: typed.body_hash,
            key,
            consumer_key,
            token: expand(&typed.token).concealed(),
            realm: expand(&typed.realm),
            callback: expand(&typed.callback),
            verifier: expand(&typed.verifier),
            version: expand(&typed.version),
            timestamp: expand(&typed.timestamp),
            nonce: expand(&typed.nonce),
        })
    }

    pub fn is_in_header(&self) -> bool {
        self.place == OAuth1Place::Header
    }

    /// Where the parameters go in a request with this method and these headers.
    pub fn place_in(&self, method: &Method, headers: &Headers) -> OAuth1Place {
        let content_type = headers.iter().find(|field| field.is("Content-Type"));
        let has_form = content_type.is_some_and(|field| is_form(field.value.expose().as_bytes()));
        actual_place(self.place, method, has_form)
    }

    pub fn texts(&self) -> Vec<&Resolved> {
        let mut texts = vec![
            &self.consumer_key,
            &self.token,
            &self.realm,
            &self.callback,
            &self.verifier,
            &self.version,
            &self.timestamp,
            &self.nonce,
        ];
        texts.extend(&self.key.texts);
        texts
    }

    /// `None` only for a request that may not be sent.
    pub fn signer(&self) -> Option<OAuth1Signer> {
        Some(OAuth1Signer {
            method: self.method,
            key: self.key.usable.clone()?,
            place: self.place,
            hashes_body: self.hashes_body,
            consumer_key: self.consumer_key.expose().into(),
            token: self.token.expose().into(),
            realm: self.realm.expose().into(),
            callback: self.callback.expose().into(),
            verifier: self.verifier.expose().into(),
            version: self.version.expose().into(),
            timestamp: self.timestamp.expose().into(),
            nonce: self.nonce.expose().into(),
        })
    }
}

fn key_for_method(typed: &OAuth1, expansion: &mut Expansion) -> FilledKey {
    let private_key = &typed.private_key;
    match typed.signature_method {
        OAuth1Method::HmacSha1 => hmac_key(HmacAlgorithm::Sha1, typed, expansion),
        OAuth1Method::HmacSha256 => hmac_key(HmacAlgorithm::Sha256, typed, expansion),
        OAuth1Method::HmacSha512 => hmac_key(HmacAlgorithm::Sha512, typed, expansion),
        OAuth1Method::RsaSha256 => {
            rsa_key(SignatureScheme::RSA_PKCS1_SHA256, private_key, expansion)
        }
        OAuth1Method::RsaSha512 => {
            rsa_key(SignatureScheme::RSA_PKCS1_SHA512, private_key, expansion)
        }
        OAuth1Method::Plaintext => plaintext_key(typed, expansion),
    }
}

fn join_secrets(typed: &OAuth1, expansion: &mut Expansion) -> Resolved {
    let consumer_secret = expansion.text(&typed.consumer_secret).concealed();
    let token_secret = expansion.text(&typed.token_secret).concealed();

    let mut joined = Resolved::default();
    joined.push_escaped(&consumer_secret, Escape::Component);
    joined.push_str("&");
    joined.push_escaped(&token_secret, Escape::Component);
    joined
}

fn hmac_key(algorithm: HmacAlgorithm, typed: &OAuth1, expansion: &mut Expansion) -> FilledKey {
    let joined = join_secrets(typed, expansion);
    FilledKey {
        usable: Some(OAuth1Key::Hmac(algorithm, joined.expose().into())),
        texts: vec![joined],
    }
}

fn plaintext_key(typed: &OAuth1, expansion: &mut Expansion) -> FilledKey {
    let joined = join_secrets(typed, expansion);
    let mut as_sent = Resolved::default();
    as_sent.push_escaped(&joined, Escape::Component);

    FilledKey {
        usable: Some(OAuth1Key::Plaintext(joined.expose().into())),
        texts: vec![joined, as_sent],
    }
}

fn rsa_key(scheme: SignatureScheme, typed: &str, expansion: &mut Expansion) -> FilledKey {
    let key = expand_key(typed, expansion);

    let mut signer = None;
    if key.text.is_complete() && is_key_by_itself(&key, &mut expansion.findings) {
        let der = read_pem(key.text.expose()).ok();
        signer = der.and_then(|der| load_signer(der, scheme));
        if signer.is_none() {
            let message = "OAuth 1's private key must be an RSA key of 2048 to 4096 bits, in PEM \
                           and with no passphrase.";
            expansion.findings.fail(Notice::new(Code::Auth, message));
        }
    }
    FilledKey {
        usable: signer.map(OAuth1Key::Rsa),
        texts: vec![key.text],
    }
}
