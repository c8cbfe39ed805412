//! Accounts: the administrator, users and services.

use entity::account::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::Expr};

use super::{Db, Tx, from_word, insert_one, sign_on, word};
use crate::model::{Account, AccountKind, Result, User, Uuid, new_id, now};

pub struct StoredAccount {
    pub account: Account,
    pub password_hash: Option<String>,
    pub disabled: bool,
}

pub async fn insert(
    db: &impl Db,
    kind: AccountKind,
    name: String,
    email: Option<String>,
) -> Result<Account> {
    let row = Model {
        id: new_id(),
        kind: word(kind),
        name,
        email,
        password_hash: None,
        created_at: now(),
        disabled: false,
    };
    insert_one::<Entity>(db, row.clone()).await?;
    from_row(row)
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<StoredAccount>> {
    let row = Entity::find_by_id(id).one(db).await?;
    row.map(with_password_hash).transpose()
}

/// `email` must be in lower case, as the stored ones are.
pub async fn find_by_email(db: &impl Db, email: &str) -> Result<Option<StoredAccount>> {
    let query = Entity::find().filter(Column::Email.eq(email));
    query.one(db).await?.map(with_password_hash).transpose()
}

pub async fn administrator(db: &impl Db) -> Result<Option<Account>> {
    let query = Entity::find().filter(Column::Kind.eq(word(AccountKind::Administrator)));
    query.one(db).await?.map(from_row).transpose()
}

/// Oldest first.
pub async fn users(db: &impl Db) -> Result<Vec<User>> {
    let rows = Entity::find()
        .filter(Column::Kind.eq(word(AccountKind::User)))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    let with_subject = sign_on::accounts_with_subject(db).await?;

    let to_user = |row: Model| User {
        id: row.id,
        kind: AccountKind::User,
        name: row.name,
        email: row.email,
        admin: false,
        disabled: row.disabled,
        has_subject: with_subject.contains(&row.id),
    };
    Ok(rows.into_iter().map(to_user).collect())
}

/// Says whether that was a change.
pub async fn set_disabled(tx: &Tx, id: Uuid, disabled: bool) -> Result<bool> {
    let updated = Entity::update_many()
        .col_expr(Column::Disabled, Expr::value(disabled))
        .filter(Column::Id.eq(id))
        .filter(Column::Disabled.ne(disabled))
        .exec(tx)
        .await?;
    Ok(updated.rows_affected > 0)
}

/// Says whether the account is enabled. If so, [`set_disabled`] waits for this transaction.
pub async fn lock_if_enabled(tx: &Tx, id: Uuid) -> Result<bool> {
    // Unlike `FOR UPDATE`, an update does not hold up new rows that refer to the account.
    let updated = Entity::update_many()
        .col_expr(Column::Disabled, Expr::value(false))
        .filter(Column::Id.eq(id))
        .filter(Column::Disabled.eq(false))
        .exec(tx)
        .await?;
    Ok(updated.rows_affected > 0)
}

pub async fn set_password_hash(db: &impl Db, id: Uuid, hash: String) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::PasswordHash, Expr::value(hash))
        .filter(Column::Id.eq(id))
        .exec(db)
        .await?;
    Ok(())
}

/// Its credentials, memberships and outputs go with it.
pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

pub(super) fn from_row(row: Model) -> Result<Account> {
    let kind = from_word(&row.kind)?;
    Ok(Account {
        id: row.id,
        kind,
        name: row.name,
        email: row.email,
        admin: kind == AccountKind::Administrator,
    })
}

fn with_password_hash(mut row: Model) -> Result<StoredAccount> {
    let password_hash = row.password_hash.take();
    Ok(StoredAccount {
        disabled: row.disabled,
        account: from_row(row)?,
        password_hash,
    })
}
