//! Reading and editing the minutes, and asking for new ones.

use ieum_core::{
    Language, MeetingId, MeetingState, Minutes, MinutesItem, MinutesSource, Person, Refusal, Right,
    Template, Timestamp, UserId,
};

use super::{
    dates,
    local_model::has_any_model,
    revisions::{self, AnnotatedMinutes, read_minutes},
};
use crate::{
    App,
    access::read_meeting,
    change::{Change, Snapshot},
    error::{Rejection, Result},
    transcript::replacement,
    validation::{MAX_NAME_CHARS, MAX_TEXT_CHARS, check_count, check_filled, check_text},
    workspaces::actions::check_template,
};

const MAX_ITEMS: usize = 500;
pub const MAX_REVISIONS: usize = 1_000;

pub async fn get(
    app: &App,
    caller: UserId,
    id: MeetingId,
    revision: Option<i32>,
) -> Result<AnnotatedMinutes> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    let missing = if revision.is_some() { Rejection::NotFound } else { Rejection::NotReady };
    read_minutes(&tx, &meeting, revision, &app.durations).await?.ok_or(missing.into())
}

/// With the author of each that a person made.
pub async fn list_revisions(
    app: &App,
    caller: UserId,
    id: MeetingId,
) -> Result<Vec<(i32, MinutesSource, Timestamp, Option<Person>)>> {
    let (tx, _) = read_meeting(app, caller, id, Right::View).await?;
    let mut authors = tx.authors(id).await?;
    let signed = |(revision, source, at)| (revision, source, at, authors.remove(&revision));
    Ok(tx.revisions(id).await?.into_iter().map(signed).collect())
}

pub async fn edit(
    app: &App,
    caller: UserId,
    id: MeetingId,
    base: i32,
    mut minutes: Minutes,
) -> Result<()> {
    let change = Change::begin_as(app, caller, id, Right::Edit).await?;
    check_minutes(&minutes, change.meeting.speech_count())?;
    replacement::move_edited_citations(&change.tx, &change.meeting, &mut minutes).await?;
    let current = change.tx.minutes(id, None).await?.ok_or(Rejection::NotReady)?;
    // Minutes that equal a revision are that one, restored. A model's text is still a model's.
    let restored = change.tx.source_of(id, &minutes).await?;
    change.meeting.link_owners(&mut minutes);
    dates::fill_in(&change.tx, &change.meeting, &mut minutes).await?;
    let (minutes, source) = match restored {
        Some(source) => (current.minutes.after_restoring(minutes), source),
        None => (current.minutes.after_edit(minutes), MinutesSource::Edited),
    };
    if current.revision != base {
        return if current.minutes == minutes {
            Ok(())
        } else {
            Err(Rejection::MinutesChanged.into())
        };
    }
    check_count("revisions", current.revision as usize + 1, MAX_REVISIONS)?;
    // The minutes that were asked for would take this edit's place without a word.
    if change.meeting.is_regenerating() && change.meeting.state() == MeetingState::Processing {
        return Err(Refusal::NotFinished.into());
    }
    let revision = revisions::publish(&change.tx, &change.meeting, &minutes, source).await?;
    change.tx.set_author(id, revision, caller).await?;
    change.commit().await.map(drop)
}

/// Actions are the whole team's, so any member may tick one off.
pub async fn tick_action(
    app: &App,
    caller: UserId,
    id: MeetingId,
    (revision, index): (i32, usize),
    done: bool,
) -> Result<()> {
    let change = Change::begin_as(app, caller, id, Right::View).await?;
    let mut current = change.tx.minutes(id, None).await?.ok_or(Rejection::NotReady)?;
    if current.revision != revision {
        return Err(Rejection::MinutesChanged.into());
    }
    current.minutes.actions.get_mut(index).ok_or(Rejection::NotFound)?.tick(done);
    change.tx.amend_minutes(id, &current).await?;
    change.commit().await.map(drop)
}

pub async fn regenerate(
    app: &App,
    caller: UserId,
    id: MeetingId,
    template: Option<Template>,
    language: Option<Language>,
) -> Result<Snapshot> {
    let mut change = Change::begin(app, caller, id).await?;
    template.iter().try_for_each(check_template)?;
    check_count("revisions", change.tx.revisions(id).await?.len() + 1, MAX_REVISIONS)?;
    let is_other_language = language.is_some() && language != change.meeting.language();
    if is_other_language && !has_any_model(app, &change.tx).await? {
        let reason = "Minutes in another language need a language model, and this server has none.";
        return Err(Rejection::field("language", reason).into());
    }
    change.meeting.regenerate_minutes(template, language)?;
    change.commit_snapshot().await
}

pub fn check_minutes(minutes: &Minutes, speech_count: i64) -> Result<()> {
    check_count("items", minutes.items().count(), MAX_ITEMS)?;
    check_text("title", minutes.title.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
    let Minutes { summary, decisions, actions, questions, .. } = minutes;
    let sections = [
        ("summary", summary),
        ("decisions", decisions),
        ("actions", actions),
        ("questions", questions),
    ];
    for (section, items) in sections {
        for (index, item) in items.iter().enumerate() {
            check_item(&format!("{section}[{index}]"), item, speech_count)?;
        }
    }
    Ok(())
}

fn check_item(place: &str, item: &MinutesItem, speech_count: i64) -> Result<()> {
    let field = |name: &str| format!("{place}.{name}");
    check_filled(&field("text"), &item.text, MAX_TEXT_CHARS)?;
    for (name, text) in [("topic", &item.topic), ("owner", &item.owner), ("due", &item.due)] {
        check_text(&field(name), text.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
    }
    let known = |number| (1..=speech_count).contains(&number);
    if !item.rows.iter().all(|row| row.speech_number().is_some_and(known)) {
        let detail = "`rows` names speech rows of this meeting.";
        return Err(Rejection::field(field("rows"), detail).into());
    }
    Ok(())
}
