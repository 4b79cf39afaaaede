//! Holds an engine's text against the voice that the witness has heard.

mod text;

use std::ops::Range;

use ieum_core::{Samples, Wordless, has_words};

pub use self::text::{is_sign_off, speaking_time};
use crate::{Segment, time::ms, voice::Voice};

/// Text needs this much voice under it.
pub const MIN_VOICE: usize = ms(100);
/// A word starts a little before the witness hears it, and fades after.
const MARGIN: usize = ms(150);
/// Voice with pauses shorter than this is one stretch.
const JOINING_PAUSE: usize = ms(500);
/// Less voice than this is never unclear. Beside a row, it is a slip in the row's times.
const MIN_UNCLEAR: usize = ms(1000);
/// Less than this is not worth reading again, even if it stands alone.
const MIN_READ_AGAIN: usize = ms(400);
/// Hesitant people take this many times as long as their words need,
const SLOWEST: usize = 3;
/// and this much on top.
const HESITATION: usize = ms(1000);
/// Nobody says a "thank you" in less.
const SHORTEST_SIGN_OFF: usize = ms(250);

/// One clip's text, as far as its voice bears it out.
pub struct Check {
    voice: Voice,
    length: usize,
    /// In order.
    segments: Vec<Segment>,
    /// An engine writes a sign-off for any sound that it cannot make out. So one that it is not sure
    /// of is set aside, and stands only if a second reading has it too.
    doubted: Vec<Segment>,
}

impl Check {
    pub fn new(voice: Voice, length: usize, segments: Vec<Segment>) -> Self {
        let mut check = Self { voice, length, segments: Vec::new(), doubted: Vec::new() };
        (check.doubted, check.segments) = (check.borne_out(segments).into_iter())
            .partition(|segment| !segment.sure && is_sign_off(&segment.text));
        check
    }

    /// The stretches that are worth reading again by themselves.
    pub fn to_read_again(&self) -> Vec<Range<usize>> {
        let worth_it = |stretch: &Range<usize>| {
            let is_alone = self.neighbours(stretch).next().is_none();
            let least = if is_alone { MIN_READ_AGAIN } else { MIN_UNCLEAR };
            self.voice.amount(stretch.clone()) >= least || self.doubted_in(stretch).next().is_some()
        };
        self.wordless().into_iter().filter(worth_it).collect()
    }

    /// Takes what a second reading made of `stretch`, if that is more than the first did.
    pub fn add(&mut self, stretch: &Range<usize>, found: Vec<Segment>) {
        let mut found = self.borne_out(found);
        let voice = self.voice.amount(stretch.clone());
        found.retain(|segment| {
            let fills_it = 2 * voice <= 3 * speaking_time(&segment.text);
            let is_confirmed = fills_it && has_words(self.doubted_in(stretch), &segment.text);
            !is_sign_off(&segment.text) || segment.sure || is_confirmed
        });
        let is_inside = |segment: &Segment| stretch.contains(&segment.range().start);
        if time_of(&found) <= time_of(self.segments.iter().filter(|it| is_inside(it))) {
            return;
        }
        self.segments.retain(|segment| !is_inside(segment));
        for segment in found {
            // The words were there all along, in a row whose times were off.
            let holder = self.neighbours(stretch).find(|&index| {
                segment.text.contains(' ')
                    && has_words([&*self.segments[index].text], &segment.text)
            });
            match holder.map(|index| &mut self.segments[index]) {
                Some(holder) => {
                    (holder.start, holder.end) =
                        (holder.start.min(segment.start), holder.end.max(segment.end));
                }
                None => self.segments.push(segment),
            }
        }
        self.segments.sort_by_key(|segment| segment.start);
    }

