//! What can go wrong with a secret store.

use crate::{engine::http::Response, model::limits};

/// A longer text in a secret store's error is a page, and no reason.
const LONGEST_REASON: usize = 1000;

/// Each message finishes the sentence "The secret is unavailable: …". It may quote the store, and so
/// a credential, until [`super::connection::Connection::masked`] has seen it.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the connection to {service} holds a character that HTTP does not allow")]
    InvalidConnection { service: &'static str },
    #[error("{service} could not be asked. {cause}")]
    Unreachable {
        service: &'static str,
        cause: String,
    },
    #[error("{service} answered {answer}")]
    Refused {
        service: &'static str,
        answer: Refusal,
    },
    #[error("{service} refused the sign-in with {answer}")]
    SignInRefused {
        service: &'static str,
        answer: Refusal,
    },
    /// The token has expired or was revoked, so a new one may help.
    #[error("{service} answered {answer}")]
    TokenRefused {
        service: &'static str,
        answer: Refusal,
    },
    #[error("{service} redirected to another host or out of TLS, where its credential may not go")]
    UnsafeRedirect { service: &'static str },
    #[error("{service} redirected too many times")]
    TooManyRedirects { service: &'static str },
    #[error("the answer of {service} to the sign-in holds no token")]
    NoToken { service: &'static str },
    #[error("the answer of {service} holds no secret")]
    NoSecret { service: &'static str },
    #[error("it is larger than the {} bytes that a value may have", limits::VALUE)]
    TooLarge,
    #[error("it is binary, and a variable can hold only UTF-8 text")]
    NotText,
    #[error("that path shows the store's own token, which nobody may read")]
    OwnToken,
    #[error("the server's Kubernetes token could not be read from --kubernetes-token-file: {0}")]
    NoKubernetesToken(std::io::ErrorKind),
    #[error("the server has no AWS credentials of its own: {0}")]
    NoAwsIdentity(String),
    #[error("the server could not assume the loan's role: {0}")]
    RoleRefused(String),
}

/// The status of an answer, and the reasons that the store gives in it.
#[derive(Debug)]
pub struct Refusal {
    status: u16,
    reasons: Vec<String>,
}

impl Refusal {
    pub fn new(response: &Response, mut reasons: Vec<String>) -> Self {
        reasons.retain(|reason| !reason.trim().is_empty() && reason.len() < LONGEST_REASON);
        reasons.truncate(2);
        Self {
            status: response.status,
            reasons,
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let status = self.status;
        if !self.reasons.is_empty() {
            write!(formatter, "{status}: {}", self.reasons.join(" "))
        } else if status == 404 {
            write!(formatter, "404: nothing is at that path")
        } else {
            write!(formatter, "{status}")
        }
    }
}
