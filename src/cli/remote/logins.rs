//! The tokens that `hushpost login` keeps: a private file for each server.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use url::{Position, Url};
use zeroize::Zeroizing;

use super::parse_web_url;
use crate::{
    cli::{data_dir::read_variable, files},
    model::percent,
};

const CONFIG_DIR: &str = "HUSHPOST_CONFIG_DIR";

pub struct Logins {
    /// `None` for a user who has no home directory.
    directory: Option<PathBuf>,
}

/// A server's URL in one spelling, with no user, password, query or last slash.
pub fn server_name(url: &Url) -> String {
    let place = &url[Position::BeforeHost..Position::AfterPath];
    format!("{}://{}", url.scheme(), place.trim_end_matches('/'))
}

impl Logins {
    pub fn of_user() -> Self {
        let directory = match read_variable(CONFIG_DIR) {
            Some(given) => Some(PathBuf::from(given.as_str())),
            None => dirs::config_dir().map(|usual| usual.join("hushpost")),
        };
        Self { directory }
    }

    /// The server that commands call unless they are given one.
    pub fn default_server(&self) -> anyhow::Result<Option<Url>> {
        let Ok(file) = self.default_server_file() else {
            return Ok(None);
        };
        let Some(text) = read_if_there(&file)? else {
            return Ok(None);
        };
        let url = parse_web_url(&text).with_context(|| file.display().to_string())?;
        Ok(Some(url))
    }

    pub fn token(&self, server: &Url) -> anyhow::Result<Option<Zeroizing<String>>> {
        match self.token_file(server) {
            Ok(file) => read_if_there(&file),
            Err(_) => Ok(None),
        }
    }

    /// Keeps the token, and makes its server the default.
    pub fn save(&self, server: &Url, token: &str) -> anyhow::Result<()> {
        write(&self.token_file(server)?, token)?;
        write(&self.default_server_file()?, &server_name(server))
    }

    /// No other server becomes the default, since commands would then go there unasked.
    pub fn forget(&self, server: &Url) -> anyhow::Result<()> {
        remove(&self.token_file(server)?)?;

        let default = self.default_server()?;
        if default.is_some_and(|default| server_name(&default) == server_name(server)) {
            remove(&self.default_server_file()?)?;
        }
        Ok(())
    }

    /// Creates the folder, so that nobody approves a token that cannot be kept.
    pub fn prepare(&self) -> anyhow::Result<()> {
        let directory = self.directory()?;
        files::create_private_directory(directory)
            .with_context(|| format!("cannot create {}", directory.display()))
    }

    fn directory(&self) -> anyhow::Result<&Path> {
        let directory = self.directory.as_deref();
        directory.with_context(|| format!("you have no config folder. Set {CONFIG_DIR} to one"))
    }

    fn default_server_file(&self) -> anyhow::Result<PathBuf> {
        Ok(self.directory()?.join("server"))
    }

    fn token_file(&self, server: &Url) -> anyhow::Result<PathBuf> {
        let name = percent::encode(&server_name(server));
        Ok(self.directory()?.join(format!("{name}.token")))
    }
}

fn read_if_there(file: &Path) -> anyhow::Result<Option<Zeroizing<String>>> {
    match fs::read_to_string(file).map(Zeroizing::new) {
        Ok(text) => Ok(Some(Zeroizing::new(text.trim().to_owned()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", file.display())),
    }
}

fn write(file: &Path, line: &str) -> anyhow::Result<()> {
    files::write_private(file, line).with_context(|| format!("cannot write {}", file.display()))
}

fn remove(file: &Path) -> anyhow::Result<()> {
    fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))
}
