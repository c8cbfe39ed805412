//! The rules that depend on who asks: confirmation, and what a caller below editor may not change.

use http::Method;

use super::{Prepared, url::Address};
use crate::{
    engine::{
        Keyring, Session, cookies,
        definitions::Viewpoint,
        resolve::{Author, Draws, Expansion, Findings, Resolver},
    },
    model::{Auth, Code, Notice, Request},
};

/// The one way to prepare a request, for a preview, an execution and a script alike.
pub(in crate::engine) struct Preparation<'a> {
    pub keyring: &'a Keyring,
    pub session: &'a Session,
    pub from: Viewpoint<'a>,
    pub draws: &'a Draws,
}

impl Preparation<'_> {
    pub fn resolve<T>(&self, work: impl FnOnce(&Resolver) -> T) -> T {
        let mut definitions = self.session.definitions(self.keyring, &self.from);
        work(&Resolver::new(&mut definitions, self.draws.clone()))
    }

    pub fn prepare(
        &self,
        resolver: &Resolver,
        request: &Request,
        auth: &Auth,
    ) -> (Prepared, Findings) {
        let mut expansion = Expansion::new(resolver);
        let mut prepared = Prepared::new(request, auth, self.session, &mut expansion);
        let mut findings = expansion.findings;
        if self.session.restricted {
            self.check_origins(resolver, request, auth, &prepared, &mut findings);
        }
        let reads = [Method::GET, Method::HEAD, Method::OPTIONS].contains(&prepared.method);
        if let Some(environment) = self
            .session
            .tree
            .protected(self.from.environments)
            .filter(|_| !reads && !self.session.confirm)
        {
            let message = format!(
                "{} is protected, so a {} needs confirmation.",
                environment.fields.name, prepared.method
            );
            findings.fail(Notice::new(Code::ConfirmationRequired, message));
        }
        if let Some(url) = prepared.url().filter(|_| request.settings.use_cookies) {
            let jar = cookies::matching(
                &self.session.outputs,
                self.keyring,
                self.from.environments,
                url,
            );
            prepared.cookies = jar.iter().map(|cookie| cookie.name().to_owned()).collect();
        }
        (prepared, findings)
    }

    /// Compares where the request and its token call go with where they would go without the caller's values.
    fn check_origins(
        &self,
        resolver: &Resolver,
        request: &Request,
        auth: &Auth,
        prepared: &Prepared,
        findings: &mut Findings,
    ) {
        let supplied = |author| matches!(author, Author::Caller | Author::Data);
        let names: Vec<_> = resolver
            .used(findings)
            .filter(|(it, _)| supplied(it.author))
            .map(|(it, _)| it.name)
            .collect();
        if names.is_empty() {
            return;
        }
        let mut definitions = self.session.definitions(self.keyring, &self.from);
        definitions.retain(|definition| !supplied(definition.author));
        let saved = Resolver::new(&mut definitions, self.draws.clone());
        let mut destinations = vec![(request.url.as_str(), prepared.url())];
        if let (Auth::Oauth2(oauth), Some(source)) = (auth, prepared.token_source()) {
            destinations.push((&oauth.token_url, source.address.parsed.as_ref()));
        }
        for (typed, actual) in destinations {
            if actual.is_some_and(|url| {
                Some(url.origin()) != Address::origin_of(typed, &mut Expansion::new(&saved))
            }) {
                let message = "Below the editor role, an override, a data row or an output set by hand cannot change a request's origin.";
                findings
                    .fail(Notice::new(Code::HostNotAllowed, message).naming(names.iter().copied()));
            }
        }
    }
}
