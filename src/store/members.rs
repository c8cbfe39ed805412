//! Who is in which workspace, in what role.

use std::collections::BTreeMap;

use super::{Db, from_word, run, select_tuples, word};
use crate::model::{Credential, DateTime, Member, Result, Role, Standing, Uuid};

pub async fn put(db: &impl Db, workspace: Uuid, account: Uuid, standing: Standing) -> Result<()> {
    let sql = "INSERT INTO member (workspace_id, account_id, role, read_secrets) VALUES ($1, $2, $3, $4) \
               ON CONFLICT (workspace_id, account_id) DO UPDATE SET role = $3";
    run(
        db,
        sql,
        [
            workspace.into(),
            account.into(),
            word(standing.role).into(),
            standing.read_secrets.into(),
        ],
    )
    .await
    .map(drop)
}

pub async fn remove(db: &impl Db, workspace: Uuid, account: Uuid) -> Result<bool> {
    Ok(run(
        db,
        "DELETE FROM member WHERE workspace_id = $1 AND account_id = $2",
        [workspace.into(), account.into()],
    )
    .await?
        > 0)
}

/// By workspace.
pub async fn roles(db: &impl Db, account: Uuid) -> Result<BTreeMap<Uuid, Role>> {
    let rows: Vec<(Uuid, String)> = select_tuples(
        db,
        "SELECT workspace_id, role FROM member WHERE account_id = $1",
        [account.into()],
    )
    .await?;
    rows.into_iter()
        .map(|(workspace, role)| Ok((workspace, from_word(&role)?)))
        .collect()
}

pub async fn people(db: &impl Db, workspace: Uuid) -> Result<Vec<Member>> {
    let sql = "SELECT a.id, a.name, a.email, m.role FROM member m JOIN account a ON a.id = m.account_id \
               WHERE m.workspace_id = $1 AND a.kind = 'user' ORDER BY a.id";
    let rows: Vec<(Uuid, String, Option<String>, String)> =
        select_tuples(db, sql, [workspace.into()]).await?;
    rows.into_iter()
        .map(|(user_id, name, email, role)| {
            Ok(Member {
                user_id,
                name,
                email,
                role: from_word(&role)?,
            })
        })
        .collect()
}

pub async fn service_tokens(db: &impl Db, workspace: Uuid) -> Result<Vec<Credential>> {
    type Row = (Uuid, Uuid, String, String, bool, Option<DateTime>, DateTime);
    let sql = "SELECT c.id, a.id AS account, c.name, m.role, m.read_secrets, c.expires_at, c.created_at FROM member m \
               JOIN account a ON a.id = m.account_id JOIN credential c ON c.account_id = a.id \
               WHERE m.workspace_id = $1 AND a.kind = 'service' AND c.kind = 'token' ORDER BY c.id";
    let token = |(id, account_id, name, role, read_secrets, expires_at, created_at): Row| {
        Ok(Credential {
            id,
            account_id,
            name,
            role: Some(from_word(&role)?),
            read_secrets,
            current: false,
            expires_at,
            created_at,
        })
    };
    select_tuples(db, sql, [workspace.into()])
        .await?
        .into_iter()
        .map(token)
        .collect()
}

/// After a workspace is deleted, its services are in none.
pub async fn remove_idle_services(db: &impl Db) -> Result<()> {
    run(
        db,
        "DELETE FROM account WHERE kind = 'service' AND id NOT IN (SELECT account_id FROM member)",
        [],
    )
    .await
    .map(drop)
}
