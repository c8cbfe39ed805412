//! The files of a run, each of which is on the disk or at a URL.

use std::{collections::HashMap, path::Path};

use anyhow::Context;
use url::Url;

use crate::{cli::files, engine::Engine, model::Settings};

#[derive(Default)]
pub struct Sources {
    /// By URL, as it was typed.
    fetched: HashMap<String, Vec<u8>>,
}

impl Sources {
    /// Fetches those of the locations that are URLs.
    pub async fn fetch(
        locations: &[&str],
        engine: &Engine,
        settings: Settings,
    ) -> anyhow::Result<Self> {
        let mut sources = Self::default();
        for &location in locations.iter().filter(|location| is_url(location)) {
            let url = Url::parse(location).context("a URL that was given is not valid")?;
            let fetching = engine.fetch_file(url, settings).await;
            let content = fetching.with_context(|| format!("cannot fetch {}", label(location)))?;
            sources.fetched.insert(location.to_owned(), content);
        }
        Ok(sources)
    }

    pub fn read(&self, location: &str) -> anyhow::Result<Vec<u8>> {
        match self.fetched.get(location) {
            Some(content) => Ok(content.clone()),
            None => files::read(Path::new(location)),
        }
    }
}

pub fn is_url(location: &str) -> bool {
    let scheme = location
        .split_once("://")
        .map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

/// What a message calls a file. A URL's login and query may be credentials, and are left out.
pub fn label(location: &str) -> String {
    match Url::parse(location) {
        Ok(url) if is_url(location) => url.origin().ascii_serialization() + url.path(),
        _ => location.to_owned(),
    }
}
