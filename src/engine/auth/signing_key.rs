//! Fills in the key that signs a request.

use crate::{
    engine::{
        secrets::binding_refusal,
        variables::{Context, Expansion, Findings, Traced},
    },
    model::{Code, Notice},
};

/// All of it is masked, whatever it came from.
pub fn expand_key(typed: &str, expansion: &mut Expansion) -> Traced {
    let mut key = expansion.traced(typed, Context::Raw);
    key.text = key.text.concealed();
    key
}

/// `kind` names the auth in an error.
pub fn expand_required_key(typed: &str, kind: &str, expansion: &mut Expansion) -> Traced {
    let key = expand_key(typed, expansion);
    if key.text.is_surely_empty() {
        let message = format!("The {kind}'s key is empty.");
        expansion.findings.fail(Notice::new(Code::Auth, message));
    }
    key
}

/// Refuses a private key that holds a bound secret among other text.
///
/// Whether a key can be read depends on single bytes. An editor who builds one around a bound secret
/// could learn that secret a letter at a time.
pub fn is_key_by_itself(key: &Traced, findings: &mut Findings) -> bool {
    if !key.has_more_than_a_bound_secret() {
        return true;
    }
    for binding in key.text.bindings() {
        let refusal = binding_refusal(binding, "is a private key only by itself");
        findings.fail(refusal);
    }
    false
}
