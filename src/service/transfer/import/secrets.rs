//! A file may not do with secrets what its sender could not do by hand.

use crate::{
    formats::draft::Draft,
    model::{Code, Role},
};

/// Marks the secrets that someone below owner brings, and takes away their `ref`.
///
/// Reading the file has already left out the variables whose `ref` or `hosts` are not valid.
pub(super) fn limit_to_role(draft: &mut Draft, role: Role) {
    if role == Role::Owner {
        return;
    }

    let mut emptied = Vec::new();
    let roots = draft.project.iter_mut().chain(&mut draft.environments);
    let mut pending: Vec<_> = roots.rev().collect();

    while let Some(node) = pending.pop() {
        for variable in &mut node.variables {
            variable.options.below_owner = variable.secret;
            if variable.options.reference.take().is_some() {
                emptied.push(variable.name.clone());
            }
        }
        pending.extend(node.children.iter_mut().rev());
    }

    for name in emptied {
        let message = "Only an owner can set `ref`, so this secret is empty.";
        draft.warn(Code::NotImported, &name, message);
    }
}
