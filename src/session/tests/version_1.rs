//! Every file that the first release stored still loads. Never change `tests/stored/v1`.

use super::*;
use crate::game::{Rules, Version};
use crate::level::{Bonus, Brick, Topic};
use crate::store::{SetFingerprint, Stars};

#[test]
fn settings_scores_replays_and_drafts_load() {
    let memory = with_version_1();
    let mut session = launch(&memory);
    assert_eq!(session.settings().name, "Zoë");
    assert_eq!(session.settings().music.get(), 60);
    let entry = &session.profile.store.scores().tables[0].entries[0];
    let replayed = Playback::verify(session.profile.store.replay_of(entry).unwrap()).unwrap();
    assert_eq!(entry.name, "Zoë");
    assert_eq!(replayed.score(), entry.score);
    let draft = session.profile.store.claim_draft().1.unwrap();
    assert_eq!(level::read(&draft.text).unwrap().levels[0].bricks().count(), 1);

    session.change_settings(|settings| settings.music.adjust(1));
    assert_eq!(session.errors(), [""; 0]);
    let before = fs::read_to_string("tests/stored/v1/settings.toml").unwrap();
    assert_eq!(
        memory.get("/data/settings.toml").unwrap(),
        before.replace("= 60", "= 70").as_bytes()
    );
}

#[test]
fn old_stars_and_scores_are_matched_by_set_title_and_then_follow_reordered_levels() {
    let memory = with_version_1();
    let levels = [("One", "rr"), ("Two", "..gg")];
    for (order, expected) in [([0, 1], [Some([true; 3]), None]), ([1, 0], [None, Some([true; 3])])]
    {
        let text = set_text("Sample", &order.map(|index| levels[index]));
        memory.put("/sample.toml", text.clone());
        let mut session = launch(&memory);
        let setup = session.play("/sample.toml").setup().clone();
        let fingerprint = SetFingerprint::of(&level::read(&text).unwrap(), None);
        let stars = session.profile.store.progress().stars(Some(&setup.set), &fingerprint);
        let stars: Vec<_> = stars.into_iter().map(|stars| stars.map(Stars::all)).collect();
        assert_eq!(stars, expected);
        let old =
            Setup { rules: Rules { version: Version::FIRST, ..setup.rules }, ..setup.clone() };
        assert_eq!(
            [&old, &setup].map(|setup| session.profile.store.scores().best(setup)),
            [Some(7000), None]
        );
    }
}

#[test]
fn the_campaign_continues_from_the_level_reached() {
    let memory = Memory::default();
    let stars = r#"{ "no_life_lost": true, "under_par": false }"#;
    let progress = format!(
        r#"{{ "version": 1, "sets": {{ "Campaign": {{ "1": {stars}, "2": {stars} }} }}, "explained": [] }}"#
    );
    memory.put("/data/progress.json", progress);
    for _launch in 0..2 {
        assert_eq!(
            launch(&memory).profile.new_game_of_mode(Mode::Campaign).levels.level(0).title,
            "Moon Jellies"
        );
    }
}

#[test]
fn tips_that_were_shown_are_not_shown_again() {
    const NAMES: &str = "Tough brick,Healing brick,Hidden brick,Bomb,Seed,Shield,Core,Gate,Stone,\
        Prism,Steel,Points,Wider,Narrower,Extra life,Extra ball,Joker,More time,Reset,Mystery,\
        Double,Triple,Strike,Gold rush,Sticky,Energy ball,Explosive ball,Weak ball,Floor,Gun,\
        Slow ball,Fast ball,Frozen,Darkness,Chaos,Ghost,Magnet,Jinx";
    let memory = Memory::default();
    let names: Vec<_> = NAMES.split(',').collect();
    memory.put(
        "/data/progress.json",
        format!(r#"{{ "version": 1, "sets": {{}}, "explained": {names:?} }}"#),
    );
    let session = launch(&memory);
    let bricks = "2X?*+UO^%@#".chars().filter_map(Brick::from_symbol).map(Topic::Brick);
    let bonuses =
        "0g+lbsm*wp<}j&!-W>fdc~{?DTS".chars().filter_map(Bonus::from_symbol).map(Topic::Bonus);
    let explained = bricks
        .chain(bonuses)
        .filter(|&topic| session.profile.store.progress().is_explained(topic.id()));
    assert_eq!(explained.count(), names.len());
}

#[test]
fn the_old_save_continues_under_version_1_rules_and_moves_to_a_folder() {
    let memory = with_version_1();
    let old = saved_games(&memory).remove(0);
    assert_eq!(old.runs.len(), 2);
    assert!(old.runs[0].game.score() > 0);

    let mut session = launch(&memory);
    assert_eq!([session.continue_latest().quit()], saved_hashes(&memory)[..]);
    assert_eq!(memory.get("/data/game.save"), None);
    let moved = saved_games(&memory).remove(0);
    assert_eq!(moved.turn, old.turn);
    assert!(moved.runs.iter().zip(&old.runs).all(|(new, old)| new.record == old.record));

    launch(&memory).continue_latest().rally(seconds(9)).quit();
    let runs = saved_games(&memory).remove(0).runs;
    assert!(runs.iter().all(|run| run.game.rules().version == Version::FIRST));
}

#[test]
fn playing_something_else_leaves_the_old_save_where_it_is() {
    let memory = with_version_1();
    let old = saved_hashes(&memory)[0];
    let new = launch(&memory).play("/wall.toml").rally(9).quit();
    assert_eq!(saved_hashes(&memory), [new, old]);
}
