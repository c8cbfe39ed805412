//! Sends a plan, for an execution or for one of its scripts: token, signature, cookies, and the
//! first masking of the response.

mod clock;
mod follower;
mod hooks;
mod message_log;
mod receive;
mod relay;
mod stop;
mod transfer;
mod websocket;

use std::time::Duration;

use http::{HeaderValue, header::ACCEPT_ENCODING};
use zeroize::Zeroizing;

use self::transfer::Transfer;
pub use self::{
    follower::Follower,
    relay::{Relay, Relayed},
    stop::{AccessCheck, Stop, StopSignal},
};
use crate::{
    engine::{
        auth::{LateAuth, Token, TokenCache, TokenClient, TokenSource},
        external::StoreClient,
        http::{Outgoing, Response, Transport},
        plan::{Plan, PlanParts},
        redact::Pass,
        secrets::Secret,
        variables::ExecutionVariables,
    },
    model::{Code, DateTime, Notice, Via},
};

#[derive(Clone, Copy)]
pub struct Sender<'a> {
    pub transport: &'a Transport,
    pub secret_stores: &'a StoreClient,
    pub tokens: &'a TokenCache,
    /// `None` where nobody's access can end, as in the run of a file.
    pub access: Option<&'a dyn AccessCheck>,
    pub stop_signal: &'a StopSignal,
    /// Set for a call to a gateway.
    pub relay: Option<&'a Relay>,
    /// When the execution began.
    pub started_at: DateTime,
}

/// What came of sending a plan.
pub struct Exchange {
    /// Its bound secrets are masked already, so captures, assertions and scripts may read it.
    pub response: Option<Response>,
    /// Why there is no response, or only the start of one.
    pub stop: Option<Stop>,
    /// The request itself left the server.
    pub was_sent: bool,
    pub token_calls: usize,
    pub duration: Duration,
    pub warnings: Vec<Notice>,
}

impl Exchange {
    pub fn not_sent(stop: Stop) -> Self {
        Self {
            response: None,
            stop: Some(stop),
            was_sent: false,
            token_calls: 0,
            duration: Duration::ZERO,
            warnings: Vec::new(),
        }
    }
}

impl<'a> Sender<'a> {
    pub async fn send(
        &self,
        plan: Plan,
        follower: Option<&mut Follower>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Exchange {
        variables.learn_cookies();
        Token::learn_stored(variables);

        let PlanParts {
            request,
            late_auth,
            bindings,
        } = plan.into_parts();
        let mut transfer = Transfer {
            request,
            signer: None,
            bindings: &bindings,
            follower,
        };
        match late_auth {
            None => {}
            Some(LateAuth::Signature(signer)) => transfer.signer = Some(signer),
            Some(LateAuth::Token(source)) => {
                return Box::pin(self.send_with_token(transfer, &source, variables)).await;
            }
        }
        self.transfer(transfer, variables).await
    }

    /// Stops the execution if it was told to stop, or its caller may no longer send anything.
    pub async fn check_may_send(&self) -> Result<(), Stop> {
        self.stop_signal.check_not_cancelled()?;
        if let Some(reason) = self.stop_signal.reason() {
            let error = Notice::new(Code::Cancelled, reason.sentence());
            return Err(Stop::blocked(error));
        }
        match self.access {
            Some(access) => access.check().await.map_err(Stop::blocked),
            None => Ok(()),
        }
    }

    pub fn token_client<'c, 'v>(
        &self,
        source: &'c TokenSource,
        identity: Option<Secret>,
        variables: &'c mut ExecutionVariables<'v>,
    ) -> TokenClient<'c, 'v>
    where
        'a: 'c,
    {
        TokenClient {
            transport: self.transport,
            cache: self.tokens,
            source,
            identity,
            variables,
            calls: 0,
        }
    }

    async fn send_with_token(
        &self,
        mut transfer: Transfer<'_>,
        source: &TokenSource,
        variables: &mut ExecutionVariables<'_>,
    ) -> Exchange {
        let request = &mut transfer.request;
        let mut client = self.token_client(source, request.identity.clone(), variables);
        let authorizing = Box::pin(self.authorize(request, &mut client));
        let authorized = self
            .stop_signal
            .unless_cancelled(authorizing)
            .await
            .flatten();
        let token_calls = client.calls;
        let token = match authorized {
            Ok(token) => token,
            Err(stop) => {
                return Exchange {
                    token_calls,
                    ..Exchange::not_sent(stop)
                };
            }
        };

        token.add_to(&mut variables.secrets, Pass::SentToken);
        variables.secrets.note_carried(&token.bindings);
        let exchange = self.transfer(transfer, variables).await;

        let was_refused = matches!(&exchange.response, Some(response) if response.status == 401);
        if was_refused {
            let mut client = self.token_client(source, None, variables);
            client.expire(token).await;
        }
        Exchange {
            token_calls,
            ..exchange
        }
    }

    /// Gets a token, and puts it into the request.
    async fn authorize(
        &self,
        request: &mut Outgoing,
        client: &mut TokenClient<'_, '_>,
    ) -> Result<Token, Stop> {
        // The token would inherit these bindings. Checking now means that a refusal sends nothing.
        let route = request.route();
        route
            .check(&client.source.bindings)
            .map_err(Stop::blocked)?;

        // Times are cut to the millisecond, so one more keeps an older token from counting as new.
        let since = self.started_at + chrono::Duration::milliseconds(1);
        let token = client.token(since).await.map_err(stop_for_token)?;
        if client.calls > 0 {
            self.check_may_send().await?;
        }
        route.check(&token.bindings).map_err(Stop::blocked)?;

        if request.via() == Via::Me && !token.bindings.is_empty() {
            let uncompressed = HeaderValue::from_static("identity");
            request.headers.insert(ACCEPT_ENCODING, uncompressed);
        }

        let header = Zeroizing::new(format!("Bearer {}", *token.access));
        request.spellings.push("Authorization".into());
        let added = request.add_private_header("Authorization", &header);
        if added.is_err() {
            let message = "The issued token holds a character that a header cannot.";
            return Err(Stop::failed(Notice::new(Code::Auth, message)));
        }
        Ok(token)
    }
}

/// A token call that was made and refused is a failure. One that was never made is a block.
fn stop_for_token(error: Notice) -> Stop {
    match error.code {
        Code::Auth => Stop::failed(error),
        _ => Stop::blocked(error),
    }
}
