//! Values that are stored as a JSON object with a version number.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{Stored, check_version};
use crate::file::Diagnostic;
use crate::language::tr;
use crate::level::decode;

pub trait Json: Default + Serialize + DeserializeOwned {
    const NAME: &str;
    const VERSION: u64;

    /// Reads an older version of the file. The next change writes it in the current version.
    fn migrate(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    contents: T,
}

impl<T: Json> Stored for T {
    const NAME: &str = <T as Json>::NAME;
    const MAX_BYTES: u64 = 32 << 20;

    fn decode(bytes: &[u8]) -> Result<T, Diagnostic> {
        let text = decode(bytes);
        // All JSON is read from bytes, because reading it from `&str` too would compile a second parser.
        let json = text.as_bytes();
        let to_diagnostic = |error: serde_json::Error| {
            Diagnostic::at(
                error.line(),
                error.to_string().split(" at line ").next().unwrap_or_default(),
            )
            .with_plain_cause(tr("the file is damaged"))
        };
        // Read only the version first, because another version may have different fields.
        let Versioned { version, contents: () } =
            serde_json::from_slice(json).map_err(to_diagnostic)?;
        check_version(version, T::VERSION)?;
        let parsed =
            if version < T::VERSION { T::migrate(json) } else { serde_json::from_slice(json) };
        parsed.map_err(to_diagnostic)
    }

    fn encode(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Versioned { version: T::VERSION, contents: self })
            .expect("stored things are plain data")
    }
}
