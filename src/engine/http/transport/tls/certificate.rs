//! Reads a certificate.

use std::net::IpAddr;

use rustls::pki_types::CertificateDer;
use sha2::{Digest, Sha256};
use x509_parser::prelude::{GeneralName, X509Certificate};

use crate::model::{Certificate, DateTime};

/// They are stored with each execution, and a CDN's certificate has hundreds.
const MOST_NAMES: usize = 20;

pub fn parse<'a>(der: &'a CertificateDer) -> Option<X509Certificate<'a>> {
    let (_rest, certificate) = x509_parser::parse_x509_certificate(der).ok()?;
    Some(certificate)
}

pub fn describe(der: &CertificateDer) -> Option<Certificate> {
    let certificate = parse(der)?;
    let validity = certificate.validity();
    let mut names = host_names(&certificate);
    names.truncate(MOST_NAMES);

    Some(Certificate {
        subject: certificate.subject().to_string(),
        issuer: certificate.issuer().to_string(),
        names,
        not_before: DateTime::from_timestamp(validity.not_before.timestamp(), 0)?,
        not_after: DateTime::from_timestamp(validity.not_after.timestamp(), 0)?,
        sha256: hex::encode(Sha256::digest(der)),
    })
}

/// Its alternative names. As in curl, the common name counts only if there are none.
pub fn host_names(certificate: &X509Certificate) -> Vec<String> {
    if let Ok(Some(extension)) = certificate.subject_alternative_name() {
        let names = extension.value.general_names.iter();
        return names.filter_map(host_name).collect();
    }
    let common_names = certificate.subject().iter_common_name();
    let texts = common_names.filter_map(|name| name.as_str().ok());
    texts.map(str::to_owned).collect()
}

fn host_name(name: &GeneralName) -> Option<String> {
    match *name {
        GeneralName::DNSName(name) => Some(name.to_owned()),
        GeneralName::IPAddress(bytes) => {
            let ipv4 = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
            let ipv6 = <[u8; 16]>::try_from(bytes).map(IpAddr::from);
            Some(ipv4.or(ipv6).ok()?.to_string())
        }
        _ => None,
    }
}
