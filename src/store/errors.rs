//! Turns the database's errors into ones that a caller may see.

use sea_orm::{ConnAcquireErr, DbErr, RuntimeErr, SqlErr, sqlx};

use crate::model::{DatabaseFault, Error};

/// PostgreSQL's codes for a serialization failure, a deadlock, a lock's timeout, too many
/// connections, and a server that is stopping, has crashed or is starting. Then SQLite's for `BUSY`
/// and its variants.
const BUSY_CODES: [&str; 11] = [
    "40001", "40P01", "55P03", "53300", "57P01", "57P02", "57P03", "5", "261", "517", "773",
];
/// PostgreSQL's and SQLite's.
const FULL_CODES: [&str; 2] = ["53100", "13"];

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => {
                Self::Conflict("That already exists.".into())
            }
            Some(SqlErr::ForeignKeyConstraintViolation(_)) => {
                Self::Conflict("Something that this needs was just deleted.".into())
            }
            _ => Self::Database {
                fault: fault_of(&error),
                details: error.to_string(),
            },
        }
    }
}

fn fault_of(error: &DbErr) -> DatabaseFault {
    if let DbErr::ConnectionAcquire(ConnAcquireErr::Timeout) = error {
        return DatabaseFault::Busy;
    }

    match driver_error(error) {
        // The connection broke.
        Some(sqlx::Error::Io(_)) => DatabaseFault::Busy,
        Some(sqlx::Error::Database(refusal)) => fault_of_code(&refusal.code().unwrap_or_default()),
        _ => DatabaseFault::Other,
    }
}

fn fault_of_code(code: &str) -> DatabaseFault {
    if BUSY_CODES.contains(&code) {
        DatabaseFault::Busy
    } else if FULL_CODES.contains(&code) {
        DatabaseFault::Full
    } else {
        DatabaseFault::Other
    }
}

fn driver_error(error: &DbErr) -> Option<&sqlx::Error> {
    let (DbErr::Conn(cause) | DbErr::Exec(cause) | DbErr::Query(cause)) = error else {
        return None;
    };
    match cause {
        RuntimeErr::SqlxError(cause) => Some(cause),
        _ => None,
    }
}

pub(super) fn not_opened(error: DbErr) -> Error {
    let mut cause = error.to_string();

    // An error about the URL quotes it, with its password.
    if cause.contains("://") {
        cause = "the URL is malformed".into();
    }
    if cause.contains("UnknownIssuer") {
        cause += ". Give the authority that signed its certificate in --ca-cert";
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
