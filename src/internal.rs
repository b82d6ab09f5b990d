//! For the program, its tests and its benchmarks. None of it is promised to anyone else.

pub use crate::cli::run;
