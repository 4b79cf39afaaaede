//! The job queue. A meeting has at most one job for each task.

use ieum_core::{
    AttemptId, Claim, Fence, JobId, JobKind, JobLease, Meeting, MeetingId, Millis, Queue, Task,
    Timestamp, UserId, Work, WorkerId, WorkspaceId,
};
use sea_orm::{
    Condition, QueryOrder, QuerySelect, QueryTrait,
    entity::*,
    prelude::*,
    sea_query::{ExprTrait, LockBehavior, LockType, OnConflict},
};

use crate::db::{
    DbError, Read, Result, Write,
    meeting::visible_to,
    tables::{
        jobs::{Column, Entity, Model},
        meetings,
    },
};

/// A queue's jobs that are due or running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueLoad {
    pub depth: i64,
    /// Since the oldest came due.
    pub age: Millis,
}

/// A job that should have been done by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LateJob {
    pub meeting: MeetingId,
    pub queue: Queue,
    pub due_since: Timestamp,
    pub attempts: i32,
}

impl Read {
    /// The jobs that came due by `since`, oldest first, of the workspace's meetings that `user`
    /// sees.
    pub async fn late_jobs(
        &self,
        user: UserId,
        workspace: WorkspaceId,
        since: Timestamp,
        limit: u64,
    ) -> Result<Vec<LateJob>> {
        let meetings = meetings::Entity::find().select_only().column(meetings::Column::Id);
        let meetings =
            meetings.filter(meetings::Column::WorkspaceId.eq(workspace.0)).filter(visible_to(user));
        let query = Entity::find()
            .filter(Column::FirstDueAt.lte(since.0))
            .filter(is_urgent())
            .filter(Column::MeetingId.in_subquery(meetings.into_query()))
            .order_by_asc(Column::FirstDueAt);
        let late = |row: Model| {
            Ok(LateJob {
                meeting: MeetingId(row.meeting_id),
                queue: task(&row)?.queue(),
                due_since: Timestamp(row.first_due_at),
                attempts: row.attempts,
            })
        };
        query.limit(limit).all(&self.tx).await?.into_iter().map(late).collect()
    }

    /// How many of a queue's jobs are due or running, and how long the oldest has waited.
    pub async fn queue_load(&self, queue: Queue) -> Result<QueueLoad> {
        let clock = self.clock().await?;
        // A job that waits to be retried has come due before.
        let due = Column::DueAt.lte(clock.0).or(Column::Epoch.gt(0));
        let query = Entity::find().filter(Column::Queue.eq(queue.name())).filter(due);
        let query = query.filter(is_urgent()).select_only();
        let query = query.expr(Column::Id.count()).expr(Column::FirstDueAt.min()).into_tuple();
        let (depth, oldest): (i64, Option<i64>) = query.one(&self.tx).await?.unwrap_or_default();
        Ok(QueueLoad {
            depth,
            age: oldest.map_or(Millis::ZERO, |due_at| clock - Timestamp(due_at)),
        })
    }

    /// How many jobs are waiting or running.
    pub async fn job_count(&self) -> Result<u64> {
        Ok(Entity::find().count(&self.tx).await?)
    }
}

impl Write {
    /// Adds the job, or brings it forward. One that is running or backing off is left alone: the
    /// meeting's work is looked at again when it finishes.
    pub async fn schedule(&self, meeting: &Meeting, work: Work) -> Result<()> {
        let row = Model {
            id: Uuid::new_v4(),
            meeting_id: meeting.id().0,
            task: work.task.to_string(),
            queue: work.task.queue().name().into(),
            priority: work.task.kind().priority(meeting),
            due_at: work.due_at.0,
            first_due_at: work.due_at.0,
            attempts: 0,
            epoch: 0,
            attempt_id: None,
            owner: None,
            expires_at: None,
        };
        let bring_forward = OnConflict::columns([Column::MeetingId, Column::Task])
            .update_columns([Column::DueAt, Column::FirstDueAt])
            .action_and_where(Column::Attempts.eq(0).and(Column::DueAt.gt(work.due_at.0)))
            .to_owned();
        let insert = Entity::insert(row.into_active_model()).on_conflict(bring_forward);
        insert.exec_without_returning(&self.tx).await?;
        Ok(())
    }

    /// Gives a meeting's job for this task, if there is one, the priority that it would get now.
    pub async fn reprioritise_job(&self, meeting: &Meeting, task: Task) -> Result<()> {
        let update = Entity::update_many()
            .col_expr(Column::Priority, task.kind().priority(meeting).into())
            .filter(Column::MeetingId.eq(meeting.id().0))
            .filter(Column::Task.eq(task.to_string()));
        update.exec(&self.tx).await?;
        Ok(())
    }

