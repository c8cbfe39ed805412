//! A request's URL, in parts.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use url::Url;

use super::{
    caller_paths::has_dot_segment,
    forbid_bound, forbid_bound_unless_anywhere,
    url_text::{Pairs, expand_url},
};
use crate::{
    engine::{
        redact::{KnownSecrets, View},
        variables::{Escape, Expansion, Findings, Place, Resolved},
    },
    model::{Code, Notice, Request, Row, UrlTail, limits},
};

/// The masked view is built from these parts, and never by parsing masked text. Each part keeps its
/// own delimiter, so a secret that holds a whole URL joins back into one mask.
#[derive(Default)]
pub struct Address {
    /// With its `://`.
    scheme: Resolved,
    /// With its `@`.
    userinfo: Option<Resolved>,
    /// With its port.
    host: Resolved,
    path: Resolved,
    /// With its `?`.
    query: Option<Resolved>,
    /// The URL has a query of its own, and rows were added to it.
    pub has_two_queries: bool,
    /// Set by [`Self::parse`]. It has no user and password, which go out as Basic auth. To all that
    /// judges it, `ws` is `http` and `wss` is `https`, so it has the latter.
    pub parsed: Option<Url>,
}

impl Address {
    /// A request's URL with its rows, not yet parsed.
    pub fn of_request(request: &Request, expansion: &mut Expansion) -> Self {
        expansion.enter(Place::Url);
        let mut address = Self::split(&expand_url(&request.url, &request.path, expansion));
        if let Some(tail) = &request.url_tail {
            address.append(tail);
        }
        let has_own_query = address
            .query
            .as_ref()
            .is_some_and(|query| query.masked(View::Reply).starts_with('?'));
        address.has_two_queries = has_own_query && request.query.iter().any(Row::is_live);
        for (index, row) in request.query.iter().enumerate() {
            if row.is_live() {
                expansion.enter(Place::QueryRow(index));
                Pairs::Query.write_row(row, address.query.get_or_insert_default(), expansion);
            }
        }
        address.check_bound_secrets(&mut expansion.findings);
        address
    }

    fn append(&mut self, tail: &UrlTail) {
        if !tail.path.is_empty() {
            let base = self.path.expose().trim_end_matches('/');
            self.path = self.path.slice(0..base.len());
            self.path.push_str(&Escape::Path.apply(&tail.path));
        }
        if let Some(given) = &tail.query {
            let query = self.query.get_or_insert_default();
            Pairs::Query.start_pair(query);
            query.push_str(&Escape::Query.apply(given));
        }
    }

    /// An HTTP URL with no rows beside it, parsed.
    pub fn of_text(typed: &str, expansion: &mut Expansion) -> Self {
        let mut address = Self::split(&expand_url(typed, &[], expansion));
        address.check_bound_secrets(&mut expansion.findings);
        address.parse(&mut expansion.findings);
        if address.is_websocket() {
            expansion.findings.fail(websocket_not_allowed());
        }
        address
    }

    /// Where a URL leads, whatever its path and query hold.
    pub fn origin_of(typed: &str, expansion: &mut Expansion) -> Option<url::Origin> {
        let parsed = Self::origin_alone(typed, expansion).parsed?;
        Some(parsed.origin())
    }

    /// The same, as a preview would show it.
    pub fn masked_origin_of(typed: &str, expansion: &mut Expansion) -> Option<String> {
        let origin = Self::origin_alone(typed, expansion);
        origin.parsed.as_ref()?;
        Some(origin.masked(View::Reply).trim_end_matches('/').to_owned())
    }

    fn origin_alone(typed: &str, expansion: &mut Expansion) -> Self {
        let Self { scheme, host, .. } = Self::split(&expand_url(typed, &[], expansion));
        let mut origin = Self {
            scheme,
            host,
            ..Self::default()
        };
        origin.parse(&mut expansion.findings);
        origin
    }

