//! What people did to the actions of the current minutes, carried into the next revision.
//!
//! Any member may tick an action at any time, and that makes no revision. So the base of this merge
//! is each action's `tick_count`: a copy with a lower count was read before the latest tick.

use std::collections::HashSet;

use crate::{Minutes, MinutesItem};

/// The share of letter pairs that two wordings of one action have in common, at least.
const MIN_LIKENESS: f32 = 0.5;
/// Every action may be held against every other, under the meeting's lock.
const MOST_LETTERS_COMPARED: usize = 120;

impl MinutesItem {
    /// Ticks an action off, or takes that back.
    pub fn tick(&mut self, done: bool) {
        if self.done != done {
            (self.done, self.tick_count) = (done, self.tick_count.saturating_add(1));
        }
    }

    fn take_box_of(&mut self, other: &Self) {
        (self.done, self.tick_count) = (other.done, other.tick_count);
    }
}

impl Minutes {
    /// Merges a person's `edit` into these minutes. The edit decides everything, except for a box
    /// that somebody ticked or cleared after the editor read it.
    pub fn after_edit(&self, mut edit: Self) -> Self {
        let partners = pair(&self.actions, &edit.actions, |_| true);
        for (action, partner) in edit.actions.iter_mut().zip(partners) {
            let unwritten = MinutesItem::default();
            let before = partner.map_or(&unwritten, |index| &self.actions[index]);
            let done =
                if action.tick_count < before.tick_count { before.done } else { action.done };
            action.take_box_of(before);
            action.tick(done);
            action.by_person = before.by_person
                || (before.unverified && !action.unverified)
                || (&action.text, action.shown_owner(), &action.due)
                    != (&before.text, before.shown_owner(), &before.due);
        }
        edit
    }

    /// Brings an `earlier` revision back. Its wording returns, but actions that are done stay done.
    pub fn after_restoring(&self, mut earlier: Self) -> Self {
        let partners = pair(&self.actions, &earlier.actions, |action| action.by_person);
        for (action, partner) in earlier.actions.iter_mut().zip(partners) {
            if let Some(index) = partner {
                action.take_box_of(&self.actions[index]);
            }
        }
        earlier
    }

    /// Merges minutes that a job has `written` anew with these. Every action that a person added,
    /// changed or ticked off is kept; those that the new minutes lack come last.
    pub fn after_rewriting(&self, mut written: Self) -> Self {
        // A job's action cites a row or is doubted, so any other was typed.
        let is_typed = |it: &MinutesItem| it.by_person || (it.rows.is_empty() && !it.unverified);
        let partners = pair(&self.actions, &written.actions, is_typed);
        for (action, partner) in written.actions.iter_mut().zip(&partners) {
            match partner.map(|index| &self.actions[index]) {
                Some(before) if is_typed(before) => action.clone_from(before),
                Some(before) => action.take_box_of(before),
                None => {}
            }
        }
        let kept = self.actions.iter().enumerate().filter(|&(index, action)| {
            (action.done || is_typed(action)) && !partners.contains(&Some(index))
        });
        written.actions.extend(kept.map(|(_, action)| action.clone()));
        written
    }
}

/// For each of the `new` actions, the index of the `old` one that is the same action.
///
/// A tick on the wrong action is worse than an action listed twice, so a changed wording counts
/// only with a citation in common. Where an old action is `reworded` by a person, who may have
/// changed every word, the very same citations are enough.
fn pair(
    old: &[MinutesItem],
    new: &[MinutesItem],
    reworded: impl Fn(&MinutesItem) -> bool,
) -> Vec<Option<usize>> {
    let new_wordings = Vec::from_iter(new.iter().map(Wording::of));
    let mut candidates = Vec::new();
    for (old_index, before) in old.iter().enumerate() {
        let (wording, cited) = (Wording::of(before), HashSet::<_>::from_iter(&before.rows));
        for (new_index, (after, new_wording)) in new.iter().zip(&new_wordings).enumerate() {
            let same_words = wording.letters == new_wording.letters;
            if !same_words && !after.rows.iter().any(|row| cited.contains(row)) {
                continue;
            }
            let likeness = if same_words { 1.0 } else { wording.likeness(new_wording) };
            let same_rows = before.rows == after.rows;
            let (had, has) = (before.shown_owner(), after.shown_owner());
            let same_owner = had == has;
            let other_owner = !same_owner && had.is_some() && has.is_some();
            if same_words
                || (likeness >= MIN_LIKENESS && !other_owner)
                || (same_rows && reworded(before))
            {
                let rank = ((likeness * 1000.0) as u32, same_owner, same_rows);
                candidates.push((std::cmp::Reverse(rank), old_index, new_index));
            }
        }
    }

    // The closest pairs choose first, and of equal ones those that come first.
    candidates.sort_unstable();
    let (mut partners, mut taken) = (vec![None; new.len()], vec![false; old.len()]);
    for (_, old_index, new_index) in candidates {
        if partners[new_index].is_none() && !taken[old_index] {
            (partners[new_index], taken[old_index]) = (Some(old_index), true);
        }
    }
    partners
}

/// An action's text without case, spacing and punctuation. Pairs of letters, unlike words, still
/// match when a Korean word changes its ending.
struct Wording {
    letters: Vec<char>,
    pairs: HashSet<[char; 2]>,
}

impl Wording {
    fn of(action: &MinutesItem) -> Self {
        let text = action.text.to_lowercase();
        let mut letters = Vec::from_iter(text.chars().filter(|letter| letter.is_alphanumeric()));
        if letters.is_empty() {
            letters.extend(text.chars());
        }
        let pairs = letters.windows(2).take(MOST_LETTERS_COMPARED).map(|pair| [pair[0], pair[1]]);
        Self { pairs: pairs.collect(), letters }
    }

    /// From 0, with nothing in common, to 1.
    fn likeness(&self, other: &Self) -> f32 {
        let shared = self.pairs.intersection(&other.pairs).count();
        2.0 * shared as f32 / (self.pairs.len() + other.pairs.len()).max(1) as f32
    }
}
