//! Finds a window's likeliest text, by following a few drafts wherever the model is unsure.

use ieum_networks::whisper::{TEXT_POSITIONS, Token};

use super::{
    draft::Draft,
    network::Network,
    reading::Reading,
    tokens::{Tokens, log_sum},
};
use crate::{SpeechError, time::ms};

/// A draft is given up when its log probability is this far behind the best one's.
const MAX_BEHIND: f32 = 3.0;
const DESCRIPTION_TOKENS: usize = 6;

/// What the model would call the encoded sound, as in "(laughs)", if it would rather describe it
/// than spell it.
pub fn describe(
    network: &mut Network,
    tokens: &Tokens,
    prompt: &[Token],
) -> Result<Option<String>, SpeechError> {
    let (mut written, mut bytes) = ([prompt, &[tokens.no_times]].concat(), Vec::<u8>::new());
    for _ in 0..DESCRIPTION_TOKENS {
        let logits = network.next(&[&written])?.remove(0);
        let token =
            (0..=tokens.end).max_by(|&a, &b| logits[a].total_cmp(&logits[b])).unwrap_or(tokens.end);
        if token == tokens.end || (bytes.is_empty() && !tokens.annotations.contains(&token)) {
            break;
        }
        written.push(token);
        bytes.extend(&tokens.text[token]);
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

/// Reads the encoded audio, which is `length` samples long and has voice up to `voice_end`.
pub fn read(
    network: &mut Network,
    tokens: &Tokens,
    prompt: &[Token],
    length: usize,
    voice_end: usize,
) -> Result<Reading, SpeechError> {
    // Twice what the fastest speaker needs.
    let budget = TEXT_POSITIONS.min(prompt.len() + 24 + length / ms(40));
    let looped = |draft: &Draft| draft.written.len() == budget || draft.repeats();
    let (mut drafts, mut finished) = (vec![Draft::new(tokens, prompt, length)], Vec::new());
    let mut annotation = 0.0;

    while !drafts.is_empty() {
        let texts = Vec::from_iter(drafts.iter().map(|draft| &draft.written[..]));
        let mut longer = Vec::new();
        for (draft, mut logits) in drafts.iter().zip(network.next(&texts)?) {
            let total = log_sum(&logits);
            if draft.written.len() == prompt.len() + 1 {
                annotation = tokens.annotations.iter().map(|&it| (logits[it] - total).exp()).sum();
            }
            for (token, logit) in draft.choices(&mut logits, Network::TEXTS_AT_ONCE) {
                longer.push(draft.with(token, logit - total));
            }
        }
        longer.sort_by(|a, b| b.score.total_cmp(&a.score));
        longer.truncate(Network::TEXTS_AT_ONCE - finished.len());
        let least = longer[0].score - MAX_BEHIND;
        longer.retain(|draft| draft.score >= least);
        finished.extend(longer.extract_if(.., |draft| draft.has_ended(voice_end) || looped(draft)));
        drafts = longer;
    }

    let rank =
        |draft: &Draft| (!looped(draft), draft.score / (draft.written.len() - prompt.len()) as f32);
    let best = finished.into_iter().reduce(|a, b| if rank(&b) > rank(&a) { b } else { a });
    let best = best.expect("a draft is dropped only for a better one");
    let looped = looped(&best);
    Ok(Reading { confidence: best.confidence(), annotation, looped, phrases: best.phrases(looped) })
}
