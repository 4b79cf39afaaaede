//! Picks a window's tokens one by one, and notices when the model starts to repeat itself.

use std::ops::Range;

use whisper_rs::WhisperError;

use super::network::{Network, TICK, Token, Vocabulary, log_sum};
use crate::window::ms;

/// The model has room for 448, with the prompt.
const MAX_TOKENS: usize = 440;
/// Whisper was trained on text that starts within the first second.
const MAX_FIRST_TIME: usize = ms(1000);
/// About how long it takes to say one text token.
const USUAL_TOKEN: usize = ms(250);

/// What the model made of a window.
#[derive(Debug, Default)]
pub struct Reading {
    pub phrases: Vec<Phrase>,
    /// The mean log probability of its tokens.
    pub confidence: f32,
    /// How likely the model was to start by describing a sound.
    pub annotation: f32,
    /// Whether it was stopped for repeating itself. The repeats are not in `phrases`.
    pub looped: bool,
}

/// The text between two time tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub range: Range<usize>,
    pub text: String,
}

/// Reads the encoded audio, which is `length` samples long and has voice up to `voice_end`.
/// The network has already been given the first token of `prompt`, which is always the same.
pub fn read(
    network: &mut Network,
    vocabulary: &Vocabulary,
    prompt: &[Token],
    length: usize,
    voice_end: usize,
) -> Result<Reading, WhisperError> {
    let (&last, earlier) = prompt.split_last().expect("a prompt has a token");
    for (position, &token) in earlier.iter().enumerate().skip(1) {
        network.step(token, position)?;
    }
    let mut search = Search::new(vocabulary, length);
    let mut reading = Reading::default();
    let (mut token, mut count, mut log_probability) = (last, 0, 0.0);
    // Twice what the fastest speaker needs.
    let budget = MAX_TOKENS.min(24 + length / ms(40));

    while token != vocabulary.end && !reading.looped && search.time + ms(100) < voice_end {
        let mut logits = network.step(token, earlier.len() + count)?.to_vec();
        let total = log_sum(&logits);
        if count == 1 {
            let chances = vocabulary.annotations.iter().map(|&token| (logits[token] - total).exp());
            reading.annotation = chances.sum();
        }
        token = search.choose(&mut logits, count == 0);
        if token < vocabulary.end {
            log_probability += logits[token] - total;
        }
        count += 1;
        search.accept(token);
        reading.looped = count == budget || repeats(&search.said).is_some();
    }

    reading.confidence = log_probability / search.said.len().max(1) as f32;
    reading.phrases = search.phrases(reading.looped);
    Ok(reading)
}

struct Search<'a> {
    vocabulary: &'a Vocabulary,
    length: usize,
    /// The last time token, in samples.
    time: usize,
    /// Where in `said` the open phrase starts.
    open: Option<usize>,
    /// The text tokens so far.
    said: Vec<Token>,
    /// Each finished phrase's time, and its place in `said`.
    closed: Vec<(Range<usize>, Range<usize>)>,
}

impl<'a> Search<'a> {
    fn new(vocabulary: &'a Vocabulary, length: usize) -> Self {
        Self { vocabulary, length, time: 0, open: None, said: Vec::new(), closed: Vec::new() }
    }

    /// The likeliest token that keeps to the form `(time text+ time)* end`, with time going forward.
    fn choose(&self, logits: &mut [f32], first: bool) -> Token {
        let Vocabulary { end, first_time, .. } = *self.vocabulary;
        let time_token = |time: usize| (first_time + time / TICK).min(logits.len() - 1);
        let now = time_token(self.time);
        if first {
            return best(logits, now..=time_token(MAX_FIRST_TIME.min(self.length / 2)));
        }
        let later = (now + 1).min(logits.len() - 1)..logits.len();
        for &token in &self.vocabulary.annotations {
            logits[token] = f32::NEG_INFINITY;
        }
        let (other, times) = match self.open {
            None => (end, now..logits.len()),
            Some(start) if start == self.said.len() => return best(logits, 0..=end),
            Some(_) => (best(logits, 0..=end), later),
        };
        // The chance of a time is spread over many neighbouring tokens, so they count together.
        if log_sum(&logits[times.clone()]) > logits[other] { best(logits, times) } else { other }
    }

