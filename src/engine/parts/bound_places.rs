//! Where in a request a bound secret may stand.

use crate::engine::{
    secrets::binding_refusal,
    variables::{Findings, Resolved},
};

/// For a place where no bound secret may stand, such as "a host name".
pub fn forbid_bound(text: &Resolved, place: &str, findings: &mut Findings) {
    for binding in text.bindings() {
        findings.fail(binding_refusal(
            binding,
            &format!("never stands in {place}"),
        ));
    }
}

/// For the path, the query and the body, which hosts store and repeat more often than headers.
pub fn forbid_bound_unless_anywhere(text: &Resolved, place: &str, findings: &mut Findings) {
    for binding in text.bindings().filter(|binding| !binding.anywhere) {
        let rule = format!(
            "stands only in auth and header values, not in {place}, unless it is marked `anywhere`"
        );
        findings.fail(binding_refusal(binding, &rule));
    }
}
