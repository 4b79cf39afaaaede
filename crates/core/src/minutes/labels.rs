//! An unnamed speaker's label in the wording of the minutes, as in "Speaker 2 proposed…".

use crate::{MAX_SPEAKERS, Meeting, Minutes, SpeakerId, Swap};

/// What a language model writes before a speaker's number. It is given the first, and may translate it.
const LABELS: [&str; 7] = ["Speaker ", "화자 ", "화자", "발화자 ", "발화자", "발언자 ", "발언자"];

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
            }
        }
        count > 0
    }
}
