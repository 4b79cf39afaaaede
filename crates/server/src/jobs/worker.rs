//! A worker claims a job, keeps its lease alive, and hands it back if it fails.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use futures_util::future::{join, join_all};
use ieum_core::{Claim, JobKind, Millis, ModelDownload, Queue, WorkerId};
use ieum_store::{LocalModelStatus, SpeechStatus};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::{
    Recogniser,
    dispatch::perform,
    lane::{Lane, SpeechLoad},
};
use crate::{
    App,
    ask::index_job::keep_catching_up,
    error::{Error, Fault, Result},
    minutes::local_model,
};

/// How soon an idle worker sees a job that comes with no notice, such as one whose wait is over.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const RETRY_AFTER_OUTAGE: Millis = Millis::seconds(5);
const REPORT_EVERY: Duration = Duration::from_secs(10);
const REPORT_HOLDS: Millis = Millis::seconds(30);

pub struct Worker {
    app: App,
    id: WorkerId,
    lease: Millis,
    recogniser: watch::Receiver<Recogniser>,
    /// A speech job has met an outage since the last report.
    speech_delayed: AtomicBool,
    speech_load: SpeechLoad,
}

impl Worker {
    pub fn new(app: App, lease: Millis, recogniser: watch::Receiver<Recogniser>) -> Self {
        let (id, (speech_delayed, speech_load)) = (WorkerId(Uuid::new_v4()), Default::default());
        Self { app, id, lease, recogniser, speech_delayed, speech_load }
    }

    /// Runs one job at a time for each of `queues` until `stop`, and then hands its jobs back.
    pub async fn run(&self, queues: &[Queue], stop: &CancellationToken) {
        let cores = queues.iter().filter(|&&queue| queue == Queue::Speech).count();
        let lanes = join_all(Lane::all(queues).map(|lane| self.serve(lane, cores, stop)));
        let catching_up = async {
            if queues.contains(&Queue::Minutes) {
                stop.run_until_cancelled(keep_catching_up(&self.app)).await;
            }
        };
        let serving = join(lanes, catching_up);
        let has_model =
            queues.contains(&Queue::Minutes) && local_model::own_writer(&self.app).is_some();
        if cores == 0 && !has_model {
            return drop(serving.await);
        }
        tokio::join!(serving, stop.run_until_cancelled(self.keep_reporting(has_model)));
        self.report(SpeechStatus::default(), false).await;
    }

