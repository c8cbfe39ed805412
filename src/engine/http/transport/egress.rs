//! Which addresses a request may connect to.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::LazyLock,
};

use ipnet::IpNet;

use crate::model::{Code, Notice};

/// Where clouds serve a machine's own credentials.
static METADATA: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    parse_ranges(&[
        "169.254.0.0/16",     // Link-local
        "fe80::/10",          // Link-local
        "100.100.100.200/32", // Alibaba
        "168.63.129.16/32",   // Azure
        "192.0.0.192/32",     // Oracle
        "fd00:ec2::/32",      // AWS
        "fd20:ce::254/128",   // Google
    ])
});

static PRIVATE: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    parse_ranges(&[
        "0.0.0.0/8",      // This network
        "10.0.0.0/8",     // Private
        "100.64.0.0/10",  // Carrier-grade NAT
        "127.0.0.0/8",    // Loopback
        "172.16.0.0/12",  // Private
        "192.0.0.0/24",   // Protocol assignments
        "192.168.0.0/16", // Private
        "198.18.0.0/15",  // Benchmarking
        "224.0.0.0/3",    // Multicast, reserved and broadcast
        "::1/128",        // Loopback
        "64:ff9b:1::/48", // Local NAT64
        "fc00::/7",       // Unique local
        "fec0::/10",      // Site-local
        "ff00::/8",       // Multicast
    ])
});

fn parse_ranges(ranges: &[&str]) -> Vec<IpNet> {
    ranges
        .iter()
        .map(|range| range.parse().expect("a valid range"))
        .collect()
}

#[derive(Clone, Default)]
pub struct Egress {
    pub allow: Vec<IpNet>,
    pub deny: Vec<IpNet>,
    /// Others can reach the server, so its own network is off limits.
    pub exposed: bool,
}

/// Why an address is off limits. It does not name the address, which may have come from a secret.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The host's address is in a range that the operator denied with --deny-net.")]
    Denied,
    #[error(
        "The host's address is link-local or a cloud metadata address; \
         the operator can allow it with --allow-net."
    )]
    Metadata,
    #[error(
        "The host's address is on loopback or a private network; \
         the operator can allow it with --allow-net."
    )]
    Private,
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::new(Code::EgressDenied, refusal.to_string())
    }
}

impl Egress {
    /// AWS's credential chain calls only what the operator's environment names, which is usually a
    /// metadata address. What the operator denied stays denied.
    pub(super) fn for_credential_chain(&self) -> Self {
        Self {
            allow: parse_ranges(&["0.0.0.0/0", "::/0"]),
            ..self.clone()
        }
    }

    pub(super) fn check(&self, address: IpAddr) -> Result<(), Refusal> {
        let destination = real_destination(address);

        if is_within(destination, &self.deny) || is_within(address, &self.deny) {
            return Err(Refusal::Denied);
        }
        if is_within(destination, &self.allow) {
            return Ok(());
        }
        if is_within(destination, &METADATA) {
            return Err(Refusal::Metadata);
        }
        if self.exposed && is_within(destination, &PRIVATE) {
            return Err(Refusal::Private);
        }
        Ok(())
    }

    /// The addresses that are allowed. If all are refused, the error is that of the first.
    pub(super) fn filter(
        &self,
        addresses: impl Iterator<Item = SocketAddr>,
    ) -> Result<Vec<SocketAddr>, Refusal> {
        let mut allowed = Vec::new();
        let mut first_refusal = None;
        for address in addresses {
            match self.check(address.ip()) {
                Ok(()) => allowed.push(address),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }

        match first_refusal {
            Some(refusal) if allowed.is_empty() => Err(refusal),
            _ => Ok(allowed),
        }
    }
}

fn is_within(address: IpAddr, ranges: &[IpNet]) -> bool {
    ranges.iter().any(|range| range.contains(&address))
}

/// Where a connection really ends. The unspecified address means loopback, and an IPv6 address can
/// wrap an IPv4 one.
fn real_destination(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => address,
        IpAddr::V6(Ipv6Addr::UNSPECIFIED | Ipv6Addr::LOCALHOST) => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V6(ipv6) => match wrapped_ipv4(ipv6) {
            Some(ipv4) => real_destination(ipv4.into()),
            None => address,
        },
    }
}

