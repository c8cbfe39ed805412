//! Which addresses a request may connect to.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::LazyLock,
};

use ipnet::IpNet;

use crate::model::{Code, Notice};

/// Link-local ranges, then the metadata services of Alibaba, Azure, Oracle, AWS and Google that lie outside them.
static METADATA: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    nets(
        "169.254.0.0/16 fe80::/10 100.100.100.200/32 168.63.129.16/32 192.0.0.192/32 fd00:ec2::/32 fd20:ce::254/128",
    )
});

static PRIVATE: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    nets(
        "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 \
         224.0.0.0/3 ::1/128 64:ff9b:1::/48 fc00::/7 fec0::/10 ff00::/8",
    )
});

fn nets(list: &str) -> Vec<IpNet> {
    list.split_whitespace()
        .map(|net| net.parse().expect("a valid range"))
        .collect()
}

#[derive(Clone, Default)]
pub struct Egress {
    pub allow: Vec<IpNet>,
    pub deny: Vec<IpNet>,
    /// Others can reach the server, so its own network is off limits.
    pub exposed: bool,
}

/// It names no address, which may have come from a secret.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("is in a range that the operator denied with --deny-net")]
    Denied,
    #[error(
        "is link-local or a cloud metadata address; the operator can allow it with --allow-net"
    )]
    Metadata,
    #[error("is on loopback or a private network; the operator can allow it with --allow-net")]
    Private,
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::new(Code::EgressDenied, format!("The host's address {refusal}."))
    }
}

impl Egress {
    pub(super) fn check(&self, address: IpAddr) -> Result<(), Refusal> {
        let reached = destination(address);
        let within = |nets: &[IpNet]| nets.iter().any(|net| net.contains(&reached));
        match () {
            () if within(&self.deny) || self.deny.iter().any(|net| net.contains(&address)) => {
                Err(Refusal::Denied)
            }
            () if within(&self.allow) => Ok(()),
            () if within(&METADATA) => Err(Refusal::Metadata),
            () if self.exposed && within(&PRIVATE) => Err(Refusal::Private),
            () => Ok(()),
        }
    }

    /// The addresses that are allowed, or the refusal if there is none.
    pub(super) fn filter(
        &self,
        addresses: impl Iterator<Item = SocketAddr>,
    ) -> Result<Vec<SocketAddr>, Refusal> {
        let (allowed, refused): (Vec<_>, Vec<_>) =
            addresses.partition(|address| self.check(address.ip()).is_ok());
        if let Some(first) = refused.first().filter(|_| allowed.is_empty()) {
            self.check(first.ip())?;
        }
        Ok(allowed)
    }
}

/// Where a connection really ends: IPv6 can wrap an IPv4 address, and the unspecified address means loopback.
fn destination(address: IpAddr) -> IpAddr {
    let ipv4 = |high: u16, low: u16| {
        destination(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
    };
    match address {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => address,
        IpAddr::V6(v6) => match v6.segments() {
            [0, 0, 0, 0, 0, 0, 0, 0 | 1] => Ipv6Addr::LOCALHOST.into(),
            // Compatible, mapped, NAT64 and 6to4.
            [0, 0, 0, 0, 0, 0 | 0xffff, high, low]
            | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
            | [0x2002, high, low, ..] => ipv4(high, low),
            _ => address,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::{Refusal::*, *};

    #[test]
    fn addresses_are_judged_by_where_they_lead() {
        let local = Egress::default();
        let exposed = Egress {
            exposed: true,
            ..Egress::default()
        };
        let listed = Egress {
            allow: nets("10.0.0.0/8 169.254.1.1/32"),
            deny: nets("10.1.0.0/16 127.0.0.1/32"),
            exposed: true,
        };
        for (rules, addresses, want) in [
            (
                &local,
                "127.0.0.1 ::1 10.0.0.1 192.168.1.1 203.0.113.9",
                Ok(()),
            ),
            (
                &local,
                "169.254.169.254 ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe::",
                Err(Metadata),
            ),
            (
                &local,
                "fe80::1 fd00:ec2::254 100.100.100.200",
                Err(Metadata),
            ),
            (
                &exposed,
                "127.0.0.1 0.0.0.0 :: ::1 ::ffff:127.0.0.1 10.0.0.1 172.31.0.1 100.64.0.1 fd12::1",
                Err(Private),
            ),
            (&exposed, "203.0.113.9 172.32.0.1 2001:db8::1", Ok(())),
            (&listed, "10.0.0.1 ::ffff:10.0.0.1 169.254.1.1", Ok(())),
            (&listed, "10.1.0.1 ::ffff:10.1.0.1 0.0.0.0", Err(Denied)),
        ] {
            for address in addresses.split(' ') {
                assert_eq!(rules.check(address.parse().unwrap()), want, "{address}");
            }
        }
    }

    #[test]
    fn a_name_keeps_only_its_allowed_addresses() {
        let exposed = Egress {
            exposed: true,
            ..Egress::default()
        };
        let [private, public] =
            ["10.0.0.1:0", "203.0.113.9:0"].map(|address| address.parse().unwrap());
        assert_eq!(
            exposed.filter([private, public].into_iter()),
            Ok(vec![public])
        );
        assert_eq!(exposed.filter([private].into_iter()), Err(Private));
    }
}
