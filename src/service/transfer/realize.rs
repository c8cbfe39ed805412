//! Gives a draft's things their ids and seals its secrets, for an import and for a run of a file alike.

use std::collections::HashMap;

use crate::{
    engine::Keyring,
    formats::draft::{DraftVariable, Node},
    model::{
        Bundle, Environments, Kind, Links, Meta, Result, Scope, StoredValue, Uuid, Variable,
        limits, require,
    },
};

pub(in crate::service) struct Realizer<'a> {
    keyring: &'a Keyring,
    pub bundle: Bundle,
    /// The ids of the draft's environments, in its order.
    pub environments: Vec<Uuid>,
    /// The workspace's own environments, by name.
    pub shared: HashMap<String, Uuid>,
}

impl<'a> Realizer<'a> {
    pub fn new(keyring: &'a Keyring) -> Self {
        Self {
            keyring,
            bundle: Bundle::default(),
            environments: Vec::new(),
            shared: HashMap::new(),
        }
    }

    /// Adds one scope with its variables, and hands its children back.
    pub fn scope(&mut self, owner: Option<&Meta>, node: Node) -> (Meta, Vec<Node>) {
        let scope = Scope::new(owner, node.fields);
        for DraftVariable {
            name,
            value,
            secret,
            options,
        } in node.variables
        {
            let mut variable = Variable::new(scope.meta.id, name, options);
            variable.value = match secret {
                true => StoredValue::Secret(self.keyring.seal(&value.into(), variable.id)),
                false => StoredValue::Plain(value.to_string()),
            };
            self.bundle.variables.push(variable);
        }
        if scope.meta.kind == Kind::Environment {
            self.environments.push(scope.meta.id);
        }
        let meta = scope.meta.clone();
        self.bundle.scopes.push(scope);
        (meta, node.children)
    }

    /// Adds folders and requests to the top of a project, from `position` on.
    pub fn contents(&mut self, project: &Meta, nodes: Vec<Node>, position: u32) -> Result<()> {
        self.below(project, None, nodes, position, 0)
    }

    fn below(
        &mut self,
        project: &Meta,
        parent: Option<Uuid>,
        nodes: Vec<Node>,
        from: u32,
        depth: usize,
    ) -> Result<()> {
        for (mut node, position) in nodes.into_iter().zip(from..) {
            let fits = node.fields.kind() == Kind::Request || depth < limits::NESTING;
            require!(
                fits,
                "The folders would be nested more than {} deep.",
                limits::NESTING
            );
            let environments = Environments {
                project_environment_id: node
                    .environment
                    .and_then(|index| self.environments.get(index))
                    .copied(),
                workspace_environment_id: node
                    .workspace_environment
                    .as_ref()
                    .and_then(|it| self.shared.get(it))
                    .copied(),
            };
            node.fields.set_links(Links {
                parent,
                position: Some(position),
                environments,
            });
            let (meta, children) = self.scope(Some(project), node);
            self.below(project, Some(meta.id), children, 0, depth + 1)?;
        }
        Ok(())
    }
}
