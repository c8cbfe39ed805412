//! Fetches a file that a person names by its URL, under the egress rules.

use base64::prelude::*;
use http::{HeaderValue, Method, header};
use url::Url;

use super::{Outgoing, Transport, USER_AGENT, send_own_call};
use crate::{
    engine::secrets::Secret,
    model::{Notice, Settings, percent},
};

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error("{}", .0.message)]
    Failed(Notice),
    #[error("The answer has the status {0}.")]
    Status(u16),
    #[error("The file is larger than the {0} bytes that --max-response allows.")]
    TooLarge(usize),
}

pub async fn fetch_file(
    transport: &Transport,
    url: Url,
    settings: Settings,
) -> Result<Vec<u8>, FetchError> {
    let mut call = Outgoing::own_call(Method::GET, url, &Secret::default());
    call.settings = settings;
    call.hides_peer = false;
    call.body_holds_secret = false;
    call.headers
        .insert(header::USER_AGENT, HeaderValue::from_static(USER_AGENT));
    move_login_to_header(&mut call);

    let response = send_own_call(transport, call).await.response;
    let response = response.map_err(FetchError::Failed)?;
    if !response.is_success() {
        return Err(FetchError::Status(response.status));
    }
    if response.body.truncated {
        return Err(FetchError::TooLarge(transport.max_response()));
    }
    Ok(response.body.visible().to_vec())
}

fn move_login_to_header(call: &mut Outgoing) {
    let user = percent::decode(call.url.username());
    let password = percent::decode(call.url.password().unwrap_or_default());
    if user.is_empty() && password.is_empty() {
        return;
    }

    let encoded = BASE64_STANDARD.encode(format!("{user}:{password}"));
    call.add_private_header("Authorization", &format!("Basic {encoded}"))
        .expect("base64 fits a header");
    call.url.set_password(None).ok();
    call.url.set_username("").ok();
}
