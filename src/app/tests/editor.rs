//! Checks that the editor loses no work, and that a level's warnings are shown to its author and to
//! its players.

use super::*;
use crate::editor::Editor;
use crate::language::{Language, LanguageChoice, tr};
use crate::level;
use crate::level::LevelSet;
use crate::replay::{Opened, Shared};

/// A level whose only breakable brick is enclosed by steel.
const SEALED: &str = "version = 1\n[[level]]\nbricks = '''r#\n##'''";

fn code_of(text: &str) -> String {
    Shared::Levels(level::read(text).unwrap()).to_text().unwrap()
}

fn saved_set(memory: &Memory, name: &str) -> LevelSet {
    level::parse(&memory.get(format!("/data/levels/{name}")).unwrap()).unwrap().set
}

/// Leaves a draft of one brick, and then opens a friend's level in the editor.
fn with_draft_and_friends_level(memory: &Memory) -> Tester {
    Tester::at_title(memory).opens_editor().when_idle().press(KeyCode::Space).quit();
    let mut tester = Tester::at_title(memory);
    tester.paste(&code_of(WALL)).click("Edit a copy").wait_for_text("Recover unsaved work?");
    tester
}

impl Tester {
    fn when_idle(&mut self) -> &mut Tester {
        self.until(|tester| !tester.app.screens.is_busy())
    }

    fn save_as(&mut self, name: &str) -> &mut Tester {
        self.when_idle().ctrl(KeyCode::S).type_in(name).press(KeyCode::Enter)
    }
}

#[test]
fn a_friends_level_opens_after_the_recovered_draft_is_closed() {
    let memory = Memory::default();
    let mut tester = with_draft_and_friends_level(&memory);
    tester.click("Recover it").save_as("mine");
    tester.closes_editor().wait_for_text("Gatehouse").save_as("theirs");
    assert_eq!(saved_set(&memory, "mine.toml").levels[0].bricks().count(), 1);
    assert_eq!(saved_set(&memory, "theirs.toml").levels, level::read(WALL).unwrap().levels);
    tester.closes_editor().quit();
    assert!(!Tester::at_title(&memory).opens_editor().when_idle().shows("Recover"));
}

#[test]
fn a_friends_level_that_waits_behind_a_recovered_draft_survives_a_quit() {
    let memory = Memory::default();
    with_draft_and_friends_level(&memory).click("Recover it").save_as("mine").quit();
    Tester::at_title(&memory).opens_editor().click("Recover it").wait_for_text("Gatehouse");
}

#[test]
fn a_draft_that_is_kept_for_later_survives_editing_another_level() {
    for presses_escape in [false, true] {
        let memory = Memory::default();
        let mut tester = with_draft_and_friends_level(&memory);
        if presses_escape {
            tester.when_idle().press(KeyCode::Escape);
        } else {
            tester.click("Keep it for later");
        }
        tester.wait_for_text("Gatehouse");
        tester.press(KeyCode::Space);
        tester.save_as("theirs");
        tester.quit();
        Tester::at_title(&memory).opens_editor().click("Recover it").save_as("mine");
        assert_eq!(saved_set(&memory, "mine.toml").levels[0].bricks().count(), 1);
        assert_eq!(saved_set(&memory, "theirs.toml").levels[0].bricks().count(), 43);
    }
}

#[test]
fn enter_never_replaces_a_file_and_a_name_is_never_a_path() {
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester.opens_editor().save_as("wall").wait_for_text("Replace that file?");
    tester.press(KeyCode::Enter).wait_for_text("Name your level set");
    assert_eq!(memory.get("/data/levels/wall.toml").unwrap(), WALL.as_bytes());
    tester.type_in("wall").press(KeyCode::Enter).click("Replace it");
    assert!(saved_set(&memory, "wall.toml").levels[0].is_empty());

    for (name, file) in
        [("/levels for Bo", "levels for Bo"), ("../up", "up"), ("~/a/b.toml", "a-b")]
    {
        let memory = Memory::default();
        let mut tester = Tester::at_title(&memory);
        tester.opens_editor().when_idle().press(KeyCode::Space).save_as(name);
        assert_eq!(saved_set(&memory, &format!("{file}.toml")).levels[0].bricks().count(), 1);
    }
}

#[test]
fn deleting_a_patrols_path_asks_first_and_enter_keeps_it() {
    let text = "version = 2\n[[level]]\nbricks = ''\npatrol = [{ move = [4, 2], bricks = 'r' }]";
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.paste(&code_of(text)).click("Edit a copy").when_idle();
    // G selects the patrol's layer, and H selects the Path tool.
    tester.press(KeyCode::G).press(KeyCode::H);
    tester.press(KeyCode::Space).press(KeyCode::Space).wait_for_text("Delete the path?");
    tester.press(KeyCode::Enter).save_as("kept");
    assert_eq!(saved_set(&memory, "kept.toml").levels, level::read(text).unwrap().levels);
    tester.press(KeyCode::Space);
    tester.press(KeyCode::Space);
    tester.click("Delete it");
    tester.ctrl(KeyCode::S);
    assert!(saved_set(&memory, "kept.toml").levels[0].patrols[0].is_still());
}

