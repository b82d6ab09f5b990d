//! Operations on the whole state: hashing it, saving it and checking it.

mod hash;
mod invariants;
mod snapshot;
