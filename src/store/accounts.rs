//! Accounts: the administrator, users and services.

use entity::account::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::Expr};

use super::{Db, from_word, insert_all, word};
use crate::model::{Account, AccountKind, Result, Uuid, new_id, now};

pub struct StoredAccount {
    pub account: Account,
    pub password_hash: Option<String>,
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
    };
    insert_all::<Entity>(db, std::iter::once(row.clone())).await?;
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
pub async fn users(db: &impl Db) -> Result<Vec<Account>> {
    let rows = Entity::find()
        .filter(Column::Kind.eq(word(AccountKind::User)))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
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
        account: from_row(row)?,
        password_hash,
    })
}
