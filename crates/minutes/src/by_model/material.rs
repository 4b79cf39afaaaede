//! The input of model-written minutes.

use ieum_core::{Language, Note, Row, Template};

/// What minutes are written from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    /// In order of start, as in a timeline.
    pub rows: &'a [Row],
    pub notes: &'a [Note],
    pub language: Language,
    pub template: &'a Template,
}
