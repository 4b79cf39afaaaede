//! Tells a decision that is only recalled from an earlier meeting, by the sentences beside it.

use super::sentence::Sentence;

/// For each sentence, whether it reports what an earlier meeting decided.
pub fn find(sentences: &[Sentence]) -> Vec<bool> {
    let mut recalled = vec![false; sentences.len()];
    // Whether the last sentence of any substance began a recap, or carried one on.
    let (mut in_recap, mut after_recall) = (false, false);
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
        in_recap = reading.recall.opens_recap || in_recap && recalled[index];
        after_recall = reading.recall.names_meeting || recalled[index];
    }
    recalled
}
