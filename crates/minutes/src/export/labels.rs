//! The words that an export adds to the transcript.

use ieum_core::{Language, Millis, PauseCause, UnrecordedCause};

pub struct Labels {
    pub transcript: &'static str,
    sleep: &'static str,
    microphone: &'static str,
    not_uploaded: &'static str,
    waiting: &'static str,
    failed: &'static str,
    paused: &'static str,
    interrupted: &'static str,
    /// Hours, minutes and seconds.
    units: [&'static str; 3],
}

const ENGLISH: Labels = Labels {
    transcript: "Transcript",
    sleep: "Not recorded: the device was asleep or locked",
    microphone: "Not recorded: the microphone was unavailable",
    not_uploaded: "Audio not uploaded yet",
    waiting: "Not transcribed yet",
    failed: "Could not be transcribed",
    paused: "Recording paused",
    interrupted: "Not recorded: the recording was interrupted",
    units: [" h", " min", " s"],
};

const KOREAN: Labels = Labels {
    transcript: "대화 기록",
    sleep: "녹음되지 않음: 기기 절전 또는 잠금",
    microphone: "녹음되지 않음: 마이크 연결 끊김",
    not_uploaded: "아직 업로드되지 않은 녹음",
    waiting: "아직 텍스트로 변환되지 않음",
    failed: "텍스트 변환 실패",
    paused: "녹음 일시 정지",
    interrupted: "녹음되지 않음: 녹음 중단",
    units: ["시간", "분", "초"],
};

impl Labels {
    pub fn of(language: Language) -> &'static Self {
        if language == Language::KOREAN { &KOREAN } else { &ENGLISH }
    }

    pub fn unrecorded(&self, cause: UnrecordedCause, length_ms: Millis) -> String {
        let label = match cause {
            UnrecordedCause::Sleep => self.sleep,
            UnrecordedCause::Microphone => self.microphone,
            UnrecordedCause::NotUploaded => self.not_uploaded,
        };
        self.with_length(label, length_ms)
    }

    pub fn untranscribed(&self, failed: bool, length_ms: Millis) -> String {
        self.with_length(if failed { self.failed } else { self.waiting }, length_ms)
    }

    pub fn pause(&self, cause: PauseCause, length_ms: Millis) -> String {
        let label = match cause {
            PauseCause::Paused => self.paused,
            PauseCause::Interrupted => self.interrupted,
        };
        self.with_length(label, length_ms)
    }

    /// Rounds to the nearest second, but never down to none.
    fn with_length(&self, label: &str, length_ms: Millis) -> String {
        let seconds = (length_ms.0.saturating_add(500) / 1000).max(1);
        let counts = [seconds / 3600, seconds / 60 % 60, seconds % 60];
        let parts = counts.into_iter().zip(self.units).filter(|&(count, _)| count > 0);
        let parts: Vec<_> = parts.map(|(count, unit)| format!("{count}{unit}")).collect();
        format!("{label} ({})", parts.join(" "))
    }
}
