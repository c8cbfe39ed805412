//! Failed sign-ins in the audit log.
//!
//! Anyone can cause one, so their number is bounded. Nothing that was typed is stored: what was
//! typed as an email may be a password.

use super::sign_in::SignInMethod;
use crate::{
    model::{Account, Actor, AuditAction, AuditEntry, AuditTarget, Error, Outcome, Result},
    service::{App, audit},
    store,
};

/// Counted for each user apart, so a flood against one cannot push out the entries of another.
/// Those that name no user share one allowance.
const ENTRIES_KEPT: u64 = 1000;

pub(super) enum Failure<'a> {
    WrongPassword(&'a Account),
    /// They showed that the account is theirs.
    Disabled(&'a Account, SignInMethod),
    UnknownEmail,
    InvalidLink,
    InvalidToken,
    SignOn,
}

/// Records the failure, and returns the refusal, which is the same for all.
pub(super) async fn refuse(app: &App, failure: Failure<'_>) -> Error {
    // Hashing slows a flood of passwords, but the others can be refused at almost no cost.
    let is_cheap = !matches!(failure, Failure::WrongPassword(_) | Failure::UnknownEmail);
    if is_cheap && !app.credits.may_record_failed_sign_in() {
        return Error::Unauthenticated;
    }

    // The store has logged the cause of an error, and the caller is refused either way.
    let _ = record(app, failure).await;
    Error::Unauthenticated
}

async fn record(app: &App, failure: Failure<'_>) -> Result<()> {
    let target = match failure {
        Failure::WrongPassword(user) => {
            AuditTarget::new(user.id, &user.name).with_detail("with a wrong password")
        }
        Failure::Disabled(user, method) => {
            let detail = format!("{}, while disabled", method.in_words());
            AuditTarget::new(user.id, &user.name).with_detail(detail)
        }
        Failure::UnknownEmail => AuditTarget::named("An unknown email"),
        Failure::InvalidLink => AuditTarget::named("An invalid link"),
        Failure::InvalidToken => AuditTarget::named("An invalid token"),
        Failure::SignOn => AuditTarget::named("A refused single sign-on"),
    };
    let user_id = target.id;
    let action = AuditAction::UserSignInFailed;
    let entry = AuditEntry::new(Actor::anonymous(), None, action, target);
    let entry = entry.with_outcome(Outcome::Failed);

    let tx = app.store.begin_outside_workspace().await?;
    match user_id {
        Some(user_id) => audit::record_for_account(&tx, user_id, entry).await?,
        None => store::audit::insert(&tx, vec![entry]).await?,
    }
    store::audit::trim_failed_sign_ins(&tx, user_id, ENTRIES_KEPT).await?;
    tx.commit().await
}
