//! Which sentences a bookmark or a note points at.

use std::collections::BTreeSet;

use ieum_core::{Millis, Note, Row};

use super::sentence::{Mark, Sentence};
use crate::text::{split, terms::Vocabulary};

/// People mark what they have just heard, and typing takes a while.
const BEFORE_MS: Millis = Millis::seconds(45);
const AFTER_MS: Millis = Millis::seconds(10);
/// A sentence this far from the note is half as likely to be meant.
const HALF_MS: f64 = 10_000.0;

/// Gives each sentence near a note its strongest mark.
pub fn place(
    sentences: &mut [Sentence],
    rows: &[Row],
    notes: &[Note],
    vocabulary: &mut Vocabulary,
) {
    for (index, note) in notes.iter().enumerate() {
        let noted: BTreeSet<_> = vocabulary.terms(&split::words(&note.text, 0)).all;
        for sentence in &mut *sentences {
            let (Some(&first), Some(&last)) = (sentence.rows.first(), sentence.rows.last()) else {
                continue;
            };
            let ago_ms = Millis(note.at_ms.0.saturating_sub(rows[last].end_ms.0));
            let ahead_ms = Millis(rows[first].start_ms.0.saturating_sub(note.at_ms.0));
            if ago_ms > BEFORE_MS || ahead_ms > AFTER_MS {
                continue;
            }
            let distance_ms = ago_ms.0.max(ahead_ms.0.saturating_mul(3)).max(0) as f64;
            let shared = sentence.terms.all.intersection(&noted).count() as f64;
            let strength = (1.0 + 4.0 * shared) / (1.0 + distance_ms / HALF_MS);
            if sentence.mark.is_none_or(|mark| mark.strength < strength) {
                sentence.mark = Some(Mark { note: index, strength });
            }
        }
    }
}
