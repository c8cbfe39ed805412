//! Gives a draft's things their ids and seals its secrets, for an import and for a run of a file.

use std::collections::HashMap;

use crate::{
    engine::Keyring,
    formats::draft::{DraftVariable, Node},
    model::{
        Bundle, DateTime, Environments, Kind, Links, Meta, Result, Scope, StoredValue, Uuid,
        Variable, limits, now, require,
    },
};

pub(in crate::service) struct BundleBuilder<'a> {
    keyring: &'a Keyring,
    /// All scopes get this time, by which they can later be told from those that people added.
    started_at: DateTime,
    pub bundle: Bundle,
    /// The ids of the environments that were added, in the draft's order.
    pub environment_ids: Vec<Uuid>,
    /// The workspace's own environments by name, for the requests that select one.
    pub workspace_environments: HashMap<String, Uuid>,
}

/// A scope that was added to a bundle.
pub(in crate::service) struct AddedScope {
    pub meta: Meta,
    /// The folders and requests inside it, which are not added yet.
    pub children: Vec<Node>,
}

/// Where in a project a list of folders and requests goes.
struct Target {
    folder: Option<Uuid>,
    first_position: u32,
    /// The number of folders around it.
    depth: usize,
}

impl<'a> BundleBuilder<'a> {
    pub fn new(keyring: &'a Keyring) -> Self {
        Self {
            keyring,
            started_at: now(),
            bundle: Bundle::default(),
            environment_ids: Vec::new(),
            workspace_environments: HashMap::new(),
        }
    }

    /// Adds one scope with its variables. Only a workspace has no `owner`.
    pub fn add_scope(&mut self, owner: Option<&Meta>, node: Node) -> AddedScope {
        let mut scope = Scope::new(owner, node.fields);
        scope.meta.created_at = self.started_at;
        scope.meta.updated_at = self.started_at;

        let meta = scope.meta.clone();
        self.bundle.scopes.push(scope);

        for variable in node.variables {
            self.add_variable(meta.id, variable);
        }
        if meta.kind == Kind::Environment {
            self.environment_ids.push(meta.id);
        }

        AddedScope {
            meta,
            children: node.children,
        }
    }

    /// Adds folders and requests to the top of a project, with all that is inside them.
    ///
    /// The environments that they select must have been added before.
    pub fn add_contents(
        &mut self,
        project: &Meta,
        items: Vec<Node>,
        first_position: u32,
    ) -> Result<()> {
        let top = Target {
            folder: None,
            first_position,
            depth: 0,
        };
        self.add_items(project, items, top)
    }

    fn add_items(&mut self, project: &Meta, items: Vec<Node>, target: Target) -> Result<()> {
        for (position, mut item) in (target.first_position..).zip(items) {
            require!(
                item.fields.kind() == Kind::Request || target.depth < limits::NESTING,
                "The folders would be nested more than {} deep.",
                limits::NESTING
            );

            let links = Links {
                parent: target.folder,
                position: Some(position),
                environments: self.selected_environments(&item),
            };
            item.fields.set_links(links);
            let added = self.add_scope(Some(project), item);

            let inside = Target {
                folder: Some(added.meta.id),
                first_position: 0,
                depth: target.depth + 1,
            };
            self.add_items(project, added.children, inside)?;
        }
        Ok(())
    }

    fn selected_environments(&self, item: &Node) -> Environments {
        let mut selected = Environments::default();
        if let Some(index) = item.environment {
            selected.project_environment_id = self.environment_ids.get(index).copied();
        }
        if let Some(name) = &item.workspace_environment {
            selected.workspace_environment_id = self.workspace_environments.get(name).copied();
        }
        selected
    }

    fn add_variable(&mut self, scope_id: Uuid, draft: DraftVariable) {
        let mut variable = Variable::new(scope_id, draft.name, draft.options);
        variable.value = if draft.secret {
            StoredValue::Secret(self.keyring.seal(&draft.value.into(), variable.id))
        } else {
            StoredValue::Plain(draft.value.to_string())
        };
        self.bundle.variables.push(variable);
    }
}
