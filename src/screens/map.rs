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
use crate::level::builtin::BONUS_ROUNDS_AFTER;
use crate::platform::gamepad::PadButton;
use crate::platform::window::UsedKey;
use crate::session::{LibrarySet, Session};
use crate::sound::Cue;
use crate::store::Stars;
use crate::ui::{RowAction, Ui};

const LEVELS_PER_CHAPTER: usize = 10;
/// The width of the column of chapter names.
const NAME_WIDTH: f32 = 84.0;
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
        // A chapter's name is to the left of its levels, or above them if they take two rows.
        let columns = columns(ui);
        let chapter_height = area.h / levels.len().div_ceil(LEVELS_PER_CHAPTER) as f32;
        let name_size =
            if columns < LEVELS_PER_CHAPTER { vec2(0.0, 40.0) } else { vec2(NAME_WIDTH, 0.0) };
        let size = (vec2(area.w - 8.0, chapter_height) - name_size)
            / vec2(columns as f32, (LEVELS_PER_CHAPTER / columns) as f32);
        let centre_of = |level: usize| {
            let (column, row) = grid_position(level, columns);
            let wave = vec2(0.0, 7.0 * (level as f32 * 1.3).sin() - 16.0);
            let names = name_size * vec2(1.0, (1 + level / LEVELS_PER_CHAPTER) as f32);
            area.point() + names + size * (vec2(column as f32, row as f32) + 0.5) + wave
        };
        let colours = |level: usize| {
            session.profile.theme_of(levels[level].palette.unwrap_or_default()).colours
        };
        for first in (0..levels.len()).step_by(LEVELS_PER_CHAPTER) {
            let y = area.y + chapter_height * (first / LEVELS_PER_CHAPTER) as f32;
            self.draw_chapter(
                ui,
                session,
                first,
                grown(Rect { y, h: chapter_height, ..area }, -2.0),
            );
        }
        for level in 1..levels.len() {
            let colour =
                if self.campaign.is_open(level) { GOLD.paler(0.4) } else { TEXT.faded(0.4) };
            let (from, to) = (centre_of(level - 1), centre_of(level));
            // At the end of a row, the road bends outward to avoid the stars of the level that it
            // leaves.
            let outward = (from.x - area.center().x).signum();
            let bend = vec2(if level % columns > 0 { 0.0 } else { outward * size.x * 0.46 }, 0.0);
            let points = [from, from + bend, to + bend, to];
            for segment in points.windows(2) {
                draw_footprints(ui, segment[0], segment[1], colour);
            }
            if BONUS_ROUNDS_AFTER.contains(&level) {
                ui.canvas.art(
                    Art::Icon(Icon::Clock),
                    centred(from.midpoint(to) - vec2(0.0, 13.0), Vec2::splat(15.0)),
                    GOLD.faded(0.8),
                );
            }
        }
        let mut is_clicked = false;
        for level in 0..levels.len() {
            let hit_area = centred(centre_of(level) + vec2(0.0, 14.0), size - vec2(0.0, 16.0));
            if ui.input.points_at(hit_area) {
                self.focus = level;
            }
            is_clicked |= self.focus == level && ui.input.clicked(hit_area);
            self.draw_marker(
                ui,
                session,
                level,
                centre_of(level),
                Rgba::hex(colours(level).accent),
            );
        }
        is_clicked
    }

    /// Draws the background, name and star count of the chapter that starts at level `first`.
    fn draw_chapter(&self, ui: &mut Ui, session: &Session, first: usize, band: Rect) {
        let level = &self.campaign.set.levels[first];
        let colours = session.profile.theme_of(level.palette.unwrap_or_default()).colours;
        let [name_offset, stars_offset] = if columns(ui) < LEVELS_PER_CHAPTER {
            [vec2(120.0, 18.0), vec2(210.0, 19.0)]
        } else {
            [-9.0, 13.0].map(|y| vec2(12.0, band.h / 2.0 + y))
        };
        ui.include_in_page(band);
        let rows = LEVELS_PER_CHAPTER / columns(ui);
        let left = if rows > 1 { 0.0 } else { NAME_WIDTH };
        let spacing = (band.w - 4.0 - left) / columns(ui) as f32;
        let gaps: Vec<f32> =
            (1..columns(ui)).map(|column| band.x - 2.0 + left + spacing * column as f32).collect();
        draw::landscape(&mut ui.canvas, level.palette.unwrap_or_default(), band, rows, &gaps);
        let plate = centred(
            band.point() + name_offset.midpoint(stars_offset),
            (stars_offset - name_offset).abs(),
        );
        ui.canvas.rounded(
            Rect::new(plate.x - 7.0, plate.y - 15.0, plate.w + NAME_WIDTH - 4.0, plate.h + 28.0),
            8.0,
            ui.canvas.style.card_colour(),
        );
        let style =
            TextStyle::bold(19.0).colour(Rgba::hex(colours.accent)).within(NAME_WIDTH - 12.0);
        ui.canvas.text(tr(&level.chapter), band.point() + name_offset, style);
        let stars = format!(
            "{} / {}",
            count_stars(&self.campaign.stars[first..][..LEVELS_PER_CHAPTER]),
            3 * LEVELS_PER_CHAPTER
        );
        let style = TextStyle::plain(13.0).colour(GOLD.paler(0.3));
        let at = band.point() + stars_offset;
        let width = ui.canvas.text(&stars, at, style);
        ui.canvas.art(Art::Star, centred(at + vec2(width + 10.0, 0.0), Vec2::splat(13.0)), GOLD);
    }

    /// Draws one level's marker, with its stars and best time.
    fn draw_marker(&self, ui: &mut Ui, session: &Session, level: usize, at: Vec2, accent: Rgba) {
        let stars = self.campaign.stars[level];
        let is_open = self.campaign.is_open(level);
        let card_colour = ui.canvas.style.card_colour();
        let has_guardian = self.campaign.set.levels[level].guardian.is_some();
        let area = centred(at, if has_guardian { vec2(76.0, 50.0) } else { Vec2::splat(32.0) });
        if has_guardian {
            let mood = if stars.is_some() { Mood::Asleep } else { Mood::Watching(Vec2::NEG_X) };
            let light = Rgba::WHITE.with_brightness(if is_open { 1.0 } else { 0.7 });
            ui.canvas.tinted(light, |canvas| {
                draw::portrait(canvas, &self.campaign.set.levels[level], mood, area)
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
            ui.canvas.outline(grown(area, 5.0), area.h, 2.5, Rgba::WHITE);
        }
        if is_open {
            ui.stars(
                stars.map_or([false; 3], Stars::all),
                centred(at + vec2(0.0, 30.0), vec2(39.0, 12.0)),
            );
        }
        if let Some(bests) = self.campaign.bests(level, &session.profile) {
            ui.canvas.text(
                &format_time(bests.time.steps),
                at + vec2(0.0, 46.0),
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
        let hint = if is_open { tr(&level.hint) } else { tr("Clear the level before it first.") };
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
        let road = Rect {
            y: buttons.bottom() + 8.0,
            h: if ui.is_narrow() { 920.0 } else { sheet.h - 88.0 - DETAILS_HEIGHT },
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
