//! Passing notices between processes, by PostgreSQL's LISTEN and NOTIFY.
//!
//! Transactions that NOTIFY take turns at one lock until their commits are on disk, which would make
//! every chunk's acknowledgement wait for every other's. So notices are sent after their commits,
//! many at a time, on a connection of their own.

use std::{collections::HashSet, io::ErrorKind, sync::Arc, time::Duration};

use sea_orm::sqlx::{self, postgres::PgListener};
use tokio::{
    task::JoinHandle,
    time::{Instant, sleep, sleep_until, timeout},
};
use uuid::Uuid;

use super::{inbox::Inbox, notice::Notice, subscribers::Subscribers};

const CHANNEL: &str = "ieum";
/// A notice takes up to 45 bytes, and a message has to stay under 8,000.
const NOTICES_PER_MESSAGE: usize = 150;
/// Notices collect for this long after a message, so a busy process sends few large ones.
const PAUSE_AFTER_SENDING: Duration = Duration::from_millis(20);
/// A connection that was cut without a word only seems quiet, so a quiet one is tried.
const PING_AFTER: Duration = Duration::from_secs(15);
const ANSWER_TIME_LIMIT: Duration = Duration::from_secs(10);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// Runs until it is dropped.
pub(super) struct Relay {
    outgoing: Arc<Inbox>,
    task: JoinHandle<()>,
}

struct Link {
    url: String,
    /// Starts each message, so that a process can skip its own.
    sender: String,
    outgoing: Arc<Inbox>,
    subscribers: Arc<Subscribers>,
}

impl Relay {
    /// Returns once it listens. If it cannot yet, it keeps trying in the background.
    pub async fn start(url: &str, subscribers: Arc<Subscribers>) -> Self {
        let (outgoing, sender) = (Arc::<Inbox>::default(), Uuid::new_v4().to_string());
        let link = Link { url: url.into(), sender, outgoing: outgoing.clone(), subscribers };
        let listener = link.connect().await.ok();
        Self { outgoing, task: tokio::spawn(link.run(listener)) }
    }

    pub fn send(&self, notices: HashSet<Notice>) {
        self.outgoing.add(notices);
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Link {
    async fn run(self, mut listener: Option<PgListener>) {
        loop {
            if let Some(listener) = listener
                && let Err(error) = self.exchange(listener).await
            {
                tracing::warn!(%error, "lost the connection that listens for changes");
            }
            listener = Some(self.reconnect().await);
            self.subscribers.deliver_everything();
        }
    }

    async fn reconnect(&self) -> PgListener {
        let mut wait = FIRST_RETRY;
        loop {
            sleep(wait).await;
            match self.connect().await {
                Ok(listener) => return listener,
                Err(error) => tracing::warn!(%error, "cannot listen for changes"),
            }
            wait = LONGEST_RETRY.min(2 * wait);
        }
    }

    async fn connect(&self) -> sqlx::Result<PgListener> {
        let mut listener = in_time(PgListener::connect(&self.url)).await?;
        listener.eager_reconnect(false);
        in_time(listener.listen(CHANNEL)).await?;
        Ok(listener)
    }

    /// Sends and receives until the connection is lost.
    async fn exchange(&self, mut listener: PgListener) -> sqlx::Result<()> {
        let mut may_send_at = Instant::now();
        loop {
            let outgoing = async {
                sleep_until(may_send_at).await;
                self.outgoing.take().await
            };
            tokio::select! {
                message = listener.try_recv() => {
                    let closed = || sqlx::Error::Io(ErrorKind::ConnectionAborted.into());
                    self.receive(message?.ok_or_else(closed)?.payload());
                }
                notices = outgoing => {
                    let sent = in_time(self.notify(&mut listener, &notices)).await;
                    sent.inspect_err(|_| self.outgoing.add(notices))?;
                    may_send_at = Instant::now() + PAUSE_AFTER_SENDING;
                }
                () = sleep(PING_AFTER) => {
                    in_time(sqlx::query("SELECT 1").execute(&mut listener)).await?;
                }
            }
        }
    }

    fn receive(&self, message: &str) {
        let mut words = message.split(' ');
        if words.next() != Some(&self.sender) {
            words.filter_map(Notice::parse).for_each(|notice| self.subscribers.deliver(notice));
        }
    }

    async fn notify(
        &self,
        listener: &mut PgListener,
        notices: &HashSet<Notice>,
    ) -> sqlx::Result<()> {
        let words = Vec::from_iter(notices.iter().map(Notice::to_string));
        for words in words.chunks(NOTICES_PER_MESSAGE) {
            let message = format!("{} {}", self.sender, words.join(" "));
            let query = sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(message);
            query.execute(&mut *listener).await?;
        }
        Ok(())
    }
}

async fn in_time<T>(answer: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    let late = |_| sqlx::Error::Io(ErrorKind::TimedOut.into());
    timeout(ANSWER_TIME_LIMIT, answer).await.map_err(late)?
}
