//! Fuzzes level files, records and replay codes. Each mutant must be rejected, or must play without
//! breaking an invariant.

use super::random::random_input;
use crate::file::code::{CodeKind, ShareCode};
use crate::game::units::seconds;
use crate::game::voyage::{ROUTES_PER_STAGE, Upgrade, VoyageSetup};
use crate::game::{Difficulty, Game, Input, Mode, Rules, voyage};
use crate::level;
use crate::level::Level;
use crate::replay::{Playback, RECORD, Record, Run, Setup};
use crate::rng::Rng;

const SAMPLES: [&str; 3] = [
    include_str!("../../tests/levels/sample.toml"),
    include_str!("../../tests/levels/Sample"),
    include_str!("../../tests/levels/toys.toml"),
];

/// Tokens that mean something to a parser, separated by `|`. The numbers come first.
const TOKENS: &str = "0|1|-1|5|80|127|-127|400|6000|9999|2147483647|4294967295|18446744073709551615|\
    \n|\r|\t| |\0|é|\u{feff}|\u{2003}|.|O|+|'''|\"|[|]|{|}|,|null|\\u001b|[[level]]\n|\
    [[level.patrol]]\n|[[level.attack]]\n|bonus = true\n|bricks = ''\n|cell = [5, 5]\n|phase = 1\n|Level:\n|Bricks:\n|Bonus:\n";

/// How many of `TOKENS` are numbers.
const NUMBER_TOKEN_COUNT: usize = 13;

/// Makes one to three random edits to `bytes`.
fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let tokens: Vec<&str> = TOKENS.split('|').collect();
    for _ in 0..rng.range(1..=3) {
        let span = |rng: &mut Rng, longest: usize| {
            let start = rng.index(bytes.len() + 1);
            start..(start + rng.index(longest + 1)).min(bytes.len())
        };
        let (position, replacement) = match rng.range(0..=5) {
            // Write a random byte.
            0 => (span(rng, 1), vec![rng.bits() as u8]),
            // Copy a byte or two from elsewhere.
            1 => (span(rng, 1), bytes[span(rng, 2)].to_vec()),
            // Delete a span.
            2 => (span(rng, 60), Vec::new()),
            // Insert a copy of a span.
            3 => (span(rng, 0), bytes[span(rng, 200)].to_vec()),
            // Write a token.
            4 => (span(rng, 2), rng.pick(&tokens).into()),
            // Replace the next number with a number token.
            _ => {
                let from = span(rng, 0).start;
                let start = from + bytes[from..].iter().take_while(|b| !b.is_ascii_digit()).count();
                let digits = bytes[start..].iter().take_while(|b| b.is_ascii_digit()).count();
                (start..start + digits, rng.pick(&tokens[..NUMBER_TOKEN_COUNT]).into())
            }
        };
        bytes.splice(position, replacement);
    }
}

/// Passes mutants of `samples` to `accept`. The accepted ones join the pool, and are mutated
/// further.
fn fuzz(rounds: u64, samples: Vec<Vec<u8>>, accept: impl Fn(&mut Rng, &[u8]) -> bool) {
    let mut rng = Rng::new(1);
    let mut accepted = 0;
    let mut pool: Vec<Vec<u8>> = samples.iter().cycle().take(200).cloned().collect();
    for _ in 0..rounds {
        let mut bytes = pool[rng.index(pool.len())].clone();
        mutate(&mut rng, &mut bytes);
        if accept(&mut rng, &bytes) {
            accepted += 1;
            let position = rng.index(pool.len());
            pool[position] =
                if rng.percent(90) { bytes } else { samples[position % samples.len()].clone() };
        }
    }
    println!("{accepted} of {rounds} mutants were accepted");
    assert!(accepted > rounds / 20, "too few mutants were accepted");
    assert!(accepted < rounds, "no mutant was rejected");
}

fn fuzz_levels(rounds: u64) {
    let rules = Rules::new(Mode::Campaign, Difficulty::Hard);
    fuzz(rounds, SAMPLES.map(Vec::from).into(), |rng, bytes| {
        let Ok(level::Loaded { set, .. }) = level::parse(bytes) else { return false };
        assert_eq!(
            level::parse(level::write(&set.title, &set.levels).as_bytes()).unwrap().set,
            set
        );
        let level: &Level = &set.levels[rng.index(set.levels.len())];
        assert!(level.warnings().iter().all(|warning| warning.layer <= level.patrols.len()));

        let mut game = Game::new([level.clone()].into(), rules, 1);
        let mut input = Input::default();
        for _ in 0..seconds(4) {
            input = random_input(rng, &game, input);
            game.step(&[input]);
            assert_eq!(game.check_invariants(), Ok(()), "{level:?}");
        }
        true
    });
}

/// Returns the records of a few seconds of random play, on each sample level and on a short voyage.
fn sample_records() -> Vec<Vec<u8>> {
    let setup = Setup::new(Mode::Campaign, Difficulty::Hard, "Sample", 0, 1);
    let levels = [SAMPLES[0], SAMPLES[2]].map(|text| level::read(text).unwrap().levels).concat();
    let (set, mut voyage_config) = voyage::generate(1, &VoyageSetup::shared(true));
    // Keep every seventh upgrade. A `max_copies` of 0 makes the player start with it.
    voyage_config.upgrades = voyage_config
        .upgrades
        .into_iter()
        .step_by(7)
        .map(|upgrade| Upgrade { max_copies: 0, ..upgrade })
        .collect();
    voyage_config.routes.truncate(ROUTES_PER_STAGE);
    let voyage = Run::new(
        Setup { voyage_config: Some(voyage_config.into()), ..setup.clone() },
        set.levels[..ROUTES_PER_STAGE].into(),
    );
    let runs = (0..levels.len()).map(|first| Run::new(setup.clone(), levels[first..].into()));
    let samples = runs.chain([voyage]).map(|mut run| {
        let mut rng = Rng::new(1);
        let mut input = Input::default();
        for _ in 0..seconds(5) {
            input = random_input(&mut rng, run.game(), input);
            run.step(&[input]);
        }
        run.record().to_bytes()
    });
    samples.collect()
}

