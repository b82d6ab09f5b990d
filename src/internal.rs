//! What `main.rs` and the benchmarks use. It is not a public API, and may change at any time.

#[cfg(not(target_family = "wasm"))]
pub use crate::cli::run;

pub use crate::app::{App, Display};
pub use crate::autoplay::{Autoplayer, Skill};
pub use crate::game::{Aids, Difficulty, Game, Grid, Input, Mode, Rules, units};
pub use crate::level::{parse as parse_levels, write as write_levels};
pub use crate::platform::disk::Disk;
pub use crate::platform::folders::Folders;
pub use crate::replay::{Playback, Record, Run, Setup, builtin_set};
pub use crate::rng::Rng;
pub use crate::session::{ContinueState, NewGame, Session};
pub use crate::store::Store;

/// A page has no arguments, and opens on the title.
#[cfg(target_family = "wasm")]
pub fn run(main_loop: impl crate::app::MainLoop) -> std::process::ExitCode {
    u8::from(crate::app::run(main_loop, crate::screens::Launch::Title, None).is_err()).into()
}
