//! The rules for names.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use crate::model::{Result, limits, require};

/// What [`conform`] leaves free in a long name, for its hash and for a number that makes it unique.
const SUFFIX_ROOM: usize = 16;

pub fn is_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub fn is_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-')
}

pub fn is_variable(name: &str) -> bool {
    name.len() <= limits::NAME_CHARS && starts_well(name) && name.bytes().all(is_part)
}

fn starts_well(name: &str) -> bool {
    name.bytes().next().is_some_and(is_start)
}

/// The name that stands for one from another tool. Imports, data files and scripts all use this,
/// so they agree.
pub fn conform(foreign: &str) -> String {
    if is_variable(foreign) {
        return foreign.to_owned();
    }

    let mut name = String::new();
    for character in foreign
        .trim()
        .chars()
        .take(limits::NAME_CHARS - SUFFIX_ROOM)
    {
        let fits = u8::try_from(character).is_ok_and(is_part);
        name.push(if fits { character } else { '_' });
    }
    if !starts_well(&name) {
        name.insert(0, '_');
    }

    // Without a hash, names in another alphabet would all become the same underscores.
    if !foreign.is_ascii() {
        let digest = Sha256::digest(foreign.trim());
        name.push('_');
        name.push_str(&hex::encode(&digest[..3]));
    }
    name
}

pub fn check_variable(field: &str, name: &str) -> Result<()> {
    require!(
        is_variable(name),
        "`{field}` must start with a letter or `_`, go on with letters, digits, `_`, `.` or `-`, \
         and have at most {} characters.",
        limits::NAME_CHARS
    );
    Ok(())
}

/// Checks a name that is free text.
pub fn check_label(field: &str, name: &str) -> Result<()> {
    require!(
        !name.trim().is_empty(),
        "`{field}` is required and cannot be blank."
    );
    require!(
        name.chars().count() <= limits::NAME_CHARS,
        "`{field}` has more than {} characters.",
        limits::NAME_CHARS
    );
    require!(
        !name.contains(char::is_control),
        "`{field}` cannot hold control characters."
    );
    Ok(())
}

pub fn check_value(field: &str, length: usize) -> Result<()> {
    require!(
        length <= limits::VALUE,
        "`{field}` is larger than the limit of {} MiB.",
        limits::VALUE >> 20
    );
    Ok(())
}

/// Hands out variable names that differ, ignoring case, from all that it has seen.
#[derive(Clone, Default)]
pub struct FreeNames {
    taken: HashSet<String>,
    /// This only ever rises, so that many claims of one name take linear time.
    suffix: usize,
}

impl FreeNames {
    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_ascii_lowercase());
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.to_ascii_lowercase()) {
            self.suffix += 1;
            name = format!("{wanted}{}", self.suffix + 1);
        }
        name
    }
}
