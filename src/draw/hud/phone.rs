//! The HUD of a phone, which is in two areas on opposite sides of the field.

use macroquad::math::{Rect, vec2};

use super::{Hud, Readout};
use crate::draw::{Canvas, Layout, TextStyle};
use crate::game::Style;
use crate::language::{format_thousands, tr};

/// How an upright phone's width is shared between the score, the lives, the combo and the time.
const PHONE_READOUT_SHARES: [f32; 4] = [0.42, 0.17, 0.21, 0.2];

impl Hud<'_> {
    /// Draws the HUD on a phone. The readouts are in a row above the field, or in a column beside
    /// it.
    pub(super) fn phone_hud(&self, canvas: &mut Canvas, [first, second]: [Rect; 2]) {
        let label = TextStyle::label().colour(canvas.style.muted_colour());
        let is_portrait = first.w > first.h;
        let room = if is_portrait { first.w - Layout::TOUCH_BUTTONS_SIZE.x - 8.0 } else { first.w };
        let at = |y: f32| first.point() + vec2(0.0, y);
        self.progress_label(canvas, at(10.0), room);
        canvas.text(
            &self.game.level().translated_title(),
            at(36.0),
            TextStyle::bold(if is_portrait { 20.0 } else { 18.0 }).within_two_lines(room),
        );
        let plain = |name: &str, value| (name.to_uppercase(), value, TextStyle::bold(24.0));
        let mut cells = vec![
            plain(&self.player, format_thousands(self.vfx.shown_score())),
            plain(tr("LIVES"), self.game.lives().to_string()),
        ];
        if self.game.rules().style == Style::Modern {
            cells.extend(
                self.readouts(canvas, 24.0)
                    .map(|Readout { name, value, style, .. }| (name.into(), value, style)),
            );
        }
        let mut cell = at(if is_portrait { 72.0 } else { 66.0 });
        for ((name, value, style), share) in cells.into_iter().zip(PHONE_READOUT_SHARES) {
            let width = if is_portrait { first.w * share - 6.0 } else { first.w };
            canvas.text(&name, cell, label.within(width));
            canvas.text(&value, cell + vec2(0.0, 21.0), style.within(width));
            cell += if is_portrait { vec2(first.w * share, 0.0) } else { vec2(0.0, 45.0) };
        }
        let [_, time] = self.readouts(canvas, 24.0);
        let target = (self.game.rules().style == Style::Modern).then_some(time.note);
        let note = self.ball_count().or(self.to_beat.clone());
        let style = TextStyle::plain(13.0).colour(canvas.style.muted_colour());
        if is_portrait {
            // The target goes under the time, unless it is too long to start there.
            let target = target.unwrap_or_default();
            let time_x = first.right() - first.w * PHONE_READOUT_SHARES[3];
            let target_x = time_x.min(first.right() - canvas.measure(&target, style));
            let y = cell.y + 45.0;
            canvas.text(&target, vec2(target_x, y), style);
            let room = target_x - first.x - 8.0;
            canvas.text(&note.unwrap_or_default(), vec2(first.x, y), style.within(room));
        } else {
            canvas.text(
                &note.or(target).unwrap_or_default(),
                cell,
                style.within_two_lines(first.w),
            );
        }

        let top = if is_portrait { 6.0 } else { Layout::TOUCH_BUTTONS_SIZE.y + 22.0 };
        self.lower_section(canvas, Rect { y: second.y + top, h: second.h - top, ..second });
    }
}
