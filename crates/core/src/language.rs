//! The language that a meeting is held in.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Whisper's languages, in the order of its tokens.
const CODES: &str = "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da \
    hu ta no th ur hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw \
    gl mr pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt \
    haw ln ha ba jw su";

/// A language that can be transcribed, as a lower-case code such as `ko` or `en`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[schema(value_type = String)]
pub struct Language(&'static str);

/// The text names no language that can be transcribed.
#[derive(Debug, thiserror::Error)]
#[error("unknown language; give a code such as `ko` or `en`")]
pub struct UnknownLanguage;

impl Language {
    /// English, `en`.
    pub const ENGLISH: Self = Self("en");
    /// Korean, `ko`.
    pub const KOREAN: Self = Self("ko");

    /// Its lower-case code.
    pub fn code(self) -> &'static str {
        self.0
    }

    /// Reads a person's choice, where `auto` leaves the language to be detected.
    pub fn choice(text: &str) -> Result<Option<Self>, UnknownLanguage> {
        if text == "auto" { Ok(None) } else { text.parse().map(Some) }
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    /// Also takes the tags that browsers report, such as `ko-KR`.
    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        let code = tag.split_once('-').map_or(tag, |(code, _region)| code);
        let known = CODES.split(' ').find(|known| known.eq_ignore_ascii_case(code));
        known.map(Self).ok_or(UnknownLanguage)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
