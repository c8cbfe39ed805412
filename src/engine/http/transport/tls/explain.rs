//! The errors of TLS in plain words.

use rustls::{AlertDescription, CertificateError, Error};

const HOW_TO_TRUST: &str = "the operator can trust it with --ca-cert";
const TOO_OLD: &str = "the server and hushpost have no version or cipher in common; hushpost \
    speaks TLS 1.2 and 1.3 with ECDHE, and AES-GCM or ChaCha20";

/// The end of a sentence that starts with "TLS failed:".
pub fn explain(error: &Error) -> String {
    match error {
        Error::InvalidCertificate(fault) => explain_certificate(fault),
        Error::AlertReceived(alert) => explain_alert(*alert),
        Error::PeerIncompatible(_) => TOO_OLD.into(),
        Error::InvalidMessage(_) => "the answer is not TLS; the port may speak plain http".into(),
        other => other.to_string(),
    }
}

fn explain_certificate(fault: &CertificateError) -> String {
    use CertificateError::*;

    // The verifier passes some faults on as text alone.
    let details = format!("{fault:?}");
    let problem = match fault {
        UnknownIssuer => format!("comes from an unknown issuer; {HOW_TO_TRUST}"),
        Expired | ExpiredContext { .. } => "has expired".into(),
        NotValidYet | NotValidYetContext { .. } => "is not valid yet".into(),
        NotValidForName => "is for another host name".into(),
        NotValidForNameContext { presented, .. } if presented.is_empty() => {
            "names no host in subjectAltName, and its common name does not count".into()
        }
        _ if details.contains("CaUsedAsEndEntity") => format!("is self-signed; {HOW_TO_TRUST}"),
        _ if details.contains("UnsupportedCertVersion") => {
            "is of X.509 version 1, which hushpost cannot verify; issue it again with a \
             subjectAltName"
                .into()
        }
        other => format!("was refused: {other}"),
    };
    format!("the server's certificate {problem}")
}

fn explain_alert(alert: AlertDescription) -> String {
    match alert {
        AlertDescription::CertificateRequired => "the server wants a client certificate".into(),
        AlertDescription::BadCertificate
        | AlertDescription::CertificateExpired
        | AlertDescription::CertificateUnknown
        | AlertDescription::UnknownCA => "the server refused the client certificate".into(),
        AlertDescription::ProtocolVersion => TOO_OLD.into(),
        AlertDescription::HandshakeFailure => {
            format!("the server wants a client certificate, or else {TOO_OLD}")
        }
        other => format!("the server ended the handshake with the alert {other:?}"),
    }
}
