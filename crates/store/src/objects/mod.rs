//! Where audio is kept.

mod disk;

use std::io;

use async_trait::async_trait;
use bytes::Bytes;
pub use disk::DiskStore;
use ieum_core::{Checksum, Generation, MeetingId};
use uuid::Uuid;

#[async_trait]
pub trait ObjectStore: Send + Sync {
    /// Returns once the object would survive a power cut.
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<()>;

    async fn get(&self, key: &ObjectKey) -> io::Result<Option<Bytes>>;

    /// Every object of a meeting, including those that no chunk names.
    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>>;

    /// Objects that are gone already are no error.
    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()>;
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
