//! A way to make a real object store or engine fail, or stall at a chosen moment.

use std::{
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use async_trait::async_trait;
use bytes::Bytes;
use ieum_core::{AttemptId, Checksum, Chunk, MeetingId};
use ieum_speech::{Engine, Request, SpeechError, Status};
use ieum_store::{DirectUploads, Found, Object, ObjectKey, ObjectStore, UploadUrl};
use tokio::sync::oneshot;

pub struct Faulty<T: ?Sized> {
    failing: AtomicBool,
    gate: Mutex<Option<(&'static str, oneshot::Sender<Stalled>)>>,
    /// An engine passes over each sentence that has this in it.
    deaf_to: Mutex<Option<&'static str>>,
    /// The vocabulary that an engine was last given.
    pub vocabulary: Mutex<Vec<String>>,
    real: Arc<T>,
}

/// The stalled call goes on when this is dropped.
pub type Stalled = oneshot::Sender<()>;

/// Runs `meanwhile` while a call is stalled.
pub async fn during(stall: oneshot::Receiver<Stalled>, meanwhile: impl Future) {
    let stalled = stall.await.unwrap();
    meanwhile.await;
    drop(stalled);
}

impl<T: ?Sized> Faulty<T> {
    pub fn new(real: Arc<T>) -> Arc<Self> {
        Arc::new(Self {
            failing: false.into(),
            gate: Mutex::default(),
            deaf_to: Mutex::default(),
            vocabulary: Mutex::default(),
            real,
        })
    }

    pub fn fail(&self, failing: bool) {
        self.failing.store(failing, Ordering::SeqCst);
    }

    pub fn skip(&self, sentences_with: Option<&'static str>) {
        *self.deaf_to.lock().unwrap() = sentences_with;
    }

    /// Stalls the next call of `method` after it has done its work. Resolves when that happens.
    pub fn stall_after(&self, method: &'static str) -> oneshot::Receiver<Stalled> {
        let (reached, stalled) = oneshot::channel();
        *self.gate.lock().unwrap() = Some((method, reached));
        stalled
    }

    async fn call<R>(&self, method: &str, real: impl Future<Output = R>) -> Option<R> {
        if self.failing.load(Ordering::SeqCst) {
            return None;
        }
        let result = real.await;
        let gate = self.gate.lock().unwrap().take_if(|gate| gate.0 == method);
        if let Some((_, reached)) = gate {
            let (stalled, released) = oneshot::channel();
            reached.send(stalled).unwrap();
            released.await.ok();
        }
        Some(result)
    }

    async fn io<R>(
        &self,
        method: &str,
        real: impl Future<Output = io::Result<R>>,
    ) -> io::Result<R> {
        self.call(method, real).await.unwrap_or(Err(io::ErrorKind::StorageFull.into()))
    }
}

#[async_trait]
impl ObjectStore for Faulty<dyn ObjectStore> {
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<Object> {
        self.io("put", self.real.put(key, audio)).await
    }

    async fn get(&self, object: &Object) -> io::Result<Option<Bytes>> {
        self.io("get", self.real.get(object)).await
    }

    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>> {
        self.io("list", self.real.list(meeting)).await
    }

    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()> {
        self.io("delete", self.real.delete(keys)).await
    }

    async fn ping(&self) -> io::Result<()> {
        self.io("ping", self.real.ping()).await
    }

    fn direct(&self) -> Option<&dyn DirectUploads> {
        self.real.direct().map(|_| self as _)
    }
}

#[async_trait]
impl DirectUploads for Faulty<dyn ObjectStore> {
    fn origin(&self) -> String {
        self.real.direct().unwrap().origin()
    }

    fn upload_url(&self, key: &ObjectKey, chunk: &Chunk) -> UploadUrl {
        self.real.direct().unwrap().upload_url(key, chunk)
    }

    async fn inspect(&self, key: &ObjectKey, bytes: usize, sha256: Checksum) -> io::Result<Found> {
        self.io("inspect", self.real.direct().unwrap().inspect(key, bytes, sha256)).await
    }
}

#[async_trait]
impl Engine for Faulty<dyn Engine> {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        self.vocabulary.lock().unwrap().clone_from(&request.vocabulary);
        let submitted = self.call("submit", self.real.submit(attempt, request)).await;
        submitted.unwrap_or(Err(SpeechError::Failed("injected".into())))
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        let mut status = self.real.status(attempt).await?;
        if let (Status::Done(heard), Some(words)) = (&mut status, *self.deaf_to.lock().unwrap()) {
            heard.segments.retain(|segment| !segment.text.contains(words));
        }
        Ok(status)
    }
}
