//! Fills in the key that signs a request.

use crate::{
    engine::{
        parts::has_more_than_a_bound_secret,
        secrets::binding_refusal,
        variables::{Expansion, Resolved},
    },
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

/// Refuses a private key that was just expanded, if it holds a bound secret among other text.
///
/// Whether a key can be read depends on single bytes. An editor who builds one around a bound secret
/// could learn that secret a letter at a time.
pub fn is_key_by_itself(text: &Resolved, expansion: &mut Expansion) -> bool {
    if !has_more_than_a_bound_secret(text, expansion) {
        return true;
    }
    for binding in text.bindings() {
        let refusal = binding_refusal(binding, "is a private key only by itself");
        expansion.findings.fail(refusal);
    }
    false
}
