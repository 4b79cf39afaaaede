//! Minutes that need no language model.

use ieum_core::{Minutes, MinutesItem, Row};

/// Picks key points from the transcript, each citing its speech rows.
pub fn excerpts(rows: &[Row]) -> Minutes {
    let speech = rows.iter().filter_map(|row| {
        let text = row.text().map(str::trim).filter(|text| !text.is_empty())?;
        Some(MinutesItem { text: text.to_owned(), rows: vec![row.id.clone()] })
    });
    Minutes { summary: speech.take(5).collect(), ..Minutes::default() }
}
