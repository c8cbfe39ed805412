//! Tokens, sessions and one-time links. Only the hash of each is stored.

use entity::{
    account,
    credential::{Column, Entity, Model},
    member, scope,
};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    sea_query::Expr,
};

use super::{
    Db, accounts, from_word, insert_one, members, members::limits_column, scopes::hidden::is_live,
    statement, word,
};
use crate::model::{
    Caller, Creator, CredentialKind, DateTime, Limits, Meta, Result, Role, StoredCredential, Uuid,
    is_unexpired, now,
};

pub async fn insert(db: &impl Db, credential: &StoredCredential, hash: Vec<u8>) -> Result<()> {
    let creator = credential.created_by.as_ref();
    let row = Model {
        id: credential.id,
        account_id: credential.account_id,
        kind: word(credential.kind),
        name: credential.name.clone(),
        hash,
        source_id: credential.source_id,
        expires_at: credential.expires_at,
        created_at: credential.created_at,
        created_by_id: creator.map(|creator| creator.id),
        created_by_name: creator.map(|creator| creator.name.clone()),
    };
    insert_one::<Entity>(db, row).await
}

/// Whom a credential stands for.
#[derive(Clone)]
pub struct Holder {
    pub caller: Caller,
    pub kind: CredentialKind,
    pub expires_at: Option<DateTime>,
}

/// The holder of the credential with this hash, unless it has expired.
///
/// This is raw SQL because every call runs it, and `benches/core/access.rs` measures it.
pub async fn find_holder(db: &impl Db, hash: Vec<u8>) -> Result<Option<Holder>> {
    let sql = "SELECT a.*, c.id AS credential_id, c.kind AS credential_kind, c.expires_at \
               FROM credential c JOIN account a ON a.id = c.account_id \
               WHERE c.hash = $1";
    let Some(row) = db.query_one_raw(statement(db, sql, [hash.into()])).await? else {
        return Ok(None);
    };

    let expires_at: Option<DateTime> = row.try_get("", "expires_at")?;
    if !is_unexpired(expires_at) {
        return Ok(None);
    }

    let caller = Caller {
        account: accounts::from_row(account::Model::from_query_result(&row, "")?)?,
        credential_id: row.try_get("", "credential_id")?,
    };
    let kind: String = row.try_get("", "credential_kind")?;
    Ok(Some(Holder {
        caller,
        kind: from_word(&kind)?,
        expires_at,
    }))
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<StoredCredential>> {
    let row = Entity::find_by_id(id).one(db).await?;
    row.map(from_row).transpose()
}

/// The caller's credential, if it still exists, if so does the project or workspace of `place`, and
/// if the account still has `least` or a higher role there, under the same limits.
pub async fn find_with_role(
    db: &impl Db,
    caller: &Caller,
    place: &Meta,
    least: Role,
    limits: Option<&Limits>,
) -> Result<Option<StoredCredential>> {
    let project_or_workspace = place.project_id.unwrap_or(place.workspace_id);
    let still_there = scope::Entity::find_by_id(project_or_workspace).filter(is_live());
    let mut query =
        Entity::find_by_id(caller.credential_id).filter(Expr::exists(still_there.into_query()));

    if !caller.account.admin {
        let enough = Role::ALL.into_iter().filter(|role| *role >= least);
        let has_same_limits = match limits_column(limits) {
            Some(text) => member::Column::Limits.eq(text),
            None => member::Column::Limits.is_null(),
        };
        let has_role = member::Entity::find_by_id((place.workspace_id, caller.account.id))
            .filter(member::Column::Role.is_in(enough.map(word)))
            .filter(has_same_limits);
        query = query.filter(Expr::exists(has_role.into_query()));
    }
    query.one(db).await?.map(from_row).transpose()
}

/// An account's credentials of one kind, oldest first.
pub async fn list(
    db: &impl Db,
    account: Uuid,
    kind: CredentialKind,
) -> Result<Vec<StoredCredential>> {
    let rows = Entity::find()
        .filter(Column::AccountId.eq(account))
        .filter(Column::Kind.eq(word(kind)))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

/// The tokens that were made with this one directly.
pub async fn tokens_made_with(db: &impl Db, source: Uuid) -> Result<Vec<StoredCredential>> {
    let rows = Entity::find()
        .filter(Column::SourceId.eq(source))
        .filter(Column::Kind.eq(word(CredentialKind::Token)))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

/// Lets the service tokens that were made with this account's tokens outlive those.
pub async fn detach_service_tokens(db: &impl Db, account: Uuid) -> Result<()> {
    let own_ids = Entity::find()
        .select_only()
        .column(Column::Id)
        .filter(Column::AccountId.eq(account));

    Entity::update_many()
        .col_expr(Column::SourceId, Expr::value(None::<Uuid>))
        .filter(Column::SourceId.in_subquery(own_ids.into_query()))
        .filter(Column::AccountId.in_subquery(members::service_ids()))
        .exec(db)
        .await?;
    Ok(())
}

/// Says whether it was there, so of two callers who race for a one-time link only one gets `true`.
/// The credentials that have it as their source go with it.
pub async fn remove(db: &impl Db, id: Uuid, kind: CredentialKind) -> Result<bool> {
    let deleted = Entity::delete_many()
        .filter(Column::Id.eq(id))
        .filter(Column::Kind.eq(word(kind)))
        .exec(db)
        .await?;
    Ok(deleted.rows_affected > 0)
}

pub async fn remove_all(db: &impl Db, account: Uuid, kind: CredentialKind) -> Result<()> {
    Entity::delete_many()
        .filter(Column::AccountId.eq(account))
        .filter(Column::Kind.eq(word(kind)))
        .exec(db)
        .await?;
    Ok(())
}

/// Removes an account's sessions and links, apart from the one to `keep`.
pub async fn remove_sign_ins(db: &impl Db, account: Uuid, keep: Option<Uuid>) -> Result<()> {
    let kinds = [CredentialKind::Session, CredentialKind::Link];
    let mut delete = Entity::delete_many()
        .filter(Column::AccountId.eq(account))
        .filter(Column::Kind.is_in(kinds.map(word)));
    if let Some(kept) = keep {
        delete = delete.filter(Column::Id.ne(kept));
    }

    delete.exec(db).await?;
    Ok(())
}

/// Removes expired sessions and links. Expired tokens stay, so that their owners can see what
/// happened to them.
pub async fn prune(db: &impl Db) -> Result<()> {
    Entity::delete_many()
        .filter(Column::ExpiresAt.lt(now()))
        .filter(Column::Kind.ne(word(CredentialKind::Token)))
        .exec(db)
        .await?;
    Ok(())
}

pub(super) fn from_row(row: Model) -> Result<StoredCredential> {
    let creator = row.created_by_id.zip(row.created_by_name);
    Ok(StoredCredential {
        id: row.id,
        account_id: row.account_id,
        kind: from_word(&row.kind)?,
        name: row.name,
        source_id: row.source_id,
        expires_at: row.expires_at,
        created_at: row.created_at,
        created_by: creator.map(|(id, name)| Creator { id, name }),
    })
}
