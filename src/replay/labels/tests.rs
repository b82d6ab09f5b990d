use std::fs;

use strum::VariantArray;

use super::*;
use crate::date::Date;
use crate::game::voyage::{Stat, Unlocks};
use crate::game::{Input, Phase, Steer};
use crate::level::builtin;
use crate::platform::folders::Folders;
use crate::replay::{Run, Setup};
use crate::store::Saves;
use crate::store::disk::Disk;

const SEED: u64 = 20270105;

fn load_record(path: &str) -> Record {
    Record::load(&Disk::real(), path.as_ref()).unwrap()
}

/// Returns a record with two levels of the mode's own set, starting at index `first`.
fn new_record(mode: Mode, difficulty: Difficulty, first: usize) -> Record {
    let set = mode.levels(SEED);
    let setup = Setup::new(mode, difficulty, &set.title, first, SEED);
    Run::new(setup, set.levels[first..first + 2].into()).record()
}

fn new_voyage_record(choices: &VoyageSetup) -> Record {
    let (set, voyage_config) = voyage::generate(SEED, choices);
    let setup = Setup::new(Mode::Voyage, Difficulty::Normal, &set.title, 0, SEED);
    let setup =
        Setup { voyage_config: Some(voyage_config.into()), ..setup.with_moves(choices.moves) };
    Run::new(setup, set.levels.into()).record()
}

fn with_changed_setup(record: &Record, change: impl Fn(&mut Setup)) -> Record {
    let mut record = record.clone();
    change(&mut record.setup);
    record
}

fn change_voyage_config(setup: &mut Setup, change: impl Fn(&mut VoyageConfig)) {
    change(std::sync::Arc::make_mut(setup.voyage_config.as_mut().unwrap()));
}

#[track_caller]
fn assert_confirmed(record: &Record, set: SetOrigin) {
    let Setup { mode, difficulty, .. } = record.setup;
    let expected = Labels { difficulty: Some(difficulty), mode: Some(mode), set };
    assert_eq!(
        record.labels(),
        expected,
        "{mode:?}, on {} from level {}. If its rules or levels are new, add them to `assets/released`.",
        record.setup.set,
        record.setup.first_level
    );
}

/// The stored voyages are from an earlier version of the content, which this build cannot generate.
fn origin_of_stored(record: &Record) -> SetOrigin {
    if record.setup.voyage_config.is_some() { SetOrigin::Unconfirmed } else { SetOrigin::BuiltIn }
}

#[test]
fn every_stored_record_keeps_its_labels() {
    let folders = [
        "v1",
        "v1/replays",
        "v1/rules",
        "v2/data/bests",
        "v2/data/kept",
        "v2/data/replays",
        "v2/rules",
    ];
    let files =
        folders.iter().flat_map(|folder| fs::read_dir(format!("tests/stored/{folder}")).unwrap());
    let paths = files.map(|file| file.unwrap().path().display().to_string());
    let records: Vec<_> =
        paths.filter(|path| path.ends_with(".carom")).map(|path| load_record(&path)).collect();
    assert_eq!(records.len(), 27);
    for record in records {
        let is_own = ["Sample", "Échantillon", "Toys"].contains(&record.setup.set.as_str());
        assert_confirmed(
            &record,
            if is_own { SetOrigin::Custom } else { origin_of_stored(&record) },
        );
    }
    assert_confirmed(&load_record("tests/records/old-daily.carom"), SetOrigin::BuiltIn);
}

#[test]
fn every_stored_save_and_code_keeps_its_labels() {
    let mut records = Vec::new();
    for folder in ["tests/stored/v1", "tests/stored/v2/data"] {
        let saves = Saves::new(Disk::real(), &Folders::new(Some(folder.as_ref())));
        for save in saves.list() {
            let (game, _) = crate::task::finish(saves.load(&save.unwrap())).unwrap();
            records.extend(game.runs.into_iter().map(|run| run.record));
        }
    }
    records.push(load_record("tests/stored/v2/codes/challenge.txt"));
    assert_eq!(records.len(), 5);
    for record in records {
        assert_confirmed(&record, origin_of_stored(&record));
    }
}

