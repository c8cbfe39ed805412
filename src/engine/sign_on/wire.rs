//! Carries the OpenID library's calls over the engine's transport, which knows the operator's proxy
//! and certificate authorities. It follows no redirect.

use futures_util::future::BoxFuture;
use http::{HeaderValue, Method, header};
use openidconnect::{AsyncHttpClient, HttpRequest, HttpResponse};
use serde::de::DeserializeOwned;
use url::Url;

use super::ProviderError;
use crate::engine::{
    http::{
        Egress, Network, Outgoing, Response, Transport, USER_AGENT, find_header, send_own_call,
        wiped_bytes,
    },
    secrets::Secret,
};

const LARGEST_ANSWER: usize = 1 << 20;

pub struct ProviderWire(Transport);

impl ProviderWire {
    /// The operator named the provider, so it is reached also on a network that requests are kept
    /// out of.
    pub fn new(network: Network) -> Self {
        Self(Transport::new(Network {
            egress: Egress::default(),
            max_response: LARGEST_ANSWER,
            ..network
        }))
    }

    /// Gets a public document. `what` is the subject of an error's sentence.
    pub async fn get_json<T: DeserializeOwned>(
        &self,
        url: Url,
        what: &str,
    ) -> Result<T, ProviderError> {
        let what = format!("{what} at {}", without_query(&url));
        let mut call = Outgoing::own_call(Method::GET, url, &Secret::default());
        let json = HeaderValue::from_static("application/json");
        call.headers.insert(header::ACCEPT, json);

        let response = self.send(call).await?;
        if !response.is_success() {
            let cause = format!("{what} came with the status {}.", response.status);
            return Err(ProviderError::Unusable(cause));
        }
        serde_json::from_slice(response.body.visible())
            .map_err(|error| ProviderError::Unusable(format!("{what} is malformed: {error}.")))
    }

    async fn send(&self, mut call: Outgoing) -> Result<Response, ProviderError> {
        let unreachable = {
            let endpoint = without_query(&call.url).to_owned();
            move |cause: String| ProviderError::Unreachable(format!("{endpoint}: {cause}"))
        };
        call.hides_peer = false;
        let user_agent = HeaderValue::from_static(USER_AGENT);
        call.headers.insert(header::USER_AGENT, user_agent);

        match send_own_call(&self.0, call).await.response {
            Ok(response) if response.status < 500 => Ok(response),
            Ok(response) => Err(unreachable(format!("It answered {}.", response.status))),
            Err(notice) => Err(unreachable(notice.message)),
        }
    }

    async fn exchange(&self, request: HttpRequest) -> Result<HttpResponse, ProviderError> {
        let (head, body) = request.into_parts();
        let Ok(url) = Url::parse(&head.uri.to_string()) else {
            return Err(ProviderError::unusable("An endpoint's URL is malformed."));
        };
        let mut call = Outgoing::own_call(head.method, url, &Secret::default());
        call.headers = head.headers;
        call.body = wiped_bytes(body);

        let response = self.send(call).await?;
        let mut answer = http::Response::builder().status(response.status);
        if let Some(media_type) = find_header(&response.headers, "content-type") {
            answer = answer.header(header::CONTENT_TYPE, media_type);
        }
        answer
            .body(response.body.visible().to_vec())
            .map_err(|_| ProviderError::unusable("An answer's head is malformed."))
    }
}

impl<'c> AsyncHttpClient<'c> for ProviderWire {
    type Error = ProviderError;
    type Future = BoxFuture<'c, Result<HttpResponse, ProviderError>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(self.exchange(request))
    }
}

fn without_query(url: &Url) -> &str {
    &url[..url::Position::AfterPath]
}
