//! The flags that give a run a client certificate. No script can read its key.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use pkcs8::{EncryptedPrivateKeyInfoRef, LineEnding, SecretDocument};
use zeroize::Zeroizing;

use crate::{cli::files, engine::Network};

const ENCRYPTED_START: &str = "-----BEGIN ENCRYPTED PRIVATE KEY-----";
const ENCRYPTED_END: &str = "-----END ENCRYPTED PRIVATE KEY-----";

#[derive(clap::Args)]
pub struct CertificateOptions {
    /// A client certificate in PEM, for every request that has none of its own
    #[arg(long, value_name = "FILE")]
    ssl_client_cert: Option<PathBuf>,

    /// Its key in PEM, unless the certificate's file holds it
    #[arg(long, value_name = "FILE", requires = "ssl_client_cert")]
    ssl_client_key: Option<PathBuf>,

    /// The key's passphrase. Other users of the machine can see a flag, but not the variable
    #[arg(long, env = "HUSHPOST_SSL_CLIENT_PASSPHRASE", value_name = "TEXT")]
    #[arg(hide_env_values = true)]
    ssl_client_passphrase: Option<String>,
}

impl CertificateOptions {
    pub fn is_given(&self) -> bool {
        self.ssl_client_cert.is_some()
    }

    pub fn apply_to(&self, network: &mut Network) -> anyhow::Result<()> {
        let Some(certificate) = &self.ssl_client_cert else {
            return Ok(());
        };

        let mut pem = read_text(certificate)?;
        if let Some(key) = &self.ssl_client_key {
            pem.push('\n');
            pem.push_str(&read_text(key)?);
        }
        if let Some(encrypted) = encrypted_key(&pem) {
            let passphrase = self.ssl_client_passphrase.as_deref();
            let passphrase =
                passphrase.context("the client key is encrypted. Give --ssl-client-passphrase")?;
            let key = decrypt(encrypted, passphrase)?;
            pem.push('\n');
            pem.push_str(&key);
        }
        Ok(network.set_identity(pem.into())?)
    }
}

fn read_text(file: &Path) -> anyhow::Result<Zeroizing<String>> {
    let bytes = Zeroizing::new(files::read(file)?);
    let text = String::from_utf8_lossy(&bytes);
    ensure!(
        text.contains("-----BEGIN"),
        "{} is not in PEM",
        file.display()
    );
    Ok(text.trim_start_matches('\u{feff}').to_owned().into())
}

fn encrypted_key(pem: &str) -> Option<&str> {
    let from_start = &pem[pem.find(ENCRYPTED_START)?..];
    let end = from_start.find(ENCRYPTED_END)? + ENCRYPTED_END.len();
    Some(&from_start[..end])
}

/// The library's errors are dropped, since they could quote the key.
fn decrypt(encrypted: &str, passphrase: &str) -> anyhow::Result<Zeroizing<String>> {
    let decrypted = || {
        let (_label, document) = SecretDocument::from_pem(encrypted).ok()?;
        let info = EncryptedPrivateKeyInfoRef::try_from(document.as_bytes()).ok()?;
        let key = info.decrypt(passphrase).ok()?;
        key.to_pem("PRIVATE KEY", LineEnding::LF).ok()
    };
    decrypted().context(
        "the passphrase is wrong, or the client key is not encrypted with AES or 3DES. \
         `openssl pkey -aes256` encrypts it anew",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A key of nothing but zeros.
    const PLAIN: &str = "\
-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
-----END PRIVATE KEY-----
";
    /// The same from `openssl pkey -aes256`.
    const ENCRYPTED: &str = "\
-----BEGIN ENCRYPTED PRIVATE KEY-----
MIGbMFcGCSqGSIb3DQEFDTBKMCkGCSqGSIb3DQEFDDAcBAjFgwqMwBWnZwICCAAw
DAYIKoZIhvcNAgkFADAdBglghkgBZQMEASoEEIRRLk97b24+Y5qk4nreAwoEQACK
WXG7mgBKYn9C4dyIhkTdXOF5RW1+hJT7gMxI+8MW+3EK2e6RJizI7U5DCHp3ILtE
1fEOQ23v5ef1ZnQH4B4=
-----END ENCRYPTED PRIVATE KEY-----
";

    #[test]
    fn a_key_is_found_among_other_text_and_decrypted() {
        let file = format!("Bag Attributes\n{ENCRYPTED}more").replace('\n', "\r\n");

        let key = decrypt(encrypted_key(&file).unwrap(), "fake-phrase").unwrap();

        assert_eq!(*key, PLAIN);
    }

    #[test]
    fn a_wrong_passphrase_is_named() {
        let error = decrypt(ENCRYPTED, "wrong").unwrap_err();

        assert!(error.to_string().starts_with("the passphrase is wrong"));
    }
}
