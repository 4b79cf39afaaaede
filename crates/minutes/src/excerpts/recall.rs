//! Tells a decision that is only recalled from an earlier meeting, by the sentences beside it.

use super::sentence::{LONG_MEETING, Sentence};

/// In a long meeting, for how many sentences a word about an earlier one holds. Its opening goes
/// through the minutes at length.
const REACH: usize = 6;
const OPENING_REACH: usize = 50;
const OPENING_SHARE: f64 = 0.25;

/// For each sentence, whether it reports what an earlier meeting decided.
pub fn find(sentences: &[Sentence]) -> Vec<bool> {
    let mut recalled = vec![false; sentences.len()];
    // Whether the last sentence of any substance began a recap, or carried one on.
    let (mut in_recap, mut after_recall) = (false, false);
    let mut mentioned_at = None;
    for (index, sentence) in sentences.iter().enumerate() {
        let reading = &sentence.reading;
        if index == sentence.passage.start {
            (in_recap, after_recall) = (false, false);
        }
        if reading.is_backchannel {
            continue;
        }
        let next = sentences[index + 1..sentence.passage.end].first();
        let is_dated_next = next.is_some_and(|next| next.reading.recall.dates_back);
        recalled[index] = reading.recall.is_report
            && (in_recap || after_recall && reading.recall.adds || is_dated_next);
        mentioned_at = reading.recall.mentions_earlier.then_some(index).or(mentioned_at);
        if sentences.len() >= LONG_MEETING && reading.recall.is_past {
            let is_opening = (index as f64) < OPENING_SHARE * sentences.len() as f64;
            let reach = if is_opening { OPENING_REACH } else { REACH };
            recalled[index] |=
                reading.recall.is_aside || mentioned_at.is_some_and(|at| index - at <= reach);
        }
        in_recap = reading.recall.opens_recap || in_recap && recalled[index];
        after_recall = reading.recall.names_meeting || recalled[index];
    }
    recalled
}
