//! One request on the wire, from its first hop to the first masking of its response.

use std::{pin::pin, time::Duration};

use super::{
    Exchange, Follower, Sender, Stop,
    clock::Clock,
    hooks::SessionHooks,
    message_log::{MaskedFollower, MessageLog},
    receive::Receiver,
    websocket::WebSocketExchange,
};
use crate::{
    engine::{
        auth::Signer,
        http::{Arrival, HopsMade, Outgoing, RedirectLoop, milliseconds},
        redact::{KnownSecrets, LiveMask, screen},
        variables::ExecutionVariables,
    },
    load,
    model::{Binding, Notice},
};

/// It is then redacted for history, redacted for the caller, and written as the reply.
const COPIES_OF_AN_ENDED_STREAM: usize = 3;

/// A request that needs nothing more but to be sent.
pub struct Transfer<'a> {
    pub request: Outgoing,
    pub signer: Option<Signer>,
    /// Those of every secret that it sends.
    pub bindings: &'a [Binding],
    pub follower: Option<&'a mut Follower>,
}

impl Sender<'_> {
    pub(super) async fn transfer(
        &self,
        transfer: Transfer<'_>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Exchange {
        let settings = transfer.request.settings;
        let clock = Clock::start(settings.timeout_ms, self.stop_signal);
        variables.secrets.note_carried(transfer.bindings);
        for value in self.transport.proxy_authorizations() {
            variables
                .secrets
                .add_credentials_in_header("Proxy-Authorization", &value);
        }

        let mut hooks = SessionHooks::new(
            transfer.signer,
            transfer.bindings,
            settings,
            self.access,
            variables,
        );
        let mut hops = RedirectLoop::new(self.transport, transfer.request, &mut hooks);
        let arrival = match self.relay {
            Some(relay) => clock.watch(Box::pin(relay.while_wanted(hops.run()))).await,
            None => clock.watch(pin!(hops.run())).await,
        };
        let sent = hops.finish();
        variables.learn_cookies();

        match arrival {
            Ok(arrival) => {
                self.receive(arrival, sent, clock, transfer.follower, variables)
                    .await
            }
            Err(error) => without_last_answer(error, sent, clock.elapsed(), &mut variables.secrets),
        }
    }

    async fn receive(
        &self,
        arrival: Arrival,
        sent: HopsMade,
        clock: Clock<'_>,
        follower: Option<&mut Follower>,
        variables: &mut ExecutionVariables<'_>,
    ) -> Exchange {
        let Arrival {
            mut response,
            head,
            handshake,
        } = arrival;
        let head_at = clock.elapsed();
        variables.secrets.add_credentials_in_head(&response);

        let masked = follower.map(|follower| MaskedFollower {
            follower,
            mask: LiveMask::new(&variables.secrets),
        });
        let limit = self.transport.max_response();
        let mut receiver = Receiver {
            clock,
            log: MessageLog::new(limit, sent.request.settings.close_after, masked),
            limit,
            warnings: sent.warnings,
        };

        let ended = match handshake.map(|handshake| handshake.check(&head)) {
            Some(Ok(())) => {
                let mut websocket = WebSocketExchange {
                    secret_stores: self.secret_stores,
                    request: sent.request,
                    variables,
                };
                Box::pin(websocket.run(head, &mut response, &mut receiver)).await
            }
            // The body of a refused handshake says why it was refused.
            refused_or_none => {
                let secrets = &mut variables.secrets;
                let downloaded = receiver
                    .download(head, &mut response, self.relay, secrets)
                    .await;
                match refused_or_none {
                    Some(Err(refusal)) => Err(refusal),
                    _ => downloaded,
                }
            }
        };

        let duration = receiver.clock.elapsed();
        response.duration = duration;
        response.timings.download_ms = milliseconds(duration.saturating_sub(head_at));

        if response.stream.is_some() && ended.is_ok() && self.relay.is_none() {
            receiver.warnings.extend(receiver.log.warnings(&response));
        }
        if response.stream.is_some() {
            load::wait_for_memory(response.size() * COPIES_OF_AN_ENDED_STREAM)
                .await
                .keep();
        }

        let secrets = &mut variables.secrets;
        let mut warnings = receiver.warnings;
        warnings.extend(load::compute_on(response.size(), || {
            screen(&mut response, secrets)
        }));
        let error = ended
            .err()
            .map(|error| without_bound_secrets(error, secrets));
        Exchange {
            response: Some(response),
            stop: error.map(Stop::failed),
            was_sent: true,
            token_calls: 0,
            duration,
            warnings,
        }
    }
}

/// For a request whose last hop got no answer. It keeps the redirect that led there, if one did.
fn without_last_answer(
    error: Notice,
    sent: HopsMade,
    duration: Duration,
    secrets: &mut KnownSecrets,
) -> Exchange {
    let error = without_bound_secrets(error, secrets);
    let stop = if sent.left_the_server {
        Stop::failed(error)
    } else {
        Stop::blocked(error)
    };

    let mut response = sent.last_redirect;
    if let Some(response) = &mut response {
        secrets.add_credentials_in_head(response);
        screen(response, secrets);
    }
    Exchange {
        response,
        stop: Some(stop),
        was_sent: sent.left_the_server,
        token_calls: 0,
        duration,
        warnings: sent.warnings,
    }
}

/// A script can read an error, just as it can a response.
fn without_bound_secrets(mut error: Notice, secrets: &KnownSecrets) -> Notice {
    error.message = secrets.bound_mask().mask_text(&error.message).into_owned();
    error
}
