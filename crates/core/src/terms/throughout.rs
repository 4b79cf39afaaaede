//! Replacing a term in all of a meeting's rows and in its minutes.

use super::Swap;
use crate::{Meeting, MeetingState, Minutes, Refusal, Speech};

impl Meeting {
    /// Replaces the term in `rows`, as a correction of each. Returns those that changed, and how
    /// often the term stood in them.
    ///
    /// The meeting must be finished. Before that, a corrected row would keep its live text in place
    /// of the final one, and could not be split between its speakers.
    pub fn swap_in_rows(
        &mut self,
        swap: &Swap,
        mut rows: Vec<Speech>,
    ) -> Result<(Vec<Speech>, usize), Refusal> {
        if !matches!(self.state(), MeetingState::Done | MeetingState::Failed) {
            return Err(Refusal::NotFinished);
        }
        let mut count = 0;
        rows.retain_mut(|row| {
            let found = swap.apply(&mut row.text);
            (row.corrected, count) = (true, count + found);
            found > 0
        });
        self.report_rows(&rows);
        Ok((rows, count))
    }

    /// Replaces the term in the wording of `minutes`, and in owners who are no speakers. Returns how
    /// often it stood there.
    pub fn swap_in_minutes(&self, swap: &Swap, minutes: &mut Minutes) -> usize {
        let unlinked = minutes.actions.iter_mut().filter(|it| it.owner_speaker.is_none());
        let in_owners: usize =
            unlinked.flat_map(|it| &mut it.owner).map(|owner| swap.apply(owner)).sum();
        if in_owners > 0 {
            self.link_owners(minutes);
            self.name_owners(minutes);
        }
        in_owners + minutes.swap_in_wording(swap)
    }
}

impl Minutes {
    /// Replaces the term in the title, the topics and the items' text. Returns how often a reader saw
    /// it there, so a topic counts once for all of its items.
    pub(crate) fn swap_in_wording(&mut self, swap: &Swap) -> usize {
        let mut count = self.title.as_mut().map_or(0, |title| swap.apply(title));
        let mut last_topic = None;
        for item in self.items_mut() {
            let in_topic = item.topic.as_mut().map_or(0, |topic| swap.apply(topic));
            count += swap.apply(&mut item.text);
            count += if item.topic.as_ref() == last_topic { 0 } else { in_topic };
            last_topic = item.topic.as_ref();
        }
        count
    }
}