fn wrapped_ipv4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    let join = |high: u16, low: u16| Ipv4Addr::from((u32::from(high) << 16) | u32::from(low));
    match address.segments() {
        // IPv4-compatible and IPv4-mapped.
        [0, 0, 0, 0, 0, 0 | 0xffff, high, low] => Some(join(high, low)),
        // NAT64.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] => Some(join(high, low)),
        // 6to4.
        [0x2002, high, low, ..] => Some(join(high, low)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exposed() -> Egress {
        Egress {
            exposed: true,
            ..Egress::default()
        }
    }

    fn with_lists() -> Egress {
        Egress {
            allow: parse_ranges(&["10.0.0.0/8", "169.254.1.1/32"]),
            deny: parse_ranges(&["10.1.0.0/16", "127.0.0.1/32"]),
            exposed: true,
        }
    }

    #[track_caller]
    fn assert_verdict(egress: &Egress, addresses: &[&str], expected: Result<(), Refusal>) {
        for address in addresses {
            let verdict = egress.check(address.parse().unwrap());
            assert_eq!(verdict, expected, "{address}");
        }
    }

    #[test]
    fn a_local_server_reaches_private_and_public_addresses() {
        let addresses = ["127.0.0.1", "::1", "10.0.0.1", "192.168.1.1", "203.0.113.9"];
        assert_verdict(&Egress::default(), &addresses, Ok(()));
    }

    #[test]
    fn metadata_addresses_are_refused_however_they_are_wrapped() {
        let addresses = [
            "169.254.169.254",
            "::ffff:169.254.169.254",
            "64:ff9b::a9fe:a9fe",
            "2002:a9fe:a9fe::",
            "fe80::1",
            "fd00:ec2::254",
            "100.100.100.200",
        ];
        assert_verdict(&Egress::default(), &addresses, Err(Refusal::Metadata));
    }

    #[test]
    fn only_the_credential_chain_reaches_a_metadata_address() {
        let addresses = ["169.254.169.254", "169.254.170.2", "fd00:ec2::254"];

        assert_verdict(&exposed().for_credential_chain(), &addresses, Ok(()));
        assert_verdict(&exposed(), &addresses, Err(Refusal::Metadata));
    }

    #[test]
    fn the_deny_list_binds_the_credential_chain_too() {
        let chain = with_lists().for_credential_chain();
        assert_verdict(&chain, &["10.1.0.1"], Err(Refusal::Denied));
    }

    #[test]
    fn an_exposed_server_refuses_its_own_network() {
        let addresses = [
            "127.0.0.1",
            "0.0.0.0",
            "::",
            "::1",
            "::ffff:127.0.0.1",
            "10.0.0.1",
            "172.31.0.1",
            "100.64.0.1",
            "fd12::1",
        ];
        assert_verdict(&exposed(), &addresses, Err(Refusal::Private));
    }

    #[test]
    fn an_exposed_server_reaches_public_addresses() {
        let addresses = ["203.0.113.9", "172.32.0.1", "2001:db8::1"];
        assert_verdict(&exposed(), &addresses, Ok(()));
    }

    #[test]
    fn the_allow_list_opens_private_and_link_local_ranges() {
        let addresses = ["10.0.0.1", "::ffff:10.0.0.1", "169.254.1.1"];
        assert_verdict(&with_lists(), &addresses, Ok(()));
    }

    #[test]
    fn the_deny_list_beats_the_allow_list() {
        let addresses = ["10.1.0.1", "::ffff:10.1.0.1", "0.0.0.0"];
        assert_verdict(&with_lists(), &addresses, Err(Refusal::Denied));
    }

    #[test]
    fn a_name_keeps_only_its_allowed_addresses() {
        let private = "10.0.0.1:0".parse().unwrap();
        let public = "203.0.113.9:0".parse().unwrap();

        let allowed = exposed().filter([private, public].into_iter());

        assert_eq!(allowed, Ok(vec![public]));
    }

    #[test]
    fn a_name_with_no_allowed_address_is_refused() {
        let private = "10.0.0.1:0".parse().unwrap();

        let allowed = exposed().filter([private].into_iter());

        assert_eq!(allowed, Err(Refusal::Private));
    }
}
