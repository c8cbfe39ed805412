//! Reads a folder that a user names. No link is followed, so nothing outside the folder is read.

use std::{fs, path::Path};

use anyhow::{Context, bail, ensure};

use super::files;
use crate::{
    formats::{
        file_tree::FileTree,
        read::{PROJECT_FILES, is_wanted_in_folder},
    },
    model::limits,
    service::transfer::files::SentFolder,
};

/// Folders that hold nobody's requests, and often a great many files.
const SKIPPED_FOLDERS: [&str; 2] = [".git", "node_modules"];

pub fn holds_project(folder: &Path) -> bool {
    project_file_in(folder).is_some()
}

fn project_file_in(folder: &Path) -> Option<&'static str> {
    PROJECT_FILES
        .into_iter()
        .find(|name| folder.join(name).is_file())
}

/// Reads the files that make up the project in a folder.
pub fn read_project(folder: &Path) -> anyhow::Result<FileTree> {
    // A folder that was named by mistake is neither searched nor sent anywhere.
    let Some(project_file) = project_file_in(folder) else {
        bail!(
            "{} has none of these files at its top: {}",
            folder.display(),
            PROJECT_FILES.join(", ")
        );
    };
    read(folder, |path| is_wanted_in_folder(project_file, path))
}

/// The same as one file, for the import route.
pub fn read_packed(folder: &Path) -> anyhow::Result<Vec<u8>> {
    let folder = read_project(folder)?;
    Ok(serde_json::to_vec(&SentFolder { folder })?)
}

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
