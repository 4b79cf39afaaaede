//! Which language is spoken, and where in a window it changes.

use std::ops::Range;

use ieum_core::Language;

use super::tokens::{Tokens, log_sum};
use crate::{time::ms, voice::Voice};

/// A word or two sound like many languages, so those of Ieum's users get a head start, in logits.
const HEAD_START: f32 = 3.0;
/// The language may change at a pause of this length,
const MIN_PAUSE: usize = ms(150);
/// after this much voice.
const MIN_PIECE: usize = ms(500);
/// A change has to make the pieces this much likelier, in log probability.
const CHANGE_COST: f32 = 2.0;

/// The log probability of each of the model's languages.
pub struct Chances(Vec<(Language, f32)>);

/// The likeliest language of a span, and of each piece of it by itself, with their probabilities.
pub struct Verdict {
    pub span: Range<usize>,
    /// How much of it is voice.
    pub voice: usize,
    pub whole: (Language, f32),
    /// Empty if the window is all one piece.
    pub pieces: Vec<(Language, f32)>,
}

impl Chances {
    /// `logits` are those of the token after the start.
    pub fn of(logits: &[f32], tokens: &Tokens) -> Self {
        let scores = Vec::from_iter(tokens.languages.iter().map(|&(language, token)| {
            logits[token] + if is_usual(language) { HEAD_START } else { 0.0 }
        }));
        if scores.is_empty() {
            return Self(vec![(Language::ENGLISH, 0.0)]);
        }
        let total = log_sum(&scores);
        Self(tokens.languages.iter().zip(scores).map(|(it, score)| (it.0, score - total)).collect())
    }

    /// With its probability.
    pub fn likeliest(&self) -> (Language, f32) {
        let best = self.0.iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a language");
        (best.0, best.1.exp())
    }

    pub fn log_chance(&self, language: Language) -> f32 {
        self.0.iter().find(|it| it.0 == language).map_or(f32::MIN, |it| it.1)
    }
}

pub fn is_usual(language: Language) -> bool {
    matches!(language, Language::KOREAN | Language::ENGLISH)
}

/// Cuts `range` at the pauses where the language may change. The pieces leave no gap.
pub fn pieces(voice: &Voice, range: Range<usize>) -> Vec<Range<usize>> {
    voice.pieces(range, MIN_PAUSE, MIN_PIECE)
}

/// Joins the `pieces` into spans of one language each: the likeliest sequence, where every change
/// has its cost. Only `candidates` are considered.
pub fn spans(
    pieces: &[Range<usize>],
    chances: &[Chances],
    candidates: &[Language],
) -> Vec<Range<usize>> {
    // For each candidate, the best sequence that ends in it: its score, and where its spans start.
    let mut paths = vec![(0.0_f32, vec![pieces[0].start]); candidates.len()];
    let best = |paths: &[(f32, Vec<usize>)]| {
        paths.iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a candidate").clone()
    };
    for (piece, chances) in pieces.iter().zip(chances) {
        let (best_score, best_starts) = best(&paths);
        for ((score, starts), &language) in paths.iter_mut().zip(candidates) {
            if best_score - CHANGE_COST > *score {
                (*score, *starts) =
                    (best_score - CHANGE_COST, [&best_starts[..], &[piece.start]].concat());
            }
            *score += chances.log_chance(language);
        }
    }
    let (_, mut borders) = best(&paths);
    borders.push(pieces[pieces.len() - 1].end);
    borders.array_windows().map(|&[start, end]| start..end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans_of(korean_chances: &[f32]) -> Vec<Range<usize>> {
        let pieces = Vec::from_iter((0..korean_chances.len()).map(|index| index..index + 1));
        let chances = Vec::from_iter(korean_chances.iter().map(|korean| {
            Chances(vec![(Language::KOREAN, korean.ln()), (Language::ENGLISH, (1.0 - korean).ln())])
        }));
        spans(&pieces, &chances, &[Language::KOREAN, Language::ENGLISH])
    }

    #[test]
    fn a_sure_piece_changes_the_language_and_a_doubtful_one_does_not() {
        assert_eq!(spans_of(&[0.99, 0.99, 0.001, 0.99]), [0..2, 2..3, 3..4]);
        assert_eq!(spans_of(&[0.99, 0.3, 0.99, 0.01, 0.05]), [0..3, 3..5]);
    }
}
