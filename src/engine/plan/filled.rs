//! A whole request with its values filled in.

use http::Method;
use serde::de::IgnoredAny;
use url::Url;

use super::RequestText;
use crate::{
    engine::{
        auth::Credentials,
        checks::Check,
        http::HANDSHAKE_HEADERS,
        parts::{
            Address, Field, Headers, MessageText, Payload, Uploads, forbid_bound,
            forbid_bound_unless_anywhere,
        },
        redact::{KnownSecrets, View},
        secrets::{Route, distinct_bindings},
        variables::{Expansion, Findings, Resolved, Variables},
    },
    model::{Binding, Body, Code, Environments, Notice, Request, Settings, Via},
};

/// It may still hold unresolved names.
pub struct FilledRequest {
    pub method: Method,
    pub address: Address,
    pub headers: Headers,
    pub body: Option<Payload>,
    /// `None` unless it is a WebSocket.
    pub messages: Option<Vec<MessageText>>,
    pub credentials: Credentials,
    /// Its Authorization header was made from a user and a password.
    pub has_basic_auth: bool,
    pub assertions: Vec<Check>,
    pub settings: Settings,
    /// The names of the jar's cookies that the first hop carries.
    pub(super) cookie_names: Vec<String>,
}

impl FilledRequest {
    pub fn expand(
        text: RequestText,
        uploads: &Uploads,
        via: Via,
        expansion: &mut Expansion,
    ) -> Self {
        let request = text.request;
        let mut address = Address::of_request(request, expansion);
        let mut headers = Headers::expand(&request.headers, expansion);

        let mut method = method(&request.method);
        let mut body = None;
        let mut messages = None;
        if address.is_websocket() {
            method = Method::GET;
            messages = Some(expand_messages(request, expansion));
            leave_out_for_handshake(request, &mut headers, &mut expansion.findings);
        } else {
            body = Payload::expand(&request.body, uploads, expansion);
            warn_of_unused_messages(request, &address, &mut expansion.findings);
            warn_of_broken_json(body.as_ref(), &mut expansion.findings);
        }

        let credentials = Credentials::expand(request, text.auth, &headers, expansion);
        let assertions = Check::expand(&request.assertions, expansion);

        credentials.apply(&mut address, &mut headers);
        let basic_header = credentials.basic_header(&address, &headers);
        let has_basic_auth = basic_header.is_some();
        if let Some(field) = basic_header {
            headers.push(field);
        }
        address.parse(&mut expansion.findings);

        let mut filled = Self {
            method,
            address,
            headers,
            body,
            messages,
            credentials,
            has_basic_auth,
            assertions,
            settings: request.settings,
            cookie_names: Vec::new(),
        };
        if via == Via::Me && !filled.bindings().is_empty() {
            filled.forbid_compression(&mut expansion.findings);
        }
        filled.headers.add_defaults(filled.body.as_ref());
        filled.check_bound_secrets(via, &mut expansion.findings);
        filled
    }

    /// Whoever runs a connector sees the length of a reply. If that were compressed, the length
    /// would tell how much of a secret a guess beside it has right.
    fn forbid_compression(&mut self, findings: &mut Findings) {
        let name = "Accept-Encoding";
        let reason = "a bound secret goes through a person's machine only uncompressed";
        self.headers.leave_out(name, reason, findings);
        self.headers.push(Field::new(name, "identity".into()));
    }

    fn check_bound_secrets(&self, via: Via, findings: &mut Findings) {
        for text in self.body_texts() {
            forbid_bound_unless_anywhere(text, "the body", findings);
        }
        for field in self.headers.iter() {
            forbid_bound(&field.name, "a header's name", findings);
        }
        if let Some(url) = self.url() {
            let route = Route {
                url,
                verify_tls: self.settings.verify_tls,
                has_typed_host: self.headers.has("Host"),
                via,
            };
            if let Err(refusal) = route.check(&self.bindings()) {
                findings.fail(refusal);
            }
        }
    }

    pub fn note_cookies(&mut self, variables: &Variables, environments: Environments, via: Via) {
        let Some(url) = self.url().filter(|_| self.settings.use_cookies) else {
            return;
        };
        let cookies = variables.cookies_to_send(environments, url, via);
        self.cookie_names = cookies
            .iter()
            .map(|cookie| cookie.name().to_owned())
            .collect();
    }

