//! Sends a plan for an execution or for one of its scripts: token, cookies, and the first masking.

use super::Execution;
use crate::{
    engine::{
        compute,
        cookies::{self, Jar},
        oauth::{Token, Tokens},
        plan::{Plan, PlannedHeader, Prepared},
        resolve::add_bindings,
        response::Response,
        send::{Escort, send},
    },
    model::{Code, Notice, Outcome, OutputKind, credentials},
};

impl Execution<'_> {
    /// `own` is set for the execution's own request, whose time and outcome are the execution's.
    pub(super) async fn exchange(
        &mut self,
        prepared: &Prepared,
        mut plan: Plan,
        own: bool,
    ) -> Result<Response, Notice> {
        self.protect_jar_and_tokens();
        let token = self
            .authorize(prepared, &mut plan)
            .await
            .inspect_err(|error| {
                if own && error.code == Code::Auth {
                    self.attempt.outcome = Outcome::Failed;
                }
            })?;
        add_bindings(
            &mut self.attempt.carried,
            prepared
                .bindings
                .iter()
                .chain(token.iter().flat_map(|token| &token.bindings)),
        );

        let (keyring, environments) = (&self.engine.keyring, self.attempt.header.environments);
        let jar = plan.settings.use_cookies.then_some(Jar {
            outputs: &mut self.session.outputs,
            keyring,
            environments,
        });
        let escort = Escort {
            margin: self.needles.margin(),
            jar,
            bound: Some(&self.bound),
        };
        let mut exchange = send(&self.engine.transport, plan, escort).await;
        self.attempt.warnings.append(&mut exchange.warnings);
        if own {
            self.attempt.duration = exchange.duration;
            self.attempt.outcome = if exchange.started {
                Outcome::Failed
            } else {
                Outcome::Blocked
            };
        } else {
            self.attempt.scripts.requests += 1;
        }
        for header in exchange
            .signatures
            .iter()
            .map(|signature| signature.expose())
        {
            credentials::in_header("Authorization", header)
                .into_iter()
                .for_each(|range| self.needles.add_credential(&header[range]));
        }
        self.protect_jar_and_tokens();

        let mut response = exchange.result.map_err(|error| Notice {
            message: self.bound.mask_text(&error.message),
            ..error
        })?;
        if let (401, Some(token), Some(mut tokens)) =
            (response.status, token, self.tokens(prepared, None))
        {
            tokens.expire(token).await;
        }
        compute(response.size, || self.shield(&mut response));
        Ok(response)
    }

    fn tokens<'t>(&'t mut self, prepared: &'t Prepared, plan: Option<&Plan>) -> Option<Tokens<'t>> {
        Some(Tokens {
            engine: self.engine,
            session: self.session,
            environments: self.attempt.header.environments,
            source: prepared.token_source()?,
            identity: plan.and_then(|plan| plan.identity.clone()),
            needles: &mut self.needles,
        })
    }

    async fn authorize(
        &mut self,
        prepared: &Prepared,
        plan: &mut Plan,
    ) -> Result<Option<Token>, Notice> {
        let since = self.attempt.header.started_at + chrono::Duration::milliseconds(1);
        let Some(source) = prepared.token_source() else {
            return Ok(None);
        };
        // Checked before the token call too, so that a refusal sends nothing at all.
        plan.route(&plan.url).check(&source.bindings)?;
        let Some(mut tokens) = self.tokens(prepared, Some(plan)) else {
            return Ok(None);
        };
        let token = tokens.get(since).await?;
        token.protect(&mut self.needles, &mut self.bound);
        plan.route(&plan.url).check(&token.bindings)?;
        let header = PlannedHeader::private(
            "Authorization",
            &zeroize::Zeroizing::new(format!("Bearer {}", *token.access)),
        );
        plan.headers.push(header.ok_or_else(|| {
            Notice::new(
                Code::Auth,
                "The issued token holds a character that a header cannot.",
            )
        })?);
        Ok(Some(token))
    }

    /// Any response may repeat a cookie or a token, whether or not this request carried it.
    pub(super) fn protect_jar_and_tokens(&mut self) {
        let (outputs, environments) = (&self.session.outputs, self.attempt.header.environments);
        for cookie in cookies::all(outputs, &self.engine.keyring, environments) {
            self.needles.add_credential(cookie.value_trimmed());
        }
        for token in outputs
            .under(environments, OutputKind::Token)
            .filter_map(|output| Token::cached(self.engine, output))
        {
            token.protect(&mut self.needles, &mut self.bound);
        }
    }

    /// Makes a response safe for captures, assertions and scripts to read.
    fn shield(&mut self, response: &mut Response) {
        self.bound.mask(response);
        self.needles.add_cookies(response);
        if !self.attempt.carried.is_empty() {
            self.needles.add_issued_tokens(response);
        }
        if response.truncated {
            self.needles.build().extend_past_secret(response);
        }
    }
}
