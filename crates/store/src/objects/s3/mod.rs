//! Audio in an S3 bucket.

mod client;
mod listing;
mod probe;

use std::{collections::BTreeSet, io};

use async_trait::async_trait;
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use ieum_core::{Checksum, Chunk, MAX_CHUNK_BYTES, MeetingId, Millis};
use reqwest::Url;
use rusty_s3::{Bucket, Credentials, Method, UrlStyle};
use tokio::sync::OnceCell;

pub use self::probe::Abilities;
use self::{
    client::{CHECKSUM, Client, Head, encode, read},
    listing::Entry,
};
use super::{DirectUploads, Found, Object, ObjectKey, ObjectStore, UploadUrl};

const DELETES_AT_ONCE: usize = 16;

/// Which bucket to use, and how to reach it.
#[derive(Clone)]
pub struct S3Config {
    /// `s3://BUCKET/PREFIX`
    pub url: String,
    /// Addressed by path. Without one, the bucket is at AWS.
    pub endpoint: Option<String>,
    /// Where browsers reach the same store, if that differs.
    pub public_endpoint: Option<String>,
    pub region: String,
    pub access_key: String,
    pub secret_key: String,
    pub session_token: Option<String>,
    pub upload_url_lifetime: Millis,
}

/// An object store in an S3 bucket.
pub struct S3Store {
    client: Client,
    public: Bucket,
    /// Empty, or ending in a slash.
    prefix: String,
    upload_url_lifetime: Millis,
    abilities: OnceCell<Abilities>,
}

impl S3Store {
    /// Checks the settings, and makes no request yet.
    pub fn new(config: S3Config) -> io::Result<Self> {
        let location = config.url.strip_prefix("s3://").unwrap_or_default();
        let (name, prefix) = location.split_once('/').unwrap_or((location, ""));
        if name.is_empty() {
            return Err(io::Error::other("write the store's URL as s3://BUCKET/PREFIX"));
        }
        let bucket = |endpoint: Option<&String>| {
            let (url, style) = match endpoint {
                Some(endpoint) => (format!("{}/", endpoint.trim_end_matches('/')), UrlStyle::Path),
                None => at_aws(name, &config.region),
            };
            let bad = || io::Error::other("write the store's endpoint as https://HOST:PORT");
            let url = Url::parse(&url).map_err(|_| bad())?;
            Bucket::new(url, style, name.to_owned(), config.region.clone()).map_err(|_| bad())
        };
        let (key, secret) = (&config.access_key, &config.secret_key);
        let credentials = match &config.session_token {
            Some(token) => Credentials::new_with_token(key, secret, token),
            None => Credentials::new(key, secret),
        };
        Ok(Self {
            client: Client::new(bucket(config.endpoint.as_ref())?, credentials)?,
            public: bucket(config.public_endpoint.as_ref().or(config.endpoint.as_ref()))?,
            prefix: prefix.split_terminator('/').map(|part| format!("{part}/")).collect(),
            upload_url_lifetime: config.upload_url_lifetime,
            abilities: OnceCell::new(),
        })
    }

    /// What the bucket can do. It is probed once, the first time that it answers.
    pub async fn abilities(&self) -> io::Result<Abilities> {
        self.abilities.get_or_try_init(|| probe::probe(&self.client, &self.prefix)).await.copied()
    }

    fn path(&self, key: &ObjectKey) -> String {
        format!("{}{}", self.prefix, key.0)
    }

    /// Every version and delete marker whose key starts so.
    async fn entries(&self, start: &str) -> io::Result<Vec<Entry>> {
        let with_versions = self.abilities().await?.lists_versions;
        self.client.list(&format!("{}{start}", self.prefix), with_versions).await
    }

    async fn object(&self, key: &ObjectKey, version: Option<String>) -> io::Result<Object> {
        let versions = self.abilities().await?.versions;
        Ok(Object { key: key.clone(), version: version.filter(|_| versions) })
    }
}

