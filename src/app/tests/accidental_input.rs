//! A clumsy player visits every screen, and loses no save, draft or set.
//!
//! On each screen they double-click every line, press and hold the keys that choose things,
//! and press Enter with the pointer resting on a line. Then they quit at once.

use std::collections::BTreeSet;
use std::path::Path;

use super::sharing::BOMB_ROW_SET;
use super::*;
use crate::game::Mode;
use crate::game::voyage::VoyageSetup;
use crate::level;
use crate::level::builtin;
use crate::replay::{Computer, Person, SetId, Shared};
use crate::session::NewGame;
use crate::store::{Draft, KeptFileKind};
use crate::task::finish;

const DRAFT_TITLE: &str = "Unsaved masterpiece";
const SETS: [(&str, &str); 2] =
    [("/data/levels/wall.toml", WALL), ("/data/levels/fuse.toml", BOMB_ROW_SET)];
const BACKUP: &str = "/mine.carom-backup";
/// The answers with which a player gives something up on purpose.
const DELIBERATE_ANSWERS: [&str; 4] = ["End it", "Delete", "Discard it", "Discard them"];
const KEYS: [KeyCode; 6] =
    [KeyCode::Enter, KeyCode::Space, KeyCode::Escape, KeyCode::Backspace, KeyCode::P, KeyCode::Up];

/// The input that leads from the title screen to one other screen.
type Route = fn(&mut Tester) -> &mut Tester;

/// Screens that are shown only while a task runs. Other routes pass through them.
const PASSING_SCREENS: [&str; 2] = ["LoadingScreen", "GifExport"];

const MENU_ROUTES: [Route; 20] = [
    |tester| tester,
    |tester| tester.click("Create").wait_for_text("Great Wall"),
    |tester| tester.click("Create").click("Great Wall"),
    |tester| tester.click("Arcade"),
    |tester| tester.click("Saved games"),
    |tester| tester.click("Campaign"),
    |tester| {
        tester.click("Arcade").click("Level sets").wait_for_text("Great Wall").type_in("gateh")
    },
    |tester| tester.click("Records"),
    |tester| tester.click("Records").click("Replays"),
    |tester| tester.click("Voyage").click("Logbook"),
    |tester| tester.click("Help"),
    |tester| tester.click("Settings").click("Backup"),
    |tester| tester.click("Settings").click("Backup").click("Import a backup…"),
    |tester| tester.send([WindowEvent::Dropped(BACKUP.into())]),
    |tester| tester.click("Voyage"),
    |tester| tester.click("Settings"),
    |tester| tester.click("Settings").click("Controls").click("Keys"),
    |tester| {
        tester.click("Settings").click("Controls").click("Keys").click("Pause").press(KeyCode::M)
    },
    |tester| tester.click("Two players"),
    |tester| tester.click("Two players").click("Versus"),
];

const GAME_ROUTES: [Route; 13] = [
    |tester| {
        tester.click("Two players").click("Co-op campaign").press(KeyCode::S).press(KeyCode::Down)
    },
    |tester| tester.click("Continue").click("Resume"),
    |tester| tester.click("Continue").wait_for_text("Paused"),
    |tester| tester.click("Continue").click("More").click("End this game"),
    |tester| tester.opens_saved("Voyage").wait_for_text("Pick an upgrade"),
    |tester| tester.opens_saved("Voyage").wait_for_text("Pick an upgrade").press(KeyCode::Tab),
    |tester| tester.starts_daily().press(KeyCode::P).ends_game(),
    |tester| {
        tester.starts_daily().app.session.start(NewGame::voyage_of_one_stage());
        tester.clears().wait_for_text("You have won")
    },
    |tester| tester.click("Arcade").click("Swarm").press(KeyCode::P).ends_game(),
    |tester| {
        let rivals = [Person::default(), Person::Computer(Computer::Rookie)];
        let game = NewGame::new(Mode::Versus, &builtin::arenas(), 0, None).for_two(rivals);
        tester.click("Arcade").click("Swarm").app.session.start(game);
        tester.press(KeyCode::P).ends_game()
    },
    |tester| {
        let story = BOMB_ROW_SET.replace("title = 'Touchpaper'", "ending = 'The fuse has burnt.'");
        tester
            .paste(&story)
            .click("Play")
            .press(KeyCode::Space)
            .wait_for_text("Continue")
            .press(KeyCode::Enter)
    },
    |tester| {
        tester
            .click("Records")
            .click("Replays")
            .click("Mine")
            .click("Watch or share")
            .wait_for_text("Verified")
    },
    |tester| tester.click("Records").wait_until_ready().press(KeyCode::Enter),
];

