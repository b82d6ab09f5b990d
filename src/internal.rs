//! For the program, its tests and its benchmarks. None of it is promised to anyone else.

pub use crate::cli::run;

pub use crate::autoplay::{Autoplayer, Skill};
pub use crate::game::{Aids, Difficulty, Game, Input, Mode, Rules, units};
pub use crate::level::{parse as parse_levels, write as write_levels};
pub use crate::replay::{Playback, Record, Run, Setup};
pub use crate::rng::Rng;
