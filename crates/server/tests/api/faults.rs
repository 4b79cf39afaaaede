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
use ieum_core::{AttemptId, MeetingId};
use ieum_speech::{Engine, Request, SpeechError, Status};
use ieum_store::{ObjectKey, ObjectStore};
use tokio::sync::oneshot;

pub struct Faulty<T: ?Sized> {
    failing: AtomicBool,
    gate: Mutex<Option<(&'static str, oneshot::Sender<Stalled>)>>,
    real: Arc<T>,
}

/// The stalled call goes on when this is dropped.
pub type Stalled = oneshot::Sender<()>;

impl<T: ?Sized> Faulty<T> {
    pub fn new(real: Arc<T>) -> Arc<Self> {
        Arc::new(Self { failing: false.into(), gate: Mutex::default(), real })
    }

    pub fn fail(&self, failing: bool) {
        self.failing.store(failing, Ordering::SeqCst);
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
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<()> {
        self.io("put", self.real.put(key, audio)).await
    }

    async fn get(&self, key: &ObjectKey) -> io::Result<Option<Bytes>> {
        self.io("get", self.real.get(key)).await
    }

    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>> {
        self.io("list", self.real.list(meeting)).await
    }

    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()> {
        self.io("delete", self.real.delete(keys)).await
    }
}

#[async_trait]
impl Engine for Faulty<dyn Engine> {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        let submitted = self.call("submit", self.real.submit(attempt, request)).await;
        submitted.unwrap_or(Err(SpeechError::Failed("injected".into())))
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        self.real.status(attempt).await
    }
}
