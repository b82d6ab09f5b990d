//! Every sample file in `tests/stored/v2` still loads.

use std::path::PathBuf;

use super::*;
use crate::level::Palette;
use crate::level::theme::Theme;
use crate::replay::Shared;

const STORED: &str = "tests/stored/v2";

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub(super) fn with_version_2() -> Memory {
    with_files_of(STORED)
}

/// Returns a disk whose root has the contents of `folder`.
pub(super) fn with_files_of(folder: &str) -> Memory {
    let memory = Memory::default();
    for path in files_under(folder.as_ref()) {
        let destination = Path::new("/").join(path.strip_prefix(folder).unwrap());
        memory.put(destination, fs::read(&path).unwrap());
    }
    memory
}

pub(super) fn score_of(record: Record) -> u64 {
    Playback::verify(record).unwrap().score()
}

#[test]
fn settings_scores_progress_the_logbook_a_draft_and_a_theme_load() {
    let mut session = launch(&with_version_2());
    let settings = session.settings();
    assert_eq!(settings.name, "Zoë");
    assert_eq!(settings.language.0.unwrap().code(), "de");
    assert_eq!(session.points_on_tables(), [[64_910], [108_430]]);
    for entry in session.profile.store.scores().tables.iter().flat_map(|table| &table.entries) {
        assert_eq!(score_of(session.profile.store.replay_of(entry).unwrap()), entry.score);
    }

    let campaign = LibrarySet::campaign(&mut session.profile);
    let best = campaign.bests(0, &session.profile).unwrap().score;
    assert_eq!(campaign.furthest_unlocked_level(), 1);
    assert_eq!(best.steps, 4452);
    assert_eq!(score_of(session.profile.store.replay_of_clear(&best).unwrap()), 64_910);

    let logbook = session.profile.store.logbook();
    assert_eq!(logbook.history[0].upgrades, ["hatchery"]);
    assert!(logbook.discovered.contains("hatchery"));
    assert_eq!(logbook.experience, logbook.history[0].levels + 1);
    assert_eq!(logbook.achievements.len(), 5);
    assert_eq!(logbook.lifetime.bricks, 1016);
    let draft = session.profile.store.claim_draft().1.unwrap();
    assert_eq!(level::read(&draft.text).unwrap().levels[0].bricks().count(), 1);
    session.profile.reload_themes();
    assert_eq!(session.theme().colours.sky_top, 0x201040);
    assert_eq!(session.theme().frame, Theme::built_in(Palette::Grove).frame);
    assert_eq!(session.errors(), [""; 0]);
}

#[test]
fn a_voyage_and_a_two_player_game_continue_from_their_saves() {
    let mut hashes = saved_hashes(&with_version_2());
    hashes.sort();
    assert_eq!(hashes, [0x255f693437217bb8, 0x7165e5c0dfba2266]);
}

#[test]
fn a_saved_voyage_continues_under_version_2_rules() {
    let games =
        saved_games(&with_version_2()).into_iter().map(|mut saved| saved.runs.remove(0).game);
    let mut game = games.into_iter().find(|game| game.voyage().is_some()).unwrap();
    let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
    let stage = game.stage();
    while game.stage() == stage {
        game.step(&[player.input(&game)]);
    }
    assert!(game.clock().is_some());
    assert!(!game.has_descent());
    assert_eq!(game.voyage().unwrap().coins(), 0);
}

#[test]
fn a_record_of_each_mode_replays_bit_for_bit() {
    let mut records = files_under(&Path::new(STORED).join("rules"));
    records.sort();
    let scores =
        records.iter().map(|path| score_of(Record::from_bytes(&fs::read(path).unwrap()).unwrap()));
    assert_eq!(
        Vec::from_iter(scores),
        [
            133_510, 284_990, 488_620, 305_430, 420_660, 136_650, 448, 127_820, 65_940, 271_500,
            36_600, 15_490, 43_867_860
        ]
    );
}

#[test]
fn a_set_and_each_kind_of_code_open() {
    let disk = with_version_2().disk();
    let open = |path: &str| disk.load_shared(path.as_ref()).unwrap().shared;
    assert_eq!(open("/codes/set.txt"), open("/data/levels/toys.toml"));
    let Shared::Replay(challenge) = open("/codes/challenge.txt") else { panic!("no replay") };
    assert_eq!(score_of(*challenge), 64_910);
}

#[test]
fn an_old_voyage_code_gives_the_same_voyage_or_a_warning() {
    let memory = with_version_2();
    let opened = memory.disk().load_shared("/codes/voyage.txt".as_ref()).unwrap();
    let Shared::Voyage(code) = opened.shared else { panic!("no voyage") };
    let mut session = launch(&memory);
    session.start(NewGame::from_voyage_code(&code, session.settings()));
    assert_eq!(session.setup().seed, 20270105);

    // This record was made from the same code, by the release that wrote the code.
    let original =
        Record::from_bytes(&fs::read("tests/records/voyage-20270105.carom").unwrap()).unwrap();
    let is_same = session.setup().voyage_config == original.setup.voyage_config
        && *session.game().levels() == original.levels;
    assert_eq!(is_same, opened.warnings.is_empty());
}
