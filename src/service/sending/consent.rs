//! OAuth's authorization code grant, for a member at a browser.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Request, Result, Thing, require};
use crate::service::{
    access::{Execute, Granted},
    sending::execute::{Call, open_request},
    sending::outputs,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConsentStart {
    #[serde(default)]
    call: Call,
    /// Where the provider sends the browser back to.
    redirect_uri: String,
}

#[derive(Serialize, ToSchema)]
pub struct ConsentPage {
    url: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Consent {
    /// The same as at the start.
    #[serde(default)]
    call: Call,
    state: String,
    code: String,
}

pub async fn start(
    request: Granted<Thing<Request>, Execute>,
    input: ConsentStart,
) -> Result<ConsentPage> {
    require!(
        input.redirect_uri.len() < 2000 && input.redirect_uri.parse::<url::Url>().is_ok(),
        "`redirectUri` must be a URL."
    );
    let (request, access) = request.into_parts();
    let (mut session, saved) = open_request(&access, request, input.call, false).await?;
    Ok(ConsentPage {
        url: access
            .app
            .engine
            .consent_url(
                &mut session,
                &saved,
                access.caller.account.id,
                &input.redirect_uri,
            )
            .await?,
    })
}

pub async fn finish(
    request: Granted<Thing<Request>, Execute>,
    Consent { call, state, code }: Consent,
) -> Result<()> {
    let (request, access) = request.into_parts();
    let (mut session, saved) = open_request(&access, request, call, false).await?;
    access
        .app
        .engine
        .redeem_code(
            &mut session,
            &saved,
            access.caller.account.id,
            &state,
            &code,
        )
        .await?;
    outputs::apply(&access, session.outputs.take_changes()).await
}
