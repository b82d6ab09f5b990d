//! The HUD of a narrow window, which is a strip above the field and another below it.

use macroquad::math::{Rect, vec2};

use super::Hud;
use super::upgrades::draw_owned_upgrades;
use crate::draw::{Canvas, Layout, TextStyle, centred};
use crate::game::Style;
use crate::game::units::format_time;
use crate::language::{format_thousands, tr};

/// The strips are at least this wide, so they may extend past the field.
const MIN_STRIP_WIDTH: f32 = 750.0;
const STRIP_METER_WIDTH: f32 = 150.0;
/// When there is no panel, upgrade icons go to the left of the field if the margin is this wide.
const UPGRADES_MARGIN: f32 = 94.0;

impl Hud<'_> {
    pub(super) fn strips(&self, canvas: &mut Canvas, layout: &Layout) {
        let field = layout.field;
        let strip = centred(field.center(), vec2(field.w.max(MIN_STRIP_WIDTH), field.h));
        self.upper_strip(canvas, field, strip);
        self.lower_strip(canvas, field, Rect { y: layout.lower_strip_top(), ..strip });
    }

    fn upper_strip(&self, canvas: &mut Canvas, field: Rect, strip: Rect) {
        let (upper, lower) = (field.y - 60.0, field.y - 35.0);
        let label = TextStyle::label().colour(canvas.style.muted_colour());
        let [time_x, score_x, combo_x] = [0.39, 0.595, 0.765].map(|part| strip.x + strip.w * part);

        let room = strip.w * 0.295;
        self.progress_label(canvas, vec2(strip.x, upper), room);
        canvas.text(
            &self.game.level().translated_title(),
            vec2(strip.x, lower),
            TextStyle::bold(20.0).within(room),
        );
        let room = strip.w * 0.23;
        canvas.text(
            &self.player.to_uppercase(),
            vec2(score_x, upper),
            label.centred().within(room),
        );
        canvas.text(
            &format_thousands(self.vfx.shown_score()),
            vec2(score_x, lower),
            TextStyle::bold(28.0).centred().within(room),
        );
        canvas.text(tr("LIVES"), vec2(strip.right(), upper), label.right());
        self.lives(canvas, vec2(strip.right(), lower), -1.0);
        if self.game.rules().style == Style::Modern {
            let [combo, time] = self.readouts(canvas, 19.0);
            let (heading, time_text) = match self.game.clock() {
                Some(_) => (time.name, time.value),
                None => (
                    tr("TIME / TARGET"),
                    format!("{} / {}", time.value, format_time(self.game.par())),
                ),
            };
            canvas.text(heading, vec2(time_x, upper), label.centred().within(strip.w * 0.17));
            canvas.text(&time_text, vec2(time_x, lower), time.style.centred());
            canvas.text(combo.name, vec2(combo_x, upper), label.centred());
            canvas.text(&combo.value, vec2(combo_x, lower), combo.style.centred());
        }
    }

    fn lower_strip(&self, canvas: &mut Canvas, field: Rect, strip: Rect) {
        let mut bottom = Rect { y: strip.y + 9.0, h: 22.0, ..strip };
        if self.game.rules().moves.is_some() {
            let w = STRIP_METER_WIDTH + 120.0 * (self.game.players().len() - 1) as f32;
            self.meters(canvas, Rect { y: bottom.y + 5.0, w, ..bottom });
            bottom.x = bottom.x + w + 24.0;
            bottom.w = bottom.w - w - 24.0;
        }
        let others: Vec<String> =
            self.others.iter().map(|(name, value)| format!("{name} {value}")).collect();
        if let Some(to_beat) = self.to_beat.as_ref().filter(|_| !self.is_tip_area_used) {
            let style = TextStyle::plain(13.0).colour(canvas.style.muted_colour()).right();
            bottom.w -= 12.0 + canvas.text(to_beat, vec2(bottom.right(), bottom.center().y), style);
        }
        bottom.w -= canvas.text(
            &others.join("    "),
            vec2(bottom.right(), bottom.center().y),
            TextStyle::bold(14.0).right(),
        );
        match self.game.voyage() {
            Some(voyage) if field.x >= UPGRADES_MARGIN => {
                let beside =
                    Rect { x: field.x - UPGRADES_MARGIN + 8.0, w: UPGRADES_MARGIN - 24.0, ..field };
                draw_owned_upgrades(canvas, voyage, self.vfx, beside);
            }
            Some(voyage) if !self.is_tip_area_used => {
                let below = Rect { y: bottom.y - 2.0, h: 28.0, ..bottom };
                return draw_owned_upgrades(canvas, voyage, self.vfx, below);
            }
            _ => {}
        }
        if !self.is_tip_area_used {
            self.timers_or_keys(canvas, bottom);
        }
    }

    fn timers_or_keys(&self, canvas: &mut Canvas, area: Rect) {
        let timers = self.timers();
        if !timers.is_empty() {
            let width = (area.w / timers.len() as f32).min(200.0);
            for (index, timer) in timers.iter().enumerate() {
                timer.draw(
                    canvas,
                    Rect { x: area.x + index as f32 * width, w: width - 16.0, ..area },
                );
            }
        } else if let Some(count) = self.ball_count() {
            let style = TextStyle::label().colour(canvas.style.accent()).centred();
            canvas.text(&count, area.center(), style);
        } else {
            canvas.keycap_row(&self.keys, area);
        }
    }
}
