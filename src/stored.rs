//! How bytes are stored in the JSON of a saved state: in Base64. Use `#[serde(with = "stored")]`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(bytes: &impl AsRef<[u8]>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&BASE64_STANDARD.encode(bytes))
}

pub fn deserialize<'de, D: Deserializer<'de>, T: From<Vec<u8>>>(input: D) -> Result<T, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(input)?).map(T::from).map_err(D::Error::custom)
}
