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

const FILE_NAME: &str = "hushpost.mark";
const BLANK: [u8; 8] = [0; 8];

/// While the mark stays the same, no marked transaction has committed.
#[derive(Clone, Copy, PartialEq)]
pub struct CommitMark([u8; 8]);

pub(in crate::store) struct MarkFile {
    /// `None` once it could not be opened or written, since the mark cannot be trusted then.
    file: Mutex<Option<File>>,
}

impl MarkFile {
    /// A failure only leaves it without a mark, so that a backup can still be made from a full or read-only disk.
    pub fn open_beside(database: &Path) -> Self {
        let mut options = File::options();
        options.read(true).write(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);

        let opened = options.open(database.with_file_name(FILE_NAME));
        Self {
            file: Mutex::new(opened.ok()),
        }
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
        if written.is_err() {
            *locked = None;
        }
    }
}
