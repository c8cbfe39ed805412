//! The caller's side of an approval: asking for one, and using it.

use super::{LIFETIME, audit_target, webhook};
use crate::{
    engine::{ApprovalNeed, Executed, Session},
    model::{
        Approval, ApprovalStatus, AskedCall, AuditAction, Execution, Result, SavedRequest, Tree,
        Uuid, new_id, now,
    },
    service::access::{Access, Execute},
    store::{self, approvals::CallIdentity},
};

const MOST_PENDING: u64 = 20;

/// A call that was blocked only because a person has to approve it.
pub struct BlockedCall<'a> {
    pub access: &'a Access<Execute>,
    pub tree: &'a Tree,
    pub saved: &'a SavedRequest,
    /// An approval that the call came with, and that was no good for it.
    pub offered: Option<Uuid>,
    /// Tells its caller what to do once it is approved.
    pub next_step: &'static str,
}

/// What its caller is told.
struct Outlook {
    approval_id: Option<Uuid>,
    advice: String,
}

impl Outlook {
    fn without_approval(advice: String) -> Self {
        Self {
            approval_id: None,
            advice,
        }
    }
}

impl BlockedCall<'_> {
    /// Finds or makes its approval, and names that in the execution.
    pub async fn ask(&self, executed: &mut Executed) {
        let Some(need) = &executed.approval_need else {
            return;
        };
        let outlook = self
            .outlook(need, &executed.reply)
            .await
            .unwrap_or_else(|error| {
                tracing::error!(cause = error.cause(), "an approval was not stored");
                Outlook::without_approval(format!("Nobody could be asked. {error}"))
            });

        executed
            .reply
            .note_approval(outlook.approval_id, &outlook.advice);
        if let Some(record) = executed.records.last_mut() {
            record.note_approval(outlook.approval_id, &outlook.advice);
        }
    }

    async fn outlook(&self, need: &ApprovalNeed, blocked: &Execution) -> Result<Outlook> {
        let call = identity(self.access, self.saved, need);
        let tx = self.access.begin_own_data().await?;
        let offered = match self.offered {
            Some(id) => store::approvals::find_for(&tx, id, call).await?,
            None => None,
        };
        // Asking again unbidden would only bother the person who said no.
        if let Some(denied) = offered
            .as_ref()
            .filter(|approval| approval.status == ApprovalStatus::Denied)
        {
            let person = denied.decided_by.as_deref().unwrap_or_default();
            return Ok(Outlook {
                approval_id: Some(denied.id),
                advice: format!("{person} denied it."),
            });
        }

        let approval_id = match store::approvals::find_open(&tx, call).await? {
            Some(open) => open.id,
            None if store::approvals::count_pending(&tx, call.account_id).await?
                >= MOST_PENDING =>
            {
                let advice = format!(
                    "Nobody was asked, since {MOST_PENDING} calls of yours are waiting already. Try again once one is decided."
                );
                return Ok(Outlook::without_approval(advice));
            }
            None => {
                let approval = self.new_approval(need, blocked);
                store::approvals::insert(&tx, &approval, &need.fingerprint).await?;
                self.access
                    .audit(&tx, AuditAction::ApprovalAsk, audit_target(&approval))
                    .await?;
                tx.commit().await?;
                webhook::announce(&self.access.app, &approval);
                approval.id
            }
        };

        let advice = match self.offered.filter(|id| *id != approval_id) {
            Some(_) => format!(
                "{} This call has an approval of its own. {}",
                why_not(offered.as_ref()),
                self.next_step
            ),
            None => self.next_step.to_owned(),
        };
        Ok(Outlook {
            approval_id: Some(approval_id),
            advice,
        })
    }

    /// It shows the request as the blocked execution does, so it is redacted as that is.
    fn new_approval(&self, need: &ApprovalNeed, blocked: &Execution) -> Approval {
        let header = &blocked.header;
        let project = self.tree.project.as_ref();
        let environments = self.tree.selected(header.environments).iter();
        let given = self.saved.request.fields.given_texts();
        let mut inputs: Vec<_> = given
            .iter()
            .map(|input| input.place.label(input.name))
            .collect();
        inputs.dedup();

        let call = AskedCall {
            actor: header.actor.clone(),
            actor_id: self.access.caller.account.id,
            actor_kind: self.access.caller.account.kind,
            workspace_id: self.access.scope.workspace_id,
            project_id: header.project_id,
            project_name: project
                .map(|project| project.fields.name.clone())
                .unwrap_or_default(),
            folders: header.folders.clone(),
            request_id: header.request_id,
            request_name: header.request_name.clone(),
            environments: header.environments,
            environment_names: environments
                .map(|environment| environment.fields.name.clone())
                .collect(),
            protected: self.tree.protected(header.environments).is_some(),
            request: blocked.request.clone(),
            gateway_id: header.gateway_id,
            inputs,
            has_scripts: need.has_scripts,
            created_at: now(),
        };
        Approval {
            id: new_id(),
            status: ApprovalStatus::Pending,
            decided_by: None,
            expires_at: call.created_at + LIFETIME,
            call,
        }
    }
}

fn why_not(offered: Option<&Approval>) -> &'static str {
    match offered.map(|approval| approval.status) {
        Some(ApprovalStatus::Used) => "The approval that you gave has been used.",
        Some(ApprovalStatus::Expired) => "The approval that you gave has expired.",
        _ => "The approval that you gave is for another call, or the request has changed since.",
    }
}

/// Lets the session send if the approval is good for this very call. It is spent only then.
pub async fn spend(
    access: &Access<Execute>,
    session: &mut Session,
    saved: &SavedRequest,
    id: Uuid,
) -> Result<()> {
    let Some(need) = session.approval_need(&access.app.engine, saved) else {
        return Ok(());
    };

    let tx = access.begin_own_data().await?;
    if store::approvals::spend(&tx, id, identity(access, saved, &need)).await?
        && let Some(approval) = store::approvals::find(&tx, id).await?
    {
        access
            .audit(&tx, AuditAction::ApprovalUse, audit_target(&approval))
            .await?;
        tx.commit().await?;
        session.note_approved(id);
    }
    Ok(())
}

/// The same for a caller who cannot name an approval: it takes the one that this call has.
pub async fn spend_any(
    access: &Access<Execute>,
    session: &mut Session,
    saved: &SavedRequest,
    need: &ApprovalNeed,
) -> Result<()> {
    let open =
        store::approvals::find_open(access.app.store.read(), identity(access, saved, need)).await?;
    match open {
        Some(approval) => spend(access, session, saved, approval.id).await,
        None => Ok(()),
    }
}

fn identity<'a>(
    access: &Access<Execute>,
    saved: &SavedRequest,
    need: &'a ApprovalNeed,
) -> CallIdentity<'a> {
    CallIdentity {
        account_id: access.caller.account.id,
        request_id: saved.request.meta.id,
        fingerprint: &need.fingerprint,
    }
}
