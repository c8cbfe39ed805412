//! Finds the stretches of a definition's texts that are meant for a credential.
//!
//! Such a slot may hold the credential itself, or a placeholder for it.

use std::{collections::HashMap, ops::Range};

use serde_json::Value;

use super::{
    json_members::{starts_like_json, string_members},
    names::{self, is_credential_cookie, looks_like_credential},
    place::{Place, PlaceKind},
    syntax,
};
use crate::model::{Auth, Body, Fields, Request, Row, Shared, json, limits, percent};

/// A longer name is a sentence or data, and says nothing about its value.
const MAX_TELLING_NAME_LENGTH: usize = 64;

/// Which places are searched for credentials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Places {
    /// The auth, Authorization headers, the client key and a URL's password.
    Certain,
    /// Also cookies, and the rows and JSON members whose names look like a credential's.
    CertainAndNamed,
}

/// One text of a definition, with its slots in order.
pub(super) struct Holder<'a> {
    pub text: &'a mut String,
    pub slots: Vec<Slot>,
}

pub(super) struct Slot {
    pub place: Place,
    pub range: Range<usize>,
    pub spelling: Spelling,
}

/// How the text in a slot relates to the value that a secret in its place must have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// The text is the value.
    Plain,
    /// The text is encoded, and so is a value that is filled in. The secret is the decoded text.
    Decoded(Encoding),
    /// The text is encoded, but a value is filled in as it is. The secret is the encoded text.
    AsSent(Encoding),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Percent,
    JsonString,
}

impl Slot {
    /// Whether the slot holds a credential, and not a placeholder or a hint.
    pub fn is_typed(&self, text: &str) -> bool {
        let content = &text[self.range.clone()];
        match self.place.kind {
            PlaceKind::Auth
            | PlaceKind::AuthorizationHeader
            | PlaceKind::ProxyAuthorizationHeader
            | PlaceKind::ClientKey
            | PlaceKind::UrlPassword => names::is_typed(content),
            // Text that no variable could hold is data, whatever it is called.
            _ => content.len() <= limits::VALUE && names::is_typed_credential(content),
        }
    }
}

/// The slots that can hold nothing but a credential.
pub(super) fn certain(fields: &mut Fields) -> Vec<Holder<'_>> {
    let mut found = Found::default();

    let request = match fields {
        Fields::Request(request) => &mut **request,
        other => {
            if let Some(shared) = other.shared_mut() {
                found.add_shared(shared);
            }
            return found.holders;
        }
    };

    found.add_auth(&mut request.auth);
    for header in &mut request.headers {
        found.add_authorization_header(header);
    }
    if let Some(client) = &mut request.client_certificate {
        let place = Place::new(PlaceKind::ClientKey, "clientKey");
        found.add_whole(&mut client.key, place, Spelling::Plain);
    }
    if let Some(range) = syntax::in_url(&request.url) {
        let slot = Slot {
            place: Place::new(PlaceKind::UrlPassword, "urlPassword"),
            range,
            spelling: Spelling::Decoded(Encoding::Percent),
        };
        found.add(&mut request.url, vec![slot]);
    }
    found.holders
}

/// The slots that only a name marks out.
pub(super) fn suggested_by_name(request: &mut Request) -> Vec<Holder<'_>> {
    let mut found = Found::default();

    for header in &mut request.headers {
        found.add_header(header);
    }
    found.add_rows(&mut request.path, PlaceKind::PathRow);
    found.add_rows(&mut request.query, PlaceKind::QueryParameter);
    found.add_body(&mut request.body);
    for message in &mut request.messages {
        if starts_like_json(&message.text) {
            found.add_json(&mut message.text, PlaceKind::JsonMember, Filling::Escaped);
        }
    }
    found.add_url_query(&mut request.url);
    found.holders
}

pub(super) fn is_telling(name: &str) -> bool {
    name.len() <= MAX_TELLING_NAME_LENGTH && looks_like_credential(name)
}

/// What happens to a value that is filled into a string of some JSON text.
#[derive(Clone, Copy, PartialEq)]
enum Filling {
    Escaped,
    AsItIs,
}

#[derive(Default)]
struct Found<'a> {
    holders: Vec<Holder<'a>>,
}

impl<'a> Found<'a> {
    fn add(&mut self, text: &'a mut String, slots: Vec<Slot>) {
        if !slots.is_empty() {
            self.holders.push(Holder { text, slots });
        }
    }

    fn add_whole(&mut self, text: &'a mut String, place: Place, spelling: Spelling) {
        let slot = Slot {
            place,
            range: 0..text.len(),
            spelling,
        };
        self.add(text, vec![slot]);
    }

    fn add_auth(&mut self, auth: &'a mut Auth) {
        for credential in auth.credentials_mut() {
            let place = Place::new(PlaceKind::Auth, credential.variable_name);
            self.add_whole(credential.text, place, Spelling::Plain);
        }
    }

    /// No preview warns of a credential in a shared header, so its name is enough to lift it.
    fn add_shared(&mut self, shared: Shared<'a>) {
        self.add_auth(shared.auth);
        for header in shared.headers {
            if syntax::is_authorization(header.name.trim()) {
                self.add_authorization_header(header);
            } else {
                self.add_header(header);
            }
        }
    }

    fn add_authorization_header(&mut self, header: &'a mut Row) {
        let name = header.name.trim();
        if !syntax::is_authorization(name) {
            return;
        }

        let kind = if name.eq_ignore_ascii_case("authorization") {
            PlaceKind::AuthorizationHeader
        } else {
            PlaceKind::ProxyAuthorizationHeader
        };
        let slot = Slot {
            place: Place::new(kind, "authHeader"),
            range: syntax::in_authorization(&header.value),
            spelling: Spelling::Plain,
        };
        self.add(&mut header.value, vec![slot]);
    }

