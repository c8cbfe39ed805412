//! What a gateway's caller gets: the target's response, or hushpost's own refusal.

use axum::{
    body::Body,
    http::{HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;

use crate::{
    api::{observe::Failure, problem::Problem},
    engine::RelayedHead,
    model::{Code, Notice, Result},
    service::sending::gateway::{Outcome, Passage, Pieces},
};

const EXECUTION: HeaderName = HeaderName::from_static("hushpost-execution");
const ERROR: HeaderName = HeaderName::from_static("hushpost-error");
const NGINX_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

pub fn of(passed: Result<Passage>) -> Response {
    let mut response = match passed {
        Ok(passage) => of_passage(passage),
        Err(error) => Problem::from(&error).for_sdks().answer_to(&error),
    };

    let failure = response.extensions().get::<Failure>();
    if let Some(code) = failure.and_then(|failure| HeaderValue::try_from(&failure.code).ok()) {
        response.headers_mut().insert(ERROR, code);
    }
    // The target's HTML must never run as a page of this origin.
    let sandbox = HeaderValue::from_static("sandbox");
    response
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, sandbox);
    response
}

fn of_passage(passage: Passage) -> Response {
    let mut response = match passage.outcome {
        Outcome::Whole(reply) => {
            let reply = reply.into_inner();
            with_head(reply.head, Body::from(reply.body))
        }
        Outcome::InPieces(head, pieces) => {
            let mut response = with_head(head.into_inner(), body_of(pieces));
            response
                .headers_mut()
                .insert(NGINX_BUFFERING, HeaderValue::from_static("no"));
            response
        }
        Outcome::Blocked(error) => problem(StatusCode::FORBIDDEN, with_advice(error)),
        Outcome::Failed(error) if error.code == Code::Timeout => {
            problem(StatusCode::GATEWAY_TIMEOUT, error)
        }
        Outcome::Failed(error) => problem(StatusCode::BAD_GATEWAY, error),
    };

    let id = HeaderValue::try_from(passage.execution_id.to_string()).expect("an id is ASCII");
    response.headers_mut().insert(EXECUTION, id);
    response
}

fn with_advice(mut error: Notice) -> Notice {
    if error.code == Code::ConfirmationRequired {
        error.message += " Add the header `Hushpost-Confirm: true`.";
    }
    error
}

fn problem(status: StatusCode, error: Notice) -> Response {
    Problem::new(status, &error.code.to_string(), error.message)
        .for_sdks()
        .into_response()
}

fn with_head(head: RelayedHead, body: Body) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = StatusCode::from_u16(head.status).unwrap_or(StatusCode::BAD_GATEWAY);
    for header in head.headers {
        // A mask can leave a name that HTTP does not allow.
        if let Ok(name) = HeaderName::try_from(header.name)
            && let Ok(value) = HeaderValue::try_from(header.value)
        {
            response.headers_mut().append(name, value);
        }
    }
    response
}

/// An error breaks the connection off, so that no client takes a part for the whole.
fn body_of(pieces: Pieces) -> Body {
    Body::from_stream(stream::try_unfold(pieces, async |mut pieces| {
        let piece = pieces.next().await?;
        Result::<_>::Ok(piece.map(|piece| (piece, pieces)))
    }))
}
