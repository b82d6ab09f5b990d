//! The logbook screen, which lists every upgrade, the achievements, past voyages and lifetime
//! statistics.

use macroquad::math::{Rect, Vec2, vec2};

use super::voyage::{draw_progress_bar, join_clauses, lock_text};
use super::{Background, Next, Screen};
use crate::draw;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, Icon, Rgba, TextStyle, centred};
use crate::game::units::{STEPS_PER_SECOND, format_time};
use crate::game::voyage::{CATALOGUE, Entry, Strength, Unlocks, clauses};
use crate::input::Nav;
use crate::language::{format_thousands, msg, tr, variant_name};
use crate::session::{ACHIEVEMENTS, Session};
use crate::store::{Lifetime, Logbook, LoggedVoyage, clock};
use crate::ui::{ScrollGrid, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Upgrades,
    Achievements,
    Voyages,
    Statistics,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Upgrades, msg("Upgrades")),
    (Page::Achievements, msg("Achievements")),
    (Page::Voyages, msg("Voyages")),
    (Page::Statistics, msg("Figures")),
];

pub struct LogbookScreen {
    unlocks: Unlocks,
    page: usize,
    grid: ScrollGrid,
}

impl LogbookScreen {
    pub fn new(session: &mut Session) -> LogbookScreen {
        LogbookScreen { unlocks: session.profile.unlocks(), page: 0, grid: ScrollGrid::default() }
    }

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
        draw_entry_text(ui, tr(&upgrade.name), &tag, &description, area);
    }
}

/// Draws the text to the right of an entry's icon: its name, a short tag, and a description below.
fn draw_entry_text(ui: &mut Ui, name: &str, tag: &str, description: &str, area: Rect) {
    let text_area = Rect::new(area.x + 54.0, area.y + 21.0, area.w - 54.0, area.h - 14.0);
    let width = ui.canvas.text(
        name,
        vec2(text_area.x, area.y + 10.0),
        TextStyle::bold(16.0).within(text_area.w),
    );
    ui.canvas.text(
        tag,
        vec2(text_area.x + width + 10.0, area.y + 11.0),
        TextStyle::plain(13.0).colour(GOLD.paler(0.3)).within(text_area.w - width - 10.0),
    );
    ui.canvas.paragraph(description, text_area, ui.quiet_style(13.0));
}

fn draw_achievement(ui: &mut Ui, logbook: &Logbook, index: usize, area: Rect) {
    let achievement = &ACHIEVEMENTS[index];
    let earned = logbook.achievements.get(achievement.id);
    let star = Rect::new(area.x + 8.0, area.y + 4.0, 32.0, 32.0);
    ui.canvas.art(Art::Star, star, earned.map_or(TEXT.faded(0.14), |_| GOLD));
    let date = earned.map(|date| date.localized()).unwrap_or_default();
    draw_entry_text(ui, tr(achievement.name), &date, tr(achievement.description), area);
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
        TextStyle::plain(15.0).within(area.w * if ui.is_narrow() { 0.72 } else { 0.5 }),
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
        TextStyle::bold(17.0).colour(if voyage.won { GOLD } else { TEXT }).right(),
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

impl Screen for LogbookScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.content_area_within(vec2(940.0, 700.0));
        let (back, clicked, body) =
            ui.tabs(tr("Logbook"), &PAGES.map(|(_, name)| tr(name)), self.page, sheet);
        let new_page = match ui.input.menu_nav() {
            Some(Nav::Left) => Some(self.page + PAGES.len() - 1),
            Some(Nav::Right) => Some(self.page + 1),
            _ => clicked,
        };
        if let Some(page) = new_page {
            self.page = page % PAGES.len();
            self.grid = ScrollGrid::default();
        }
        ui.footer(&[("← →", tr("Page")), ("↑ ↓", tr("Scroll")), ("Esc", tr("Back"))], sheet);
        let logbook = session.profile.store().logbook();
        let columns = if ui.is_narrow() { 1 } else { 2 };
        match PAGES[self.page].0 {
            Page::Upgrades => {
                for (index, area) in
                    self.grid.unfocusable_cells(ui, CATALOGUE.upgrades.len(), columns, 78.0, body)
                {
                    self.draw_upgrade(ui, &CATALOGUE.upgrades[index], area);
                }
            }
            Page::Achievements => {
                for (index, area) in
                    self.grid.unfocusable_cells(ui, ACHIEVEMENTS.len(), columns, 59.0, body)
                {
                    draw_achievement(ui, logbook, index, area);
                }
            }
            Page::Voyages if logbook.history.is_empty() => {
                ui.canvas.text(
                    tr("No voyage has ended yet."),
                    vec2(body.center().x, body.y + 120.0),
                    TextStyle::plain(18.0).centred().within(body.w),
                );
            }
            Page::Voyages => {
                let height = if ui.is_narrow() { 84.0 } else { 68.0 };
                for (index, area) in
                    self.grid.unfocusable_cells(ui, logbook.history.len(), 1, height, body)
                {
                    draw_past_voyage(ui, session, &logbook.history[index], area);
                }
            }
            Page::Statistics => {
                let statistics = lifetime_statistics(logbook);
                let cells =
                    self.grid.unfocusable_cells(ui, statistics.len(), columns + 1, 110.0, body);
                for ((label, value), (_, area)) in statistics.into_iter().zip(cells) {
                    draw_statistic(ui, label, value, area);
                }
            }
        }
        Next::back_if(back)
    }
}
