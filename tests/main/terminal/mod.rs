//! The commands for a person at a terminal.

mod login;
mod send;
mod send_approvals;
mod send_saved;
mod send_streams;

use std::process::Command;

use crate::support::*;

/// `hushpost send` as the administrator. `words` is split at spaces.
fn send_command(world: &World, words: &str) -> Command {
    let env = [("HUSHPOST_URL", &*world.url), ("HUSHPOST_TOKEN", ADMIN)];
    let mut command = world.home.command(&["send"], &env);
    command.args(words.split(' '));
    command
}
