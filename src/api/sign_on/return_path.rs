//! The page of this server that a sign-on ends on.

use url::{Position, Url};

/// It has to fit in a cookie.
const LONGEST: usize = 1000;

/// Never called. A path is resolved against it, as a browser would do.
const ANY_ORIGIN: &str = "http://origin.invalid";

pub struct ReturnPath(Url);

impl ReturnPath {
    /// What is not the path of a page on this server gives the start page.
    pub fn new(wanted: &str) -> Self {
        let start_page = Url::parse(ANY_ORIGIN).expect("a valid URL");
        let is_own_page = |page: &Url| {
            // A browser takes what follows two slashes as a host.
            page[..Position::BeforePath] == *ANY_ORIGIN
                && !page.path().starts_with("//")
                && !page.path().starts_with("/api/")
                && page.as_str().len() <= LONGEST
        };

        let page = start_page.join(wanted).ok().filter(is_own_page);
        Self(page.unwrap_or(start_page))
    }

    /// The sign-in form takes that page's place, and reads the code.
    pub fn with_error(mut self, code: &str) -> Self {
        self.0.query_pairs_mut().append_pair("signOnError", code);
        self
    }

    pub fn as_str(&self) -> &str {
        &self.0[Position::BeforePath..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_query_and_fragment() {
        let path = ReturnPath::new("/login?a=1#hash=2").with_error("denied");
        assert_eq!(path.as_str(), "/login?a=1&signOnError=denied#hash=2");
    }

    #[test]
    fn what_is_no_page_of_this_origin_gives_the_start_page() {
        let others = [
            "https://other.test/x",
            "//other.test/x",
            "/\\other.test/x",
            "/\t/other.test/x",
            "/.//other.test/x",
            "/x/..//other.test",
            "/api/v1/oidc/start",
            "javascript:alert(1)",
            "blob:http://origin.invalid/x",
        ];
        for other in others {
            assert_eq!(ReturnPath::new(other).as_str(), "/", "{other}");
        }
    }
}
