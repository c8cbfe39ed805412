//! The rules for bound secrets: where they may stand, where they may go, and who may not read them.

use url::Url;

use super::{
    Secret,
    redact::{Finder, Needles},
    resolve::{Findings, Resolved, Resolver, View},
    response::Response,
};
use crate::model::{Binding, Code, Notice};

/// `rule` finishes the sentence "`name` is a bound secret, and…".
pub(super) fn refusal(binding: &Binding, rule: &str) -> Notice {
    Notice::new(
        Code::HostNotAllowed,
        format!("`{}` is a bound secret, and {rule}.", binding.name),
    )
    .naming([&binding.name])
}

/// For a place where no bound secret may stand.
pub(super) fn forbid(text: &Resolved, place: &str, findings: &mut Findings) {
    text.bindings()
        .for_each(|binding| findings.fail(refusal(binding, &format!("never stands in {place}"))));
}

/// For the path, the query and the body.
pub(super) fn require_anywhere(text: &Resolved, place: &str, findings: &mut Findings) {
    for binding in text.bindings().filter(|binding| !binding.anywhere) {
        findings.fail(refusal(
            binding,
            &format!("stands only in auth and header values, not in {place}, unless it is marked `anywhere`"),
        ));
    }
}

/// How a request reaches its URL.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub url: &'a Url,
    pub verify_tls: bool,
    pub typed_host: bool,
}

impl Route<'_> {
    pub fn check<'b>(self, bindings: impl IntoIterator<Item = &'b Binding>) -> Result<(), Notice> {
        bindings.into_iter().try_for_each(|binding| match () {
            () if !binding.allows(self.url) => Err(refusal(
                binding,
                &format!("goes only to {}", binding.hosts.join(", ")),
            )),
            () if !self.verify_tls => Err(refusal(binding, "goes only where TLS is verified")),
            () if self.typed_host => Err(refusal(binding, "never goes with a typed Host header")),
            () => Ok(()),
        })
    }
}

/// The text of every bound secret in reach of an execution, used or not.
#[derive(Default)]
pub(super) struct Bound(Vec<(Secret, Vec<Binding>)>);

impl Bound {
    pub fn add(&mut self, text: &str, bindings: &[Binding]) {
        if !bindings.is_empty()
            && !self
                .0
                .iter()
                .any(|(known, bound)| known.expose() == text && bound == bindings)
        {
            self.0.push((text.into(), bindings.to_vec()));
        }
    }

    pub fn add_definitions(&mut self, resolver: &Resolver) {
        for definition in resolver.definitions() {
            self.add(definition.text().unwrap_or_default(), &definition.bindings);
        }
    }

    /// What a plan composed or derived from bound secrets.
    pub fn add_spans(&mut self, text: &Resolved) {
        for (span, taint) in text.secret_spans() {
            self.add(span, &taint.bindings);
        }
    }

    fn finder<'a>(secrets: impl Iterator<Item = &'a (Secret, Vec<Binding>)>) -> Finder {
        let mut needles = Needles::default();
        secrets.for_each(|(secret, _)| needles.add_secret(secret.expose()));
        needles.build()
    }

    /// Refuses a redirect whose URL would carry a bound secret where it may not go.
    pub fn check_redirect(&self, route: Route, location: &str) -> Result<(), Notice> {
        for entry in &self.0 {
            if let Err(refusal) = route.check(&entry.1) {
                let finder = Self::finder([entry].into_iter());
                if finder.holds_secret(location) || finder.holds_secret(route.url.as_str()) {
                    return Err(Notice {
                        message: format!("A redirect was not followed. {}", refusal.message),
                        ..refusal
                    });
                }
            }
        }
        Ok(())
    }

    pub fn mask_text(&self, text: &str) -> String {
        if self.0.is_empty() {
            text.to_owned()
        } else {
            Self::finder(self.0.iter()).redact(text, View::Reply)
        }
    }

    /// Done before a capture, an assertion, a script or any other search reads the response.
    pub fn mask(&self, response: &mut Response) {
        if !self.0.is_empty() {
            Self::finder(self.0.iter()).mask_in_place(response);
        }
    }
}
