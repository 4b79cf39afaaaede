//! One step towards an ended meeting's minutes: all of the excerpts, or one request to a model.

use ieum_core::{Claim, Minutes, MinutesMark, MinutesSource, RowId, Task, Template};
use ieum_minutes::{Draft, Material, Step};
use tokio::task::spawn_blocking;

use super::{dates, local_model, revisions};
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
    meetings::contents::{Contents, read_contents},
};

enum Outcome {
    Draft(Draft),
    Written(Minutes, MinutesSource),
    GiveUp,
}

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let read = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let preferences = tx.preferences(read.workspace()).await?;
    let draft = tx.draft(read.id()).await?.unwrap_or_default();
    let contents = read_contents(&tx, read.clone(), &app.durations).await?;
    drop(tx);

    let anyone_spoke = contents.timeline.has_speech();
    let template = read.template().unwrap_or(&preferences.template);
    let outcome = write(app, claim, contents, template, draft).await?;

    let mut change = Change::finish_job(app, claim).await?;
    // Audio or a correction may have come in meanwhile. Then the job is queued anew.
    let now = &change.meeting;
    let current = now.calls_for_same_minutes(&read)
        && now.is_due(Task::WriteMinutes, change.clock, &app.durations);
    match outcome {
        _ if !current => {}
        Outcome::Draft(draft) => change.tx.save_draft(read.id(), &draft).await?,
        Outcome::Written(minutes, source) => {
            if anyone_spoke && source == MinutesSource::Excerpts {
                call_local_model(app, &mut change).await?;
            } else {
                change.meeting.end_model_minutes(None);
            }
            store(&mut change, minutes, source).await?;
            change.meeting.minutes_written();
        }
        Outcome::GiveUp => change.meeting.minutes_failed(),
    }
    change.commit().await.map(drop)
}

async fn write(
    app: &App,
    claim: &Claim,
    contents: Contents,
    template: &Template,
    draft: Draft,
) -> Result<Outcome> {
    let Contents { meeting, timeline, notes, .. } = contents;
    let (rows, speakers, language) =
        (&timeline.rows, &timeline.speakers, meeting.minutes_language());
    let material = Material { rows, speakers, notes: &notes, language, template };
    let source = match app.options.chat.as_ref().filter(|_| timeline.has_speech()) {
        _ if claim.is_exhausted() => return Ok(Outcome::GiveUp),
        Some(model) if claim.may_ask_model() => {
            return Ok(match model.step(&material, draft).await? {
                Step::More(draft) => Outcome::Draft(draft),
                Step::Done(minutes) => Outcome::Written(minutes, MinutesSource::Model),
            });
        }
        Some(_) => match draft.into_minutes(&material) {
            Some(minutes) => return Ok(Outcome::Written(minutes, MinutesSource::Model)),
            None => MinutesSource::Fallback,
        },
        None => MinutesSource::Excerpts,
    };
    let minutes =
        spawn_blocking(move || ieum_minutes::excerpts(&timeline.rows, &timeline.speakers, &notes))
            .await?;
    Ok(Outcome::Written(minutes, source))
}

/// Has a local model's minutes follow the excerpts, or records why none will.
async fn call_local_model(app: &App, change: &mut Change<'_>) -> Result<()> {
    if !local_model::is_at_hand(app, &change.tx).await? {
        change.meeting.end_model_minutes(local_model::obstacle(app));
        return Ok(());
    }
    let id = change.meeting.id();
    let current = change.tx.minutes(id, None).await?;
    let mark = current.map(|it| MinutesMark::of(it.revision, &it.minutes));
    change.meeting.expect_model_minutes(mark);
    Ok(change.tx.restart_job(id, Task::AskLocalModel).await?)
}

/// Makes a job's minutes the current ones, or holds them back for the sake of a person's work.
pub async fn store(
    change: &mut Change<'_>,
    mut minutes: Minutes,
    source: MinutesSource,
) -> Result<()> {
    let id = change.meeting.id();
    dates::fill_in(&change.tx, &change.meeting, &mut minutes).await?;
    // After a fallback the draft stays, for Regenerate to go on from.
    if source == MinutesSource::Model {
        change.tx.remove_draft(id).await?;
    }
    let current = change.tx.minutes(id, None).await?;
    let minutes = match &current {
        Some(current) => current.minutes.after_rewriting(minutes),
        None => minutes,
    };
    let may_replace = current.as_ref().is_none_or(|it| {
        change.meeting.may_replace((&it.minutes, it.source), source)
            || change.meeting.has_asked_to_replace(MinutesMark::of(it.revision, &it.minutes))
    });
    let steps_back = match &current {
        Some(it) if change.meeting.would_step_back(it.source, source) => {
            !cites_removed_row(change, &it.minutes).await?
        }
        _ => false,
    };
    if !may_replace || steps_back {
        return Ok(change.tx.add_minutes(id, &minutes, source, true).await.map(drop)?);
    }
    let are_first = current.as_ref().is_none_or(|it| it.minutes.items().next().is_none());
    if let Some(title) = &minutes.title {
        let is_better =
            |earlier| (earlier, source) == (MinutesSource::Excerpts, MinutesSource::Model);
        let excerpts = current.filter(|it| is_better(it.source)).and_then(|it| it.minutes.title);
        change.meeting.suggest_title(title, excerpts.as_deref());
    }
    let revision = revisions::publish(&change.tx, &change.meeting, &minutes, source).await?;
    if change.tx.webhook(change.meeting.workspace()).await?.is_some() {
        change.meeting.announce(revision);
        if are_first {
            change.meeting.set_awaits_chat(true);
        }
        change.tx.restart_job(id, Task::Announce).await?;
    }
    Ok(())
}

/// Then the row's words may live on in them, and they have to go at once.
async fn cites_removed_row(change: &Change<'_>, minutes: &Minutes) -> Result<bool> {
    let cited = minutes.items().flat_map(|item| &item.rows).filter_map(RowId::speech_number);
    let (id, discarded) = (change.meeting.id(), change.meeting.speech_discarded());
    let rows = change.tx.speech_numbered(id, discarded, &Vec::from_iter(cited)).await?;
    Ok(rows.iter().any(|row| row.text.is_empty()))
}
