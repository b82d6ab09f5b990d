//! The title screen, which shows the demo beside its menu, and the More menu with the remaining
//! items.

use macroquad::math::{Rect, vec2};

use super::{Background, Next, Screen, ScreenId, saves};
use crate::draw::{Art, Rgba, TextStyle};
use crate::editor::Editor;
use crate::game::Mode;
use crate::language::tr;
use crate::platform::window::PlatformCommand;
use crate::platform::{CAN_QUIT, HAS_FILE_PATHS};
use crate::session::{LibrarySet, Session};
use crate::store::SaveInfo;
use crate::ui::{Menu, Row, Ui};

/// The function to call when a row is chosen.
type Item = fn(&mut Ui, &mut Session) -> Next;

fn row(label: &str, item: Item) -> Row<Item> {
    Row::new(item, label)
}

#[derive(Default)]
pub struct Title {
    menu: Menu,
    /// A cache of the saved games, which is cleared whenever the player returns to the title.
    saves: Option<Vec<SaveInfo>>,
    has_suggested_backup: bool,
}

#[derive(Default)]
struct MoreMenu(Menu);

fn send_command(ui: &mut Ui, command: PlatformCommand) -> Next {
    ui.send_command(command);
    Next::Stay
}

fn start(mode: Mode, session: &mut Session) -> Next {
    let game = session.profile.game_of(mode);
    Next::new_game(session, game)
}

/// Opens the campaign map. A new player has nothing to choose there, so their game starts at once.
fn open_campaign(_: &mut Ui, session: &mut Session) -> Next {
    if LibrarySet::campaign(&mut session.profile).furthest_unlocked_level() == 0 {
        start(Mode::Campaign, session)
    } else {
        Next::Push(ScreenId::Map)
    }
}

/// Continues the latest save. This reads the saves again, because another copy of the program may
/// have saved since they were cached.
fn continue_latest_save(_: &mut Ui, session: &mut Session) -> Next {
    session
        .profile
        .saves()
        .first()
        .map_or(Next::Stay, |save| Next::Push(ScreenId::Loading(save.clone())))
}

impl Screen for Title {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn reload(&mut self, _: &mut Session) {
        self.saves = None;
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if !session.is_demo() {
            session.show_demo();
            self.menu = Menu::default();
            self.saves = None;
        }
        let saves = self.saves.get_or_insert_with(|| session.profile.saves());
        let has_progress =
            !saves.is_empty() || session.profile.store().logbook().lifetime.play_steps > 0;
        if has_progress
            && !self.has_suggested_backup
            && session.profile.store().disk().may_be_evicted()
        {
            ui.notify(tr("This browser may delete your progress. To keep it safe, export a backup from More, Backup."));
            self.has_suggested_backup = true;
        }
        let column = ui.menu_column();
        let area = if ui.is_phone() {
            Rect { y: column.y - 40.0, ..column }
        } else {
            Rect { x: column.x + 24.0, w: column.w - 64.0, ..column }
        };
        ui.canvas.art(Art::Logo, Rect::new(area.x + 6.0, area.y + 52.0, 320.0, 80.0), Rgba::WHITE);
        ui.canvas.text(
            tr("EVERY HIT HAS A SIDE"),
            vec2(area.x + 16.0, area.y + 148.0),
            TextStyle::label().colour(ui.canvas.style.muted_colour()).within(area.w - 16.0),
        );

        let mut rows = Vec::new();
        if let Some(save) = saves.first() {
            rows.push(row(tr("Continue"), continue_latest_save).detail(saves::name(save, session)));
        }
        rows.extend([
            row(tr("Campaign"), open_campaign).detail(tr("40 levels")),
            row(tr("Voyage"), |_, _session| Next::Push(ScreenId::VoyageMenu))
                .detail(tr("A run with upgrades")),
            row(tr("Daily"), |_, _session| Next::Push(ScreenId::DailyMenu))
                .detail(tr("Today's voyage")),
            row(tr("Swarm"), |_, session| start(Mode::Swarm, session)).detail(tr("10,000 balls")),
            row(tr("Two players"), |_, _| Next::Push(ScreenId::TwoPlayers))
                .detail(tr("Co-op and versus")),
            row(tr("More"), |_, _| Next::push_private(MoreMenu::default())).detail("›"),
            row(tr("Settings"), |_, _| Next::Push(ScreenId::Settings)),
        ]);
        if CAN_QUIT {
            rows.push(row(tr("Quit"), |_, _| Next::Quit).shortcut("Ctrl+Q"));
        }
        let list = Rect { y: area.y + 196.0, h: ui.menu_height(rows.len()), ..area };
        let Some((item, _)) = self.menu.show(ui, &rows, list) else {
            return Next::Stay;
        };
        self.saves = None;
        item(ui, session)
    }
}

impl Screen for MoreMenu {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        // Bring the demo back, in case the player has returned from a replay or the editor.
        session.show_demo();
        let mut rows = vec![
            row(tr("New game"), |_, _| Next::Push(ScreenId::NewGame))
                .detail(tr("Modes, difficulty, players")),
            row(tr("Saved games"), |_, _| Next::Push(ScreenId::SavedGames)),
            row(tr("Map"), |_, _session| Next::Push(ScreenId::Map)),
            row(tr("Levels"), |_, _session| Next::Push(ScreenId::Levels)),
            row(tr("Editor"), |_, _session| {
                Next::Push(ScreenId::Editor(Editor::blank(None).into()))
            }),
            row(tr("Scores"), |_, _| Next::Push(ScreenId::Scores)),
            row(tr("Replays"), |_, _| Next::Push(ScreenId::KeptReplays)),
            row(tr("Logbook"), |_, _session| Next::Push(ScreenId::Logbook)),
            row(tr("Help"), |_, _| Next::Push(ScreenId::Help)),
            row(tr("Backup"), |_, _| Next::Push(ScreenId::Backup)).detail("›"),
        ];
        let note = if !HAS_FILE_PATHS {
            rows.extend([
                row(tr("Paste a code…"), |ui, _| {
                    send_command(ui, PlatformCommand::AskToPaste(tr("Paste a code").into()))
                }),
                row(tr("Open a file…"), |ui, _| send_command(ui, PlatformCommand::ChooseFile)),
            ]);
            tr("A code from a friend opens as a link, or wherever you paste it.")
        } else {
            tr("A code from a friend opens wherever you paste it, with Ctrl+V.")
        };
        let (back, list) = ui.column_screen(tr("More"), note);
        self.0.show(ui, &rows, list).map_or(Next::back_if(back), |(item, _)| item(ui, session))
    }
}
