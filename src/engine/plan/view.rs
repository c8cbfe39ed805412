//! A filled request as it is shown: masked, and with a stand-in for what the send will add.

use super::FilledRequest;
use crate::{
    engine::{auth::Scheme, redact::View, variables::is_typed_cookie},
    model::{Header, MASK, OAuth1Place, RequestView},
};

impl FilledRequest {
    pub fn view(&self, view: View) -> RequestView {
        let mut headers: Vec<_> = self
            .headers
            .iter()
            .map(|field| field.masked(view))
            .collect();
        headers.extend(self.credentials.late_header(view));
        self.show_cookies(&mut headers);

        let mut shown = RequestView {
            method: self.method.to_string(),
            url: self.address.masked(view),
            headers,
            body: self.body.as_ref().map(|body| body.masked(view)),
            messages: self.message_texts().map(|text| text.masked(view)).collect(),
        };
        let stand_in = || format!("oauth_signature={MASK}");
        match self.oauth1_place() {
            Some(OAuth1Place::Query) => show_in_query(&mut shown.url, &stand_in()),
            Some(OAuth1Place::Body) => {
                show_in_form(shown.body.get_or_insert_default(), &stand_in())
            }
            Some(OAuth1Place::Header) | None => {}
        }
        shown
    }

    /// Where the send will add the parameters of OAuth 1, if that is its auth.
    pub fn oauth1_place(&self) -> Option<OAuth1Place> {
        match &self.credentials.scheme {
            Scheme::OAuth1(oauth) => Some(oauth.place_in(&self.method, &self.headers)),
            _ => None,
        }
    }

    /// `shown` starts with the request's own headers, in their order.
    fn show_cookies(&self, shown: &mut Vec<Header>) {
        let mut pairs = Vec::new();
        for name in &self.cookie_names {
            let mut typed = self.headers.iter().filter(|field| field.is("Cookie"));
            if !typed.any(|field| is_typed_cookie(field.value.expose(), name)) {
                pairs.push(format!("{name}={MASK}"));
            }
        }
        if pairs.is_empty() {
            return;
        }
        let from_jar = pairs.join("; ");
        match self.headers.iter().position(|field| field.is("Cookie")) {
            Some(index) => shown[index].value += &format!("; {from_jar}"),
            None => shown.push(Header {
                name: "Cookie".into(),
                value: from_jar,
            }),
        }
    }
}

pub fn show_in_query(shown_url: &mut String, stand_in: &str) {
    shown_url.push(if shown_url.contains('?') { '&' } else { '?' });
    shown_url.push_str(stand_in);
}

pub fn show_in_form(shown_form: &mut String, stand_in: &str) {
    if !shown_form.is_empty() {
        shown_form.push('&');
    }
    shown_form.push_str(stand_in);
}
