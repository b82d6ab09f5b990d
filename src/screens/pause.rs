//! The pause menu. While the collision lens is on, a small bar replaces the menu so that the field
//! is visible.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::keys::keycap_for;
use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::{TextStyle, grown};
use crate::file::Problem;
use crate::input::{Action, Device, Nav};
use crate::language::tr;
use crate::platform::window::UsedKey;
use crate::session::{Request, Session};
use crate::ui::{Answer, Menu, Question, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Resume,
    More,
    SaveLevels,
    Retry,
    Lens,
    Build,
    Share,
    Race,
    Join,
    Step,
    Settings,
    Help,
    End,
    SaveAndLeave,
    LeaveUnsaved,
    Editor,
}

/// The ways to abandon the game. Each needs confirmation.
#[derive(Clone, Copy)]
enum ExitChoice {
    End,
    Leave,
    SaveReplayAndLeave,
}

pub struct Pause {
    menu: Menu,
    /// The menu of the hidden page. It is stored so that the page remembers its focused row.
    other_menu: Menu,
    /// Whether the "More" page is open. That page has the rows that are rarely needed.
    shows_more: bool,
    question: Option<Question<ExitChoice>>,
    /// Whether "Save and leave" has failed. If so, the menu also offers "Leave without saving".
    has_save_failed: bool,
}

impl Pause {
    pub fn new(session: &mut Session) -> Pause {
        session.pause();
        Pause {
            menu: Menu::default(),
            other_menu: Menu::with_notes(),
            shows_more: false,
            question: None,
            has_save_failed: false,
        }
    }

    fn main_rows(&self, ui: &Ui, session: &Session) -> Vec<Row<Item>> {
        let row =
            |item, label, action| Row::new(item, label).shortcut(keycap_for(action, ui, session));
        let resume = match ui.input.device {
            Device::Mouse => Row::new(Item::Resume, tr("Resume")).shortcut(tr("Right button")),
            Device::Keys | Device::Pad | Device::Touch => {
                row(Item::Resume, tr("Resume"), Action::Pause)
            }
        };
        let mut rows = vec![resume];
        if session.can_retry() {
            rows.push(row(Item::Retry, tr("Retry this level"), Action::Retry));
        }
        if session.game().voyage().is_some() {
            rows.push(Row::new(Item::Build, tr("Your upgrades")));
        }
        if session.live().is_some_and(|live| live.pasted_set().is_some()) {
            rows.push(Row::new(Item::SaveLevels, tr("Save to my levels")));
        }
        rows.extend([
            Row::new(Item::Settings, tr("Settings")),
            Row::new(Item::Help, tr("Help")),
            Row::new(Item::More, tr("More")).submenu(),
        ]);
        let can_be_saved = session.live().is_some_and(|live| live.can_be_saved());
        if is_playtest(session) {
            rows.push(Row::new(Item::Editor, tr("Back to the editor")).shortcut("F5"));
        } else if can_be_saved {
            rows.push(Row::new(Item::SaveAndLeave, tr("Save and leave")));
        }
        if !is_playtest(session) && (!can_be_saved || self.has_save_failed) {
            rows.push(Row::new(Item::LeaveUnsaved, tr("Leave without saving")));
        }
        rows
    }

    fn more_rows(ui: &Ui, session: &Session) -> Vec<Row<Item>> {
        let mut rows = Vec::new();
        if session.has_two_human_players() {
            rows.push(Row::new(Item::Join, tr("Choose controls")));
        }
        let has_best = session.live().is_some_and(|live| live.bests().is_some());
        if has_best && session.game().players().len() == 1 {
            rows.push(
                Row::new(Item::Race, tr("Race your best"))
                    .note(tr("Play beside a replay of your best score.")),
            );
        }
        rows.extend([
            Row::new(Item::Share, tr("Share"))
                .shortcut("Ctrl+C")
                .note(tr("Copy what you are playing, to send to a friend.")),
            Row::new(Item::Lens, tr("Collision lens"))
                .shortcut(keycap_for(Action::Lens, ui, session))
                .note(tr("See the ball's path, and which side it will hit.")),
        ]);
        if !is_playtest(session) {
            rows.push(Row::new(Item::End, tr("End this game")));
        }
        rows
    }

