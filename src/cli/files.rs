//! Reading the files that a user names, and writing files that only their owner may read.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, ensure};

use crate::model::limits;

/// Reads a whole file, up to the limit for imports.
pub fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes = read_at_most(file, limits::IMPORT + 1)
        .with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(
        bytes.len() <= limits::IMPORT,
        "{} is larger than the limit of {} MiB",
        file.display(),
        limits::IMPORT >> 20
    );
    Ok(bytes)
}

fn read_at_most(file: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = File::open(file)?.take(limit as u64);
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes one line as a private file. A crash leaves the old file or the new one, whole.
pub fn write_private(file: &Path, line: &str) -> io::Result<()> {
    let directory = file.parent().unwrap_or(Path::new("."));
    create_private_directory(directory)?;

    let temporary = file.with_extension("tmp");
    let mut opened = private_options()
        .create(true)
        .truncate(true)
        .open(&temporary)?;
    writeln!(opened, "{line}")?;
    opened.sync_all()?;

    fs::rename(&temporary, file)
}

/// The options to write a file that, if it is new, only its owner can read.
pub fn private_options() -> fs::OpenOptions {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub fn create_private_directory(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
