//! OAuth's authorization code grant, for a member at a browser.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    call::Call,
    outputs,
    target::{Opened, Target},
};
use crate::{
    engine::{self, ConsentRequest},
    model::{Request, Result, Scope, Thing, require},
    service::access::{Execute, Granted},
};

const LONGEST_REDIRECT_URI: usize = 2000;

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

/// The request whose auth is to be consented to.
pub enum Asker {
    Saved(Box<Granted<Thing<Request>, Execute>>),
    /// The call's draft, in this project or folder.
    Unsaved(Box<Granted<Scope, Execute>>),
}

impl Asker {
    async fn open(self, call: Call) -> Result<Opened<Execute>> {
        let target = match self {
            Self::Saved(request) => Target::saved(*request, call).await?,
            Self::Unsaved(scope) => Target::unsaved(*scope, call).await?,
        };
        target.open_to_send().await
    }
}

pub async fn start(asker: Asker, input: ConsentStart) -> Result<ConsentPage> {
    let ConsentStart { call, redirect_uri } = input;
    require!(
        redirect_uri.len() < LONGEST_REDIRECT_URI && redirect_uri.parse::<url::Url>().is_ok(),
        "`redirectUri` must be a URL."
    );
    let Opened {
        access,
        saved,
        mut session,
    } = asker.open(call).await?;

    let asking = ConsentRequest {
        redirect_uri: &redirect_uri,
    };
    let url = session
        .consent_url(&access.app.engine, &saved, &asking)
        .await?;
    outputs::save_changes(&access, session.take_output_changes()).await?;
    Ok(ConsentPage { url: url.into() })
}

pub async fn finish(asker: Asker, input: Consent) -> Result<()> {
    let Consent { call, state, code } = input;
    let Opened {
        access,
        saved,
        mut session,
    } = asker.open(call).await?;

    let consent = engine::Consent {
        state: &state,
        code: &code,
    };
    session
        .redeem_consent(&access.app.engine, &saved, &consent)
        .await?;
    outputs::save_changes(&access, session.take_output_changes()).await
}
