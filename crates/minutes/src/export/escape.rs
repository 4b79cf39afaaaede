//! Keeps what was said from being read as markup.

/// Takes no room on screen.
const WORD_JOINER: char = '\u{2060}';

/// A line break would end a cue or begin a Markdown block, and a control character would reach
/// the terminal.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// For text in the middle of a line, where only inline markup counts.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if r"\`*_[]<>&~|$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn vtt(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// SubRip has no escapes: players show `&lt;` as it is, yet obey `<i>`, `{\an8}` and `\N`. An
/// invisible character breaks those up and leaves the text as it reads.
pub fn srt(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '>' && escaped.ends_with("--") {
            escaped.push(WORD_JOINER);
        }
        escaped.push(c);
        if matches!(c, '<' | '{' | '\\') {
            escaped.push(WORD_JOINER);
        }
    }
    escaped
}
