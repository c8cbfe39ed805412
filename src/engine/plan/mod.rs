//! Prepares a request without I/O. Its masked view is the preview and the history snapshot; with nothing wrong it
//! becomes the plan, so what is previewed is what is sent.

mod auth;
mod body;
mod headers;
mod oauth;
mod portable;
mod rules;
mod url;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Method};

use self::{
    auth::{Credentials, Late},
    body::Payload,
    headers::Field,
    url::Address,
};
pub(super) use self::{oauth::TokenSource, rules::Preparation};
use super::{
    Secret, Session,
    assertions::Check,
    bound::{self, Bound, Route},
    cookies,
    redact::Needles,
    resolve::{Expansion, Findings, Resolved, View, add_bindings},
    sign::Signer,
    transport::Signable,
};
use crate::model::{
    Auth, Binding, Code, Header, MASK, Notice, Request, RequestView, Settings, Unresolved,
};

/// A request with its values filled in. It may still hold unresolved names.
pub(super) struct Prepared {
    method: Method,
    address: Address,
    headers: Vec<Field>,
    body: Option<Payload>,
    credentials: Credentials,
    /// The names of the jar's cookies that the first hop carries.
    cookies: Vec<String>,
    pub checks: Vec<Check>,
    /// Those of every secret that it sends.
    pub bindings: Vec<Binding>,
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
    pub signer: Option<Signer>,
    /// A client certificate and its key, in PEM.
    pub identity: Option<Secret>,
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
        Some(Self {
            name: name.try_into().ok()?,
            value,
            private: true,
        })
    }
}

impl Plan {
    pub fn header_map(&self) -> http::HeaderMap {
        self.headers
            .iter()
            .map(|header| (header.name.clone(), header.value.clone()))
            .collect()
    }

    pub fn signable<'a>(&'a self, headers: &'a http::HeaderMap) -> Signable<'a> {
        Signable {
            method: &self.method,
            url: &self.url,
            headers,
            body: &self.body,
        }
    }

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
            body: Bytes::from_owner(zeroize::Zeroizing::new(body.expose().as_bytes().to_vec())),
            body_is_private: true,
            signer: None,
            identity: None,
            settings: Settings {
                follow_redirects: false,
                timeout_ms: 10_000,
                ..Settings::default()
            },
        })
    }

    pub fn route<'a>(&self, url: &'a ::url::Url) -> Route<'a> {
        Route {
            url,
            verify_tls: self.settings.verify_tls,
            typed_host: self.headers.iter().any(|it| it.name == http::header::HOST),
        }
    }
}

impl Prepared {
    fn new(request: &Request, auth: &Auth, session: &Session, expansion: &mut Expansion) -> Self {
        let mut address = Address::expand(request, expansion);
        let mut headers = headers::expand(&request.headers, expansion);
        let body = Payload::expand(&request.body, &session.uploads, expansion);
        let mut credentials = Credentials::expand(request, auth, &headers, expansion);
        let checks = Check::expand(&request.assertions, expansion);

        let findings = &mut expansion.findings;
        // Before an API key joins the query, since auth may stand there.
        address.check_bound_secrets(findings);
        body.iter()
            .flat_map(Payload::texts)
            .for_each(|text| bound::require_anywhere(text, "the body", findings));
        credentials.apply(&mut address, &mut headers);
        headers
            .iter()
            .for_each(|field| bound::forbid(&field.name, "a header's name", findings));
        headers::add_defaults(&mut headers, body.as_ref());
        address.parse(findings);

        let (method, settings) = (method(&request.method), request.settings);
        let (cookies, mut bindings) = (Vec::new(), Vec::new());
        let prepared = Self {
            method,
            address,
            headers,
            body,
            credentials,
            cookies,
            checks,
            bindings: Vec::new(),
            settings,
        };
        add_bindings(&mut bindings, prepared.texts().flat_map(Resolved::bindings));
        if let Some(url) = prepared.url() {
            let route = Route {
                url,
                verify_tls: settings.verify_tls,
                typed_host: headers::has(&prepared.headers, "Host"),
            };
            route
                .check(&bindings)
                .unwrap_or_else(|refusal| findings.fail(refusal));
        }
        Self {
            bindings,
            ..prepared
        }
    }

    /// Every text that goes out, or into what does.
    fn texts(&self) -> impl Iterator<Item = &Resolved> {
        let headers = self
            .headers
            .iter()
            .flat_map(|field| [&field.name, &field.value]);
        headers
            .chain(self.body.iter().flat_map(Payload::texts))
            .chain(self.credentials.texts())
            .chain(self.address.parts())
    }

