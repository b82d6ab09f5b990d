//! Checks that every screen fits the smallest viewports in every language, with keys and a mouse,
//! and by touch alone.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::*;
use crate::autoplay::{Autoplayer, Skill};
use crate::game::Mode;
use crate::game::voyage::{CATALOGUE, VoyageSetup};
use crate::language::LanguageChoice;
use crate::level::{Bonus, Brick, Level, LevelSet, Species, Topic, builtin, endless};
use crate::replay::{Computer, Name, Person, Shared};
use crate::session::NewGame;
use crate::store::clock::fake;
use crate::ui::fit::SMALL_VIEWPORTS;

/// This name is in Cyrillic, whose letters are wide, and which the check for untranslated words accepts.
const LONGEST_NAME: &str = "Шарлотта Шишкова";

/// Visits screens in turn, and collects their layout problems.
struct Tour {
    tester: Tester,
    problems: BTreeSet<String>,
}

impl Tour {
    /// Records the layout problems of the current screen.
    fn check_layout(&mut self) -> &mut Tour {
        let tester = &mut self.tester;
        // The tour presses keys even on a phone, but the screen must be laid out for touch.
        if tester.viewport.has_touch {
            tester.app.ui.input.device = Device::Touch;
        }
        // A page on a phone needs its first frame to find where its top is.
        tester.send([]).send([]);
        self.problems.extend(tester.app.ui.layout_problems(tester.app.ui.page_scrolls));
        self
    }

    /// Checks the screen with a long notice on top of it.
    fn check_with_notice(&mut self) -> &mut Tour {
        self.tester.app.ui.clear_notices();
        self.tester
            .app
            .ui
            .notify(tr("Paste the code into a message. Your friend can then paste it into Carom."));
        self.tester.send([]);
        self.check_layout().tester.app.ui.clear_notices();
        self
    }

    #[track_caller]
    fn open(&mut self, label: &str) -> &mut Tour {
        self.tester.app.ui.clear_notices();
        // A long menu scrolls, so move down until the label is in view.
        for _ in 0..30 {
            let tester = &mut self.tester;
            if !tester.app.ui.page_scrolls
                && !tester
                    .until(|tester| !tester.app.screens.is_busy())
                    .lines()
                    .contains(&tr(label))
            {
                tester.press(KeyCode::Down);
            }
        }
        self.tester.click(tr(label));
        self.check_layout().check_with_notice()
    }

    fn press(&mut self, key: KeyCode, times: usize) -> &mut Tour {
        for _ in 0..times {
            self.tester.until(|tester| !tester.app.ui.input.filter.is_guarding()).press(key);
            self.check_layout();
        }
        self
    }

    fn back(&mut self) -> &mut Tour {
        self.press(KeyCode::Escape, 1)
    }

    /// Checks each row with its note. On a phone, also scrolls down to check the rest of the page.
    fn check_rows(&mut self, count: usize) -> &mut Tour {
        self.press(KeyCode::Down, count);
        let last_line = |tester: &Tester| tester.app.ui.canvas.lines.last().cloned();
        let mut previous_last_line = None;
        while self.tester.app.ui.page_scrolls {
            let current_last_line = last_line(&self.tester);
            if current_last_line == previous_last_line {
                break;
            }
            previous_last_line = current_last_line;
            self.tester.scroll_by(self.tester.viewport.size.y * 0.8);
            self.problems.extend(self.tester.app.ui.layout_problems(true));
        }
        self
    }

    fn paste(&mut self, shared: Shared) -> &mut Tour {
        self.tester.paste(&shared.to_text().unwrap()).until(|tester| !tester.app.screens.is_busy());
        self.check_layout()
    }

    fn start(&mut self, mut game: NewGame) -> &mut Tour {
        game.seed = 1;
        let is_voyage = game.is_voyage();
        self.tester.app.session.start(game);
        // A voyage takes a few more frames to open its first cards.
        if is_voyage {
            self.tester.wait_one_second();
        }
        self.check_layout()
    }

    /// Has the autoplayer play until the level or the game ends.
    fn autoplay_to_the_end(&mut self) -> &mut Tour {
        let mut player = Autoplayer::new(Skill::Full, Default::default(), 1);
        let session = &mut self.tester.app.session;
        while !matches!(session.game().phase(), Phase::Cleared | Phase::Won | Phase::Over) {
            session.step(&[player.input(session.game())]);
        }
        self.tester.wait_one_second().wait_one_second().wait_one_second();
        self.check_layout()
    }

