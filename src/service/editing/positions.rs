//! Keeps the folders and requests that share a parent numbered from 0 with no gap, so that a
//! position is also an index. Scopes of other kinds are left alone.

use crate::{
    model::{Result, Scope},
    store::{self, Tx},
};

/// Makes room for a scope at the position that it asks for. With no position, or with one past
/// the end, it goes last.
pub(super) async fn take(tx: &Tx, scope: &mut Scope) -> Result<()> {
    if !scope.meta.kind.has_position() {
        return Ok(());
    }

    let links = scope.fields.links();
    let end = store::scopes::next_position(tx, &scope.meta, links.parent).await?;
    let position = links.position.map_or(end, |wanted| wanted.min(end));
    if position < end {
        store::scopes::open_gap(tx, &scope.meta, links.parent, position).await?;
    }

    scope.fields.set_position(Some(position));
    Ok(())
}

/// Puts a restored scope where it stood, as far as its siblings allow.
pub(super) async fn return_to(tx: &Tx, scope: &mut Scope) -> Result<()> {
    take(tx, scope).await?;
    let Some(position) = scope.fields.links().position else {
        return Ok(());
    };
    store::scopes::set_position(tx, scope.meta.id, position).await
}

/// Closes the gap where a scope stood.
pub(super) async fn leave(tx: &Tx, scope: &Scope) -> Result<()> {
    let links = scope.fields.links();
    let Some(position) = links.position else {
        return Ok(());
    };
    store::scopes::close_gap(tx, &scope.meta, links.parent, position).await
}

/// Renumbers the siblings at both ends, if a change moves a scope.
pub(super) async fn follow_move(tx: &Tx, old: &Scope, new: &mut Scope) -> Result<()> {
    let from = old.fields.links();
    let to = new.fields.links();
    if from.parent == to.parent && from.position == to.position {
        return Ok(());
    }

    leave(tx, old).await?;
    take(tx, new).await
}