    fn add_header(&mut self, header: &'a mut Row) {
        let name = header.name.trim();

        if name.eq_ignore_ascii_case("cookie") {
            let slots = cookie_slots(&header.value);
            self.add(&mut header.value, slots);
        } else if is_telling(name) && !syntax::is_authorization(name) {
            let place = Place::new(PlaceKind::Header, name);
            self.add_whole(&mut header.value, place, Spelling::Plain);
        }
    }

    fn add_rows(&mut self, rows: &'a mut [Row], kind: PlaceKind) {
        for row in rows {
            if row.encode {
                self.add_field(&row.name, &mut row.value, kind);
                continue;
            }

            let name = percent::decode(&row.name);
            if is_telling(&name) {
                let spelling = Spelling::AsSent(Encoding::Percent);
                self.add_whole(&mut row.value, Place::new(kind, &name), spelling);
            }
        }
    }

    /// A field under any other name may still hold JSON with a credential in it.
    fn add_field(&mut self, name: &str, value: &'a mut String, kind: PlaceKind) {
        if is_telling(name) {
            self.add_whole(value, Place::new(kind, name), Spelling::Plain);
        } else if starts_like_json(value) {
            self.add_json(value, PlaceKind::JsonMember, Filling::AsItIs);
        }
    }

    fn add_url_query(&mut self, url: &'a mut String) {
        let mut slots = Vec::new();
        for pair in syntax::query_pairs(url) {
            let name = percent::decode(pair.name);
            if is_telling(&name) {
                slots.push(Slot {
                    place: Place::new(PlaceKind::QueryParameter, &name),
                    range: pair.value,
                    spelling: Spelling::Decoded(Encoding::Percent),
                });
            }
        }
        self.add(url, slots);
    }

    fn add_body(&mut self, body: &'a mut Body) {
        match body {
            Body::None {} | Body::File(_) => {}
            Body::Json(body) => {
                self.add_json(&mut body.text, PlaceKind::JsonMember, Filling::Escaped);
            }
            Body::Text(body) => {
                if starts_like_json(&body.text) {
                    self.add_json(&mut body.text, PlaceKind::JsonMember, Filling::AsItIs);
                }
            }
            Body::Form { fields } => self.add_rows(fields, PlaceKind::FormField),
            Body::Multipart { fields } => {
                for part in fields {
                    self.add_field(&part.name, &mut part.value, PlaceKind::FormField);
                }
            }
            Body::Graphql { variables, .. } => match variables {
                Value::String(text) => {
                    self.add_json(text, PlaceKind::GraphqlVariable, Filling::Escaped);
                }
                object => self.add_graphql_variable("", object),
            },
        }
    }

    fn add_json(&mut self, json: &'a mut String, kind: PlaceKind, filling: Filling) {
        let slots = json_slots(json, kind, filling);
        self.add(json, slots);
    }

    /// Searches variables that are given as an object, and not as text.
    fn add_graphql_variable(&mut self, name: &str, value: &'a mut Value) {
        match value {
            Value::String(text) if is_telling(name) => {
                let place = Place::new(PlaceKind::GraphqlVariable, name);
                self.add_whole(text, place, Spelling::Plain);
            }
            Value::Array(items) => {
                for item in items {
                    self.add_graphql_variable(name, item);
                }
            }
            Value::Object(members) => {
                for (name, member) in members {
                    self.add_graphql_variable(name, member);
                }
            }
            _ => {}
        }
    }
}

fn cookie_slots(header: &str) -> Vec<Slot> {
    let mut slots = Vec::new();

    for cookie in syntax::cookies(header) {
        // Spaces and quotes around a value stay in the header.
        let padded = &header[cookie.value.clone()];
        let from_value = padded.trim_start_matches([' ', '"']);
        let value = from_value.trim_end_matches('"');
        let start = cookie.value.end - from_value.len();

        if is_credential_cookie(cookie.name, value) {
            slots.push(Slot {
                place: Place::new(PlaceKind::Cookie, cookie.name),
                range: start..start + value.len(),
                spelling: Spelling::Plain,
            });
        }
    }
    slots
}

fn json_slots(json: &str, kind: PlaceKind, filling: Filling) -> Vec<Slot> {
    // A large body repeats a few names many times, and testing a name is slow.
    let mut telling = HashMap::new();
    let mut slots = Vec::new();

    for member in string_members(json) {
        let name = member.name;
        if !*telling.entry(name).or_insert_with(|| is_telling(name)) {
            continue;
        }

        let mut slot = Slot {
            place: Place::new(kind, name),
            range: member.value.clone(),
            spelling: Spelling::AsSent(Encoding::JsonString),
        };
        if filling == Filling::Escaped {
            let with_quotes = member.value.start - 1..member.value.end + 1;
            if is_escaped_as_usual(&json[with_quotes.clone()]) {
                slot.spelling = Spelling::Decoded(Encoding::JsonString);
            } else if slot.is_typed(json) {
                // Only outside the quotes is a value filled in as it is.
                slot.range = with_quotes;
            }
        }
        slots.push(slot);
    }
    slots
}

/// Whether escaping the string's value gives this very string, which `"\u00e4"` and `"\/"` fail.
fn is_escaped_as_usual(quoted: &str) -> bool {
    // A backslash after two braces belongs to the template, and not to the JSON.
    if quoted.contains("{{") {
        return false;
    }
    let value = serde_json::from_str::<String>(quoted);
    value.is_ok_and(|value| json::text(&value) == quoted)
}
