//! The campaign map: a road through the four chapters, with each level's stars and best time.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::common::describe_difficulty;
use super::{Background, Next, Screen, cycle_difficulty};
use crate::draw;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, Icon, Keycap, Mood, Rgba, TextStyle, centred, grown};
use crate::game::units::format_time;
use crate::input::{Device, Nav};
use crate::language::{format_thousands, tr, variant_name};
use crate::level::Level;
use crate::level::builtin::BONUS_ROUNDS_AFTER;
use crate::platform::gamepad::PadButton;
use crate::platform::window::UsedKey;
use crate::session::{LibrarySet, Session};
use crate::sound::Cue;
use crate::store::Stars;
use crate::ui::{RowAction, Ui};

const LEVELS_PER_CHAPTER: usize = 10;
/// The width of the column of chapter names.
const NAME_WIDTH: f32 = 88.0;
/// The height of the band that has a chapter's name, if its levels take two rows.
const NAME_HEIGHT: f32 = 36.0;
/// The space at each end of a row, in which the road turns.
const TURN_WIDTH: f32 = 10.0;
const LEVEL_DIAMETER: f32 = 32.0;
const GUARDIAN_DIAMETER: f32 = 54.0;
const LEGEND_HEIGHT: f32 = 24.0;
/// The height of the panel below the road, which describes the focused level.
const DETAILS_HEIGHT: f32 = 84.0;

pub struct Map {
    campaign: LibrarySet,
    focus: usize,
}

/// Returns a level's column and row. The road reverses direction at the end of each row.
fn grid_position(level: usize, columns: usize) -> (usize, usize) {
    let row = level / columns;
    let offset = level % columns;
    (if row.is_multiple_of(2) { offset } else { columns - 1 - offset }, row)
}

fn columns(ui: &Ui) -> usize {
    if ui.is_narrow() { LEVELS_PER_CHAPTER / 2 } else { LEVELS_PER_CHAPTER }
}

/// Where the chapters and the levels are on the page.
struct Road {
    area: Rect,
    columns: usize,
    chapter_height: f32,
    /// The space for a chapter's name: to the left of its levels, or above them if they take two rows.
    name_size: Vec2,
    /// The space for one level.
    cell_size: Vec2,
}

impl Road {
    fn new(area: Rect, levels: usize, columns: usize) -> Road {
        let rows = LEVELS_PER_CHAPTER / columns;
        let chapter_height = area.h / levels.div_ceil(LEVELS_PER_CHAPTER) as f32;
        let name_size = if rows > 1 { vec2(0.0, NAME_HEIGHT) } else { vec2(NAME_WIDTH, 0.0) };
        let room = vec2(area.w - 2.0 * TURN_WIDTH, chapter_height) - name_size;
        let cell_size = room / vec2(columns as f32, rows as f32);
        Road { area, columns, chapter_height, name_size, cell_size }
    }

    /// Returns the band of the chapter that has `level`.
    fn chapter(&self, level: usize) -> Rect {
        let y = self.area.y + self.chapter_height * (level / LEVELS_PER_CHAPTER) as f32;
        grown(Rect { y, h: self.chapter_height, ..self.area }, -2.0)
    }

    fn cell(&self, level: usize) -> Rect {
        let (column, row) = grid_position(level, self.columns);
        let names = self.name_size * vec2(1.0, (1 + level / LEVELS_PER_CHAPTER) as f32);
        let first = self.area.point() + vec2(TURN_WIDTH, 0.0) + names;
        centred(first + self.cell_size * (vec2(column as f32, row as f32) + 0.5), self.cell_size)
    }

    fn centre(&self, level: usize) -> Vec2 {
        self.cell(level).center() + vec2(0.0, 2.0 + 3.0 * (level as f32 * 1.3).sin())
    }

