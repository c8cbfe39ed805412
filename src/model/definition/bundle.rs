//! Scopes together with their variables, and the order of a project's tree.

use std::{
    borrow::Borrow,
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use crate::model::{Kind, Request, Scope, Thing, Uuid, Variable};

/// Scopes with their variables: what a copy, an import, an export or a release is made of.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    pub scopes: Vec<Scope>,
    pub variables: Vec<Variable>,
}

/// A request with its own variables.
#[derive(Clone, Debug)]
pub struct SavedRequest {
    pub request: Thing<Request>,
    pub variables: Vec<Variable>,
}

impl Bundle {
    /// Sorts the scopes so that each follows all that it refers to, with folders and requests in
    /// tree order.
    pub fn sort(&mut self) {
        self.scopes = tree_order(std::mem::take(&mut self.scopes));

        // Requests rank with folders, so that this stable sort leaves the two interleaved.
        self.scopes.sort_by_key(|scope| match scope.meta.kind {
            Kind::Request => Kind::Folder,
            other => other,
        });
    }

    /// Drops the requests that are neither chosen nor in a chosen folder, at any depth. All that
    /// is in a chosen folder is added to `chosen`.
    pub fn keep_below(&mut self, chosen: &mut HashSet<Uuid>) {
        // Parents then come before their children, so one pass reaches every depth.
        self.sort();
        for scope in &self.scopes {
            if let Some(parent) = scope.fields.links().parent
                && chosen.contains(&parent)
            {
                chosen.insert(scope.meta.id);
            }
        }

        self.scopes
            .retain(|scope| scope.meta.kind != Kind::Request || chosen.contains(&scope.meta.id));
    }

    /// The requests, in tree order.
    pub fn into_requests(mut self) -> Vec<SavedRequest> {
        self.sort();
        let mut variables_by_scope = group_by_scope(self.variables);

        let mut requests = Vec::new();
        for request in self.scopes.into_iter().filter_map(Scope::narrow::<Request>) {
            let variables = variables_by_scope
                .remove(&request.meta.id)
                .unwrap_or_default();
            requests.push(SavedRequest { request, variables });
        }
        requests
    }
}

/// Takes variables, or references to them.
pub fn group_by_scope<V: Borrow<Variable>>(
    variables: impl IntoIterator<Item = V>,
) -> HashMap<Uuid, Vec<V>> {
    let mut groups: HashMap<Uuid, Vec<V>> = HashMap::new();
    for variable in variables {
        let scope_id = variable.borrow().scope_id;
        groups.entry(scope_id).or_default().push(variable);
    }
    groups
}

/// Depth first, siblings by position. A scope whose parent is not among them is a root.
pub fn tree_order(mut scopes: Vec<Scope>) -> Vec<Scope> {
    // The last sibling comes first, because the walk below pops them from a stack.
    scopes.sort_by_key(|scope| Reverse((scope.fields.links().position, scope.meta.id)));

    let ids: HashSet<Uuid> = scopes.iter().map(|scope| scope.meta.id).collect();
    let mut children: HashMap<Uuid, Vec<Scope>> = HashMap::new();
    let mut stack = Vec::new();
    for scope in scopes {
        match scope.fields.links().parent {
            Some(parent) if ids.contains(&parent) => {
                children.entry(parent).or_default().push(scope)
            }
            _ => stack.push(scope),
        }
    }

    let mut ordered = Vec::with_capacity(ids.len());
    while let Some(scope) = stack.pop() {
        stack.extend(children.remove(&scope.meta.id).unwrap_or_default());
        ordered.push(scope);
    }
    ordered
}
