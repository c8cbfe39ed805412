//! A project's folder on disk. Nothing is read or written through a link, or outside the folder.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use reqwest::StatusCode;

use crate::{
    cli::{
        file_tree,
        output::printable,
        remote::{Remote, RemoteError},
    },
    formats::{
        file_tree::{FileTree, is_inside},
        folder::{self, FileChanges, PROJECT_FILE},
    },
    model::Uuid,
    service::transfer::files::{Exchanged, SentFolder},
};

pub struct LocalFolder {
    root: PathBuf,
    /// As it was read.
    sent: SentFolder,
}

impl LocalFolder {
    pub fn check_holds_project(root: &Path) -> anyhow::Result<()> {
        let file = root.join(PROJECT_FILE);
        ensure!(file.exists(), "there is no {}", file.display());
        Ok(())
    }

    /// It includes what this copy remembers of `project`.
    pub fn read(root: &Path, project: Option<Uuid>) -> anyhow::Result<Self> {
        let state = project.map(folder::state_path);
        let is_wanted = |path: &str| folder::is_wanted(path) || Some(path) == state.as_deref();

        let folder = if root.exists() {
            file_tree::read(root, is_wanted)?
        } else {
            FileTree::default()
        };
        Ok(Self {
            root: root.to_owned(),
            sent: SentFolder { folder },
        })
    }

    pub async fn send(&self, remote: &Remote, route: &str) -> anyhow::Result<Exchanged> {
        let root = self.root.display();

        match remote.post(route, serde_json::to_vec(&self.sent)?).await {
            // The fault is in a file, so the server's part in finding it is of no interest.
            Err(RemoteError::Refused {
                status: StatusCode::BAD_REQUEST,
                detail,
            }) => bail!("{root}: {}", printable(&detail)),
            answer => answer.with_context(|| root.to_string()),
        }
    }

    /// Checks all the changes before it makes one.
    pub fn apply(&self, changes: &FileChanges) -> anyhow::Result<()> {
        let written = changes.write.iter().map(|(path, _)| path);
        for path in written.chain(changes.delete.iter().map(String::as_str)) {
            self.check_may_change(path, changes)?;
        }

        // Where case does not count, a deleted file may have the name of a written one.
        for path in &changes.delete {
            self.delete(path)?;
        }

        // The base goes last. If this is cut short, the next pull then finishes the job.
        let mut files: Vec<_> = changes.write.iter().collect();
        files.sort_by_key(|(path, _)| folder::is_state(path));
        for (path, content) in files {
            let file = self.root.join(path);
            write(&file, content).with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(())
    }

    fn check_may_change(&self, path: &str, changes: &FileChanges) -> anyhow::Result<()> {
        let is_own = folder::is_content(path) || folder::is_state(path);
        let mut parts = Path::new(path).components();
        let is_plain = parts.all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            is_own && is_inside(path) && is_plain,
            "the server names the file {}, which is not one of a project's",
            printable(path)
        );

        let file = self.root.join(path);
        for part in file.ancestors().take_while(|part| *part != self.root) {
            ensure!(
                !part.is_symlink(),
                "{} is a link, which is not followed",
                part.display()
            );
        }

        let on_disk = fs::read(&file).ok();
        let is_as_read = on_disk.as_deref() == self.sent.folder.get(path);
        let is_renamed_by_case = || {
            changes
                .delete
                .iter()
                .any(|old| old != path && old.eq_ignore_ascii_case(path))
        };
        ensure!(
            is_as_read || folder::is_state(path) || is_renamed_by_case(),
            "{} has changed meanwhile, so nothing was written. Try again",
            file.display()
        );
        Ok(())
    }

    /// Also deletes the directories that this leaves empty.
    fn delete(&self, path: &str) -> anyhow::Result<()> {
        let file = self.root.join(path);
        fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))?;

        for directory in file.ancestors().skip(1) {
            if directory == self.root || fs::remove_dir(directory).is_err() {
                break;
            }
        }
        Ok(())
    }
}

fn write(file: &Path, content: &[u8]) -> io::Result<()> {
    if let Some(directory) = file.parent() {
        fs::create_dir_all(directory)?;
    }
    fs::write(file, content)
}
