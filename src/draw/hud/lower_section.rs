//! The lower part of the side panel and of a phone's HUD: the meters, and the lists under them.

use macroquad::math::{Rect, vec2};

use super::Hud;
use super::upgrades::{MAX_ICON_SIZE, draw_owned_upgrades};
use crate::draw::{Canvas, FormFactor, Layout, TextStyle};
use crate::language::{format_thousands, tr};

/// The height of one row in the panel's list of effects and keys.
const ROW_HEIGHT: f32 = 26.0;
const PHONE_KEY_LIST_WIDTH: f32 = 250.0;

impl Hud<'_> {
    /// Draws the meters and, below them, the upgrades, the other players' scores, and the effects
    /// and keys.
    pub(super) fn lower_section(&self, canvas: &mut Canvas, area: Rect) {
        let meters_height = self.meters(canvas, area);
        let small = TextStyle::plain(14.0).colour(canvas.style.muted_colour()).within(area.w);
        let mut list = Rect { y: area.y + meters_height, h: area.h - meters_height, ..area };
        if let Some(voyage) = self.game.voyage() {
            let rows =
                voyage.slotted_upgrades().count().div_ceil((list.w / MAX_ICON_SIZE) as usize);
            let height = (rows as f32 * MAX_ICON_SIZE).min(list.h * 0.6);
            draw_owned_upgrades(
                canvas,
                voyage,
                self.vfx,
                Rect { y: list.y - 6.0, h: height, ..list },
            );
            list.y += height;
            list.h -= height;
        }
        for (name, score) in &self.others {
            canvas.text(name, vec2(list.x, list.y + 8.0), small);
            canvas.text(score, vec2(list.right(), list.y + 8.0), TextStyle::bold(16.0).right());
            list.y += 22.0;
            list.h -= 22.0;
        }
        self.timers_and_keys(canvas, list);
    }

    /// Lists the active effects, and then the keys in whatever space is left.
    fn timers_and_keys(&self, canvas: &mut Canvas, area: Rect) {
        let tip = match canvas.form {
            _ if !self.is_tip_area_used => 0.0,
            FormFactor::Landscape => Layout::NARROW_TIP_HEIGHT,
            FormFactor::Desktop | FormFactor::Portrait => Layout::TIP_HEIGHT,
        };
        let rows = ((area.h - tip) / ROW_HEIGHT).max(0.0) as usize;
        let running = self.timers();
        let columns = if running.len() > rows { 2 } else { 1 };
        for (index, timer) in running.iter().enumerate().take(rows * columns) {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let width = area.w / columns as f32 - 8.0;
            timer.draw(
                canvas,
                Rect::new(area.x + column * area.w / 2.0, area.y + row * ROW_HEIGHT, width, 22.0),
            );
        }
        if !self.is_tip_area_used {
            let h = (rows.saturating_sub(running.len())) as f32 * ROW_HEIGHT;
            let rest = Rect { y: area.bottom() - h, h, ..area };
            if !self.is_replay {
                self.key_list(canvas, rest);
            } else if canvas.form == FormFactor::Desktop {
                self.totals_list(canvas, rest);
            }
        }
    }

    /// Lists as many of the run's totals as fit, ending at the bottom of `area`.
    fn totals_list(&self, canvas: &mut Canvas, area: Rect) {
        let totals = self.game.run_totals();
        let rows = [
            (tr("BRICKS"), totals.bricks),
            (tr("BEST COMBO"), totals.best_combo),
            (tr("SMASHES"), totals.smashes),
        ];
        let label_style = TextStyle::label().colour(canvas.style.muted_colour());
        let shown = rows.into_iter().take((area.h / ROW_HEIGHT) as usize);
        for (index, (label, value)) in shown.rev().enumerate() {
            let y = area.bottom() - 10.0 - index as f32 * ROW_HEIGHT;
            let value = format_thousands(value.into());
            let width = canvas.text(&value, vec2(area.right(), y), TextStyle::bold(16.0).right());
            canvas.text(label, vec2(area.x, y), label_style.within(area.w - width - 6.0));
        }
    }

    /// Lists as many keys as fit, ending at the bottom of `area`.
    fn key_list(&self, canvas: &mut Canvas, area: Rect) {
        // An upright phone's list is centred, and stays above the Strike button.
        let area = if canvas.form == FormFactor::Portrait {
            let x = area.center().x - PHONE_KEY_LIST_WIDTH / 2.0;
            Rect::new(x, area.y, PHONE_KEY_LIST_WIDTH, area.h - Layout::STRIKE_ROW_HEIGHT)
        } else {
            area
        };
        // A gesture's name is long, so in a narrow column it goes on a line of its own.
        let line_offset = if canvas.form == FormFactor::Landscape { 20.0 } else { 0.0 };
        let height = ROW_HEIGHT - 1.0 + line_offset;
        let style = TextStyle::plain(14.0).colour(canvas.style.muted_colour());
        let shown = self.keys.iter().take((area.h / height) as usize);
        for (index, (key, description)) in shown.rev().enumerate() {
            let y = area.bottom() - 10.0 - index as f32 * height;
            let key_width = if line_offset > 0.0 { 0.0 } else { canvas.keycap_width(key) };
            let key_x = if line_offset > 0.0 { area.x } else { area.right() - key_width };
            canvas.text(
                description,
                vec2(area.x, y - line_offset),
                style.within(area.w - key_width - 6.0),
            );
            canvas.keycap(key, vec2(key_x, y));
        }
    }
}
