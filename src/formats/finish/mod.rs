//! Makes any reader's draft fit to store or run: within the limits, with valid names, and with its
//! secrets marked.

mod examples;
mod names;
mod renames;
mod repair;
mod secrets;
#[cfg(test)]
mod tests;
mod variables;
mod walk;

use self::walk::walk;
use super::draft::{Draft, Purpose};
use crate::model::{Code, name::FreeNames};

/// `taken` holds the names outside the file, which a new secret must not hide.
pub fn finish(draft: &mut Draft, purpose: Purpose, mut taken: FreeNames) {
    mend(draft);
    walk(draft, secrets::mark_variables);
    names::conform(draft, purpose, &mut taken);

    // This comes after renaming, because until then `{{user id}}` looks like a typed credential.
    walk(draft, |node, visit| {
        secrets::lift_credentials(node, visit, purpose, &mut taken);
    });

    match purpose {
        Purpose::Store => examples::mask_and_limit(draft),
        Purpose::Run => walk(draft, examples::remove),
    }

    if purpose == Purpose::Run {
        // A run keeps nothing, so nobody will meet the new names and secrets.
        let warnings = &mut draft.warnings;
        warnings.retain(|warning| warning.code == Code::NotImported);
    }
}

/// Only brings a draft within the limits.
pub(super) fn mend(draft: &mut Draft) {
    walk(draft, repair::repair_scope);
}
