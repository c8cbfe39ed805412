//! Reading the files that a user names, and writing files that only their owner may read.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, ensure};

use crate::{formats, model::limits};

/// Reads a whole file, up to the limit for imports.
pub fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes = read_at_most(file, limits::EXPORT + 1)
        .with_context(|| format!("cannot read {}", file.display()))?;

    let limit = formats::read::size_limit(&bytes);
    ensure!(
        bytes.len() <= limit,
        "{} is larger than the limit of {} MiB",
        file.display(),
        limit >> 20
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
    create_private_directory(directory_of(file))?;

    let temporary = file.with_extension("tmp");
    let mut opened = private_options()
        .create(true)
        .truncate(true)
        .open(&temporary)?;
    writeln!(opened, "{line}")?;
    opened.sync_all()?;

    rename_durably(&temporary, file)
}

/// Once this returns, a power cut does not undo it.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    sync_directory(directory_of(to))
}

fn directory_of(file: &Path) -> &Path {
    match file.parent() {
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    }
}

/// A file's name is in its directory, which reaches the disk apart from the file. Windows cannot
/// open a directory for this.
fn sync_directory(directory: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(directory)?.sync_all()?;
    }
    Ok(())
}

/// The options to write a file that, if it is new, only its owner can read.
pub fn private_options() -> fs::OpenOptions {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Also creates the directories above it, and syncs each new name.
pub fn create_private_directory(path: &Path) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    create_private_directory(directory_of(path))?;

    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    sync_directory(directory_of(path))
}
