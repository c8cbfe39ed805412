//! A `jwt` auth with its values filled in.

use serde::de::IgnoredAny;

use super::{
    sign::{Claims, JwtKey, JwtSigner},
    signing_key::{expand_required_key, is_key_by_itself},
};
use crate::{
    engine::{
        parts::expand_json,
        redact::View,
        variables::{CallerText, Context, Expansion, Findings, Resolved, Traced},
    },
    model::{Code, JwtAlgorithm, JwtAuth, Notice},
};

/// No server takes a header that holds more.
const LONGEST_CLAIMS: usize = 64 << 10;

pub struct JwtFields {
    key_text: Resolved,
    /// `None` while its text is incomplete, or if the findings say what is wrong with it.
    key: Option<JwtKey>,
    claims: Resolved,
    expires_in: Option<u32>,
    key_id: Resolved,
}

impl JwtFields {
    pub fn expand(typed: &JwtAuth, expansion: &mut Expansion) -> Self {
        let key = expand_required_key(&typed.key, "JWT", expansion);
        Self {
            key: read_key(typed.algorithm, &key, &mut expansion.findings),
            key_text: key.text,
            claims: expand_claims(&typed.claims, expansion),
            expires_in: typed.expires_in,
            key_id: expansion.text(&typed.key_id).trimmed(),
        }
    }

    pub fn texts(&self) -> Vec<&Resolved> {
        vec![&self.key_text, &self.claims, &self.key_id]
    }

    /// `None` only for a request that may not be sent.
    pub fn signer(&self) -> Option<JwtSigner> {
        Some(JwtSigner {
            key: self.key.clone()?,
            claims: self.claims.expose().into(),
            expires_in: self.expires_in,
            key_id: self.key_id.expose().into(),
        })
    }
}

fn read_key(algorithm: JwtAlgorithm, key: &Traced, findings: &mut Findings) -> Option<JwtKey> {
    let text = &key.text;
    if !text.is_complete() || text.expose().is_empty() {
        return None;
    }

    if algorithm != JwtAlgorithm::Hs256 && !is_key_by_itself(key, findings) {
        return None;
    }

    match JwtKey::read(algorithm, text.expose()) {
        Ok(key) => Some(key),
        Err(fault) => {
            findings.fail(Notice::new(Code::Auth, fault.to_string()));
            None
        }
    }
}

fn expand_claims(typed: &str, expansion: &mut Expansion) -> Resolved {
    if typed.trim().is_empty() {
        return "{}".into();
    }

    let Traced {
        text: claims,
        trace,
    } = expand_json(typed, expansion);
    let findings = &mut expansion.findings;
    if claims.is_complete() {
        match check_claims(&claims) {
            Ok(()) => check_caller_texts(claims.expose(), trace.caller_texts, findings),
            Err(fault) => findings.fail(fault),
        }
    }
    claims
}

/// Judges the claims with each bound secret as its placeholder, so the verdict tells nothing of one.
///
/// A placeholder is valid JSON only inside a string and outside an escape. Anywhere else, the host
/// could decode a secret into a form that no search finds.
fn check_claims(claims: &Resolved) -> Result<(), Notice> {
    if claims.expose().len() > LONGEST_CLAIMS {
        let message = format!("The JWT's claims are over {} KiB.", LONGEST_CLAIMS >> 10);
        return Err(Notice::new(Code::Auth, message));
    }

    let Err(error) = serde_json::from_str::<Claims>(&claims.masked(View::Script)) else {
        return Ok(());
    };
    // The error's own text can quote the claims.
    let mut message = format!(
        "The JWT's claims are not a JSON object: see line {}.",
        error.line()
    );
    if claims.bindings().next().is_some() {
        message += " A bound secret stands in them only inside a string.";
    }
    Err(Notice::new(Code::Auth, message))
}

/// Inside a string a value is escaped. Outside one, it could add claims for the team's key to sign.
fn check_caller_texts(claims: &str, mut caller_texts: Vec<CallerText>, findings: &mut Findings) {
    caller_texts.sort_by_key(|caller| caller.range.start);

    let mut context = Context::Json;
    let mut seen = 0;
    for CallerText { name, range } in caller_texts {
        context.see(&claims[seen..range.start]);
        seen = range.start;

        let stays_in_place = match context {
            Context::JsonString => true,
            Context::Json => serde_json::from_str::<IgnoredAny>(&claims[range]).is_ok(),
            _ => false,
        };
        if !stays_in_place {
            let message = format!(
                "Below the editor role, a value cannot add claims to a JWT. `{name}` must be one \
                 JSON value."
            );
            findings.refuse_caller(Notice::new(Code::Auth, message).naming([name]));
        }
    }
}
