//! Expands and checks the headers, and adds the default ones.

use http::{HeaderName, HeaderValue};

use super::{PlannedHeader, body::Payload};
use crate::{
    engine::resolve::{Context, Expansion, Resolved, View},
    model::{Code, Notice, Row, credentials},
};

pub(super) const USER_AGENT: (&str, &str) = (
    "User-Agent",
    concat!("hushpost/", env!("CARGO_PKG_VERSION")),
);
pub(super) const DEFAULTS: [(&str, &str); 3] = [
    USER_AGENT,
    ("Accept", "*/*"),
    ("Accept-Encoding", "gzip, deflate, br"),
];

pub(super) struct Field {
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
        expansion.header_breakers.clear();
        let [name, value] = [name, value].map(|text| expansion.text_in(text, Context::Header));
        let broken = HeaderValue::from_bytes(value.expose().as_bytes()).is_err();
        let (name, value) = (name.trimmed(), if broken { value } else { value.trimmed() });
        let bad_name = name.is_complete() && HeaderName::try_from(name.expose()).is_err();
        if broken || bad_name {
            let names = std::mem::take(&mut expansion.header_breakers);
            let source = names
                .first()
                .map(|name| format!(", from `{name}`"))
                .unwrap_or_default();
            let shown: String = name.masked(View::Stored).escape_debug().take(100).collect();
            let message = match bad_name {
                true => format!("`{shown}` is not a valid name for a header{source}."),
                false => format!(
                    "The header {shown} holds a line break or another control character{source}."
                ),
            };
            expansion
                .findings
                .fail(Notice::new(Code::InvalidHeader, message).naming(names));
        }
        Self {
            value: value.conceal(credentials::in_header(name.expose(), value.expose())),
            name,
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.expose().eq_ignore_ascii_case(name)
    }

    pub fn plan(&self) -> Option<PlannedHeader> {
        let private = self.name.has_masked() || self.value.has_masked();
        let mut value = HeaderValue::from_bytes(self.value.expose().as_bytes()).ok()?;
        // Keeps it out of the HTTP library's `Debug` and of HTTP/2's compression table.
        value.set_sensitive(private);
        Some(PlannedHeader {
            name: self.name.expose().try_into().ok()?,
            value,
            private,
        })
    }
}

pub(super) fn has(headers: &[Field], name: &str) -> bool {
    headers.iter().any(|field| field.is(name))
}

pub(super) fn expand(rows: &[Row], expansion: &mut Expansion) -> Vec<Field> {
    expansion.place = "headers";
    let mut fields = Vec::new();
    for row in rows.iter().filter(|row| row.is_live()) {
        let field = Field::expand(&row.name, &row.value, expansion);
        // A wrong length would cut the body or hang the server.
        match ["Content-Length", "Transfer-Encoding"]
            .into_iter()
            .find(|name| field.is(name))
        {
            Some(name) => {
                let message = format!(
                    "The typed {name} header is left out: the length is taken from the body."
                );
                expansion
                    .findings
                    .warn(Notice::new(Code::HeaderIgnored, message));
            }
            None => fields.push(field),
        }
    }
    fields
}

pub(super) fn add_defaults(headers: &mut Vec<Field>, body: Option<&Payload>) {
    if let Some(body) = body {
        if !has(headers, "Content-Type") {
            headers.extend(
                body.content_type
                    .clone()
                    .map(|value| Field::new("Content-Type", value)),
            );
        }
        for field in headers.iter_mut().filter(|field| field.is("Content-Type")) {
            body.add_boundary(&mut field.value);
        }
    }
    for (name, value) in DEFAULTS {
        if !has(headers, name) {
            headers.push(Field::new(name, value.into()));
        }
    }
}
