//! Joins voiceprints that are plainly of one person, by average linkage.

use ieum_networks::{kernels::math, voiceprint::DIMENSIONS};

use super::Voiceprint;

/// Groups are joined while their voiceprints have more than this cosine on average. That is cautious:
/// it leaves one person in several groups sooner than it joins two people.
const ALIKE: f32 = 0.5;
/// This many voiceprints are joined among themselves first, which leaves far fewer to compare.
const BATCH: usize = 500;

/// Some voiceprints, each weighted by its seconds of voice. Only their sum is needed.
#[derive(Clone)]
pub struct Group {
    sum: [f32; DIMENSIONS],
    pub seconds: f32,
}

impl Group {
    pub const EMPTY: Self = Self { sum: [0.0; DIMENSIONS], seconds: 0.0 };

    pub fn of(voiceprint: &Voiceprint, seconds: f32) -> Self {
        Self { sum: voiceprint.0.map(|value| value * seconds), seconds }
    }

    pub fn add(&mut self, other: &Self) {
        math::add(&mut self.sum, &other.sum, 1.0);
        self.seconds += other.seconds;
    }

    /// The cosine between the two groups' means. The noise of single voiceprints cancels out in it.
    pub fn cosine(&self, other: &Self) -> f32 {
        let lengths = (math::dot(&self.sum, &self.sum) * math::dot(&other.sum, &other.sum)).sqrt();
        math::dot(&self.sum, &other.sum) / lengths.max(f32::MIN_POSITIVE)
    }

    /// The mean cosine between a voiceprint of one group and a voiceprint of the other.
    fn likeness(&self, other: &Self) -> f32 {
        math::dot(&self.sum, &other.sum) / (self.seconds * other.seconds)
    }
}

pub fn link(singles: &[Group]) -> Vec<Group> {
    join(singles.chunks(BATCH).flat_map(|batch| join(batch.to_vec())).collect())
}

/// Follows a chain of nearest neighbours until two are each other's, and joins those. This needs no
/// table of distances, so memory grows only as the recording does.
fn join(mut open: Vec<Group>) -> Vec<Group> {
    let (mut chain, mut done) = (Vec::<Group>::new(), Vec::new());
    while let Some(mut last) = chain.pop().or_else(|| open.pop()) {
        let to_beat = chain.last().map_or(ALIKE, |before| before.likeness(&last));
        let likenesses = open.iter().map(|other| other.likeness(&last)).enumerate();
        let nearest = likenesses.max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, _)) = nearest.filter(|&(_, likeness)| likeness > to_beat) {
            chain.extend([last, open.swap_remove(index)]);
        } else if let Some(before) = chain.pop() {
            last.add(&before);
            open.push(last);
        } else {
            done.push(last);
        }
    }
    done
}
