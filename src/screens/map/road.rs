//! Draws the campaign map's chapters, its road and the marker of each level.

use macroquad::math::{Rect, Vec2, vec2};

use super::Map;
use super::layout::{LEVELS_PER_CHAPTER, NAME_HEIGHT, NAME_WIDTH, RoadLayout, columns};
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{self, Art, Icon, Mood, Rgba, TextStyle, centred, grown};
use crate::game::units::format_time;
use crate::language::tr;
use crate::level::Level;
use crate::level::builtin::BONUS_ROUNDS_AFTER;
use crate::session::Session;
use crate::store::Stars;
use crate::ui::Ui;

const STARS_PER_LEVEL: usize = 3;
const ROAD_WIDTH: f32 = 11.0;
const LEVEL_DIAMETER: f32 = 32.0;
const GUARDIAN_DIAMETER: f32 = 54.0;

impl Map {
    /// Draws the chapters, the road and the levels. Returns whether a level was clicked.
    pub(super) fn show_road(&mut self, ui: &mut Ui, session: &Session, area: Rect) -> bool {
        let levels = &self.campaign.set.levels;
        let road = RoadLayout::new(area, levels.len(), columns(ui));
        for first in (0..levels.len()).step_by(LEVELS_PER_CHAPTER) {
            self.draw_chapter(ui, session, first, &road);
        }
        for (level, Level { palette, .. }) in levels.iter().enumerate().skip(1) {
            let colour =
                if self.campaign.is_unlocked(level) { GOLD.paler(0.4) } else { TEXT.faded(0.5) };
            let corners = road.path_to(level);
            let road_colour = draw::road_colour(palette.unwrap_or_default());
            for segment in corners.windows(2) {
                ui.canvas.line(segment[0], segment[1], ROAD_WIDTH, road_colour);
                ui.canvas.dot(segment[1], ROAD_WIDTH, road_colour);
            }
            for segment in corners.windows(2) {
                draw_dotted_line(ui, segment[0], segment[1], colour);
            }
            if BONUS_ROUNDS_AFTER.contains(&level) {
                draw_bonus_marker(ui, corners[1].midpoint(corners[2]));
            }
        }
        let mut is_clicked = false;
        for (index, level) in levels.iter().enumerate() {
            let hit_area = road.cell(index);
            if ui.input.hovered_or_clicked(hit_area) {
                self.focus = index;
            }
            is_clicked |= self.focus == index && ui.input.clicked(hit_area);
            self.draw_marker(ui, session, index, road.centre(index), accent_of(level, session));
        }
        is_clicked
    }

    /// Draws the background, name and star count of the chapter that starts at level `first`.
    fn draw_chapter(&self, ui: &mut Ui, session: &Session, first: usize, road: &RoadLayout) {
        let level = &self.campaign.set.levels[first];
        let chapter_area = road.chapter(first);
        ui.include_in_page(chapter_area);
        let rows = LEVELS_PER_CHAPTER / road.columns;
        let landscape_area = Rect {
            y: chapter_area.y + road.name_size.y,
            h: chapter_area.h - road.name_size.y,
            ..chapter_area
        };
        // Put a landmark between neighbouring levels, except before a guardian, whose marker is
        // large.
        let has_guardian = |level: usize| self.campaign.set.levels[level].guardian.is_some();
        let mut landmarks = Vec::new();
        for level in first + 1..first + LEVELS_PER_CHAPTER {
            let starts_row = level.is_multiple_of(road.columns);
            if !starts_row && !has_guardian(level) {
                let row = (level - first) / road.columns;
                let x = road.centre(level - 1).midpoint(road.centre(level)).x;
                landmarks.push((row, x));
            }
        }
        draw::landscape(
            &mut ui.canvas,
            level.palette.unwrap_or_default(),
            landscape_area,
            rows,
            &landmarks,
        );

        let card_colour = ui.canvas.style.card_colour();
        let [name_at, stars_at] = if rows > 1 {
            let header = Rect { h: NAME_HEIGHT, ..chapter_area };
            ui.canvas.fill(header, card_colour);
            [-80.0, 14.0].map(|x| header.center() + vec2(x, 0.0))
        } else {
            let name_background = Rect::new(
                chapter_area.x + 5.0,
                chapter_area.center().y - 25.0,
                NAME_WIDTH - 4.0,
                50.0,
            );
            ui.canvas.rounded(name_background, 8.0, card_colour);
            [15.0, 37.0].map(|y| name_background.point() + vec2(7.0, y))
        };
        let style =
            TextStyle::bold(19.0).colour(accent_of(level, session)).within(NAME_WIDTH - 14.0);
        ui.canvas.text(tr(&level.chapter), name_at, style);
        let stars = format!(
            "{} / {}",
            count_stars(&self.campaign.stars[first..][..LEVELS_PER_CHAPTER]),
            STARS_PER_LEVEL * LEVELS_PER_CHAPTER
        );
        let style = TextStyle::plain(13.0).colour(GOLD.paler(0.3));
        let width = ui.canvas.text(&stars, stars_at, style);
        let star = centred(stars_at + vec2(width + 10.0, 0.0), Vec2::splat(13.0));
        ui.canvas.art(Art::Star, star, GOLD);
    }

