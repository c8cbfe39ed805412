//! The values of `Authorization` from which editors compute the header that they send.

use crate::model::{Auth, AwsKeys, Login};

/// Gives `None` for a value that is sent as it is.
pub fn read(value: &str) -> Option<Auth> {
    let words: Vec<_> = value.split_whitespace().collect();
    let [scheme, first, ref rest @ ..] = words[..] else {
        return None;
    };
    match scheme.to_ascii_lowercase().as_str() {
        "basic" => login(first, rest).map(Auth::Basic),
        // `Digest username="…"` has been computed already.
        "digest" if !first.contains('=') => login(first, rest).map(Auth::Digest),
        "aws" => aws(first, rest),
        _ => None,
    }
}

/// Reads `user:password` or `user password`.
fn login(first: &str, rest: &[&str]) -> Option<Login> {
    if !rest.is_empty() {
        return Some(Login {
            username: first.into(),
            password: rest.join(" "),
        });
    }
    let (username, password) = first.split_once(':')?;
    Some(Login {
        username: username.into(),
        password: password.into(),
    })
}

/// `rest` is the secret key, then any of `token:…`, `region:…` and `service:…`.
fn aws(access_key: &str, rest: &[&str]) -> Option<Auth> {
    let secret_key = *rest.first()?;
    let labelled = |label: &str| {
        let value = rest.iter().find_map(|word| word.strip_prefix(label));
        value.unwrap_or_default().to_owned()
    };
    Some(Auth::AwsSigV4(Box::new(AwsKeys {
        access_key: access_key.into(),
        secret_key: secret_key.into(),
        session_token: labelled("token:"),
        region: labelled("region:"),
        service: labelled("service:"),
    })))
}
