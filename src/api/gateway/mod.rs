//! `/gateway/{id}/…`: the calls that go through a gateway.

mod caller;
mod reply;

use axum::{
    Router,
    body::Bytes,
    extract::{Request, State},
    http::{HeaderMap, Uri},
    response::Response,
    routing::any,
};
use memchr::memmem;

use super::extract::{self, ServerUrl, header_text};
use crate::{
    engine::GatewayCall,
    model::{Error, Header, Result, UrlTail, Uuid, limits, require},
    service::{
        App,
        access::Granted,
        sending::gateway::{self, Incoming, Passage},
    },
};

const PREFIX: &str = "/gateway/";

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/gateway/{id}", any(serve))
        .route("/gateway/{id}/", any(serve))
        .route("/gateway/{id}/{*rest}", any(serve))
}

async fn serve(
    State(app): State<App>,
    ServerUrl(server_url): ServerUrl,
    request: Request,
) -> Response {
    reply::of(pass(app, server_url, request).await)
}

async fn pass(app: App, server_url: String, request: Request) -> Result<Passage> {
    let (head, body) = request.into_parts();
    let known = caller::authenticate(&app, &head.headers).await?;
    let Address {
        gateway_id,
        mut tail,
    } = Address::of(&head.uri)?;
    let gateway = Granted::load(&app, &known.caller, gateway_id)
        .await
        .map_err(explain_not_found)?;
    refuse_websocket(&head.headers)?;

    let mut headers = texts_of(&head.headers)?;
    let body = Bytes::from_owner(extract::read(body, limits::API_BODY).await?);

    // Some SDKs repeat their key. The target would get it, and whoever reads history.
    let token = known.token.as_str();
    headers.retain(|header| !header.value.contains(token));
    tail.drop_pairs(|pair| pair.value.contains(token));
    require!(
        !tail.path.contains(token) && memmem::find(&body, token.as_bytes()).is_none(),
        "The path or the body holds your hushpost token, which must not go on to the target."
    );

    let confirm = header_text(&head.headers, "hushpost-confirm");
    let incoming = Incoming {
        call: GatewayCall::new(head.method.as_str(), tail, headers, body)?,
        confirm: confirm.is_some_and(|value| value.eq_ignore_ascii_case("true")),
        server_url,
    };
    gateway::pass(gateway, incoming).await
}

/// It reads the same for every caller, so it does not tell whether the gateway exists.
fn explain_not_found(error: Error) -> Error {
    match error {
        Error::NotFound(_) => Error::Gone(
            "There is no such gateway, or it is in the bin. A token with limits has only those in \
            its `gatewayIds`."
                .into(),
        ),
        other => other,
    }
}

fn refuse_websocket(headers: &HeaderMap) -> Result<()> {
    let upgrade = header_text(headers, "upgrade").unwrap_or_default();
    require!(
        !upgrade.eq_ignore_ascii_case("websocket"),
        "A gateway does not pass a WebSocket on. Save it as a request, and send that."
    );
    Ok(())
}

struct Address {
    gateway_id: Uuid,
    tail: UrlTail,
}

impl Address {
    /// The path is taken as it came, since decoding it would change what its escapes mean.
    fn of(uri: &Uri) -> Result<Self> {
        let after_prefix = uri.path().strip_prefix(PREFIX).unwrap_or_default();
        let end_of_id = after_prefix.find('/').unwrap_or(after_prefix.len());
        let (id, path) = after_prefix.split_at(end_of_id);
        Ok(Self {
            gateway_id: id.parse().map_err(|_| Error::NotFound("gateway"))?,
            tail: UrlTail {
                path: path.to_owned(),
                query: uri.query().map(str::to_owned),
            },
        })
    }
}

fn texts_of(headers: &HeaderMap) -> Result<Vec<Header>> {
    let mut texts = Vec::new();
    for (name, value) in headers {
        let Ok(value) = str::from_utf8(value.as_bytes()) else {
            return Err(Error::Invalid(format!("The header {name} is not UTF-8.")));
        };
        texts.push(Header {
            name: name.to_string(),
            value: value.to_owned(),
        });
    }
    Ok(texts)
}