#[test]
fn a_warning_shows_when_a_level_is_pasted_or_dropped_and_in_the_editor() {
    let warning = "no ball can reach the brick in row 1, column 1.";
    let memory = Memory::default();
    memory.put("/sealed.toml", SEALED);
    Tester::at_title(&memory)
        .send([WindowEvent::Dropped("/sealed.toml".into())])
        .wait_for_text(warning);
    let mut tester = Tester::at_title(&memory);
    tester.paste(&code_of(SEALED)).wait_for_text(&format!("Warning: level 1: {warning}"));
    tester.click("Edit a copy").wait_for_text(&format!("Warning: {warning}"));
    tester.when_idle().press(KeyCode::F3).wait_for_text("Has a warning");

    let two_codes = include_str!("../../../tests/levels/misread/code-two-first-cut.txt");
    tester.paste(two_codes).wait_for_text("another code in the text was not opened");
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_warning_fits_in_the_editor_in_every_language() {
    let small = Viewport { size: vec2(640.0, 480.0), ..VIEWPORT };
    let phone = Viewport { size: vec2(360.0, 640.0), has_touch: true, ..VIEWPORT };
    for (language, viewport) in
        Language::all().flat_map(|language| [(language, small), (language, phone)])
    {
        let mut tester = Tester::at_title(&Memory::default());
        tester.viewport = viewport;
        tester
            .app
            .session
            .change_settings(|settings| settings.language = LanguageChoice(Some(language)));
        for file in std::fs::read_dir("tests/levels/unclearable").unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            tester.paste(&code_of(&text)).when_idle();
            tester.app.ui.clear_notices();
            tester.click(tr("Edit a copy")).when_idle().send([]);
            let warnings = level::read(&text).unwrap().levels[0].warnings();
            // A phone shows only the first warning, and shows it in the Auto-test tab.
            if viewport.has_touch {
                tester.click(&format!("{} !", tr("Auto-test"))).send([]);
            }
            let shown_count = if viewport.has_touch { 1 } else { 2 };
            for warning in warnings.iter().take(shown_count) {
                assert!(tester.shows(&warning.message), "{warning} in {:?}", tester.lines());
            }
            assert_eq!(Vec::from_iter(tester.app.ui.layout_problems(true)), [""; 0]);
            tester.press(KeyCode::Escape);
        }
    }
}

#[test]
fn a_level_with_an_enemy_and_a_guardian_is_made_from_the_palette_and_shared() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.opens_editor().click("Enemies");
    let (board, _) = tester.app.ui.touch_zones[0];
    tester.wait_until_ready().click_at(board.point() + board.size() * vec2(0.1, 0.7));
    let shift = Modifiers { shift: true, ..Modifiers::default() };
    tester.press_with(KeyCode::Left, shift).wait_for_text("Guardian:");
    tester.press(KeyCode::Space).wait_for_text("Phase 2");
    tester.click("Share");
    let Some(Ok(Opened { shared: Shared::Levels(set), .. })) = Opened::from_text(&tester.clipboard)
    else {
        panic!()
    };
    assert!(set.levels[0].guardian.is_some());
    assert!(set.levels[0].has_enemies());
}

#[test]
fn a_set_saved_under_a_new_name_is_listed_and_opened_by_that_name() {
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester.click("Create");
    tester.click("Great Wall");
    tester.click("Edit");
    tester.click("Properties");
    tester.press(KeyCode::Up);
    tester.press(KeyCode::Enter);
    tester.click("Save as…").wait_until_ready().type_in("My remix").press(KeyCode::Enter);
    tester
        .wait_for_text("Saved as")
        .click("Open…")
        .wait_for_text("Great Wall")
        .click("My remix")
        .wait_until_ready();
    tester
        .closes_editor()
        .wait_for_text("Make a new level")
        .wait_for_text("My remix")
        .wait_for_text("Great Wall");
}

#[test]
fn a_drawing_stays_centred_when_the_grid_changes() {
    let set = level::read("version = 1\n[[level]]\nbricks = '......rr......'").unwrap();
    let mut editor = Editor::copy_of(set);
    editor.set_grid((20, 20)).unwrap();
    let columns: Vec<_> = editor.level().tiles.keys().map(|cell| cell.column).collect();
    assert_eq!(columns, [13, 14]);
}
