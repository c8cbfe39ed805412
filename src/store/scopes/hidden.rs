//! Tells the scopes that are in the bin from the others.
//!
//! A delete leaves every row where it is, and adds one to `binned_scope`. That hides the scope and
//! all that name it as their parent, project or workspace. Only the folders below a folder need
//! rows of their own, so a delete does not take longer for the requests or the history that go.

use sea_orm::sea_query::Expr;

/// The condition, on the table `scope`, that a row is not in the bin.
pub(in crate::store) const IS_LIVE: &str = "\
    NOT EXISTS (SELECT 1 FROM binned_scope WHERE binned_scope.id = scope.id) \
    AND NOT EXISTS (SELECT 1 FROM binned_scope WHERE binned_scope.id = scope.parent_id) \
    AND NOT EXISTS (SELECT 1 FROM binned_scope WHERE binned_scope.id = scope.project_id) \
    AND NOT EXISTS (SELECT 1 FROM binned_scope WHERE binned_scope.id = scope.workspace_id)";

pub(in crate::store) fn is_live() -> Expr {
    Expr::cust(IS_LIVE)
}

/// Whether a lookup also finds what is in the bin.
#[derive(Clone, Copy, PartialEq)]
pub enum Bin {
    Excluded,
    Included,
}
