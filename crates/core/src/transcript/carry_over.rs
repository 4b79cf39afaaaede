//! Carrying people's work over to a new transcript, by its place in the audio.

use rangemap::RangeSet;

use super::{
    speech::{BORDER_SLACK, length, overlap, shares_time},
    wordless::SHORTEST_PART,
};
use crate::{Minutes, Progress, RowId, Samples, Speech, Wordless, has_words};

/// Longer than a pause within a row. A new row with this much time of its own has words that the old
/// rows lack.
const OWN_TIME: Samples = Samples::seconds(2);
/// A citation whose row has no successor goes to a row this near, if there is one.
const NEAR: Samples = Samples::seconds(5);

/// Merges one capture's `new` rows with the `old` ones that have to stay, such as corrections.
///
/// A new row may run across a row that stays and its neighbour. It cannot be cut between two words,
/// so it is dropped and the old neighbour stays too: no word is lost or doubled. A new row is kept
/// beside them only if it may have words that they lack, as where they were unclear or never
/// checked. Beside a row that `is_firm` it is dropped even then, and returned as time without words.
pub(super) fn carry_over(
    mut old: Vec<Speech>,
    mut new: Vec<Speech>,
    old_text: &Progress,
    stays: impl Fn(&Speech) -> bool,
    is_firm: impl Fn(&Speech) -> bool,
) -> (Vec<Speech>, Vec<Wordless>) {
    let time = |rows: &mut dyn Iterator<Item = &Speech>| -> RangeSet<_> {
        rows.map(|row| row.range.clone()).filter(|range| !range.is_empty()).collect()
    };
    let old_time = time(&mut old.iter());
    let settled = time(&mut old.iter().filter(|row| stays(row) && old_text.vouches_for(row)));
    let has_own_time = |Speech { range, .. }: &Speech| {
        let is_unvouched = old_text.unchecked.overlaps(range) || old_text.failed.overlaps(range);
        old_time.gaps(range).any(|gap| length(&gap) >= OWN_TIME)
            || settled
                .gaps(range)
                .any(|gap| old_text.unclear.iter().any(|it| shares_time(&it.range, &gap)))
            || (is_unvouched && settled.gaps(range).any(|gap| length(&gap) >= SHORTEST_PART))
    };
    let meets = |row: &Speech, others: &[Speech]| {
        others.iter().any(|other| shares_time(&row.range, &other.range))
    };

    let (mut rows, mut unwritten) = (Vec::new(), Vec::new());
    // If no new row has a firm one's time, a neighbour may have its words.
    let (firm, firm_between): (Vec<_>, Vec<_>) =
        old.iter().filter(|row| is_firm(row)).cloned().partition(|row| meets(row, &new));
    let meets_firm =
        |row: &Speech| meets(row, &firm) || firm_between.iter().any(|it| is_beside(it, row));
    let mut staying = Vec::from_iter(old.extract_if(.., |row| stays(row)));
    while !staying.is_empty() {
        let is_displaced =
            |row: &mut Speech| meets_firm(row) || (meets(row, &staying) && !has_own_time(row));
        let displaced = Vec::from_iter(new.extract_if(.., is_displaced));
        let with_more = displaced.iter().filter(|row| has_own_time(row));
        unwritten
            .extend(with_more.map(|it| Wordless { range: it.range.clone(), voice: Samples::ZERO }));
        rows.append(&mut staying);
        // Words that the new rows miss beside a dropped one would add to what the old rows miss in it.
        let fills_in = |row: &Speech| {
            displaced
                .iter()
                .any(|it| overlap(&it.range, &row.range) + BORDER_SLACK >= Samples::ZERO)
                && !meets(row, &new)
                && old_text.vouches_for(row)
        };
        staying.extend(old.extract_if(.., |row| meets(row, &displaced) || fills_in(row)));
    }
    rows.extend(new);
    rows.sort_by_key(|row| row.range.start);
    (rows, unwritten)
}

/// Whether the `new` rows have neither the time of this `old` one, nor its words right beside that.
pub(super) fn is_missed(old: &Speech, new: &[Speech]) -> bool {
    let has_it_at_the_border = |row: &Speech| {
        let words = Vec::from_iter(row.text.split_whitespace());
        let count = (old.text.split_whitespace().count() + 1).min(words.len());
        let from = if row.range.start < old.range.start { words.len() - count } else { 0 };
        has_words(words[from..from + count].iter().copied(), &old.text)
    };
    let has_it = |row: &Speech| {
        shares_time(&row.range, &old.range) || (is_beside(row, old) && has_it_at_the_border(row))
    };
    !old.text.is_empty() && !new.iter().any(has_it)
}

/// Whether two readings could have put the same short word in these two rows.
fn is_beside(a: &Speech, b: &Speech) -> bool {
    overlap(&a.range, &b.range) + BORDER_SLACK > Samples::ZERO
}

/// Whether one of the `new` rows has the time of this `old` one, and so its words.
pub(super) fn is_written_again(old: &Speech, new: &[Speech]) -> bool {
    let fourth = Samples(length(&old.range).0 / 4);
    let enough = length(&old.range) - fourth.min(BORDER_SLACK);
    new.iter().any(|row| overlap(&row.range, &old.range) >= enough)
}

/// Points each citation of a `replaced` row at the `current` rows that have its audio. Returns
/// whether any moved.
pub fn move_citations(minutes: &mut Minutes, replaced: &[Speech], current: &[Speech]) -> bool {
    let mut moved = false;
    for item in minutes.items_mut() {
        let mut rows = Vec::new();
        for id in &item.rows {
            let old = replaced.iter().find(|row| id.speech_number() == Some(row.number));
            for id in old.map_or_else(|| vec![id.clone()], |old| successors(old, current)) {
                if !rows.contains(&id) {
                    rows.push(id);
                }
            }
        }
        moved |= rows != item.rows;
        item.rows = rows;
    }
    moved
}

fn successors(old: &Speech, current: &[Speech]) -> Vec<RowId> {
    // A person's row lives on as it was, or has been made whole from its parts. If they removed it,
    // no neighbour stands in for it.
    let is_it = |row: &&Speech| {
        let covers = row.range.start <= old.range.start && old.range.end <= row.range.end;
        let is_whole = covers && row.number < old.number && old.gave_way();
        row.corrected && row.capture == old.capture && (row.range == old.range || is_whole)
    };
    if let Some(same) = current.iter().find(is_it) {
        return vec![RowId::speech(same.number)];
    }
    let own = || current.iter().filter(|row| row.capture == old.capture && !row.text.is_empty());
    let mut rows = Vec::from_iter(own().filter(|row| shares_time(&row.range, &old.range)));
    if rows.is_empty() {
        let closeness = |row: &&Speech| overlap(&row.range, &old.range);
        rows.extend(
            own().filter(|row| closeness(row) + NEAR > Samples::ZERO).max_by_key(closeness),
        );
    }
    rows.into_iter().map(|row| RowId::speech(row.number)).collect()
}
