//! What every object store offers, and how its objects are named.

use std::{collections::BTreeMap, io};

use async_trait::async_trait;
use bytes::Bytes;
use ieum_core::{Checksum, Chunk, Generation, MeetingId, Millis};
use uuid::Uuid;

/// A place that keeps audio: a folder or an S3 bucket.
#[async_trait]
pub trait ObjectStore: Send + Sync {
    /// Stores audio, and returns once the store holds exactly these bytes as durably as it can.
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<Object>;

    /// Reads an object, if it is there.
    async fn get(&self, object: &Object) -> io::Result<Option<Bytes>>;

    /// Every object of a meeting, including those that no chunk names.
    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>>;

    /// Deletes every version of each object. Those that are gone already are no error.
    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()>;

    /// Checks that the store answers.
    async fn ping(&self) -> io::Result<()>;

    /// The room that is left, where the store is a disk of this machine.
    fn free_bytes(&self) -> Option<u64> {
        None
    }

    /// The means for clients to upload without going through the server, if the store has them.
    fn direct(&self) -> Option<&dyn DirectUploads> {
        None
    }
}

/// What a store offers if clients can upload to it themselves.
#[async_trait]
pub trait DirectUploads: Send + Sync {
    /// The origin of the URLs, which a page has to be allowed to reach.
    fn origin(&self) -> String;

    /// A short-lived URL that signs the chunk's size and hash.
    fn upload_url(&self, key: &ObjectKey, chunk: &Chunk) -> UploadUrl;

    /// What the store really holds under a key; the uploader's word is never enough.
    async fn inspect(&self, key: &ObjectKey, bytes: usize, sha256: Checksum) -> io::Result<Found>;
}

/// Where a client may put one chunk, for a short while.
pub struct UploadUrl {
    pub url: String,
    /// To be sent with the PUT.
    pub headers: BTreeMap<String, String>,
    pub lifetime: Millis,
}

/// What the store holds under a key, compared with the chunk that should be there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    Other,
    Expected(Object),
}

/// A stored object that was verified. A read names its version, so a later write to the key cannot
/// change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub key: ObjectKey,
    /// None where the store keeps no versions.
    pub version: Option<String>,
}

/// An object's name: `MEETING/GENERATION-SHA256-NONCE.pcm`, or `.opus` for compressed audio.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectKey(pub(crate) String);

impl ObjectKey {
    /// A key that no other upload has. So nothing is ever overwritten, and a request that is
    /// refused can delete its object without asking who else uses it.
    pub fn new(meeting: MeetingId, generation: Generation, sha256: Checksum) -> Self {
        Self(format!("{meeting}/{}-{sha256}-{}.pcm", generation.0, Uuid::new_v4().simple()))
    }

    /// The same for compressed audio.
    pub fn opus(meeting: MeetingId, generation: Generation, sha256: Checksum) -> Self {
        Self(Self::new(meeting, generation, sha256).0.replace(".pcm", ".opus"))
    }

    /// The generation in the key, or none for a file that Ieum did not write.
    pub fn generation(&self) -> Option<Generation> {
        let (_meeting, name) = self.0.split_once('/')?;
        name.split_once('-')?.0.parse().ok().map(Generation)
    }

    /// The key as text.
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
