//! The map, bonus rounds, the ending, themes, and the tools for authors.

use super::*;
use crate::autoplay::{Autoplayer, Skill};
use crate::draw::in_pixels;
use crate::game::units::{px, seconds};
use crate::game::{Input, Mode, Steer};
use crate::level;
use crate::level::builtin;
use crate::level::theme::Material;
use crate::session::{LibrarySet, NewGame};

impl Tester {
    pub(super) fn at_level(memory: &Memory, number: usize) -> Tester {
        let mut tester = Tester::at_title(memory);
        tester.starts_campaign();
        let mut game = NewGame::new(Mode::Campaign, &builtin::campaign(), number - 1, None);
        game.seed = 1;
        tester.app.session.start(game);
        tester
    }

    /// Has the autoplayer clear the level, and dismisses the "Level cleared" card.
    pub(super) fn clears(&mut self) -> &mut Tester {
        self.picks_ball();
        let mut player = Autoplayer::new(Skill::Full, Default::default(), 1);
        let session = &mut self.app.session;
        while !matches!(session.game().phase(), Phase::Cleared | Phase::Won) {
            assert!(session.step(&[player.input(session.game())]).is_some());
        }
        self.wait_for_text("Continue").press(KeyCode::Enter).send([])
    }

    fn saved_set(&mut self, memory: &Memory) -> level::LevelSet {
        self.until(|tester| !tester.app.screens.is_busy())
            .ctrl(KeyCode::S)
            .type_in("mine")
            .press(KeyCode::Enter)
            .wait_for_text("Saved as mine");
        level::parse(&memory.get("/data/levels/mine.toml").unwrap()).unwrap().set
    }
}

#[test]
fn a_bonus_round_between_two_levels_does_not_change_their_numbers_or_the_map() {
    let memory = Memory::default();
    Tester::at_level(&memory, 5)
        .wait_for_text("LEVEL 5 OF 40")
        .clears()
        .wait_for_text("BONUS ROUND")
        .quit();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Continue")
        .wait_for_text("BONUS ROUND")
        .click("Resume")
        .clears()
        .wait_for_text("LEVEL 6 OF 40");
    let session = &tester.app.session;
    assert_eq!(session.setup().levels_cleared(session.game()), 1);
    tester.clears().press(KeyCode::P).click("Save and leave").click("Campaign");
    let next = &builtin::campaign().levels[6].title;
    tester.wait_for_text(&format!("7  {next}")).press(KeyCode::Left).wait_for_text("Best time 0:");
    let campaign = LibrarySet::campaign(&mut tester.app.session.profile);
    assert_eq!(campaign.stars.iter().flatten().count(), 2);
    let best = campaign.bests(5, &tester.app.session.profile).unwrap().time;
    assert_eq!(
        tester.app.session.profile.store().replay_of_clear(&best).unwrap().setup.first_level,
        5
    );
}

#[test]
fn a_chapter_opens_with_a_card_and_the_last_guardian_leads_to_the_ending() {
    let levels = builtin::campaign().levels;
    let start = |text: &str| text.split(' ').take(3).collect::<Vec<_>>().join(" ");
    Tester::at_level(&Memory::default(), 11)
        .wait_for_text("Ember")
        .wait_for_text(&start(&levels[10].intro));
    let mut tester = Tester::at_level(&Memory::default(), 40);
    tester.clears();
    for guardian in [9, 19, 29, 39] {
        tester.wait_for_text(&start(&levels[guardian].ending));
    }
    tester
        .wait_for_text("The end")
        .wait_for_text("of 120 stars")
        .press(KeyCode::Escape)
        .wait_for_text("Victory");
}

