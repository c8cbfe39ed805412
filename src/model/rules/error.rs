//! Why a call was refused. A message names the cause and never repeats a value.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("The credential is missing, wrong or no longer valid.")]
    Unauthenticated,
    #[error("{0}")]
    Forbidden(String),
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    /// Something that is not there, with a sentence of its own.
    #[error("{0}")]
    Gone(String),
    #[error("{0}")]
    Conflict(String),
    #[error("Someone changed this since you read it. It is now at revision {0}.")]
    Stale(i64),
    #[error("This request has changed since its preview, so nothing was sent.")]
    StalePreview,
    #[error("This account has {0} event streams open, which is the limit.")]
    TooManyStreams(usize),
    #[error("The body is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(usize),
    #[error("The body arrived too slowly.")]
    TooSlow,
    /// With the seconds to wait.
    #[error("Too many calls. Try again in {0} s.")]
    RateLimited(u64),
    /// Flat values were asked for, and one of them has no value.
    #[error("{}", .0.message)]
    Unresolvable(crate::model::Notice),
    #[error("The server is at its memory budget, and had no room for this in 30 s. Try again.")]
    OutOfMemory,
    /// The caller reads only the `fault`. The `details` are for the operator's log.
    #[error("{fault}. Try again later.")]
    Database {
        fault: DatabaseFault,
        details: String,
    },
    /// Something that the server needs is damaged or missing.
    #[error("{0}")]
    Unavailable(String),
    /// The code panicked.
    #[error("The server failed at this. Its log says where.")]
    Internal,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum DatabaseFault {
    /// A deadlock, no lock or connection in time, or a connection that broke.
    #[error("The database is busy or out of reach")]
    Busy,
    #[error("The database's disk is full")]
    Full,
    #[error("The database is not available")]
    Other,
}

impl Error {
    /// Whether the fault lies with the server, and not with what was asked of it.
    pub fn is_servers_fault(&self) -> bool {
        matches!(
            self,
            Self::OutOfMemory | Self::Database { .. } | Self::Unavailable(_) | Self::Internal
        )
    }

    /// Whether the same transaction may well succeed if it is tried again.
    pub fn is_database_busy(&self) -> bool {
        matches!(self, Self::Database { fault, .. } if *fault == DatabaseFault::Busy)
    }

    /// The message for the operator, which says more than the caller's.
    pub fn cause(&self) -> String {
        match self {
            Self::Database { fault, details } => format!("{fault}: {details}"),
            other => other.to_string(),
        }
    }

    /// Says which of many things a refusal is about.
    pub fn in_place(self, place: &str) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::Forbidden(cause) => Self::Forbidden(format!("{place}: {cause}")),
            other => other,
        }
    }

    /// Gives a conflict its cause, which the store does not know. Any other error stays as it is.
    pub fn explain_conflict(self, message: &str) -> Self {
        match self {
            Self::Conflict(_) => Self::Conflict(message.to_owned()),
            other => other,
        }
    }
}

/// Returns `Error::Invalid` with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::model::Error::Invalid(format!($($message)+)));
        }
    }};
}
pub(crate) use require;
