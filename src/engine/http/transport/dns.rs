//! Name resolution under the egress rules.

use std::{error::Error, io, net::SocketAddr, sync::Arc};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};

use super::{DEMO_HOST, Network};

#[derive(Debug, thiserror::Error)]
pub enum LookupError {
    #[error("{0}")]
    System(io::Error),
    #[error("the demo's API runs only under `hushpost serve --demo`")]
    DemoIsOff,
}

/// Asks the system for the addresses of a name. Their ports are zero.
pub async fn look_up(name: &str) -> Result<impl Iterator<Item = SocketAddr>, LookupError> {
    let addresses = tokio::net::lookup_host((name, 0)).await;
    addresses.map_err(LookupError::System)
}

/// Hands the connector only the addresses that the egress rules allow. The address that was judged
/// is then the one connected to, even if the name's next answer would differ.
pub struct EgressResolver {
    network: Arc<Network>,
}

impl EgressResolver {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network }
    }
}

impl Resolve for EgressResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let network = self.network.clone();
        Box::pin(async move {
            let allowed = allowed_addresses(&network, name.as_str()).await?;
            let addresses: Addrs = Box::new(allowed.into_iter());
            Ok(addresses)
        })
    }
}

/// The error is a [`LookupError`] or a refusal, boxed as the HTTP client wants it.
async fn allowed_addresses(
    network: &Network,
    name: &str,
) -> Result<Vec<SocketAddr>, Box<dyn Error + Send + Sync>> {
    if name == DEMO_HOST {
        let demo = network.demo.ok_or(LookupError::DemoIsOff)?;
        return Ok(vec![demo]);
    }

    let addresses = look_up(name).await?;
    Ok(network.egress.filter(addresses)?)
}