    fn menus(&mut self) {
        self.check_layout().check_with_notice().open("Voyage").check_rows(7);
        for _ in 0..2 {
            self.press(KeyCode::Down, 1).press(KeyCode::Right, 5);
        }
        self.open("Start from a seed…").open("Cancel");
        let rows = if self.tester.viewport.has_touch { 0 } else { 30 };
        self.open("Logbook").check_rows(rows).open("Past voyages").back().back();
        for day in 1..=CATALOGUE.twists.len() as u64 {
            fake::set(&format!("2027-01-{day:02}T12:00Z"));
            self.open("Voyage").check_rows(4).back();
        }
        self.open("Two players").check_rows(6).open("Take turns").check_rows(8).back();
        self.open("Versus").press(KeyCode::Down, 1).press(KeyCode::Right, 10);
        self.check_rows(1).press(KeyCode::Right, 3).back().back();

        self.open("Settings").check_rows(9).open("Your name").open("Cancel");
        for page in ["Assists", "Display"] {
            self.open(page).check_rows(7).back();
        }
        self.open("Backup").check_rows(3).open("Export a backup…").open("Cancel");
        self.open("Import a backup…").open("Another file…").open("Cancel").back().back();
        self.open("Controls").check_rows(5);
        if !self.tester.viewport.has_touch {
            self.open("Keys")
                .check_rows(12)
                .open("Swerve and strike")
                .press(KeyCode::Space, 1)
                .open("Cancel")
                .back();
        }
        self.back().back();

        self.open("Campaign").press(KeyCode::Right, 9).check_rows(3).back();
        self.open("Create").check_rows(3).back();
        self.open("Help").check_rows(0);
        for page in ["Moves", "Bricks", "Enemies", "Bonuses", "Scoring", "Voyage"] {
            self.open(page).check_rows(rows / 3);
        }
        self.back()
            .open("Records")
            .open("Replays")
            .open("Achievements")
            .check_rows(rows / 3)
            .open("Statistics")
            .back();
        self.open("Arcade")
            .check_rows(8)
            .open("Level sets")
            .open("Favourites")
            .open("Recent")
            .open("All");
        self.press(KeyCode::Right, 1).check_rows(14).back().back().back();
    }

    /// Returns a level of Endless with the title that is hardest to fit.
    fn level_with_widest_title(&mut self) -> LevelSet {
        let level = endless::Generator::new(1).level(0, Default::default());
        let level = Level { title: self.tester.app.ui.widest_title(), ..level };
        LevelSet { title: "Endless".into(), levels: vec![level] }
    }

    fn editor(&mut self) {
        let set = self.level_with_widest_title();
        self.paste(Shared::Levels(set)).back();
        for level in
            [builtin::campaign().levels.remove(39), builtin::bonus_rounds().levels.remove(0)]
        {
            let has_guardian = level.guardian.is_some();
            let mut level = Level {
                title: "Fuse".into(),
                hint: String::new(),
                intro: String::new(),
                ending: String::new(),
                chapter: String::new(),
                ..level
            };
            if let Some(guardian) = &mut level.guardian {
                guardian.name = "Fuse".into();
            }
            self.paste(Shared::Levels(LevelSet { title: "Fuse".into(), levels: vec![level] }))
                .open("Edit a copy");
            for pane in ["Bonuses", "Enemies", "Auto-test"] {
                self.open(pane);
            }
            if self.tester.viewport.has_touch {
                self.open("Tools");
            }
            self.open("Properties").check_rows(20);
            if has_guardian {
                self.open("Guardian").check_rows(12).back().back();
            } else {
                self.back()
                    .press(KeyCode::N, 1)
                    .open("Properties")
                    .open("These moving bricks")
                    .back();
                for page in [
                    "Author, hint and story",
                    "Goal and time limit",
                    "Add an attack",
                    "Add a spawner",
                ] {
                    self.open(page).check_rows(8).back();
                }
                self.open("Level set and files").open("Save as…").back().back().back();
                self.open("All levels").open("Add a level").back();
            }
            self.tester.closes_editor().send([]);
            if self.tester.shows(tr("Discard them")) {
                self.open("Discard them");
            }
        }
    }

