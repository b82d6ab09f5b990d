//! Calls from Rust to the JavaScript functions in `web/host.js`.

#![expect(unsafe_code, reason = "the page implements these functions in JavaScript")]

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Runs a JSON request, and returns the length of the response in bytes.
    fn carom_call(request: *const u8, length: usize) -> usize;
    /// Copies the response to the last request into `buffer`.
    fn carom_take_response(buffer: *mut u8);
    /// Milliseconds since the page was opened.
    pub safe fn carom_uptime() -> f64;
}

/// Calls a function of `web/host.js`, with JSON in both directions. If the function throws, the
/// error is the exception's name.
pub fn call<T: DeserializeOwned>(name: &str, argument: impl Serialize) -> Result<T, String> {
    let request = serde_json::to_vec(&(name, argument)).map_err(|error| error.to_string())?;
    // SAFETY: the page reads only the request, and writes only as many bytes as it reported.
    let response = unsafe {
        let mut response = vec![0; carom_call(request.as_ptr(), request.len())];
        carom_take_response(response.as_mut_ptr());
        response
    };
    serde_json::from_slice(&response).map_err(|error| error.to_string())?
}

/// Calls a function of `web/host.js`, and ignores its result and any failure.
pub fn notify(name: &str, argument: impl Serialize) {
    _ = call::<()>(name, argument);
}
