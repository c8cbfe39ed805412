//! One TCP connection that the server asks for. Each is printed, whatever comes of it.

use std::io;

use bytes::Bytes;
use http::{Request, Response, StatusCode};
use http_body_util::Empty;
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::allowed::Allowed;
use crate::{
    cli::output::print,
    engine::{addresses_of, connect_to_any, root_cause},
    model::{connector, now},
};

pub async fn open(request: Request<Incoming>, allowed: &[Allowed]) -> Response<Empty<Bytes>> {
    let authority = request
        .uri()
        .authority()
        .map(|authority| authority.as_str());
    let Ok(target) = authority.unwrap_or_default().parse::<Allowed>() else {
        return answer(StatusCode::BAD_REQUEST, "that is no host and port");
    };
    if !allowed.iter().any(|rule| rule.covers(&target)) {
        report(
            &target,
            &format!("refused; to allow it, add --allow {target}"),
        );
        return answer(StatusCode::FORBIDDEN, "");
    }

    match connect(&target).await {
        Ok(stream) => {
            report(&target, "connected");
            let address = stream.peer_addr().map(|address| address.to_string());
            tokio::spawn(carry(request, stream));
            answer(StatusCode::OK, &address.unwrap_or_default())
        }
        Err(error) => {
            let cause = root_cause(&error);
            report(&target, &format!("failed: {cause}"));
            answer(StatusCode::BAD_GATEWAY, &cause)
        }
    }
}

async fn connect(target: &Allowed) -> io::Result<TcpStream> {
    connect_to_any(addresses_of(&target.borrowed_host(), target.port).await?).await
}

/// Until the server has let go of the connection.
async fn carry(request: Request<Incoming>, mut target: TcpStream) {
    let Ok(tunnel) = hyper::upgrade::on(request).await else {
        return;
    };
    let (mut from_server, mut to_server) = tokio::io::split(TokioIo::new(tunnel));
    let (mut from_target, mut to_target) = target.split();

    let outward = async {
        // A target may answer and hang up before it has read everything. The answer still counts.
        tokio::io::copy(&mut from_server, &mut to_target).await.ok();
        tokio::io::copy(&mut from_server, &mut tokio::io::sink())
            .await
            .ok();
    };
    let inward = async {
        tokio::io::copy(&mut from_target, &mut to_server).await.ok();
        to_server.shutdown().await.ok();
        // Leaving now would reset the stream, and with it what the server has yet to read.
        std::future::pending::<()>().await;
    };
    tokio::select! {
        () = outward => {}
        () = inward => {}
    }
}

fn report(target: &Allowed, outcome: &str) {
    // A connector goes on when nobody reads its output.
    print(&format!(
        "{} {target} {outcome}\n",
        now().format("%H:%M:%SZ")
    ))
    .ok();
}

fn answer(status: StatusCode, result: &str) -> Response<Empty<Bytes>> {
    let mut response = Response::default();
    *response.status_mut() = status;
    if let Ok(value) = result.parse() {
        response
            .headers_mut()
            .insert(connector::RESULT_HEADER, value);
    }
    response
}
