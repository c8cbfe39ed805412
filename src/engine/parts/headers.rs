//! Expands and checks the headers, and adds the default ones.

use std::collections::BTreeSet;

use http::{HeaderMap, HeaderName, HeaderValue};

use super::Payload;
use crate::{
    engine::{
        http::{InvalidHeader, USER_AGENT, breaks_header},
        redact::View,
        variables::{CallerText, Context, Expansion, Findings, Place, Resolved},
    },
    model::{Code, Header, Notice, Row, credentials, limits},
};

/// Each is sent unless a header of its name was typed.
const DEFAULTS: [(&str, &str); 3] = [
    ("User-Agent", USER_AGENT),
    ("Accept", "*/*"),
    ("Accept-Encoding", "gzip, deflate, br"),
];

/// A wrong length would cut the body or hang the server, so these are never sent as typed.
const LENGTH_HEADERS: [&str; 2] = ["Content-Length", "Transfer-Encoding"];

/// How many characters of a header's name an error quotes.
const QUOTED_CHARACTERS: usize = 100;

#[derive(Clone)]
pub struct Field {
    pub name: Resolved,
    pub value: Resolved,
}

impl Field {
    pub fn new(name: &str, value: Resolved) -> Self {
        Self {
            name: name.into(),
            value,
        }
    }

    /// Expands a header's name and value, and reports what a header cannot hold.
    pub fn expand(name: &str, value: &str, expansion: &mut Expansion) -> Self {
        Self::of_row(&Row::new(name, value), expansion)
    }

    fn of_row(row: &Row, expansion: &mut Expansion) -> Self {
        let name = expansion.traced(&row.name, Context::Header);
        let value = expansion.row_value(row, Context::Header);
        let field = Self::with_credentials_concealed(name.text.trimmed(), value.text);

        if breaks_header(field.value.expose()) || !field.has_valid_name() {
            let breakers = &name.trace.header_breakers | &value.trace.header_breakers;
            expansion.findings.fail(field.fault(breakers));
        }
        if field.is("Host") {
            let mut caller_texts = name.trace.caller_texts;
            caller_texts.extend(value.trace.caller_texts);
            refuse_callers_host(caller_texts, expansion);
        }
        field
    }

    fn with_credentials_concealed(name: Resolved, mut value: Resolved) -> Self {
        // A line break at either end is a fault to report, and trimming would hide it.
        if !breaks_header(value.expose()) {
            value = value.trimmed();
        }
        let credentials = credentials::in_header(name.expose(), value.expose());
        Self {
            value: value.conceal(credentials),
            name,
        }
    }

    /// A name that is unresolved is reported as that, and is not judged here.
    fn has_valid_name(&self) -> bool {
        !self.name.is_complete() || HeaderName::try_from(self.name.expose()).is_ok()
    }

    /// `breakers` are the variables that put a control character into it.
    fn fault(&self, breakers: BTreeSet<String>) -> Notice {
        let source = match breakers.first() {
            Some(variable) => format!(", from `{variable}`"),
            None => String::new(),
        };
        let masked_name = self.name.masked(View::Stored);
        let name: String = masked_name.escape_debug().take(QUOTED_CHARACTERS).collect();
        let message = if self.has_valid_name() {
            format!("The header {name} holds a line break or another control character{source}.")
        } else {
            format!("`{name}` is not a valid name for a header{source}.")
        };
        Notice::new(Code::InvalidHeader, message).naming(breakers)
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.expose().eq_ignore_ascii_case(name)
    }

    /// Whether it is one that any client adds by itself.
    pub fn is_default(&self) -> bool {
        let is_this = |(name, value): &(&str, &str)| self.is(name) && self.value.expose() == *value;
        !self.value.has_masked() && DEFAULTS.iter().any(is_this)
    }

    pub fn masked(&self, view: View) -> Header {
        Header {
            name: self.name.masked(view),
            value: self.value.masked(view),
        }
    }
}

/// Behind a shared proxy, the Host header chooses the server just as the URL does.
fn refuse_callers_host(caller_texts: Vec<CallerText>, expansion: &mut Expansion) {
    let mut names: Vec<_> = caller_texts.into_iter().map(|caller| caller.name).collect();
    if let Some(reads) = expansion.script_reads() {
        names.extend(reads.caller_values().iter().cloned());
    }
    if !names.is_empty() {
        let message = "Below the editor role, a value cannot choose a request's Host header.";
        expansion
            .findings
            .refuse_caller(Notice::new(Code::HostNotAllowed, message).naming(names));
    }
}

pub struct Headers(Vec<Field>);

impl Headers {
    pub fn expand(rows: &[Row], expansion: &mut Expansion) -> Self {
        let mut fields = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            if !row.is_live() {
                continue;
            }
            expansion.enter(Place::Header(index));
            fields.push(Field::of_row(row, expansion));
        }

        // The HTTP library panics if it is given more than its map of headers can hold.
        if fields.len() > limits::SENT_HEADERS {
            let message = format!(
                "With those that it inherits and those of its inputs, the request has more than {} \
                 headers.",
                limits::SENT_HEADERS
            );
            expansion
                .findings
                .fail(Notice::new(Code::InvalidHeader, message));
        }

        let mut headers = Self(fields);
        for name in LENGTH_HEADERS {
            let reason = "the length is taken from the body";
            headers.leave_out(name, reason, &mut expansion.findings);
        }
        headers
    }

    pub fn iter(&self) -> impl Iterator<Item = &Field> {
        self.0.iter()
    }

    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        self.iter().flat_map(|field| [&field.name, &field.value])
    }

    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|field| field.is(name))
    }

    pub fn push(&mut self, field: Field) {
        self.0.push(field);
    }

    /// Takes out the typed headers of this name, and says why.
    pub fn leave_out(&mut self, name: &str, reason: &str, findings: &mut Findings) {
        if self.has(name) {
            self.0.retain(|field| !field.is(name));
            let message = format!("The typed {name} header is left out: {reason}.");
            findings.warn(Notice::new(Code::HeaderIgnored, message));
        }
    }

    pub fn add_defaults(&mut self, body: Option<&Payload>) {
        if let Some(body) = body {
            self.add_content_type(body);
        }
        for (name, value) in DEFAULTS {
            if !self.has(name) {
                self.push(Field::new(name, value.into()));
            }
        }
    }

    fn add_content_type(&mut self, body: &Payload) {
        if let Some(content_type) = &body.content_type
            && !self.has("Content-Type")
        {
            self.push(Field::new("Content-Type", content_type.clone()));
        }
        for field in self.0.iter_mut().filter(|field| field.is("Content-Type")) {
            body.add_boundary(&mut field.value);
        }
    }

    pub fn spellings(&self) -> Vec<String> {
        self.iter()
            .map(|field| field.name.expose().to_owned())
            .collect()
    }

    pub fn to_wire(&self) -> Result<HeaderMap, InvalidHeader> {
        let mut headers = HeaderMap::with_capacity(self.0.len());
        for field in self.iter() {
            let name = HeaderName::try_from(field.name.expose()).map_err(|_| InvalidHeader)?;
            let bytes = field.value.expose().as_bytes();
            let mut value = HeaderValue::from_bytes(bytes).map_err(|_| InvalidHeader)?;
            // This keeps it from other origins, the HTTP library's `Debug` and HTTP/2's compression.
            value.set_sensitive(field.name.has_masked() || field.value.has_masked());
            headers.append(name, value);
        }
        Ok(headers)
    }
}
