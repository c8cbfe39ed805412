//! Single sign-on, against a mock provider. web/e2e/signOn.spec.ts has a real one.

mod accounts;
mod browser;
mod flow;
mod groups;
mod passwords;
mod provider;
mod settings;
mod tokens;

use std::{ops::Deref, sync::Arc};

use self::{
    browser::{Browser, Landing},
    provider::{CLIENT_ID, CLIENT_SECRET, Provider},
};
use crate::support::*;

const EMAIL: &str = "dev@example.test";

/// A world whose server has a provider, and lists the domain example.test.
struct Company {
    world: World,
    provider: Provider,
}

impl Company {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(flags: &[&str]) -> Self {
        let provider = Provider::start();
        let world = World::on(serve(&Home::new(), &provider.issuer, flags));
        let company = Self { world, provider };
        company.list(&["example.test"], &[]);
        company
    }

    fn list(&self, domains: &[&str], groups: &[&str]) {
        let lists = json!({"domains": domains, "groups": groups});
        self.call("PUT /sign-on", lists, 200);
    }

    /// The whole flow, in a new browser. `changes` are laid over the claims of a good ID token.
    fn sign_on(&self, changes: Value) -> Landing {
        let mut browser = Browser::default();
        let asked = browser.start(self, "/");
        browser.come_back(self, &self.provider.consent(&asked, changes))
    }
}

impl Deref for Company {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

fn serve(home: &Arc<Home>, issuer: &str, more_flags: &[&str]) -> Server {
    let flags = ["--oidc-issuer", issuer, "--oidc-client-id", CLIENT_ID];
    let env = [
        ("HUSHPOST_OIDC_CLIENT_SECRET", CLIENT_SECRET),
        ("RUST_LOG", "trace"),
    ];
    Server::start(home, &[&flags, more_flags].concat(), &env)
}
