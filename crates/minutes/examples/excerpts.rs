//! Reads a timeline's rows as JSON from standard input and prints their minutes, for benchmarks.

use std::{io, time::Instant};

use ieum_core::Row;

fn main() -> serde_json::Result<()> {
    let rows: Vec<Row> = serde_json::from_reader(io::stdin().lock())?;
    let started = Instant::now();
    let minutes = ieum_minutes::excerpts(&rows, &[], &[]);
    let elapsed_ms = started.elapsed().as_millis();
    println!("{}", serde_json::json!({ "minutes": minutes, "elapsed_ms": elapsed_ms }));
    Ok(())
}
