//! Looks things up in Cargo's JSON. What is missing reads as empty.

use std::collections::HashMap;
use tinyjson::JsonValue;

#[derive(Clone, Copy)]
pub struct Json<'a>(Option<&'a JsonValue>);

impl<'a> Json<'a> {
    pub fn of(value: &'a JsonValue) -> Self {
        Self(Some(value))
    }

    pub fn get(self, key: &str) -> Self {
        Self(self.0.and_then(|it| it.get::<HashMap<_, _>>()?.get(key)))
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.0?.get::<String>().map(String::as_str)
    }

    pub fn text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    pub fn is_false(self) -> bool {
        self.0 == Some(&JsonValue::Boolean(false))
    }

    pub fn list(self) -> impl Iterator<Item = Self> {
        self.0.and_then(JsonValue::get::<Vec<_>>).into_iter().flatten().map(Self::of)
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = self.0.and_then(JsonValue::get::<HashMap<_, _>>).into_iter().flatten();
        entries.map(|(key, value)| (key.as_str(), Self::of(value)))
    }
}
