//! The title screen, which shows the demo beside its menu.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Background, Next, Screen, ScreenId, saves};
use crate::draw::{Art, Rgba, TextStyle};
use crate::language::tr;
use crate::platform::CAN_QUIT;
use crate::session::Session;
use crate::store::{ItemKind, SaveInfo};
use crate::ui::{Menu, Row, Ui};

const LOGO_SIZE: Vec2 = vec2(320.0, 80.0);

#[derive(Clone, Copy)]
enum Item {
    Continue,
    Open(fn() -> ScreenId),
    Quit,
}

#[derive(Default)]
pub struct Title {
    menu: Menu,
    /// A cache of the saved games, which is cleared whenever the player returns to the title.
    saves: Option<SaveSummary>,
    has_suggested_backup: bool,
}

struct SaveSummary {
    latest: Option<SaveInfo>,
    /// Whether there is a save to list, or a deleted one to restore.
    has_any: bool,
}

impl SaveSummary {
    fn read(session: &mut Session) -> SaveSummary {
        let latest = session.profile.saves().into_iter().next();
        let has_any =
            latest.is_some() || !session.profile.store().deleted(ItemKind::Save).is_empty();
        SaveSummary { latest, has_any }
    }
}

fn rows(saves: &SaveSummary, session: &Session) -> Vec<Row<Item>> {
    let open = |label, screen| Row::new(Item::Open(screen), label);
    let mut rows = Vec::new();
    if let Some(save) = &saves.latest {
        rows.push(Row::new(Item::Continue, tr("Continue")).detail(saves::name(save, session)));
    }
    rows.extend([
        open(tr("Campaign"), || ScreenId::Map).detail(tr("40 levels")),
        open(tr("Voyage"), || ScreenId::VoyageMenu).detail(tr("A run with upgrades")),
        open(tr("Arcade"), || ScreenId::Arcade).detail(tr("Other ways to play")),
        open(tr("Two players"), || ScreenId::TwoPlayers).detail(tr("Co-op and versus")),
        open(tr("Create"), || ScreenId::Create).detail(tr("Make and share levels")),
    ]);
    if saves.has_any {
        rows.push(open(tr("Saved games"), || ScreenId::SavedGames));
    }
    rows.extend([
        open(tr("Records"), || ScreenId::Records).detail(tr("Scores and replays")),
        open(tr("Settings"), || ScreenId::Settings),
        open(tr("Help"), || ScreenId::Help),
    ]);
    if CAN_QUIT {
        rows.push(Row::new(Item::Quit, tr("Quit")).shortcut("Ctrl+Q"));
    }
    rows
}

/// Draws the logo, and returns the area for the menu.
fn draw_logo(ui: &mut Ui) -> Rect {
    let column = ui.menu_column();
    let area = if ui.is_phone() {
        column
    } else {
        Rect { x: column.x + 24.0, w: column.w - 44.0, ..column }
    };
    let (top, size) =
        if ui.is_phone_landscape() { (6.0, LOGO_SIZE * 0.7) } else { (22.0, LOGO_SIZE) };
    let logo = Rect::new(area.x + 6.0, area.y + top, size.x, size.y);
    let tagline_at = if ui.is_phone_landscape() {
        vec2(logo.right() + 20.0, logo.center().y)
    } else {
        vec2(area.x + 16.0, logo.bottom() + 14.0)
    };
    ui.canvas.art(Art::Logo, logo, Rgba::WHITE);
    let style = TextStyle::label().colour(ui.canvas.style.muted_colour()).within(area.w - 16.0);
    ui.canvas.text(tr("BREAK EVERY BRICK"), tagline_at, style);
    let y = logo.bottom() + if ui.is_phone_landscape() { 6.0 } else { 38.0 };
    Rect { y, h: area.bottom() - y, ..area }
}

impl Screen for Title {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn reload(&mut self, _: &mut Session) {
        self.saves = None;
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        // The player has just returned from a game or a replay.
        if !session.is_demo() {
            if session.live().is_some() {
                self.menu = Menu::default();
            }
            session.show_demo();
            self.saves = None;
        }
        let saves = self.saves.get_or_insert_with(|| SaveSummary::read(session));
        let store = session.profile.store();
        let has_progress = saves.latest.is_some() || store.logbook().lifetime.play_steps > 0;
        if has_progress && !self.has_suggested_backup && store.disk().may_be_evicted() {
            ui.notify(tr("This browser may delete your progress. To keep it safe, choose Settings and then Backup."));
            self.has_suggested_backup = true;
        }

        let rows = rows(saves, session);
        let area = draw_logo(ui);
        let Some((item, _)) = self.menu.show(ui, &rows, area) else { return Next::Stay };
        self.saves = None;
        match item {
            // Read the saves again, because another copy of the program may have saved since.
            Item::Continue => SaveSummary::read(session)
                .latest
                .map_or(Next::Stay, |save| Next::Push(ScreenId::Loading(save))),
            Item::Open(screen) => Next::Push(screen()),
            Item::Quit => Next::Quit,
        }
    }
}
