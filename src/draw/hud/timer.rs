//! A countdown in the HUD, such as the time that an effect has left.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::{TEXT, bonus_colour};
use crate::draw::{Art, Canvas, Icon, TextStyle};
use crate::game::Player;
use crate::game::units::STEPS_PER_SECOND;
use crate::language::tr;
use crate::level::Bonus;

pub struct EffectTimer {
    pub name: &'static str,
    /// The bonus whose icon and colour the timer uses.
    pub bonus: Bonus,
    pub steps_left: u32,
    pub total_steps: u32,
}

impl EffectTimer {
    /// Returns a timer for each of the player's active effects.
    pub fn all_of(player: &Player) -> impl Iterator<Item = EffectTimer> {
        player.effects.running().map(|effect| {
            let bonus = Bonus::Timed(effect);
            EffectTimer {
                name: bonus.describe().0,
                bonus,
                steps_left: player.effects.left(effect),
                total_steps: player.duration(effect),
            }
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let EffectTimer { name, bonus, steps_left, total_steps } = *self;
        let colour = bonus_colour(bonus);
        canvas.art(
            Art::Icon(Icon::Bonus(bonus)),
            Rect::new(area.x, area.y + 1.0, 19.0, 19.0),
            colour,
        );
        let bar = Rect::new(area.x + 27.0, area.bottom() - 2.0, (area.w - 27.0).max(4.0), 2.0);
        canvas.fill(bar, TEXT.faded(0.14));
        canvas.fill(
            Rect { w: bar.w * (steps_left as f32 / total_steps as f32).min(1.0), ..bar },
            colour,
        );
        let style = TextStyle::bold(13.0);
        let width = canvas.text(
            &tr!("{0} s", steps_left.div_ceil(STEPS_PER_SECOND)),
            vec2(bar.right(), area.y + 8.0),
            style.right().colour(canvas.style.muted_colour()),
        );
        if bar.w > 120.0 {
            canvas.text(name, vec2(bar.x, area.y + 8.0), style.within(bar.w - width - 6.0));
        }
    }
}
