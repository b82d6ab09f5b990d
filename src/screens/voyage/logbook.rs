//! The Logbook, which lists every upgrade and the player's past voyages.

use macroquad::math::{Rect, Vec2, vec2};

use super::cards::category;
use super::{draw_progress_bar, join_clauses, unlock_requirement_text};
use crate::draw;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, Icon, Rgba, TextStyle, centred};
use crate::game::units::format_time;
use crate::game::voyage::{CATALOGUE, CatalogueEntry, Strength, Unlocks, clauses};
use crate::language::{format_thousands, msg, tr};
use crate::screens::Next;
use crate::screens::tabs::{Tab, TabbedScreen, draw_empty_message};
use crate::session::Session;
use crate::store::{Logbook, LoggedVoyage};
use crate::ui::{ScrollGrid, Ui};

pub fn logbook_screen(session: &mut Session) -> TabbedScreen {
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
    fn draw_upgrade(&self, ui: &mut Ui, logbook: &Logbook, entry: &CatalogueEntry, area: Rect) {
        let upgrade = &entry.upgrade;
        let icon = Rect { w: 44.0, h: 44.0, ..area };
        let is_discovered = logbook.discovered.contains(&upgrade.id);
        let name_of = |id: &String| CATALOGUE.find(id).map_or("", |part| tr(&part.name));
        if upgrade.is_fusion() && !is_discovered {
            draw::upgrade_icon(&mut ui.canvas, "unknown", 1, icon);
            let hint = tr!("One of its two parts is {0}.", name_of(&upgrade.fuses[0]));
            return ui.draw_entry_text(tr("Undiscovered fusion"), "", &hint, area);
        }
        let unmet_requirement =
            entry.requirement.as_ref().filter(|_| !self.unlocks.is_unlocked(entry));
        ui.faded(if unmet_requirement.is_some() { 0.3 } else { 1.0 }, |ui| {
            draw::upgrade_icon(&mut ui.canvas, &upgrade.id, 1, icon)
        });
        let description = match unmet_requirement {
            Some(requirement) => {
                ui.canvas.art(
                    Art::Icon(Icon::Lock),
                    centred(icon.center(), Vec2::splat(22.0)),
                    Rgba::WHITE,
                );
                tr!("To unlock it: {0}.", unlock_requirement_text(requirement))
            }
            None => join_clauses(&clauses(upgrade, Strength::ONE)),
        };
        let parts: Vec<_> = upgrade.fuses.iter().map(name_of).collect();
        let (tag, description) = match (upgrade.is_fusion(), is_discovered) {
            (true, _) => (category(upgrade), format!("{}. {description}", parts.join(" + "))),
            _ if unmet_requirement.is_some() => (tr("Locked"), description),
            (false, true) if upgrade.is_ball() => ("", description),
            (false, true) => (category(upgrade), description),
            (false, false) => (tr("Not tried"), description),
        };
        ui.draw_entry_text(tr(&upgrade.name), tag, &description, area);
    }
}

impl Tab for UpgradesTab {
    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let logbook = session.profile.store().logbook();
        let upgrades = CATALOGUE.upgrades.iter();
        let tried_count =
            upgrades.filter(|entry| logbook.discovered.contains(&entry.upgrade.id)).count();
        let totals = tr!(
            "{0} of {1} tried  ·  {2} experience",
            tried_count,
            CATALOGUE.upgrades.len(),
            logbook.experience
        );
        ui.canvas.text(&totals, body.point() + vec2(0.0, 4.0), ui.muted_style(15.0).within(body.w));
        let body = Rect { y: body.y + 24.0, h: body.h - 24.0, ..body };
        let columns = if ui.is_phone_portrait() { 1 } else { 2 };
        let row_height = if ui.is_phone() { 108.0 } else { 86.0 };
        let count = CATALOGUE.upgrades.len();
        for (index, area) in self.grid.unfocusable_cells(ui, count, columns, row_height, body) {
            self.draw_upgrade(ui, logbook, &CATALOGUE.upgrades[index], area);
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
        let height = if ui.is_phone_portrait() { 84.0 } else { 68.0 };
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
        TextStyle::plain(15.0).within(area.w * if ui.is_phone_portrait() { 0.66 } else { 0.5 }),
    );
    let bar = if ui.is_phone_portrait() {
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
            .within(area.w * if ui.is_phone_portrait() { 0.28 } else { 0.15 }),
    );
    draw_upgrade_icons(ui, voyage, area);
}

/// Draws one icon for each upgrade of a past voyage. Clicking an icon shows the upgrade's name.
fn draw_upgrade_icons(ui: &mut Ui, voyage: &LoggedVoyage, area: Rect) {
    let mut upgrade_counts: Vec<(&str, u8)> = Vec::new();
    for id in &voyage.upgrades {
        match upgrade_counts.iter_mut().find(|(other, _)| other == id) {
            Some((_, copies)) => *copies = copies.saturating_add(1),
            None => upgrade_counts.push((id, 1)),
        }
    }
    let size = ((area.w - 20.0) / upgrade_counts.len() as f32).min(28.0).floor();
    for (index, &(id, copies)) in upgrade_counts.iter().enumerate() {
        let icon =
            Rect::new(area.x + 10.0 + index as f32 * size, area.y + 30.0, size - 2.0, size - 2.0);
        draw::upgrade_icon(&mut ui.canvas, id, copies, icon);
        if ui.input.clicked(icon) {
            ui.notify(upgrade_name(id));
        }
    }
}

/// Returns an upgrade's name. A past voyage may have used an upgrade that is no longer in the game.
fn upgrade_name(id: &str) -> String {
    if let Some(upgrade) = CATALOGUE.find(id) {
        tr(&upgrade.name).to_owned()
    } else if let Some(retired) = CATALOGUE.find_retired(id) {
        tr!("{0} (retired)", tr(&retired.name))
    } else {
        id.into()
    }
}
