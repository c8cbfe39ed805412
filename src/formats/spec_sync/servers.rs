//! The fields that say where requests and their credentials go. A document never changes one by itself.

use std::collections::HashSet;

use crate::{
    formats::{
        lenient::{list, word},
        snapshot::{Difference, Entry, Snapshot, member},
    },
    model::template::{placeholder, placeholder_names},
};

const BASE_URL: &str = "baseUrl";
const OAUTH_URLS: [&str; 2] = ["tokenUrl", "authUrl"];

pub fn base_url(entry: &Entry) -> Option<&str> {
    let mut variables = entry.variables().iter();
    let variable = variables.find(|variable| variable["name"] == BASE_URL)?;
    variable["value"].as_str()
}

/// Each place that a thing sends to by its own say, as a text to show.
pub fn addresses(entry: &Entry) -> Vec<String> {
    let oauth_urls = OAUTH_URLS.map(|name| entry.fields["auth"][name].as_str());
    let urls = oauth_urls.into_iter().chain([base_url(entry)]).flatten();

    let mut addresses = Vec::new();
    for url in urls {
        let mut address = url.to_owned();
        for variable in entry.variables() {
            let placeholder = placeholder(word(&variable["name"]));
            if url.contains(&placeholder) {
                address += &format!(", where {placeholder} is {}", word(&variable["value"]));
            }
        }
        addresses.push(address);
    }
    addresses
}

pub struct Servers {
    /// Those of the project.
    known: HashSet<String>,
    /// The variables that an address on either side is made of, in lower case.
    variables: HashSet<String>,
}

impl Servers {
    pub fn new(spec: &Snapshot, project: &Snapshot) -> Self {
        let known: HashSet<String> = project.things.values().flat_map(addresses).collect();
        let of_spec: Vec<String> = spec.things.values().flat_map(addresses).collect();

        let used = known
            .iter()
            .chain(&of_spec)
            .flat_map(|address| placeholder_names(address));
        let variables = used
            .chain([BASE_URL])
            .map(str::to_ascii_lowercase)
            .collect();
        Self { known, variables }
    }

    /// Whether a new thing would send somewhere that nothing in the project does yet.
    pub fn is_new_destination(&self, entry: &Entry) -> bool {
        let mut variables = entry.variables().iter();
        let steers = variables.any(|variable| self.is_part_of_an_address(word(&variable["name"])));
        let addresses = addresses(entry);

        (steers && addresses.is_empty())
            || addresses
                .iter()
                .any(|address| !self.known.contains(address))
    }

    pub fn would_redirect(&self, difference: &Difference) -> bool {
        let incoming = difference.source;
        match difference.steps()[..] {
            [member::VARIABLES, name] | [member::VARIABLES, name, "value"] => {
                self.is_part_of_an_address(name)
            }
            ["auth", name] => OAUTH_URLS.contains(&name),
            ["auth"] => incoming.is_some_and(|auth| auth["type"] == "oauth2"),
            ["headers"] => incoming
                .map(list)
                .unwrap_or_default()
                .iter()
                .any(|row| is_host(word(&row["name"]))),
            ["headers", name] | ["headers", name, "value" | "enabled"] => is_host(name),
            _ => false,
        }
    }

    fn is_part_of_an_address(&self, variable: &str) -> bool {
        self.variables.contains(&variable.to_ascii_lowercase())
    }
}

fn is_host(header: &str) -> bool {
    header.eq_ignore_ascii_case("host")
}