#[test]
fn the_first_full_charge_explains_the_strike_during_another_lesson_and_only_once() {
    let memory = Memory::default();
    for is_first_game in [true, false] {
        let mut tester = Tester::at_level(&memory, 1);
        let session = &mut tester.app.session;
        // The paddle follows the ball, and makes no move that would use its charge.
        let follow = |session: &mut Session| {
            let game = session.game();
            let x = game.balls().first().map_or(0, |ball| ball.rect.centre_x());
            let offset = px(12) * (game.steps() as i32 / 300 % 3 - 1);
            let steer = Steer::point_at(x + offset);
            let input = Input { steer, fire: game.phase() == Phase::Serve, ..Input::default() };
            assert!(session.step(&[input]).is_some());
        };
        while !session.game().player().moves.is_full() {
            follow(session);
        }
        let is_shown = tester.send([]).shows("Your charge is full");
        assert_eq!(is_shown, is_first_game, "{:?}", tester.lines());
        for _ in 0..seconds(9) {
            follow(&mut tester.app.session);
        }
        assert!(!tester.send([]).shows("Your charge is full"));
        tester.quit();
    }
}

#[test]
fn the_chapter_card_and_the_serve_hint_cover_no_brick_or_paddle() {
    let how_to_serve = "Serve the ball. Move to aim it";
    // Level 31 has a low brick, so its own hint takes the line below the field.
    let own_hint = "A prism sends the ball off at random.";
    for (number, hint) in
        [(1, how_to_serve), (11, how_to_serve), (21, how_to_serve), (31, own_hint)]
    {
        let mut tester = Tester::at_level(&Memory::default(), number);
        tester.send([]).app.ui.clear_notices();
        tester.send([]).wait_for_text(hint);
        let (ui, game) = (&tester.app.ui, tester.app.session.game());
        let bricks = game.bricks().iter().map(|(rect, ..)| rect);
        for rect in bricks.chain([game.player().paddle.rect]) {
            let solid = ui.layout.view.rect_on_screen(in_pixels(rect));
            let over = ui.canvas.lines.iter().find(|(_, line)| line.overlaps(&solid));
            assert_eq!(over, None, "level {number}");
        }
        let field = ui.canvas.page_view().rect_on_screen(ui.layout.field);
        assert!(tester.position_of(hint).y > field.bottom());
    }
}

#[test]
fn a_guardians_card_says_that_it_is_beaten() {
    let mut tester = Tester::at_level(&Memory::default(), 10);
    let mut player = Autoplayer::new(Skill::Full, Default::default(), 1);
    let session = &mut tester.app.session;
    while session.game().phase() != Phase::Cleared {
        assert!(session.step(&[player.input(session.game())]).is_some());
    }
    tester.wait_for_text("Guardian beaten");
}

#[test]
fn a_theme_is_reloaded_when_saved_and_kept_if_its_file_cannot_be_parsed() {
    let memory = Memory::default();
    memory.put("/data/themes/Tide.toml", "version = 1\nmaterial = 'leaf'");
    let mut tester = Tester::at_title(&memory);
    let material = |tester: &Tester| tester.app.session.theme().material;
    assert_eq!(material(tester.starts_campaign()), Material::Leaf);
    memory.put("/data/themes/Tide.toml", "version = 1\nmaterial = 'ingot'\nframe = 3");
    assert_eq!(material(tester.wait_for_text("Tide.toml: line 3")), Material::Ingot);
    memory.put("/data/themes/Tide.toml", "version = 1\nmaterial =");
    assert_eq!(material(tester.wait_for_text("Tide.toml: line 2")), Material::Ingot);
    tester
        .press(KeyCode::P)
        .click("Settings")
        .click("Display")
        .click("Theme")
        .press(KeyCode::Left)
        .press(KeyCode::Left);
    assert_eq!(material(tester.wait_for_text("Void")), Material::Crystal);
}

