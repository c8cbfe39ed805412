//! The headers that are about one connection, and that no proxy passes on (RFC 9110, 7.6.1).

use crate::model::Header;

const ALWAYS: [&str; 9] = [
    "connection",
    "keep-alive",
    "proxy-connection",
    "proxy-authenticate",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

pub struct HopByHop {
    /// Those that `Connection` lists.
    named: Vec<String>,
}

impl HopByHop {
    pub fn among(headers: &[Header]) -> Self {
        let lists = headers
            .iter()
            .filter(|header| header.name.eq_ignore_ascii_case("connection"));
        let names = lists.flat_map(|header| header.value.split(','));
        Self {
            named: names.map(|name| name.trim().to_owned()).collect(),
        }
    }

    pub fn includes(&self, name: &str) -> bool {
        let mut all = ALWAYS
            .into_iter()
            .chain(self.named.iter().map(String::as_str));
        all.any(|known| known.eq_ignore_ascii_case(name))
    }
}
