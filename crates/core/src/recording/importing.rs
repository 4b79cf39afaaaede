//! Making a meeting from a file: its parts come in, and it is decoded into one capture.

use crate::{
    CaptureId, CloseReason, DeclaredLength, Durations, Import, ImportFailure, ImportStage,
    MAX_FILE_BYTES, Meeting, Open, OpenMode, Refusal, Timestamp,
};

impl Meeting {
    /// Makes an empty meeting one that is imported from a file. Repeating it changes nothing.
    pub fn begin_import(&mut self, name: String, bytes: u64) -> Result<(), Refusal> {
        match &self.facts.import {
            _ if bytes == 0 => Err(Refusal::EmptyFile),
            _ if bytes > MAX_FILE_BYTES => Err(Refusal::FileTooLarge),
            Some(import) if import.name == name && import.bytes == bytes => Ok(()),
            None if self.facts.captures.is_empty() && self.facts.ending.is_none() => {
                self.facts.import = Some(Import {
                    name,
                    bytes,
                    stage: ImportStage::Uploading,
                    failure: None,
                    failure_line: None,
                    transcript: false,
                });
                self.facts.backlog = true;
                Ok(())
            }
            _ => Err(Refusal::ImportConflict),
        }
    }

    /// Starts the decoding once all `parts` are in. That ends the meeting, and gives it the capture
    /// that the file is decoded into.
    pub fn complete_import(
        &mut self,
        parts: u32,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        let import = self.facts.import.as_ref().ok_or(Refusal::ImportConflict)?;
        if import.stage != ImportStage::Uploading {
            return Ok(());
        }
        if parts < import.part_count() {
            return Err(Refusal::PartsMissing);
        }
        // However long the file turns out to be, it was recorded before the meeting's end.
        let open = Open {
            id: self.import_capture(),
            device: import.name.clone(),
            started_ago: durations.max_recording_ms,
            mode: OpenMode::Backlog,
        };
        self.add_capture(open, clock, durations)?;
        self.end_at(clock, clock, durations);
        self.set_import_stage(ImportStage::Decoding, None);
        Ok(())
    }

    /// The id of the capture that its file is decoded into.
    pub fn import_capture(&self) -> CaptureId {
        CaptureId(self.facts.id.0)
    }

    /// How far its import has come, if it has one.
    pub fn import_stage(&self) -> Option<ImportStage> {
        self.facts.import.as_ref().map(|import| import.stage)
    }

    /// Records that the file was decoded into this many chunks, and that all are stored.
    pub fn import_decoded(&mut self, chunks: u32, clock: Timestamp) -> Result<(), Refusal> {
        self.set_import_stage(ImportStage::Decoded, None);
        let declared = DeclaredLength { end: None, chunks: Some(chunks) };
        self.close(self.import_capture(), CloseReason::Paused, declared, clock)
    }

    /// Records that the file could not be decoded, which leaves the meeting failed.
    pub fn import_failed(&mut self, failure: ImportFailure, line: Option<usize>) {
        self.set_import_stage(ImportStage::Failed, Some(failure));
        if let Some(import) = &mut self.facts.import {
            import.failure_line = line;
        }
    }

    pub(crate) fn retry_import(&mut self) {
        if self
            .facts
            .import
            .as_ref()
            .and_then(|it| it.failure)
            .is_some_and(ImportFailure::keeps_the_file)
        {
            self.set_import_stage(ImportStage::Decoding, None);
        }
    }

    fn set_import_stage(&mut self, stage: ImportStage, failure: Option<ImportFailure>) {
        if let Some(import) = &mut self.facts.import {
            (import.stage, import.failure) = (stage, failure);
        }
    }
}
