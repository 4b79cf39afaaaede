//! One way to write a window, token by token, in the form `(time text+ time)* end`.

use std::ops::Range;

use ieum_networks::{
    kernels::math,
    whisper::{TICK, Token},
};
use multiversion::multiversion;

use super::{
    reading::Phrase,
    tokens::{Tokens, log_sum},
};
use crate::time::ms;

/// Whisper was trained on text that starts within the first second.
const MAX_FIRST_TIME: usize = ms(1000);
/// About how long it takes to say one text token.
const USUAL_TOKEN: usize = ms(250);

#[derive(Clone)]
pub struct Draft<'a> {
    /// Every token, from the prompt on.
    pub written: Vec<Token>,
    /// The log probability of those after the prompt.
    pub score: f32,
    /// The part of it that is for `said`.
    text_score: f32,
    tokens: &'a Tokens,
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

impl<'a> Draft<'a> {
    pub fn new(tokens: &'a Tokens, prompt: &[Token], length: usize) -> Self {
        let (written, said, closed) = (prompt.to_vec(), Vec::new(), Vec::new());
        Self {
            written,
            score: 0.0,
            text_score: 0.0,
            tokens,
            length,
            time: 0,
            open: None,
            said,
            closed,
        }
    }

    /// The `count` likeliest tokens that keep to the form, and one time that goes forward. Each
    /// comes with its logit.
    pub fn choices(&self, logits: &mut [f32], count: usize) -> Vec<(Token, f32)> {
        let Tokens { end, first_time, .. } = *self.tokens;
        let all = logits.len();
        let time_token = |time: usize| (first_time + time / TICK).min(all - 1);
        // The chance of a time is spread over many neighbouring tokens, so they count together.
        let time = |among: Range<Token>| {
            let logits = &logits[among.clone()];
            (among.start + likeliest(logits, 1)[0].0, log_sum(logits))
        };
        let mut choices = match self.open {
            None if self.closed.is_empty() => {
                return vec![time(first_time..time_token(MAX_FIRST_TIME.min(self.length / 2)) + 1)];
            }
            None => return vec![time(time_token(self.time)..all), (end, logits[end])],
            Some(start) if start == self.said.len() => Vec::new(),
            Some(_) => vec![time(time_token(self.time + TICK)..all)],
        };
        for &token in &self.tokens.annotations {
            logits[token] = f32::NEG_INFINITY;
        }
        choices.extend(likeliest(&logits[..=end], count));
        choices
    }

    pub fn with(&self, token: Token, log_probability: f32) -> Self {
        let mut draft = self.clone();
        draft.written.push(token);
        draft.score += log_probability;
        if token < self.tokens.end {
            draft.said.push(token);
            draft.text_score += log_probability;
        }
        if let Some(ticks) = token.checked_sub(self.tokens.first_time) {
            draft.time = (ticks * TICK).min(self.length);
            match draft.open.take() {
                Some(first) => draft.closed.push((self.time..draft.time, first..self.said.len())),
                None => draft.open = Some(self.said.len()),
            }
        }
        draft
    }

    pub fn has_ended(&self, voice_end: usize) -> bool {
        self.written.last() == Some(&self.tokens.end) || self.time + ms(100) >= voice_end
    }

    pub fn repeats(&self) -> bool {
        repeats(&self.said).is_some()
    }

    /// The mean log probability of its text.
    pub fn confidence(&self) -> f32 {
        self.text_score / self.said.len().max(1) as f32
    }

    /// After a loop they end where the loop began, so that the rest can be read by itself.
    pub fn phrases(mut self, looped: bool) -> Vec<Phrase> {
        let kept = self.said.len() - repeats(&self.said).unwrap_or(0);
        if let Some(first) = self.open {
            let guess = self.time + kept.saturating_sub(first) * USUAL_TOKEN;
            let end = if looped { guess.min(self.length) } else { self.length };
            self.closed.push((self.time..end, first..kept));
        }
        let spoken = self.closed.into_iter().filter(|(_, tokens)| tokens.start < kept);
        let phrase = |(range, tokens): (_, Range<usize>)| {
            let tokens = self.said[tokens.start..tokens.end.min(kept)].iter();
            let bytes = Vec::from_iter(tokens.flat_map(|&t| &self.tokens.text[t]).copied());
            // The model may leave a character unfinished.
            Phrase { range, text: bytes.utf8_chunks().map(|chunk| chunk.valid()).collect() }
        };
        spoken.map(phrase).collect()
    }
}

/// The `count` largest with their places, largest first. Of equal ones the earlier wins.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn likeliest(logits: &[f32], count: usize) -> Vec<(Token, f32)> {
    let mut best: Vec<(Token, f32)> = Vec::new();
    for (start, part) in (0..).step_by(256).zip(logits.chunks(256)) {
        if best.len() == count && math::max(part, |logit| logit) <= best[count - 1].1 {
            continue;
        }
        for (token, &logit) in (start..).zip(part) {
            if best.len() < count || logit > best[count - 1].1 {
                best.insert(best.partition_point(|it| it.1 >= logit), (token, logit));
                best.truncate(count);
            }
        }
    }
    best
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
    fn the_likeliest_tokens_come_in_order_wherever_they_lie() {
        let mut logits = vec![0.0; 2000];
        [logits[3], logits[700], logits[701], logits[1999]] = [1.0, 2.0, 5.0, 2.0];
        assert_eq!(likeliest(&logits, 3), [(701, 5.0), (700, 2.0), (1999, 2.0)]);
    }

    #[test]
    fn a_loop_is_noticed_and_its_first_round_kept() {
        let said = [vec![1, 2, 3], [7, 8, 9].repeat(8)].concat();
        assert_eq!(repeats(&said), Some(21));
        assert_eq!(repeats(&Vec::from_iter(0..12).repeat(4)), Some(36));
    }

    #[test]
    fn after_a_loop_the_phrases_end_where_it_began() {
        let text = ["a", "b"].map(Vec::from).to_vec();
        let tokens = Tokens { text, end: 2, first_time: 3, ..Tokens::default() };
        let mut draft = Draft::new(&tokens, &[], ms(20_000));
        let second = |n: usize| 3 + ms(n * 1000) / TICK;
        for n in 0..12 {
            for token in [second(n), 0, 1, second(n + 1)] {
                draft = draft.with(token, 0.0);
            }
        }
        assert_eq!(draft.phrases(true), [Phrase { range: 0..ms(1000), text: "ab".into() }]);
    }

    #[test]
    fn what_people_repeat_is_no_loop() {
        let no_no_no = [5, 6].repeat(7);
        assert_eq!(repeats(&no_no_no), None);
        let a_sentence_three_times = Vec::from_iter(0..12).repeat(3);
        assert_eq!(repeats(&a_sentence_three_times), None);
    }
}
