//! Builds the URL from its text, its path rows and its query rows.

use percent_encoding::percent_decode_str;
use url::Url;

use crate::{
    engine::{
        bound,
        redact::Needles,
        resolve::{Context, Escape, Expansion, Findings, Resolved, SpanKind, View},
    },
    model::{Code, Notice, Request, Row, credentials, limits},
};

/// A URL in parts. The masked view is built from these, never by parsing masked text. Each part keeps its own
/// delimiter, so a secret that holds a whole URL joins back into one mask.
pub(in crate::engine) struct Address {
    /// With its `://`.
    scheme: Resolved,
    userinfo: Option<Resolved>,
    /// With its port.
    host: Resolved,
    path: Resolved,
    query: Option<Resolved>,
    /// Without the user and password, which go out as Basic auth.
    pub parsed: Option<Url>,
}

impl Address {
    pub fn expand(request: &Request, expansion: &mut Expansion) -> Self {
        expansion.place = "url";
        let mut address =
            Self::split(&expand_text(&request.url, &request.path, expansion).trimmed());
        expansion.place = "query";
        for row in request.query.iter().filter(|row| row.is_live()) {
            write_row(
                row,
                address.query.get_or_insert_default(),
                Escape::Query,
                expansion,
            );
        }
        address
    }

    /// A URL with no rows beside it, parsed.
    pub fn of(typed: &str, expansion: &mut Expansion) -> Self {
        let mut address = Self::split(&expand_text(typed, &[], expansion).trimmed());
        address.check_bound_secrets(&mut expansion.findings);
        address.parse(&mut expansion.findings);
        address
    }

    /// Where a URL leads, whatever its path and query hold.
    pub fn origin_of(typed: &str, expansion: &mut Expansion) -> Option<url::Origin> {
        let whole = Self::split(&expand_text(typed, &[], expansion).trimmed());
        let mut address = Self {
            path: Resolved::default(),
            query: None,
            ..whole
        };
        address.parse(&mut expansion.findings);
        address.parsed.map(|url| url.origin())
    }

    pub fn parts(&self) -> impl Iterator<Item = &Resolved> {
        [
            Some(&self.scheme),
            self.userinfo.as_ref(),
            Some(&self.host),
            Some(&self.path),
            self.query.as_ref(),
        ]
        .into_iter()
        .flatten()
    }

    /// A user and password count as auth.
    pub fn check_bound_secrets(&self, findings: &mut Findings) {
        [&self.scheme, &self.host]
            .into_iter()
            .for_each(|part| bound::forbid(part, "a host name", findings));
        bound::require_anywhere(&self.path, "the path", findings);
        self.query
            .iter()
            .for_each(|query| bound::require_anywhere(query, "the query", findings));
    }

    fn split(whole: &Resolved) -> Self {
        let text = whole.expose();
        let is_scheme = |at: &usize| !text[..*at].contains(['/', '?', '#']);
        let start = text.find("://").filter(is_scheme).map_or(0, |at| at + 3);
        let find = |from: usize, marks: &[char]| {
            text[from..].find(marks).map_or(text.len(), |at| from + at)
        };
        let path_start = find(start, &['/', '?', '#']);
        let (path_end, end) = (find(path_start, &['?', '#']), find(path_start, &['#']));
        let at_sign = text[start..path_start].rfind('@').map(|at| start + at);
        let host_start = at_sign.map_or(start, |at| at + 1);
        let escaped = |range, escape| {
            let mut part = Resolved::default();
            part.push_escaped(&whole.slice(range), escape);
            part
        };
        let unknown_start = whole
            .spans()
            .first()
            .is_some_and(|span| span.range.start == 0)
            && !whole.is_complete();
        Self {
            scheme: if start == 0 && !unknown_start {
                "http://".into()
            } else {
                whole.slice(0..start)
            },
            userinfo: at_sign.map(|at| {
                let userinfo = whole.slice(start..host_start);
                userinfo.conceal(text[start..at].find(':').map(|colon| colon + 1..at - start))
            }),
            host: whole.slice(host_start..path_start),
            path: if path_start < text.len() {
                escaped(path_start..path_end, Escape::Path)
            } else {
                "".into()
            },
            query: (path_end < end).then(|| escaped(path_end..end, Escape::Query)),
            parsed: None,
        }
    }

    pub fn add_query(&mut self, name: &Resolved, value: &Resolved) {
        let query = self.query.get_or_insert_default();
        separate(query, Escape::Query);
        query.push_escaped(name, Escape::Component);
        query.push_str("=");
        query.push_escaped(value, Escape::Component);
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
        Some(Resolved::derived(text, &[userinfo]))
    }

    fn joined(&self, with_userinfo: bool) -> Resolved {
        let userinfo = self.userinfo.as_ref().filter(|_| with_userinfo);
        let mut whole = Resolved::default();
        let parts = [
            Some(&self.scheme),
            userinfo,
            Some(&self.host),
            Some(&self.path),
            self.query.as_ref(),
        ];
        parts
            .into_iter()
            .flatten()
            .for_each(|part| whole.push(part));
        whole
    }