const EDITOR_ROUTES: [Route; 4] = [
    |tester| tester.paste(&Shared::Levels(level::read(WALL).unwrap()).to_text().unwrap()),
    |tester| tester.opens_editor().wait_for_text("Recover it"),
    |tester| tester.opens_editor().click("Recover it"),
    |tester| tester.opens_editor().click("Recover it").closes_editor(),
];

impl Tester {
    fn opens_saved(&mut self, name: &str) -> &mut Tester {
        self.click("Saved games").click(name).click("Continue")
    }

    /// Restarts the game on other files. The canvas is kept, so that its pictures need not be painted again.
    fn restart(&mut self, memory: &Memory) -> &mut Tester {
        // A click in Settings may have changed the language of this thread.
        crate::app::set_language(Default::default());
        let mut fresh = Tester::at_title(memory);
        std::mem::swap(&mut fresh.app.ui.canvas, &mut self.app.ui.canvas);
        *self = fresh;
        self.send([])
    }
}

/// Returns the files of a player with two sets, a draft, a score, a kept replay, a backup and three
/// saved games.
fn player_files() -> Memory {
    let memory = Memory::default();
    for (path, text) in SETS {
        memory.put(path, text);
    }
    let mut tester = Tester::at_title(&memory);
    tester
        .send([WindowEvent::Dropped(SETS[0].0.into())])
        .scores_a_brick()
        .press(KeyCode::P)
        .ends_game();
    let replay = tester.press(KeyCode::Enter).app.session.record().unwrap();
    tester
        .click("Retry this level")
        .app
        .session
        .start(NewGame::voyage(1, &VoyageSetup::shared(true)));
    tester
        .clears()
        .wait_for_text("Pick an upgrade")
        .wait_until_ready()
        .press(KeyCode::Escape)
        .click("Save and leave");
    tester.starts_campaign().scores_a_brick().press(KeyCode::P);

    let session = &mut tester.app.session;
    let store = session.profile.store();
    store.keep(KeptFileKind::Replay, "Mine", &replay.to_bytes()).unwrap();
    let text = WALL.replace("Great Wall", DRAFT_TITLE);
    store.save_draft(&store.claim_draft().0, || Some(Draft { path: None, on_disk: None, text }));
    session.backup().unwrap().save(&memory.disk(), BACKUP.as_ref()).unwrap();
    tester.quit();
    memory
}

/// Returns the set and seed of each saved game, which identify it however much further it is played.
fn saved_games(memory: &Memory) -> BTreeSet<(SetId, u64)> {
    let store = Store::open(memory.disk(), Folders::new(Some("/data".as_ref())));
    let saves = store.saves();
    let identify = |save: Result<_, _>| {
        let (game, _) = finish(saves.load(&save.unwrap())).unwrap();
        let setup = &game.runs[0].record.setup;
        (setup.set.clone(), setup.seed)
    };
    saves.list().into_iter().map(identify).collect()
}

/// Returns the first kind of data that is missing from `memory`, if any is.
fn first_loss(memory: &Memory, games: &BTreeSet<(SetId, u64)>) -> Option<&'static str> {
    let holds_draft =
        |path: &Path| String::from_utf8_lossy(&memory.get(path).unwrap()).contains(DRAFT_TITLE);
    if !saved_games(memory).is_superset(games) {
        Some("a save")
    } else if SETS.iter().any(|&(path, text)| memory.get(path) != Some(text.into())) {
        Some("a set")
    } else if !memory.paths().iter().any(|path| holds_draft(path)) {
        Some("the draft")
    } else {
        None
    }
}

#[derive(Debug)]
enum Mistake {
    DoubleClick(Vec2),
    /// The pointer lands here as the screen appears, and Enter is pressed twice.
    RestingPointer(Vec2),
    DoublePress(KeyCode),
    Hold(KeyCode),
}

