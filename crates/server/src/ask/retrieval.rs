//! From a question to the passages that bear on it. No language model takes part.

use std::{cmp::Reverse, collections::HashSet, sync::Arc};

use ieum_core::{Checksum, MeetingId, Millis, Right, UserId, WorkspaceId, text::one_line};
use ieum_search::{
    Filter, Index, Intent, Meaning, ModelState, PassageKind, Pick, Question, Shortlist,
};
use ieum_store::{ActionFilter, Scope};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::ToSchema;

pub use super::resolve::FoundPassage;
use super::{
    indexes::indexes_of,
    resolve::{recap, resolve},
};
use crate::{
    App,
    access::read_meeting,
    action_items,
    error::{Rejection, Result},
    listing,
    validation::{MAX_NAME_CHARS, check_filled, check_text},
};

pub const MAX_QUESTION_CHARS: usize = 500;
const QUESTIONS_PER_MINUTE: i32 = 120;
/// More than are shown, since some turn out to repeat others.
const MAX_PICKS: usize = 20;
/// Of one person's that are open, those that a question looks through.
const MAX_OWN_ACTIONS: usize = 10_000;

/// Where to look. By default, in all that the caller may see.
#[derive(Clone, Default, Deserialize, ToSchema)]
pub struct AskFilters {
    pub workspace_id: Option<WorkspaceId>,
    /// Only this meeting, which may still be running.
    pub meeting_id: Option<MeetingId>,
    /// Meetings held on or after this day, in the caller's time zone.
    #[schema(format = Date)]
    pub from: Option<String>,
    /// Meetings held on or before this day.
    #[schema(format = Date)]
    pub to: Option<String>,
    /// A speaker's whole name, in any case: what they said, and the actions that they own.
    #[schema(max_length = 200)]
    pub speaker: Option<String>,
    /// Only passages of this kind, such as `decision` or `action`.
    pub kind: Option<PassageKind>,
}

#[derive(Serialize, ToSchema)]
pub struct Retrieved {
    /// Best first, and 10 at most. There are none if nothing bears on the question.
    pub passages: Vec<FoundPassage>,
    /// The question asked what was missed, or to sum up a meeting that has no minutes, so the
    /// passages are the latest, newest first.
    pub latest: bool,
    pub meaning: MeaningState,
    /// How many of the meetings are still being indexed. Some of their passages may be missed.
    pub indexing: usize,
}

/// Whether passages are found by meaning too. Unless it is `on`, words alone serve.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MeaningState {
    On,
    Off,
    Loading,
    Downloading,
    Unavailable,
}

