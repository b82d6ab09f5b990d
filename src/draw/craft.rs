//! The craft that a paddle is drawn as. Its ends and its middle keep their shape at any width.

use macroquad::math::{Rect, Vec2, vec2};

use super::art::Figure;
use super::colours::{SMASH, SWERVE};
use super::figure::mirrored;
use super::{Art, Canvas, Rgba, centred, inward};
use crate::game::Game;

/// The widths of an end and of the middle, in paddle heights.
const END_WIDTH: f32 = 1.15;
const MIDDLE_WIDTH: f32 = 1.2;

/// The shape of a paddle: the names of its figures, and the thickness of the deck between them.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    end: &'static str,
    middle: &'static str,
    /// The deck's thickness, as a fraction of the paddle's height.
    deck: f32,
}

impl Hull {
    /// Returns the hull of the Voyage paddle with this ID, or the standard hull for any other ID.
    fn named(id: &str) -> Hull {
        let (end, middle, deck) = match id {
            "anvil" => ("anvil_end", "anvil_middle", 0.9),
            "catamaran" => ("catamaran_end", "catamaran_middle", 0.42),
            "gunboat" => ("gunboat_end", "gunboat_middle", 0.75),
            "barge" => ("barge_end", "barge_middle", 1.0),
            _ => ("skiff_end", "skiff_middle", 0.66),
        };
        Hull { end, middle, deck }
    }

    pub fn of(game: &Game) -> Hull {
        Hull::named(game.voyage().map_or("", |voyage| &voyage.config().options.paddle))
    }
}

pub(super) struct Craft {
    pub hull: Hull,
    pub rect: Rect,
    pub colour: Rgba,
    pub light: Rgba,
    /// How full the meter is, from 0 to 1. The light spreads from the middle to the ends as it grows.
    pub charge: f32,
    /// The speed to the right, in field pixels per step.
    pub speed: f32,
    /// How much the engines flare, from 0 to 1. They do so during a smash.
    pub boost: f32,
}

/// Draws one of Voyage's paddles for a menu.
pub fn paddle_picture(canvas: &mut Canvas, id: &str, rect: Rect) {
    let hull = Hull::named(id);
    let craft = Craft {
        hull,
        rect,
        colour: Rgba::WHITE,
        light: SWERVE,
        charge: 1.0,
        speed: 0.0,
        boost: 0.0,
    };
    craft.draw_facing(canvas, Vec2::NEG_Y);
}

impl Craft {
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_facing(canvas, inward(self.rect.center()));
    }

    fn draw_facing(&self, canvas: &mut Canvas, forward: Vec2) {
        let Craft { hull, rect, colour, light, charge, .. } = *self;
        let turned = |area: Rect| {
            if forward.y < 0.0 { area } else { Rect { y: area.bottom(), h: -area.h, ..area } }
        };
        let end_size = vec2((END_WIDTH * rect.h).min(rect.w / 3.0), rect.h);
        let middle_size = vec2((MIDDLE_WIDTH * rect.h).min(rect.w / 3.0), rect.h);

        let deck_size = vec2(rect.w - end_size.x, rect.h * hull.deck);
        let deck = centred(rect.center() + forward * (rect.h - deck_size.y) / 2.0, deck_size);
        let paint = Rgba(Figure::named(hull.end).colour().0 * colour.0);
        canvas.gradient(deck, paint, paint.with_brightness(0.45));
        let reach = Vec2::X * (rect.w / 2.0 - end_size.x);
        let lit = reach * charge + Vec2::X * middle_size.x / 2.0 * (1.0 - charge);
        canvas.line(
            deck.center() - reach,
            deck.center() + reach,
            rect.h / 4.5,
            Rgba::BLACK.faded(0.8),
        );
        canvas.line(deck.center() - lit, deck.center() + lit, rect.h / 7.0, light.paler(0.3));

        let end = canvas.sprite(Art::Figure(hull.end, 0), vec2(END_WIDTH, 1.0) * rect.h);
        let left = Rect { w: end_size.x, ..rect };
        canvas.stretch(end, turned(mirrored(left)), colour);
        canvas.stretch(end, turned(Rect { x: rect.right() - end_size.x, ..left }), colour);
        let middle = canvas.sprite(Art::Figure(hull.middle, 0), vec2(MIDDLE_WIDTH, 1.0) * rect.h);
        canvas.stretch(middle, turned(centred(rect.center(), middle_size)), colour);
        canvas.glow(
            deck.center(),
            middle_size * (0.7 + 0.7 * charge),
            light.additive(0.4 + 0.6 * charge),
        );
    }

    /// Draws a flame behind each end. The flames trail behind the movement.
    pub fn draw_exhaust(&self, canvas: &mut Canvas, time: f32) {
        let backward = -inward(self.rect.center());
        let colour = self.light.mix(SMASH, 2.0 * self.boost);
        for side in [-1.0, 1.0] {
            let offset = vec2(side * (self.rect.w / 2.0 - self.rect.h * 0.7), 0.0)
                + backward * self.rect.h / 2.0;
            let nozzle = self.rect.center() + offset;
            let length = 7.0
                + 1.5 * (time * 31.0 + side).sin()
                + self.speed.abs().min(5.0)
                + 10.0 * self.boost;
            let tip = nozzle + backward * length - Vec2::X * self.speed.clamp(-7.0, 7.0) * 2.0;
            canvas.streak(nozzle, tip, 13.0 + 8.0 * self.boost, colour.additive(1.3));
            canvas.streak(nozzle, nozzle.midpoint(tip), 6.0, Rgba::WHITE.additive(0.9));
        }
    }
}
