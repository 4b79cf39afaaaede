//! All that a scan needs of one meeting's passages, in one small value that holds no text.

use std::collections::HashMap;

use ieum_core::text::{folded, is_hangul_syllable};
use unicode_normalization::UnicodeNormalization;

use crate::{
    meaning::{Gist, SIGN_BYTES},
    passages::{Passage, PassageKind},
    words::{Field, TermId, terms_of, words_of},
};

/// Marks the last posting of a term, in the stored form.
const LAST: u16 = 1 << 15;
/// Some 200 hours of talk. Any beyond are left out.
const MAX_PASSAGES: usize = LAST as usize;
/// A key, a length, a kind, flags and a gist.
const ENTRY_BYTES: usize = 12 + SIGN_BYTES;
const KINDS: [PassageKind; 6] = {
    use PassageKind::*;
    [Speech, Decision, Action, Minutes, Note, Title]
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Index {
    /// In the order of the meeting's passages.
    pub(crate) entries: Vec<Entry>,
    /// In order.
    terms: Vec<TermId>,
    /// Where each term's postings end.
    ends: Vec<u32>,
    /// The place of a passage, once for each time that it has the term.
    postings: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub key: i64,
    /// In terms.
    pub length: u16,
    pub kind: PassageKind,
    pub is_korean: bool,
    pub superseded: bool,
    pub unverified: bool,
    pub done: bool,
    pub gist: Option<Gist>,
}

impl Index {
    /// `gists` has, by key, those of the passages that have vectors.
    pub fn of(passages: &[Passage], gists: &HashMap<i64, Gist>) -> Self {
        let (mut index, mut postings) = (Self::default(), Vec::<(TermId, u16)>::new());
        for (passage, place) in passages.iter().take(MAX_PASSAGES).zip(0..) {
            let (key, text) = (passage.key(), String::from_iter(passage.text().nfc()));
            let terms = terms_of(&text);
            let said = terms.iter().map(|(term, _)| Field::Text.id(term));
            let sounds = words_of(&text).into_iter().filter_map(|word| Some(word.sounds()?[0]));
            postings.extend(said.chain(sounds).chain(speakers(passage)).map(|id| (id, place)));
            let syllables = text.chars().filter(|&letter| is_hangul_syllable(letter)).count();
            index.entries.push(Entry {
                key,
                length: terms.len() as u16,
                kind: passage.kind,
                is_korean: 9 * syllables > text.len(),
                superseded: passage.superseded,
                unverified: passage.unverified,
                done: passage.done,
                gist: gists.get(&key).copied(),
            });
        }
        postings.sort_unstable();
        for same in postings.chunk_by(|a, b| a.0 == b.0) {
            index.postings.extend(same.iter().map(|&(_, place)| place));
            index.terms.push(same[0].0);
            index.ends.push(index.postings.len() as u32);
        }
        index
    }

    /// The keys of its passages.
    pub fn keys(&self) -> impl Iterator<Item = i64> {
        self.entries.iter().map(|entry| entry.key)
    }

    /// By key, of the passages that have vectors.
    pub fn gists(&self) -> HashMap<i64, Gist> {
        self.entries.iter().filter_map(|entry| Some((entry.key, entry.gist?))).collect()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries) + 2 * size_of_val(&*self.terms) + size_of_val(&*self.postings)
    }

    /// The stored form: the counts of entries and terms, and then entries, terms and postings, all
    /// little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let counts = [self.entries.len(), self.terms.len()];
        let mut bytes = counts.map(|count| (count as u32).to_le_bytes()).concat();
        for Entry { key, length, kind, is_korean, superseded, unverified, done, gist } in
            &self.entries
        {
            let flags = [*is_korean, *superseded, gist.is_some(), *unverified, *done];
            let flags: u8 =
                flags.into_iter().zip(0_u8..).map(|(flag, bit)| u8::from(flag) << bit).sum();
            bytes.extend(key.to_le_bytes().into_iter().chain(length.to_le_bytes()));
            bytes.extend([*kind as u8, flags]);
            bytes.extend(gist.unwrap_or([0; SIGN_BYTES]));
        }
        bytes.extend(self.terms.iter().flat_map(|term| term.to_le_bytes()));
        let mut postings = self.postings.clone();
        self.ends.iter().for_each(|&end| postings[end as usize - 1] |= LAST);
        bytes.extend(postings.into_iter().flat_map(u16::to_le_bytes));
        bytes
    }

    /// None if the bytes are not an index.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (counts, rest) = bytes.split_first_chunk::<8>()?;
        let count = |at: usize| u32::from_le_bytes(counts.as_chunks().0[at]) as usize;
        let (entries, rest) = rest.split_at_checked(count(0).checked_mul(ENTRY_BYTES)?)?;
        let (terms, stored) = rest.split_at_checked(count(1).checked_mul(4)?)?;
        let entries: Vec<_> = entries.as_chunks().0.iter().map(entry).collect::<Option<_>>()?;
        let terms = Vec::from_iter(terms.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let stored = stored.as_chunks().0.iter().copied().map(u16::from_le_bytes);

        // Without a branch, since where a term ends cannot be foreseen.
        let (mut ends, mut ended) = (vec![0_u32; terms.len() + 1], 0_usize);
        for (posting, end) in stored.clone().zip(1..) {
            *ends.get_mut(ended)? = end;
            ended += usize::from(posting >= LAST);
        }
        let postings = Vec::from_iter(stored.map(|posting| posting & !LAST));
        let highest = postings.iter().copied().max();
        let is_whole =
            ended == terms.len() && highest.is_none_or(|it| usize::from(it) < entries.len());
        is_whole.then(|| Self { entries, ends: ends[..ended].to_vec(), terms, postings })
    }

    /// Each passage that has the term, and how often.
    pub(crate) fn having(&self, term: TermId) -> impl Iterator<Item = (usize, usize)> {
        let range = self.terms.binary_search(&term).map_or(0..0, |at| {
            at.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[at] as usize
        });
        self.postings[range].chunk_by(u16::eq).map(|same| (same[0].into(), same.len()))
    }

    /// The speech right before and after a passage of speech.
    pub(crate) fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> {
        let is_speech = move |place: usize| {
            self.entries.get(place).is_some_and(|it| it.kind == PassageKind::Speech)
        };
        let beside = [place.wrapping_sub(1), place + 1];
        beside.into_iter().filter(move |&other| is_speech(place) && is_speech(other))
    }
}