    fn accept(&mut self, token: Token) {
        if token < self.vocabulary.end {
            self.said.push(token);
        }
        let Some(ticks) = token.checked_sub(self.vocabulary.first_time) else { return };
        let time = (ticks * TICK).min(self.length);
        match self.open.take() {
            Some(first) => self.closed.push((self.time..time, first..self.said.len())),
            None => self.open = Some(self.said.len()),
        }
        self.time = time;
    }

    /// After a loop they end where the loop began, so that the rest can be read by itself.
    fn phrases(mut self, looped: bool) -> Vec<Phrase> {
        let kept = self.said.len() - repeats(&self.said).unwrap_or(0);
        if let Some(first) = self.open {
            let guess = self.time + kept.saturating_sub(first) * USUAL_TOKEN;
            let end = if looped { guess.min(self.length) } else { self.length };
            self.closed.push((self.time..end, first..kept));
        }
        let spoken = self.closed.into_iter().filter(|(_, tokens)| tokens.start < kept);
        let phrase = |(range, tokens): (_, Range<usize>)| {
            let tokens = self.said[tokens.start..tokens.end.min(kept)].iter();
            let bytes = Vec::from_iter(tokens.flat_map(|&t| &self.vocabulary.text[t]).copied());
            // The model may leave a character unfinished.
            Phrase { range, text: bytes.utf8_chunks().map(|chunk| chunk.valid()).collect() }
        };
        spoken.map(phrase).collect()
    }
}

fn best(logits: &[f32], tokens: impl Iterator<Item = Token>) -> Token {
    let better =
        |best: Token, token: Token| if logits[token] > logits[best] { token } else { best };
    tokens.reduce(better).expect("some token is allowed")
}

/// If `said` ends in a loop, how many tokens follow the loop's first round. People repeat
/// themselves too, so a loop has at least four rounds and 24 tokens.
fn repeats(said: &[Token]) -> Option<usize> {
    (1..=said.len() / 4).find_map(|period| {
        let pairs = said.iter().rev().zip(said.iter().rev().skip(period));
        let repeated = pairs.take_while(|(token, earlier)| token == earlier).count();
        (repeated >= 3 * period && repeated + period >= 24).then_some(repeated)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_noticed_and_its_first_round_kept() {
        let said = [vec![1, 2, 3], [7, 8, 9].repeat(8)].concat();
        assert_eq!(repeats(&said), Some(21));
        assert_eq!(repeats(&Vec::from_iter(0..12).repeat(4)), Some(36));
    }

    #[test]
    fn after_a_loop_the_phrases_end_where_it_began() {
        let text = ["a", "b"].map(Vec::from).to_vec();
        let vocabulary = Vocabulary { text, end: 2, first_time: 3, ..Vocabulary::default() };
        let mut search = Search::new(&vocabulary, ms(20_000));
        let second = |n: usize| 3 + ms(n * 1000) / TICK;
        for n in 0..12 {
            [second(n), 0, 1, second(n + 1)].into_iter().for_each(|token| search.accept(token));
        }
        assert_eq!(search.phrases(true), [Phrase { range: 0..ms(1000), text: "ab".into() }]);
    }

    #[test]
    fn what_people_repeat_is_no_loop() {
        let no_no_no = [5, 6].repeat(7);
        assert_eq!(repeats(&no_no_no), None);
        let a_sentence_three_times = Vec::from_iter(0..12).repeat(3);
        assert_eq!(repeats(&a_sentence_three_times), None);
    }
}
