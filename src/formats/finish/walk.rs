//! Visits every scope of a draft, and knows the place of each for warnings.

use std::{fmt::Display, rc::Rc};

use super::repair;
use crate::{
    formats::draft::{Draft, Node, place},
    model::Code,
};

/// Where a walk stands.
pub(super) struct Visit<'a> {
    /// The draft without its scopes, which the walk holds meanwhile.
    pub draft: &'a mut Draft,
    /// The way to the scope, such as `Orders / Create`.
    pub place: &'a str,
    /// The number of scopes around it.
    pub depth: usize,
}

impl Visit<'_> {
    /// Warns that something of this scope is left out or changed.
    pub fn not_imported(&mut self, message: impl Display) {
        self.draft.warn(Code::NotImported, self.place, message);
    }

    /// Adds a warning about a variable of this scope.
    pub fn warn_of(&mut self, name: &str, code: Code, message: impl Display) {
        self.draft.warn_of(&[name], code, self.place, message);
    }
}

struct Pending<'a> {
    node: &'a mut Node,
    outer_place: Rc<str>,
    depth: usize,
}

/// Visits the project and then the environments, each scope before those inside it.
///
/// It does not recurse, because a draft that is not mended yet may be nested to any depth.
pub(super) fn walk(draft: &mut Draft, mut visitor: impl FnMut(&mut Node, &mut Visit)) {
    let mut project = draft.project.take();
    let mut environments = std::mem::take(&mut draft.environments);

    let mut stack = Vec::new();
    for node in project.iter_mut().chain(&mut environments).rev() {
        stack.push(Pending {
            node,
            outer_place: Rc::from(""),
            depth: 0,
        });
    }

    while let Some(pending) = stack.pop() {
        let node = pending.node;
        // The name is part of the place, so it is mended before anything can be said about it.
        repair::repair_name(&mut node.fields);
        let here = place(&pending.outer_place, node.fields.name());

        let mut visit = Visit {
            draft,
            place: &here,
            depth: pending.depth,
        };
        visitor(node, &mut visit);

        // The project's name is left out of the places inside it, where it would say nothing.
        let is_root = pending.depth == 0;
        let outer_place: Rc<str> = Rc::from(if is_root { "" } else { &here });
        for child in node.children.iter_mut().rev() {
            stack.push(Pending {
                node: child,
                outer_place: outer_place.clone(),
                depth: pending.depth + 1,
            });
        }
    }

    draft.project = project;
    draft.environments = environments;
}
