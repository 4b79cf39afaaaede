//! The one way to change a meeting: lock it, apply rules, commit.

use ieum_core::{Claim, Denial, Meeting, MeetingId, Right, Task, Timestamp, UserId, Work};
use ieum_store::{EntryKind, Read, Write};

use crate::{
    App,
    actions::meetings::Seen,
    error::{Error, Result},
};

/// An open transaction that holds a meeting's lock. Dropping it changes nothing.
pub(crate) struct Change<'a> {
    pub tx: Write,
    pub meeting: Meeting,
    /// Read after the lock was taken.
    pub clock: Timestamp,
    app: &'a App,
    before: Meeting,
    finished: Option<Task>,
}

impl App {
    /// A change that only the meeting's owner may ask for.
    pub(crate) async fn change(&self, caller: UserId, id: MeetingId) -> Result<Change<'_>> {
        self.change_as(caller, id, Right::Change).await
    }

    pub(crate) async fn change_as(
        &self,
        caller: UserId,
        id: MeetingId,
        right: Right,
    ) -> Result<Change<'_>> {
        let change = self.lock(id).await?;
        authorise(&change.tx, caller, &change.meeting, right).await?;
        Ok(change)
    }

    /// The owner's change for a chunk or a poll; see [`ieum_store::Database::write_in_batch`].
    pub(crate) async fn change_in_batch(
        &self,
        caller: UserId,
        id: MeetingId,
    ) -> Result<Change<'_>> {
        let change = self.lock_in(self.db.write_in_batch().await?, id).await?;
        authorise(&change.tx, caller, &change.meeting, Right::Change).await?;
        Ok(change)
    }

    /// The change that commits a job's result. A worker that lost the job gets no further.
    pub(crate) async fn finish(&self, claim: &Claim) -> Result<Change<'_>> {
        let change = self.lock(claim.meeting).await?;
        if !change.tx.finish_job(claim).await? {
            self.metrics.late_results.inc();
            return Err(Error::LateResult);
        }
        Ok(Change { finished: Some(claim.task), ..change })
    }

    pub(crate) async fn lock(&self, id: MeetingId) -> Result<Change<'_>> {
        self.lock_in(self.db.write().await?, id).await
    }

    pub(crate) async fn lock_in(&self, tx: Write, id: MeetingId) -> Result<Change<'_>> {
        let meeting = tx.lock_meeting(id).await?.ok_or(Error::NotFound)?;
        let clock = tx.clock().await?;
        Ok(Change { tx, before: meeting.clone(), meeting, clock, app: self, finished: None })
    }

    /// A meeting, and the snapshot to read the rest of it from.
    pub(crate) async fn view(
        &self,
        caller: UserId,
        id: MeetingId,
        right: Right,
    ) -> Result<(Read, Meeting)> {
        let tx = self.db.read().await?;
        let meeting = tx.meeting(id).await?.ok_or(Error::NotFound)?;
        authorise(&tx, caller, &meeting, right).await?;
        Ok((tx, meeting))
    }
}

impl Change<'_> {
    /// Saves the meeting and queues the work that it now calls for, in one transaction.
    pub async fn commit(mut self) -> Result<Meeting> {
        if self.meeting.is_retranscription_complete() {
            self.replace_transcript().await?;
        }
        if self.meeting.awaits_retention() {
            let days = self.tx.preferences(self.meeting.workspace).await?.keep_audio_days;
            self.meeting.settle_retention(days, self.clock, &self.app.durations);
        }
        if self.meeting.title != self.before.title {
            self.reindex(EntryKind::Title, None, &self.meeting.title).await?;
        }
        let Self { tx, meeting, clock, app, before, finished } = self;
        let queued = before.work(clock, &app.durations);
        let mut work = meeting.work(clock, &app.durations);
        // Data from an earlier release may call for a deletion that no job stands for.
        let is_new = |work: &Work| work.task == Task::DeleteAudio || !queued.contains(work);
        work.retain(|work| Some(work.task) == finished || is_new(work));

        tx.save_meeting(&before, &meeting).await?;
        for &work in &work {
            tx.schedule(&meeting, work).await?;
        }
        tx.commit().await?;
        for work in work.iter().filter(|work| work.due_at == clock) {
            app.bell(work.task.queue()).notify_one();
        }
        Ok(meeting)
    }

    /// Commits, for an answer that shows the meeting.
    pub async fn seen(self) -> Result<Seen> {
        Ok(Seen { clock: self.clock, meeting: self.commit().await? })
    }
}

pub(crate) async fn authorise(
    tx: &Read,
    caller: UserId,
    meeting: &Meeting,
    right: Right,
) -> Result<()> {
    let role = tx.role(caller, meeting.workspace).await?;
    meeting.allows(caller, role, right).map_err(|denial| match denial {
        Denial::Hidden => Error::NotFound,
        Denial::Forbidden => Error::Forbidden,
    })
}
