//! Sends a plan, for an execution or for one of its scripts: token, signature, cookies, and the
//! first masking of the response.

mod hooks;
mod stop;

use std::time::Duration;

use zeroize::Zeroizing;

use self::hooks::SessionHooks;
pub use self::stop::{AccessCheck, Stop, StopSignal};
use crate::{
    engine::{
        auth::{LateAuth, Signer, Token, TokenCache, TokenClient, TokenSource},
        http::{self, Outgoing, Response, Transport},
        plan::{Plan, PlanParts},
        redact::{KnownSecrets, Pass, screen},
        secrets::Secret,
        variables::ExecutionVariables,
    },
    load,
    model::{Binding, Code, DateTime, Notice, credentials},
};

#[derive(Clone, Copy)]
pub struct Sender<'a> {
    pub transport: &'a Transport,
    pub tokens: &'a TokenCache,
    /// `None` where nobody's access can end, as in the run of a file.
    pub access: Option<&'a dyn AccessCheck>,
    pub stop_signal: &'a StopSignal,
    /// When the execution began.
    pub started_at: DateTime,
}

/// What came of sending a plan.
pub struct Exchange {
    /// Its bound secrets are masked already, so captures, assertions and scripts may read it.
    pub response: Result<Response, Stop>,
    /// The request itself left the server.
    pub was_sent: bool,
    pub token_calls: usize,
    pub duration: Duration,
    pub warnings: Vec<Notice>,
}

impl Exchange {
    pub fn not_sent(stop: Stop) -> Self {
        Self {
            response: Err(stop),
            was_sent: false,
            token_calls: 0,
            duration: Duration::ZERO,
            warnings: Vec::new(),
        }
    }
}

impl<'a> Sender<'a> {
    pub async fn send(&self, plan: Plan, variables: &mut ExecutionVariables<'_>) -> Exchange {
        variables.learn_cookies();
        Token::learn_stored(variables);

        let PlanParts {
            request,
            late_auth,
            bindings,
        } = plan.into_parts();
        match late_auth {
            None => self.transfer(request, None, &bindings, variables).await,
            Some(LateAuth::Signature(signer)) => {
                self.transfer(request, Some(signer), &bindings, variables)
                    .await
            }
            Some(LateAuth::Token(source)) => {
                Box::pin(self.send_with_token(request, &source, &bindings, variables)).await
            }
        }
    }

    /// Stops the execution if it was told to stop, or its caller may no longer send anything.
    pub async fn check_may_send(&self) -> Result<(), Stop> {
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
        mut request: Outgoing,
        source: &TokenSource,
        bindings: &[Binding],
        variables: &mut ExecutionVariables<'_>,
    ) -> Exchange {
        let mut client = self.token_client(source, request.identity.clone(), variables);
        let authorized = self.authorize(&mut request, &mut client).await;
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
        let exchange = self.transfer(request, None, bindings, variables).await;

        let was_refused = matches!(&exchange.response, Ok(response) if response.status == 401);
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

        let header = Zeroizing::new(format!("Bearer {}", *token.access));
        let added = request.add_private_header("Authorization", &header);
        if added.is_err() {
            let message = "The issued token holds a character that a header cannot.";
            return Err(Stop::failed(Notice::new(Code::Auth, message)));
        }
        Ok(token)
    }

    async fn transfer(
        &self,
        request: Outgoing,
        signer: Option<Signer>,
        bindings: &[Binding],
        variables: &mut ExecutionVariables<'_>,
    ) -> Exchange {
        variables.secrets.note_carried(bindings);
        let margin = variables.secrets.margin();
        let mut hooks = SessionHooks::new(signer, request.settings, self.access, variables);
        let transfer = http::send(self.transport, request, margin, &mut hooks).await;

        for header in hooks.into_signatures() {
            learn_signature(&header, bindings, &mut variables.secrets);
        }
        variables.learn_cookies();

        let mut warnings = transfer.warnings;
        let response = match transfer.response {
            Ok(mut response) => {
                let size = response.body.size;
                let secrets = &mut variables.secrets;
                let withheld = load::compute_on(size, || screen(&mut response, secrets));
                warnings.extend(withheld);
                Ok(response)
            }
            Err(mut error) => {
                // A script can read the error, just as it can a response.
                let mask = variables.secrets.bound_mask();
                error.message = mask.mask_text(&error.message).into_owned();
                if transfer.left_the_server {
                    Err(Stop::failed(error))
                } else {
                    Err(Stop::blocked(error))
                }
            }
        };
        Exchange {
            response,
            was_sent: transfer.left_the_server,
            token_calls: 0,
            duration: transfer.duration,
            warnings,
        }
    }
}

/// A token call that was made and refused is a failure. One that was never made is a block.
fn stop_for_token(error: Notice) -> Stop {
    match error.code {
        Code::Auth => Stop::failed(error),
        _ => Stop::blocked(error),
    }
}

/// A signature is masked, and bound as the secrets that it was made with are.
fn learn_signature(authorization: &Secret, bindings: &[Binding], secrets: &mut KnownSecrets) {
    let header = authorization.expose();
    for range in credentials::in_header("Authorization", header) {
        let signature = &header[range];
        secrets.add_credential(signature);
        secrets.add_bound(signature, bindings, Pass::SentToken);
    }
}
