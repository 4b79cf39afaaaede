//! What the model is to call each speaker.

use std::{collections::BTreeMap, sync::LazyLock};

use ieum_core::{Row, SpeakerId, text::one_line};
use regex::Regex;

use super::{material::Material, point::Owner, reply::MAX_LABEL_CHARS};
use crate::text::pattern::compile;

/// The label of an unnamed speaker, which a model may translate.
static UNNAMED: LazyLock<Regex> =
    LazyLock::new(|| compile(r"(?i)(?:speaker|화자|발화자|발언자) ?([0-9]+)"));

pub struct Speakers<'a> {
    /// No two are the same.
    labels: BTreeMap<SpeakerId, String>,
    names: BTreeMap<SpeakerId, &'a str>,
}

impl<'a> Speakers<'a> {
    pub fn of(material: &Material<'a>) -> Self {
        let speakers = material.speakers.iter().map(|attendee| &attendee.speaker);
        let names =
            BTreeMap::from_iter(speakers.filter_map(|it| Some((it.id, it.name.as_deref()?))));
        let mut labels = BTreeMap::new();
        for id in material.rows.iter().filter_map(Row::speaker) {
            labels.entry(id).or_insert_with(|| format!("Speaker {}", id.0));
        }
        for (id, name) in &names {
            labels.insert(*id, one_line(name).chars().take(MAX_LABEL_CHARS - 10).collect());
        }
        let plain = Vec::from_iter(labels.values().map(|label| label.to_lowercase()));
        for (id, label) in &mut labels {
            let own = label.to_lowercase();
            if plain.iter().filter(|other| **other == own).count() > 1 {
                *label += &format!(" ({})", id.0);
            }
        }
        Self { labels, names }
    }

    pub fn label(&self, id: SpeakerId) -> Option<&str> {
        self.labels.get(&id).map(String::as_str)
    }

    /// The speaker whose label this is.
    pub fn labelled(&self, written: &str) -> Option<SpeakerId> {
        let written = written.to_lowercase();
        let exact = self.labels.iter().find(|(_, label)| label.to_lowercase() == written);
        exact.map(|(id, _)| *id).or_else(|| {
            let found = UNNAMED.captures(&written).filter(|found| found[0] == written)?;
            let id = SpeakerId(found[1].parse().ok()?);
            (self.labels.contains_key(&id) && !self.names.contains_key(&id)).then_some(id)
        })
    }

    pub fn owner(&self, id: SpeakerId) -> Owner {
        Owner { name: self.names.get(&id).map(|name| (*name).to_owned()), speaker: Some(id) }
    }

    /// The text without the labels that have a number, which is no figure of the meeting's.
    pub fn without_numbered(&self, text: &str) -> String {
        let numbered = self.labels.values().filter(|label| {
            label.contains(char::is_numeric) && label.contains(char::is_alphabetic)
        });
        let text = UNNAMED.replace_all(text, "someone").into_owned();
        numbered.fold(text, |text, label| text.replace(label, "someone"))
    }
}
