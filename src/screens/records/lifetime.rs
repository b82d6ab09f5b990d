//! The tabs for the player's achievements and lifetime statistics.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{Art, Icon, Rgba, TextStyle, UpgradeIcon, centred, grown, medal};
use crate::game::units::STEPS_PER_SECOND;
use crate::language::{format_thousands, tr};
use crate::screens::Next;
use crate::screens::tabs::Tab;
use crate::session::{ACHIEVEMENTS, Session};
use crate::store::{Lifetime, Logbook, clock};
use crate::ui::{ScrollGrid, Ui};

#[derive(Default)]
pub struct AchievementsTab(ScrollGrid);

#[derive(Default)]
pub struct StatisticsTab(ScrollGrid);

impl Tab for AchievementsTab {
    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let columns = if ui.is_phone_portrait() { 1 } else { 2 };
        for (index, area) in self.0.unfocusable_cells(ui, ACHIEVEMENTS.len(), columns, 59.0, body) {
            draw_achievement(ui, session.profile.store().logbook(), index, area);
        }
        Next::Stay
    }
}

impl Tab for StatisticsTab {
    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let statistics = lifetime_statistics(session.profile.store().logbook());
        let columns = if ui.is_phone_portrait() { 2 } else { 3 };
        for (index, area) in self.0.unfocusable_cells(ui, statistics.len(), columns, 110.0, body) {
            let (label, value, picture) = statistics[index];
            draw_statistic(ui, label, value, picture, area);
        }
        Next::Stay
    }
}

fn draw_achievement(ui: &mut Ui, logbook: &Logbook, index: usize, area: Rect) {
    let achievement = &ACHIEVEMENTS[index];
    let earned = logbook.achievements.get(achievement.id);
    let icon = Rect::new(area.x, area.y, 48.0, 48.0);
    let opacity = if earned.is_some() { 1.0 } else { 0.45 };
    ui.faded(opacity, |ui| medal(&mut ui.canvas, achievement.icon, icon));
    let date = earned.map(|date| date.localized()).unwrap_or_default();
    ui.draw_entry_text(tr(achievement.name), &date, tr(achievement.description), area);
}

fn draw_statistic(ui: &mut Ui, label: &str, value: u64, picture: Art, area: Rect) {
    let card = grown(area, -5.0);
    ui.card(card);
    let inside = grown(card, -12.0);
    let style = TextStyle::label().colour(ui.canvas.style.muted_colour()).within(inside.w);
    ui.canvas.text(label, inside.point() + vec2(0.0, 10.0), style);
    let y = inside.bottom() - 22.0;
    let picture_area = centred(vec2(inside.x + 18.0, y), Vec2::splat(36.0));
    let tint = if matches!(picture, Art::Icon(_) | Art::Star) { GOLD } else { Rgba::WHITE };
    ui.canvas.art(picture, picture_area, tint);
    let style = TextStyle::bold(34.0).right().within(inside.w - 44.0);
    ui.canvas.text(&format_thousands(value), vec2(inside.right(), y), style);
}

fn lifetime_statistics(logbook: &Logbook) -> [(&'static str, u64, Art); 12] {
    let Lifetime {
        levels,
        guardians,
        play_steps,
        bricks,
        smashes,
        lives_lost,
        best_combo,
        most_balls,
    } = logbook.lifetime;
    let symbol = |id| Art::UpgradeSymbol(UpgradeIcon::of(id));
    let minutes = play_steps / u64::from(60 * STEPS_PER_SECOND);
    [
        (tr("MINUTES OF PLAY"), minutes, Art::Icon(Icon::Clock)),
        (tr("LEVELS CLEARED"), levels, Art::Figure("flag", 0)),
        (tr("GUARDIANS BEATEN"), guardians, Art::Figure("claw", 0)),
        (tr("BRICKS BROKEN"), bricks, Art::Figure("bricks", 0)),
        (tr("SMASHES"), smashes, symbol("sledge")),
        (tr("LIVES LOST"), lives_lost, symbol("spare")),
        (tr("BEST COMBO"), best_combo.into(), symbol("thunder")),
        (tr("MOST BALLS"), most_balls.into(), symbol("brood")),
        (tr("ACHIEVEMENTS"), logbook.achievements.len() as u64, Art::Star),
        (tr("VOYAGES"), logbook.voyages.into(), Art::Figure("boat", 0)),
        (tr("VOYAGES WON"), logbook.wins.into(), Art::Figure("island", 0)),
        (tr("DAILY STREAK"), logbook.streak(clock::today_utc()).into(), symbol("fire")),
    ]
}