    fn show_menu(&mut self, ui: &mut Ui, session: &Session) -> Option<Item> {
        let rows = if self.shows_more {
            Pause::more_rows(ui, session)
        } else {
            self.main_rows(ui, session)
        };
        let width = ui.card_width(if ui.is_phone_landscape() { 700.0 } else { 380.0 });
        let height = self.menu.height(ui, &rows, width);
        let centre =
            if ui.is_phone() { ui.canvas.page().center() } else { ui.layout.field.center() };
        let inside = ui.card_at(centre, vec2(width, 56.0 + height), 22.0);
        if !self.shows_more {
            ui.canvas.text(tr("Paused"), inside.point() + vec2(16.0, 24.0), TextStyle::bold(30.0));
        } else if ui.heading(tr("More"), inside) {
            ui.input.consume_press();
            return Some(Item::More);
        }
        let list = Rect { y: inside.y + 56.0, h: height, ..inside };
        self.menu.show(ui, &rows, list).map(|(item, _)| item)
    }

    fn switch_page(&mut self, ui: &mut Ui) {
        self.shows_more = !self.shows_more;
        std::mem::swap(&mut self.menu, &mut self.other_menu);
        ui.begin_page();
    }

    fn ask(&mut self, question: Question<ExitChoice>, ui: &mut Ui) {
        self.question = Some(question);
        ui.begin_page();
    }

    fn save_and_leave(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        match session.save_now() {
            Ok(()) => Next::TITLE,
            Err(error) => {
                ui.warn(Problem::with_context(tr("Saving failed."), error));
                self.has_save_failed = true;
                // The menu gains a row, which may appear under the pointer. Start a new page, so
                // that a double-click does not pick it.
                ui.begin_page();
                Next::Stay
            }
        }
    }

    fn show_lens_bar(ui: &mut Ui, session: &Session) -> Option<Item> {
        let [step, lens, pause] = [Action::Step, Action::Lens, Action::Pause]
            .map(|action| keycap_for(action, ui, session));
        let field = ui.layout.field;
        let (bar, columns) = match ui.layout.phone_areas {
            Some([_, area]) if ui.is_phone_portrait() => {
                (Rect { h: ui.touch_height(0.0), ..area }, 3)
            }
            Some([_, area]) => (Rect { y: area.y + 40.0, h: ui.touch_height(0.0), ..area }, 1),
            None => (Rect::new(field.x + 8.0, field.bottom() - 14.0, field.w - 16.0, 30.0), 3),
        };
        // The step count is to the left of the first button, or above it if there is one column.
        let (count_area, first_row) = if columns > 1 {
            (bar, Rect { x: bar.x + bar.w * 0.27, w: bar.w * 0.73, ..bar })
        } else {
            (bar.offset(vec2(0.0, -40.0)), bar)
        };
        let rows = (3 / columns) as f32;
        ui.card(grown(count_area.combine_with(Rect { h: rows * (bar.h + 5.0) - 5.0, ..bar }), 4.0));
        let count = tr!("Frame {0}", session.game().steps());
        let count_width = if columns > 1 { first_row.x - bar.x } else { bar.w };
        ui.canvas.text(
            &count,
            vec2(bar.x + 8.0, count_area.center().y),
            TextStyle::bold(14.0).within(count_width - 12.0),
        );
        let buttons = [
            (tr("Advance"), if step.is_blank() { "Enter".into() } else { step }),
            (tr("Lens off"), lens),
            (tr("Resume"), pause),
        ];
        let (clicked, _) = ui.button_rows(&buttons, columns, first_row, |_| false);
        let clicked_item = clicked.map(|index| [Item::Step, Item::Lens, Item::Resume][index]);
        let is_confirm_pressed = ui.input.nav() == Some(Nav::Confirm);
        clicked_item.or(is_confirm_pressed.then_some(Item::Step))
    }
}

fn end_game_question() -> Question<ExitChoice> {
    let note = tr("You will see its result, and you will not be able to continue it.");
    Question::destructive(tr("End this game?"), note, &[(ExitChoice::End, tr("End it"))])
}

