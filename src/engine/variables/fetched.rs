//! The external secrets that one execution or run has fetched. They are never stored.

use std::collections::HashMap;

use super::Text;
use crate::{
    engine::secrets::Secret,
    model::{Reference, Tree},
};

/// Why an external secret could not be had, in words that hold no secret.
#[derive(Clone)]
pub struct Unavailable(pub String);

#[derive(Default)]
pub struct FetchedSecrets {
    /// By reference.
    pub values: HashMap<String, Result<Secret, Unavailable>>,
    /// By reference without its key, since several keys often come from one secret.
    pub documents: HashMap<String, Result<Secret, Unavailable>>,
}

impl FetchedSecrets {
    pub(super) fn text<'a>(&'a self, reference: &'a str, tree: &Tree) -> Text<'a> {
        match self.values.get(reference) {
            Some(Ok(secret)) => Text::Borrowed(secret.expose()),
            Some(Err(Unavailable(cause))) => Text::Unavailable(cause),
            None if has_secret_store(tree, reference) => Text::Pending(reference),
            None => Text::Unavailable("the workspace has no connection to its secret store"),
        }
    }

    /// A secret store that was down for one execution of a run is asked again for the next.
    pub fn forget_failures(&mut self) {
        self.values.retain(|_, value| value.is_ok());
        self.documents.retain(|_, document| document.is_ok());
    }
}

fn has_secret_store(tree: &Tree, reference: &str) -> bool {
    Reference::parse(reference).is_ok_and(|reference| tree.store(reference.kind).is_some())
}