    /// Runs jobs until none is due. For tests and simulations, which decide when work happens.
    pub async fn drain(&self) -> Result<()> {
        let never = CancellationToken::new();
        'due: loop {
            for lane in Lane::all(&Queue::ALL) {
                if self.run_next(lane, usize::MAX, &never).await? {
                    continue 'due;
                }
            }
            return Ok(());
        }
    }

    /// `cores` is how many speech jobs can run without slowing each other.
    async fn serve(&self, lane: Lane, cores: usize, stop: &CancellationToken) {
        let queue = lane.queue();
        while !stop.is_cancelled() {
            match self.run_next(lane, cores, stop).await {
                Ok(true) => {}
                // A notice wakes one lane, and that has to be one for live text or excerpts.
                Ok(false) if lane != Lane::Of(queue) => sleep(LOOK_EVERY).await,
                Ok(false) => drop(timeout(LOOK_EVERY, self.app.db.work_queued(queue)).await),
                Err(error) => {
                    tracing::warn!(%error, ?queue, "cannot reach the job queue");
                    stop.run_until_cancelled(sleep(RETRY_AFTER_OUTAGE.duration())).await;
                }
            }
        }
    }

    /// Returns whether there was a job.
    async fn run_next(&self, lane: Lane, cores: usize, stop: &CancellationToken) -> Result<bool> {
        let (queue, listener) = (lane.queue(), self.recogniser.borrow().listener());
        let lacks_core = || self.speech_load.holds_back(lane, cores);
        if lacks_core() || (queue == Queue::Speech && listener.is_none()) {
            return Ok(false);
        }
        let mut except = lane.leaves();
        if lane == Lane::SPEECH {
            except.extend(self.waiting_for_models());
        }
        let tx = self.app.db.write().await?;
        // A worker that has no model would give the job up, so it is left to one that has.
        let lacks_model = lane == Lane::LocalModel && local_model::own_writer(&self.app).is_none();
        if lacks_model && local_model::is_at_hand(&self.app, &tx).await? {
            return Ok(false);
        }
        let Some(claim) = tx.claim_except(&except, queue, self.id, self.lease).await? else {
            return Ok(false);
        };
        // Another lane may have taken the core meanwhile.
        if lacks_core() {
            return Ok(false);
        }
        let _running = self.speech_load.count(lane);
        tx.commit().await?;

        let has_free_core = self.speech_load.live() < cores;
        // A task of its own, so that a panic is one failed attempt.
        let mut job = tokio::spawn(perform(self.app.clone(), listener, claim, has_free_core));
        let outcome = tokio::select! {
            outcome = &mut job => Some(outcome.map_err(Error::from).flatten()),
            _ = timeout(lane.time_limit(), self.keep_renewing(&claim)) => {
                Some(Err(Fault::Internal("the job ran past its time limit".into()).into()))
            }
            () = stop.cancelled() => None,
        };
        job.abort();

        match outcome {
            Some(Ok(())) => {}
            Some(Err(error)) => self.failed(&claim, &error, stop).await,
            None => self.release(&claim, Millis::ZERO, false, stop).await,
        }
        Ok(true)
    }

    /// The kinds of speech job whose models this worker does not have yet.
    fn waiting_for_models(&self) -> Vec<&'static JobKind> {
        let lacks_witness =
            self.recogniser.borrow().listener().is_none_or(|it| it.witness.is_none());
        let lacks_diarizer =
            self.app.options.diarizer.as_ref().is_some_and(|it| it.now().is_none());
        let kinds =
            [(lacks_witness, &JobKind::CHECK_WORDS), (lacks_diarizer, &JobKind::HEAR_VOICES)];
        kinds.into_iter().filter_map(|(waits, kind)| waits.then_some(kind)).collect()
    }

    /// Only a failure of the job itself uses up an attempt.
    async fn failed(&self, claim: &Claim, error: &Error, stop: &CancellationToken) {
        let Claim { meeting, task, attempts, .. } = *claim;
        tracing::warn!(%error, %meeting, ?task, attempts, "a job did not finish");
        self.app.metrics.job_failed(task.queue());
        let (delay, counts) = match error {
            Error::Failed(Fault::LateResult) => (Millis::ZERO, false),
            Error::Failed(Fault::Chat(error))
                if error.is_outage() && claim.may_wait_for_model() =>
            {
                (RETRY_AFTER_OUTAGE, false)
            }
            Error::Failed(fault) if fault.is_outage() => {
                self.speech_delayed.fetch_or(task.queue() == Queue::Speech, Ordering::Relaxed);
                (RETRY_AFTER_OUTAGE, false)
            }
            _ => (claim.backoff(), true),
        };
        self.release(claim, delay, counts, stop).await;
    }

    /// Waits out an outage of the database, which would otherwise cost the job an attempt.
    async fn release(&self, claim: &Claim, delay: Millis, counts: bool, stop: &CancellationToken) {
        let release = async || {
            let tx = self.app.db.write().await?;
            tx.release_job(claim, delay, counts).await?;
            tx.commit().await
        };
        while let Err(error) = release().await {
            tracing::warn!(%error, "cannot hand a job back");
            if stop.run_until_cancelled(sleep(RETRY_AFTER_OUTAGE.duration())).await.is_none() {
                return;
            }
        }
    }

    /// Never returns: if the lease is lost, the job finds out as it commits.
    async fn keep_renewing(&self, claim: &Claim) {
        loop {
            sleep(self.lease.duration() / 3).await;
            let renew = async {
                let tx = self.app.db.write().await?;
                tx.renew_job(claim, self.lease).await?;
                tx.commit().await
            };
            if let Err(error) = renew.await {
                tracing::warn!(%error, "cannot renew a job's lease");
            }
        }
    }

    async fn keep_reporting(&self, has_model: bool) {
        let mut recogniser = self.recogniser.clone();
        let (mut download, mut model_download) = (self.download(), self.model_download());
        loop {
            let status = recogniser.borrow_and_update().status();
            let delayed = self.speech_delayed.swap(false, Ordering::Relaxed);
            self.report(if delayed { SpeechStatus::default() } else { status }, has_model).await;
            // A download changes the status many times a second.
            sleep(LOOK_EVERY).await;
            tokio::select! {
                Ok(()) = recogniser.changed() => {}
                Ok(()) = download.changed() => {}
                Ok(()) = model_download.changed() => {}
                () = sleep(REPORT_EVERY) => {}
            }
        }
    }

    fn download(&self) -> watch::Receiver<Option<ModelDownload>> {
        let engine = self.app.options.final_engine.as_ref();
        engine.map_or_else(|| watch::channel(None).1, |engine| engine.download.clone())
    }

    fn model_download(&self) -> watch::Receiver<Option<ModelDownload>> {
        let local = self.app.options.local_writer.as_ref();
        local.map_or_else(|| watch::channel(None).1, |local| local.download.clone())
    }

    async fn report(&self, status: SpeechStatus, has_model: bool) {
        let download = self.download().borrow().clone();
        let model = has_model
            .then(|| LocalModelStatus { download: self.model_download().borrow().clone() });
        let report = async {
            let tx = self.app.db.write().await?;
            let until = tx.clock().await? + REPORT_HOLDS;
            tx.report(self.id, status, download.as_ref(), model.as_ref(), until).await?;
            tx.commit().await
        };
        if let Err(error) = report.await {
            tracing::warn!(%error, "cannot report the worker's state");
        }
    }
}
