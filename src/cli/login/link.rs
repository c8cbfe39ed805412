//! The link that a person opens to approve a login. web/src/session/terminalLink.ts reads it.

use std::{
    env,
    io::{self, IsTerminal},
};

use url::Url;

use crate::{
    cli::{output::tell, remote::logins::server_name},
    model::percent,
    service::identity::credentials,
};

pub const PAGE: &str = "/login";

pub struct Link {
    url: String,
    /// The start of the hash. The page shows it too, so a person can tell that it is about this login.
    code: String,
}

impl Link {
    pub fn new(server: &Url, token: &str) -> Self {
        let hash = hex::encode(credentials::hash(token));
        let machine = percent::encode(&machine_name());
        Self {
            url: format!(
                "{}{PAGE}#hash={hash}&machine={machine}",
                server_name(server)
            ),
            code: format!("{}-{}", &hash[..4], &hash[4..8]).to_uppercase(),
        }
    }

    pub fn print(&self) {
        let Self { url, code } = self;
        tell(&format!(
            "Open this link in a browser, on any machine:\n\n  {url}\n\n\
             Approve there if the page shows the code {code}. Waiting…"
        ));
    }

    /// Only for a person at this machine's own screen. If it fails, they have the printed link.
    pub fn open_in_browser(&self) {
        let is_over_ssh = env::var_os("SSH_CONNECTION").is_some();
        if io::stderr().is_terminal() && !is_over_ssh {
            open::that_detached(&self.url).ok();
        }
    }
}

#[cfg(unix)]
fn machine_name() -> String {
    let system = rustix::system::uname();
    system.nodename().to_string_lossy().into_owned()
}

#[cfg(not(unix))]
fn machine_name() -> String {
    env::var("COMPUTERNAME").unwrap_or_default()
}
