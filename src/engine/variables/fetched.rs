//! The external secrets that one execution or run has fetched. They never reach the database.

use std::{collections::HashMap, sync::Arc};

use futures_util::future::BoxFuture;

use super::{LastFetched, Text};
use crate::{
    engine::secrets::Secret,
    model::{self, Reference, SecretStore, StoreKind, Tree},
};

const LOAN_ENDED: &str = "the loan that it came through has ended, or its terms were changed. \
                          Only the administrator can lend the server's identity again";

/// Why an external secret could not be had, in words that hold no secret.
#[derive(Clone)]
pub struct Unavailable(pub String);

/// Says whether a loan is still what it was when the session's definitions were read.
pub trait LoanCheck: Send + Sync {
    fn stands<'a>(&'a self, loan: &'a SecretStore) -> BoxFuture<'a, model::Result<bool>>;
}

#[derive(Default)]
pub struct FetchedSecrets {
    /// By reference.
    values: HashMap<String, Result<Secret, Unavailable>>,
    /// By reference without its key, since several keys often come from one secret.
    pub documents: HashMap<String, Result<Secret, Unavailable>>,
    /// Without one, no loan can be used.
    loan_check: Option<Arc<dyn LoanCheck>>,
    last_fetched: Option<LastFetched>,
}

impl FetchedSecrets {
    pub fn new(loan_check: Option<Arc<dyn LoanCheck>>, last_fetched: LastFetched) -> Self {
        Self {
            loan_check,
            last_fetched: Some(last_fetched),
            ..Self::default()
        }
    }

    pub fn add(&mut self, reference: &str, value: Result<Secret, Unavailable>, tree: &Tree) {
        if let Ok(secret) = &value
            && let Some(last_fetched) = &self.last_fetched
        {
            last_fetched.remember(tree.workspace.meta.id, reference, secret);
        }
        self.values.insert(reference.to_owned(), value);
    }

    /// Also what another session has fetched.
    pub(super) fn last_value(&self, reference: &str, tree: &Tree) -> Option<Secret> {
        let last_fetched = self.last_fetched.as_ref()?;
        last_fetched.get(tree.workspace.meta.id, reference)
    }

    pub(super) fn text<'a>(&'a self, reference: &'a str, tree: &Tree) -> Text<'a> {
        match self.values.get(reference) {
            Some(Ok(secret)) => Text::Borrowed(secret.expose()),
            Some(Err(Unavailable(cause))) => Text::Unavailable(cause),
            None => match locate(tree, reference) {
                Ok(_) => Text::Pending(reference),
                Err(cause) => Text::Unavailable(cause),
            },
        }
    }

    /// A secret store that was down for one execution of a run is asked again for the next.
    pub fn forget_failures(&mut self) {
        self.values.retain(|_, value| value.is_ok());
        self.documents.retain(|_, document| document.is_ok());
    }

    /// Any other connection serves a session to its end.
    pub async fn check_if_loan(&self, secret_store: &SecretStore) -> Result<(), Unavailable> {
        if !secret_store.is_loan() {
            return Ok(());
        }
        let stands = match &self.loan_check {
            Some(check) => check.stands(secret_store).await,
            None => Ok(false),
        };
        let cause = match stands {
            Ok(true) => return Ok(()),
            Ok(false) => LOAN_ENDED,
            Err(_) => "the database could not say whether its loan still stands",
        };
        Err(Unavailable(cause.into()))
    }

    /// Makes what was fetched through a loan unavailable, if that loan has ended since.
    pub async fn drop_ended_loans(&mut self, tree: &Tree) {
        for loan in tree.stores.iter().filter(|store| store.is_loan()) {
            let is_of_loan = |reference: &str| {
                Reference::parse(reference).is_ok_and(|reference| reference.kind == loan.kind)
            };
            if !self.documents.keys().any(|document| is_of_loan(document)) {
                continue;
            }
            let Err(ended) = self.check_if_loan(loan).await else {
                continue;
            };

            for (reference, value) in self.values.iter_mut().chain(&mut self.documents) {
                if is_of_loan(reference) {
                    *value = Err(ended.clone());
                }
            }
        }
    }
}

/// A reference, with the connection that may read it.
pub struct Located<'a> {
    pub reference: Reference<'a>,
    pub secret_store: &'a SecretStore,
}

pub fn locate<'a>(tree: &'a Tree, text: &'a str) -> Result<Located<'a>, &'static str> {
    let reference = Reference::parse(text).map_err(|_| "its reference is malformed")?;
    let secret_store = tree
        .store(reference.kind)
        .ok_or_else(|| no_connection(reference.kind))?;
    if !secret_store.may_read(&reference) {
        return Err("it is outside the prefix that the administrator lent to this workspace");
    }
    Ok(Located {
        reference,
        secret_store,
    })
}

/// A loan that has ended leaves nothing behind, so it cannot be told from a store never connected.
fn no_connection(kind: StoreKind) -> &'static str {
    match kind {
        StoreKind::Vault | StoreKind::AwsSm => {
            "the workspace has no connection to its secret store. An owner can connect one. If it \
             had a loan of the server's identity, that has ended, and only the administrator can \
             lend it again"
        }
        StoreKind::AzureKv => {
            "the workspace has no connection to its secret store. An owner can connect one"
        }
    }
}
