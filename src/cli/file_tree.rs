//! Reads a folder that a user names. No link is followed, so nothing outside the folder is read.

use std::{fs, path::Path};

use anyhow::{Context, bail, ensure};

use super::files;
use crate::{formats::file_tree::FileTree, model::limits};

/// Folders that hold nobody's requests, and often a great many files.
const SKIPPED_FOLDERS: [&str; 2] = [".git", "node_modules"];

/// Reads the files whose paths, such as `requests/ping.yaml`, are wanted.
pub fn read(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> anyhow::Result<FileTree> {
    let mut tree = FileTree::default();
    let mut size = 0;
    let mut pending_prefixes = vec![String::new()];

    while let Some(prefix) = pending_prefixes.pop() {
        let inner = folder.join(&prefix);
        let entries =
            fs::read_dir(&inner).with_context(|| format!("cannot read {}", inner.display()))?;

        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{prefix}{name}");
            let kind = entry.file_type()?;

            if kind.is_dir() {
                if !SKIPPED_FOLDERS.contains(&name.as_str()) {
                    pending_prefixes.push(format!("{path}/"));
                }
                continue;
            }
            if !is_wanted(&path) {
                continue;
            }
            if !kind.is_file() {
                bail!(
                    "{} is a link or a device, which is not read",
                    entry.path().display()
                );
            }

            let content = files::read(&entry.path())?;
            size += content.len();
            ensure!(
                size <= limits::EXPORT,
                "{} is larger than the limit of {} MiB",
                folder.display(),
                limits::EXPORT >> 20
            );
            tree.insert(path, content);
        }
    }

    Ok(tree)
}
