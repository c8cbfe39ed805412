//! A call that the server makes for itself, such as for a token. Its response is never shown.

use std::{pin::pin, time::Duration};

use super::{Download, HopHooks, Outgoing, Progress, RedirectLoop, Response, Transport};
use crate::{
    load::Stopwatch,
    model::{Code, Notice},
};

pub struct OwnCall {
    pub response: Result<Response, Notice>,
    /// False only if the egress rules refused it.
    pub left_the_server: bool,
}

struct NoHooks;

impl HopHooks for NoHooks {}

pub async fn send_own_call(transport: &Transport, request: Outgoing) -> OwnCall {
    let timeout_ms = request.settings.timeout_ms;
    let timeout = Duration::from_millis(timeout_ms.into());
    let mut hooks = NoHooks;
    let mut hops = RedirectLoop::new(transport, request, &mut hooks);

    let in_time = {
        let exchanging = pin!(exchange(&mut hops, transport.max_response()));
        Stopwatch::start().within(timeout, exchanging).await
    };
    let response = in_time.unwrap_or_else(|| {
        let message = format!("The whole response did not arrive within {timeout_ms} ms.");
        Err(Notice::new(Code::Timeout, message))
    });
    OwnCall {
        response,
        left_the_server: hops.finish().left_the_server,
    }
}

async fn exchange(hops: &mut RedirectLoop<'_>, limit: usize) -> Result<Response, Notice> {
    let arrival = hops.run().await?;
    let margin = 0;
    let mut download = Download::new(arrival.head, limit, margin);
    while download.read_more().await? == Progress::More {}

    let mut response = arrival.response;
    response.body = download.into_body().body;
    Ok(response)
}
