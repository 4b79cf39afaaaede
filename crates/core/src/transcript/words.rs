//! Whether two transcripts have the same words.

/// Whether `words` stand in `texts`, whole and in their order. Case, punctuation and spacing do not
/// matter, since two readings of one sentence differ in those. One other word does: it may be a "not".
pub fn has_words<'a>(texts: impl IntoIterator<Item = &'a str>, words: &str) -> bool {
    let wanted: String = split(words).collect();
    let (mut joined, mut borders) = (String::new(), vec![0]);
    for word in texts.into_iter().flat_map(split) {
        joined += &word;
        borders.push(joined.len());
    }
    borders.iter().any(|&start| {
        joined[start..].starts_with(&wanted)
            && borders.binary_search(&(start + wanted.len())).is_ok()
    })
}

fn split(text: &str) -> impl Iterator<Item = String> {
    let letters = |word: &str| word.replace(|letter: char| !letter.is_alphanumeric(), "");
    text.split_whitespace().map(move |word| letters(word).to_lowercase())
}