    fn play(&mut self) {
        self.tester.starts_campaign();
        let sets = [
            (Mode::Campaign, builtin::campaign()),
            (Mode::Bonus, builtin::bonus_rounds()),
            (Mode::Swarm, builtin::swarm()),
            (Mode::Classic, builtin::classic()),
        ];
        for (mode, set) in sets {
            for level in 0..set.levels.len() {
                self.start(NewGame::new(mode, &set, level, None));
                // Wait until the chapter's card has gone.
                if !set.levels[level].chapter.is_empty() {
                    self.tester
                        .wait_one_second()
                        .wait_one_second()
                        .wait_one_second()
                        .wait_one_second();
                    self.check_layout();
                }
            }
        }
        let set = self.level_with_widest_title();
        self.start(NewGame::new(Mode::Endless, &set, 0, None));
        self.start(NewGame::new(Mode::Campaign, &builtin::campaign(), 1, None))
            .press(KeyCode::Space, 1)
            .press(KeyCode::P, 1);
        self.open("More")
            .open("Collision lens")
            .open("Lens off")
            .back()
            .open("Resume")
            .autoplay_to_the_end()
            .press(KeyCode::P, 1)
            .open("More")
            .open("End this game")
            .open("End it")
            .open("Save score");
        self.open("Watch or share it");
        self.tester.until(|tester| !tester.app.screens.is_busy());
        self.open("Add to my replays…").open("Cancel").open("Watch it").open("Pause").open("Back");
        self.open("Records").back().open("Campaign").back();
        self.open("Arcade").open("Level sets").press(KeyCode::Right, 1).back().back().back();
        self.open("Saved games").press(KeyCode::Enter, 1).open("Rename…").open("Cancel").back();
        self.open("Continue")
            .open("Resume")
            .start(NewGame::new(Mode::Campaign, &builtin::campaign(), 39, None))
            .autoplay_to_the_end()
            .press(KeyCode::Enter, 1);
        for _ in 0..5 {
            self.tester.wait_one_second();
            self.check_layout().press(KeyCode::Enter, 1);
        }
        self.open("Save score").open("Back to the title");
    }

    /// Checks the cards between two levels of a voyage, and then presses a key.
    fn check_cards_and_press(&mut self, key: KeyCode) -> &mut Tour {
        self.tester.wait_one_second().wait_one_second();
        self.check_layout().check_with_notice().press(key, 1)
    }

    fn voyage(&mut self) {
        self.open("Voyage").tester.click(tr("Start a voyage"));
        self.check_cards_and_press(KeyCode::Key1)
            .start(NewGame::voyage(1, &VoyageSetup::shared(true)));
        self.check_cards_and_press(KeyCode::Key1)
            .autoplay_to_the_end()
            .press(KeyCode::Enter, 1)
            .check_cards_and_press(KeyCode::Key1)
            .check_cards_and_press(KeyCode::Key2);
        self.start(NewGame::voyage_of_one_stage());
        self.check_cards_and_press(KeyCode::Key1).autoplay_to_the_end().press(KeyCode::Enter, 1);
        self.tester.wait_one_second().wait_one_second().wait_one_second().wait_one_second();
        self.check_layout().check_with_notice().tester.click(tr("Sail on"));
        self.check_cards_and_press(KeyCode::Key1)
            .open("Leave the shop")
            .check_cards_and_press(KeyCode::Key1);
        self.press(KeyCode::P, 1)
            .open("Your upgrades")
            .back()
            .open("Save and leave")
            .open("Voyage")
            .open("Continue");
        self.open("More")
            .open("End this game")
            .open("End it")
            .open("Back to the title")
            .open("Voyage")
            .open("Logbook")
            .open("Past voyages")
            .back()
            .back();
    }

    fn multiplayer(&mut self) {
        self.open("Two players")
            .open("Co-op campaign")
            .press(KeyCode::S, 1)
            .press(KeyCode::Down, 1)
            .open("Play");
        let rivals = [Person::default(), Person::Computer(Computer::Regular)];
        self.start(NewGame::new(Mode::Versus, &builtin::arenas(), 0, None).for_two(rivals));
        self.press(KeyCode::P, 1).open("More").open("End this game").open("End it");
    }

    /// Plays with a nine-digit score, the longest name and every upgrade, and visits each screen
    /// that shows them.
    fn large_values(&mut self) {
        assert_eq!(LONGEST_NAME.chars().count(), Name::MAX_CHARS);
        self.tester.app.session.change_settings(|settings| settings.name = LONGEST_NAME.into());
        self.tester.starts_daily();
        self.start(NewGame::voyage_with_every_upgrade()).tester.app.session.set_score(888_888_888);
        self.press(KeyCode::Space, 1).tester.wait_one_second().wait_one_second();
        self.check_layout().check_with_notice();
        self.press(KeyCode::P, 1).open("Your upgrades").back();
        self.open("More").open("End this game").open("End it").open("Back to the title");
        self.open("Voyage").open("Logbook").open("Past voyages").back().back();
        self.tester.starts_campaign().app.session.set_score(888_888_888);
        self.press(KeyCode::Space, 1)
            .press(KeyCode::P, 1)
            .open("Save and leave")
            .open("Saved games")
            .back();
        self.open("Continue")
            .open("More")
            .open("End this game")
            .open("End it")
            .open("Save score")
            .open("Back to the title");
        self.open("Records");
        for _ in 0..self.tester.app.session.profile.store().scores().tables.len() {
            self.press(KeyCode::Enter, 1);
        }
        self.back();
    }

