//! Regular expressions that are put together from named parts.

use regex::Regex;

/// Replaces each `<name>` with that part, in order, so a part may use those listed after it.
pub fn expand(alternatives: &[&str], parts: &[(&str, &str)]) -> String {
    // The name of a group is no part.
    let joined = alternatives.join("|").replace("?P<", "?P\0");
    let with_part = |pattern: String, (name, part): &(&str, &str)| {
        pattern.replace(name, &format!("(?:{})", part.replace("?P<", "?P\0")))
    };
    parts.iter().fold(joined, with_part).replace('\0', "<")
}

pub fn compile(pattern: &str) -> Regex {
    debug_assert!(!has_part(pattern), "a part is listed before one that uses it: {pattern}");
    Regex::new(pattern).expect("the patterns are fixed, and the tests compile them all")
}

/// A `<name>` that is left would be matched as text, and so never.
fn has_part(pattern: &str) -> bool {
    pattern.replace("?P<", "").contains('<')
}
