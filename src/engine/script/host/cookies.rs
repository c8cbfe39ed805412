//! A script's view of the cookie jar.

use url::Url;

use super::{CallError, Host, Sent};
use crate::engine::script::protocol::{Answer, ScriptCookie};

impl Host<'_, '_> {
    pub(super) async fn cookies(&mut self, typed_url: Option<&str>) -> Answer {
        let url = match typed_url {
            Some(typed) => self.cookie_url(typed).await,
            None => self.own_url().await,
        };
        let Some(url) = url else {
            return Answer::Cookies(Vec::new());
        };

        self.variables.learn_cookies();
        let cookies = self.variables.cookie_jar().matching(&url);
        for cookie in &cookies {
            if cookie.from_caller {
                // A cookie's name may hold a secret, so it is not what a refusal names.
                self.reads().note_caller_value("cookie", cookie.value());
            } else {
                self.reads().note_response_text(cookie.value());
            }
        }
        Answer::Cookies(cookies.iter().map(ScriptCookie::from).collect())
    }

    pub(super) async fn set_cookie(
        &mut self,
        typed_url: &str,
        name: &str,
        value: Option<String>,
        attributes: &str,
    ) -> Result<Answer, CallError> {
        let url = self
            .cookie_url(typed_url)
            .await
            .ok_or(CallError::InvalidCookieUrl)?;
        let author = self.reads().author();
        let mut jar = self.variables.cookie_jar();
        for old in jar.matching(&url) {
            if old.name() == name {
                jar.remove(&old);
            }
        }
        if let Some(value) = value {
            // Of two paths, the later one counts.
            let set_cookie = format!("{name}={value}; Path=/; {attributes}");
            jar.store(&url, &set_cookie, author, &[]);
        }
        Ok(Answer::Nothing)
    }

    /// Where the execution's own request goes, or where its redirects ended.
    async fn own_url(&mut self) -> Option<Url> {
        let Some(Sent { request, response }) = self.sent else {
            return self.cookie_url(&self.runner.saved.fields.url).await;
        };
        match response.redirects.last() {
            Some(redirect) => redirect.url.parse().ok(),
            None => request.url().cloned(),
        }
    }

    async fn cookie_url(&mut self, typed: &str) -> Option<Url> {
        let filled = self.fill_in_unread(typed).await.ok()?;
        let text = filled.as_str()?;
        if text.contains("://") {
            text.parse().ok()
        } else {
            format!("http://{text}").parse().ok()
        }
    }
}
