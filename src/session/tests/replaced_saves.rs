//! Starting a new game never loses an old one.

use super::*;
use crate::game::voyage::VoyageSetup;
use crate::level::builtin;
use crate::store::SaveTicket;
use crate::store::disk::memory::Failure;

fn play_voyage(memory: &Memory, seed: u64) -> Session {
    let mut session = launch(memory);
    session.start(NewGame::voyage(seed, &VoyageSetup::shared(true)));
    session.request(Request::Choose(Choice::Card(0)));
    session.idle(1);
    session
}

#[test]
fn the_last_five_replaced_saves_can_be_continued() {
    let memory = with_wall();
    let mut hashes: Vec<_> =
        (1..=7).map(|steps| launch(&memory).play("/wall.toml").rally(steps).quit()).collect();
    hashes.reverse();
    assert_eq!(saved_hashes(&memory), hashes[..6]);

    let mut session = launch(&memory);
    let saves = session.profile.saves();
    let is_replaced: Vec<_> = saves.iter().map(|save| save.is_replaced).collect();
    assert_eq!(is_replaced, [false, true, true, true, true, true]);
    assert!(session.try_continue(&saves[5]));
    let restored = session.rally(1).quit();
    assert_eq!(saved_hashes(&memory), [&[restored], &hashes[..5]].concat());
}

#[test]
fn dropping_an_old_voyage_save_records_its_result_and_never_drops_the_best_voyage() {
    let memory = Memory::default();
    let mut best = play_voyage(&memory, 1);
    let best_hash = best.score_a_brick().rally(seconds(20)).quit();
    memory.put("/data/settings.toml", "name = 'Ann'");
    let mut dropped = play_voyage(&memory, 2);
    dropped.score_a_brick().quit();
    assert!(dropped.game().score() < best.game().score());
    memory.put("/data/settings.toml", "name = 'Bob'");
    for seed in 3..=8 {
        assert!(launch(&memory).profile.store.logbook().history.is_empty());
        play_voyage(&memory, seed).rally(2).quit();
    }

    assert_eq!(saved_hashes(&memory)[6..], [best_hash]);
    let store = launch(&memory).profile.store;
    let seeds: Vec<_> = store.logbook().history.iter().map(|voyage| voyage.seed).collect();
    assert_eq!(seeds, [2]);
    let [entry] = &store.scores().tables[0].entries[..] else { panic!("one score is entered") };
    assert_eq!(entry.name, "Ann");
    assert_eq!(
        Playback::verify(store.replay_of(entry).unwrap()).unwrap().hash(),
        dropped.game().hash()
    );
}

#[test]
fn a_save_is_not_dropped_until_its_score_is_on_disk() {
    let full = with_wall();
    let oldest_hash = launch(&full).play("/wall.toml").score_a_brick().quit();
    for steps in 1..=5 {
        launch(&full).play("/wall.toml").score_a_brick().rally(steps).quit();
    }
    let open = |memory: &Memory| Store::open(memory.disk(), Folders::new(Some(DATA.as_ref())));
    let saves = |store: &Store| Vec::from_iter(store.saves().list().into_iter().flatten());
    let oldest_save = saves(&open(&full)).pop().unwrap();
    let newest = saved_games(&full).remove(0);
    let save_another = |memory: &Memory| {
        _ = open(memory).save_game_now(&SaveTicket::for_new_game(), &newest);
    };
    let healthy = full.restarted();
    save_another(&healthy);
    let operations = healthy.operations();
    assert!(!saves(&open(&healthy)).contains(&oldest_save));
    for at in 0..operations {
        let memory = full.restarted();
        memory.fail_after(at, Failure::Crash);
        save_another(&memory);
        let store = open(&memory.restarted());
        let is_entered = store.scores().find_by_replay_id(oldest_hash).is_some();
        assert!(is_entered || saves(&store).contains(&oldest_save), "at {at}");
    }
}

#[test]
fn each_pick_of_a_voyage_is_saved_at_once() {
    let memory = Memory::default();
    let mut session = play_voyage(&memory, 1);
    session.autoplay(Skill::Full).request(Request::Choose(Choice::Card(1)));
    session.idle(1).profile.store.wait_for_writes();
    let picks = |game: &Game| game.voyage().unwrap().picks().count();
    assert_eq!(picks(&saved_games(&memory)[0].runs[0].game), 2);
}

#[test]
fn saving_on_request_reports_a_full_disk_and_saves_a_game_that_was_never_served() {
    let memory = with_wall();
    let earlier = launch(&memory).play("/wall.toml").rally(9).quit();
    let mut session = launch(&memory);
    session.play("/wall.toml").save_now().unwrap();
    assert_eq!(saved_hashes(&memory), [session.game().hash(), earlier]);

    memory.fail_after(0, Failure::DiskFull);
    assert!(session.rally(9).save_now().is_err());
    assert!(!session.save_before_leaving());
}

#[test]
fn a_pasted_set_is_saved_as_it_is_played_and_is_kept_when_the_player_saves() {
    let memory = Memory::default();
    let set = level::LevelSet::from(builtin::campaign().levels.remove(3));
    let set = level::LevelSet { title: "From Bo".into(), ..set };
    let mut session = launch(&memory);
    session.start(NewGame::pasted(&set));
    session.rally(99).pause();
    session.profile.store.wait_for_writes();
    assert_eq!(saved_hashes(&memory), [session.game().hash()]);
    assert_eq!(memory.get("/data/levels/From Bo.toml"), None);

    session.save_now().unwrap();
    let kept = session.game_in("/data/levels/From Bo.toml");
    assert_eq!(kept.identify(&mut session.profile.store), session.setup().set);
}
