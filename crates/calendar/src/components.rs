//! Cuts a feed into its components. A line is parsed only when it is asked for, so a feed of many
//! years costs little, and a line that breaks the format spoils nothing else.

use icalendar::parser::Property;
use ieum_core::FeedFailure;

const MAX_COMPONENTS: usize = 500_000;
const MAX_LINES: usize = 5_000_000;
/// A calendar, an event in it, and that event's alarm.
const MAX_DEPTH: usize = 3;

/// The lines between a `BEGIN` and its `END`, without those of the components inside it.
pub struct Component<'a> {
    kind: &'a str,
    pub lines: Vec<&'a str>,
}

/// Joins folded lines. It works on bytes, since a fold may lie inside a character.
pub fn unfold(mut bytes: Vec<u8>) -> Vec<u8> {
    let (mut read, mut written) = (0, 0);
    while read < bytes.len() {
        match bytes[read..] {
            [b'\r', b'\n', b' ' | b'\t', ..] => read += 3,
            [b'\n', b' ' | b'\t', ..] => read += 2,
            _ => {
                bytes[written] = bytes[read];
                (read, written) = (read + 1, written + 1);
            }
        }
    }
    bytes.truncate(written);
    bytes
}

/// Every component in the order of its `BEGIN`, so the calendar itself is the first.
pub fn split(text: &str) -> Result<Vec<Component<'_>>, FeedFailure> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if !text.get(..15).is_some_and(|start| start.eq_ignore_ascii_case("BEGIN:VCALENDAR")) {
        return Err(FeedFailure::NotCalendar);
    }
    let (mut all, mut open) = (Vec::<Component>::new(), Vec::<usize>::new());
    for (number, line) in text.lines().map(str::trim).filter(|line| !line.is_empty()).enumerate() {
        if number >= MAX_LINES || all.len() >= MAX_COMPONENTS {
            return Err(FeedFailure::TooLarge);
        }
        let (name, kind) = line.split_once(':').unwrap_or_default();
        if name.eq_ignore_ascii_case("BEGIN") {
            let component = Component { kind: kind.trim(), lines: Vec::new() };
            // An event that was never ended must not swallow the next.
            open.truncate(if component.is("VEVENT") { 1 } else { MAX_DEPTH });
            open.push(all.len());
            all.push(component);
        } else if name.eq_ignore_ascii_case("END") {
            let depth = open.iter().rposition(|&index| all[index].is(kind.trim()));
            open.truncate(depth.unwrap_or(open.len()));
        } else if let Some(&index) = open.last() {
            all[index].lines.push(line);
        }
    }
    // A part of a feed would pass for one whose other events were deleted.
    if open.is_empty() { Ok(all) } else { Err(FeedFailure::CutOff) }
}

impl<'a> Component<'a> {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind)
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = Property<'a>> {
        let is_named = move |line: &&str| {
            matches!(line.as_bytes().get(name.len()), Some(b':' | b';'))
                && line[..name.len()].eq_ignore_ascii_case(name)
        };
        let lines = self.lines.iter().copied().filter(is_named);
        lines.filter_map(|line| Property::try_from(line).ok())
    }

    pub fn first(&self, name: &'static str) -> Option<Property<'a>> {
        self.all(name).next()
    }

    /// A property's value, unless it is empty.
    pub fn text(&self, name: &'static str) -> Option<String> {
        Some(self.first(name)?.val.as_str().trim().to_owned()).filter(|text| !text.is_empty())
    }

    pub fn says(&self, name: &'static str, word: &str) -> bool {
        self.text(name).is_some_and(|text| text.eq_ignore_ascii_case(word))
    }
}

/// Some programs escape a parameter's commas as they would in a text.
pub fn parameter(property: &Property, name: &str) -> Option<String> {
    let found = property.params.iter().find(|it| it.key.as_str().eq_ignore_ascii_case(name))?;
    Some(found.val.as_ref()?.as_str().replace('\\', "").replace("^'", "\""))
}