    pub fn url(&self) -> Option<&::url::Url> {
        self.address.parsed.as_ref()
    }

    pub fn token_source(&self) -> Option<&TokenSource> {
        if let Some(Late::OAuth(source)) = &self.credentials.late {
            Some(source)
        } else {
            None
        }
    }

    pub fn view(&self, view: View) -> RequestView {
        let header = |field: &Field| Header {
            name: field.name.masked(view),
            value: field.value.masked(view),
        };
        let mut headers: Vec<_> = self.headers.iter().map(header).collect();
        headers.extend(self.credentials.late.as_ref().map(Late::header));
        self.show_cookies(&mut headers);
        let body = self.body.as_ref().map(|body| body.masked(view));
        RequestView {
            method: self.method.to_string(),
            url: self.address.masked(view),
            headers,
            body,
        }
    }

    fn show_cookies(&self, headers: &mut Vec<Header>) {
        let typed = self.headers.iter().position(|field| field.is("Cookie"));
        let is_typed = |name: &&String| {
            self.headers
                .iter()
                .any(|it| it.is("Cookie") && cookies::is_typed(it.value.expose(), name))
        };
        let pairs: Vec<_> = self
            .cookies
            .iter()
            .filter(|name| !is_typed(name))
            .map(|name| format!("{name}={MASK}"))
            .collect();
        match typed {
            _ if pairs.is_empty() => {}
            Some(at) => headers[at].value += &format!("; {}", pairs.join("; ")),
            None => headers.push(Header {
                name: "Cookie".into(),
                value: pairs.join("; "),
            }),
        }
    }

    pub fn size(&self) -> usize {
        self.texts().map(|text| text.expose().len()).sum()
    }

    /// Adds what the plan composed or derived to what the redactor looks for.
    pub fn add_needles(&self, needles: &mut Needles, bound: &mut Bound) {
        let headers = self
            .headers
            .iter()
            .flat_map(|field| [&field.name, &field.value]);
        for text in headers
            .chain(self.body.iter().flat_map(Payload::texts))
            .chain(self.credentials.texts())
        {
            needles.add_masked(text);
            bound.add_spans(text);
        }
        self.checks
            .iter()
            .flat_map(Check::texts)
            .for_each(|text| needles.add_masked(text));
        self.address.add_needles(needles);
        self.token_source()
            .into_iter()
            .for_each(|source| source.address.add_needles(needles));
    }

    /// `None` only if the findings hold a reason not to send.
    pub fn plan(&self) -> Option<Plan> {
        Some(Plan {
            method: self.method.clone(),
            url: self.url()?.clone(),
            headers: self
                .headers
                .iter()
                .map(Field::plan)
                .collect::<Option<_>>()?,
            body: self.body.as_ref().map(Payload::bytes).unwrap_or_default(),
            body_is_private: self
                .body
                .iter()
                .flat_map(Payload::texts)
                .any(Resolved::has_masked),
            signer: self.credentials.late.as_ref().and_then(Late::signer),
            identity: self.credentials.identity(),
            settings: self.settings,
        })
    }
}

/// Methods are case-sensitive, but nobody who types `get` means another method than GET.
fn method(typed: &str) -> Method {
    let known = [
        Method::GET,
        Method::POST,
        Method::PUT,
        Method::PATCH,
        Method::DELETE,
        Method::HEAD,
        Method::OPTIONS,
    ];
    let known = known
        .into_iter()
        .find(|method| method.as_str().eq_ignore_ascii_case(typed));
    known.or_else(|| typed.parse().ok()).unwrap_or_default()
}

/// The one reason that an execution gives for not sending.
pub(super) fn blocker(findings: &Findings, unresolved: &[Unresolved]) -> Option<Notice> {
    let missing = unresolved.first().map(|first| {
        let others: Vec<_> = unresolved
            .iter()
            .skip(1)
            .take(5)
            .map(|it| format!("`{}`", it.name))
            .collect();
        let more = match unresolved.len() - 1 - others.len() {
            _ if others.is_empty() => String::new(),
            0 => format!(" Also unresolved: {}.", others.join(", ")),
            rest => format!(" Also unresolved: {} and {rest} more.", others.join(", ")),
        };
        let Unresolved {
            name,
            used_in,
            hint,
            ..
        } = first;
        let message = format!(
            "`{{{{{name}}}}}` in the {} is unresolved. {hint}{more}",
            used_in.join(" and ")
        );
        Notice::new(Code::UnresolvedVariable, message)
            .naming(unresolved.iter().map(|it| it.name.as_str()))
    });
    findings
        .errors
        .iter()
        .chain(&missing)
        .min_by_key(|notice| notice.code)
        .cloned()
}
