//! Listing and restoring the versions of scopes and variables.

use std::ops::RangeInclusive;

use super::{
    scopes::PendingUpdate,
    variables::{self, VariableFields},
    write::Write,
};
use crate::{
    load,
    model::{
        Error, Fields, NumberedPaging, Page, Result, Scope, Variable, credentials::Places, json,
        limits,
    },
    service::{
        Expected,
        access::{Edit, Granted, View},
    },
    store::{
        self, Db,
        versions::{VersionsOf, oldest_kept},
    },
};

/// A page ends early once its versions take this much.
const PAGE_BYTES: usize = limits::API_BODY;
/// A version that is read is in memory as a row, as parsed fields, and in the reply.
const COPIES_WHEN_READ: usize = 3;

/// Which versions a page holds.
struct PagePlan {
    has_current: bool,
    earlier: RangeInclusive<i64>,
    next_cursor: Option<String>,
}

impl PagePlan {
    async fn make(
        db: &impl Db,
        of: VersionsOf,
        current: i64,
        paging: NumberedPaging,
    ) -> Result<Self> {
        let before = paging.cursor.unwrap_or(i64::MAX);
        let has_current = current < before;
        let mut room = paging.size()? - u64::from(has_current);

        // The cursor is the last revision that a page gave.
        let mut last_given = before.min(current);
        let newest = last_given.saturating_sub(1);
        let mut bytes = 0;
        let mut next_cursor = None;
        for version in store::versions::sizes(db, of).await? {
            if !(oldest_kept(current)..=newest).contains(&version.revision) {
                continue;
            }
            if room == 0 || bytes >= PAGE_BYTES {
                next_cursor = Some(last_given.to_string());
                break;
            }
            room -= 1;
            bytes += version.bytes;
            last_given = version.revision;
        }

        load::reserve(bytes * COPIES_WHEN_READ).await?;
        Ok(Self {
            has_current,
            earlier: last_given..=newest,
            next_cursor,
        })
    }

    fn fill<T>(self, current: T, mut items: Vec<T>) -> Page<T> {
        if self.has_current {
            items.insert(0, current);
        }
        Page {
            items,
            next_cursor: self.next_cursor,
        }
    }
}

/// Newest first.
pub async fn of_scope(
    granted: Granted<Scope, View>,
    paging: NumberedPaging,
) -> Result<Page<Scope>> {
    let (scope, access) = granted.into_parts();
    let db = access.app.store.read();
    access.check_sees_into()?;
    let meta = &scope.meta;

    let plan = PagePlan::make(db, VersionsOf::Scope(meta.id), meta.revision, paging).await?;
    let earlier = store::versions::of_scope(db, meta, plan.earlier.clone()).await?;
    Ok(plan.fill(scope, earlier))
}

/// Newest first.
pub async fn of_variable(
    granted: Granted<Variable, View>,
    paging: NumberedPaging,
) -> Result<Page<Variable>> {
    let (variable, access) = granted.into_parts();
    let db = access.app.store.read();

    let plan = PagePlan::make(
        db,
        VersionsOf::Variable(variable.id),
        variable.revision,
        paging,
    )
    .await?;
    let mut earlier = store::versions::of_variable(db, &variable, plan.earlier.clone()).await?;
    earlier.retain(|version| access.bounds.sees_variable(version));
    Ok(plan.fill(variable, earlier))
}

/// An edit like any other, whose fields are those of a version.
pub async fn restore_scope(
    granted: Granted<Scope, Edit>,
    revision: i64,
    expected: Expected,
) -> Result<Scope> {
    let access = granted.into_access();
    let update = PendingUpdate::begin(&access, &expected).await?;
    let current = &update.old;

    let found =
        store::versions::of_scope(&update.write.tx, &current.meta, revision..=revision).await?;
    let version = pick(revision, current.meta.revision, current, found)?;
    let patch = patch_towards(&version.fields, &current.fields);

    let restored = update.commit(patch, Places::Certain).await;
    restored.map_err(explain_missing_link)
}

pub async fn restore_variable(
    granted: Granted<Variable, Edit>,
    revision: i64,
    expected: Expected,
) -> Result<Variable> {
    let write = Write::begin(&granted).await?;
    let current = variables::read_expected(&write.tx, &granted, &expected).await?;

    let found = store::versions::of_variable(&write.tx, &current, revision..=revision).await?;
    let version = pick(revision, current.revision, &current, found)?;
    variables::commit_update(
        write,
        &granted,
        &current,
        VariableFields::restoring(version),
    )
    .await
}

/// The version with this revision: the current one, or the earlier one that was found.
fn pick<T: Clone>(
    revision: i64,
    current_revision: i64,
    current: &T,
    mut found: Vec<T>,
) -> Result<T> {
    if revision == current_revision {
        return Ok(current.clone());
    }
    let is_kept = revision >= oldest_kept(current_revision);
    found
        .pop()
        .filter(|_| is_kept)
        .ok_or(Error::NotFound("version"))
}

/// It leaves out what is the same, so that it chooses no environment where the version had none.
fn patch_towards(version: &Fields, current: &Fields) -> json::Object {
    let current = json::to_object(current);
    let mut patch = json::to_object(version);
    patch.retain(|name, value| name == "position" || current.get(name) != Some(value));
    patch
}

fn explain_missing_link(error: Error) -> Error {
    match error {
        Error::NotFound(noun) => Error::Gone(format!(
            "The {noun} that this version refers to has been deleted. If it is still in the bin, \
             restore it first."
        )),
        other => other,
    }
}
