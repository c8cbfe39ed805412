//! A browser that keeps cookies, and follows no redirect by itself.

use std::collections::HashMap;

use url::Url;

use crate::support::*;

#[derive(Clone, Default)]
pub struct Browser {
    /// Each is `name=value`. Oldest first.
    pub cookies: Vec<String>,
}

/// The query that a browser takes to the provider.
pub type Asked = HashMap<String, String>;

/// Where the server sent a browser.
pub struct Landing {
    pub location: String,
    /// The `Set-Cookie` lines.
    pub cookie_lines: Vec<String>,
    session: Option<Client>,
}

impl Browser {
    #[track_caller]
    pub fn visit(&mut self, server: &Server, path: &str) -> Landing {
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .redirect(reqwest::redirect::Policy::none());
        let url = format!("{}/api/v1{path}", server.url);
        let response = block_on(async {
            let request = http.build().unwrap().get(url);
            request
                .header("Cookie", self.cookies.join("; "))
                .send()
                .await
        });
        let response = response.unwrap();
        assert_eq!(response.status(), 303);

        let headers = response.headers();
        let mut landing = Landing {
            location: headers["Location"].to_str().unwrap().into(),
            cookie_lines: Vec::new(),
            session: None,
        };
        for line in headers.get_all("Set-Cookie") {
            let line = line.to_str().unwrap();
            let cookie = self.keep(line);
            if cookie.starts_with("hushpost_session=") {
                let mut client = server.anonymous();
                client.cookie = cookie;
                landing.session = Some(client);
            }
            landing.cookie_lines.push(line.into());
        }
        let mut transcript = server.transcript.lock().unwrap();
        transcript.extend(format!("{headers:?}").bytes());
        landing
    }

    fn keep(&mut self, line: &str) -> String {
        let cookie = line.split(';').next().unwrap();
        let (name, value) = cookie.split_once('=').unwrap();
        self.cookies.retain(|kept| !kept.starts_with(name));
        if !value.is_empty() {
            self.cookies.push(cookie.into());
        }
        cookie.into()
    }

    #[track_caller]
    pub fn start(&mut self, server: &Server, return_to: &str) -> Asked {
        let page: String = url::form_urlencoded::byte_serialize(return_to.as_bytes()).collect();
        let landing = self.visit(server, &format!("/oidc/start?returnTo={page}"));

        let provider_page = Url::parse(&landing.location).expect(&landing.location);
        provider_page.query_pairs().into_owned().collect()
    }

    #[track_caller]
    pub fn come_back(&mut self, server: &Server, query: &str) -> Landing {
        self.visit(server, &format!("/oidc/callback?{query}"))
    }
}

impl Landing {
    #[track_caller]
    pub fn session(self) -> Client {
        self.session.expect(&self.location)
    }

    #[track_caller]
    pub fn me(self) -> Value {
        self.session().get("/me")
    }

    /// The code of the refusal.
    #[track_caller]
    pub fn refusal(&self) -> &str {
        assert!(self.session.is_none(), "it opened a session");
        self.location.split_once("signOnError=").unwrap().1
    }
}
