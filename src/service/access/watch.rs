//! Tells long work, such as a run, that its caller's access has ended.

use std::sync::Arc;

use super::{Access, Edit, Execute, Permission};
use crate::{
    model::{Caller, Result, Role, Uuid, Via, is_unexpired, json},
    service::App,
    store,
};

/// Asks again whether a caller may execute.
pub struct AccessWatch {
    access: Access<Execute>,
    least_role: Role,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AccessQuestion {
    credential_id: Uuid,
    workspace_id: Uuid,
    project_id: Option<Uuid>,
    least_role: Role,
    limits: Option<String>,
}

impl AccessWatch {
    pub fn new(access: Access<Execute>, via: Via) -> Self {
        let least_role = match via {
            Via::Server => Execute::ROLE,
            Via::Me => Edit::ROLE,
        };
        Self { access, least_role }
    }

    /// Watches with the same question get the same answer.
    pub fn question(&self) -> AccessQuestion {
        let limits = self.access.bounds.limits();
        AccessQuestion {
            credential_id: self.access.caller.credential_id,
            workspace_id: self.access.scope.workspace_id,
            project_id: self.access.scope.project_id,
            least_role: self.least_role,
            limits: limits.map(|limits| json::text(&**limits)),
        }
    }

    /// False once the credential is gone or has expired, the account or the project is deleted,
    /// the role is too low, or the limits have changed. An error means that the database could not say.
    pub async fn still_holds(&self) -> Result<bool> {
        let guarded = &self.access.app.store;
        let read = store::credentials::find_with_role(
            guarded.read(),
            &self.access.caller,
            &self.access.scope,
            self.least_role,
            self.access.bounds.limits().map(Arc::as_ref),
        );
        guarded.access_holds(self.question(), read).await
    }
}

/// For what belongs to no workspace, such as a connector.
pub async fn credential_holds(app: &App, caller: &Caller) -> Result<bool> {
    let found = store::credentials::find(app.store.read(), caller.credential_id).await?;
    Ok(found.is_some_and(|credential| is_unexpired(credential.expires_at)))
}
