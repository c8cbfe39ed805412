//! Makes any reader's draft fit to store or run: within the limits, with valid names, and with secrets marked.

mod names;
mod repair;
mod secrets;
#[cfg(test)]
mod tests;

use super::{
    draft::{Draft, Node, place},
    read::Purpose,
};
use crate::model::{Code, name::FreeNames};

/// `taken` holds the names outside the file that a new secret must not hide.
pub fn finish(draft: &mut Draft, purpose: Purpose, mut taken: FreeNames) {
    mend(draft);
    walk(draft, secrets::mark);
    names::conform(draft, purpose, &mut taken);
    // Only now is `{{user id}}` a placeholder, and not a typed credential.
    walk(draft, |node, place, _, draft| {
        secrets::lift(node, place, purpose, &mut taken, draft)
    });
    if purpose == Purpose::Run {
        // Nothing is kept, so nobody will meet the new names.
        draft
            .warnings
            .retain(|warning| warning.code == Code::NotImported);
    }
}

/// Only brings it within the limits.
pub(super) fn mend(draft: &mut Draft) {
    walk(draft, repair::scope);
}

/// Visits each scope before those inside it, with its place and the number of scopes around it.
fn walk(draft: &mut Draft, mut visit: impl FnMut(&mut Node, &str, usize, &mut Draft)) {
    let (mut project, mut environments) = (
        draft.project.take(),
        std::mem::take(&mut draft.environments),
    );
    let roots = project.iter_mut().chain(&mut environments).rev();
    let mut stack: Vec<_> = roots
        .map(|node| (node, std::rc::Rc::<str>::from(""), 0))
        .collect();
    while let Some((node, outer, depth)) = stack.pop() {
        repair::label(&mut node.fields);
        let here = place(&outer, node.fields.name());
        visit(node, &here, depth, draft);
        // The project's name would only repeat itself in every place.
        let outer = std::rc::Rc::<str>::from(if depth == 0 { "" } else { &here });
        stack.extend(
            node.children
                .iter_mut()
                .rev()
                .map(|child| (child, outer.clone(), depth + 1)),
        );
    }
    (draft.project, draft.environments) = (project, environments);
}
