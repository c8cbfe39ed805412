//! Roles as types, so that a function's signature says what it takes.

use crate::model::Role;

/// The least role that a use case needs.
pub trait Permission: Send + Sync + 'static {
    const ROLE: Role;
}

/// Holds for a permission that includes `Needed`.
pub trait AtLeast<Needed: Permission>: Permission {}

/// Reading definitions and history.
pub struct View;

/// Sending what is saved.
pub struct Execute;

/// Changing definitions.
pub struct Edit;

/// Reading secrets, and managing the workspace.
pub struct Own;

impl Permission for View {
    const ROLE: Role = Role::Viewer;
}

impl Permission for Execute {
    const ROLE: Role = Role::Runner;
}

impl Permission for Edit {
    const ROLE: Role = Role::Editor;
}

impl Permission for Own {
    const ROLE: Role = Role::Owner;
}

impl<P: Permission> AtLeast<View> for P {}

impl AtLeast<Execute> for Execute {}
impl AtLeast<Execute> for Edit {}
impl AtLeast<Execute> for Own {}

impl AtLeast<Edit> for Edit {}
impl AtLeast<Edit> for Own {}

impl AtLeast<Own> for Own {}
