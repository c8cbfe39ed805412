//! Fills in the key of an HMAC or a JWT.

use crate::{
    engine::variables::{Expansion, Resolved},
    model::{Code, Notice},
};

/// `kind` names the auth in an error.
pub fn expand_key(typed: &str, kind: &str, expansion: &mut Expansion) -> Resolved {
    let key = expansion.text(typed).concealed();
    if key.is_complete() && key.expose().is_empty() {
        let message = format!("The {kind}'s key is empty.");
        expansion.findings.fail(Notice::new(Code::Auth, message));
    }
    key
}