/// AWS's certificate covers one label before its own name, so a bucket whose name is no such label
/// is addressed by path.
fn at_aws(bucket: &str, region: &str) -> (String, UrlStyle) {
    let is_label = bucket.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    let style = if is_label { UrlStyle::VirtualHost } else { UrlStyle::Path };
    (format!("https://s3.{region}.amazonaws.com"), style)
}

#[async_trait]
impl ObjectStore for S3Store {
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<Object> {
        let (bytes, sha256) = (audio.len(), Checksum::of(&audio));
        let checked_by_store = self.abilities().await?.checksums;
        let version = self.client.put(&self.path(key), audio, sha256).await?;
        if checked_by_store {
            return self.object(key, version).await;
        }
        match self.inspect(key, bytes, sha256).await? {
            Found::Expected(object) => Ok(object),
            _ => Err(io::Error::other("the bucket does not hold what it was just given")),
        }
    }

    async fn get(&self, object: &Object) -> io::Result<Option<Bytes>> {
        let response = self.client.get(&self.path(&object.key), object.version.as_deref()).await?;
        // What has been written over a chunk may be of any size.
        match response.filter(|it| Head::of(it).bytes.is_none_or(|bytes| bytes <= MAX_CHUNK_BYTES))
        {
            Some(response) => read(response).await.map(Some),
            None => Ok(None),
        }
    }

    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>> {
        let entries = self.entries(&format!("{meeting}/")).await?;
        let keys = entries.iter().filter_map(|entry| entry.key.strip_prefix(&self.prefix));
        Ok(BTreeSet::from_iter(keys).into_iter().map(|key| ObjectKey(key.into())).collect())
    }

    /// By version, since deleting a key of a bucket with versions only hides it behind a marker.
    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()> {
        let folder = |key: &ObjectKey| key.0.split_inclusive('/').take(1).collect::<String>();
        let starts: BTreeSet<_> = match &keys[..] {
            [only] => [only.0.clone()].into(),
            keys => keys.iter().map(folder).collect(),
        };
        let paths: BTreeSet<_> = keys.iter().map(|key| self.path(key)).collect();
        for start in starts {
            let mut entries = self.entries(&start).await?;
            entries.retain(|entry| paths.contains(&entry.key));
            let entries = stream::iter(entries).map(Ok);
            entries.try_for_each_concurrent(DELETES_AT_ONCE, |it| self.client.delete(it)).await?;
        }
        Ok(())
    }

    async fn ping(&self) -> io::Result<()> {
        self.entries("ping/").await.map(drop)
    }

    fn direct(&self) -> Option<&dyn DirectUploads> {
        Some(self)
    }
}

#[async_trait]
impl DirectUploads for S3Store {
    fn origin(&self) -> String {
        self.public.base_url().origin().ascii_serialization()
    }

    fn upload_url(&self, key: &ObjectKey, chunk: &Chunk) -> UploadUrl {
        let (lifetime, checksum) = (self.upload_url_lifetime, encode(chunk.sha256));
        // Every client sends the length by itself, and a page is not allowed to set it.
        let signed = [("content-length", &*chunk.bytes().to_string()), (CHECKSUM, &checksum)];
        let url = self.public.object_url(&self.path(key));
        let url = self.client.sign(Method::Put, url, lifetime.duration(), &[], &signed).into();
        UploadUrl { url, headers: [(CHECKSUM.to_owned(), checksum.clone())].into(), lifetime }
    }

    async fn inspect(&self, key: &ObjectKey, bytes: usize, sha256: Checksum) -> io::Result<Found> {
        let path = self.path(key);
        let (head, matches) = if self.abilities().await?.checksums {
            let Some(head) = self.client.head(&path).await? else { return Ok(Found::Nothing) };
            let matches = head.bytes == Some(bytes) && head.checksum == Some(encode(sha256));
            (head, matches)
        } else {
            let Some(response) = self.client.get(&path, None).await? else {
                return Ok(Found::Nothing);
            };
            let head = Head::of(&response);
            let matches =
                head.bytes == Some(bytes) && Checksum::of(&read(response).await?) == sha256;
            (head, matches)
        };
        Ok(if matches {
            Found::Expected(self.object(key, head.version).await?)
        } else {
            Found::Other
        })
    }
}
