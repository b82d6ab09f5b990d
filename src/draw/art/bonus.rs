//! The pictures of bonuses. Each family has its own outline and colour, and bad bonuses have
//! spikes.

use macroquad::math::vec2;

use super::Icon;
use super::pen::{Pen, parse_path, vertical_gradient};
use crate::draw::colours::bonus_colour;
use crate::level::{Bonus, BonusFamily};

/// Returns a family's outline as a path. It reaches about 19 units sideways and 9 up or down from
/// the centre.
fn outline(family: BonusFamily) -> &'static str {
    match family {
        // An ingot.
        BonusFamily::Points => "M -13.5 -8 13.5 -8 19 8 -19 8 Z",
        // A pill, like the paddle.
        BonusFamily::Paddle => {
            "M -11 -8.5 11 -8.5 Q 19 -8 19 0 Q 19 8 11 8.5 L -11 8.5 Q -19 8 -19 0 Q -19 -8 -11 -8.5 Z"
        }
        // Three balls.
        BonusFamily::Balls => {
            "M -9 -4.5 Q -6 -9.2 0 -9.2 Q 6 -9.2 9 -4.5 Q 11 -6.5 14 -6 Q 19 -5 19 0 Q 19 5 14 6 Q 11 6.5 9 4.5 \
            Q 6 9.2 0 9.2 Q -6 9.2 -9 4.5 Q -11 6.5 -14 6 Q -19 5 -19 0 Q -19 -5 -14 -6 Q -11 -6.5 -9 -4.5 Z"
        }
        // A gem.
        BonusFamily::Weapon => "M -19 0 -6 -9 6 -9 19 0 6 9 -6 9 Z",
        // A shield.
        BonusFamily::Safety => "M -15 -9 15 -9 15 0 Q 13 7 0 9.4 Q -13 7 -15 0 Z",
        // A slanted card.
        BonusFamily::Wild => "M -10 -8.5 19 -8.5 10 8.5 -19 8.5 Z",
        BonusFamily::Bad => {
            "M 17 -9 13.5 -4.3 19 0 13.5 4.3 17 9 -17 9 -13.5 4.3 -19 0 -13.5 -4.3 -17 -9 Z"
        }
    }
}

pub fn paint(pen: &mut Pen, bonus: Bonus) {
    let bounds = pen.bounds();
    let colour = bonus_colour(bonus);
    // Good bonuses are bright with a dark icon. Bad bonuses are dark with a bright icon.
    let (body, rim, symbol_colour) = match bonus.family() {
        BonusFamily::Bad => (
            [colour.with_brightness(0.6), colour.with_brightness(0.3)],
            colour.paler(0.2),
            colour.paler(0.8),
        ),
        _ => (
            [colour.paler(0.25), colour.with_brightness(0.82)],
            colour.paler(0.8),
            colour.with_brightness(0.1),
        ),
    };
    pen.at(bounds.center(), 1.0, |pen| {
        let shape = || parse_path(outline(bonus.family()));
        pen.fill(shape(), vertical_gradient(bounds.offset(-bounds.center()), &body));
        pen.stroke(shape(), 1.3, rim);
        // A points bonus has no icon, because `draw::bonus` writes its value on it as text.
        if !matches!(bonus, Bonus::Points(_)) {
            Icon::Bonus(bonus).paint(pen, vec2(0.0, 0.0), 0.98, symbol_colour);
        }
    });
}
