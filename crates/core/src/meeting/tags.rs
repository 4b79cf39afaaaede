//! The tags that people put on a meeting, to find it by.

use unicode_normalization::UnicodeNormalization;

use crate::{
    Meeting, merge_list,
    text::{folded, one_line},
};

const MAX_TAGS: usize = 20;
const MAX_TAG_CHARS: usize = 50;

/// The tags are past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`tags` takes at most {MAX_TAGS} tags, of at most {MAX_TAG_CHARS} characters each.")]
pub struct TagLimit;

impl Meeting {
    /// Its tags, in the order in which they were given.
    pub fn tags(&self) -> &[String] {
        &self.facts.tags
    }

    /// Gives it the tags that a person typed. `base` is the list as they read it, so that what
    /// somebody else has added or removed since stays so.
    pub fn set_tags(
        &mut self,
        base: Option<Vec<String>>,
        wanted: Vec<String>,
    ) -> Result<(), TagLimit> {
        let mut tags = self.facts.tags.clone();
        merge_list(base.map(tidy).transpose()?, &mut tags, tidy(wanted)?);
        self.facts.tags = tidy(tags)?;
        Ok(())
    }
}

/// Of tags that differ only in case or in how their letters are encoded, the first stays.
fn tidy(typed: Vec<String>) -> Result<Vec<String>, TagLimit> {
    let mut tags: Vec<String> = Vec::new();
    for tag in typed {
        let tag = String::from_iter(one_line(&tag).nfc());
        if tag.chars().count() > MAX_TAG_CHARS {
            return Err(TagLimit);
        }
        if !tag.is_empty() && !tags.iter().any(|other| folded(other) == folded(&tag)) {
            tags.push(tag);
        }
        if tags.len() > MAX_TAGS {
            return Err(TagLimit);
        }
    }
    Ok(tags)
}