    /// Cuts short the wait of a meeting's jobs that are backing off.
    pub async fn hurry_jobs(&self, meeting: MeetingId) -> Result<()> {
        let clock = self.clock().await?;
        let update = Entity::update_many()
            .col_expr(Column::DueAt, clock.0.into())
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Epoch.gt(0))
            .filter(Column::DueAt.gt(clock.0));
        update.exec(&self.tx).await?;
        Ok(())
    }

    /// Gives a meeting's job for this task its attempts back and makes it due, if there is one.
    pub async fn restart_job(&self, meeting: MeetingId, task: Task) -> Result<()> {
        let update = Entity::update_many()
            .col_expr(Column::DueAt, self.clock().await?.0.into())
            .col_expr(Column::Attempts, 0.into())
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Task.eq(task.to_string()));
        update.exec(&self.tx).await?;
        Ok(())
    }

    /// Takes the queue's most urgent job that nobody holds; among equals, the one that has waited
    /// longest, so that meetings take turns.
    pub async fn claim(
        &self,
        queue: Queue,
        owner: WorkerId,
        lease: Millis,
    ) -> Result<Option<Claim>> {
        self.claim_except(&[], queue, owner, lease).await
    }

    /// Like [`Write::claim`], for a worker that cannot do some kinds of job.
    pub async fn claim_except(
        &self,
        except: &[&JobKind],
        queue: Queue,
        owner: WorkerId,
        lease: Millis,
    ) -> Result<Option<Claim>> {
        let clock = self.clock().await?;
        let free = Condition::any().add(Column::ExpiresAt.is_null());
        let is_possible =
            |all: Condition, kind: &&JobKind| all.add(Column::Task.starts_with(kind.name).not());
        let next = Entity::find()
            .filter(Column::Queue.eq(queue.name()))
            .filter(Column::DueAt.lte(clock.0))
            .filter(except.iter().fold(Condition::all(), is_possible))
            .filter(free.add(Column::ExpiresAt.lte(clock.0)))
            .order_by_asc(Column::Priority)
            .order_by_asc(Column::DueAt)
            .lock_with_behavior(LockType::Update, LockBehavior::SkipLocked);
        let Some(row) = next.one(&self.tx).await? else { return Ok(None) };

        // An attempt that was handed back unspent goes on, so a speech service may know it.
        let attempt = row.attempt_id.filter(|_| row.owner.is_none()).unwrap_or_else(Uuid::new_v4);
        let claim = Claim {
            job: JobId(row.id),
            meeting: MeetingId(row.meeting_id),
            task: task(&row)?,
            fence: Fence { attempt: AttemptId(attempt), owner, epoch: row.epoch + 1 },
            attempts: row.attempts + 1,
            waited: clock - Timestamp(row.first_due_at),
        };
        let row = Model {
            attempts: claim.attempts,
            epoch: claim.fence.epoch,
            attempt_id: Some(claim.fence.attempt.0),
            owner: Some(owner.0),
            expires_at: Some((clock + lease).0),
            ..row
        };
        self.update(row.into_active_model()).await?;
        Ok(Some(claim))
    }

    /// Extends a claim's lease. Returns false if the job is no longer the claim's.
    pub async fn renew_job(&self, claim: &Claim, lease: Millis) -> Result<bool> {
        let Some(row) = self.held(claim).await? else { return Ok(false) };
        let expires_at = Some((self.clock().await? + lease).0);
        self.update(Model { expires_at, ..row }.into_active_model()).await?;
        Ok(true)
    }

    /// Hands the job back, to be claimed again after `delay`. The attempt is used up only if it
    /// `counts`; that is all that changes if the job has passed on meanwhile.
    pub async fn release_job(&self, claim: &Claim, delay: Millis, counts: bool) -> Result<()> {
        let Some(mut row) = self.lock_job(claim).await? else { return Ok(()) };
        row.attempts = Ord::max(0, row.attempts - i32::from(!counts));
        if lease(&row).is_some_and(|lease| lease.fence == claim.fence) {
            row.due_at = (self.clock().await? + delay).0;
            row.attempt_id.take_if(|_| counts);
            (row.owner, row.expires_at) = (None, None);
        }
        self.update(row.into_active_model()).await
    }

    /// Removes a job that is done. Returns false if it is no longer the claim's; otherwise its
    /// result belongs in this same transaction.
    pub async fn finish_job(&self, claim: &Claim) -> Result<bool> {
        let Some(row) = self.held(claim).await? else { return Ok(false) };
        Entity::delete_by_id(row.id).exec(&self.tx).await?;
        Ok(true)
    }

    /// Locks a job, so that nobody can claim it between a check and its commit.
    async fn lock_job(&self, claim: &Claim) -> Result<Option<Model>> {
        Ok(Entity::find_by_id(claim.job.0).lock_exclusive().one(&self.tx).await?)
    }

    async fn held(&self, claim: &Claim) -> Result<Option<Model>> {
        let row = self.lock_job(claim).await?;
        let clock = self.clock().await?;
        Ok(row.filter(|row| lease(row).is_some_and(|lease| lease.admits(claim, clock))))
    }
}

/// Some jobs wait for idle cores by design, which is no sign that workers are short.
fn is_urgent() -> Expr {
    let is = |kind: JobKind| Column::Task.starts_with(kind.name);
    is(JobKind::FINAL_PASS).or(is(JobKind::ASK_LOCAL_MODEL)).or(is(JobKind::INDEX_PASSAGES)).not()
}

fn lease(row: &Model) -> Option<JobLease> {
    let (attempt, owner) = (AttemptId(row.attempt_id?), WorkerId(row.owner?));
    let fence = Fence { attempt, owner, epoch: row.epoch };
    Some(JobLease { fence, expires_at: Timestamp(row.expires_at?) })
}

fn task(row: &Model) -> Result<Task> {
    row.task.parse().map_err(|_| DbError::Unreadable("task"))
}
