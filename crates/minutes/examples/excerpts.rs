//! Prints the minutes of a timeline, for benchmarks. It reads JSON from standard input: `rows` and
//! `speakers` as the API gives them, and `held_on` as `YYYY-MM-DD` or null.

use std::{error::Error, io, time::Instant};

use ieum_core::{Attendee, Row};
use jiff::civil::Date;

#[derive(serde::Deserialize)]
struct Meeting {
    rows: Vec<Row>,
    speakers: Vec<Attendee>,
    held_on: Option<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let meeting: Meeting = serde_json::from_reader(io::stdin().lock())?;
    let held_on: Option<Date> = meeting.held_on.map(|date| date.parse()).transpose()?;
    let started = Instant::now();
    let mut minutes = ieum_minutes::excerpts(&meeting.rows, &meeting.speakers, &[]);
    for action in &mut minutes.actions {
        let due = action.due.as_deref().zip(held_on);
        let date = due.and_then(|(due, held_on)| ieum_minutes::due_date(due, held_on));
        action.due_date = date.map(|date| date.to_string());
    }
    let elapsed_ms = started.elapsed().as_millis();
    println!("{}", serde_json::json!({ "minutes": minutes, "elapsed_ms": elapsed_ms }));
    Ok(())
}