    /// Returns the corners of the road from the level before `level`.
    fn stretch_to(&self, level: usize) -> [Vec2; 4] {
        let (from, to) = (self.centre(level - 1), self.centre(level));
        // At the end of a row, the road bends outward to avoid the stars of the level that it leaves.
        let outward = (from.x - self.area.center().x).signum();
        let is_turn = level.is_multiple_of(self.columns);
        let bend = vec2(if is_turn { outward * (self.cell_size.x / 2.0 - 3.0) } else { 0.0 }, 0.0);
        [from, from + bend, to + bend, to]
    }
}

impl Map {
    pub fn new(session: &mut Session) -> Map {
        let campaign = LibrarySet::campaign(&mut session.profile);
        Map { focus: campaign.furthest_unlocked_level(), campaign }
    }

    fn move_focus(&mut self, nav: Option<Nav>, columns: usize) {
        let (column, row) = grid_position(self.focus, columns);
        let target = match nav {
            Some(Nav::Left) => (column.wrapping_sub(1), row),
            Some(Nav::Right) => (column + 1, row),
            Some(Nav::Up) => (column, row.wrapping_sub(1)),
            Some(Nav::Down) => (column, row + 1),
            _ => return,
        };
        self.focus = (0..self.campaign.stars.len())
            .find(|&level| grid_position(level, columns) == target)
            .unwrap_or(self.focus);
    }

    /// Draws the chapters, the road and the levels. Returns whether a level was clicked.
    fn show_road(&mut self, ui: &mut Ui, session: &Session, area: Rect) -> bool {
        let levels = &self.campaign.set.levels;
        let road = Road::new(area, levels.len(), columns(ui));
        for first in (0..levels.len()).step_by(LEVELS_PER_CHAPTER) {
            self.draw_chapter(ui, session, first, &road);
        }
        for level in 1..levels.len() {
            let colour =
                if self.campaign.is_open(level) { GOLD.paler(0.4) } else { TEXT.faded(0.5) };
            let corners = road.stretch_to(level);
            for segment in corners.windows(2) {
                draw_footprints(ui, segment[0], segment[1], colour);
            }
            if BONUS_ROUNDS_AFTER.contains(&level) {
                draw_bonus_marker(ui, corners[1].midpoint(corners[2]));
            }
        }
        let mut is_clicked = false;
        for (index, level) in levels.iter().enumerate() {
            let hit_area = road.cell(index);
            if ui.input.points_at(hit_area) {
                self.focus = index;
            }
            is_clicked |= self.focus == index && ui.input.clicked(hit_area);
            self.draw_marker(ui, session, index, road.centre(index), accent_of(level, session));
        }
        is_clicked
    }

    /// Draws the background, name and star count of the chapter that starts at level `first`.
    fn draw_chapter(&self, ui: &mut Ui, session: &Session, first: usize, road: &Road) {
        let level = &self.campaign.set.levels[first];
        let band = road.chapter(first);
        ui.include_in_page(band);
        let rows = LEVELS_PER_CHAPTER / road.columns;
        let country = Rect { y: band.y + road.name_size.y, h: band.h - road.name_size.y, ..band };
        // Landmarks stand between the levels, but not beside a guardian, which needs the room.
        let has_guardian = |level: usize| self.campaign.set.levels[level].guardian.is_some();
        let places: Vec<(usize, f32)> = (first + 1..first + LEVELS_PER_CHAPTER)
            .filter(|&level| !level.is_multiple_of(road.columns) && !has_guardian(level))
            .map(|level| {
                let row = (level - first) / road.columns;
                (row, road.centre(level - 1).midpoint(road.centre(level)).x)
            })
            .collect();
        draw::landscape(&mut ui.canvas, level.palette.unwrap_or_default(), country, rows, &places);

        let card_colour = ui.canvas.style.card_colour();
        let [name_at, stars_at] = if rows > 1 {
            let header = Rect { h: NAME_HEIGHT, ..band };
            ui.canvas.fill(header, card_colour);
            [-80.0, 14.0].map(|x| header.center() + vec2(x, 0.0))
        } else {
            let plate = Rect::new(band.x + 5.0, band.center().y - 25.0, NAME_WIDTH - 4.0, 50.0);
            ui.canvas.rounded(plate, 8.0, card_colour);
            [15.0, 37.0].map(|y| plate.point() + vec2(7.0, y))
        };
        let style =
            TextStyle::bold(19.0).colour(accent_of(level, session)).within(NAME_WIDTH - 14.0);
        ui.canvas.text(tr(&level.chapter), name_at, style);
        let stars = format!(
            "{} / {}",
            count_stars(&self.campaign.stars[first..][..LEVELS_PER_CHAPTER]),
            3 * LEVELS_PER_CHAPTER
        );
        let style = TextStyle::plain(13.0).colour(GOLD.paler(0.3));
        let width = ui.canvas.text(&stars, stars_at, style);
        let star = centred(stars_at + vec2(width + 10.0, 0.0), Vec2::splat(13.0));
        ui.canvas.art(Art::Star, star, GOLD);
    }

