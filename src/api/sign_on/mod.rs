//! Routes for single sign-on.

mod flow;
mod return_path;
mod rules;

use super::Routes;

pub(super) fn routes() -> Routes {
    flow::routes().merge(rules::routes())
}
