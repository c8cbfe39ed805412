//! A message that the caller adds to an open WebSocket. It is judged as a saved one is.

use crate::{
    engine::{
        external::{self, StoreClient},
        http::OutgoingMessage,
        parts::MessageText,
        secrets::{Route, distinct_bindings},
        variables::{ExecutionVariables, Expansion, Findings},
    },
    model::Notice,
};

struct Judged {
    text: MessageText,
    findings: Findings,
}

/// `typed` must be the team's text, so it may come only from an editor. `route` is the handshake's.
pub async fn prepare_message(
    typed: &str,
    route: Route<'_>,
    secret_stores: &StoreClient,
    variables: &mut ExecutionVariables<'_>,
) -> Result<OutgoingMessage, Notice> {
    variables.session.drop_ended_loans().await;
    loop {
        let Judged { text, findings } = judge(typed, variables);
        if let Some(error) = findings.first_error() {
            return Err(error);
        }
        let bindings = distinct_bindings(text.0.bindings());
        route.check(&bindings)?;

        if findings.pending.is_empty() {
            text.0.add_secrets_to(&mut variables.secrets);
            variables.secrets.note_carried(&bindings);
            return Ok(text.to_wire(variables.session.history_view()));
        }
        external::fetch(secret_stores, variables.session, &findings.pending).await;
    }
}

fn judge(typed: &str, variables: &mut ExecutionVariables) -> Judged {
    variables.resolve(|resolver, _, _| {
        let mut expansion = Expansion::new(resolver);
        let text = MessageText::expand(typed, &mut expansion);
        let mut findings = expansion.findings;
        for unresolved in findings.unresolved.values_mut() {
            unresolved.hint =
                "A WebSocket has only the values that there were when it was opened.".into();
        }
        Judged { text, findings }
    })
}
