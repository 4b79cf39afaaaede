//! Who is expected at an event.

use std::collections::HashSet;

use icalendar::parser::Property;
use ieum_core::{MAX_INVITEES, text::one_line};

use crate::components::{Component, parameter};

/// As for a speaker's name.
const MAX_NAME_CHARS: usize = 100;

/// The organiser and the attendees, each by name or else by email address. Rooms, groups and those
/// who will not come are left out. None if the entry lists no attendees.
pub fn invitees(entry: &Component) -> Option<Vec<String>> {
    let attendees = Vec::from_iter(entry.all("ATTENDEE"));
    let absent = attendees.iter().filter(|it| !is_expected(it)).filter_map(address);
    let (mut addresses, mut names) = (HashSet::<String>::from_iter(absent), Vec::new());
    let organiser = entry.first("ORGANIZER").filter(|_| !attendees.is_empty());
    let mut people = Vec::from_iter(organiser.iter().chain(&attendees));
    // Somebody who is listed twice may have a name only once.
    people.sort_by_cached_key(|person| name(person).is_none());
    for person in people.into_iter().filter(|it| is_expected(it)) {
        let address = address(person);
        let is_new = address.clone().is_none_or(|address| addresses.insert(address));
        let name = name(person).or(address).filter(|name| is_new && !names.contains(name));
        names.extend(name.map(|name| String::from_iter(name.chars().take(MAX_NAME_CHARS))));
        if names.len() == MAX_INVITEES {
            break;
        }
    }
    (!attendees.is_empty()).then_some(names)
}

/// `Jane Doe` for `jane.doe@example.com`. Any other address gives what comes before its `@`.
pub fn name_from_address(address: &str) -> String {
    let start = address.split(['@', '+']).next().unwrap_or_default();
    let words = Vec::from_iter(start.split(['.', '_']));
    let is_word = |word: &&str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_alphabetic());
    if words.len() < 2 || !words.iter().all(is_word) {
        return start.to_owned();
    }
    Vec::from_iter(words.iter().map(|word| word[..1].to_uppercase() + &word[1..])).join(" ")
}

fn is_expected(person: &Property) -> bool {
    let says = |key, words: &[&str]| {
        parameter(person, key).is_some_and(|value| words.contains(&value.to_uppercase().as_str()))
    };
    // Google gives rooms and shared calendars addresses of their own.
    !(address(person).is_some_and(|address| address.ends_with("calendar.google.com"))
        || says("CUTYPE", &["ROOM", "RESOURCE", "GROUP"])
        || says("PARTSTAT", &["DECLINED", "DELEGATED"])
        || says("ROLE", &["NON-PARTICIPANT"]))
}

/// Google puts the address in the name's place, and Outlook sometimes after the name.
fn name(person: &Property) -> Option<String> {
    let written = one_line(&parameter(person, "CN")?);
    let words = Vec::from_iter(written.split(' ').filter(|word| !word.contains('@')));
    Some(words.join(" ").trim_matches(['"', '\'', ' ']).to_owned()).filter(|name| !name.is_empty())
}

/// iCloud's value is a path of its own, with the address in a parameter.
fn address(person: &Property) -> Option<String> {
    let value = person.val.as_str().rsplit(':').next().map(str::to_owned);
    let places = [parameter(person, "EMAIL"), value, parameter(person, "CN")];
    let address = places.into_iter().flatten().find(|text| text.contains('@'))?;
    Some(one_line(&address).to_lowercase())
}
