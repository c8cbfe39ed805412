//! Turns the database's errors into ones that a caller may see.

use sea_orm::{DbErr, SqlErr};

use crate::model::Error;

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => {
                Self::Conflict("That already exists.".into())
            }
            Some(SqlErr::ForeignKeyConstraintViolation(_)) => {
                Self::Conflict("Something that this needs was just deleted.".into())
            }
            _ => unavailable(&error),
        }
    }
}

/// The details go to the log, since they are for the operator.
fn unavailable(error: &DbErr) -> Error {
    tracing::error!(%error, "database");

    let details = error.to_string();
    let cause = if details.contains("disk is full") || details.contains("No space left") {
        "The database's disk is full"
    } else {
        "The database is not available"
    };
    Error::Unavailable(format!("{cause}. Try again later."))
}

pub(super) fn not_opened(error: DbErr) -> Error {
    let mut cause = error.to_string();

    // An error about the URL quotes it, with its password.
    if cause.contains("://") {
        cause = "the URL is malformed".into();
    }
    Error::Unavailable(format!("The database could not be opened: {cause}"))
}

pub(super) fn not_migrated(error: DbErr) -> Error {
    let cause = error.to_string();

    // This is how sea-orm reports an applied migration that it does not know.
    if cause.contains("its file is missing") {
        let message = "The database is from a newer hushpost, which this one cannot open.";
        return Error::Unavailable(message.into());
    }
    Error::Unavailable(format!("The database could not be migrated: {cause}"))
}
