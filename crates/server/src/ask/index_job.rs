//! Indexing a meeting's passages, in steps of under a second.

use std::{
    collections::{HashMap, HashSet},
    thread,
    time::Duration,
};

use ieum_core::{Claim, Indexed};
use ieum_search::{Embedded, Index, Passage, have_only_grown};
use ieum_speech::{Priority, lower_thread_priority};
use ieum_store::IndexVersion;
use tokio::{sync::oneshot, task::spawn_blocking, time::sleep};

use super::indexes::{passages_of, stored_index};
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
    meetings::contents::read_contents,
    minutes::dates,
};

const PASSAGES_PER_STEP: usize = 48;
const MEETINGS_PER_ROUND: u64 = 100;
const CATCH_UP_EVERY: Duration = Duration::from_secs(3);

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    if claim.is_exhausted() {
        // Its next change tries again. Until then a question indexes its words for itself.
        let mut change = Change::finish_job(app, claim).await?;
        change.meeting.indexed(change.meeting.text_revision(), Indexed::Wholly, change.clock);
        return change.commit().await.map(drop);
    }
    let (tx, id) = (app.db.read().await?, claim.meeting);
    let meeting = tx.meeting(id).await?.ok_or(Fault::MissingMeeting)?;
    let (text_revision, old) = (meeting.text_revision(), stored_index(&tx, id).await?);
    let passages = passages_of(&read_contents(&tx, meeting, &app.durations).await?);
    drop(tx);

    let keys = HashSet::<i64>::from_iter(passages.iter().map(Passage::key));
    let gone = Vec::from_iter(old.iter().flat_map(Index::keys).filter(|key| !keys.contains(key)));
    let is_text_gone = !have_only_grown(&gone, &passages);
    let mut gists = old.as_ref().map(Index::gists).unwrap_or_default();
    gists.retain(|key, _| keys.contains(key));
    let loader = app.options.sentence_model.as_ref().filter(|_| gists.len() < keys.len());
    let model = match loader {
        Some(loader) => loader.state().await.model(),
        None => None,
    };
    let mut added = Vec::new();
    // The first step waits for no idle core, so that every meeting is soon found by its words.
    if let Some(model) = model.clone().filter(|_| old.is_some()) {
        let lacking =
            passages.iter().map(|it| (it.key(), it)).filter(|it| !gists.contains_key(&it.0));
        let next = lacking.take(PASSAGES_PER_STEP).map(|(key, passage)| (key, passage.clone()));
        let next = HashMap::<_, _>::from_iter(next).into_iter();
        let embed = move || Vec::from_iter(next.map(|(key, passage)| (key, model.embed(&passage))));
        for (key, embedded) in on_idle_core(embed).await? {
            let Embedded { gist, tokens } = embedded?;
            gists.insert(key, gist);
            added.push((key, tokens));
        }
    }
    let outcome = match model {
        _ if gists.len() == keys.len() => Indexed::Wholly,
        Some(_) => Indexed::Partly,
        None => Indexed::WithoutVectors,
    };
    let version = IndexVersion { text_revision, embedded: gists.len() as i32 };
    let index = spawn_blocking(move || Index::of(&passages, &gists).to_bytes()).await?;

    let mut change = Change::finish_job(app, claim).await?;
    if !change.meeting.facts().deleted {
        change.tx.remove_passages(id, &gone, is_text_gone).await?;
        change.tx.add_passage_vectors(id, &added).await?;
        change.tx.save_passage_index(id, version, index).await?;
        if old.is_none() {
            dates::date_old_actions(&change.tx, &change.meeting).await?;
        }
    }
    change.meeting.indexed(text_revision, outcome, change.clock);
    change.commit().await.map(drop)
}

/// Never returns.
pub async fn keep_catching_up(app: &App) {
    loop {
        if let Err(error) = catch_up_on_vectors(app).await {
            tracing::warn!(%error, "cannot look for meetings that lack vectors");
        }
        sleep(CATCH_UP_EVERY).await;
    }
}

/// Has some meetings that were indexed without the sentence model indexed again, if it is there now.
pub async fn catch_up_on_vectors(app: &App) -> Result<()> {
    let Some(loader) = &app.options.sentence_model else { return Ok(()) };
    let lacking = app.db.read().await?.meetings_lacking_vectors(MEETINGS_PER_ROUND).await?;
    if lacking.is_empty() || loader.state().await.model().is_none() {
        return Ok(());
    }
    for id in lacking {
        let mut change = Change::lock(app, id).await?;
        change.meeting.vectors_possible(change.clock);
        change.commit().await?;
    }
    Ok(())
}

/// On a thread of its own, since a priority that was lowered cannot be raised again.
async fn on_idle_core<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (result, done) = oneshot::channel();
    let run = move || {
        lower_thread_priority(Priority::Idle);
        result.send(work()).ok();
    };
    thread::Builder::new().name("index".into()).spawn(run).ok();
    Ok(done.await.or(Err(Fault::Internal("the indexing thread stopped".into())))?)
}