    /// The text, and the voice that has none. `noises` are stretches in which nobody used words.
    pub fn finish(mut self, noises: &[Range<usize>]) -> (Vec<Segment>, Vec<Wordless>) {
        let wordless = self.wordless().into_iter().filter(|stretch| {
            !noises.iter().any(|noise| noise.start <= stretch.start && stretch.end <= noise.end)
        });
        let wordless = Vec::from_iter(wordless.filter_map(|stretch| {
            let voice = self.voice.amount(stretch.clone());
            let range = Samples(stretch.start as i64)..Samples(stretch.end as i64);
            (voice >= MIN_UNCLEAR).then_some(Wordless { range, voice: Samples(voice as i64) })
        }));
        // A few words keep only the time that they need. Where in it they were said is not known.
        for index in 0..self.segments.len() {
            if self.is_sparse(&self.segments[index]) {
                let segment = &mut self.segments[index];
                segment.end =
                    segment.start + Samples(speaking_time(&segment.text).max(MIN_VOICE) as i64);
            }
        }
        (self.segments, wordless)
    }

    /// Drops text that was made up, and takes the silence off the ends of the rest.
    fn borne_out(&self, segments: Vec<Segment>) -> Vec<Segment> {
        let borne_out = |segment: Segment| {
            let (range, amount) = (segment.range(), self.voice.amount(segment.range()));
            if is_sign_off(&segment.text)
                && (amount < SHORTEST_SIGN_OFF || is_thin(amount, [&segment]))
            {
                return None;
            }
            if amount < MIN_VOICE {
                return segment.sure.then_some(segment);
            }
            let voiced = self.voice.trim(range.clone())?;
            let start = range.start.max(voiced.start.saturating_sub(MARGIN));
            let end = range.end.min(voiced.end + MARGIN);
            Some(Segment { start: Samples(start as i64), end: Samples(end as i64), ..segment })
        };
        segments.into_iter().filter_map(borne_out).collect()
    }

    /// The stretches of voice that have no text, or far too little, each with its margins.
    fn wordless(&self) -> Vec<Range<usize>> {
        let full = self.segments.iter().filter(|segment| !self.is_sparse(segment));
        let (mut stretches, mut from) = (Vec::new(), 0);
        for written in full.map(Segment::range).chain(std::iter::once(self.length..self.length)) {
            let between = from..written.start.max(from);
            let sparse = self.segments.iter().map(Segment::range);
            let sparse = sparse.filter(|range| between.contains(&range.start));
            let joined = self.voice.with(sparse).joined(between.clone(), JOINING_PAUSE);
            stretches.extend(joined.into_iter().map(|stretch| {
                stretch.start.saturating_sub(MARGIN).max(between.start)
                    ..(stretch.end + MARGIN).min(between.end)
            }));
            from = from.max(written.end);
        }
        stretches
    }

    fn doubted_in(&self, stretch: &Range<usize>) -> impl Iterator<Item = &str> {
        let overlaps = |range: Range<usize>| range.start < stretch.end && stretch.start < range.end;
        self.doubted.iter().filter(move |it| overlaps(it.range())).map(|it| it.text.as_str())
    }

    fn is_sparse(&self, segment: &Segment) -> bool {
        self.voice.amount(segment.range()) > SLOWEST * speaking_time(&segment.text) + HESITATION
    }

    /// The places in `segments` of those that touch `stretch` from outside.
    fn neighbours(&self, stretch: &Range<usize>) -> impl Iterator<Item = usize> {
        (0..self.segments.len()).filter(move |&index| {
            let range = self.segments[index].range();
            range.end == stretch.start || range.start == stretch.end
        })
    }
}

/// About how long these take to say, in samples.
pub fn time_of<'a>(segments: impl IntoIterator<Item = &'a Segment>) -> usize {
    segments.into_iter().map(|segment| speaking_time(&segment.text)).sum()
}

/// Whether there is enough `voice` for many more words than these. A slow speaker may explain it.
pub fn is_thin<'a>(voice: usize, segments: impl IntoIterator<Item = &'a Segment>) -> bool {
    voice > time_of(segments) * 3 / 2 + HESITATION
}
