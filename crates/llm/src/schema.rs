//! The form of a reply, as a JSON Schema whose properties keep their order.
//!
//! A model has to write them in the order given, and a `serde_json::Value` would sort them.

use serde::{Serialize, Serializer, ser::SerializeMap};

/// What a reply, or a part of one, has to be.
#[derive(Clone, Debug)]
pub enum Schema {
    Integer,
    Text {
        max_chars: usize,
    },
    /// One of these words.
    Choice(Vec<&'static str>),
    List {
        items: Box<Schema>,
        min_items: usize,
        max_items: usize,
    },
    /// All of these properties and no others, as OpenAI's strict mode wants.
    Object(Vec<(&'static str, Schema)>),
}

/// A schema as it is sent.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    pub schema: &'a Schema,
    /// Whether it has the lengths of texts and lists, which some services refuse.
    pub is_bounded: bool,
}

struct Properties<'a>(Vec<(&'static str, Written<'a>)>);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let Self { schema, is_bounded } = *self;
        match schema {
            Schema::Integer => map.serialize_entry("type", "integer")?,
            Schema::Text { max_chars } => {
                map.serialize_entry("type", "string")?;
                if is_bounded {
                    map.serialize_entry("maxLength", max_chars)?;
                }
            }
            Schema::Choice(words) => {
                map.serialize_entry("type", "string")?;
                map.serialize_entry("enum", words)?;
            }
            Schema::List { items, min_items, max_items } => {
                map.serialize_entry("type", "array")?;
                map.serialize_entry("items", &Written { schema: items, is_bounded })?;
                if is_bounded && *min_items > 0 {
                    map.serialize_entry("minItems", min_items)?;
                }
                if is_bounded {
                    map.serialize_entry("maxItems", max_items)?;
                }
            }
            Schema::Object(properties) => {
                let names = Vec::from_iter(properties.iter().map(|(name, _)| name));
                let written =
                    properties.iter().map(|(name, schema)| (*name, Written { schema, is_bounded }));
                map.serialize_entry("type", "object")?;
                map.serialize_entry("properties", &Properties(written.collect()))?;
                map.serialize_entry("required", &names)?;
                map.serialize_entry("additionalProperties", &false)?;
            }
        }
        map.end()
    }
}

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}
