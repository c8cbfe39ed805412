//! Tells long work, such as a run, that its caller's access has ended.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Access, Edit, Execute, Permission};
use crate::{
    model::{Caller, DateTime, Result, Role, Uuid, Via, json, now},
    service::App,
    store,
};
use std::sync::Arc;

/// How long an answer is trusted at most. Only a write to a SQLite file by another process, which
/// this one cannot count, has to wait for this.
const RECHECK_AFTER: Duration = Duration::from_secs(1);

/// Asks again whether a caller may execute.
pub struct AccessWatch {
    access: Access<Execute>,
    least_role: Role,
    last_confirmed: Mutex<Option<Confirmation>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct AccessQuestion {
    credential_id: Uuid,
    project_id: Option<Uuid>,
    least_role: Role,
    limits: Option<String>,
}

/// The database's last answer that the access holds.
#[derive(Clone, Copy)]
struct Confirmation {
    at: Instant,
    /// The store's count of commits before the database was asked.
    commits: u64,
    expires_at: Option<DateTime>,
}

impl AccessWatch {
    pub fn new(access: Access<Execute>, via: Via) -> Self {
        let least_role = match via {
            Via::Server => Execute::ROLE,
            Via::Me => Edit::ROLE,
        };
        Self {
            access,
            least_role,
            last_confirmed: Mutex::new(None),
        }
    }

    /// Watches with the same question get the same answer.
    pub fn question(&self) -> AccessQuestion {
        AccessQuestion {
            credential_id: self.access.caller.credential_id,
            project_id: self.access.scope.project_id,
            least_role: self.least_role,
            limits: self
                .access
                .bounds
                .limits()
                .map(|limits| json::text(&**limits)),
        }
    }

    /// False once the credential is gone or has expired, the account or the project is deleted,
    /// the role is too low, or the limits have changed. An error means that the database could not say.
    ///
    /// On SQLite this costs no query unless a use case has committed since the last one. On
    /// PostgreSQL, where another replica may have, it always costs one.
    pub async fn still_holds(&self) -> Result<bool> {
        let guarded = &self.access.app.store;
        let commits = guarded.counted_commits();

        let last_confirmed = *self.last_confirmed.lock();
        if let Some(confirmed) = last_confirmed
            && Some(confirmed.commits) == commits
            && confirmed.at.elapsed() < RECHECK_AFTER
        {
            return Ok(is_unexpired(confirmed.expires_at));
        }

        let found = store::credentials::find_with_role(
            guarded.read(),
            &self.access.caller,
            &self.access.scope,
            self.least_role,
            self.access.bounds.limits().map(Arc::as_ref),
        );
        let Some(credential) = found.await? else {
            return Ok(false);
        };

        *self.last_confirmed.lock() = commits.map(|commits| Confirmation {
            at: Instant::now(),
            commits,
            expires_at: credential.expires_at,
        });
        Ok(is_unexpired(credential.expires_at))
    }
}

/// For what belongs to no workspace, such as a connector.
pub async fn credential_holds(app: &App, caller: &Caller) -> Result<bool> {
    let found = store::credentials::find(app.store.read(), caller.credential_id).await?;
    Ok(found.is_some_and(|credential| is_unexpired(credential.expires_at)))
}

fn is_unexpired(expires_at: Option<DateTime>) -> bool {
    expires_at.is_none_or(|expiry| now() < expiry)
}
