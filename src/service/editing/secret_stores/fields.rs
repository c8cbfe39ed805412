//! What a caller gives for a connection, and the checks that it has to pass.

use serde::Deserialize;
use url::Url;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::{
    engine::Secret,
    model::{
        Error, MASK, Prefix, Result, StoreAuth, StoreKind, StoreSettings, VAULT_PLACEHOLDER,
        is_safe_path, json, name, require,
    },
};

/// For what is shown again, and written to the audit log.
const LONGEST_SETTING: usize = 2048;

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum SecretStoreFields {
    #[serde(rename_all = "camelCase")]
    Vault {
        url: String,
        namespace: Option<String>,
        /// `token`, `approle` or `kubernetes`, which is a loan. By default it is `approle` if there is
        /// a `roleId`, and otherwise `token`.
        auth: Option<StoreAuth>,
        #[schema(value_type = Option<String>)]
        token: Option<Zeroizing<String>>,
        #[schema(value_type = Option<String>)]
        role_id: Option<Zeroizing<String>>,
        #[schema(value_type = Option<String>)]
        secret_id: Option<Zeroizing<String>>,
        /// Where the auth method is mounted, if not under its own name.
        mount: Option<String>,
        /// For a loan: the role to sign in as.
        role: Option<String>,
        /// For a loan: what its references must start with.
        prefix: Option<String>,
    },
    #[serde(rename_all = "camelCase")]
    AwsSm {
        /// `keys`, which is the default, or `chain`, which is a loan.
        auth: Option<StoreAuth>,
        access_key: Option<String>,
        #[schema(value_type = Option<String>)]
        secret_key: Option<Zeroizing<String>>,
        #[schema(value_type = Option<String>)]
        session_token: Option<Zeroizing<String>>,
        endpoint: Option<String>,
        /// For a loan: the ARN of a role to assume.
        role: Option<String>,
        /// For a loan: what its references must start with.
        prefix: Option<String>,
    },
    #[serde(rename_all = "camelCase")]
    AzureKv {
        /// Only `client-secret`.
        auth: Option<StoreAuth>,
        tenant_id: String,
        client_id: String,
        #[schema(value_type = String)]
        client_secret: Zeroizing<String>,
        /// By default `https://login.microsoftonline.com`.
        authority: Option<String>,
        /// By default `https://{vault}.vault.azure.net`.
        endpoint: Option<String>,
    },
}

pub(super) struct Checked {
    pub settings: StoreSettings,
    /// Its parts, a line each.
    pub credential: Secret,
}

impl SecretStoreFields {
    pub(super) fn kind(&self) -> StoreKind {
        match self {
            Self::Vault { .. } => StoreKind::Vault,
            Self::AwsSm { .. } => StoreKind::AwsSm,
            Self::AzureKv { .. } => StoreKind::AzureKv,
        }
    }

    pub(super) fn auth(&self) -> StoreAuth {
        match self {
            Self::Vault {
                auth: None,
                role_id: Some(_),
                ..
            } => StoreAuth::Approle,
            Self::Vault { auth, .. } | Self::AwsSm { auth, .. } | Self::AzureKv { auth, .. } => {
                auth.unwrap_or(StoreAuth::usual_for(self.kind()))
            }
        }
    }

    pub(super) fn check(&self) -> Result<Checked> {
        let mut given = self.given();
        let checked = match self.kind() {
            StoreKind::Vault => check_vault(self.auth(), &mut given)?,
            StoreKind::AwsSm => check_aws(self.auth(), &mut given)?,
            StoreKind::AzureKv => check_azure(self.auth(), &mut given)?,
        };

        // A `prefix` that was passed over in silence would seem to confine the connection.
        if let Some((field, _)) = given.0.first() {
            let auth = json::word(&self.auth());
            return Err(Error::Invalid(format!(
                "`{field}` has no use when `auth` is `{auth}`."
            )));
        }
        Ok(checked)
    }