#[test]
fn a_new_run_of_every_mode_keeps_its_labels_with_and_without_moves() {
    for &mode in Mode::VARIANTS.iter().filter(|&&mode| mode != Mode::Voyage) {
        let record = new_record(mode, Difficulty::Hard, 0);
        assert_confirmed(&record, SetOrigin::BuiltIn);
        let without_moves =
            with_changed_setup(&record, |setup| setup.rules = setup.rules.without_moves());
        assert_confirmed(&without_moves, SetOrigin::BuiltIn);
    }
}

#[test]
fn a_difficulty_is_confirmed_only_with_its_own_rules() {
    for &played in Difficulty::VARIANTS {
        let record = new_record(Mode::Campaign, played, 0);
        for &label in Difficulty::VARIANTS {
            let labels = with_changed_setup(&record, |setup| setup.difficulty = label).labels();
            assert_eq!(labels.difficulty, (label == played).then_some(label));
            assert_eq!(labels.mode, Some(Mode::Campaign));
        }
    }
    let classic = new_record(Mode::Classic, Difficulty::Normal, 0);
    assert_eq!(
        with_changed_setup(&classic, |setup| setup.difficulty = Difficulty::Hard)
            .confirmed_difficulty(),
        None
    );
}

#[test]
fn any_change_to_the_rules_makes_them_custom() {
    let changes: [fn(&mut Setup); 7] = [
        |setup| setup.rules.lives += 1,
        |setup| setup.rules.paddle_width += 1,
        |setup| setup.rules.net = 600,
        |setup| setup.rules.players = 2,
        |setup| setup.rules.moves = None,
        |setup| setup.rules.moves.as_mut().unwrap().smash.power += 1,
        |setup| setup.voyage_config = Some(VoyageConfig::default().into()),
    ];
    let record = new_record(Mode::Campaign, Difficulty::Hard, 3);
    for (index, change) in changes.into_iter().enumerate() {
        let labels = with_changed_setup(&record, change).labels();
        assert_eq!(labels.difficulty, None, "change {index}");
        assert_eq!(labels.mode, None, "change {index}");
    }
}

#[test]
fn a_campaign_run_is_not_confirmed_as_any_other_mode() {
    let record = new_record(Mode::Campaign, Difficulty::Normal, 0);
    for &mode in Mode::VARIANTS {
        let labels = with_changed_setup(&record, |setup| setup.mode = mode).labels();
        assert_eq!(labels.mode, (mode == Mode::Campaign).then_some(mode));
    }
}

#[test]
fn a_built_in_set_is_confirmed_only_at_its_own_title_and_level_numbers() {
    let changes: [fn(&mut Setup); 6] = [
        |setup| setup.first_level += 1,
        |setup| setup.first_level = 5000,
        |setup| setup.rounds = vec![0],
        |setup| setup.set = "Swarm".into(),
        |setup| setup.set = "Daily 2027-01-06".into(),
        |setup| setup.set = "Voyage of 2027-01-05".into(),
    ];
    for mode in [Mode::Campaign, Mode::Endless, Mode::Daily] {
        let record = new_record(mode, Difficulty::Normal, 2);
        for (index, change) in changes.into_iter().enumerate() {
            assert_eq!(
                with_changed_setup(&record, change).labels().set,
                SetOrigin::Unconfirmed,
                "{mode} {index}"
            );
        }
        assert_eq!(
            with_changed_setup(&record, |setup| setup.set = "Daily bread".into()).labels().set,
            SetOrigin::Custom
        );

        let mut levels = [0, 1].map(|index| record.levels.level(index));
        levels[1].net += 60;
        assert_eq!(Record { levels: levels.into(), ..record }.labels().set, SetOrigin::Unconfirmed);
    }
}

#[test]
fn the_campaign_with_bonus_rounds_and_a_single_bonus_round_are_both_confirmed() {
    let (levels, rounds) = builtin::with_bonus_rounds(&builtin::campaign().levels, 3);
    let setup =
        Setup { rounds, ..Setup::new(Mode::Campaign, Difficulty::Normal, "Campaign", 3, 1) };
    let record = Run::new(setup.clone(), levels[..].into()).record();
    assert_confirmed(&record, SetOrigin::BuiltIn);
    assert_eq!(
        with_changed_setup(&record, |setup| setup.rounds.clear()).labels().set,
        SetOrigin::Unconfirmed
    );

    let round = setup.rounds[0] as usize;
    let alone = Setup { rounds: Vec::new(), ..setup.starting_at(round) };
    assert_confirmed(&Run::new(alone, levels[round..=round].into()).record(), SetOrigin::BuiltIn);
}

