//! Each tool's work: one of the API's use cases, and its answer put for a language model.

use ieum_core::{Layout, Meeting, MeetingId, Minutes, Row, RowId, Timestamp, UserId};
use ieum_store::{ActionFilter, ListedAction};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{
    arguments::{ListActions, ListMeetings, ReadMinutes, ReadTranscript, Search},
    results::{clock, item, name_of, page},
};
use crate::{
    App,
    accounts::users,
    action_items::actions::{self as action_items, day_at, zone_of},
    ask::retrieval::{AskFilters, FoundPassage, retrieve},
    error::{Rejection, Result},
    http::extract::Limit,
    listing::actions::{self as listing, Wanted},
    meetings, minutes, transcript,
};

/// Before a cited row.
const CONTEXT_ROWS: usize = 5;

#[derive(Clone)]
pub struct Reader {
    pub app: App,
    pub caller: UserId,
    /// Of the app's pages.
    pub origin: String,
}

impl Reader {
    pub async fn meetings(&self, asked: ListMeetings) -> Result<Value> {
        let Limit(limit) = asked.limit.unwrap_or(Limit(30));
        let ListMeetings { workspace_id: workspace, tag, person, from, to, after, .. } = asked;
        let wanted = Wanted { workspace, tag, person, from, to, time_zone: None };
        let most = limit as u64 + 1;
        let found = listing::list(&self.app, self.caller, wanted, after.as_deref(), most).await?;
        let (_, workspaces) = users::get(&self.app, self.caller).await?;
        let zone = self.zone().await?;

        let shown = page(found.iter().take(limit).map(|(it, minutes)| {
            let mut shown = self.about(&it.meeting, &zone);
            let own = workspaces.iter().find(|(own, _)| own.id == it.meeting.workspace());
            shown["workspace"] = json!(own.map(|(own, _)| &own.name));
            shown["first_line"] = json!(minutes.as_ref().and_then(Minutes::first_line));
            shown
        }));
        let last = found.get(shown.len()).map(|_| &found[shown.len() - 1].0.meeting);
        let next = last.map(listing::cursor);
        Ok(json!({ "meetings": shown, "next": next }))
    }

    pub async fn passages(&self, asked: Search) -> Result<Value> {
        let Search { query, workspace_id, meeting_id, from, to, speaker, kind } = asked;
        let filters = AskFilters { workspace_id, meeting_id, from, to, speaker, kind };
        let found = retrieve(&self.app, self.caller, &query, &filters).await?;
        let zone = self.zone().await?;

        let show = |passage: &FoundPassage| {
            let lines = passage.lines.iter().map(|line| {
                let speaker = line.speaker.as_ref().map(|name| format!("{name}: "));
                let words = String::from_iter(line.parts.iter().map(|part| part.text.as_str()));
                speaker.unwrap_or_default() + &words
            });
            json!({
                "meeting_id": passage.meeting_id,
                "title": passage.title,
                "date": date(passage.held_at, passage.held_on.as_deref(), &zone),
                "kind": passage.kind,
                "decides": passage.decides,
                "superseded": passage.superseded,
                "unverified": passage.unverified,
                "done": passage.done,
                "time": passage.start_ms.map(clock),
                "text": Vec::from_iter(lines).join("\n"),
                "rows": passage.rows,
                "url": self.url(passage.meeting_id, passage.row_id.as_ref()),
            })
        };
        let shown = page(found.passages.iter().map(show));
        Ok(json!({ "passages": shown, "meetings_still_being_indexed": found.indexing }))
    }

    pub async fn minutes(&self, asked: ReadMinutes) -> Result<Value> {
        let (app, id) = (&self.app, asked.meeting_id);
        let meeting = meetings::actions::get(app, self.caller, id).await?.meeting;
        let read = minutes::actions::get(app, self.caller, id, None).await?;
        let start =
            asked.after.map_or(Ok(0), |it| it.parse()).map_err(|_| Rejection::unknown_page())?;

        let written = &read.stored.minutes;
        let sections = [
            ("decision", &written.decisions),
            ("action", &written.actions),
            ("question", &written.questions),
            ("summary", &written.summary),
        ];
        let items = sections.into_iter().flat_map(|(kind, items)| {
            items.iter().map(move |it| item(it, json!({ "kind": kind })))
        });
        let shown = page(items.skip(start));
        let end = start + shown.len();
        Ok(json!({
            "meeting": self.about(&meeting, &self.zone().await?),
            "source": read.stored.source,
            "some_time_unrecorded": read.gaps.iter().any(Row::is_missing),
            "items": shown,
            "next": (end < written.items().count()).then(|| end.to_string()),
        }))
    }

