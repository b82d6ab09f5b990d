//! The logbook: every upgrade, the achievements, past voyages, and the figures of all play.

use macroquad::math::{Rect, Vec2, vec2};

use super::voyage::{joined, lock_text, track};
use super::{Background, Next, Screen};
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{self, Art, Icon, Rgba, TextStyle, centred};
use crate::game::Strength;
use crate::game::units::{STEPS_PER_SECOND, clock};
use crate::input::Nav;
use crate::language::{format_thousands, msg, tr, variant_name};
use crate::platform::clock::Date;
use crate::session::{FEATS, Session};
use crate::store::{Lifetime, Logbook, LoggedVoyage};
use crate::ui::{ScrollGrid, Ui};
use crate::voyage::{CATALOGUE, Entry, Standing, clauses};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Upgrades,
    Achievements,
    Voyages,
    Figures,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Upgrades, msg("Upgrades")),
    (Page::Achievements, msg("Achievements")),
    (Page::Voyages, msg("Voyages")),
    (Page::Figures, msg("Figures")),
];

pub struct LogbookScreen {
    standing: Standing,
    page: usize,
    grid: ScrollGrid,
}

impl LogbookScreen {
    pub fn new(session: &mut Session) -> LogbookScreen {
        LogbookScreen { standing: session.standing(), page: 0, grid: ScrollGrid::default() }
    }

    fn upgrade(&self, ui: &mut Ui, entry: &Entry, area: Rect) {
        let (upgrade, icon) = (&entry.upgrade, Rect { w: 44.0, h: 44.0, ..area });
        let lock = entry.opens.filter(|_| !self.standing.opens(entry));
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
        let parts = Vec::from_iter(
            upgrade.fuses.iter().filter_map(|part| Some(tr(&CATALOGUE.find(part)?.name))),
        );
        let aside = if parts.is_empty() { variant_name(upgrade.family) } else { parts.join(" + ") };
        entry_words(
            ui,
            tr(&upgrade.name),
            &aside,
            &lock.map_or_else(|| joined(&clauses(upgrade, Strength::ONE)), lock_text),
            area,
        );
    }
}

fn entry_words(ui: &mut Ui, name: &str, aside: &str, line: &str, area: Rect) {
    let words = Rect::new(area.x + 54.0, area.y + 21.0, area.w - 54.0, area.h - 14.0);
    let width =
        ui.canvas.text(name, vec2(words.x, area.y + 10.0), TextStyle::bold(16.0).within(words.w));
    ui.canvas.text(
        aside,
        vec2(words.x + width + 10.0, area.y + 11.0),
        TextStyle::plain(13.0).colour(GOLD.paler(0.3)).within(words.w - width - 10.0),
    );
    ui.canvas.paragraph(line, words, ui.quiet_style(13.0));
}

fn achievement(ui: &mut Ui, logbook: &Logbook, index: usize, area: Rect) {
    let feat = &FEATS[index];
    let earned = logbook.achievements.get(feat.id);
    let star = Rect::new(area.x + 8.0, area.y + 4.0, 32.0, 32.0);
    ui.canvas.art(Art::Star, star, earned.map_or(TEXT.faded(0.14), |_| GOLD));
    let date = earned.map(|date| date.localized()).unwrap_or_default();
    entry_words(ui, tr(feat.name), &date, tr(feat.line), area);
}

fn past_voyage(ui: &mut Ui, session: &Session, voyage: &LoggedVoyage, area: Rect) {
    ui.canvas.rounded(area, 8.0, TEXT.faded(0.06));
    let paddle = CATALOGUE.find(&voyage.terms.paddle).map_or("", |paddle| tr(&paddle.name));
    let tier =
        CATALOGUE.tiers.get(usize::from(voyage.terms.tier)).map_or("", |tier| tr(&tier.name));
    let words = format!(
        "{}  ·  {paddle}, {}  ·  {}",
        voyage.day().localized(),
        if voyage.terms.is_daily { tr("Daily") } else { tier },
        clock(voyage.steps)
    );
    ui.canvas.text(
        &words,
        area.point() + vec2(10.0, 15.0),
        TextStyle::plain(15.0).within(area.w * if ui.is_narrow() { 0.72 } else { 0.5 }),
    );
    let bar = if ui.is_narrow() {
        Rect::new(area.x + 10.0, area.bottom() - 14.0, area.w - 17.0, 8.0)
    } else {
        Rect::new(area.x + area.w * 0.53, area.y + 10.0, area.w * 0.3, 10.0)
    };
    track(ui, session, voyage.levels as usize, bar);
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

fn show_figure(ui: &mut Ui, label: &str, figure: u64, area: Rect) {
    let style = TextStyle::label().colour(ui.canvas.look.muted_colour()).centred().within(area.w);
    ui.canvas.text(label, area.center() - vec2(0.0, 22.0), style);
    let style = TextStyle::bold(34.0).centred().within(area.w);
    ui.canvas.text(&format_thousands(figure), area.center() + vec2(0.0, 12.0), style);
}

fn figures(logbook: &Logbook) -> [(&'static str, u64); 12] {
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
        (tr("DAILY STREAK"), logbook.streak(Date::today_utc()).into()),
    ]
}

impl Screen for LogbookScreen {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.content_area_within(vec2(940.0, 700.0));
        let (back, clicked, body) =
            ui.tabs(tr("Logbook"), &PAGES.map(|(_, name)| tr(name)), self.page, sheet);
        let turned = match ui.input.menu_nav() {
            Some(Nav::Left) => Some(self.page + PAGES.len() - 1),
            Some(Nav::Right) => Some(self.page + 1),
            _ => clicked,
        };
        if let Some(page) = turned {
            (self.page, self.grid) = (page % PAGES.len(), ScrollGrid::default());
        }
        ui.footer(&[("← →", tr("Page")), ("↑ ↓", tr("Scroll")), ("Esc", tr("Back"))], sheet);
        let (logbook, columns) = (session.store().logbook(), if ui.is_narrow() { 1 } else { 2 });
        match PAGES[self.page].0 {
            Page::Upgrades => {
                for (index, area) in
                    self.grid.unfocusable_cells(ui, CATALOGUE.upgrades.len(), columns, 78.0, body)
                {
                    self.upgrade(ui, &CATALOGUE.upgrades[index], area);
                }
            }
            Page::Achievements => {
                for (index, area) in
                    self.grid.unfocusable_cells(ui, FEATS.len(), columns, 59.0, body)
                {
                    achievement(ui, logbook, index, area);
                }
            }
            Page::Voyages if logbook.history.is_empty() => {
                _ = ui.canvas.text(
                    tr("No voyage has ended yet."),
                    vec2(body.center().x, body.y + 120.0),
                    TextStyle::plain(18.0).centred().within(body.w),
                )
            }
            Page::Voyages => {
                let height = if ui.is_narrow() { 84.0 } else { 68.0 };
                for (index, area) in
                    self.grid.unfocusable_cells(ui, logbook.history.len(), 1, height, body)
                {
                    past_voyage(ui, session, &logbook.history[index], area);
                }
            }
            Page::Figures => {
                let figures = figures(logbook);
                let places =
                    self.grid.unfocusable_cells(ui, figures.len(), columns + 1, 110.0, body);
                for ((label, figure), (_, area)) in figures.into_iter().zip(places) {
                    show_figure(ui, label, figure, area);
                }
            }
        }
        Next::back_if(back)
    }
}
