//! What is to be imported.

use std::path::Path;

use crate::cli::{file_tree, files, remote::parse_web_url};

pub struct Source {
    /// Empty for a URL, which the server fetches under its egress rules.
    pub content: Vec<u8>,
    pub url: Option<String>,
    /// For messages. Of a URL it is only the origin, since the rest may hold a credential.
    pub name: String,
}

impl Source {
    pub fn read(given: &Path) -> anyhow::Result<Self> {
        if let Ok(url) = parse_web_url(&given.to_string_lossy()) {
            return Ok(Self {
                content: Vec::new(),
                name: url.origin().ascii_serialization(),
                url: Some(url.into()),
            });
        }

        let content = if given.is_dir() {
            file_tree::read_packed(given)?
        } else {
            files::read(given)?
        };
        Ok(Self {
            content,
            url: None,
            name: given.display().to_string(),
        })
    }
}
