//! Suggesting a term to replace, and replacing it.

use ieum_core::{MAX_TERM_CHARS, MeetingId, Right, Suggestion, Swap, UserId};

use crate::{
    App,
    access::read_meeting,
    change::Change,
    error::{Rejection, Result},
    minutes::{
        actions::{MAX_REVISIONS, check_minutes},
        revisions,
    },
    transcript::rows,
    validation::{MAX_TEXT_CHARS, check_count, check_text},
};

const MAX_ROWS: usize = 1_000;

/// The term that a correction has put right, and how often it would be replaced.
pub async fn suggest(
    app: &App,
    caller: UserId,
    id: MeetingId,
    before: &str,
    after: &str,
) -> Result<Option<(Swap, usize)>> {
    let (tx, mut meeting) = read_meeting(app, caller, id, Right::Edit).await?;
    check_text("before", before, MAX_TEXT_CHARS)?;
    check_text("after", after, MAX_TEXT_CHARS)?;
    let found = Suggestion::from_correction(before, after, ieum_minutes::is_everyday_word);
    let Some(Suggestion { swap, may_replace, is_name }) = found else { return Ok(None) };

    let mut count = 0;
    let speech = tx.speech(id, meeting.speech_discarded()).await?;
    if may_replace && let Ok((_, in_rows)) = meeting.swap_in_rows(&swap, speech) {
        let current = tx.minutes(id, None).await?;
        count =
            in_rows + current.map_or(0, |mut it| meeting.swap_in_minutes(&swap, &mut it.minutes));
    }
    Ok((count > 0 || is_name).then_some((swap, count)))
}

/// Returns how often the term was replaced.
pub async fn replace(
    app: &App,
    caller: UserId,
    id: MeetingId,
    find: &str,
    with: &str,
) -> Result<usize> {
    let mut change = Change::begin_as(app, caller, id, Right::Edit).await?;
    let swap = Swap::new(find, with).ok_or_else(|| {
        let field = if Swap::new(find, "x").or(Swap::new(find, "y")).is_some() { "with" } else { "find" };
        Rejection::field(field, format!(
            "`find` and `with` must differ. Each has a letter or digit, and at most {MAX_TERM_CHARS} characters."
        ))
    })?;
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    let speech = tx.speech(id, meeting.speech_discarded()).await?;
    let (changed, in_rows) = meeting.swap_in_rows(&swap, speech)?;
    check_count("rows to change", changed.len(), MAX_ROWS)?;
    for row in &changed {
        check_count("characters in a row", row.text.chars().count(), MAX_TEXT_CHARS)?;
        rows::save_row(tx, meeting, row).await?;
    }
    let in_minutes = replace_in_minutes(&mut change, caller, &swap).await?;
    change.commit().await?;
    Ok(in_rows + in_minutes)
}

/// The result is a new revision, so that an open editor is warned. It keeps the source of the current
/// one, and so gives way to a job's later minutes whenever that would have.
async fn replace_in_minutes(change: &mut Change<'_>, caller: UserId, swap: &Swap) -> Result<usize> {
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    let id = meeting.id();
    let Some(mut current) = tx.minutes(id, None).await? else { return Ok(0) };
    let gave_title = current.minutes.title.as_deref() == Some(meeting.title());
    let count = meeting.swap_in_minutes(swap, &mut current.minutes);
    if count == 0 {
        return Ok(0);
    }
    check_minutes(&current.minutes, meeting.speech_count())?;
    if gave_title && let Some(title) = &current.minutes.title {
        meeting.rename(None, title.clone())?;
    }

    let revision = revisions::publish(tx, meeting, &current.minutes, current.source).await?;
    tx.set_author(id, revision, caller).await?;
    check_count("revisions", revision as usize, MAX_REVISIONS)?;
    // A job's minutes that were on offer stay so, which only the newest revision can.
    let offered = tx.minutes(id, Some(revision - 1)).await?;
    if let Some(mut offered) = offered.filter(|it| it.revision != current.revision) {
        meeting.swap_in_minutes(swap, &mut offered.minutes);
        tx.add_minutes(id, &offered.minutes, offered.source, true).await?;
    }
    Ok(count)
}