    fn split(url: &Resolved) -> Self {
        let text = url.expose();
        let find_from = |start: usize, marks: &[char]| match text[start..].find(marks) {
            Some(offset) => start + offset,
            None => text.len(),
        };
        let authority_start = match text.find("://") {
            Some(position) if !text[..position].contains(['/', '?', '#']) => position + 3,
            _ => 0,
        };
        let path_start = find_from(authority_start, &['/', '?', '#']);
        let query_start = find_from(path_start, &['?', '#']);
        let end = find_from(path_start, &['#']);
        let host_start = match text[authority_start..path_start].rfind('@') {
            Some(offset) => authority_start + offset + 1,
            None => authority_start,
        };

        let mut address = Self {
            scheme: url.slice(0..authority_start),
            host: url.slice(host_start..path_start),
            ..Self::default()
        };
        // A name with no value at the start may well stand for a scheme and a host.
        let start_is_unknown = url.starts_with_span() && !url.is_complete();
        if authority_start == 0 && !start_is_unknown {
            address.scheme = "http://".into();
        }
        if host_start > authority_start {
            address.userinfo = Some(conceal_password(&url.slice(authority_start..host_start)));
        }
        if path_start < text.len() {
            address.path = escaped_slice(url, path_start..query_start, Escape::Path);
        }
        if query_start < end {
            address.query = Some(escaped_slice(url, query_start..end, Escape::Query));
        }
        address
    }

    /// A user and password count as auth, so a bound secret may stand there.
    fn check_bound_secrets(&self, findings: &mut Findings) {
        forbid_bound(&self.scheme, "a host name", findings);
        forbid_bound(&self.host, "a host name", findings);
        forbid_bound_unless_anywhere(&self.path, "the path", findings);
        if let Some(query) = &self.query {
            forbid_bound_unless_anywhere(query, "the query", findings);
        }
        // `..` would cut a secret at a `/` in it, and no search finds a part of a secret.
        if self.path.has_masked() && self.has_dot_segment() {
            forbid_bound(&self.path, "a path that has a dot segment", findings);
        }
    }

    pub fn is_websocket(&self) -> bool {
        let scheme = self.scheme.expose();
        scheme.eq_ignore_ascii_case("ws://") || scheme.eq_ignore_ascii_case("wss://")
    }

    pub fn has_dot_segment(&self) -> bool {
        has_dot_segment(self.path.expose())
    }

    pub fn host(&self) -> &Resolved {
        &self.host
    }

    pub fn path(&self) -> &Resolved {
        &self.path
    }

    pub fn query(&self) -> Option<&Resolved> {
        self.query.as_ref()
    }

    /// Writes the path again, under a stricter rule. It must come before [`Self::parse`].
    pub fn escape_path(&mut self, escape: Escape) {
        self.path = escaped_slice(&self.path, 0..self.path.expose().len(), escape);
    }

    pub fn add_query_pair(&mut self, name: &Resolved, value: &Resolved) {
        let query = self.query.get_or_insert_default();
        Pairs::Query.start_pair(query);
        query.push_escaped(name, Escape::Component);
        query.push_str("=");
        query.push_escaped(value, Escape::Component);
    }

    /// Sets `parsed`, or reports why it cannot. It says nothing of a host that is unresolved.
    pub fn parse(&mut self, findings: &mut Findings) {
        if !self.scheme.is_complete() || !self.host.is_complete() {
            return;
        }
        match self.to_url() {
            Ok(url) => self.parsed = Some(url),
            Err(fault) => findings.fail(invalid_url(&fault.to_string())),
        }
    }

    fn to_url(&self) -> Result<Url, UrlFault> {
        let scheme = match self.scheme.expose().to_ascii_lowercase().as_str() {
            "http://" | "ws://" => Resolved::from("http://"),
            "https://" | "wss://" => Resolved::from("https://"),
            _ => return Err(UrlFault::Scheme),
        };
        if self.host.expose().is_empty() {
            return Err(UrlFault::NoHost);
        }
        // The parser would drop these, or read the rest of the host as a path.
        if self.host.expose().contains(['\t', '\r', '\n', '\\']) {
            return Err(UrlFault::BrokenHost);
        }
        let text = join(
            [&scheme, &self.host, &self.path]
                .into_iter()
                .chain(&self.query),
        );
        if text.expose().len() > limits::URL {
            return Err(UrlFault::TooLong);
        }
        let url = Url::parse(text.expose())?;
        if url.as_str().parse::<http::Uri>().is_err() {
            return Err(UrlFault::NotForHttp);
        }
        Ok(url)
    }