/// Each call counts towards the caller's limit.
pub async fn retrieve(
    app: &App,
    caller: UserId,
    question: &str,
    filters: &AskFilters,
) -> Result<Retrieved> {
    check_filled("question", question, MAX_QUESTION_CHARS)?;
    check_text("speaker", filters.speaker.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
    count_question(app, caller).await?;
    let tx = match filters.meeting_id {
        Some(id) => read_meeting(app, caller, id, Right::View).await?.0,
        None => app.db.read().await?,
    };
    let days = listing::days(&tx, caller, [filters.from.clone(), filters.to.clone()], None).await?;
    let scope = Scope { workspace: filters.workspace_id, meeting: filters.meeting_id, days };
    let mut meetings = tx.searchable(caller, &scope).await?;
    drop(tx);
    meetings.sort_by_key(|meeting| (Reverse(meeting.held_at), meeting.id));
    let (ids, indexes): (Vec<_>, Vec<_>) = indexes_of(app, &meetings).await?.into_iter().unzip();

    let question = Question::parse(question);
    let speaker = filters.speaker.as_deref().map(one_line).filter(|name| !name.is_empty());
    let listed = filters.kind.or(match question.intent() {
        Intent::Subject => None,
        Intent::Latest(_) | Intent::Overview => Some(PassageKind::Speech),
        Intent::Decisions => Some(PassageKind::Decision),
        Intent::Actions | Intent::OwnActions => Some(PassageKind::Action),
    });
    let (filter, intent) = (Filter { kind: listed, speaker }, question.intent());
    let (state, meaning) = understand(app, &question).await?;
    let picks: Vec<_> = match listed {
        _ if question.has_subject() => {
            rank(app, &ids, indexes, &question, meaning, &filter).await?
        }
        Some(PassageKind::Action) if matches!(intent, Intent::Actions | Intent::OwnActions) => {
            let own = match intent {
                Intent::OwnActions => Some(own_actions(app, caller, filters.workspace_id).await?),
                _ => None,
            };
            let is_wanted = |pick: &Pick| {
                let is_own =
                    |at| own.as_ref().is_none_or(|own| own.contains(&(ids[pick.meeting], at)));
                pick.open_action(&indexes).is_some_and(is_own)
            };
            Pick::all(&indexes, &filter).filter(is_wanted).take(MAX_PICKS).collect()
        }
        Some(_) => Pick::all(&indexes, &filter).take(MAX_PICKS).collect(),
        None => Vec::new(),
    };

    let is_recap = filters.kind.is_none() && matches!(intent, Intent::Latest(_) | Intent::Overview);
    let passages = match picks.first() {
        Some(newest) if is_recap => {
            recap(app, caller, ids[newest.meeting], &question, &filter).await?
        }
        _ => {
            let picks = picks.into_iter().take(MAX_PICKS).map(|it| (ids[it.meeting], it.passages));
            resolve(app, caller, picks.collect(), &question, &filter).await?
        }
    };
    let latest = is_recap && passages.iter().all(|it| it.kind == PassageKind::Speech);
    let is_on = matches!(state, MeaningState::On);
    let behind = meetings.iter().filter(|it| it.due_since.is_some() || is_on && it.lacks_vectors);
    Ok(Retrieved { passages, latest, meaning: state, indexing: behind.count() })
}

/// The open actions that are the caller's in the list of actions: each one's meeting, and its place.
async fn own_actions(
    app: &App,
    caller: UserId,
    workspace: Option<WorkspaceId>,
) -> Result<HashSet<(MeetingId, usize)>> {
    let filter = ActionFilter { owner: Some(caller), done: Some(false), workspace };
    let own = action_items::actions::list(app, caller, filter, None, None, MAX_OWN_ACTIONS).await?;
    Ok(own.actions.iter().map(|it| (it.key.meeting, it.key.place as usize)).collect())
}

async fn count_question(app: &App, caller: UserId) -> Result<()> {
    let key = Checksum::of(format!("questions of {caller}").as_bytes());
    let tx = app.db.write_in_batch().await?;
    let (count, until) = tx.count_attempt(key, Millis::seconds(60)).await?;
    if count > QUESTIONS_PER_MINUTE {
        return Err(Rejection::TooManyQuestions(until - tx.clock().await?).into());
    }
    Ok(tx.commit().await?)
}

async fn understand(app: &App, question: &Question) -> Result<(MeaningState, Option<Meaning>)> {
    let Some(loader) = &app.options.sentence_model else { return Ok((MeaningState::Off, None)) };
    Ok(match loader.state().await {
        ModelState::Loading => (MeaningState::Loading, None),
        ModelState::Downloading => (MeaningState::Downloading, None),
        ModelState::Failed => (MeaningState::Unavailable, None),
        ModelState::Ready(model) => {
            let question = question.clone();
            (MeaningState::On, spawn_blocking(move || model.understand(&question)).await??)
        }
    })
}

async fn rank(
    app: &App,
    ids: &[MeetingId],
    indexes: Vec<Arc<Index>>,
    question: &Question,
    meaning: Option<Meaning>,
    filter: &Filter,
) -> Result<Vec<Pick>> {
    let (question, filter, ids) = (question.clone(), filter.clone(), ids.to_vec());
    let scan = move || (Shortlist::of(indexes, &question, meaning.as_ref(), &filter), meaning);
    let (shortlist, meaning) = spawn_blocking(scan).await?;
    let wanted = Vec::from_iter(shortlist.wanted_vectors().map(|(at, key)| (ids[at], key)));
    let vectors = app.db.read().await?.passage_vectors(&wanted).await?;
    let rank = move || {
        shortlist.rank(meaning.as_ref(), |at, key| vectors.get(&(ids[at], key)).map(Vec::as_slice))
    };
    Ok(spawn_blocking(rank).await?)
}