    /// Draws one level's marker, with its stars and best time.
    fn draw_marker(&self, ui: &mut Ui, session: &Session, level: usize, at: Vec2, accent: Rgba) {
        let stars = self.campaign.stars[level];
        let is_open = self.campaign.is_unlocked(level);
        let card_colour = ui.canvas.style.card_colour();
        let has_guardian = self.campaign.set.levels[level].guardian.is_some();
        let diameter = if has_guardian { GUARDIAN_DIAMETER } else { LEVEL_DIAMETER };
        // A larger disc grows upward, so that it leaves the same room for the stars.
        let area =
            centred(at - vec2(0.0, (diameter - LEVEL_DIAMETER) / 2.0), Vec2::splat(diameter));
        if has_guardian {
            ui.canvas.rounded(area, diameter, card_colour);
            ui.canvas.outline(area, diameter, 2.5, accent.faded(if is_open { 1.0 } else { 0.6 }));
            let mood = if stars.is_some() { Mood::Asleep } else { Mood::Watching(Vec2::NEG_X) };
            let tint = Rgba::WHITE.with_brightness(if is_open { 1.0 } else { 0.8 });
            let head = centred(area.center(), vec2(0.78, 0.6) * diameter);
            ui.canvas.tinted(tint, |canvas| {
                draw::head_portrait(canvas, &self.campaign.set.levels[level], mood, head)
            });
        } else {
            let (outline_colour, text_colour) =
                if is_open { (accent, TEXT) } else { (TEXT.faded(0.35), TEXT.faded(0.6)) };
            ui.canvas.rounded(area, 16.0, if stars.is_some() { accent } else { card_colour });
            ui.canvas.outline(area, 16.0, 1.5, outline_colour);
            ui.canvas.text(
                &(level + 1).to_string(),
                at,
                TextStyle::bold(14.0).centred().colour(if stars.is_some() {
                    card_colour
                } else {
                    text_colour
                }),
            );
        }
        if level == self.focus {
            ui.canvas.outline(grown(area, 4.0), area.h, 2.5, Rgba::WHITE);
        }
        if is_open {
            ui.stars(
                stars.map_or([false; 3], Stars::all),
                centred(at + vec2(0.0, 26.0), vec2(39.0, 12.0)),
            );
        }
        if let Some(bests) = self.campaign.bests(level, &session.profile) {
            ui.canvas.text(
                &format_time(bests.time.steps),
                at + vec2(0.0, 38.0),
                TextStyle::plain(12.5).centred(),
            );
        }
    }
}

fn draw_dotted_line(ui: &mut Ui, from: Vec2, to: Vec2, colour: Rgba) {
    let count = (from.distance(to) / 9.0).round();
    for dot in 0..count as u32 {
        ui.canvas.dot(from.lerp(to, dot as f32 / count), 3.5, colour);
    }
}

fn draw_bonus_marker(ui: &mut Ui, at: Vec2) {
    let card_colour = ui.canvas.style.card_colour();
    ui.canvas.dot(at, 22.0, GOLD);
    ui.canvas.art(Art::Icon(Icon::Clock), centred(at, Vec2::splat(16.0)), card_colour);
}

/// Explains the marker of a bonus round. `at` is the middle of the legend's left edge.
pub fn draw_legend(ui: &mut Ui, at: Vec2) {
    draw_bonus_marker(ui, at + vec2(13.0, 0.0));
    ui.canvas.text(tr("Bonus round"), at + vec2(31.0, 0.0), ui.muted_style(14.0));
}

fn accent_of(level: &Level, session: &Session) -> Rgba {
    Rgba::hex(session.profile.theme_of(level.palette.unwrap_or_default()).colours.accent)
}

fn count_stars(stars: &[Option<Stars>]) -> usize {
    stars.iter().flatten().map(|stars| stars.count()).sum()
}
