//! A person's side of an approval.

use super::{LIFETIME, audit_target};
use crate::{
    model::{Approval, ApprovalStatus, AuditAction, CredentialKind, Error, Result, json, now},
    service::access::{Access, Edit, Granted},
    store,
};

#[derive(Clone, Copy)]
pub enum Decision {
    Approve,
    Deny,
}

pub async fn decide(granted: Granted<Approval, Edit>, decision: Decision) -> Result<Approval> {
    let (mut approval, access) = granted.into_parts();
    check_is_person_at_a_page(&access).await?;
    if approval.call.actor_id == access.caller.account.id {
        return Err(Error::Forbidden(
            "Someone else has to decide on a call of your own.".into(),
        ));
    }

    approval.decided_by = Some(access.caller.account.name.clone());
    let action = match decision {
        Decision::Approve => {
            approval.status = ApprovalStatus::Approved;
            approval.expires_at = now() + LIFETIME;
            AuditAction::ApprovalApprove
        }
        Decision::Deny => {
            approval.status = ApprovalStatus::Denied;
            AuditAction::ApprovalDeny
        }
    };

    let tx = access.begin_own_data().await?;
    if !store::approvals::decide(&tx, &approval).await? {
        let current = store::approvals::find(&tx, approval.id).await?;
        let status = json::word(&current.ok_or(Error::NotFound("approval"))?.status);
        return Err(Error::Conflict(format!(
            "This approval is {status} already."
        )));
    }
    access.audit(&tx, action, audit_target(&approval)).await?;
    store::approvals::add_contents(&tx, &mut approval).await?;
    tx.commit().await?;
    Ok(approval)
}

/// An agent may well hold a person's token, and could also turn that into a session.
async fn check_is_person_at_a_page(access: &Access<Edit>) -> Result<()> {
    let credential =
        store::credentials::find(access.app.store.read(), access.caller.credential_id).await?;
    let is_signed_in = credential.is_some_and(|credential| {
        credential.kind == CredentialKind::Session && credential.source_id.is_none()
    });
    if !is_signed_in {
        let refusal = "Deciding takes a person who signed in by single sign-on, a password or a link, and not with a token.";
        return Err(Error::Forbidden(refusal.into()));
    }
    Ok(())
}
