//! Verifies an ID token, and reads what it and the userinfo endpoint say of a person.
//!
//! The library checks the signature, the issuer, the audience, the expiry and the nonce. It leaves
//! `azp`, `nbf` and the subject to its caller.

use chrono::Duration;
use openidconnect::{
    AdditionalClaims, ClaimsVerificationError, ClientId, IdToken, IdTokenClaims, IssuerUrl, Nonce,
    SignatureVerificationError, SubjectIdentifier, UserInfoClaims,
    core::{
        CoreGenderClaim, CoreIdToken, CoreIdTokenVerifier, CoreJsonWebKeySet,
        CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm, CoreProviderMetadata,
    },
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{GroupsNeeded, ProviderSettings};
use crate::model::{Groups, ProviderPerson, name, now};

/// How far the provider's clock may be ahead.
const CLOCK_DRIFT: Duration = Duration::minutes(2);
/// The standard's limit.
const LONGEST_SUBJECT: usize = 255;

/// The claims that the library has no field for.
#[derive(Debug, Deserialize, Serialize)]
pub struct OtherClaims {
    #[serde(flatten)]
    by_name: Map<String, Value>,
}

impl AdditionalClaims for OtherClaims {}

type Token = IdToken<
    OtherClaims,
    CoreGenderClaim,
    CoreJweContentEncryptionAlgorithm,
    CoreJwsSigningAlgorithm,
>;
type TokenClaims = IdTokenClaims<OtherClaims, CoreGenderClaim>;
pub type UserInfo = UserInfoClaims<OtherClaims, CoreGenderClaim>;

#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("The ID token's signature fits none of the provider's keys.")]
    Signature,
    #[error("The ID token is not signed with a public key, by an algorithm that is listed.")]
    Algorithm,
    #[error("The ID token is from another issuer.")]
    Issuer,
    #[error("The ID token is for another audience.")]
    Audience,
    #[error("The ID token has the wrong nonce.")]
    Nonce,
    #[error("The ID token has expired or is not valid yet. Check the clocks.")]
    Time,
    #[error("The ID token is malformed.")]
    Malformed,
}

impl From<ClaimsVerificationError> for Rejection {
    fn from(error: ClaimsVerificationError) -> Self {
        match error {
            ClaimsVerificationError::SignatureVerification(
                SignatureVerificationError::DisallowedAlg(_)
                | SignatureVerificationError::UnsupportedAlg(_)
                | SignatureVerificationError::NoSignature,
            ) => Self::Algorithm,
            ClaimsVerificationError::SignatureVerification(_) => Self::Signature,
            ClaimsVerificationError::InvalidIssuer(_) => Self::Issuer,
            ClaimsVerificationError::InvalidAudience(_) => Self::Audience,
            ClaimsVerificationError::InvalidNonce(_) => Self::Nonce,
            ClaimsVerificationError::Expired(_) => Self::Time,
            _ => Self::Malformed,
        }
    }
}

/// What the ID token of one sign-on has to fit.
pub struct Expectation<'a> {
    pub metadata: &'a CoreProviderMetadata,
    pub settings: &'a ProviderSettings,
    pub nonce: Nonce,
}

pub struct Verified {
    pub subject: SubjectIdentifier,
    pub profile: Profile,
}

impl Expectation<'_> {
    pub fn verify(
        &self,
        token: &CoreIdToken,
        keys: CoreJsonWebKeySet,
    ) -> Result<Verified, Rejection> {
        // Read again, as a type that keeps the other claims.
        let token: Result<Token, _> = token.to_string().parse();
        let token = token.map_err(|_| Rejection::Malformed)?;

        let claims = token.claims(&self.verifier(keys), &self.nonce)?;
        self.check_authorized_party(claims)?;
        check_start(claims)?;
        check_subject(claims.subject())?;

        Ok(Verified {
            subject: claims.subject().clone(),
            profile: Profile::of_token(claims, self.settings),
        })
    }

    /// It is not given the client's secret, so it accepts no token that was signed with that.
    fn verifier(&self, keys: CoreJsonWebKeySet) -> CoreIdTokenVerifier<'static> {
        let client_id = ClientId::new(self.settings.client_id.clone());
        let algorithms = self.metadata.id_token_signing_alg_values_supported();
        CoreIdTokenVerifier::new_public_client(client_id, self.metadata.issuer().clone(), keys)
            .set_allowed_algs(algorithms.clone())
            .set_other_audience_verifier_fn(|_other| true)
    }

    /// A token that has other audiences too has to say that it was issued to this client.
    fn check_authorized_party(&self, claims: &TokenClaims) -> Result<(), Rejection> {
        match claims.authorized_party() {
            Some(party) if party.as_str() == self.settings.client_id => Ok(()),
            None if claims.audiences().len() == 1 => Ok(()),
            _ => Err(Rejection::Audience),
        }
    }
}

