//! Who each account is at the sign-on provider, who may get one, and the states that are spent.

use std::collections::HashSet;

use entity::{sign_on_list as list, sign_on_state as state, sign_on_subject as subject};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, sea_query::Expr};

use super::{Db, from_json, insert_all, insert_one};
use crate::model::{DateTime, Groups, ProviderPerson, Result, SignOnLists, Uuid, json, now};

const DOMAIN: &str = "domain";
const GROUP: &str = "group";

/// The account that has this person's issuer and subject.
pub async fn account_of(db: &impl Db, person: &ProviderPerson) -> Result<Option<Uuid>> {
    let row = subject::Entity::find()
        .filter(subject::Column::Issuer.eq(&person.issuer))
        .filter(subject::Column::Subject.eq(&person.subject))
        .one(db)
        .await?;
    Ok(row.map(|row| row.account_id))
}

pub async fn accounts_with_subject(db: &impl Db) -> Result<HashSet<Uuid>> {
    let ids: Vec<Uuid> = subject::Entity::find()
        .select_only()
        .column(subject::Column::AccountId)
        .into_tuple()
        .all(db)
        .await?;
    Ok(ids.into_iter().collect())
}

/// It is a conflict if the account has a subject, or the subject an account.
pub async fn link(db: &impl Db, account: Uuid, person: &ProviderPerson) -> Result<()> {
    let row = subject::Model {
        account_id: account,
        issuer: person.issuer.clone(),
        subject: person.subject.clone(),
        group_names: json::text(&person.groups),
    };
    insert_one::<subject::Entity>(db, row).await
}

/// Says whether the account had a subject.
pub async fn unlink(db: &impl Db, account: Uuid) -> Result<bool> {
    let deleted = subject::Entity::delete_by_id(account).exec(db).await?;
    Ok(deleted.rows_affected > 0)
}

/// The groups of an account's last sign-on. `None` if it has no subject.
pub async fn groups(db: &impl Db, account: Uuid) -> Result<Option<Groups>> {
    let row = subject::Entity::find_by_id(account).one(db).await?;
    row.map(|row| from_json(&row.group_names)).transpose()
}

pub async fn set_groups(db: &impl Db, account: Uuid, groups: &Groups) -> Result<()> {
    subject::Entity::update_many()
        .col_expr(subject::Column::GroupNames, Expr::value(json::text(groups)))
        .filter(subject::Column::AccountId.eq(account))
        .exec(db)
        .await?;
    Ok(())
}

pub async fn lists(db: &impl Db) -> Result<SignOnLists> {
    let mut lists = SignOnLists::default();
    for row in list::Entity::find().all(db).await? {
        if row.kind == DOMAIN {
            lists.domains.insert(row.name);
        } else {
            lists.groups.insert(row.name);
        }
    }
    Ok(lists)
}

pub async fn replace_lists(db: &impl Db, lists: &SignOnLists) -> Result<()> {
    let to_row = |kind: &str, name: &str| list::Model {
        kind: kind.into(),
        name: name.into(),
    };
    let mut rows = Vec::new();
    rows.extend(lists.domains.iter().map(|domain| to_row(DOMAIN, domain)));
    rows.extend(lists.groups.iter().map(|group| to_row(GROUP, group)));

    list::Entity::delete_many().exec(db).await?;
    insert_all::<list::Entity>(db, rows.into_iter()).await
}

/// It is a conflict if the state is spent already.
pub async fn spend_state(db: &impl Db, id: Uuid, expires_at: DateTime) -> Result<()> {
    let row = state::Model { id, expires_at };
    insert_one::<state::Entity>(db, row).await
}

pub async fn prune_states(db: &impl Db) -> Result<()> {
    state::Entity::delete_many()
        .filter(state::Column::ExpiresAt.lt(now()))
        .exec(db)
        .await?;
    Ok(())
}