/// The term of a speaker's whole name, in any case.
pub(crate) fn name_term(name: &str) -> TermId {
    Field::Name.id(&folded(name))
}

/// Whoever only says "okay" is not a speaker of the passage.
fn speakers(passage: &Passage) -> Vec<TermId> {
    let says_something = |text: &str| words_of(text).iter().any(|word| !word.is_empty());
    let lines = passage.lines.iter().filter(|line| says_something(&line.text));
    let mut names = Vec::from_iter(lines.filter_map(|line| line.speaker.as_deref()));
    names.sort_unstable();
    names.dedup();
    let terms = |name: &str| {
        let terms = terms_of(&String::from_iter(name.nfc())).into_iter();
        terms.map(|(term, _)| Field::Speaker.id(&term)).chain([name_term(name)])
    };
    names.into_iter().flat_map(terms).collect()
}

fn entry(bytes: &[u8; ENTRY_BYTES]) -> Option<Entry> {
    let flag = |bit: u8| bytes[11] >> bit & 1 == 1;
    Some(Entry {
        key: i64::from_le_bytes(*bytes.first_chunk()?),
        length: u16::from_le_bytes([bytes[8], bytes[9]]),
        kind: *KINDS.get(usize::from(bytes[10]))?,
        is_korean: flag(0),
        superseded: flag(1),
        unverified: flag(3),
        done: flag(4),
        gist: bytes.last_chunk().copied().filter(|_| flag(2)),
    })
}
