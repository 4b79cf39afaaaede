//! Minutes and their revisions.

use ieum_core::{
    MeetingId, MeetingState, Minutes, MinutesSource, Refusal, Right, Template, Timestamp, UserId,
};
use ieum_store::EntryKind;

use super::{
    MAX_NAME_CHARS, MAX_TEXT_CHARS, check_count, check_filled, check_text,
    meetings::Seen,
    reading::{Record, record},
    search::entry,
    workspaces::check_template,
};
use crate::{
    App,
    change::Change,
    error::{Error, Result},
};

const MAX_ITEMS: usize = 500;
const MAX_REVISIONS: usize = 1_000;

impl App {
    pub(crate) async fn minutes(
        &self,
        caller: UserId,
        id: MeetingId,
        revision: Option<i32>,
    ) -> Result<Record> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        let missing = if revision.is_some() { Error::NotFound } else { Error::NotReady };
        record(&tx, &meeting, revision, &self.durations).await?.ok_or(missing)
    }

    pub(crate) async fn revisions(
        &self,
        caller: UserId,
        id: MeetingId,
    ) -> Result<Vec<(i32, MinutesSource, Timestamp)>> {
        Ok(self.view(caller, id, Right::View).await?.0.revisions(id).await?)
    }

    pub(crate) async fn edit_minutes(
        &self,
        caller: UserId,
        id: MeetingId,
        base: i32,
        mut minutes: Minutes,
    ) -> Result<()> {
        let change = self.change(caller, id).await?;
        check_minutes(&minutes, change.meeting.speech_count)?;
        change.move_citations(&mut minutes).await?;
        let current = change.tx.minutes(id, None).await?.ok_or(Error::NotReady)?;
        // Minutes that equal a revision are that one, restored. A model's text is still a model's.
        let (minutes, source) = match change.tx.source_of(id, &minutes).await? {
            Some(source) => (current.minutes.after_restoring(minutes), source),
            None => (current.minutes.after_edit(minutes), MinutesSource::Edited),
        };
        if current.revision != base {
            return if current.minutes == minutes { Ok(()) } else { Err(Error::MinutesChanged) };
        }
        check_count("revisions", current.revision as usize + 1, MAX_REVISIONS)?;
        // The minutes that were asked for would take this edit's place without a word.
        if change.meeting.regenerate && change.meeting.state() == MeetingState::Processing {
            return Err(Refusal::NotFinished.into());
        }
        change.publish_minutes(&minutes, source).await?;
        change.commit().await.map(drop)
    }

    /// Actions are the whole team's, so any member may tick one off.
    pub(crate) async fn tick_action(
        &self,
        caller: UserId,
        id: MeetingId,
        (revision, index): (i32, usize),
        done: bool,
    ) -> Result<()> {
        let change = self.change_as(caller, id, Right::View).await?;
        let mut current = change.tx.minutes(id, None).await?.ok_or(Error::NotReady)?;
        if current.revision != revision {
            return Err(Error::MinutesChanged);
        }
        current.minutes.actions.get_mut(index).ok_or(Error::NotFound)?.tick(done);
        change.tx.amend_minutes(id, &current).await?;
        change.commit().await.map(drop)
    }

    pub(crate) async fn regenerate_minutes(
        &self,
        caller: UserId,
        id: MeetingId,
        template: Option<Template>,
    ) -> Result<Seen> {
        let mut change = self.change(caller, id).await?;
        template.iter().try_for_each(check_template)?;
        check_count("revisions", change.tx.revisions(id).await?.len() + 1, MAX_REVISIONS)?;
        change.meeting.regenerate_minutes(template)?;
        change.seen().await
    }
}

impl Change<'_> {
    /// Makes these the current minutes, and returns their revision.
    pub(crate) async fn publish_minutes(
        &self,
        minutes: &Minutes,
        source: MinutesSource,
    ) -> Result<i32> {
        self.index_minutes(minutes).await?;
        Ok(self.tx.add_minutes(self.meeting.id, minutes, source, false).await?)
    }

    /// Puts them in the place of what the search index has of the minutes.
    pub(crate) async fn index_minutes(&self, minutes: &Minutes) -> Result<()> {
        let items = minutes.items().map(|item| {
            let parts =
                [item.topic.as_ref(), Some(&item.text), item.owner.as_ref(), item.due.as_ref()];
            let text = Vec::from_iter(parts.into_iter().flatten().map(String::as_str)).join(" · ");
            entry(item.rows.first().map(|row| row.0.clone()), &text)
        });
        let title = minutes.title.iter().filter(|&title| *title != self.meeting.title);
        let entries = title.map(|title| entry(None, title)).chain(items);
        self.tx.unindex(self.meeting.id, EntryKind::Minutes, None).await?;
        Ok(self.tx.index(&self.meeting, EntryKind::Minutes, &Vec::from_iter(entries)).await?)
    }
}

fn check_minutes(minutes: &Minutes, speech_count: i64) -> Result<()> {
    check_count("items", minutes.items().count(), MAX_ITEMS)?;
    check_text("title", minutes.title.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
    for item in minutes.items() {
        check_filled("text", &item.text, MAX_TEXT_CHARS)?;
        for (name, text) in [("topic", &item.topic), ("owner", &item.owner), ("due", &item.due)] {
            check_text(name, text.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
        }
        let known = |number| (1..=speech_count).contains(&number);
        if !item.rows.iter().all(|row| row.speech_number().is_some_and(known)) {
            return Err(Error::Invalid("`rows` names speech rows of this meeting.".into()));
        }
    }
    Ok(())
}
