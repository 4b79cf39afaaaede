//! What every object store offers, and how its objects are named.

use std::{collections::BTreeMap, io};

use async_trait::async_trait;
use bytes::Bytes;
use ieum_core::{Checksum, Chunk, Generation, MeetingId, Millis};
use uuid::Uuid;

#[async_trait]
pub trait ObjectStore: Send + Sync {
    /// Returns once the store holds exactly this audio, as durably as it holds anything.
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<Object>;

    async fn get(&self, object: &Object) -> io::Result<Option<Bytes>>;

    /// Every object of a meeting, including those that no chunk names.
    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>>;

    /// Every version of each. Objects that are gone already are no error.
    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()>;

    /// Whether the store answers.
    async fn ping(&self) -> io::Result<()>;

    /// The room that is left, where the store is a disk of this machine.
    fn free_bytes(&self) -> Option<u64> {
        None
    }

    /// Present where clients can upload without going through the server.
    fn direct(&self) -> Option<&dyn DirectUploads> {
        None
    }
}

#[async_trait]
pub trait DirectUploads: Send + Sync {
    /// The origin of the URLs, which a page has to be allowed to reach.
    fn origin(&self) -> String;

    /// A short-lived URL that signs the chunk's size and hash.
    fn upload_url(&self, key: &ObjectKey, chunk: &Chunk) -> UploadUrl;

    /// What the store really holds under a key; the uploader's word is never enough.
    async fn inspect(&self, key: &ObjectKey, bytes: usize, sha256: Checksum) -> io::Result<Found>;
}

pub struct UploadUrl {
    pub url: String,
    /// To be sent with the PUT.
    pub headers: BTreeMap<String, String>,
    pub lifetime: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    Other,
    Expected(Object),
}

/// What was verified. A read names the version, so a later write to the key cannot change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub key: ObjectKey,
    /// None where the store keeps no versions.
    pub version: Option<String>,
}

/// `MEETING/GENERATION-SHA256-NONCE.pcm`
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectKey(pub(crate) String);

impl ObjectKey {
    /// Each upload gets a key of its own. Nothing is ever overwritten, and a request that is
    /// refused can delete its object without asking who else uses it.
    pub fn new(meeting: MeetingId, generation: Generation, sha256: Checksum) -> Self {
        Self(format!("{meeting}/{}-{sha256}-{}.pcm", generation.0, Uuid::new_v4().simple()))
    }

    /// None for a file that Ieum did not write.
    pub fn generation(&self) -> Option<Generation> {
        let (_meeting, name) = self.0.split_once('/')?;
        name.split_once('-')?.0.parse().ok().map(Generation)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whether an object store is away, full, read-only or wrongly set up, so that the same request will
/// succeed later. It is false when the request or its object is at fault.
///
/// An unfamiliar error counts as an outage: waiting loses nothing.
pub fn is_store_outage(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    !matches!(
        error.kind(),
        InvalidData
            | InvalidInput
            | InvalidFilename
            | IsADirectory
            | NotADirectory
            | FileTooLarge
            | Unsupported
    )
}

pub(super) fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
