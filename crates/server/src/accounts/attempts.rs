//! The limit on wrong passwords, for accounts and for share links.

use std::net::{IpAddr, Ipv6Addr};

use ieum_core::{Checksum, CredentialId, Millis};

use crate::{
    App,
    error::{Rejection, Result},
};

const PERIOD: Millis = Millis::seconds(15 * 60);

/// What a password is tried on.
pub enum Target<'a> {
    /// By its email address.
    Account(&'a str),
    Link(CredentialId),
}

/// One try at a password, which counts as wrong until it has succeeded.
pub struct Attempt([(Checksum, i32); 3]);

impl Attempt {
    /// It is counted before it is tried, so that many at once get no further than many in a row.
    pub async fn begin(app: &App, target: Target<'_>, from: Option<IpAddr>) -> Result<Self> {
        let limits = limits(target, from);
        let tx = app.db.write().await?;
        for (key, most) in limits {
            let (count, until) = tx.count_attempt(key, PERIOD).await?;
            if count > most {
                return Err(Rejection::TooManyAttempts(until - tx.clock().await?).into());
            }
        }
        tx.commit().await?;
        Ok(Self(limits))
    }

    pub async fn succeeded(self, app: &App) -> Result<()> {
        let tx = app.db.write().await?;
        for (key, _) in self.0 {
            tx.refund_attempt(key).await?;
        }
        Ok(tx.commit().await?)
    }
}

/// The tight limit is for one target from one address, so that a stranger cannot easily lock others
/// out. Whoever has an IPv6 address has its whole /64.
fn limits(target: Target<'_>, from: Option<IpAddr>) -> [(Checksum, i32); 3] {
    let target = match target {
        Target::Account(email) => email.trim().to_lowercase(),
        // With a capital, so that nothing typed as an email address is the same.
        Target::Link(id) => format!("Link {id}"),
    };
    let from = from.map(|address| match address {
        IpAddr::V6(address) => Ipv6Addr::from(address.to_bits() >> 64 << 64).into(),
        address => address,
    });
    [(format!("{from:?} {target}"), 10), (format!("{from:?}"), 100), (format!(" {target}"), 100)]
        .map(|(key, most)| (Checksum::of(key.as_bytes()), most))
}
