//! The auth that `--user` and its companions ask for.

use crate::{
    formats::{curl::options::Options, reading::Reading},
    model::{Auth, AwsKeys, Login},
};

pub fn read(options: Options, reading: &mut Reading) -> Auth {
    if let Some(token) = options.last("oauth2-bearer") {
        return Auth::Bearer {
            token: token.into(),
        };
    }
    let Some(user) = options.last("user") else {
        return Auth::None {};
    };

    let login = login(user, reading);
    if let Some(provider) = options.last("aws-sigv4") {
        aws(provider, login, reading)
    } else if options.is_on("ntlm") || options.is_on("negotiate") {
        // Basic would send in the clear a password that these schemes never send.
        Auth::None {}
    } else if options.is_on("digest") {
        Auth::Digest(login)
    } else {
        Auth::Basic(login)
    }
}

fn login(user: &str, reading: &mut Reading) -> Login {
    if let Some((username, password)) = user.split_once(':') {
        return Login {
            username: username.into(),
            password: password.into(),
        };
    }
    reading.warn("curl would ask for the password. Define `password`, which stands for it.");
    Login {
        username: user.into(),
        password: "{{password}}".into(),
    }
}

/// `provider` is such as `aws:amz:eu-west-1:s3`.
fn aws(provider: &str, login: Login, reading: &mut Reading) -> Auth {
    let mut fields = provider.split(':').skip(2);
    let region = fields.next().unwrap_or_default();
    let service = fields.next().unwrap_or_default();
    if service.is_empty() {
        reading.warn("curl takes the AWS region and service from the host. Set them in the auth.");
    }
    Auth::AwsSigV4(Box::new(AwsKeys {
        access_key: login.username,
        secret_key: login.password,
        region: region.into(),
        service: service.into(),
        ..AwsKeys::default()
    }))
}
