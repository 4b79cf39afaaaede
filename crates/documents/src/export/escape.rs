//! Keeps what was said from being read as markup.

/// Takes no room on screen.
pub const WORD_JOINER: char = '\u{2060}';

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

/// For text that begins a block, where it could also open a heading, a list or a rule.
pub fn markdown_block(text: &str) -> String {
    let mut escaped = markdown(text).replace('#', r"\#");
    let after_digits = escaped.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits_len = escaped.len() - after_digits.len();
    let openers: &[char] = if digits_len == 0 { &['-', '+'] } else { &['.', ')'] };
    let is_decimal =
        digits_len > 0 && after_digits.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    if after_digits.starts_with(openers) && !is_decimal {
        escaped.insert(digits_len, '\\');
    }
    escaped
}

/// XML has no way to write the two characters that are left out.
pub fn xml(text: &str) -> String {
    vtt(text).replace(['\u{fffe}', '\u{ffff}'], "")
}

pub fn vtt(text: &str) -> String {
    html_escape::encode_text(text).into_owned()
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

/// Slack has escapes for `&`, `<` and `>` alone, and the chats that take its messages also read Markdown
/// and a bare `@here`. So a space with no width breaks up mentions and links, with or without those
/// `entities`, and the signs that could strike out or hide words give way to ones that look alike.
pub fn chat(text: &str, entities: bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '<' | '@' | ']' => escaped.extend([c, '\u{200b}']),
            '*' => escaped.push('∗'),
            '~' => escaped.push('∼'),
            '|' => escaped.push('∣'),
            '`' => escaped.push('\''),
            c => escaped.push(c),
        }
    }
    if entities { vtt(&escaped) } else { escaped.replace("&#", "&\u{200b}#") }
}
