//! Cuts what the segmentation model has heard in one window into pieces of one person each.
//!
//! The model finds where voices start and stop far better than it tells them apart: it often takes
//! two people who speak in turn for one. So pieces are short, and each gets its own voiceprint.

use std::ops::Range;

use ieum_networks::segmentation::{FIRST_FRAME_AT, FRAME};

use crate::{time::ms, voice::Voice};

/// The length that the model was trained on.
pub const LENGTH: usize = ms(10_000);
/// The next window starts in the last pause in this part of a whole one, or else at its end. What
/// comes after is heard again, with more of its context.
const HANDOVER: Range<usize> = ms(5000)..ms(9500);
/// A shorter pause does not end a piece, and a shorter piece is a click.
const MIN_PAUSE: usize = ms(150);
const MIN_PIECE: usize = ms(100);
/// Longer speech is cut into even pieces of about this length. Longer ones often hold a change of
/// speaker, and the voiceprints of shorter ones are too noisy.
const PIECE: usize = ms(1300);

/// Positions are in samples from the window's start.
#[derive(Debug, PartialEq, Eq)]
pub struct Window {
    /// In order of start, and all before `consumed`.
    pub pieces: Vec<Piece>,
    pub consumed: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Piece {
    /// The model's number for the person.
    pub speaker: u8,
    pub range: Range<usize>,
    /// The parts of it in which that person speaks, and nobody else.
    pub alone: Vec<Range<usize>>,
}

impl Window {
    /// `frames` have a bit for each speaker. A `length` under [`LENGTH`] is the end of the audio.
    pub fn cut(frames: &[u8], length: usize) -> Self {
        let border = |index: usize| match index {
            0 => 0,
            _ if index == frames.len() => length,
            _ => FIRST_FRAME_AT + index * FRAME,
        };
        let wherever = |holds: &dyn Fn(u8) -> bool| {
            let indices = (0..frames.len()).filter(|&index| holds(frames[index]));
            Voice::from_iter(indices.map(|index| border(index)..border(index + 1)))
        };

        let consumed = if length < LENGTH {
            length
        } else {
            let pauses = wherever(&|speakers| speakers == 0).joined(HANDOVER, 0);
            match pauses.into_iter().rfind(|pause| pause.len() >= MIN_PAUSE) {
                Some(pause) => pause.end - MIN_PAUSE / 2,
                None => HANDOVER.end,
            }
        };

        let mut pieces = Vec::new();
        for speaker in 0..3 {
            let alone = wherever(&|speakers| speakers == 1 << speaker);
            let speech = wherever(&|speakers| speakers >> speaker & 1 == 1);
            for run in speech.joined(0..consumed, MIN_PAUSE) {
                let count = ((run.len() + PIECE / 2) / PIECE).max(1);
                let cut = |index: usize| run.start + run.len() * index / count;
                let ranges = (0..count).map(|index| cut(index)..cut(index + 1));
                let piece = |range: Range<usize>| Piece {
                    speaker,
                    alone: alone.joined(range.clone(), 0),
                    range,
                };
                pieces.extend(ranges.filter(|range| range.len() >= MIN_PIECE).map(piece));
            }
        }
        pieces.sort_by_key(|piece| piece.range.start);
        Self { pieces, consumed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each digit is the speakers of one second. Gives tenths of a second: where the next window
    /// starts, and each piece's speaker, start, end and voice alone.
    fn cut(seconds: &str) -> (usize, Vec<[usize; 4]>) {
        let length = ms(1000) * seconds.len();
        let middles = (FIRST_FRAME_AT + FRAME / 2..length - FRAME).step_by(FRAME);
        let frames = Vec::from_iter(middles.map(|at| seconds.as_bytes()[at / ms(1000)] - b'0'));
        let Window { pieces, consumed } = Window::cut(&frames, length);
        let tenths = |samples: usize| (samples + ms(50)) / ms(100);
        let piece = |Piece { speaker, range, alone }| {
            let alone = alone.iter().map(ExactSizeIterator::len).sum();
            [speaker.into(), tenths(range.start), tenths(range.end), tenths(alone)]
        };
        (tenths(consumed), pieces.into_iter().map(piece).collect())
    }

    #[test]
    fn long_speech_is_cut_evenly_and_an_overlap_is_nobodys_alone() {
        let first = [[0, 0, 13, 13], [0, 13, 27, 13], [0, 27, 40, 3]];
        let others = [[1, 30, 40, 0], [1, 40, 50, 10], [2, 60, 70, 10]];
        assert_eq!(cut("1113204"), (70, [first, others].concat()));
    }

    #[test]
    fn the_next_window_starts_just_before_the_speech_that_this_one_cuts_off() {
        assert_eq!(cut("0000010222"), (69, vec![[0, 50, 60, 10]]));
        assert_eq!(cut("0111111111").0, 95);
        assert_eq!(cut("0000000000"), (94, vec![]));
    }
}