    /// Draws one level's marker, with its stars and best time.
    fn draw_marker(&self, ui: &mut Ui, session: &Session, level: usize, at: Vec2, accent: Rgba) {
        let stars = self.campaign.stars[level];
        let is_open = self.campaign.is_open(level);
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
            let light = Rgba::WHITE.with_brightness(if is_open { 1.0 } else { 0.8 });
            let head = centred(area.center(), vec2(0.78, 0.6) * diameter);
            ui.canvas.tinted(light, |canvas| {
                draw::head_portrait(canvas, &self.campaign.set.levels[level], mood, head)
            });
        } else {
            let (outline_colour, text_colour) =
                if is_open { (accent, TEXT) } else { (TEXT.faded(0.2), TEXT.faded(0.45)) };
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

    /// Shows the buttons for the difficulty and for playing. Returns whether the player wants to
    /// play the focused level, and the area of the buttons.
    fn show_buttons(&self, ui: &mut Ui, session: &mut Session, sheet: Rect) -> (bool, Rect) {
        let h = ui.touch_height(38.0);
        let area = if ui.is_narrow() {
            Rect { y: sheet.y + 56.0, h, ..sheet }
        } else {
            Rect::new(sheet.right() - 440.0, sheet.y + 25.0 - h / 2.0, 440.0, h)
        };
        let difficulty = tr!("Difficulty: {0}", variant_name(session.settings().difficulty));
        let is_open = self.campaign.is_open(self.focus);
        let play = if is_open {
            tr!("Play level {0}", self.focus + 1)
        } else {
            tr!("Level {0} is locked", self.focus + 1)
        };
        let key = if ui.input.device == Device::Pad {
            Keycap::Pad(PadButton::West)
        } else {
            "Tab".into()
        };
        let clicked = ui.buttons(&[(&*difficulty, key), (&*play, "Enter".into())], area, |index| {
            index == 1 && is_open
        });
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        if clicked == Some(0)
            || ui.input.key() == Some(KeyCode::Tab)
            || ui.input.is_pad(PadButton::West)
        {
            cycle_difficulty(session, RowAction::More);
            ui.clear_notices();
            ui.notify(describe_difficulty(session.settings().difficulty));
        }
        (clicked == Some(1) || ui.input.menu_nav() == Some(Nav::Pick), area)
    }

    fn draw_details(&self, ui: &mut Ui, session: &Session, area: Rect) {
        let level = &self.campaign.set.levels[self.focus];
        let is_open = self.campaign.is_open(self.focus);
        ui.card(area);
        let picture =
            Rect::new(area.x + 14.0, area.y + 8.0, (area.h - 16.0) * 14.0 / 9.0, area.h - 16.0);
        ui.faded(if is_open { 1.0 } else { 0.3 }, |ui| {
            draw::thumbnail(&mut ui.canvas, level, picture)
        });
        let start = vec2(picture.right() + 18.0, area.center().y - 14.0);
        let hint_style = ui.quiet_style(15.0);
        ui.canvas.text(
            &format!("{}  {}", self.focus + 1, level.translated_title()),
            start,
            TextStyle::bold(21.0).within(area.w * 0.45),
        );
        let hint = if is_open {
            tr(&level.hint)
        } else {
            tr("Clear the previous level to unlock this one.")
        };
        ui.canvas.text(
            hint,
            start + vec2(0.0, 28.0),
            hint_style.within(area.right() - start.x - 12.0),
        );
        if let Some(bests) = self.campaign.bests(self.focus, &session.profile) {
            let text = tr!(
                "Best time {0}, best score {1}",
                format_time(bests.time.steps),
                format_thousands(bests.score.score)
            );
            ui.canvas.text(
                &text,
                vec2(area.right() - 16.0, start.y),
                TextStyle::bold(15.0).colour(GOLD.paler(0.3)).right(),
            );
        }
    }
}

/// Draws a stretch of the road as a dotted line.
fn draw_footprints(ui: &mut Ui, from: Vec2, to: Vec2, colour: Rgba) {
    let count = (from.distance(to) / 9.0).round();
    for dot in 0..count as u32 {
        ui.canvas.dot(from.lerp(to, dot as f32 / count), 4.5, colour);
    }
}

fn draw_bonus_marker(ui: &mut Ui, at: Vec2) {
    let card_colour = ui.canvas.style.card_colour();
    ui.canvas.dot(at, 22.0, GOLD);
    ui.canvas.art(Art::Icon(Icon::Clock), centred(at, Vec2::splat(16.0)), card_colour);
}

/// Explains the marker of a bonus round. `at` is the middle of the legend's left edge.
fn draw_legend(ui: &mut Ui, at: Vec2) {
    draw_bonus_marker(ui, at + vec2(13.0, 0.0));
    ui.canvas.text(tr("Bonus round"), at + vec2(31.0, 0.0), ui.quiet_style(14.0));
}

fn accent_of(level: &Level, session: &Session) -> Rgba {
    Rgba::hex(session.profile.theme_of(level.palette.unwrap_or_default()).colours.accent)
}

fn count_stars(stars: &[Option<Stars>]) -> usize {
    stars.iter().flatten().map(|stars| stars.count()).sum()
}

impl Screen for Map {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.campaign.set.levels[self.focus].palette)
    }

    fn reload(&mut self, session: &mut Session) {
        self.campaign = LibrarySet::campaign(&mut session.profile);
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.content_area_within(vec2(980.0, 680.0));
        let back = ui.heading(
            tr("Campaign"),
            Rect { w: sheet.w * if ui.is_narrow() { 1.0 } else { 0.4 }, ..sheet },
        );
        let previous_focus = self.focus;
        let (wants_play, buttons) = self.show_buttons(ui, session, sheet);
        self.move_focus(ui.input.menu_nav(), columns(ui));
        // The legend is in the footer, or above the road on a phone, which has no footer.
        let mut top = buttons.bottom() + 8.0;
        let legend_top = if ui.is_phone() { top } else { sheet.bottom() - LEGEND_HEIGHT };
        draw_legend(ui, vec2(sheet.x, legend_top + LEGEND_HEIGHT / 2.0));
        if ui.is_phone() {
            top += LEGEND_HEIGHT + 4.0;
        }
        let road = Rect {
            y: top,
            h: if ui.is_narrow() { 960.0 } else { sheet.h - 88.0 - DETAILS_HEIGHT },
            ..sheet
        };
        let is_picked = self.show_road(ui, session, road) || wants_play;
        // A tap plays a level at once, so a phone has no focused level to describe.
        if !ui.is_phone() {
            self.draw_details(
                ui,
                session,
                Rect { y: road.bottom() + 4.0, h: DETAILS_HEIGHT, ..sheet },
            );
        }
        ui.footer(&[("↑ ↓ ← →", tr("Choose a level")), ("Esc", tr("Back"))], sheet);
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        match is_picked.then(|| self.campaign.game_from(self.focus)).flatten() {
            Some(game) => Next::new_game(session, game),
            None if is_picked => {
                ui.notify(tr!("To unlock level {0}, clear level {1}.", self.focus + 1, self.focus));
                Next::Stay
            }
            None => Next::back_if(back),
        }
    }
}
