//! The campaign map: a road through the four chapters, with each level's stars and best time.

mod layout;
mod road;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::common::describe_difficulty;
use super::{Background, Next, Screen, cycle_difficulty};
use crate::draw;
use crate::draw::colours::GOLD;
use crate::draw::{Keycap, TextStyle};
use crate::game::units::format_time;
use crate::input::{Device, Nav};
use crate::language::{format_thousands, tr, variant_name};

use crate::platform::gamepad::PadButton;
use crate::platform::window::UsedKey;
use crate::session::{LibrarySet, Session};
use crate::sound::Cue;
use crate::ui::{RowAction, Ui};
use layout::{columns, grid_position};
use road::draw_legend;

const LEGEND_HEIGHT: f32 = 24.0;
/// The height of the panel below the road, which describes the focused level.
const DETAILS_HEIGHT: f32 = 84.0;

pub struct Map {
    campaign: LibrarySet,
    focus: usize,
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

    /// Shows the buttons for the difficulty and for playing. Returns whether the player wants to
    /// play the focused level, and the area of the buttons.
    fn show_buttons(&self, ui: &mut Ui, session: &mut Session, content: Rect) -> (bool, Rect) {
        let h = ui.touch_height(38.0);
        let area = if ui.is_phone_portrait() {
            Rect { y: content.y + 56.0, h, ..content }
        } else {
            Rect::new(content.right() - 440.0, content.y + 25.0 - h / 2.0, 440.0, h)
        };
        let difficulty = tr!("Difficulty: {0}", variant_name(session.settings().difficulty));
        let is_open = self.campaign.is_unlocked(self.focus);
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
        const DIFFICULTY_BUTTON: usize = 0;
        const PLAY_BUTTON: usize = 1;
        let buttons = [(&*difficulty, key), (&*play, "Enter".into())];
        let clicked = ui.buttons(&buttons, area, |index| index == PLAY_BUTTON && is_open);
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        let wants_next_difficulty = clicked == Some(DIFFICULTY_BUTTON)
            || ui.input.key() == Some(KeyCode::Tab)
            || ui.input.is_pad_pressed(PadButton::West);
        if wants_next_difficulty {
            cycle_difficulty(session, RowAction::Increase);
            ui.clear_notices();
            ui.notify(describe_difficulty(session.settings().difficulty));
        }
        let wants_play = clicked == Some(PLAY_BUTTON) || ui.input.menu_nav() == Some(Nav::Confirm);
        (wants_play, area)
    }

    /// Draws the focused level's thumbnail, title, hint and best results.
    fn draw_details(&self, ui: &mut Ui, session: &Session, area: Rect) {
        let level = &self.campaign.set.levels[self.focus];
        let is_open = self.campaign.is_unlocked(self.focus);
        ui.card(area);
        let picture =
            Rect::new(area.x + 14.0, area.y + 8.0, (area.h - 16.0) * 14.0 / 9.0, area.h - 16.0);
        ui.faded(if is_open { 1.0 } else { 0.3 }, |ui| {
            draw::thumbnail(&mut ui.canvas, level, picture)
        });
        let start = vec2(picture.right() + 18.0, area.center().y - 14.0);
        let hint_style = ui.muted_style(15.0);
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

impl Screen for Map {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.campaign.set.levels[self.focus].palette)
    }

    fn reload(&mut self, session: &mut Session) {
        self.campaign = LibrarySet::campaign(&mut session.profile);
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let content = ui.content_area_within(vec2(980.0, 680.0));
        let wants_back = ui.heading(
            tr("Campaign"),
            Rect { w: content.w * if ui.is_phone_portrait() { 1.0 } else { 0.4 }, ..content },
        );
        let previous_focus = self.focus;
        let (wants_play, buttons) = self.show_buttons(ui, session, content);
        self.move_focus(ui.input.menu_nav(), columns(ui));
        // The legend is in the footer, or above the road on a phone, which has no footer.
        let mut top = buttons.bottom() + 8.0;
        let legend_top = if ui.is_phone() { top } else { content.bottom() - LEGEND_HEIGHT };
        draw_legend(ui, vec2(content.x, legend_top + LEGEND_HEIGHT / 2.0));
        if ui.is_phone() {
            top += LEGEND_HEIGHT + 4.0;
        }
        let road = Rect {
            y: top,
            h: if ui.is_phone_portrait() { 960.0 } else { content.h - 88.0 - DETAILS_HEIGHT },
            ..content
        };
        let is_level_clicked = self.show_road(ui, session, road);
        // A tap plays a level at once, so a phone has no focused level to describe.
        if !ui.is_phone() {
            self.draw_details(
                ui,
                session,
                Rect { y: road.bottom() + 4.0, h: DETAILS_HEIGHT, ..content },
            );
        }
        ui.footer(&[("↑ ↓ ← →", tr("Choose a level")), ("Esc", tr("Back"))], content);
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        if !is_level_clicked && !wants_play {
            return Next::back_if(wants_back);
        }
        match self.campaign.game_from(self.focus) {
            Some(game) => Next::new_game(session, game),
            None => {
                ui.notify(tr!("To unlock level {0}, clear level {1}.", self.focus + 1, self.focus));
                Next::Stay
            }
        }
    }
}