    pub async fn transcript(&self, asked: ReadTranscript) -> Result<Value> {
        let (app, id) = (&self.app, asked.meeting_id);
        let Limit(limit) = asked.limit.unwrap_or(Limit(100));
        let meeting = meetings::actions::get(app, self.caller, id).await?.meeting;
        let timeline = transcript::actions::timeline(app, self.caller, id).await?;
        let place_of = |id: String| {
            let gone =
                "The transcript has no such row now. Read it from its start, or search again.";
            let place = timeline.rows.iter().position(|row| row.id.0 == id);
            place.ok_or_else(|| Rejection::Invalid(gone.into()))
        };
        let start = match (asked.after, asked.around) {
            (Some(last), _) => place_of(last)? + 1,
            (None, Some(cited)) => place_of(cited)?.saturating_sub(CONTEXT_ROWS.min(limit / 2)),
            (None, None) => 0,
        };

        let show = |row: &Row| {
            let speaker = timeline.speakers.iter().find(|it| Some(it.speaker.id) == row.speaker());
            json!({
                "row": row.id,
                "time": clock(row.start_ms),
                "speaker": speaker.map(|it| name_of(&it.speaker)),
                "text": row.text(),
                "gap": row.text().is_none().then_some(&row.kind),
            })
        };
        let rows = &timeline.rows[start..];
        let mut shown = page(rows.iter().take(limit).map(show));
        // The next page starts from this one's last row, and only a speech row's id stays its own.
        let last_speech = rows[..shown.len()].iter().rposition(|row| row.text().is_some());
        if let Some(last) = last_speech.filter(|_| shown.len() < rows.len()) {
            shown.truncate(last + 1);
        }
        Ok(json!({
            "meeting": self.about(&meeting, &self.zone().await?),
            "next": rows.get(shown.len()).map(|_| &rows[shown.len() - 1].id),
            "rows": shown,
        }))
    }

    pub async fn actions(&self, asked: ListActions) -> Result<Value> {
        let Limit(limit) = asked.limit.unwrap_or(Limit(50));
        let filter = ActionFilter {
            workspace: asked.workspace_id,
            done: Some(asked.done.unwrap_or_default()),
            owner: asked.mine.unwrap_or_default().then_some(self.caller),
        };
        let after = asked.after.as_deref();
        let found = action_items::list(&self.app, self.caller, filter, None, after, limit).await?;
        let zone = self.zone().await?;

        let show = |action: &ListedAction| {
            let more = json!({
                "overdue": found.is_overdue(action),
                "meeting_id": action.key.meeting,
                "title": action.title,
                "date": date(action.key.held_at, action.held_on.as_deref(), &zone),
                "url": self.url(action.key.meeting, action.item.rows.first()),
            });
            item(&action.item, more)
        };
        let shown = page(found.actions.iter().map(show));
        let more = found.more || shown.len() < found.actions.len();
        let next = found.actions[..shown.len()].last().filter(|_| more).map(action_items::cursor);
        Ok(json!({ "today": found.today, "actions": shown, "next": next }))
    }

    fn about(&self, meeting: &Meeting, zone: &TimeZone) -> Value {
        json!({
            "meeting_id": meeting.id(),
            "title": meeting.title(),
            "date": date(meeting.held_at(), meeting.held_on(), zone),
            "duration": clock(Layout::of(meeting, &self.app.durations).duration()),
            "state": meeting.state(),
            "attendees": Vec::from_iter(meeting.speakers().filter_map(|it| it.name.as_ref())),
            "tags": meeting.tags(),
            "workspace_id": meeting.workspace(),
            "url": self.url(meeting.id(), None),
        })
    }

    fn url(&self, meeting: MeetingId, row: Option<&RowId>) -> String {
        let query = row.map(|row| format!("?row={}", row.0)).unwrap_or_default();
        format!("{}/meetings/{meeting}{query}", self.origin)
    }

    async fn zone(&self) -> Result<TimeZone> {
        zone_of(&self.app.db.read().await?, self.caller).await
    }
}

/// The day of a meeting, for the reader.
fn date(held_at: Timestamp, held_on: Option<&str>, zone: &TimeZone) -> String {
    held_on.map_or_else(|| day_at(held_at, zone.clone()), str::to_owned)
}