fn check_start(claims: &TokenClaims) -> Result<(), Rejection> {
    let not_before = claims.additional_claims().by_name.get("nbf");
    let latest_start = (now() + CLOCK_DRIFT).timestamp() as f64;
    match not_before.and_then(Value::as_f64) {
        Some(start) if start > latest_start => Err(Rejection::Time),
        _ => Ok(()),
    }
}

fn check_subject(subject: &str) -> Result<(), Rejection> {
    let has_fitting_length = (1..=LONGEST_SUBJECT).contains(&subject.len());
    if !has_fitting_length || subject.contains(char::is_control) {
        return Err(Rejection::Malformed);
    }
    Ok(())
}

/// Each field is `None` if its claim is missing.
pub struct Profile {
    name: Option<String>,
    email: Option<String>,
    email_verified: Option<bool>,
    groups: Option<Groups>,
}

impl Profile {
    fn of_token(claims: &TokenClaims, settings: &ProviderSettings) -> Self {
        let name = claims.name().and_then(|name| name.get(None));
        Self {
            name: name.map(|name| name.as_str().into()),
            email: claims.email().map(|email| email.as_str().into()),
            email_verified: claims.email_verified(),
            groups: claims.additional_claims().groups(&settings.groups_claim),
        }
    }

    pub fn of_user_info(info: &UserInfo, settings: &ProviderSettings) -> Self {
        let name = info.name().and_then(|name| name.get(None));
        Self {
            name: name.map(|name| name.as_str().into()),
            email: info.email().map(|email| email.as_str().into()),
            email_verified: info.email_verified(),
            groups: info.additional_claims().groups(&settings.groups_claim),
        }
    }

    /// Many providers give little more than the subject in the ID token.
    pub fn is_incomplete(&self, groups_needed: GroupsNeeded) -> bool {
        let lacks_groups = groups_needed == GroupsNeeded::Yes && self.groups.is_none();
        !self.has_whole_email() || lacks_groups
    }

    fn has_whole_email(&self) -> bool {
        self.email.is_some() && self.email_verified.is_some()
    }

    pub fn completed_by(mut self, more: Self) -> Self {
        // That an email is verified holds only for the email that came with it.
        if !self.has_whole_email() && more.email.is_some() {
            self.email = more.email;
            self.email_verified = more.email_verified;
        }
        self.name = self.name.or(more.name);
        self.groups = self.groups.or(more.groups);
        self
    }

    /// No claim means no groups, since some providers leave an empty one out.
    pub fn into_person(self, issuer: &IssuerUrl, subject: &str) -> ProviderPerson {
        ProviderPerson {
            issuer: issuer.as_str().into(),
            subject: subject.into(),
            name: self.name,
            email: self.email,
            is_email_verified: self.email_verified == Some(true),
            groups: self.groups.unwrap_or_default(),
        }
    }
}

impl OtherClaims {
    /// The claim is a list or a single name. A name that nobody could list or map is left out.
    fn groups(&self, claim: &str) -> Option<Groups> {
        let values = match self.by_name.get(claim)? {
            Value::Array(values) => values.as_slice(),
            single => std::slice::from_ref(single),
        };
        let names = values.iter().filter_map(Value::as_str);
        let usable = names.filter(|group| name::check_label("group", group).is_ok());
        Some(usable.map(String::from).collect())
    }
}