#[test]
fn the_editors_menu_makes_a_bonus_round_with_enemies_and_an_attack() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester
        .opens_editor()
        .press(KeyCode::F2)
        .click("Add a spawner")
        .click("Creates")
        .press(KeyCode::Escape)
        .press(KeyCode::Down)
        .press(KeyCode::Down);
    tester
        .click("Add an attack")
        .click("Projectile")
        .press(KeyCode::Escape)
        .click("Goal and time limit");
    tester.click("Goal").click("Goal").click("Goal").click("Bonus round").click("Phases");
    tester.press(KeyCode::Escape).press(KeyCode::Escape);
    let expected_text = "version = 2\n[[level]]\nbricks = ''\nbonus = true\ngoal = { counts = 'enemies', phases = [10, 10] }\nclock = { start = 60 }\n\
        spawner = [{ makes = 'shellback', at = [3, 4] }]\nattack = [{ throws = 'cinder' }]";
    assert_eq!(tester.saved_set(&memory).levels, level::read(expected_text).unwrap().levels);
}

/// The second level's brick is sealed in, so that level cannot be cleared.
const TWO_LEVELS: &str = r#"version = 1
level = [
    { title = 'A', author = 'Z', bricks = 'r*2', bonuses = '+' },
    { title = 'B', author = 'Z', bricks = "r#\n##" },
]"#;

/// Finds a variant of [`TWO_LEVELS`] by searching the level sets, and opens it in the editor.
fn editing_two_levels(memory: &Memory, text: &str) -> Tester {
    memory.put("/data/levels/two.toml", text);
    let mut tester = Tester::at_title(memory);
    tester
        .click("Arcade")
        .click("Level sets")
        .type_in("two z")
        .wait_for_text("2  B")
        .ctrl(KeyCode::E);
    tester
}

#[test]
fn the_overview_tests_every_level() {
    // The clock saves the autoplayer from trying for a quarter of an hour.
    let text = TWO_LEVELS
        .replace("version = 1", "version = 2")
        .replace("title = 'B'", "title = 'B', clock = { start = 10 }");
    let mut tester = editing_two_levels(&Memory::default(), &text);
    tester.press(KeyCode::F3).click("Test them all");
    tester.wait_for_text("1 of 2 passed the test, 1 failed").click("2  B").wait_for_text("2 of 2");
}

#[test]
fn an_export_for_lbreakout_reads_back_and_replaces_nothing() {
    let memory = Memory::default();
    let mut tester = editing_two_levels(&memory, TWO_LEVELS);
    tester.press(KeyCode::F2).press(KeyCode::Up).click("Level set and files");
    for _ in 0..2 {
        tester.click("Export for LBreakout…").type_in("Out").press(KeyCode::Enter);
    }
    tester.wait_for_text("never replaces");
    let exported = level::parse(&memory.get("/data/levels/Out").unwrap()).unwrap();
    assert_eq!(
        (exported.format, exported.set.levels),
        (level::Format::LBreakout, level::read(TWO_LEVELS).unwrap().levels)
    );
}

#[test]
fn going_through_the_palettes_keeps_the_brush() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.opens_editor();
    for _ in level::Brick::LEGEND {
        if !tester.shows("Bumper") {
            tester.press_with(KeyCode::Right, Modifiers { shift: true, ..Modifiers::default() });
        }
    }
    tester.wait_for_text("Bumper");
    tester
        .press(KeyCode::Tab)
        .wait_for_text("Triple")
        .press(KeyCode::Tab)
        .wait_for_text("Drifter")
        .press(KeyCode::Tab)
        .wait_for_text("Bumper");
}

#[test]
fn favourites_and_recent_sets_are_kept_and_all_levels_can_be_shuffled() {
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Arcade")
        .click("Level sets")
        .click("Swarm")
        .ctrl(KeyCode::F)
        .type_in("gatehouse great")
        .click("1  Gatehouse")
        .quit();
    let mut tester = Tester::at_title(&memory);
    assert!(
        !tester
            .click("Arcade")
            .click("Level sets")
            .click("Favourites")
            .wait_for_text("Swarm")
            .shows("Campaign")
    );
    assert!(!tester.click("Recent").wait_for_text("Great Wall").shows("Swarm"));
    let levels =
        tester.click("Shuffle all").wait_for_text("Serve").app.session.game().levels().clone();
    assert!((0..levels.len()).any(|index| levels.level(index).title == "Gatehouse"));
}