    /// Checks each tip in the space that it has during play.
    fn tips(&mut self) {
        let bricks = Brick::LEGEND.iter().copied().map(|(_, brick)| Topic::Brick(brick));
        let bonuses = Bonus::LEGEND.iter().map(|&(_, bonus)| Topic::Bonus(bonus));
        for topic in
            bricks.chain(bonuses).chain(Species::VARIANTS.iter().copied().map(Topic::Enemy))
        {
            let ui = &mut self.tester.app.ui;
            ui.begin(ui.canvas.style, self.tester.viewport);
            ui.draw_topic(topic, crate::draw::Layout::for_play(&ui.canvas).tip());
            self.problems.extend(ui.layout_problems(false));
        }
    }
}

fn layout_problems(viewport: Viewport, language: Language) -> BTreeSet<String> {
    let tester = Tester::on(viewport, &Memory::default());
    let mut tour = Tour { tester, problems: BTreeSet::new() };
    tour.tester.app.session.change_settings(|settings| {
        settings.language = LanguageChoice(Some(language));
        settings.large_text = true;
        settings.reduced_motion = true;
    });
    for part in [
        Tour::menus,
        Tour::editor,
        Tour::play,
        Tour::voyage,
        Tour::large_values,
        Tour::multiplayer,
        Tour::tips,
    ] {
        part(&mut tour);
    }
    tour.problems
}

fn assert_every_screen_fits(languages: impl IntoIterator<Item = Language>, viewports: &[Viewport]) {
    let mut problems = Vec::new();
    for language in languages {
        for &viewport in viewports {
            for problem in layout_problems(viewport, language) {
                problems.push(format!("{}, {}: {problem}", language.code(), viewport.size));
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn every_screen_fits_a_small_window_in_english() {
    let [window, ..] = SMALL_VIEWPORTS;
    assert_every_screen_fits([Language::default()], &[window]);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_screen_fits_a_phone_in_english() {
    let [_, phones @ ..] = SMALL_VIEWPORTS;
    assert_every_screen_fits([Language::default()], &phones);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_screen_fits_a_small_window_and_a_phone_in_every_translation() {
    assert_every_screen_fits(Language::all().skip(1), &SMALL_VIEWPORTS);
}

#[test]
fn no_notice_or_instruction_covers_the_field_during_play() {
    let wide = Viewport { size: vec2(1280.0, 720.0), ..SMALL_VIEWPORTS[0] };
    for viewport in SMALL_VIEWPORTS.into_iter().chain([wide]) {
        let mut tester = Tester::on(viewport, &Memory::default());
        tester.starts_campaign();
        for number in 1..=3 {
            let text = format!("Achievement {number}: break ten bricks without missing the ball.");
            tester.app.ui.notify_with_medal(text, "bricks");
        }
        let assert_is_off_field = |tester: &Tester, text: &str| {
            let ui = &tester.app.ui;
            let field = ui.canvas.page_view().rect_on_screen(ui.layout.field);
            let (_, line) = ui.canvas.lines.iter().find(|(line, _)| line.contains(text)).unwrap();
            assert!(!line.overlaps(&field), "{text} at {}", viewport.size);
        };
        assert_is_off_field(tester.send([]), "Achievement");
        tester.app.ui.clear_notices();
        assert_is_off_field(tester.send([]), "Serve the ball");
    }
}

#[test]
fn a_hint_moves_off_the_field_if_it_would_hide_bricks() {
    let is_hint_on_field = |viewport: Viewport, level: usize, hint: &str| {
        let set = builtin::swarm();
        let mut tester = Tester::on(viewport, &Memory::default());
        tester.starts_campaign().app.session.start(NewGame::new(Mode::Swarm, &set, level, None));
        let ui = &tester.wait_for_text(hint).app.ui;
        let field = ui.canvas.page_view().rect_on_screen(ui.layout.field);
        let (_, line) = ui.canvas.lines.iter().find(|(line, _)| line.contains(hint)).unwrap();
        line.overlaps(&field)
    };
    for viewport in SMALL_VIEWPORTS {
        assert!(is_hint_on_field(viewport, 0, "Light the"), "{}", viewport.size);
        assert!(!is_hint_on_field(viewport, 1, "Aim for"), "{}", viewport.size);
    }
}
