//! The tabs for the player's achievements and lifetime statistics.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, TextStyle};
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
            let (label, value) = statistics[index];
            draw_statistic(ui, label, value, area);
        }
        Next::Stay
    }
}

fn draw_achievement(ui: &mut Ui, logbook: &Logbook, index: usize, area: Rect) {
    let achievement = &ACHIEVEMENTS[index];
    let earned = logbook.achievements.get(achievement.id);
    let star = Rect::new(area.x + 8.0, area.y + 4.0, 32.0, 32.0);
    ui.canvas.art(Art::Star, star, earned.map_or(TEXT.faded(0.14), |_| GOLD));
    let date = earned.map(|date| date.localized()).unwrap_or_default();
    ui.draw_entry_text(tr(achievement.name), &date, tr(achievement.description), area);
}

fn draw_statistic(ui: &mut Ui, label: &str, value: u64, area: Rect) {
    let style = TextStyle::label().colour(ui.canvas.style.muted_colour()).centred().within(area.w);
    ui.canvas.text(label, area.center() - vec2(0.0, 22.0), style);
    let style = TextStyle::bold(34.0).centred().within(area.w);
    ui.canvas.text(&format_thousands(value), area.center() + vec2(0.0, 12.0), style);
}

fn lifetime_statistics(logbook: &Logbook) -> [(&'static str, u64); 12] {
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
    [
        (tr("MINUTES OF PLAY"), play_steps / u64::from(60 * STEPS_PER_SECOND)),
        (tr("LEVELS CLEARED"), levels),
        (tr("GUARDIANS BEATEN"), guardians),
        (tr("BRICKS BROKEN"), bricks),
        (tr("SMASHES"), smashes),
        (tr("LIVES LOST"), lives_lost),
        (tr("BEST COMBO"), best_combo.into()),
        (tr("MOST BALLS"), most_balls.into()),
        (tr("ACHIEVEMENTS"), logbook.achievements.len() as u64),
        (tr("VOYAGES"), logbook.voyages.into()),
        (tr("VOYAGES WON"), logbook.wins.into()),
        (tr("DAILY STREAK"), logbook.streak(clock::today_utc()).into()),
    ]
}
