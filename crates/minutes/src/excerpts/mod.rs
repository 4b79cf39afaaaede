//! Minutes that need no language model: sentences picked from the transcript.
//!
//! Rows are cut into sentences (`split`) and cleared of fillers (`tidy`). Decisions and actions
//! are known by their wording (`cues`) and by what the others say to them (`answers`, `quotes`,
//! `commitments`). An action gets its owner from who spoke (`owners`). Key points go by their terms.

mod analysis;
mod answers;
mod asides;
mod assignments;
mod commitments;
mod cues;
mod fluency;
mod key_points;
mod marks;
mod owners;
mod quotes;
mod recall;
mod sentence;
mod tidy;
mod title;

use std::collections::BTreeSet;

use ieum_core::{Attendee, Minutes, MinutesItem, Note, Row};

use self::{commitments::Picked, cues::Kind, sentence::Sentence};

/// Picks key points, decisions and actions, each in meeting order and citing its speech rows.
///
/// `rows` are in order of start, as in a timeline. The summary is empty only if nothing was said.
/// What was said around a note or a bookmark weighs more.
pub fn excerpts(rows: &[Row], speakers: &[Attendee], notes: &[Note]) -> Minutes {
    let sentences = analysis::sentences(rows, notes);
    let decisions = commitments::pick(&sentences, speakers, Kind::Decision);
    let actions = commitments::pick(&sentences, speakers, Kind::Action);
    let (fallen, standing): (Vec<&Picked>, Vec<&Picked>) =
        decisions.iter().chain(&actions).partition(|picked| picked.replaced_by.is_some());
    let [standing, mut misleading]: [Vec<usize>; 2] = [standing, fallen]
        .map(|items| items.iter().flat_map(|picked| &picked.quote.sentences).copied().collect());
    let recalled = recall::find(&sentences);
    misleading.extend((0..sentences.len()).filter(|&index| recalled[index]));
    let key_points = key_points::pick(&sentences, &standing, &misleading);

    let item = |picked: &[usize]| {
        let (text, cited) = quote(&sentences, picked);
        let rows = cited.into_iter().map(|row| rows[row].id.clone()).collect();
        MinutesItem { text, rows, ..MinutesItem::default() }
    };
    let commitment = |picked: &Picked| MinutesItem {
        superseded: picked.replaced_by.is_some(),
        owner: picked.owner.as_ref().and_then(|owner| owner.name(speakers)),
        owner_speaker: picked.owner.as_ref().and_then(|owner| owner.speaker()),
        due: picked.quote.due.and_then(|at| sentences[at].due.clone()).map(|due| due.words),
        ..item(&picked.quote.sentences)
    };
    Minutes {
        title: title::find(&sentences, speakers),
        summary: key_points.chunks(1).map(item).collect(),
        decisions: decisions.iter().map(commitment).collect(),
        actions: actions.iter().map(commitment).collect(),
        ..Minutes::default()
    }
}

/// A decision that a later one took back.
pub(crate) struct Reversed {
    pub text: String,
    /// Indexes into the rows.
    pub rows: BTreeSet<usize>,
    pub replaced_in_row: usize,
}

pub(crate) fn reversed(rows: &[Row]) -> Vec<Reversed> {
    let sentences = analysis::sentences(rows, &[]);
    let reversed = |picked: Picked| {
        let replaced_in_row = *sentences[picked.replaced_by?].rows.first()?;
        let (text, rows) = quote(&sentences, &picked.quote.sentences);
        Some(Reversed { text, rows, replaced_in_row })
    };
    commitments::pick(&sentences, &[], Kind::Decision).into_iter().filter_map(reversed).collect()
}

/// The text of the picked sentences, and the indexes of their rows.
fn quote(sentences: &[Sentence], picked: &[usize]) -> (String, BTreeSet<usize>) {
    let picked = picked.iter().map(|&index| &sentences[index]);
    let texts: Vec<&str> = picked.clone().map(|sentence| sentence.text.as_str()).collect();
    (texts.join(" "), picked.flat_map(|sentence| &sentence.rows).copied().collect())
}
