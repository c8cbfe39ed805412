//! Accounts and their credentials.

use entity::{account, credential};
use sea_orm::{ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder};

use super::{Db, from_word, insert_all, run, statement, word};
use crate::model::{
    Account, AccountKind, Caller, Credential, CredentialKind, DateTime, Result, Uuid, new_id, now,
};

pub struct NewCredential {
    pub account_id: Uuid,
    pub kind: CredentialKind,
    pub name: String,
    pub hash: Vec<u8>,
    pub source_id: Option<Uuid>,
    pub expires_at: Option<DateTime>,
}

fn account(row: account::Model) -> Result<Account> {
    let kind = from_word(&row.kind)?;
    Ok(Account {
        id: row.id,
        kind,
        name: row.name,
        email: row.email,
        admin: kind == AccountKind::Administrator,
    })
}

pub async fn insert(
    db: &impl Db,
    kind: AccountKind,
    name: String,
    email: Option<String>,
) -> Result<Account> {
    let row = account::Model {
        id: new_id(),
        kind: word(kind),
        name,
        email,
        password_hash: None,
        created_at: now(),
    };
    insert_all::<account::Entity>(db, [row.clone()].into_iter()).await?;
    account(row)
}

pub async fn administrator(db: &impl Db) -> Result<Option<Account>> {
    let query =
        account::Entity::find().filter(account::Column::Kind.eq(word(AccountKind::Administrator)));
    query.one(db).await?.map(account).transpose()
}

/// Whom a credential that has not expired belongs to.
pub async fn by_credential(
    db: &impl Db,
    hash: Vec<u8>,
) -> Result<Option<(Caller, CredentialKind)>> {
    let sql = "SELECT a.*, c.id AS credential_id, c.kind AS credential_kind, c.expires_at \
               FROM credential c JOIN account a ON a.id = c.account_id WHERE c.hash = $1";
    let Some(row) = db.query_one_raw(statement(db, sql, [hash.into()])).await? else {
        return Ok(None);
    };
    if row
        .try_get::<Option<DateTime>>("", "expires_at")?
        .is_some_and(|expiry| expiry <= now())
    {
        return Ok(None);
    }
    let account = account(account::Model::from_query_result(&row, "")?)?;
    let kind = from_word(&row.try_get::<String>("", "credential_kind")?)?;
    Ok(Some((
        Caller {
            account,
            credential_id: row.try_get("", "credential_id")?,
        },
        kind,
    )))
}

pub async fn add_credential(db: &impl Db, new: NewCredential) -> Result<Uuid> {
    let NewCredential {
        account_id,
        kind,
        name,
        hash,
        source_id,
        expires_at,
    } = new;
    let id = new_id();
    let row = credential::Model {
        id,
        account_id,
        kind: word(kind),
        name,
        hash,
        source_id,
        expires_at,
        created_at: now(),
    };
    insert_all::<credential::Entity>(db, [row].into_iter()).await?;
    Ok(id)
}

/// Whether it was there. Of two callers who race for a one-time link, one gets `true`.
pub async fn remove_credential(db: &impl Db, id: Uuid, kind: CredentialKind) -> Result<bool> {
    Ok(run(
        db,
        "DELETE FROM credential WHERE id = $1 AND kind = $2",
        [id.into(), word(kind).into()],
    )
    .await?
        > 0)
}

pub async fn remove_credentials(db: &impl Db, account: Uuid, kind: CredentialKind) -> Result<()> {
    run(
        db,
        "DELETE FROM credential WHERE account_id = $1 AND kind = $2",
        [account.into(), word(kind).into()],
    )
    .await
    .map(drop)
}

pub async fn has_credential(db: &impl Db, kind: CredentialKind) -> Result<bool> {
    Ok(credential::Entity::find()
        .filter(credential::Column::Kind.eq(word(kind)))
        .one(db)
        .await?
        .is_some())
}

/// Expired tokens stay, so that their owners can see what happened to them.
pub async fn prune(db: &impl Db) -> Result<()> {
    run(
        db,
        "DELETE FROM credential WHERE expires_at < $1 AND kind <> 'token'",
        [now().into()],
    )
    .await
    .map(drop)
}

/// An account with its password's hash.
pub type WithPassword = (Account, Option<String>);

fn with_password(row: account::Model) -> Result<WithPassword> {
    Ok((account(row.clone())?, row.password_hash))
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<WithPassword>> {
    account::Entity::find_by_id(id)
        .one(db)
        .await?
        .map(with_password)
        .transpose()
}

/// `email` is in lower case, as stored ones are.
pub async fn by_email(db: &impl Db, email: &str) -> Result<Option<WithPassword>> {
    account::Entity::find()
        .filter(account::Column::Email.eq(email))
        .one(db)
        .await?
        .map(with_password)
        .transpose()
}

pub async fn users(db: &impl Db) -> Result<Vec<Account>> {
    super::select(
        db,
        "SELECT * FROM account WHERE kind = 'user' ORDER BY id",
        [],
    )
    .await?
    .into_iter()
    .map(account)
    .collect()
}

/// Also ends the account's sessions and links, but for `keep`.
pub async fn set_password(db: &impl Db, id: Uuid, hash: String, keep: Uuid) -> Result<()> {
    run(
        db,
        "UPDATE account SET password_hash = $2 WHERE id = $1",
        [id.into(), hash.into()],
    )
    .await?;
    let sql =
        "DELETE FROM credential WHERE account_id = $1 AND kind IN ('session', 'link') AND id <> $2";
    run(db, sql, [id.into(), keep.into()]).await.map(drop)
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    run(db, "DELETE FROM account WHERE id = $1", [id.into()])
        .await
        .map(drop)
}

/// Those of one kind whose `column` is `id`.
async fn matching(
    db: &impl Db,
    column: credential::Column,
    id: Uuid,
    kind: CredentialKind,
) -> Result<Vec<Credential>> {
    let query = credential::Entity::find()
        .filter(column.eq(id))
        .filter(credential::Column::Kind.eq(word(kind)));
    let from_row = |credential::Model {
                        id,
                        account_id,
                        name,
                        expires_at,
                        created_at,
                        ..
                    }| Credential {
        id,
        account_id,
        name,
        role: None,
        read_secrets: false,
        current: false,
        expires_at,
        created_at,
    };
    Ok(query
        .order_by_asc(credential::Column::Id)
        .all(db)
        .await?
        .into_iter()
        .map(from_row)
        .collect())
}

pub async fn credentials(
    db: &impl Db,
    account: Uuid,
    kind: CredentialKind,
) -> Result<Vec<Credential>> {
    matching(db, credential::Column::AccountId, account, kind).await
}

pub async fn credential(
    db: &impl Db,
    id: Uuid,
    kind: CredentialKind,
) -> Result<Option<Credential>> {
    Ok(matching(db, credential::Column::Id, id, kind).await?.pop())
}