fn leave_unsaved_question(session: &Session) -> Question<ExitChoice> {
    let title = tr("Leave without saving?");
    let leave = (ExitChoice::Leave, tr("Leave"));
    if session.live().is_some_and(|live| live.challenge().is_some()) {
        let note =
            tr("A race cannot be saved. To race again later, save the replay that you are racing.");
        let save_and_leave = (ExitChoice::SaveReplayAndLeave, tr("Save the replay, and leave"));
        Question::destructive(title, note, &[save_and_leave, leave])
    } else {
        Question::destructive(title, tr("All play since the last save will be lost."), &[leave])
    }
}

fn apply_exit_choice(choice: ExitChoice, ui: &mut Ui, session: &mut Session) -> Next {
    match choice {
        ExitChoice::End => Next::Replace(ScreenId::Results),
        ExitChoice::Leave => Next::TITLE,
        ExitChoice::SaveReplayAndLeave => {
            let Some(challenge) = session.live().and_then(|live| live.challenge()) else {
                return Next::Stay;
            };
            let name = sharing::replay_name(&challenge.record);
            let is_saved = sharing::save_replay(&challenge.record, &name, ui, session);
            if is_saved { Next::TITLE } else { Next::Stay }
        }
    }
}

/// Returns whether the game is a playtest that was started from the editor.
fn is_playtest(session: &Session) -> bool {
    session.live().is_some_and(|live| live.is_playtest())
}

impl Screen for Pause {
    fn background(&self) -> Background {
        Background::Field(0.4)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(mut question) = self.question.take() {
            match question.show_at(ui, ui.layout.field.center()) {
                Answer::Given(choice) => return apply_exit_choice(choice, ui, session),
                Answer::Waiting => self.question = Some(question),
                Answer::Cancelled => ui.begin_page(),
            }
            return Next::Stay;
        }
        if is_playtest(session) {
            ui.used_keys.push(UsedKey::Plain(KeyCode::F5));
        }
        let chosen = if session.lens() {
            Pause::show_lens_bar(ui, session)
        } else {
            self.show_menu(ui, session)
        };
        let shortcuts = [
            (Action::Pause, Item::Resume),
            (Action::Retry, Item::Retry),
            (Action::Lens, Item::Lens),
            (Action::Step, Item::Step),
        ];
        let shortcut = shortcuts.into_iter().find(|&(action, _)| ui.input.is_action(action));
        let pressed = shortcut.map(|(_, item)| item);
        let back_item = (ui.input.nav() == Some(Nav::Back)).then_some(Item::Resume);
        let editor_item =
            (is_playtest(session) && ui.input.key() == Some(KeyCode::F5)).then_some(Item::Editor);
        let share_item = sharing::wants_copy(ui).then_some(Item::Share);
        match back_item.or(editor_item).or(chosen).or(pressed).or(share_item) {
            Some(Item::Share) => sharing::copy(ui, session.to_share()),
            Some(Item::Race) => match session.best_replay() {
                Some(Ok(record)) => return Next::Push(ScreenId::ReplayCard(record.into())),
                Some(Err(error)) => ui.warn(error),
                None => {}
            },
            Some(Item::Join) => return Next::Push(ScreenId::Join(None)),
            Some(Item::Resume) => return Next::BACK,
            Some(Item::More) => self.switch_page(ui),
            Some(Item::SaveLevels) => sharing::save_pasted_set(ui, session),
            Some(Item::Retry) if session.can_retry() => {
                session.request(Request::Retry);
                return Next::BACK;
            }
            Some(Item::Lens) => session.set_lens(!session.lens()),
            Some(Item::Step) => {
                // Stepping is for inspecting collisions, so it turns the lens on.
                session.set_lens(true);
                session.request(Request::Step);
            }
            Some(Item::Settings) => return Next::Push(ScreenId::Settings),
            Some(Item::Build) => return Next::Push(ScreenId::Build),
            Some(Item::Help) => return Next::Push(ScreenId::Help),
            Some(Item::End) => self.ask(end_game_question(), ui),
            Some(Item::SaveAndLeave) => return self.save_and_leave(ui, session),
            Some(Item::LeaveUnsaved) => self.ask(leave_unsaved_question(session), ui),
            // Close this menu and the play screen, which is directly above the editor.
            Some(Item::Editor) => return Next::Pop(2),
            Some(Item::Retry) | None => {}
        }
        Next::Stay
    }
}
