//! Finding out what a store really does. Stores that call themselves S3-compatible differ in just
//! the things that verification rests on, and some accept a feature's request and ignore it.

use std::io::{self, ErrorKind};

use bytes::Bytes;
use ieum_core::Checksum;
use uuid::Uuid;

use super::client::{Client, encode, read};

/// What a bucket was found to be able to do. S3-compatible stores differ in this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// A read that names a version gets it, even after the key was written again.
    pub versions: bool,
    /// It refuses a body that breaks its SHA-256, and tells an object's SHA-256 when asked.
    pub checksums: bool,
    /// It can list versions, which deleting them takes, whether or not the bucket has any.
    pub lists_versions: bool,
}

pub async fn probe(client: &Client, prefix: &str) -> io::Result<Abilities> {
    let key = format!("{prefix}probe-{}", Uuid::new_v4());
    let [first, second] = [b"one", b"two"].map(|body| Bytes::from_static(body));
    let first_sha256 = Checksum::of(&first);

    let version = client.put(&key, first.clone(), first_sha256).await?;
    let told = client.head(&key).await?.and_then(|head| head.checksum);
    // Under another key, since some stores take only one write a second for each.
    let wrong = client.put(&format!("{key}-wrong"), second.clone(), first_sha256).await;
    let refuses = refused(wrong, ErrorKind::InvalidInput)?;
    // Cloudflare R2 gives out versions, and refuses to read by them.
    let mut versions = version.is_some()
        && !refused(client.get(&key, version.as_deref()).await, ErrorKind::Unsupported)?;
    if versions {
        client.put(&key, second.clone(), Checksum::of(&second)).await?;
        versions = match client.get(&key, version.as_deref()).await? {
            Some(response) => read(response).await? == first,
            None => false,
        };
    }
    let lists_versions = !refused(client.list(&key, true).await, ErrorKind::Unsupported)?;

    for entry in client.list(&key, lists_versions).await? {
        client.delete(entry).await?;
    }
    Ok(Abilities {
        versions,
        checksums: refuses && told == Some(encode(first_sha256)),
        lists_versions,
    })
}

fn refused<T>(result: io::Result<T>, kind: ErrorKind) -> io::Result<bool> {
    match result {
        Err(error) if error.kind() == kind => Ok(true),
        result => result.map(|_| false),
    }
}
