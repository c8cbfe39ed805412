//! The places where a credential can stand, as people and variables name them.

use std::collections::HashSet;

use super::slots;
use crate::model::{Request, name};

/// How much of a row's or member's name a message or a variable's name repeats.
const MAX_NAME_CHARS: usize = 64;

/// Two versions of a definition have the same place where these are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub kind: PlaceKind,
    /// The name of the row, cookie or member. For the other kinds, a name for the secret.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PlaceKind {
    Auth,
    AuthorizationHeader,
    ProxyAuthorizationHeader,
    ClientKey,
    UrlPassword,
    Header,
    Cookie,
    PathRow,
    QueryParameter,
    FormField,
    JsonMember,
    GraphqlVariable,
}

impl Place {
    pub fn new(kind: PlaceKind, name: &str) -> Self {
        let name = name.trim().chars().take(MAX_NAME_CHARS).collect();
        Self { kind, name }
    }

    /// The name that a secret lifted from here gets, if that is free.
    pub fn variable_name(&self) -> String {
        // Only a cookie can be a credential without having a name.
        if self.name.is_empty() {
            return "cookie".to_owned();
        }
        name::conform(&self.name)
    }

    /// Whether lifting could have given a secret from here this name, such as `authToken2`.
    pub fn could_have_named(&self, variable: &str) -> bool {
        let suffix = variable.strip_prefix(&self.variable_name());
        suffix.is_some_and(|suffix| suffix.chars().all(|c| c.is_ascii_digit()))
    }

    /// Such as "the header X-Api-Key".
    fn description(&self) -> String {
        let name = &self.name;
        match self.kind {
            PlaceKind::Auth => "the auth".to_owned(),
            PlaceKind::AuthorizationHeader => "the header Authorization".to_owned(),
            PlaceKind::ProxyAuthorizationHeader => "the header Proxy-Authorization".to_owned(),
            PlaceKind::ClientKey => "the client key".to_owned(),
            PlaceKind::UrlPassword => "the URL's password".to_owned(),
            PlaceKind::Header => format!("the header {name}"),
            PlaceKind::Cookie if name.is_empty() => "the header Cookie".to_owned(),
            PlaceKind::Cookie => format!("the cookie {name}"),
            PlaceKind::PathRow => format!("the path row {name}"),
            PlaceKind::QueryParameter => format!("the query parameter {name}"),
            PlaceKind::FormField => format!("the form field {name}"),
            PlaceKind::JsonMember => format!("the JSON member {name}"),
            PlaceKind::GraphqlVariable => format!("the GraphQL variable {name}"),
        }
    }
}

/// Where a request holds a credential as plain text. It never holds the credential.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainCredential {
    /// Such as "the header X-Api-Key".
    pub place: String,
    /// Such as `X-Api-Key`.
    pub name: String,
}

/// The credentials that an ordinary save of the request leaves in plain, each place once.
pub fn plain_in(request: &Request) -> Vec<PlainCredential> {
    // The search hands out the texts for changing, so it is given a copy.
    let mut copy = request.clone();
    let mut seen = HashSet::new();
    let mut plain = Vec::new();

    for holder in slots::suggested_by_name(&mut copy) {
        for slot in holder.slots {
            if slot.is_typed(holder.text) && seen.insert(slot.place.clone()) {
                plain.push(PlainCredential {
                    place: slot.place.description(),
                    name: slot.place.name,
                });
            }
        }
    }
    plain
}
