//! Whom a model means by an action's owner.

use std::collections::BTreeSet;

use ieum_core::{SpeakerId, text::is_korean};

use super::{Checker, figures, label, labels};
use crate::{
    by_model::point::Owner,
    people::speaker_named,
    text::lexicon::{self, WordList},
};

static FIRST_PERSON: WordList = WordList::new("i i'll me myself 저 제 제가 나 내가 본인");

impl Checker<'_> {
    /// A speaker, or somebody else who was named in the rows that the model was shown, or nobody.
    pub fn owner(&self, written: Option<&str>, rows: &[usize]) -> Owner {
        let Some(written) = written.and_then(label) else { return Owner::default() };
        if let Some(id) = self.speaker(&written, rows) {
            return self.speakers.owner(id);
        }
        let several = written.replace(" and ", ",").replace(" 및 ", ",");
        let parts = Vec::from_iter(several.split([',', '&', '/']).map(str::trim));
        if parts.iter().all(|part| self.speaker(part, rows).is_none()) {
            return self.as_said(&written);
        }
        // Several people share it, and an item has room for one speaker.
        let one = |part: &&str| match self.speaker(part, rows) {
            Some(id) => self.speakers.owner(id),
            None => self.as_said(part),
        };
        let mut owners = Vec::from_iter(parts.iter().map(one).filter(|it| !it.is_nobody()));
        let shown =
            |it: &Owner| it.name.clone().or_else(|| Some(self.speakers.label(it.speaker?)?.into()));
        let names = BTreeSet::from_iter(owners.iter().filter_map(shown));
        if names.len() > 1 {
            return Owner { name: Some(Vec::from_iter(names).join(", ")), speaker: None };
        }
        owners.swap_remove(0)
    }

    /// Whether a speaker who is the owner speaks in or near the rows, or is named there.
    pub fn takes_part(&self, owner: &Owner, rows: &[usize]) -> bool {
        owner.speaker.is_none()
            || self.near(rows).any(|row| row.speaker() == owner.speaker)
            || self.names(&self.said_near(rows), owner)
    }

    /// Whether the text has the owner's name, or a part of it.
    pub fn names(&self, text: &str, owner: &Owner) -> bool {
        let label = owner.speaker.and_then(|id| self.speakers.label(id)).or(owner.name.as_deref());
        let means_them = |name: &str| {
            speaker_named(name, self.material.speakers)
                .is_some_and(|it| Some(it.id) == owner.speaker)
        };
        let is_their_name = |word: &str| {
            if !is_korean(word) {
                return !lexicon::is_common(word) && means_them(word.trim_end_matches("'s"));
            }
            // A particle may follow the two or three syllables of a name.
            let ends = word.char_indices().map(|(at, letter)| at + letter.len_utf8());
            ends.skip(1).take(2).any(|end| means_them(&word[..end]))
        };
        label.is_some_and(|label| labels::says(text, label))
            || figures::words(text).iter().any(|word| is_their_name(&word.bare))
    }

    fn speaker(&self, written: &str, rows: &[usize]) -> Option<SpeakerId> {
        if FIRST_PERSON.has(&written.to_lowercase()) {
            let speakers = rows.iter().map(|&row| self.material.rows[row].speaker());
            let speakers = BTreeSet::from_iter(speakers);
            return speakers.first().copied().flatten().filter(|_| speakers.len() == 1);
        }
        let named = || Some(speaker_named(written, self.material.speakers)?.id);
        self.speakers.labelled(written).or_else(named)
    }

    fn as_said(&self, written: &str) -> Owner {
        let mut shown = self.listing.citable.iter().flatten();
        let says = |&row: &usize| {
            self.material.rows[row].text().is_some_and(|said| labels::says(said, written))
        };
        let is_said = labels::is_definite(written) && shown.any(says);
        Owner { name: is_said.then(|| written.to_owned()), speaker: None }
    }
}
