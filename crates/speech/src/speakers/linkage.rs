//! Joins voiceprints that are plainly of one person, the most alike first.

use ieum_networks::{kernels::math, voiceprint::DIMENSIONS};

use super::Voiceprint;

/// Two groups with much voice are one person's if their means have this cosine.
pub const SAME_PERSON: f32 = 0.7;
/// In a real room, the mean of this much voice is half speaker and half noise.
const NOISE_SECONDS: f32 = 2.0;
/// This many voiceprints are joined among themselves first, which leaves far fewer to compare.
const BATCH: usize = 250;

/// Some voiceprints, each weighted by its seconds of voice. Only their sum is needed.
#[derive(Clone)]
pub struct Group {
    sum: [f32; DIMENSIONS],
    /// Of `sum`.
    length: f32,
    pub seconds: f32,
}

impl Group {
    pub const EMPTY: Self = Self { sum: [0.0; DIMENSIONS], length: 0.0, seconds: 0.0 };

    pub fn of(voiceprint: &Voiceprint, seconds: f32) -> Self {
        Self { sum: voiceprint.0.map(|value| value * seconds), length: seconds, seconds }
    }

    pub fn add(&mut self, other: &Self) {
        math::add(&mut self.sum, &other.sum, 1.0);
        self.length = math::dot(&self.sum, &self.sum).sqrt();
        self.seconds += other.seconds;
    }

    /// The cosine between the two groups' means. The noise of single voiceprints cancels out in it.
    pub fn cosine(&self, other: &Self) -> f32 {
        math::dot(&self.sum, &other.sum) / (self.length * other.length).max(f32::MIN_POSITIVE)
    }

    /// The cosine that the two would have without their noise, so that one threshold suits any size.
    fn likeness(&self, other: &Self) -> f32 {
        let signal = |group: &Self| group.seconds / (group.seconds + NOISE_SECONDS);
        self.cosine(other) / (signal(self) * signal(other)).sqrt()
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
        let to_beat = chain.last().map_or(SAME_PERSON, |before| before.likeness(&last));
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
