//! Operations on the whole state: hashing it, saving it and checking it.

mod hash;
mod invariants;
mod snapshot;

use serde::{Deserialize, Serialize};

use crate::collision::{Motion, Rect};

// The collision crate does not depend on serde, so its types are described here.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rect")]
pub(crate) struct RectFields {
    x: i32,
    y: i32,
    w: i32,
    h: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Motion")]
pub(crate) struct MotionFields {
    dx: i32,
    dy: i32,
}
