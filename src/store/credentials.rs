//! Tokens, sessions and one-time links.

use entity::{credential, member, scope};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryTrait, sea_query::Expr};

use super::{Db, word};
use crate::model::{Caller, DateTime, Result, Role, Uuid};

pub struct StoredCredential {
    pub expires_at: Option<DateTime>,
}

/// The caller's credential, if it still exists and its account still has `least` or a higher role
/// in the workspace.
pub async fn find_with_role(
    db: &impl Db,
    caller: &Caller,
    workspace: Uuid,
    least: Role,
) -> Result<Option<StoredCredential>> {
    let has_role = if caller.account.admin {
        scope::Entity::find_by_id(workspace).into_query()
    } else {
        let enough = Role::ALL.into_iter().filter(|role| *role >= least);
        member::Entity::find_by_id((workspace, caller.account.id))
            .filter(member::Column::Role.is_in(enough.map(word)))
            .into_query()
    };

    let row = credential::Entity::find_by_id(caller.credential_id)
        .filter(Expr::exists(has_role))
        .one(db)
        .await?;
    Ok(row.map(|row| StoredCredential {
        expires_at: row.expires_at,
    }))
}
