//! The HUD of a wide window, which is a panel beside the field.

use macroquad::math::{Rect, vec2};

use super::panel_frame::{self, Header, PADDING};
use super::{Hud, Readout};
use crate::draw::colours::GOLD;
use crate::draw::{Canvas, TextStyle};
use crate::game::Style;
use crate::game::units::format_time;
use crate::language::{format_thousands, tr};

/// The offset of each section from the top of the panel.
const SCORE_Y: f32 = 102.0;
const LIVES_Y: f32 = 190.0;
const COMBO_Y: f32 = 243.0;
const METER_Y: f32 = 336.0;

impl Hud<'_> {
    pub(super) fn side_panel(&self, canvas: &mut Canvas, panel: Rect) {
        let muted_colour = canvas.style.muted_colour();
        let label = TextStyle::label().colour(muted_colour).within(panel.w);
        let small = TextStyle::plain(14.0).colour(muted_colour).within(panel.w);
        let at = |y: f32| vec2(panel.x, panel.y + y);

        self.decorate_side_panel(canvas, panel);
        self.panel_heading(canvas, panel, small);

        canvas.text(&self.player.to_uppercase(), at(SCORE_Y), label);
        let score = format_thousands(self.vfx.shown_score());
        let size = if score.chars().count() > 9 { 28.0 } else { 38.0 };
        canvas.text(&score, at(SCORE_Y + 31.0), TextStyle::bold(size).within(panel.w));
        if let Some(to_beat) = &self.to_beat {
            canvas.text(to_beat, at(SCORE_Y + 63.0), small);
        }

        canvas.text(tr("LIVES"), at(LIVES_Y), label);
        self.lives(canvas, at(LIVES_Y + 23.0), 1.0);
        if let Some(count) = self.ball_count().or_else(|| self.coin_count()) {
            canvas.text(
                &count,
                at(LIVES_Y) + vec2(panel.w, 0.0),
                label.colour(canvas.style.accent()).right(),
            );
        }
        if self.game.rules().style == Style::Modern {
            let columns = [at(COMBO_Y), at(COMBO_Y) + vec2(panel.w / 2.0 + 8.0, 0.0)];
            for (at, Readout { name, value, style, note }) in
                columns.into_iter().zip(self.readouts(canvas, 26.0))
            {
                let room = panel.w / 2.0 + 4.0;
                canvas.text(name, at, label.within(room));
                canvas.text(&value, at + vec2(0.0, 26.0), style.within(room));
                canvas.text(&note, at + vec2(0.0, 52.0), small.within(room));
            }
        }
        if let Some(best) = self.best_time {
            let at = at(COMBO_Y + 68.0) + vec2(panel.w / 2.0 + 8.0, 0.0);
            canvas.text(
                &tr!("best {0} // a time", format_time(best)),
                at,
                small.colour(GOLD.paler(0.3)),
            );
        }
        self.lower_section(canvas, Rect { y: panel.y + METER_Y, h: panel.h - METER_Y, ..panel });
    }

    fn decorate_side_panel(&self, canvas: &mut Canvas, panel: Rect) {
        let header = Header { top: -PADDING, bottom: SCORE_Y - 18.0, tint: canvas.style.accent() };
        let mut insets =
            vec![Rect::new(panel.x - 6.0, panel.y + SCORE_Y + 10.0, panel.w + 12.0, 42.0)];
        let mut dividers = vec![LIVES_Y - 14.0];
        if self.game.rules().style == Style::Modern {
            for x in [panel.x - 6.0, panel.center().x + 2.0] {
                insets.push(Rect::new(x, panel.y + COMBO_Y + 10.0, panel.w / 2.0 + 4.0, 32.0));
            }
            dividers.push(METER_Y - 15.0);
        }
        panel_frame::draw(canvas, panel, &[header], &insets, &dividers);
    }

    /// Draws the player's progress, the level's title and its author.
    fn panel_heading(&self, canvas: &mut Canvas, panel: Rect, author_style: TextStyle) {
        let level = self.game.level();
        let title = level.translated_title();
        let title_style = TextStyle::bold(22.0);
        let author = level.credited_author();
        let has_third_line = author.is_some() || canvas.measure(&title, title_style) > panel.w;
        let top = panel.y + if has_third_line { 0.0 } else { 12.0 };

        self.progress_label(canvas, vec2(panel.x, top + 6.0), panel.w);
        let title_area = Rect { y: top + 16.0, h: 60.0, ..panel };
        let title_height = canvas.paragraph(&title, title_area, title_style);
        if let Some(author) = author {
            let at = vec2(panel.x, top + 25.0 + title_height);
            canvas.text(&tr!("by {0} // an author", author), at, author_style);
        }
    }
}
