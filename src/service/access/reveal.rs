//! The right to read secrets, which exists only once its use is in the audit log.

use super::{Access, Own};
use crate::{
    engine::RevealRight,
    model::{AuditAction, AuditTarget, Result, Variable},
    store,
};

/// Proof that the caller may read secrets, and that the audit log says they did.
pub struct RevealPermit(());

impl RevealRight for RevealPermit {}

impl Access<Own> {
    /// Stores the audit entry for revealing one variable.
    pub async fn permit_reveal(&self, variable: &Variable) -> Result<RevealPermit> {
        let target = AuditTarget::new(variable.id, &variable.name);

        let tx = self.app.store.begin().await?;
        self.audit(&tx, AuditAction::VariableReveal, target).await?;
        tx.commit().await?;

        Ok(RevealPermit(()))
    }
}

impl<P> Access<P> {
    /// Refuses anyone but an owner or a token with `readSecrets`. It lets a use case refuse before
    /// it does any work.
    pub fn check_may_reveal_values(&self) -> Result<()> {
        if !self.read_secrets {
            self.upgrade::<Own>("Without a token that has `readSecrets`, reading secrets")?;
        }
        Ok(())
    }

    /// Stores an audit entry for each project or library whose flat values are to be revealed.
    pub async fn permit_values_reveal(
        &self,
        mut targets: Vec<AuditTarget>,
    ) -> Result<RevealPermit> {
        self.check_may_reveal_values()?;

        // No permit is given without an entry.
        if targets.is_empty() {
            targets.push(AuditTarget::new(self.scope.id, &self.scope_name));
        }
        let entries = targets
            .into_iter()
            .map(|target| self.audit_entry(AuditAction::ValuesReveal, target))
            .collect();

        let tx = self.app.store.begin().await?;
        store::audit::insert(&tx, entries).await?;
        tx.commit().await?;

        Ok(RevealPermit(()))
    }
}
