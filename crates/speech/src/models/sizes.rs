//! The sizes of Whisper that have a short name, pinned to the files that Ieum was tested with.

use ieum_models::HubFile;

use super::convert::{CONFIG, VOCABULARY, WEIGHTS};

pub struct Size {
    pub name: &'static str,
    pub repository: &'static str,
    revision: &'static str,
    config: Pin,
    vocabulary: Pin,
    weights: Pin,
    /// Of the cache's entry. It changes with the conversion.
    pub converted_sha256: &'static str,
}

/// A file's length in bytes, and its SHA-256.
type Pin = (u64, &'static str);

/// Shared by every multilingual Whisper up to large-v2.
const V2_VOCABULARY: Pin =
    (835_550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9");

pub static SIZES: [Size; 4] = [
    Size {
        name: "tiny",
        repository: "openai/whisper-tiny",
        revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        config: (1_983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
        vocabulary: V2_VOCABULARY,
        weights: (151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
        converted_sha256: "b330a5cca68085746a5b769061552985b2fc1c0de69ba69f8a0754bc5a993c6f",
    },
    Size {
        name: "base",
        repository: "openai/whisper-base",
        revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
        config: (1_983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        vocabulary: V2_VOCABULARY,
        weights: (290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
        converted_sha256: "ceb82a4a7292051f0162a00e4c5e33ae92cc0e8675c227355cf33f82feb770df",
    },
    Size {
        name: "small",
        repository: "openai/whisper-small",
        revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
        config: (1_967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
        vocabulary: V2_VOCABULARY,
        weights: (966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
        converted_sha256: "67397feb6ff0f9c0aafb82081080cc3618b16646cd19aaeb257156e41bf7b26c",
    },
    Size {
        name: "large-v3-turbo",
        repository: "openai/whisper-large-v3-turbo",
        revision: "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
        config: (1_256, "c5b526b3e3cd64cd8940dabb45e8ba726629e22d8ed389c29b552f9140daf04a"),
        vocabulary: (1_036_558, "e2aa043ef015641d363d8288e7c241c85e36a5c761fb303598e0710233344387"),
        weights: (
            1_617_824_864,
            "542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1",
        ),
        converted_sha256: "8a971c7eb2253ee0aa8c7eb537a9d0c96a352670c8584b5fe18e6f1acafd6a9a",
    },
];

impl Size {
    pub fn in_repository(repository: &str) -> Option<&'static Self> {
        SIZES.iter().find(|size| size.repository == repository)
    }

    pub fn file(&self, path: &str) -> Option<HubFile> {
        let Self { repository, revision, .. } = *self;
        let files = [(CONFIG, self.config), (VOCABULARY, self.vocabulary), (WEIGHTS, self.weights)];
        let (path, (bytes, sha256)) = files.into_iter().find(|file| file.0 == path)?;
        Some(HubFile { repository, revision, path, sha256, bytes })
    }
}