fn fuzz_records(format: u32, rounds: u64) {
    let samples = match format {
        1 => vec![include_bytes!("../../tests/stored/v1/rules/every-bonus-1.carom").to_vec()],
        _ => sample_records(),
    };
    // Join the parts with a separator byte, because most mutations would invalidate length
    // prefixes.
    let with_separators =
        |bytes: &Vec<u8>| split_parts(&RECORD.open(bytes).unwrap().1).join(&SEPARATOR);
    fuzz(rounds, samples.iter().map(with_separators).collect(), |rng, bytes| {
        let mut contents = join_parts(&split_at_separators(bytes));
        if rng.percent(5) {
            mutate(rng, &mut contents);
        }
        let Ok(record) = Record::from_bytes(&RECORD.seal_as(format, &contents)) else {
            return false;
        };
        assert_eq!(Record::from_bytes(&record.to_bytes()), Ok(record.clone()));
        let mut playback = Playback::new(record);
        while !playback.is_at_end() && playback.step().is_ok() {
            assert_eq!(playback.game().check_invariants(), Ok(()));
        }
        true
    });
}

/// Mutates the contents of replay codes. It bypasses the checksum, which would reject nearly every
/// mutant.
fn fuzz_codes(rounds: u64) {
    let arenas = level::builtin::arenas().levels;
    let samples = [Mode::Campaign, Mode::Coop, Mode::Versus].map(|mode| {
        let mut run =
            Run::new(Setup::new(mode, Difficulty::Hard, "Sample", 0, 1), arenas[2..3].into());
        let mut rng = Rng::new(1);
        let mut inputs = [Input::default(); 2];
        for _ in 0..seconds(6) {
            inputs = inputs.map(|last| random_input(&mut rng, run.game(), last));
            run.step(&inputs);
        }
        let record = run.record();
        let code = run.record().to_code();
        assert_eq!(
            Record::from_code(code.clone()).unwrap().chunk_bytes(0..seconds(4)),
            record.chunk_bytes(0..seconds(4))
        );
        split_parts(&code.contents).join(&SEPARATOR)
    });
    fuzz(rounds, samples.into(), |_, bytes| {
        let parts = split_at_separators(bytes);
        // A code may hold a whole day of steps, but thousands of such codes would take too long.
        let is_long = |inputs: &Vec<u8>| inputs.get(2).is_some_and(|&byte| byte > 0);
        if parts.get(2).is_some_and(is_long) {
            return false;
        }
        let Ok(record) =
            Record::from_code(ShareCode { kind: CodeKind::Replay, contents: join_parts(&parts) })
        else {
            return false;
        };
        assert_eq!(Record::from_code(record.to_code()), Ok(record.clone()));
        assert_eq!(Record::from_bytes(&record.to_bytes()), Ok(record.clone()));
        let mut playback = Playback::new(record);
        while !playback.is_at_end() && playback.step().is_ok() {
            assert_eq!(playback.game().check_invariants(), Ok(()));
        }
        true
    });
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_fuzz_two_thousand_codes() {
    fuzz_codes(2000);
}

#[test]
#[ignore = "takes minutes"]
fn fuzz_two_hundred_thousand_codes() {
    fuzz_codes(200_000);
}

/// Separates a record's parts while they are mutated. UTF-8 never uses this byte.
const SEPARATOR: u8 = 0xff;

/// Splits a mutant back into the header, the levels and the inputs.
fn split_at_separators(bytes: &[u8]) -> Vec<Vec<u8>> {
    bytes.splitn(3, |&byte| byte == SEPARATOR).map(Vec::from).collect()
}

/// Splits a record's contents into its length-prefixed parts: the header, the levels and the
/// inputs.
pub fn split_parts(mut contents: &[u8]) -> Vec<Vec<u8>> {
    let parts = std::iter::from_fn(|| {
        let (length, rest) = contents.split_first_chunk()?;
        let (part, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        contents = rest;
        Some(part.to_vec())
    });
    parts.collect()
}

/// The inverse of [`split_parts`].
pub fn join_parts(parts: &[Vec<u8>]) -> Vec<u8> {
    parts.iter().flat_map(|part| [&(part.len() as u32).to_le_bytes(), &part[..]].concat()).collect()
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_fuzz_ten_thousand_level_files() {
    fuzz_levels(10_000);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_fuzz_three_thousand_records() {
    fuzz_records(1, 500);
    fuzz_records(2, 2500);
}

#[test]
#[ignore = "takes minutes"]
fn fuzz_a_million_level_files() {
    fuzz_levels(1_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn fuzz_half_a_million_records() {
    fuzz_records(1, 100_000);
    fuzz_records(2, 400_000);
}

#[test]
fn fuzz_a_few_hundred_of_each_format() {
    fuzz_codes(300);
    fuzz_levels(1000);
    fuzz_records(1, 100);
    fuzz_records(2, 300);
}