    fn given(&self) -> Given<'_> {
        let mut given = Given::default();
        match self {
            Self::Vault {
                url,
                namespace,
                auth: _,
                token,
                role_id,
                secret_id,
                mount,
                role,
                prefix,
            } => {
                given.add("url", Some(url));
                given.add("namespace", namespace.as_ref());
                given.add("token", token.as_deref());
                given.add("roleId", role_id.as_deref());
                given.add("secretId", secret_id.as_deref());
                given.add("mount", mount.as_ref());
                given.add("role", role.as_ref());
                given.add("prefix", prefix.as_ref());
            }
            Self::AwsSm {
                auth: _,
                access_key,
                secret_key,
                session_token,
                endpoint,
                role,
                prefix,
            } => {
                given.add("accessKey", access_key.as_ref());
                given.add("secretKey", secret_key.as_deref());
                given.add("sessionToken", session_token.as_deref());
                given.add("endpoint", endpoint.as_ref());
                given.add("role", role.as_ref());
                given.add("prefix", prefix.as_ref());
            }
            Self::AzureKv {
                auth: _,
                tenant_id,
                client_id,
                client_secret,
                authority,
                endpoint,
            } => {
                given.add("tenantId", Some(tenant_id));
                given.add("clientId", Some(client_id));
                given.add("clientSecret", Some(&**client_secret));
                given.add("authority", authority.as_ref());
                given.add("endpoint", endpoint.as_ref());
            }
        }
        given
    }
}

/// The fields that hold text and have not been taken yet, by name.
#[derive(Default)]
struct Given<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Given<'a> {
    fn add(&mut self, field: &'static str, text: Option<&'a String>) {
        let text = text.map_or("", |text| text.trim());
        if !text.is_empty() {
            self.0.push((field, text));
        }
    }

    fn take(&mut self, field: &str) -> Option<&'a str> {
        let index = self.0.iter().position(|(name, _)| *name == field)?;
        Some(self.0.remove(index).1)
    }

    fn credential(&mut self, field: &str) -> Result<&'a str> {
        check_credential(field, self.take(field).unwrap_or_default())
    }

    fn optional_credential(&mut self, field: &str) -> Result<&'a str> {
        match self.take(field) {
            Some(text) => check_credential(field, text),
            None => Ok(""),
        }
    }

    fn setting(&mut self, field: &str) -> Result<String> {
        let text = self.optional_setting(field)?;
        text.ok_or_else(|| Error::Invalid(format!("`{field}` is required.")))
    }

    fn optional_setting(&mut self, field: &str) -> Result<Option<String>> {
        let Some(text) = self.take(field) else {
            return Ok(None);
        };
        require!(
            text.len() <= LONGEST_SETTING && !text.contains(char::is_control),
            "`{field}` must be one line of at most {LONGEST_SETTING} bytes."
        );
        Ok(Some(text.to_owned()))
    }

    fn optional_url(&mut self, field: &str) -> Result<Option<String>> {
        let text = self.optional_setting(field)?;
        if let Some(text) = &text {
            parse_url(field, text)?;
        }
        Ok(text)
    }

    fn mount(&mut self) -> Result<Option<String>> {
        let mount = self.optional_setting("mount")?;
        require!(
            mount.as_deref().is_none_or(is_safe_path),
            "`mount` must be a path with no `.` or `..` in it."
        );
        Ok(mount)
    }

    fn prefix(&mut self, kind: StoreKind) -> Result<String> {
        let text = self.optional_setting("prefix")?.unwrap_or_default();
        Prefix::parse(kind, &text)?;
        Ok(text)
    }
}

fn check_vault(auth: StoreAuth, given: &mut Given) -> Result<Checked> {
    let url = given.optional_setting("url")?.unwrap_or_default();
    parse_url("url", &url)?;
    let mut settings = StoreSettings {
        url: Some(url),
        namespace: given.optional_setting("namespace")?,
        ..StoreSettings::default()
    };

    let credential = match auth {
        StoreAuth::Token => given.credential("token")?.into(),
        StoreAuth::Approle => {
            settings.mount = given.mount()?;
            two_lines(given.credential("roleId")?, given.credential("secretId")?)
        }
        StoreAuth::Kubernetes => {
            settings.mount = given.mount()?;
            settings.role = Some(given.setting("role")?);
            settings.prefix = Some(given.prefix(StoreKind::Vault)?);
            Secret::default()
        }
        _ => return Err(wrong_auth("`token`, `approle` or `kubernetes`")),
    };
    Ok(Checked {
        settings,
        credential,
    })
}

