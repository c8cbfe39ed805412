//! The certificate authorities that the operator adds, for requests and for PostgreSQL.

use std::path::PathBuf;

use anyhow::Context;

use super::files;
use crate::engine::Authority;

#[derive(clap::Args)]
pub struct Authorities {
    /// A PEM file of certificate authorities to trust beside the usual ones
    #[arg(long, env = "HUSHPOST_CA_CERT", value_name = "FILE")]
    #[arg(alias = "ssl-extra-ca-certs")]
    ca_cert: Vec<PathBuf>,
}

impl Authorities {
    pub fn parsed(&self) -> anyhow::Result<Vec<Authority>> {
        let mut authorities = Vec::new();
        for file in &self.ca_cert {
            let pem = files::read(file)?;
            let found = Authority::from_pem(&pem)
                .with_context(|| format!("{} holds no certificate in PEM", file.display()))?;
            authorities.extend(found);
        }
        Ok(authorities)
    }

    /// All the files as one text.
    pub fn pem(&self) -> anyhow::Result<Vec<u8>> {
        let mut pem = Vec::new();
        for file in &self.ca_cert {
            pem.extend(files::read(file)?);
            pem.push(b'\n');
        }
        Ok(pem)
    }
}