#[test]
fn an_extracted_level_keeps_its_labels_though_its_seed_and_lives_differ() {
    let mut run = Run::new(
        Setup::new(Mode::Endless, Difficulty::Kids, "Endless", 0, SEED),
        Mode::Endless.levels(SEED).levels[..2].into(),
    );
    // The paddle stays at the wall until a life is lost, and then follows the lowest ball.
    while run.game().level_index() == 0 {
        let game = run.game();
        assert_ne!(game.phase(), Phase::Over);
        let lowest = game.all_balls().map(|ball| ball.rect).max_by_key(|ball| ball.y);
        let ball_to_follow = lowest.filter(|_| game.lives() < run.setup().rules.lives);
        let steer = ball_to_follow.map_or(Steer::Left, |ball| Steer::point_at(ball.x));
        run.step(&[Input { steer, fire: game.steps().is_multiple_of(60), ..Input::default() }]);
    }
    let extracted = run.record().extract_level(run.game());
    assert_ne!(extracted.setup.seed, SEED);
    assert_ne!(extracted.setup.rules.lives, run.setup().rules.lives);
    assert_confirmed(&Record::from_code(extracted.to_code()).unwrap(), SetOrigin::BuiltIn);
    assert_confirmed(&extracted.extract_level(&extracted.new_game()), SetOrigin::BuiltIn);
    let as_first_level = with_changed_setup(&extracted, |setup| setup.first_level = 0);
    assert_eq!(as_first_level.confirmed_difficulty(), None);
}

#[test]
fn a_voyage_is_confirmed_whatever_its_player_had_unlocked_or_chosen() {
    let mut choices = VoyageSetup::shared(false);
    choices.options.is_shared = false;
    choices.options.tier = 2;
    choices.options.paddle = "anvil".into();
    choices.unlocks = Unlocks { entries: 0b1011_0110, tiers: 2 };
    let record = new_voyage_record(&choices);
    assert_confirmed(&record, SetOrigin::BuiltIn);
    let for_two = with_changed_setup(&record, |setup| {
        setup.rules.players = 2;
        setup.set = voyage::TITLE_FOR_TWO.into();
    });
    assert_confirmed(&for_two, SetOrigin::BuiltIn);

    let changes: [fn(&mut Setup); 5] = [
        |setup| setup.seed += 1,
        |setup| setup.set = "Voyage of 2027-01-05".into(),
        |setup| change_voyage_config(setup, |voyage_config| voyage_config.options.tier = 4),
        |setup| change_voyage_config(setup, |voyage_config| voyage_config.options.is_daily = true),
        |setup| {
            change_voyage_config(setup, |voyage_config| {
                voyage_config.upgrades[0].stats = vec![(Stat::Lives, 9)]
            })
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(
            with_changed_setup(&record, change).labels().set,
            SetOrigin::Unconfirmed,
            "change {index}"
        );
    }
}

#[test]
fn the_daily_is_confirmed_only_with_its_fixed_options() {
    let daily = VoyageSetup::daily(Date(SEED));
    let record = new_voyage_record(&daily);
    assert_confirmed(&record, SetOrigin::BuiltIn);

    let mut at_a_higher_tier = daily.clone();
    at_a_higher_tier.options.tier = 1;
    let others = [
        new_voyage_record(&at_a_higher_tier),
        new_voyage_record(&VoyageSetup { moves: false, ..daily.clone() }),
        new_voyage_record(&VoyageSetup { unlocks: Unlocks::default(), ..daily }),
        with_changed_setup(&record, |setup| setup.rules.players = 2),
        with_changed_setup(&record, |setup| {
            setup.difficulty = Difficulty::Kids;
            setup.rules = Rules::new(Mode::Voyage, Difficulty::Kids);
        }),
    ];
    for (index, other) in others.iter().enumerate() {
        assert_eq!(other.labels().set, SetOrigin::Unconfirmed, "{index}");
    }
}
