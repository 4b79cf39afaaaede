//! A speaker's label or name in the wording of the minutes, as in "Speaker 2 proposed…".

use crate::{
    MAX_SPEAKERS, Meeting, Minutes, MinutesItem, RowId, SpeakerId, Speech, Swap, text::is_korean,
};

/// What a language model writes before a speaker's number. It is given the first, and may translate it.
const LABELS: [&str; 7] = ["Speaker ", "화자 ", "화자", "발화자 ", "발화자", "발언자 ", "발언자"];

/// What a speaker who has no name is called.
pub(super) fn label(id: SpeakerId, in_korean: bool) -> String {
    format!("{}{}", LABELS[usize::from(in_korean)], id.0)
}

/// The speaker whose label this is, in any case of letters.
pub(super) fn labelled(text: &str) -> Option<SpeakerId> {
    let text = text.to_lowercase();
    let number = |label: &str| text.strip_prefix(&label.to_lowercase())?.parse().ok();
    LABELS.into_iter().find_map(number).map(SpeakerId)
}

impl Meeting {
    /// Puts each speaker's name in the place of their label, or the label of the one whom they were
    /// merged into. Returns whether that changed anything.
    pub(super) fn name_labels(&self, minutes: &mut Minutes) -> bool {
        let mut count = 0;
        for id in (1..=MAX_SPEAKERS).map(SpeakerId) {
            let Some(now) = self.speaker(id) else { continue };
            if now.name.is_none() && now.id == id {
                continue;
            }
            for label in LABELS {
                let with = now.name.clone().unwrap_or_else(|| format!("{label}{}", now.id.0));
                let swap = Swap::unchecked(format!("{label}{}", id.0), with);
                count += minutes.swap_in_wording(&swap);
                count += minutes
                    .actions
                    .iter_mut()
                    .map(|it| it.swap_in_shared_owner(&swap))
                    .sum::<usize>();
            }
        }
        count > 0
    }

    /// Replaces the name that a speaker had in the `earlier` state of this meeting, where an item has
    /// it from them: it cites one of their `rows`, and the name was not said there. Returns whether
    /// that changed anything.
    pub fn follow_renaming(&self, earlier: &Self, rows: &[Speech], minutes: &mut Minutes) -> bool {
        let mut count = 0;
        for was in earlier.speakers() {
            let Some((old, now)) = was.name.as_ref().zip(self.speaker(was.id)) else { continue };
            if now.name == was.name {
                continue;
            }
            for item in minutes.items_mut() {
                let new = now.name.clone().unwrap_or_else(|| label(now.id, is_korean(&item.text)));
                let swap = Swap::unchecked(old.clone(), new);
                count += item.swap_in_shared_owner(&swap);

                let numbers = Vec::from_iter(item.rows.iter().filter_map(RowId::speech_number));
                let cited = || rows.iter().filter(|row| numbers.contains(&row.number));
                if !item.by_person
                    && cited().any(|row| row.speaker == Some(now.id))
                    && !cited().any(|row| row.text.contains(old))
                {
                    count += swap.apply(&mut item.text);
                }
            }
        }
        count > 0
    }
}

impl MinutesItem {
    /// An action that several people share lists them as its owner.
    fn swap_in_shared_owner(&mut self, swap: &Swap) -> usize {
        let Some(owner) = self.owner.as_mut().filter(|_| self.owner_speaker.is_none()) else {
            return 0;
        };
        let mut people = Vec::from_iter(owner.split(", "));
        let place = people.iter().position(|&it| it == swap.find()).filter(|_| people.len() > 1);
        let Some(place) = place else { return 0 };
        people[place] = swap.with();
        *owner = people.join(", ");
        1
    }
}