    pub fn parse(&mut self, findings: &mut Findings) {
        let (whole, host) = (self.joined(false), self.host.expose());
        if !self.scheme.is_complete() || !self.host.is_complete() {
            return;
        }
        let scheme = self.scheme.expose().to_ascii_lowercase();
        let parsed = match () {
            () if scheme != "http://" && scheme != "https://" => {
                Err("it must start with http:// or https://".into())
            }
            () if host.is_empty() => Err("it has no host".into()),
            // The parser would drop these, or read the rest of the host as a path.
            () if host.contains(['\t', '\r', '\n', '\\']) => {
                Err("its host holds a line break, tab or backslash".into())
            }
            () if whole.expose().len() > limits::URL => {
                Err(format!("it is longer than {} bytes", limits::URL))
            }
            () => Url::parse(whole.expose()).map_err(|error| error.to_string()),
        };
        match parsed {
            Ok(url) if url.as_str().parse::<http::Uri>().is_ok() => self.parsed = Some(url),
            Ok(_) => findings.fail(invalid(
                "it holds a character that HTTP does not allow there",
            )),
            Err(cause) => findings.fail(invalid(&cause)),
        }
    }

    pub fn masked(&self, view: View) -> String {
        let whole = self.joined(true);
        match &self.parsed {
            Some(url) if whole.spans().is_empty() && self.userinfo.is_none() => url.to_string(),
            _ => whole.masked(view),
        }
    }

    /// A server sees a URL in parts, and may repeat one of them alone.
    pub fn add_needles(&self, needles: &mut Needles) {
        needles.add_masked(&self.joined(true));
        for part in [
            Some(&self.path),
            self.query.as_ref(),
            self.userinfo.as_ref(),
        ]
        .into_iter()
        .flatten()
        {
            for (text, _) in part.masked_runs() {
                needles.add_credential(text.trim_matches(['/', '?', '@']));
            }
        }
        // The parser lowercases the host, and errors and redirects repeat it so.
        for span in self
            .host
            .spans()
            .iter()
            .filter(|span| matches!(span.kind, SpanKind::Secret(_)))
        {
            needles.add_derived(&self.host.expose()[span.range.clone()].to_ascii_lowercase());
        }
        if let Some((_, password)) = self
            .login()
            .as_ref()
            .and_then(|login| login.expose().split_once(':'))
        {
            needles.add_credential(password);
        }
    }
}

fn invalid(cause: &str) -> Notice {
    Notice::new(Code::InvalidUrl, format!("The URL is not valid: {cause}."))
}

fn expand_text(url: &str, path_rows: &[Row], expansion: &mut Expansion) -> Resolved {
    // A fragment is never sent, so the names in it are not used.
    let typed = url.split('#').next().unwrap_or_default();
    let (mut out, mut context, mut done) = (Resolved::default(), Context::UrlPath, 0);
    if let Some(password) = credentials::in_url(typed) {
        // A value here is data: a `/` or `@` in it must not move the host.
        expansion.write(&typed[..password.start], &mut context, &mut out);
        expansion.write(&typed[password.clone()], &mut Context::UrlQuery, &mut out);
        done = password.end;
    }
    let rows: std::collections::HashMap<_, _> = path_rows
        .iter()
        .rev()
        .filter(|row| row.enabled)
        .map(|row| (row.name.trim_start_matches(':'), row))
        .collect();
    let path = &typed[..typed.find('?').unwrap_or(typed.len())];
    for (at, _) in path.match_indices("/:").filter(|_| !rows.is_empty()) {
        let segment = path[at + 2..].split('/').next().unwrap_or_default();
        // `:id.json` is filled by the row `id`, unless a row has the whole name.
        let mut names = [segment, segment.split('.').next().unwrap_or_default()].into_iter();
        let Some((name, row)) = names
            .find_map(|name| rows.get_key_value(name))
            .filter(|_| at >= done)
        else {
            continue;
        };
        expansion.write(&typed[done..=at], &mut context, &mut out);
        expansion.place = "path";
        let value = expansion.text(&row.value);
        if name.len() == segment.len() && matches!(value.expose(), "." | "..") {
            expansion.findings.fail(invalid(&format!(
                "the path row `{name}` is `.` or `..`, which would change the path"
            )));
        }
        out.push_escaped(
            &value,
            if row.encode {
                Escape::Component
            } else {
                Escape::None
            },
        );
        expansion.place = "url";
        done = at + 2 + name.len();
    }
    expansion.write(&typed[done..], &mut context, &mut out);
    out
}

/// Starts a new pair. A query, unlike a form, begins with `?`.
fn separate(out: &mut Resolved, as_typed: Escape) {
    match out.expose() {
        "" if as_typed == Escape::Query => out.push_str("?"),
        "" | "?" => {}
        text if text.ends_with('&')
            && out
                .spans()
                .last()
                .is_none_or(|span| span.range.end != text.len()) => {}
        _ => out.push_str("&"),
    }
}

/// Adds `name=value` to a query or a form. `as_typed` is how a row with `encode: false` is written.
pub(super) fn write_row(
    row: &Row,
    out: &mut Resolved,
    as_typed: Escape,
    expansion: &mut Expansion,
) {
    let escape = if row.encode {
        Escape::Component
    } else {
        as_typed
    };
    separate(out, as_typed);
    out.push_escaped(&expansion.text(&row.name), escape);
    if row.encode || !row.value.is_empty() {
        out.push_str("=");
        out.push_escaped(&expansion.text(&row.value), escape);
    }
}
