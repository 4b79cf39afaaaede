//! Units of time and audio.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Sub},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Samples in a second. All audio is mono 16-bit little-endian PCM at this rate, so chunks join by
/// concatenation.
pub const SAMPLE_RATE: u32 = 16_000;
/// The size of one 16-bit sample.
pub const BYTES_PER_SAMPLE: usize = 2;
const SAMPLES_PER_MS: i64 = SAMPLE_RATE as i64 / 1000;

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema)]
        pub struct $name(pub i64);

        impl $name {
            /// No length, or the very start.
            pub const ZERO: Self = Self(0);
        }

        impl Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold(Self::ZERO, Add::add)
            }
        }
    )*};
}

units! {
    /// A length of audio, or a position counted from a capture's start, at 16 kHz.
    Samples,
    /// A duration, or a position on a meeting's timeline, in milliseconds.
    Millis,
}

/// A moment of real time, in milliseconds since the Unix epoch.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
)]
pub struct Timestamp(pub i64);

impl Samples {
    /// This many seconds of audio.
    pub const fn seconds(seconds: i64) -> Self {
        Self(seconds * SAMPLE_RATE as i64)
    }

    /// The same length in milliseconds, rounded down.
    pub const fn millis(self) -> Millis {
        Millis(self.0.div_euclid(SAMPLES_PER_MS))
    }
}

impl Millis {
    /// This many seconds.
    pub const fn seconds(seconds: i64) -> Self {
        Self(seconds * 1000)
    }

    /// This many days of 24 hours.
    pub const fn days(days: u32) -> Self {
        Self::seconds(days as i64 * 24 * 3600)
    }

    /// The same length in samples.
    pub const fn samples(self) -> Samples {
        Samples(self.0 * SAMPLES_PER_MS)
    }

    /// The same length for a timer. A negative one becomes zero.
    pub fn duration(self) -> Duration {
        Duration::from_millis(self.0.try_into().unwrap_or(0))
    }
}

impl Add<Millis> for Timestamp {
    type Output = Self;

    fn add(self, duration: Millis) -> Self {
        Self(self.0 + duration.0)
    }
}

impl Sub<Millis> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Millis) -> Self {
        Self(self.0 - duration.0)
    }
}

impl Sub for Timestamp {
    type Output = Millis;

    fn sub(self, earlier: Self) -> Millis {
        Millis(self.0 - earlier.0)
    }
}
