//! A page of a bucket's listing, in S3's words or in those of Google Cloud Storage.

use serde::Deserialize;

/// An object, or one of its versions or delete markers.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Entry {
    pub key: String,
    version_id: Option<String>,
    /// Google's name for a version.
    generation: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Page {
    contents: Vec<Entry>,
    version: Vec<Entry>,
    delete_marker: Vec<Entry>,
    pub is_truncated: bool,
    next_continuation_token: String,
    next_key_marker: String,
    next_version_id_marker: String,
    next_marker: String,
    next_generation_marker: String,
}

impl Entry {
    /// The query parameter that names its version, if it has one.
    pub fn version(&self) -> Option<(&str, &str)> {
        let generation = self.generation.as_deref().map(|it| ("generation", it));
        self.version_id.as_deref().map(|it| ("versionId", it)).or(generation)
    }
}

impl Page {
    /// The query parameters that ask for the next page. Empty if it names none.
    pub fn markers(&self) -> Vec<(&'static str, String)> {
        let markers = if !self.next_continuation_token.is_empty() {
            vec![("continuation-token", &self.next_continuation_token)]
        } else if !self.next_key_marker.is_empty() {
            vec![
                ("key-marker", &self.next_key_marker),
                ("version-id-marker", &self.next_version_id_marker),
            ]
        } else {
            vec![("marker", &self.next_marker), ("generation-marker", &self.next_generation_marker)]
        };
        let given = markers.into_iter().filter(|(_, value)| !value.is_empty());
        given.map(|(name, value)| (name, value.clone())).collect()
    }

    pub fn entries(self) -> impl Iterator<Item = Entry> {
        [self.contents, self.version, self.delete_marker].into_iter().flatten()
    }
}
