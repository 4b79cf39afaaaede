//! Cuts a track into windows at pauses in speech.
//!
//! A cut is made at the first moment that it can be, from the audio up to that moment. So the
//! windows, and with them the text, are the same however the audio arrives: in chunks of any size
//! or as a whole file.

use std::ops::Range;

use ieum_media::Input;

use crate::{
    Context, MAX_STEP,
    time::ms,
    voice::{self, SLICE},
};

/// Kept around speech, since its first and last sounds are too weak to be detected.
const PADDING: usize = ms(400);
/// Silence is passed over in steps of this length.
const SILENT_STEP: usize = ms(4800);
/// Speech without a pause is cut at its quietest moment in this last part of the step.
const FORCED_CUT_RANGE: usize = ms(8000);

/// One step through a track, in samples from the start of the audio that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// The part to transcribe, if anyone speaks. It ends at or before `consumed`.
    pub speech: Option<Range<usize>>,
    /// Where the next step starts. Never zero.
    pub consumed: usize,
}

/// Finds the window at the start of `audio`, which begins where the last step's `consumed` ended.
///
/// `None` means that more audio is needed. That is never the answer to [`MAX_STEP`] samples, nor to
/// any audio at all that [`Input::Ends`].
pub fn next_window(audio: &[i16], input: Input) -> Option<Window> {
    first_cut(audio, input, Context::Turn).map(|(window, _)| window)
}

/// The same, with how much of the audio decided it.
pub(crate) fn first_cut(audio: &[i16], input: Input, context: Context) -> Option<(Window, usize)> {
    let step = &audio[..audio.len().min(MAX_STEP.0 as usize)];
    let mut heard: Option<Range<usize>> = None;
    // The power and position of the best place for a forced cut.
    let mut quietest = (f32::INFINITY, step.len());

    for (index, slice) in voice::slices(step).enumerate() {
        let now = (index + 1) * SLICE;
        if slice.voiced {
            heard.get_or_insert(now..now).end = now;
        }
        let Some(heard) = &heard else {
            if now >= SILENT_STEP {
                return Some((Window { speech: None, consumed: now - 2 * PADDING }, now));
            }
            continue;
        };
        let pause = now - heard.end;
        if pause >= closing_pause(heard.len(), context) {
            return Some((cut(heard, heard.end + PADDING.min(pause / 2)), now));
        }
        if now + FORCED_CUT_RANGE >= MAX_STEP.0 as usize && slice.power < quietest.0 {
            quietest = (slice.power, now - 2 * SLICE);
        }
    }

    let full = step.len() == MAX_STEP.0 as usize;
    if step.is_empty() || (!full && input == Input::Continues) {
        return None;
    }
    let window = match heard {
        Some(heard) if full => cut(&heard, quietest.1),
        Some(heard) => cut(&heard, step.len()),
        None => Window { speech: None, consumed: step.len() },
    };
    Some((window, step.len()))
}

/// The pause that ends a window with this much speech. A few words wait for their context, which
/// Whisper needs; a long run of talk is cut at any breath, so that its text is not held back.
fn closing_pause(speech: usize, context: Context) -> usize {
    match (context, speech / ms(1000)) {
        (Context::Turn, 0..3) => ms(1200),
        (Context::Turn, 3..7) => ms(800),
        (Context::Turn, 7..12) => ms(550),
        (Context::Turn, 12..18) => ms(350),
        (Context::Conversation, 0..14) => ms(3000),
        (Context::Conversation, 14..20) => ms(800),
        (Context::Conversation, 20..24) => ms(450),
        _ => ms(220),
    }
}

fn cut(heard: &Range<usize>, end: usize) -> Window {
    Window { speech: Some(heard.start.saturating_sub(PADDING)..end), consumed: end }
}
