//! A model that this process runs itself: started for a request, and stopped when none follows.

mod file;
mod process;

use std::{
    path::PathBuf,
    sync::{Arc, Weak},
    time::Duration,
};

use tokio::{
    sync::Mutex,
    time::{Instant, sleep},
};

pub use self::file::ModelFile;
use self::process::{Process, find_program};
use crate::{
    dialect::Dialect,
    error::{ChatError, LocalError},
    outcome::Outcome,
    request::ChatRequest,
};

/// What a machine that is sold as having 8 GB reports.
const MEMORY_FOR_AUTO: u64 = 7_000_000_000;
/// After this long without a request, its memory is given back.
const IDLE_LIMIT: Duration = Duration::from_secs(30);

type Progress = Arc<dyn Fn(Option<u8>) + Send + Sync>;

/// A model that `llama-server` runs as a child of this process, one request at a time.
pub struct LocalModel {
    program: PathBuf,
    file: ModelFile,
    context_tokens: usize,
    progress: Progress,
    running: Arc<Mutex<Option<Running>>>,
}

struct Running {
    process: Process,
    used_at: Instant,
}

/// Says that a download is over when it is dropped. A download goes on if its request is given up.
struct Download(Progress);

impl LocalModel {
    /// Checks that this machine can run it, and starts nothing yet. A model that is named is taken
    /// to fit in memory. `progress` gets the percentage of a download, and then None.
    pub fn new(
        file: ModelFile,
        context_tokens: usize,
        progress: impl Fn(Option<u8>) + Send + Sync + 'static,
    ) -> Result<Self, LocalError> {
        if file == ModelFile::Auto && ieum_models::total_memory() < MEMORY_FOR_AUTO {
            return Err(LocalError::Memory);
        }
        let program = find_program().ok_or(LocalError::NoProgram)?;
        let (progress, running) = (Arc::new(progress), Arc::default());
        Ok(Self { program, file, context_tokens, progress, running })
    }

    pub(crate) fn context_tokens(&self) -> usize {
        self.context_tokens
    }

    pub(crate) async fn ask(
        &self,
        request: &ChatRequest<'_>,
        dialect: Dialect,
    ) -> Result<Outcome, ChatError> {
        let mut running = self.running.lock().await;
        // It is put back only after an answer, so a server that hangs or is no longer awaited is killed.
        let mut earlier = running.take().map(|running| running.process);
        earlier.take_if(Process::has_ended);
        let process = match earlier {
            Some(process) => process,
            None => self.start().await?,
        };
        let outcome = process.client.ask(request, dialect).await;
        if !outcome.as_ref().is_err_and(ChatError::is_outage) {
            *running = Some(Running { process, used_at: Instant::now() });
            tokio::spawn(stop_if_idle(Arc::downgrade(&self.running)));
        }
        outcome
    }

    async fn start(&self) -> Result<Process, LocalError> {
        let download = Download(self.progress.clone());
        let path = self.file.fetch(move |percent| download.tell(percent)).await?;
        Process::start(&self.program, &path, self.context_tokens).await
    }
}

impl Download {
    fn tell(&self, percent: u8) {
        (self.0)(Some(percent));
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        (self.0)(None);
    }
}

async fn stop_if_idle(running: Weak<Mutex<Option<Running>>>) {
    sleep(IDLE_LIMIT).await;
    if let Some(running) = running.upgrade() {
        running.lock().await.take_if(|running| running.used_at.elapsed() >= IDLE_LIMIT);
    }
}