impl Mistake {
    fn perform(&self, tester: &mut Tester) {
        _ = match *self {
            Mistake::DoubleClick(at) => tester.wait_until_ready().double_clicks_at(at),
            Mistake::RestingPointer(at) => {
                tester.app.ui.input.rest_pointer();
                tester
                    .send([WindowEvent::PointerMoved(at)])
                    .wait_until_ready()
                    .press(KeyCode::Enter)
                    .press(KeyCode::Enter)
            }
            Mistake::DoublePress(key) => tester.wait_until_ready().press(key).press(key),
            Mistake::Hold(key) => tester.wait_until_ready().holds(key),
        };
    }
}

/// Returns every mistake that is possible on the current screen.
fn mistakes_on(tester: &Tester) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    let mut places: Vec<Vec2> = Vec::new();
    for (line, area) in tester.app.ui.canvas.lines.iter().filter(|(line, _)| !line.is_empty()) {
        let at = area.center();
        let is_deliberate = DELIBERATE_ANSWERS.contains(&line.as_str());
        if is_deliberate || line == "End this game" {
            mistakes.push(Mistake::RestingPointer(at));
        }
        // Words that are this close together are on one button.
        let is_near = |other: &Vec2| (*other - at).abs().cmplt(vec2(60.0, 12.0)).all();
        if !is_deliberate && !places.iter().any(is_near) {
            places.push(at);
        }
    }
    if let Some(&last) = places.last() {
        mistakes.push(Mistake::RestingPointer(last));
    }
    mistakes.extend(places.into_iter().map(Mistake::DoubleClick));
    mistakes.extend(KEYS.map(Mistake::DoublePress));
    mistakes.extend(KEYS.map(Mistake::Hold));
    mistakes
}

/// Makes every `stride`-th mistake on the screen that each route leads to. Returns the names of those
/// screens.
fn assert_no_mistake_loses_data(routes: &[Route], stride: usize) -> BTreeSet<String> {
    let mut visited = BTreeSet::new();
    let start = player_files();
    let games = saved_games(&start);
    assert_eq!(games.len(), 3);
    let mut tester = Tester::at_title(&start.restarted());
    for route in routes {
        let mistakes = mistakes_on(route(tester.restart(&start.restarted())).wait_until_ready());
        let screen = tester.app.screens.top_type_name();
        visited.extend(screen.map(String::from));
        for mistake in mistakes.into_iter().step_by(stride) {
            let memory = start.restarted();
            mistake.perform(route(tester.restart(&memory)));
            tester.until(|tester| !tester.app.screens.is_working()).app.close();
            assert_eq!(first_loss(&memory.restarted(), &games), None, "{mistake:?} on {screen:?}");
        }
    }
    visited
}

#[test]
fn a_sample_of_mistakes_on_every_screen_loses_no_data() {
    let routes = [&MENU_ROUTES[..], &GAME_ROUTES, &EDITOR_ROUTES].concat();
    let mut visited = assert_no_mistake_loses_data(&routes, 11);
    visited.extend(PASSING_SCREENS.map(String::from));
    let mut all = BTreeSet::new();
    collect_screen_names("src/screens".as_ref(), &mut all);
    assert_eq!(visited, all, "every screen needs a route");
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_no_mistake_in_the_menus_loses_data() {
    assert_no_mistake_loses_data(&MENU_ROUTES, 1);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_no_mistake_in_or_after_a_game_loses_data() {
    assert_no_mistake_loses_data(&GAME_ROUTES, 1);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_no_mistake_in_the_editor_loses_data() {
    assert_no_mistake_loses_data(&EDITOR_ROUTES, 1);
}

fn collect_screen_names(path: &Path, found: &mut BTreeSet<String>) {
    match std::fs::read_dir(path) {
        Ok(entries) => {
            for entry in entries {
                collect_screen_names(&entry.unwrap().path(), found);
            }
        }
        Err(_) => {
            let text = std::fs::read_to_string(path).unwrap();
            let names = text.lines().filter_map(|line| line.strip_prefix("impl Screen for "));
            found.extend(names.map(|name| name.trim_end_matches(" {").to_owned()));
        }
    }
}
