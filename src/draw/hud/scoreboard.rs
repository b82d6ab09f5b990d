//! The HUD of a versus match. Each player's numbers are at their own end, with the clock between
//! them.

use macroquad::math::{Rect, Vec2, vec2};

use super::Hud;
use super::meter::draw_meter;
use super::panel_frame::{self, Header, PADDING};
use super::timer::EffectTimer;
use crate::draw::colours::{BAD, GOLD, PLAYER_COLOURS};
use crate::draw::{Canvas, Layout, TextStyle, badge, centred};
use crate::game::units::{format_time, seconds};
use crate::language::{format_thousands, tr};

/// The height of one player's part of the panel.
const PLAYER_BLOCK_HEIGHT: f32 = 190.0;
/// The height of the band that has a player's name.
const NAME_HEIGHT: f32 = 30.0;
const MIN_STRIP_WIDTH: f32 = 700.0;

impl Hud<'_> {
    pub(super) fn scoreboard(&self, canvas: &mut Canvas, layout: &Layout) {
        let field = layout.field;
        // The areas for the top player, the bottom player and the clock.
        let areas = match (layout.panel, layout.phone_areas) {
            (Some(panel), _) => Some([
                panel,
                Rect { y: panel.bottom() - PLAYER_BLOCK_HEIGHT, ..panel },
                Rect { y: panel.center().y + 8.0, ..panel },
            ]),
            (_, Some([above, below])) if above.w > above.h => {
                let w = above.w - 130.0;
                let x = below.right() - 110.0;
                Some([
                    Rect { w, ..above },
                    Rect { w, ..below },
                    Rect::new(x, below.y + 50.0, 110.0, 0.0),
                ])
            }
            (_, Some([left, right])) => Some([
                left,
                Rect { y: right.bottom() - PLAYER_BLOCK_HEIGHT, ..right },
                Rect { y: left.bottom() - 40.0, ..left },
            ]),
            (None, None) => None,
        };
        if let Some([top, bottom, clock]) = areas {
            if let Some(panel) = layout.panel {
                decorate_panel(canvas, panel, [bottom, top], clock);
            }
            self.player_block(canvas, 1, top);
            self.player_block(canvas, 0, bottom);
            let at = clock.point();
            canvas.text(
                &self.clock_label(),
                at - vec2(0.0, 34.0),
                TextStyle::label().colour(canvas.style.muted_colour()).within(clock.w),
            );
            self.match_clock(canvas, at, TextStyle::bold(40.0));
        } else {
            let strip = centred(field.center(), vec2(field.w.max(MIN_STRIP_WIDTH), 0.0));
            self.strip(canvas, 1, Rect { y: field.y - 24.0, ..strip });
            self.strip(canvas, 0, Rect { y: field.bottom() + 22.0, ..strip });
            let at = vec2(field.center().x, field.y - 26.0);
            canvas.text(
                &self.clock_label(),
                at - vec2(0.0, 28.0),
                TextStyle::label().colour(canvas.style.muted_colour()).centred().within(strip.w),
            );
            self.match_clock(canvas, at, TextStyle::bold(30.0).centred());
        }
    }

    fn clock_label(&self) -> String {
        if self.game.is_sudden_death() {
            tr("SUDDEN DEATH").into()
        } else {
            self.game.level().translated_title().to_uppercase()
        }
    }

    fn match_clock(&self, canvas: &mut Canvas, at: Vec2, style: TextStyle) {
        let left = self.game.clock().unwrap_or(0);
        let text_colour =
            if left < seconds(10) || self.game.is_sudden_death() { BAD.paler(0.3) } else { GOLD };
        canvas.text(&format_time(left.next_multiple_of(seconds(1))), at, style.colour(text_colour));
    }

    fn player_block(&self, canvas: &mut Canvas, seat: usize, area: Rect) {
        let player = &self.game.players()[seat];
        let at = |y: f32| vec2(area.x, area.y + y);
        self.name(canvas, seat, at(12.0), area.w);
        let width = canvas.text(
            &self.game.match_goals()[seat].to_string(),
            at(60.0),
            TextStyle::bold(56.0).colour(PLAYER_COLOURS[seat]),
        );
        let points = tr!("{0} {0:point|points}", format_thousands(player.score));
        canvas.text(
            &points,
            at(72.0) + vec2(width + 12.0, 0.0),
            TextStyle::plain(14.0)
                .colour(canvas.style.muted_colour())
                .within(area.w - width - 12.0),
        );
        self.player_meter(canvas, seat, Rect { y: area.y + 104.0, ..area });
        let rows = ((area.h - 134.0) / 26.0).min(2.0) as usize;
        for (row, timer) in EffectTimer::all_of(player).take(rows).enumerate() {
            timer.draw(canvas, Rect { y: area.y + 134.0 + 26.0 * row as f32, h: 22.0, ..area });
        }
    }

    /// Draws one player's numbers in a row, centred vertically on `line.y`.
    fn strip(&self, canvas: &mut Canvas, seat: usize, line: Rect) {
        let goals = TextStyle::bold(32.0).colour(PLAYER_COLOURS[seat]).right();
        canvas.text(
            &self.game.match_goals()[seat].to_string(),
            line.point() + vec2(40.0, 0.0),
            goals,
        );
        self.name(canvas, seat, line.point() + vec2(54.0, 0.0), line.w / 2.0 - 110.0);
        self.player_meter(canvas, seat, Rect::new(line.right() - 130.0, line.y - 7.0, 130.0, 0.0));
        for timer in EffectTimer::all_of(&self.game.players()[seat]).take(1) {
            timer.draw(canvas, Rect::new(line.right() - 290.0, line.y - 11.0, 140.0, 22.0));
        }
    }

    fn name(&self, canvas: &mut Canvas, seat: usize, left: Vec2, room: f32) {
        let width = badge(canvas, seat, left);
        canvas.text(
            &self.names[seat],
            left + vec2(width, 0.0),
            TextStyle::bold(20.0).within(room - width),
        );
    }

    fn player_meter(&self, canvas: &mut Canvas, seat: usize, area: Rect) {
        if self.game.rules().moves.is_some() {
            draw_meter(
                canvas,
                &self.game.players()[seat],
                tr("CHARGE"),
                &self.strike_keys[seat],
                area,
            );
        }
    }
}

/// Draws the panel's frame, a band in each player's colour, and boxes for the goals and the clock.
fn decorate_panel(canvas: &mut Canvas, area: Rect, player_blocks: [Rect; 2], clock: Rect) {
    let inset = |y: f32, h: f32| Rect::new(area.x - 6.0, y, area.w + 12.0, h);
    let mut headers = Vec::new();
    let mut insets = vec![inset(clock.y - 23.0, 46.0)];
    for (block, tint) in player_blocks.into_iter().zip(PLAYER_COLOURS) {
        let top = block.y - area.y;
        headers.push(Header { top: top - PADDING, bottom: top + NAME_HEIGHT, tint });
        insets.push(inset(block.y + NAME_HEIGHT + 5.0, 52.0));
    }
    let dividers = [PLAYER_BLOCK_HEIGHT, area.h - PLAYER_BLOCK_HEIGHT - PADDING];
    panel_frame::draw(canvas, area, &headers, &insets, &dividers);
}
