//! The input of model-written minutes.

use ieum_core::{Attendee, Language, Note, Row, Template};

/// What minutes are written from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    /// In order of start, as in a timeline.
    pub rows: &'a [Row],
    pub speakers: &'a [Attendee],
    pub notes: &'a [Note],
    /// The language to write in, which need not be the one that was spoken.
    pub language: Language,
    pub template: &'a Template,
}
