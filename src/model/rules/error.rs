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
    #[error("{0}")]
    Conflict(String),
    #[error("Someone changed this since you read it. It is now at revision {0}.")]
    Stale(i64),
    #[error("The body is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(usize),
    /// With the seconds to wait.
    #[error("Too many calls. Try again in {0} s.")]
    RateLimited(u64),
    /// Flat values were asked for, and one of them has no value.
    #[error("{}", .0.message)]
    Unresolvable(crate::model::Notice),
    /// The database is down, full or damaged.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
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
