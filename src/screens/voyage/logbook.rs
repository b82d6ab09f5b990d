//! The Logbook, which lists every upgrade and the player's past voyages.

use macroquad::math::{Rect, Vec2, vec2};

use super::{draw_progress_bar, join_clauses, lock_text};
use crate::draw;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, Icon, Rgba, TextStyle, centred};
use crate::game::units::format_time;
use crate::game::voyage::{CATALOGUE, Entry, Strength, Unlocks, clauses};
use crate::language::{format_thousands, msg, tr, variant_name};
use crate::screens::Next;
use crate::screens::tabs::{Tab, TabbedScreen, draw_empty_message};
use crate::session::Session;
use crate::store::LoggedVoyage;
use crate::ui::{ScrollGrid, Ui};

pub fn logbook(session: &mut Session) -> TabbedScreen {
    let upgrades = UpgradesTab { unlocks: session.profile.unlocks(), grid: ScrollGrid::default() };
    TabbedScreen::new(msg("Logbook"))
        .with_tab(msg("Upgrades"), upgrades)
        .with_tab(msg("Past voyages"), HistoryTab::default())
}

struct UpgradesTab {
    unlocks: Unlocks,
    grid: ScrollGrid,
}

#[derive(Default)]
struct HistoryTab(ScrollGrid);

impl UpgradesTab {
    fn draw_upgrade(&self, ui: &mut Ui, entry: &Entry, area: Rect) {
        let upgrade = &entry.upgrade;
        let icon = Rect { w: 44.0, h: 44.0, ..area };
        let lock = entry.requirement.filter(|_| !self.unlocks.is_unlocked(entry));
        ui.faded(if lock.is_some() { 0.3 } else { 1.0 }, |ui| {
            draw::upgrade_icon(&mut ui.canvas, upgrade, 1, icon)
        });
        if lock.is_some() {
            ui.canvas.art(
                Art::Icon(Icon::Lock),
                centred(icon.center(), Vec2::splat(22.0)),
                Rgba::WHITE,
            );
        }
        let parts: Vec<_> =
            upgrade.fuses.iter().filter_map(|part| Some(tr(&CATALOGUE.find(part)?.name))).collect();
        let tag = if parts.is_empty() { variant_name(upgrade.family) } else { parts.join(" + ") };
        let description =
            lock.map_or_else(|| join_clauses(&clauses(upgrade, Strength::ONE)), lock_text);
        ui.entry_text(tr(&upgrade.name), &tag, &description, area);
    }
}

impl Tab for UpgradesTab {
    fn show(&mut self, ui: &mut Ui, _: &mut Session, body: Rect) -> Next {
        let columns = if ui.is_narrow() { 1 } else { 2 };
        for (index, area) in
            self.grid.unfocusable_cells(ui, CATALOGUE.upgrades.len(), columns, 78.0, body)
        {
            self.draw_upgrade(ui, &CATALOGUE.upgrades[index], area);
        }
        Next::Stay
    }
}

impl Tab for HistoryTab {
    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let history = &session.profile.store().logbook().history;
        if history.is_empty() {
            draw_empty_message(ui, tr("You have not finished a voyage yet."), body);
        }
        let height = if ui.is_narrow() { 84.0 } else { 68.0 };
        for (index, area) in self.0.unfocusable_cells(ui, history.len(), 1, height, body) {
            draw_past_voyage(ui, session, &history[index], area);
        }
        Next::Stay
    }
}

fn draw_past_voyage(ui: &mut Ui, session: &Session, voyage: &LoggedVoyage, area: Rect) {
    ui.canvas.rounded(area, 8.0, TEXT.faded(0.06));
    let paddle = CATALOGUE.find(&voyage.options.paddle).map_or("", |paddle| tr(&paddle.name));
    let tier =
        CATALOGUE.tiers.get(usize::from(voyage.options.tier)).map_or("", |tier| tr(&tier.name));
    let heading = format!(
        "{}  ·  {paddle}, {}  ·  {}",
        voyage.day().localized(),
        if voyage.options.is_daily { tr("Daily") } else { tier },
        format_time(voyage.steps)
    );
    ui.canvas.text(
        &heading,
        area.point() + vec2(10.0, 15.0),
        TextStyle::plain(15.0).within(area.w * if ui.is_narrow() { 0.66 } else { 0.5 }),
    );
    let bar = if ui.is_narrow() {
        Rect::new(area.x + 10.0, area.bottom() - 14.0, area.w - 17.0, 8.0)
    } else {
        Rect::new(area.x + area.w * 0.53, area.y + 10.0, area.w * 0.3, 10.0)
    };
    draw_progress_bar(ui, session, voyage.levels as usize, bar);
    ui.canvas.text(
        &format_thousands(voyage.score),
        vec2(area.right() - 10.0, area.y + 15.0),
        TextStyle::bold(17.0)
            .colour(if voyage.won { GOLD } else { TEXT })
            .right()
            .within(area.w * if ui.is_narrow() { 0.28 } else { 0.15 }),
    );
    let size = ((area.w - 20.0) / voyage.upgrades.len() as f32).min(26.0).floor();
    for (slot, upgrade) in voyage.upgrades.iter().filter_map(|id| CATALOGUE.find(id)).enumerate() {
        draw::upgrade_icon(
            &mut ui.canvas,
            upgrade,
            1,
            Rect::new(area.x + 10.0 + slot as f32 * size, area.y + 30.0, size - 2.0, size - 2.0),
        );
    }
}
