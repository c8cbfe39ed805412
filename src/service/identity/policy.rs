//! What the operator can turn off for people.

use crate::model::{Account, AccountKind, Error, Result};

#[derive(Clone, Copy)]
pub struct Policy {
    pub passwords: bool,
    /// For anyone but the administrator.
    pub workspace_creation: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            passwords: true,
            workspace_creation: true,
        }
    }
}

impl Policy {
    pub(super) fn check_passwords(self) -> Result<()> {
        if !self.passwords {
            let refusal = "Passwords are turned off on this server.";
            return Err(Error::Forbidden(refusal.into()));
        }
        Ok(())
    }

    /// For every way in which a workspace comes to be, or comes back.
    pub(in crate::service) fn check_workspace_creation(self, account: &Account) -> Result<()> {
        if !self.lets_create_workspaces(account) {
            let refusal = "On this server, only the administrator creates, duplicates or restores a workspace.";
            return Err(Error::Forbidden(refusal.into()));
        }
        Ok(())
    }

    pub(super) fn lets_create_workspaces(self, account: &Account) -> bool {
        self.workspace_creation || account.kind == AccountKind::Administrator
    }
}
