//! The rules for names.

use std::collections::HashSet;

use crate::model::{Result, limits, require};

pub fn is_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub fn is_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-')
}

pub fn is_variable(name: &str) -> bool {
    name.len() <= limits::NAME_CHARS
        && name.bytes().next().is_some_and(is_start)
        && name.bytes().all(is_part)
}

/// The name that stands for one from another tool. Imports, data files and scripts all use this, so they agree.
pub fn conform(foreign: &str) -> String {
    if is_variable(foreign) {
        return foreign.to_owned();
    }
    let fit = |c: char| {
        if c.is_ascii() && is_part(c as u8) {
            c
        } else {
            '_'
        }
    };
    let mut name: String = foreign
        .trim()
        .chars()
        .take(limits::NAME_CHARS - 16)
        .map(fit)
        .collect();
    if !name.bytes().next().is_some_and(is_start) {
        name.insert(0, '_');
    }
    // Names in another script would otherwise all become underscores.
    if !foreign.is_ascii() {
        name = format!(
            "{name}_{}",
            hex::encode(&<sha2::Sha256 as sha2::Digest>::digest(foreign.trim())[..3])
        );
    }
    name
}

pub fn check_variable(field: &str, name: &str) -> Result<()> {
    require!(
        is_variable(name),
        "`{field}` must start with a letter or `_`, go on with letters, digits, `_`, `.` or `-`, and have at most {} \
         characters.",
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
#[derive(Default)]
pub struct FreeNames {
    taken: HashSet<String>,
    /// Only ever rises, so that many claims of one name stay linear.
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
