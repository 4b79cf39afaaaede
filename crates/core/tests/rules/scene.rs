//! A meeting to play with. Times and positions are given in seconds.

use std::{collections::HashMap, ops::Range};

use ieum_core::*;
use uuid::Uuid;

pub const A: CaptureId = CaptureId(Uuid::from_u128(1));
pub const B: CaptureId = CaptureId(Uuid::from_u128(2));
pub const C: CaptureId = CaptureId(Uuid::from_u128(3));

#[derive(Clone)]
pub struct Scene {
    pub meeting: Meeting,
    pub clock: Timestamp,
    pub durations: Durations,
    pub speech: Vec<Speech>,
    chunks: HashMap<(CaptureId, u32), Chunk>,
}

pub fn samples(seconds: Range<i64>) -> Range<Samples> {
    Samples::seconds(seconds.start)..Samples::seconds(seconds.end)
}

pub fn spoken(said: &[(Range<i64>, &str)]) -> Vec<(Range<Samples>, String)> {
    said.iter().map(|(at, text)| (samples(at.clone()), text.to_string())).collect()
}

/// The voice is all that was `said`, and each of `wordless`.
pub fn findings(said: &[(Range<i64>, &str)], wordless: &[(i64, i64)]) -> Findings {
    let wordless = Vec::from_iter(wordless.iter().map(|&(start, end)| Wordless {
        range: samples(start..end),
        voice: Samples::seconds(end - start),
    }));
    let written = said.iter().map(|(at, _)| Samples::seconds(at.end - at.start));
    Findings { voice: written.chain(wordless.iter().map(|it| it.voice)).sum(), wordless }
}

pub fn chunk(seq: u32, seconds: Range<i64>) -> Chunk {
    let Range { start, end } = samples(seconds);
    Chunk { seq, start, length: end - start, sha256: Checksum([seq as u8; 32]), gap: None }
}

impl Scene {
    pub fn new() -> Self {
        Self::with(Choices::default())
    }

    pub fn with(choices: Choices) -> Self {
        let (id, clock) = (Uuid::nil(), Timestamp(1_700_000_000_000));
        Self {
            meeting: Meeting::new(MeetingId(id), WorkspaceId(id), UserId(id), choices, clock),
            clock,
            durations: Durations::default(),
            speech: Vec::new(),
            chunks: HashMap::new(),
        }
    }

    /// Capture A is open, and has sent its first `seconds` as one chunk.
    pub fn recording(seconds: i64) -> Self {
        let mut scene = Self::new();
        scene.open(A, OpenMode::Plain, 0).unwrap();
        scene.record(A, 0, 0..seconds);
        scene
    }

    pub fn wait(&mut self, seconds: i64) {
        self.clock = self.clock + Millis::seconds(seconds);
    }

    pub fn open(&mut self, id: CaptureId, mode: OpenMode, ago: i64) -> Result<Written, Refusal> {
        let open = Open { id, device: "laptop".into(), started_ago: Millis::seconds(ago), mode };
        self.meeting.open(open, self.clock, &self.durations)
    }

    pub fn send(&mut self, id: CaptureId, chunk: Chunk) -> Result<Written, Refusal> {
        let stored = self.chunks.get(&(id, chunk.seq));
        let written = self.meeting.admit(id, &chunk, stored, self.clock, &self.durations)?;
        self.chunks.entry((id, chunk.seq)).or_insert(chunk);
        Ok(written)
    }

    /// Lets the chunk's length pass, then sends it.
    pub fn record(&mut self, id: CaptureId, seq: u32, seconds: Range<i64>) {
        self.wait(seconds.end - seconds.start);
        self.send(id, chunk(seq, seconds)).unwrap();
    }

    pub fn close(&mut self, id: CaptureId, reason: CloseReason, declared: Option<(i64, u32)>) {
        let (end, chunks) = declared.map(|(end, chunks)| (Samples::seconds(end), chunks)).unzip();
        self.meeting.close(id, reason, DeclaredLength { end, chunks }, self.clock).unwrap();
    }

    pub fn end(&mut self, ago: i64) -> Result<(), Refusal> {
        self.meeting.end(Millis::seconds(ago), self.clock, &self.durations)
    }

    pub fn sweep(&mut self) {
        self.meeting.sweep(self.clock, &self.durations);
    }

    /// Writes the text down, and the witness agrees with it.
    pub fn transcribe(&mut self, id: CaptureId, seconds: Range<i64>, said: &[(Range<i64>, &str)]) {
        self.transcribe_but(id, seconds, said, &[]);
    }

    /// The witness has also heard voice in each of `wordless`.
    pub fn transcribe_but(
        &mut self,
        id: CaptureId,
        seconds: Range<i64>,
        said: &[(Range<i64>, &str)],
        wordless: &[(i64, i64)],
    ) {
        self.transcribe_unchecked(id, seconds.clone(), said);
        self.meeting.checked(Pass::First, id, samples(seconds), findings(said, wordless)).unwrap();
    }

