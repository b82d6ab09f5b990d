//! Calls to the page, which `web/host.js` answers.

#![expect(unsafe_code, reason = "these are the page's own functions")]

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns the length of the answer.
    fn carom_call(request: *const u8, length: usize) -> usize;
    fn carom_take_answer(room: *mut u8);
    /// Milliseconds since the page was opened.
    pub safe fn carom_uptime() -> f64;
}

/// Calls a function of the host's, through JSON. The error is the name of what it threw.
pub fn ask<T: DeserializeOwned>(name: &str, argument: impl Serialize) -> Result<T, String> {
    let request = serde_json::to_vec(&(name, argument)).map_err(|error| error.to_string())?;
    // SAFETY: the page reads no more than the request, and writes no more than it has said.
    let answer = unsafe {
        let mut answer = vec![0; carom_call(request.as_ptr(), request.len())];
        carom_take_answer(answer.as_mut_ptr());
        answer
    };
    serde_json::from_slice(&answer).map_err(|error| error.to_string())?
}

/// For what needs no answer, and may fail unnoticed.
pub fn tell(name: &str, argument: impl Serialize) {
    _ = ask::<()>(name, argument);
}
