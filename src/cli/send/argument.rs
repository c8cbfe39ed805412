//! A flag's value that may name a file, as curl's `@FILE` does.

use std::{
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};

use crate::{cli::files, model::limits};

/// The value itself, or the text of `@FILE`, or that of standard input for `@-`.
pub fn text_or_file(value: &str) -> anyhow::Result<String> {
    let Some(file) = value.strip_prefix('@') else {
        return Ok(value.to_owned());
    };

    let bytes = match file {
        "-" => read_standard_input()?,
        _ => files::read(Path::new(file))?,
    };
    String::from_utf8(bytes).ok().with_context(|| {
        format!("{value} is not text in UTF-8. To send a binary file, upload it to a saved request")
    })
}

fn read_standard_input() -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut input = io::stdin().take(limits::API_BODY as u64 + 1);
    input
        .read_to_end(&mut bytes)
        .context("cannot read standard input")?;
    ensure!(
        bytes.len() <= limits::API_BODY,
        "standard input is larger than the limit of {} MiB",
        limits::API_BODY >> 20
    );
    Ok(bytes)
}
