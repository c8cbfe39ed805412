//! A host that the team has written down, in a variable or in a script.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

/// A host after `http://` or `https://`, or at the start of a string, with its port.
static IN_SOURCE: LazyLock<Regex> = LazyLock::new(|| {
    let host = r"(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d+)?";
    Regex::new(&format!(r#"(https?://{host})|["'`]({host})["'`/]"#)).expect("a valid pattern")
});

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Destination {
    /// `None` if the text gave no scheme, so that either one fits.
    scheme: Option<String>,
    host: String,
    /// `None` for the scheme's usual port.
    port: Option<u16>,
}

impl Destination {
    /// Reads a URL, or a host with no scheme.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let has_scheme = text.contains("://");
        let url: Url = if has_scheme {
            text.parse().ok()?
        } else {
            format!("https://{text}").parse().ok()?
        };
        Some(Self {
            scheme: has_scheme.then(|| url.scheme().to_owned()),
            host: url.host_str()?.to_owned(),
            port: url.port(),
        })
    }

    /// The hosts that a script's source spells.
    pub fn in_source(source: &str) -> impl Iterator<Item = Self> {
        IN_SOURCE.captures_iter(source).filter_map(|groups| {
            if let Some(url) = groups.get(1) {
                return Self::parse(url.as_str());
            }
            // A string of one word is far more often a variable's name than a host.
            let bare_host = groups.get(2)?.as_str();
            bare_host
                .contains(['.', ':'])
                .then(|| Self::parse(bare_host))?
        })
    }

    pub fn covers(&self, url: &Url) -> bool {
        let scheme_fits = self
            .scheme
            .as_ref()
            .is_none_or(|scheme| scheme == url.scheme());
        let port_fits = match self.port {
            Some(port) => url.port_or_known_default() == Some(port),
            None => url.port().is_none(),
        };
        scheme_fits && port_fits && url.host_str() == Some(&self.host)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source_allows(source: &str, url: &str) -> bool {
        let url = url.parse().unwrap();
        Destination::in_source(source).any(|destination| destination.covers(&url))
    }

    #[test]
    fn a_url_in_a_source_allows_its_own_origin_only() {
        let source = r#"pm.sendRequest("https://auth.example.test/token")"#;
        assert!(source_allows(source, "https://auth.example.test/other"));
        assert!(!source_allows(source, "http://auth.example.test"));
        assert!(!source_allows(source, "https://auth.example.test:8443"));
        assert!(!source_allows(source, "https://example.test"));
    }

    #[test]
    fn a_host_in_a_string_allows_either_scheme() {
        let source = "const host = '127.0.0.1:8080';";
        assert!(source_allows(source, "http://127.0.0.1:8080"));
        assert!(source_allows(source, "https://127.0.0.1:8080"));
        assert!(!source_allows(source, "http://127.0.0.1:808"));
    }

    #[test]
    fn code_and_names_are_no_hosts() {
        let source = r#"pm.info.iteration + pm.variables.get("base")"#;
        assert!(!source_allows(source, "https://pm.info"));
        assert!(!source_allows(source, "http://base"));
    }
}