    pub fn transcribe_unchecked(
        &mut self,
        id: CaptureId,
        seconds: Range<i64>,
        said: &[(Range<i64>, &str)],
    ) {
        let rows = self.meeting.transcribed(Pass::First, id, samples(seconds), spoken(said));
        self.speech.extend(rows.unwrap());
    }

    /// Ended, with this text, in a workspace that keeps audio for so many `days`.
    pub fn finished(
        seconds: i64,
        said: &[(Range<i64>, &str)],
        wordless: &[(i64, i64)],
        days: u32,
    ) -> Self {
        let mut scene = Self::recording(seconds);
        scene.close(A, CloseReason::Paused, Some((seconds, 1)));
        scene.end(0).unwrap();
        scene.transcribe_but(A, 0..seconds, said, wordless);
        scene.settle(days);
        scene.meeting.minutes_written();
        scene
    }

    /// What every commit does.
    pub fn settle(&mut self, workspace_days: u32) {
        if self.meeting.awaits_retention() {
            self.meeting.settle_retention(workspace_days, self.clock, &self.durations);
        }
    }

    /// Runs the deletion if it may, and returns the seconds that it kept.
    pub fn delete_audio(&mut self) -> Option<Vec<(i64, i64)>> {
        let plan = self.meeting.plan_deletion(self.clock)?;
        self.meeting.begin_deletion(&plan, self.clock);
        self.meeting.audio_deleted(self.clock);
        let second = |at: Samples| at.millis().0 / 1000;
        Some(plan.keep.iter().map(|(_, kept)| (second(kept.start), second(kept.end))).collect())
    }

    /// Each row takes the place of the one with its number.
    pub fn save(&mut self, rows: Vec<Speech>) {
        self.speech.retain(|old| rows.iter().all(|row| row.number != old.number));
        self.speech.extend(rows);
    }

    pub fn stop(&self, id: CaptureId) -> Option<Stop> {
        self.meeting.capture(id).unwrap().stop()
    }

    pub fn lease(&self) -> Option<CaptureId> {
        self.meeting.lease(self.clock, &self.durations).map(|capture| capture.id)
    }

    /// Each task, and in how many seconds it is due.
    pub fn work(&self) -> Vec<(Task, i64)> {
        let work = self.meeting.work(self.clock, &self.durations).into_iter();
        work.map(|work| (work.task, (work.due_at - self.clock).0 / 1000)).collect()
    }

    pub fn timeline(&self) -> Timeline {
        Layout::of(&self.meeting, &self.durations).timeline(self.speech.clone())
    }

    pub fn changes(&self, cursor: &str) -> Changes {
        let (layout, cursor) = (Layout::of(&self.meeting, &self.durations), Cursor::decode(cursor));
        if layout.has_all_speech(&cursor) {
            return layout.changes(&cursor, &[], Vec::new());
        }
        let corrected =
            layout.corrections_known(&cursor).map_or(Vec::new(), |known| self.corrected(known));
        let known = layout.speech_known(&cursor, &corrected);
        let speech = self.speech.iter().filter(|speech| speech.number > known);
        layout.changes(&cursor, &corrected, speech.cloned().collect())
    }

    /// The rows whose latest correction is numbered above `known`, as the store would find them.
    fn corrected(&self, known: i64) -> Vec<Speech> {
        let is_corrected = |row: &&Speech| {
            self.meeting.events().iter().any(|event| {
                matches!(*event, Event::RowCorrected { number, correction }
                    if number == row.number && correction > known)
            })
        };
        self.speech.iter().filter(is_corrected).cloned().collect()
    }

    /// A person gives the speech row with this number another text.
    pub fn correct(&mut self, number: i64, text: &str) {
        let row = self.speech.iter().find(|row| row.number == number).unwrap().clone();
        let row = self.meeting.correct(row, None, text).unwrap();
        self.save(vec![row]);
    }

    /// A person types in the unclear row with this number.
    pub fn type_in(&mut self, number: i64, text: &str) {
        let row = self.meeting.settle_unclear(&RowId::unclear(number), text).unwrap();
        self.save(vec![row]);
    }

    /// The timeline's rows, such as `5-10 Sleep` or `0-2 hello`.
    pub fn rows(&self) -> Vec<String> {
        self.timeline().rows.iter().map(describe).collect()
    }
}

pub fn describe(row: &Row) -> String {
    let seconds = |millis: Millis| millis.0 as f64 / 1000.0;
    let what = match &row.kind {
        RowKind::Speech { text, .. } => text.clone(),
        RowKind::Unrecorded { cause } => format!("{cause:?}"),
        kind if kind.is_unclear() => "Unclear".into(),
        RowKind::Untranscribed { failed, .. } => if *failed { "Failed" } else { "Audio" }.into(),
        RowKind::Pause { cause, duration_ms } => format!("{cause:?} for {}", seconds(*duration_ms)),
    };
    format!("{}-{} {what}", seconds(row.start_ms), seconds(row.end_ms))
}
