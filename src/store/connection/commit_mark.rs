//! Tells whether anyone has changed a SQLite database, without asking SQLite.
//!
//! A small file beside the database holds a mark, which is blank during a commit and new after it.
//! It is a file so that a commit by any hushpost process shows in all of them.

use std::{
    fs::File,
    io::{Read, Seek, Write},
    path::Path,
};

use parking_lot::Mutex;

use crate::model::{Error, Result};

const FILE_NAME: &str = "hushpost.mark";
const BLANK: [u8; 8] = [0; 8];

/// While the mark stays the same, no marked transaction has committed.
#[derive(Clone, Copy, PartialEq)]
pub struct CommitMark([u8; 8]);

pub(in crate::store) struct MarkFile {
    /// `None` after a write has failed, since the mark can then be trusted no more.
    file: Mutex<Option<File>>,
}

impl MarkFile {
    pub fn open_beside(database: &Path) -> Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);

        let path = database.with_file_name(FILE_NAME);
        let file = options.open(&path).map_err(|error| {
            Error::Unavailable(format!("Cannot open {}: {error}.", path.display()))
        })?;
        Ok(Self {
            file: Mutex::new(Some(file)),
        })
    }

    /// `None` during a commit, and if the file cannot be read.
    pub fn read(&self) -> Option<CommitMark> {
        let mut locked = self.file.lock();
        let file = locked.as_mut()?;

        let mut mark = BLANK;
        file.rewind().ok()?;
        file.read_exact(&mut mark).ok()?;
        (mark != BLANK).then_some(CommitMark(mark))
    }

    pub fn before_commit(&self) {
        self.write(BLANK);
    }

    pub fn after_commit(&self) {
        self.write(rand::random());
    }

    fn write(&self, mark: [u8; 8]) {
        let mut locked = self.file.lock();
        let Some(file) = locked.as_mut() else {
            return;
        };

        let written = file.rewind().and_then(|()| file.write_all(&mark));
        if let Err(error) = written {
            tracing::warn!(%error, "{FILE_NAME} was not written, so each call reads the database");
            *locked = None;
        }
    }
}
