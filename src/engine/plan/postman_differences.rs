//! Warns wherever newman would send a request from Postman otherwise.
//!
//! It reads only what a caller is shown, and secrets that have no binding. So no warning tells
//! anything of a bound secret.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::filled::FilledRequest;
use crate::{
    engine::{
        auth::Scheme,
        redact::View,
        variables::{
            Definition, Findings, Placeholders, Resolved, Resolver, Written, holds_object,
        },
    },
    model::{Body, Code, Notice, Request, Row, template::placeholder_names},
};

/// Postman leaves these in the value of a query as they are.
const SIGNS_THAT_POSTMAN_KEEPS: &str = "%+/:;=?@,$[]{}|^`\\";

pub fn warn(
    request: &Request,
    filled: &FilledRequest,
    resolver: &Resolver,
    findings: &mut Findings,
) {
    let mut differences = Differences::default();
    differences.find_in_url(filled);
    differences.find_in_headers(filled);
    differences.find_in_auth(filled);
    differences.find_in_form(&request.body);
    differences.find_in_values(&findings.written);

    for used in resolver.used(findings) {
        differences.find_in_definition(used.definition);
    }
    for notice in differences.0 {
        findings.warn(notice);
    }
}

#[derive(Default)]
struct Differences(Vec<Notice>);

impl Differences {
    fn add(&mut self, message: impl Into<String>) {
        self.0
            .push(Notice::new(Code::DiffersFromPostman, message.into()));
    }

    fn add_for_each(&mut self, names: &BTreeSet<String>, predicate: &str) {
        for name in names {
            self.add(format!("`{name}` {predicate}"));
        }
    }

    fn find_in_url(&mut self, filled: &FilledRequest) {
        let address = &filled.address;
        let path = shown(address.path());
        if path.split('/').any(|segment| matches!(segment, "." | "..")) {
            self.add("`.` and `..` in the path are resolved. Postman sends them as they are.");
        }
        if path.contains('^') {
            self.add("`^` in the path is sent as `%5E`. Postman sends it as it is.");
        }
        if address.has_two_queries {
            self.add(
                "The parameters follow the query that a variable puts into the URL, \
                 after `&`. Postman sends a second `?`.",
            );
        }
    }

    fn find_in_headers(&mut self, filled: &FilledRequest) {
        let mut spellings = HashMap::new();
        for field in filled.headers.iter() {
            let name = shown(&field.name);
            if !shown(&field.value).is_ascii() {
                self.add(format!(
                    "The {name} header is not ASCII, and is sent as UTF-8. Postman sends Latin-1."
                ));
            }

            let earlier = spellings.insert(name.to_ascii_lowercase(), name.clone());
            if earlier.is_some_and(|earlier| earlier != name) {
                self.add(
                    "Headers whose names differ only in case are all sent. Postman drops some.",
                );
            }
        }
    }

    fn find_in_auth(&mut self, filled: &FilledRequest) {
        match &filled.credentials.scheme {
            Scheme::Query(key) if has_kept_sign(&key.value) => {
                self.add(
                    "The API key is percent-encoded in the query. Postman leaves signs \
                     such as `/`, `+` and `%` as they are.",
                );
            }
            Scheme::OAuth1(_) if filled.address.query().is_some_and(needs_strict_encoding) => {
                self.add(
                    "The query is sent as typed, under the same OAuth 1 signature. Postman \
                     encodes it again.",
                );
            }
            _ => {}
        }
    }

    fn find_in_form(&mut self, body: &Body) {
        if let Body::Form { fields } = body
            && has_name_apart(fields)
        {
            self.add("The form's rows keep their order. Postman puts those of one name together.");
        }
    }

    fn find_in_definition(&mut self, definition: &Definition) {
        if definition.is_bound() {
            return;
        }
        let name = definition.name;
        if holds_object(definition) {
            self.add(format!(
                "`{name}` holds an object, and is sent as JSON. Postman sends `[object Object]`."
            ));
        }

        let is_literal = matches!(definition.placeholders, Placeholders::None);
        let text = definition.text().unwrap_or_default();
        if is_literal && placeholder_names(text).next().is_some() {
            self.add(format!(
                "A placeholder in the value of `{name}` stays text. Postman fills it in."
            ));
        }
    }

    fn find_in_values(&mut self, written: &Written) {
        self.add_for_each(
            &written.escaped_in_json,
            "is escaped in its JSON string. Postman pastes it in as it is.",
        );
        self.add_for_each(
            &written.hash_in_query,
            "holds a `#`, which is sent as `%23`. Postman cuts the query there.",
        );
        self.add_for_each(
            &written.generated_again,
            "holds a generated value, which is the same at each use. Postman draws a new one.",
        );
        for generator in &written.generators {
            if generator.starts_with("randomDate") {
                self.add(format!(
                    "`{{{{${generator}}}}}` gives an ISO 8601 date. Postman gives one as \
                     JavaScript prints it."
                ));
            }
        }
    }
}

fn shown(text: &Resolved) -> String {
    text.masked(View::Reply)
}

fn has_kept_sign(key: &Resolved) -> bool {
    let is_bound = key.bindings().next().is_some();
    !is_bound
        && key
            .expose()
            .contains(|sign| SIGNS_THAT_POSTMAN_KEEPS.contains(sign))
}

/// OAuth 1 allows only letters, digits and `-._~` to stand for themselves. `*` is that of a mask.
fn needs_strict_encoding(query: &Resolved) -> bool {
    let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-._~%=&*".contains(sign);
    !shown(query).trim_start_matches('?').chars().all(is_plain)
}

/// Whether rows of another name stand between two of one name.
fn has_name_apart(rows: &[Row]) -> bool {
    let live_rows = rows.iter().filter(|row| row.is_live());
    let mut names: Vec<&str> = live_rows.map(|row| row.name.as_str()).collect();
    names.dedup();
    let mut seen = HashSet::new();
    !names.into_iter().all(|name| seen.insert(name))
}
