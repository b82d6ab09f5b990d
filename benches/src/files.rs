//! Measures opening a long record and a large set of levels.

use carom::autoplay::{Autoplayer, Skill};
use carom::game::units::seconds;
use carom::game::{Aids, Difficulty, Mode};
use carom::level;
use carom::replay::{Playback, Record, Run, Setup};
use carom::rng::Rng;

use crate::measure::{best, held_bytes, peak_bytes, time};

/// The longest real set has this many levels.
pub const LONGEST_SET: usize = 278;

pub fn resume() {
    let levels = level::parse(lbreakout_set(LONGEST_SET).as_bytes()).unwrap().set.levels;
    let mut run = Run::new(Setup::new(Mode::Campaign, Difficulty::Normal, "", 0, 1), levels.into());
    let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
    let mut heap_after = |minutes: u32| {
        while run.game().steps() < seconds(60 * minutes) && !run.is_finished() {
            run.step(&[player.input(run.game())]);
        }
        held_bytes() as f64 / 1e6
    };
    let early = heap_after(1);
    let late = heap_after(60);
    assert!(!run.is_finished(), "the record is a whole hour");
    let bytes = run.record().to_bytes();
    let taken = best(|| time(|| Record::from_bytes(&bytes).and_then(Playback::verify).unwrap()));
    println!(
        "| An hour's record, kB | Read, played and verified, ms | Heap after a minute, MB | After the hour |\n|--:|--:|--:|--:|"
    );
    println!("| {} | {:.0} | {early:.1} | {late:.1} |", bytes.len() / 1000, taken * 1e3);
}

pub fn load() {
    println!("| Format | Levels | File, kB | Read, ms | Peak heap, MB |\n|---|--:|--:|--:|--:|");
    for count in [LONGEST_SET, 10 * LONGEST_SET] {
        let theirs = lbreakout_set(count);
        let ours = level::write("", &level::parse(theirs.as_bytes()).unwrap().set.levels);
        for (format, text) in [("LBreakout", theirs), ("Carom", ours)] {
            let read = || level::parse(text.as_bytes()).unwrap();
            let millis = best(|| time(read)) * 1e3;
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
    let mut picture = |symbols: &[u8]| -> String {
        let mut cell = |row| if (2..14).contains(&row) { rng.pick(symbols).into() } else { '.' };
        (0..18).map(|row| (0..14).map(|_| cell(row)).chain(['\n']).collect::<String>()).collect()
    };
    let bonuses = format!("{:.<100}", "01+-bmpl*<");
    let level = |number| {
        let bricks = picture(b"abcdefgh*x#...");
        let bonuses = picture(bonuses.as_bytes());
        format!("Level:\nCarom\nLevel {number}\nBricks:\n{bricks}Bonus:\n{bonuses}")
    };
    (1..=count).map(level).collect()
}
