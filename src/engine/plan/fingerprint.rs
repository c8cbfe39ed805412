//! A digest of all that decides what a request sends, so that a send can be tied to its preview.
//!
//! It is made of the request as typed and of which definitions fill it in, and not of the filled
//! request. So generated values, cookies and the text of secrets never reach it.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Planner, Preparation};
use crate::{
    engine::variables::{Definition, Findings, Resolver, Variables, Viewpoint},
    model::{
        Auth, Body, ClientCertificate, Environments, GivenText, InputPlace, Request, Row, Scripts,
        Settings, UrlTail, Uuid, Via,
    },
};

/// OpenAI's and Anthropic's SDKs count their retries of one call in this header.
const RETRY_COUNT: &str = "x-stainless-retry-count";

#[derive(Serialize)]
struct Ingredients<'a> {
    method: &'a str,
    url: &'a str,
    url_tail: Option<&'a UrlTail>,
    path: Vec<SentRow<'a>>,
    query: Vec<SentRow<'a>>,
    headers: Vec<SentRow<'a>>,
    body: &'a Body,
    messages: Vec<&'a str>,
    /// The same text means something else when it is a caller's.
    inputs: Vec<GivenText<'a>>,
    /// Those that the body names and that still exist. An upload never changes.
    uploads: Vec<Uuid>,
    auth: &'a Auth,
    client_certificate: &'a Option<ClientCertificate>,
    settings: Settings,
    via: Via,
    scripts: Vec<&'a Scripts>,
    environments: Environments,
    protected_environment: Option<Uuid>,
    release: Option<Uuid>,
    values: Vec<UsedValue<'a>>,
}

#[derive(Serialize)]
struct SentRow<'a> {
    name: &'a str,
    value: &'a str,
    encode: bool,
}

#[derive(Serialize)]
enum UsedValue<'a> {
    Stored {
        id: Uuid,
        revision: i64,
    },
    /// A plain override or output.
    Given {
        name: &'a str,
        text: &'a str,
    },
}

impl Planner<'_> {
    /// The one that a preview of the request would have now.
    pub fn fingerprint(
        &self,
        request: &Request,
        variables: &Variables,
        from: &Viewpoint,
    ) -> String {
        self.with_preparation(request, variables, from, |preparation| {
            preparation.fingerprint(&preparation.prepare().findings)
        })
    }
}

impl Preparation<'_> {
    /// `findings` say which names the request uses.
    pub(super) fn fingerprint(&self, findings: &Findings) -> String {
        let Self {
            planner,
            text,
            resolver,
            variables,
            from,
        } = *self;
        let request = text.request;
        let tree = &variables.tree;

        let mut uploads = request.body.upload_ids();
        uploads.retain(|id| planner.uploads.contains_key(id));

        let mut scripts = Vec::new();
        for scope in tree.scripts(request) {
            if *scope.scripts != Scripts::default() {
                scripts.push(scope.scripts);
            }
        }

        let mut values = Vec::new();
        for used in resolver.used(findings) {
            values.extend(used_value(used.definition, resolver, variables));
        }

        let mut headers = sent_rows(&request.headers);
        headers.retain(|row| !row.name.eq_ignore_ascii_case(RETRY_COUNT));
        let mut inputs = request.given_texts();
        inputs.retain(|input| {
            input.place != InputPlace::Headers || !input.name.eq_ignore_ascii_case(RETRY_COUNT)
        });

        let enabled = request.messages.iter().filter(|message| message.enabled);
        digest(&Ingredients {
            method: &request.method,
            url: &request.url,
            url_tail: request.url_tail.as_ref(),
            path: sent_rows(&request.path),
            query: sent_rows(&request.query),
            headers,
            body: &request.body,
            inputs,
            messages: enabled.map(|message| message.text.as_str()).collect(),
            uploads,
            auth: text.auth,
            client_certificate: &request.client_certificate,
            settings: request.settings,
            via: planner.via(),
            scripts,
            environments: from.environments,
            protected_environment: tree.protected(from.environments).map(|found| found.meta.id),
            release: variables.release.as_ref().map(|frozen| frozen.release.id),
            values,
        })
    }
}

fn sent_rows(rows: &[Row]) -> Vec<SentRow<'_>> {
    let mut sent = Vec::new();
    for row in rows.iter().filter(|row| row.is_live()) {
        sent.push(SentRow {
            name: &row.name,
            value: &row.value,
            encode: row.encode,
        });
    }
    sent
}

/// `None` for a secret override or output.
fn used_value<'a>(
    definition: &'a Definition,
    resolver: &Resolver,
    variables: &Variables,
) -> Option<UsedValue<'a>> {
    if let Some(variable) = definition.variable {
        let source = variables.source_of(definition).unwrap_or(variable);
        return Some(UsedValue::Stored {
            id: source.id,
            revision: source.revision,
        });
    }

    if resolver.secrecy_of(definition).is_secret() {
        return None;
    }
    Some(UsedValue::Given {
        name: definition.name,
        text: definition.text()?,
    })
}

fn digest(ingredients: &Ingredients) -> String {
    let mut hasher = Hasher(Sha256::new());
    serde_json::to_writer(BufWriter::new(&mut hasher), ingredients)
        .expect("the ingredients have text keys, and hashing cannot fail");
    hex::encode(hasher.0.finalize())
}

struct Hasher(Sha256);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
