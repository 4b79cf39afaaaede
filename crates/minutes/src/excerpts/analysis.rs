//! Cuts the rows into sentences, and works out what each is like.

use ieum_core::{
    Note, Row,
    text::{is_korean, is_unspaced},
};

use super::{
    assignments, cues,
    fluency::{self, Style},
    marks,
    sentence::Sentence,
    tidy,
};
use crate::{
    dates,
    text::{
        lexicon::{self, english},
        split::{self, Passage, Word},
        terms::Vocabulary,
    },
};

pub fn sentences(rows: &[Row], notes: &[Note]) -> Vec<Sentence> {
    let cut = |passage: Passage| passage.into_iter().flat_map(assignments::split).collect();
    let passages: Vec<Passage> = split::passages(rows).into_iter().map(cut).collect();
    let style = Style::of(&passages);
    let is_english = style.is_english;
    let mut vocabulary = Vocabulary::new(is_english);
    let mut sentences = Vec::new();
    for passage in &passages {
        let range = sentences.len()..sentences.len() + passage.len();
        for spoken in passage {
            let words = tidy::words(spoken, is_english);
            let asks = asks(spoken);
            let text = tidy::text(&words, asks);
            let due = dates::find(&text);
            let reading = cues::read(&words, asks, due.as_ref().is_some_and(|due| due.is_marked));
            let terms = vocabulary.terms(&words);
            let undated = match &due {
                Some(due) => &terms.all - &vocabulary.terms(&split::words(&due.words, 0)).all,
                None => terms.all.clone(),
            };
            let mut cited: Vec<usize> = words.iter().map(|word| word.row).collect();
            cited.dedup();
            let (first, last) = (&rows[spoken[0].row], &rows[spoken[spoken.len() - 1].row]);
            sentences.push(Sentence {
                text: tidy::text(&words, reading.is_question),
                spoken: Vec::from_iter(spoken.iter().map(|word| word.text.as_str())).join(" "),
                speaker: cited.iter().find_map(|&row| rows[row].speaker()),
                rows: cited,
                rows_ms: first.start_ms..last.end_ms,
                passage: range.clone(),
                length: words.iter().map(length).sum(),
                fluency: fluency::of(spoken, &words, &style),
                chattiness: share(&words, |word| english::PERSONAL.has(word)),
                has_figure: words.iter().any(|word| lexicon::is_figure(&word.bare)),
                terms,
                undated,
                due,
                reading,
                mark: None,
                words,
            });
        }
    }
    marks::place(&mut sentences, rows, notes, &mut vocabulary);
    sentences
}

/// "We'll go with blue, okay?" has the mark of a question, and is none.
fn asks(spoken: &[Word]) -> bool {
    let is_tag = matches!(spoken, [.., before, last] if before.has_comma() && matches!(&*last.bare, "okay" | "yeah"));
    !is_tag && spoken.last().is_some_and(|word| word.text.contains(['?', '？', '؟']))
}

fn share(words: &[Word], test: impl Fn(&str) -> bool) -> f64 {
    words.iter().filter(|word| test(&word.bare)).count() as f64 / words.len() as f64
}

fn length(word: &Word) -> f64 {
    if is_korean(&word.bare) {
        return 1.5;
    }
    (word.bare.chars().filter(|&c| is_unspaced(c)).count() as f64 / 2.0).max(1.0)
}
