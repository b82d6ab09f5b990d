//! Measures opening a long record and a large set of levels.

use carom::autoplay::{Autoplayer, Skill};
use carom::game::units::seconds;
use carom::game::{Aids, Difficulty, Mode};
use carom::level;
use carom::replay::{Playback, Record, Run, Setup};
use carom::rng::Rng;

use crate::measure::{allocated_bytes, best_time, peak_bytes, time};

/// The longest real set has this many levels.
pub const LONGEST_SET: usize = 278;

/// Prints the cost of reading and verifying the record of an hour's play.
pub fn resume() {
    let levels = level::parse(lbreakout_set(LONGEST_SET).as_bytes()).unwrap().set.levels;
    let mut run = Run::new(Setup::new(Mode::Campaign, Difficulty::Normal, "", 0, 1), levels.into());
    let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
    let mut play_and_measure_heap = |minutes: u32| {
        while run.game().steps() < seconds(60 * minutes) && !run.is_finished() {
            run.step(&[player.input(run.game())]);
        }
        allocated_bytes() as f64 / 1e6
    };
    let megabytes_after_minute = play_and_measure_heap(1);
    let megabytes_after_hour = play_and_measure_heap(60);
    assert!(!run.is_finished(), "the record is a whole hour");
    let bytes = run.record().to_bytes();
    let verify_seconds =
        best_time(|| time(|| Record::from_bytes(&bytes).and_then(Playback::verify).unwrap()));
    println!(
        "| An hour's record, kB | Read, played and verified, ms | Heap after a minute, MB | After the hour |\n|--:|--:|--:|--:|"
    );
    println!(
        "| {} | {:.0} | {megabytes_after_minute:.1} | {megabytes_after_hour:.1} |",
        bytes.len() / 1000,
        verify_seconds * 1e3
    );
}

/// Prints the cost of parsing large level sets, in LBreakout's format and in Carom's.
pub fn load() {
    println!("| Format | Levels | File, kB | Read, ms | Peak heap, MB |\n|---|--:|--:|--:|--:|");
    for count in [LONGEST_SET, 10 * LONGEST_SET] {
        let lbreakout_text = lbreakout_set(count);
        let carom_text =
            level::write("", &level::parse(lbreakout_text.as_bytes()).unwrap().set.levels);
        for (format, text) in [("LBreakout", lbreakout_text), ("Carom", carom_text)] {
            let read = || level::parse(text.as_bytes()).unwrap();
            let millis = best_time(|| time(read)) * 1e3;
            let megabytes = peak_bytes(read) as f64 / 1e6;
            println!(
                "| {format} | {count} | {} | {millis:.1} | {megabytes:.1} |",
                text.len() / 1000
            );
        }
    }
}

/// Generates random levels in LBreakout's format, about as full as real ones.
pub fn lbreakout_set(count: usize) -> String {
    let mut rng = Rng::new(1);
    // An LBreakout level has 18 rows of 14 cells.
    let mut picture = |symbols: &[u8]| {
        let mut text = String::new();
        for row in 0..18 {
            for _ in 0..14 {
                text.push(if (2..14).contains(&row) { rng.pick(symbols).into() } else { '.' });
            }
            text.push('\n');
        }
        text
    };
    // Pad ten bonus symbols with empty cells, so that one cell in ten has a bonus.
    let bonuses = format!("{:.<100}", "01+-bmpl*<");
    let level = |number| {
        let bricks = picture(b"abcdefgh*x#...");
        let bonuses = picture(bonuses.as_bytes());
        format!("Level:\nCarom\nLevel {number}\nBricks:\n{bricks}Bonus:\n{bonuses}")
    };
    (1..=count).map(level).collect()
}
