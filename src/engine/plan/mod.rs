//! Prepares a request without I/O. Its masked view is the preview and the history snapshot; with nothing wrong it
//! becomes the plan, so what is previewed is what is sent.

mod auth;
mod body;
mod headers;
mod url;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Method};

use self::{auth::Credentials, body::Payload, headers::Field, url::Address};
use super::{
    Secret,
    redact::Needles,
    resolve::{Expansion, Findings, Resolved, View},
};
use crate::model::{Auth, Code, Header, Notice, Request, RequestView, Settings, Unresolved};

/// A request with its values filled in. It may still hold unresolved names.
pub(super) struct Prepared {
    method: Method,
    address: Address,
    headers: Vec<Field>,
    body: Option<Payload>,
    /// Credentials that went into a derived value, and so stand nowhere as they are.
    sources: Vec<Resolved>,
    settings: Settings,
}

/// The exact request to send. Sending consumes it.
pub(super) struct Plan {
    pub method: Method,
    pub url: ::url::Url,
    pub headers: Vec<PlannedHeader>,
    pub body: Bytes,
    /// The body holds a secret.
    pub body_is_private: bool,
    pub settings: Settings,
}

#[derive(Clone)]
pub(super) struct PlannedHeader {
    pub name: HeaderName,
    pub value: HeaderValue,
    /// It is auth or holds a secret, so it never goes to another origin.
    pub private: bool,
}

impl PlannedHeader {
    pub fn private(name: &str, value: &str) -> Option<Self> {
        let mut value = HeaderValue::from_bytes(value.as_bytes()).ok()?;
        value.set_sensitive(true);
        Some(Self { name: name.try_into().ok()?, value, private: true })
    }
}

impl Plan {
    /// A call that the server makes for itself, with no placeholder in it. It follows no redirect.
    pub fn direct<'a>(
        method: Method,
        url: &str,
        headers: impl IntoIterator<Item = (&'a str, &'a str)>,
        body: Secret,
    ) -> Option<Self> {
        Some(Self {
            method,
            url: url.parse().ok()?,
            headers: headers
                .into_iter()
                .map(|(name, value)| PlannedHeader::private(name, value))
                .collect::<Option<_>>()?,
            body: wiped_bytes(body),
            body_is_private: true,
            settings: Settings { follow_redirects: false, timeout_ms: 10_000, ..Settings::default() },
        })
    }
}

impl Prepared {
    pub fn new(request: &Request, auth: &Auth, expansion: &mut Expansion) -> Self {
        let mut address = Address::expand(request, expansion);
        let mut headers = headers::expand(&request.headers, expansion);
        let body = Payload::expand(&request.body, expansion);
        let mut credentials = Credentials::expand(auth, &headers, expansion);
        if let Some((name, value)) = credentials.query.take() {
            address.add_query(&name, &value);
        }
        headers.append(&mut credentials.headers);
        credentials.add_from_url(&address, &mut headers);
        headers::add_defaults(&mut headers, body.as_ref());
        address.parse(&mut expansion.findings);
        let method = method(&request.method);
        Self { method, address, headers, body, sources: credentials.sources, settings: request.settings }
    }

    pub fn view(&self, view: View) -> RequestView {
        let header = |field: &Field| Header { name: field.name.masked(view), value: field.value.masked(view) };
        RequestView {
            method: self.method.to_string(),
            url: self.address.masked(view),
            headers: self.headers.iter().map(header).collect(),
            body: self.body.as_ref().map(|body| body.text.masked(view)),
        }
    }

    pub fn size(&self) -> usize {
        self.body.as_ref().map_or(0, |body| body.text.expose().len())
    }

    /// Adds what the plan composed or derived to what the redactor looks for.
    pub fn add_needles(&self, needles: &mut Needles) {
        let headers = self.headers.iter().flat_map(|field| [&field.name, &field.value]);
        let texts = headers.chain(&self.sources).chain(self.body.as_ref().map(|body| &body.text));
        texts.for_each(|text| needles.add_masked(text));
        self.address.add_needles(needles);
    }

    /// `None` only if the findings hold a reason not to send.
    pub fn plan(&self) -> Option<Plan> {
        let body = self.body.as_ref().map(|body| &body.text);
        Some(Plan {
            method: self.method.clone(),
            url: self.address.parsed.clone()?,
            headers: self.headers.iter().map(Field::plan).collect::<Option<_>>()?,
            body: body.map(|text| wiped_bytes(text.expose().into())).unwrap_or_default(),
            body_is_private: body.is_some_and(Resolved::has_masked),
            settings: self.settings,
        })
    }
}

/// Bytes that are wiped when the HTTP library lets go of them.
fn wiped_bytes(secret: Secret) -> Bytes {
    struct Owner(Secret);
    impl AsRef<[u8]> for Owner {
        fn as_ref(&self) -> &[u8] {
            self.0.expose().as_bytes()
        }
    }
    Bytes::from_owner(Owner(secret))
}

/// Methods are case-sensitive, but nobody who types `get` means another method than GET.
fn method(typed: &str) -> Method {
    let known = [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::HEAD, Method::OPTIONS];
    let known = known.into_iter().find(|method| method.as_str().eq_ignore_ascii_case(typed));
    known.or_else(|| typed.parse().ok()).unwrap_or_default()
}

/// The one reason that an execution gives for not sending.
pub(super) fn blocker(findings: &Findings, unresolved: &[Unresolved]) -> Option<Notice> {
    let missing = unresolved.first().map(|first| {
        let more = match unresolved.len() - 1 {
            0 => String::new(),
            1 => " One more name is unresolved.".into(),
            count => format!(" {count} more names are unresolved."),
        };
        let Unresolved { name, used_in, hint, .. } = first;
        let message = format!("`{{{{{name}}}}}` in the {} is unresolved. {hint}{more}", used_in.join(" and "));
        Notice::new(Code::UnresolvedVariable, message).naming(unresolved.iter().map(|it| it.name.as_str()))
    });
    findings.errors.iter().chain(&missing).min_by_key(|notice| notice.code).cloned()
}
