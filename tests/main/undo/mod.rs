//! A saved change and a delete can be undone.

mod bin;
mod purging;
mod selections;
mod versions;
mod wiping;

use crate::support::*;

/// `thing` is a path such as `/scopes/ID`.
#[track_caller]
fn restore_version(client: &Client, thing: &str, revision: u32, status: u16) -> Value {
    let line = format!("POST {thing}/versions/{revision}/restore");
    client.call(&line, Value::Null, status)
}

/// One field of each of a thing's versions, newest first.
#[track_caller]
fn in_versions(client: &Client, thing: &str, field: &str) -> Value {
    let versions = client.items(&format!("{thing}/versions"));
    versions.each("fields").each(field)
}

#[track_caller]
fn refused_restore(client: &Client, id: &str, status: u16) -> String {
    client.refused(&format!("POST /bin/{id}/restore"), Value::Null, status)
}

fn names_in_bin(world: &World) -> Value {
    world.items(&world.in_workspace("bin")).each("name")
}
