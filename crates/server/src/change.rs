//! The one way to change a meeting: lock it, apply rules, commit.

use std::collections::HashSet;

use ieum_core::{
    Claim, Credits, Event, Meeting, MeetingId, Refusal, Right, Task, Timestamp, UserId, Work,
};
use ieum_store::{EntryKind, Notice, Read, Write};

use crate::{
    App,
    access::authorise,
    error::{Fault, Rejection, Result},
    minutes::{dates, revisions},
    search::index,
    transcript::replacement,
};

/// An open transaction that holds a meeting's lock. Dropping it changes nothing.
pub struct Change<'a> {
    pub tx: Write,
    pub meeting: Meeting,
    /// Read after the lock was taken.
    pub clock: Timestamp,
    app: &'a App,
    before: Meeting,
    finished: Option<Task>,
}

/// A meeting as it was at `clock`. The time is needed to tell whether its lease is still live.
pub struct Snapshot {
    pub meeting: Meeting,
    pub clock: Timestamp,
    pub credits: Credits,
}

impl Snapshot {
    /// For a meeting as this transaction has it stored.
    pub async fn of(tx: &Read, meeting: Meeting) -> Result<Self> {
        Ok(Self::of_all(tx, vec![meeting]).await?.remove(0))
    }

    pub async fn of_all(tx: &Read, meetings: Vec<Meeting>) -> Result<Vec<Self>> {
        let ids = Vec::from_iter(meetings.iter().map(Meeting::id));
        let (mut credits, clock) = (tx.credits(&ids).await?, tx.clock().await?);
        let snapshot = |meeting: Meeting| {
            let credits = credits.remove(&meeting.id()).unwrap_or_default();
            Self { meeting, clock, credits }
        };
        Ok(meetings.into_iter().map(snapshot).collect())
    }
}

impl<'a> Change<'a> {
    /// A change that only the meeting's owner may ask for.
    pub async fn begin(app: &'a App, caller: UserId, id: MeetingId) -> Result<Self> {
        Self::begin_as(app, caller, id, Right::Change).await
    }

    pub async fn begin_as(
        app: &'a App,
        caller: UserId,
        id: MeetingId,
        right: Right,
    ) -> Result<Self> {
        let change = Self::lock(app, id).await?;
        authorise(&change.tx, caller, &change.meeting, right).await?;
        Ok(change)
    }

    /// The change for a chunk or a poll; see [`ieum_store::Database::write_in_batch`].
    pub async fn begin_in_batch(app: &'a App, caller: UserId, id: MeetingId) -> Result<Self> {
        let change = Self::lock_in(app, app.db.write_in_batch().await?, id).await?;
        authorise(&change.tx, caller, &change.meeting, Right::Deliver).await?;
        Ok(change)
    }

    /// The change that commits a job's result. A worker that lost the job gets no further.
    pub async fn finish_job(app: &'a App, claim: &Claim) -> Result<Self> {
        let change = Self::lock(app, claim.meeting).await?;
        if !change.tx.finish_job(claim).await? {
            app.metrics.late_results.inc();
            return Err(Fault::LateResult.into());
        }
        Ok(Self { finished: Some(claim.task), ..change })
    }

    pub async fn lock(app: &'a App, id: MeetingId) -> Result<Self> {
        Self::lock_in(app, app.db.write().await?, id).await
    }

    pub async fn lock_in(app: &'a App, tx: Write, id: MeetingId) -> Result<Self> {
        let meeting = tx.lock_meeting(id).await?.ok_or(Rejection::NotFound)?;
        let clock = tx.clock().await?;
        Ok(Self { tx, before: meeting.clone(), meeting, clock, app, finished: None })
    }

    /// Locks the owner's meeting, applies one rule of the core, and commits.
    pub async fn apply(
        app: &'a App,
        caller: UserId,
        id: MeetingId,
        rule: impl FnOnce(&mut Meeting, Timestamp) -> Result<(), Refusal>,
    ) -> Result<Snapshot> {
        let mut change = Self::begin(app, caller, id).await?;
        rule(&mut change.meeting, change.clock)?;
        change.commit_snapshot().await
    }

    /// Saves the meeting and queues the work that it now calls for, in one transaction.
    pub async fn commit(self) -> Result<Meeting> {
        let (tx, meeting) = self.save().await?;
        tx.commit().await?;
        Ok(meeting)
    }

    /// All of [`Change::commit`] but the commit, for a transaction that has more to do.
    pub async fn save(mut self) -> Result<(Write, Meeting)> {
        if self.meeting.is_retranscription_complete() {
            replacement::replace_transcript(&self.tx, &mut self.meeting).await?;
        }
        if self.meeting.awaits_retention() {
            let preferences = self.tx.preferences(self.meeting.workspace()).await?;
            self.meeting.settle_compression(preferences.lossless_audio);
            let days = preferences.keep_audio_days;
            self.meeting.settle_retention(days, self.clock, &self.app.durations);
        }
        if self.meeting.events().contains(&Event::Renamed) {
            index::replace(&self.tx, &self.meeting, EntryKind::Title, None, self.meeting.title())
                .await?;
        }
        if self.meeting.events().contains(&Event::Redated) {
            dates::redate(&self.tx, &self.meeting).await?;
        }
        let Self { tx, mut meeting, clock, app, before, finished } = self;
        if meeting.ended_at().is_some() && meeting.speakers().ne(before.speakers()) {
            revisions::follow_speakers(&tx, &before, &meeting).await?;
        }
        if tx.has_changed_text() || meeting.differs_in_speakers(&before) {
            meeting.text_changed(clock);
            if before.is_catching_up() {
                tx.reprioritise_job(&meeting, Task::IndexPassages).await?;
            }
        }
        let queued: HashSet<_> = before.work(clock, &app.durations).into_iter().collect();
        let mut work = meeting.work(clock, &app.durations);
        // Data from an earlier release may call for a deletion that no job stands for.
        let is_new = |work: &Work| work.task == Task::DeleteAudio || !queued.contains(work);
        work.retain(|work| Some(work.task) == finished || is_new(work));

        tx.save_meeting(&before, &meeting).await?;
        for &work in &work {
            tx.schedule(&meeting, work).await?;
            if work.due_at <= clock {
                tx.publish(Notice::Work(work.task.queue()));
            }
        }
        Ok((tx, meeting))
    }

    /// Commits, for an answer that shows the meeting.
    pub async fn commit_snapshot(self) -> Result<Snapshot> {
        let (tx, meeting) = self.save().await?;
        let snapshot = Snapshot::of(&tx, meeting).await?;
        tx.commit().await?;
        Ok(snapshot)
    }
}
