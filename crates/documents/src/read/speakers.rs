//! Gives the people of a file their ids.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use ieum_core::{Attendee, MAX_SPEAKERS, Row, RowKind, Speaker, SpeakerId};
use regex::Regex;

use super::cue::short;
use crate::text::pattern;

pub const MAX_NAME_CHARS: usize = 100;

static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern("(?i)^@?(?:speaker|attendees?|participant|화자|발화자|참석자)[ _-]?([0-9]{1,4})$")
});
static UNKNOWN: LazyLock<Regex> =
    LazyLock::new(|| pattern("(?i)^(?:(?:unknown|unidentified)(?: speaker| user)?|알 수 없음)?$"));

/// A row, and whom the file gives it to.
pub type Voiced = (Row, Option<Voice>);

/// What a file knows a speaker by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Voice {
    pub number: Option<u16>,
    pub name: Option<String>,
}

impl Voice {
    /// `Speaker 2` is somebody with no name, and `Unknown` may be anybody.
    pub fn called(label: &str) -> Option<Self> {
        let label = short(label, MAX_NAME_CHARS);
        if let Some(found) = NUMBERED.captures(&label) {
            return Some(Self { number: found[1].parse().ok(), name: None });
        }
        (!UNKNOWN.is_match(&label)).then_some(Self { number: None, name: Some(label) })
    }
}

pub fn is_numbered(label: &str) -> bool {
    NUMBERED.is_match(label)
}

/// `Speaker 2` stays number 2, so that the minutes and the file mean the same person. The others get
/// the free numbers in order of appearance. Past [`MAX_SPEAKERS`], a newcomer's rows have no speaker.
pub fn identify(voiced: Vec<Voiced>, listed: &[Voice]) -> (Vec<Row>, Vec<Attendee>) {
    let mut seen = HashSet::new();
    let voices = voiced.iter().filter_map(|(_, voice)| voice.as_ref()).chain(listed);
    let voices: Vec<Voice> =
        voices.filter(|&voice| seen.insert(voice)).take(MAX_SPEAKERS.into()).cloned().collect();

    let mut free: Vec<u16> = (1..=MAX_SPEAKERS).collect();
    let mut ids: HashMap<&Voice, SpeakerId> = HashMap::new();
    for voice in &voices {
        if let Some(at) = free.iter().position(|&number| Some(number) == voice.number) {
            ids.insert(voice, SpeakerId(free.remove(at)));
        }
    }
    for voice in &voices {
        ids.entry(voice).or_insert_with(|| SpeakerId(free.remove(0)));
    }

    let with_speaker = |(mut row, voice): Voiced| {
        if let RowKind::Speech { speaker, .. } = &mut row.kind {
            *speaker = voice.and_then(|voice| ids.get(&voice).copied());
        }
        row
    };
    let rows: Vec<Row> = voiced.into_iter().map(with_speaker).collect();
    let speaker =
        |(voice, &id): (&&Voice, _)| Speaker { name: voice.name.clone(), ..Speaker::unnamed(id) };
    let mut speakers: Vec<Speaker> = ids.iter().map(speaker).collect();
    speakers.sort_by_key(|speaker| speaker.id);
    let attendees = Attendee::list(speakers, &rows);
    (rows, attendees)
}