fn check_aws(auth: StoreAuth, given: &mut Given) -> Result<Checked> {
    let mut settings = StoreSettings {
        endpoint: given.optional_url("endpoint")?,
        ..StoreSettings::default()
    };

    let credential = match auth {
        StoreAuth::Keys => {
            settings.access_key = Some(given.credential("accessKey")?.to_owned());
            let secret_key = given.credential("secretKey")?;
            two_lines(secret_key, given.optional_credential("sessionToken")?)
        }
        StoreAuth::Chain => {
            settings.role = given.optional_setting("role")?;
            require!(
                settings.role.as_deref().is_none_or(is_role_arn),
                "`role` must be an ARN, such as arn:aws:iam::111122223333:role/shop."
            );
            settings.prefix = Some(given.prefix(StoreKind::AwsSm)?);
            Secret::default()
        }
        _ => return Err(wrong_auth("`keys` or `chain`")),
    };
    Ok(Checked {
        settings,
        credential,
    })
}

fn check_azure(auth: StoreAuth, given: &mut Given) -> Result<Checked> {
    if auth != StoreAuth::ClientSecret {
        return Err(wrong_auth("`client-secret`"));
    }

    let tenant_id = given.setting("tenantId")?;
    require!(
        is_tenant(&tenant_id),
        "`tenantId` must be the directory's ID or one of its domains."
    );
    let endpoint = given.optional_setting("endpoint")?;
    if let Some(endpoint) = &endpoint {
        check_vault_endpoint(endpoint)?;
    }

    let settings = StoreSettings {
        tenant_id: Some(tenant_id),
        client_id: Some(given.setting("clientId")?),
        authority: given.optional_url("authority")?,
        endpoint,
        ..StoreSettings::default()
    };
    Ok(Checked {
        settings,
        credential: given.credential("clientSecret")?.into(),
    })
}

/// A reference fills the placeholder in, and so may choose a host only below the endpoint's domain.
fn check_vault_endpoint(endpoint: &str) -> Result<()> {
    let filled = |vault| parse_url("endpoint", &endpoint.replace(VAULT_PLACEHOLDER, vault));
    let one = filled("one")?;
    let other = filled("other")?;
    if one.origin() == other.origin() {
        return Ok(());
    }

    let domain = one.domain().and_then(|host| host.strip_prefix("one."));
    let other_domain = other.domain().and_then(|host| host.strip_prefix("other."));
    let has_an_owner = |domain: &str| domain.trim_end_matches('.').contains('.');
    require!(
        domain == other_domain && domain.is_some_and(has_an_owner),
        "In the host of `endpoint`, {VAULT_PLACEHOLDER} must stand first, and before a whole domain."
    );
    Ok(())
}

fn parse_url(field: &str, text: &str) -> Result<Url> {
    let is_sound = |url: &Url| {
        let has_user_info = !url.username().is_empty() || url.password().is_some();
        matches!(url.scheme(), "http" | "https") && !has_user_info
    };
    Url::parse(text).ok().filter(is_sound).ok_or_else(|| {
        Error::Invalid(format!(
            "`{field}` must be an http or https URL with no user or password."
        ))
    })
}

fn check_credential<'a>(field: &str, text: &'a str) -> Result<&'a str> {
    require!(
        !text.is_empty() && text != MASK && !text.contains(char::is_control),
        "`{field}` must be one line of text, and not the mask."
    );
    name::check_value(field, text.len())?;
    Ok(text)
}

fn is_role_arn(text: &str) -> bool {
    text.starts_with("arn:") && text.contains(":role/")
}

/// It becomes a segment of the token URL's path.
fn is_tenant(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b".-".contains(&byte);
    text.bytes().all(is_allowed) && is_safe_path(text)
}

fn two_lines(first: &str, second: &str) -> Secret {
    [first, second].join("\n").into()
}

fn wrong_auth(choices: &str) -> Error {
    Error::Invalid(format!("For this `kind`, `auth` must be {choices}."))
}
