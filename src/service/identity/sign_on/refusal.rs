//! Why a sign-on opened no session.

use crate::{
    engine::ProviderError,
    model::{Account, Error},
};

/// The text is for the operator's log. The person gets the [`Self::code`].
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "The state is wrong, spent or expired, or the sign-on began in another browser or not at \
         --public-url."
    )]
    UnknownState,
    #[error("The provider denied the person, or they cancelled.")]
    Denied,
    #[error("{0}")]
    Unreachable(String),
    #[error("{0}")]
    Unusable(String),
    #[error("The provider does not say that the person's email is verified.")]
    UnverifiedEmail,
    #[error("The person has no account, and no listed domain or group.")]
    NotListed,
    #[error("The account with the person's email belongs to another subject.")]
    EmailTaken,
    #[error("The user is disabled.")]
    Disabled(Account),
    #[error("{}", .0.cause())]
    Server(Error),
}

impl Refusal {
    /// web/src/session/signOn.ts has a sentence for each.
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownState => "expired",
            Self::Denied => "denied",
            Self::Unreachable(_) => "unreachable",
            Self::Unusable(_) => "unusable",
            Self::UnverifiedEmail => "unverified",
            Self::NotListed => "unlisted",
            Self::EmailTaken => "taken",
            Self::Disabled(_) => "disabled",
            Self::Server(_) => "failed",
        }
    }

    pub(super) fn log(&self) {
        tracing::warn!(code = self.code(), cause = %self, "a single sign-on failed");
    }
}

impl From<ProviderError> for Refusal {
    fn from(error: ProviderError) -> Self {
        match error {
            ProviderError::Unreachable(cause) => Self::Unreachable(cause),
            ProviderError::Unusable(cause) => Self::Unusable(cause),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Server(error)
    }
}