    pub fn is_write(&self) -> bool {
        // Any message of a WebSocket may be a write.
        let reading_methods = [Method::GET, Method::HEAD, Method::OPTIONS];
        !reading_methods.contains(&self.method) || self.is_websocket()
    }

    pub fn is_websocket(&self) -> bool {
        self.messages.is_some()
    }

    pub fn url(&self) -> Option<&Url> {
        self.address.parsed.as_ref()
    }

    /// The names of its headers, as they were typed.
    pub fn header_spellings(&self) -> Vec<String> {
        let mut spellings = self.headers.spellings();
        spellings.extend(self.credentials.signature_header_name().map(str::to_owned));
        spellings
    }

    pub fn body_texts(&self) -> impl Iterator<Item = &Resolved> {
        self.body.iter().flat_map(Payload::texts)
    }

    pub(super) fn message_texts(&self) -> impl Iterator<Item = &Resolved> {
        self.messages.iter().flatten().map(|message| &message.0)
    }

    /// Every text that goes out, or into what does, apart from the URL's.
    fn texts(&self) -> impl Iterator<Item = &Resolved> {
        self.headers
            .texts()
            .chain(self.body_texts())
            .chain(self.message_texts())
            .chain(self.credentials.texts())
    }

    /// Those of every secret that it sends.
    pub fn bindings(&self) -> Vec<Binding> {
        let texts = self.texts().chain(self.address.parts());
        distinct_bindings(texts.flat_map(Resolved::bindings))
    }

    /// The bytes of its text, as a measure of the work of redacting it.
    pub fn size(&self) -> usize {
        self.texts().map(|text| text.expose().len()).sum()
    }

    pub fn add_secrets_to(&self, secrets: &mut KnownSecrets) {
        for text in self
            .texts()
            .chain(self.assertions.iter().flat_map(Check::texts))
        {
            text.add_secrets_to(secrets);
        }
        self.address.add_secrets_to(secrets);
        if let Some(source) = self.credentials.token_source() {
            source.token_url.add_secrets_to(secrets);
        }
    }
}

fn expand_messages(request: &Request, expansion: &mut Expansion) -> Vec<MessageText> {
    let enabled = request.messages.iter().filter(|message| message.enabled);
    enabled
        .map(|message| MessageText::expand(&message.text, expansion))
        .collect()
}

fn warn_of_unused_messages(request: &Request, address: &Address, findings: &mut Findings) {
    if address.host().is_complete() && request.messages.iter().any(|message| message.enabled) {
        let message = "The messages are left out: only a URL that starts with ws:// or wss:// \
                       is a WebSocket.";
        findings.warn(Notice::new(Code::HeaderIgnored, message));
    }
}

/// A pasted value may be meant to add members, so only one that leaves the body invalid is named.
fn warn_of_broken_json(body: Option<&Payload>, findings: &mut Findings) {
    let names = &findings.written.pasted_in_json;
    let is_broken =
        |text: &Resolved| serde_json::from_str::<IgnoredAny>(&text.masked(View::Reply)).is_err();
    if names.is_empty() || !body.into_iter().flat_map(Payload::texts).any(is_broken) {
        return;
    }

    let listed: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    let message = format!(
        "The body is not valid JSON, and a quote, a backslash or a line break is pasted in with \
         {}. Turn off the pasting of values to have it escaped.",
        listed.join(", ")
    );
    let notice = Notice::new(Code::BrokenJson, message).naming(names);
    findings.warn(notice);
}

fn leave_out_for_handshake(request: &Request, headers: &mut Headers, findings: &mut Findings) {
    for name in HANDSHAKE_HEADERS {
        headers.leave_out(name, "the WebSocket's handshake decides it", findings);
    }
    if !matches!(request.body, Body::None {}) {
        let message = "The body is left out: a WebSocket sends messages in its place.";
        findings.warn(Notice::new(Code::HeaderIgnored, message));
    }
}

/// Methods are case-sensitive, but nobody who types `get` means another method than GET.
fn method(typed: &str) -> Method {
    let usual = [
        Method::GET,
        Method::POST,
        Method::PUT,
        Method::PATCH,
        Method::DELETE,
        Method::HEAD,
        Method::OPTIONS,
    ];
    let known = usual
        .into_iter()
        .find(|method| method.as_str().eq_ignore_ascii_case(typed));
    known.or_else(|| typed.parse().ok()).unwrap_or_default()
}
