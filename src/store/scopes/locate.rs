//! The lookup behind the access check of every call.

use entity::scope;
use sea_orm::FromQueryResult;

use super::{
    hidden::{Bin, IS_LIVE},
    rows::from_row,
};
use crate::{
    load,
    model::{Result, Scope, Standing, Uuid},
    store::{Db, members::to_standing, statement},
};

/// This is raw SQL because every call runs it: it is neither built nor planned again each time.
/// The access case of `benches/core` measures it.
const LOCATE: &str = "\
    SELECT scope.*, workspace.generation AS workspace_generation, member.role, member.read_secrets, \
        member.limits, \
        EXISTS ( \
            SELECT 1 FROM output \
            WHERE output.project_id = scope.project_id AND output.account_id = $2 \
        ) AS has_outputs \
    FROM scope \
    JOIN scope workspace ON workspace.id = scope.workspace_id \
    LEFT JOIN member ON member.workspace_id = scope.workspace_id AND member.account_id = $2 \
    WHERE scope.id = $1";

/// A scope with what its workspace says about it.
#[derive(Clone)]
pub struct Located {
    pub scope: Scope,
    /// The bytes that its fields take in the database.
    pub size: usize,
    pub generation: i64,
    /// The account's standing, if it is a member.
    pub standing: Option<Standing>,
    /// The account has outputs in the scope's project.
    pub has_outputs: bool,
}

pub async fn locate(db: &impl Db, id: Uuid, account: Uuid, bin: Bin) -> Result<Option<Located>> {
    let sql = match bin {
        Bin::Excluded => &format!("{LOCATE} AND {IS_LIVE}"),
        Bin::Included => LOCATE,
    };
    let query = statement(db, sql, [id.into(), account.into()]);
    let Some(row) = db.query_one_raw(query).await? else {
        return Ok(None);
    };

    let scope = scope::Model::from_query_result(&row, "")?;
    let size = scope.fields.len();
    load::expect_work_on(size).await;

    let role: Option<String> = row.try_get("", "role")?;
    let limits: Option<String> = row.try_get("", "limits")?;
    let standing = match role {
        Some(role) => Some(to_standing(
            &role,
            row.try_get("", "read_secrets")?,
            limits.as_deref(),
        )?),
        None => None,
    };
    Ok(Some(Located {
        scope: from_row(scope)?,
        size,
        generation: row.try_get("", "workspace_generation")?,
        standing,
        has_outputs: row.try_get("", "has_outputs")?,
    }))
}
