//! The files that a collection's bodies name. They are read from one folder and from nowhere else.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use crate::{
    cli::{files, output::warn, run::sources},
    model::{Request, Upload, Uuid, new_id, now},
};

/// The folder for the collection at `target`, if it has one.
pub fn folder(working_dir: Option<&Path>, target: &str) -> Option<PathBuf> {
    if let Some(folder) = working_dir {
        return Some(folder.to_owned());
    }
    // Whoever serves a collection must not be able to send away the files of the current folder.
    if sources::is_url(target) {
        return None;
    }

    let path = Path::new(target);
    if path.is_dir() {
        return Some(path.to_owned());
    }
    Some(Path::new(".").join(path).with_file_name(""))
}

pub struct LocalUploads {
    /// `None` if no file may be read.
    folder: Option<PathBuf>,
    uploads: Vec<Upload>,
    /// By path. `None` stands for a file that could not be read.
    ids: HashMap<String, Option<Uuid>>,
}

impl LocalUploads {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            uploads: Vec::new(),
            ids: HashMap::new(),
        }
    }

    pub fn into_uploads(self) -> Vec<Upload> {
        self.uploads
    }

    /// A file that cannot be read fails its own request and no other.
    pub fn attach_to(&mut self, request: &mut Request) {
        for slot in request.body.files_mut() {
            if slot.upload_id.is_none()
                && let Some(path) = slot.file_name
                && !path.is_empty()
            {
                *slot.upload_id = self.read_once(path);
            }
        }
    }

    fn read_once(&mut self, path: &str) -> Option<Uuid> {
        if let Some(id) = self.ids.get(path) {
            return *id;
        }

        let id = match self.read(path) {
            Ok(upload) => {
                let id = upload.id;
                self.uploads.push(upload);
                Some(id)
            }
            Err(error) => {
                warn(&format!("{error:#}"));
                None
            }
        };
        self.ids.insert(path.to_owned(), id);
        id
    }

    fn read(&self, path: &str) -> anyhow::Result<Upload> {
        let folder = self.folder.as_ref().with_context(|| {
            format!("{path} is not read, since the collection is at a URL. See --working-dir")
        })?;
        let file = folder
            .join(path.replace('\\', "/"))
            .canonicalize()
            .with_context(|| format!("cannot read {path}"))?;
        ensure!(
            file.starts_with(folder.canonicalize()?),
            "{path} is outside the collection's folder. See --working-dir"
        );

        let content = files::read(&file)?;
        let name = file.file_name().unwrap_or_default();
        let content_type = mime_guess::from_path(path).first_or_octet_stream();
        Ok(Upload {
            id: new_id(),
            project_id: Uuid::nil(),
            name: name.to_string_lossy().into_owned(),
            content_type: content_type.to_string(),
            size: content.len() as i64,
            created_at: now(),
            content: content.into(),
        })
    }
}
