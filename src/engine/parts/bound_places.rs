//! Where in a request a bound secret may stand.

use crate::engine::{
    secrets::binding_refusal,
    variables::{Expansion, Findings, Resolved},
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

/// For a text that was just expanded and is about to be parsed. Whether that succeeds would tell of a
/// bound secret's characters, if an editor could choose those around it.
pub fn has_more_than_a_bound_secret(text: &Resolved, expansion: &mut Expansion) -> bool {
    let text = text.expose();
    expansion.take_bound_ranges().into_iter().any(|range| {
        let before = text[..range.start].trim();
        let after = text[range.end..].trim();
        !before.is_empty() || !after.is_empty()
    })
}
