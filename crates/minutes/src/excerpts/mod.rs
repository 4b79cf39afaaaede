//! Minutes that need no language model: sentences picked from the transcript.
//!
//! Rows are cut into sentences (`split`) and cleared of fillers (`tidy`). Decisions and actions
//! are known by their wording (`cues`, `commitments`), and key points by their terms (`key_points`).

mod commitments;
mod cues;
mod key_points;
mod marks;
mod sentence;
mod tidy;

use std::collections::BTreeSet;

use ieum_core::{Minutes, MinutesItem, Note, Row};

use self::{cues::Kind, sentence::Sentence};

/// Picks key points, decisions and actions, each in meeting order and citing its speech rows.
///
/// `rows` are in order of start, as in a timeline. The summary is empty only if nothing was said.
/// What was said around a note or a bookmark weighs more.
pub fn excerpts(rows: &[Row], notes: &[Note]) -> Minutes {
    let sentences = sentence::read(rows, notes);
    let decisions = commitments::pick(&sentences, Kind::Decision);
    let actions = commitments::pick(&sentences, Kind::Action);
    let listed: Vec<usize> = decisions.iter().chain(&actions).flatten().copied().collect();
    let key_points = key_points::pick(&sentences, &listed);

    let item = |picked: &[usize]| quote(picked.iter().map(|&index| &sentences[index]), rows);
    Minutes {
        summary: key_points.chunks(1).map(item).collect(),
        decisions: decisions.iter().map(|picked| item(picked)).collect(),
        actions: actions.iter().map(|picked| item(picked)).collect(),
        ..Minutes::default()
    }
}

fn quote<'a>(sentences: impl Iterator<Item = &'a Sentence> + Clone, rows: &[Row]) -> MinutesItem {
    let texts: Vec<&str> = sentences.clone().map(|sentence| sentence.text.as_str()).collect();
    let cited: BTreeSet<&usize> = sentences.flat_map(|sentence| &sentence.rows).collect();
    MinutesItem {
        text: texts.join(" "),
        rows: cited.into_iter().map(|&row| rows[row].id.clone()).collect(),
        ..MinutesItem::default()
    }
}