    /// The parts in their order.
    pub fn parts(&self) -> impl Iterator<Item = &Resolved> {
        std::iter::once(&self.scheme)
            .chain(&self.userinfo)
            .chain([&self.host, &self.path])
            .chain(&self.query)
    }

    /// The user and password, decoded and joined by `:`.
    pub fn login(&self) -> Option<Resolved> {
        let userinfo = self.userinfo.as_ref()?;
        let typed = userinfo
            .expose()
            .strip_suffix('@')
            .filter(|typed| !typed.is_empty())?;
        let mut text = percent_decode_str(typed).decode_utf8_lossy().into_owned();
        if !typed.contains(':') {
            text.push(':');
        }
        Some(Resolved::derived(text, userinfo))
    }

    /// The origin and the path, with placeholders for secrets.
    pub fn portable_without_query(&self) -> String {
        match &self.parsed {
            Some(url)
                if !self.is_websocket() && !self.parts_before_query().any(Resolved::has_masked) =>
            {
                url[..url::Position::AfterPath].to_owned()
            }
            _ => join(self.parts_before_query()).masked(View::Portable),
        }
    }

    fn parts_before_query(&self) -> impl Iterator<Item = &Resolved> {
        [&self.scheme, &self.host, &self.path].into_iter()
    }

    pub fn masked(&self, view: View) -> String {
        let whole = join(self.parts());
        match &self.parsed {
            Some(url) if whole.is_plain() && self.userinfo.is_none() => self.with_own_scheme(url),
            _ => whole.masked(view),
        }
    }

    fn with_own_scheme(&self, parsed: &Url) -> String {
        if self.is_websocket() {
            return parsed.as_str().replacen("http", "ws", 1);
        }
        parsed.to_string()
    }

    pub fn add_secrets_to(&self, secrets: &mut KnownSecrets) {
        if !self.parts().any(Resolved::has_masked) {
            return;
        }
        join(self.parts()).add_secrets_to(secrets);
        // A server sees a URL in parts, and may repeat one of them alone.
        for part in self.userinfo.iter().chain([&self.path]).chain(&self.query) {
            for text in part.masked_texts() {
                secrets.add_credential(text.trim_matches(['/', '?', '@']));
            }
        }
        // The parser lowercases the host, and errors and redirects repeat it so.
        for text in self.host.secret_texts() {
            secrets.add_derived(&text.to_ascii_lowercase());
        }
        if let Some(login) = self.login()
            && let Some((_user, password)) = login.expose().split_once(':')
        {
            secrets.add_credential(password);
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum UrlFault {
    #[error("it must start with http://, https://, ws:// or wss://")]
    Scheme,
    #[error("it has no host")]
    NoHost,
    #[error("its host holds a line break, tab or backslash")]
    BrokenHost,
    #[error("it is longer than {} bytes", limits::URL)]
    TooLong,
    #[error("it holds a character that HTTP does not allow there")]
    NotForHttp,
    #[error(transparent)]
    Syntax(#[from] url::ParseError),
}

pub fn websocket_not_allowed() -> Notice {
    invalid_url("only a request's own URL can be a WebSocket")
}

pub(super) fn invalid_url(cause: &str) -> Notice {
    Notice::new(Code::InvalidUrl, format!("The URL is not valid: {cause}."))
}

fn join<'a>(parts: impl Iterator<Item = &'a Resolved>) -> Resolved {
    let mut whole = Resolved::default();
    for part in parts {
        whole.push(part);
    }
    whole
}

fn escaped_slice(url: &Resolved, range: Range<usize>, escape: Escape) -> Resolved {
    let mut part = Resolved::default();
    part.push_escaped(&url.slice(range), escape);
    part
}

/// Takes `user:password@`.
fn conceal_password(userinfo: &Resolved) -> Resolved {
    let text = userinfo.expose();
    let password = text.find(':').map(|colon| colon + 1..text.len() - 1);
    userinfo.conceal(password)
}
