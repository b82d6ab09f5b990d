//! Small symbols. Each is a stroked path and a filled path, within about 7 units of its centre.

use macroquad::math::Vec2;

use super::pen::{Pen, parse_path};
use crate::draw::Rgba;
use crate::level::{Bonus, Effect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Bonus(Bonus),
    Question,
    Left,
    Right,
    Down,
    Close,
    Play,
    Pause,
    Undo,
    Redo,
    Rewind,
    Lock,
    Search,
    Clock,
    Muted,
}

impl Icon {
    pub(super) fn paint(self, pen: &mut Pen, centre: Vec2, scale: f32, colour: Rgba) {
        let (stroked, filled) = self.paths();
        pen.at(centre, scale, |pen| {
            pen.stroke(parse_path(stroked), 1.6, colour);
            pen.fill(parse_path(filled), colour);
        });
    }

    fn paths(self) -> (&'static str, &'static str) {
        match self {
            Icon::Question | Icon::Bonus(Bonus::Mystery) => (
                "M -3.3 -2.5 Q -3 -5.5 0 -5.5 Q 3.4 -5.5 3.4 -2.6 Q 3.4 -1 1.4 0 Q 0 0.8 0 2",
                "O 0 5.2 1.2",
            ),
            Icon::Left => ("M 2 -5 -3 0 2 5", ""),
            Icon::Right => ("M -2 -5 3 0 -2 5", ""),
            Icon::Down => ("M -5 -2 0 3 5 -2", ""),
            Icon::Close => ("M -4.5 -4.5 4.5 4.5 M 4.5 -4.5 -4.5 4.5", ""),
            Icon::Play => ("", "M -4.5 -6 6 0 -4.5 6 Z"),
            Icon::Pause => ("", "M -5 -6 -1.5 -6 -1.5 6 -5 6 Z M 1.5 -6 5 -6 5 6 1.5 6 Z"),
            Icon::Undo => ("M -2 -6 -6 -2 -2 2 M -6 -2 2 -2 Q 6 -2 6 2 Q 6 6 2 6 L -1 6", ""),
            Icon::Redo => ("M 2 -6 6 -2 2 2 M 6 -2 -2 -2 Q -6 -2 -6 2 Q -6 6 -2 6 L 1 6", ""),
            Icon::Rewind => ("", "M 0 -5 0 5 -7 0 Z M 7 -5 7 5 0 0 Z"),
            Icon::Lock => {
                ("M -3 -1 -3 -3 Q -3 -6 0 -6 Q 3 -6 3 -3 L 3 -1", "M -5 -1 5 -1 5 6.5 -5 6.5 Z")
            }
            Icon::Clock => ("O 0 0 6.2 M 0 -3.4 0 0 2.6 1.6", ""),
            Icon::Search => ("O -1.2 -1.2 4.2 M 2 2 6 6", ""),
            Icon::Muted => ("M 3 -2 7 2 M 7 -2 3 2", "M -7 -2.5 -4 -2.5 0 -6 0 6 -4 2.5 -7 2.5 Z"),
            Icon::Bonus(Bonus::Points(_)) => ("O 0 0 5.5", "O 0 0 2.5"),
            Icon::Bonus(Bonus::Wider) => {
                ("M -9 0 9 0 M -5.5 -3.8 -9.5 0 -5.5 3.8 M 5.5 -3.8 9.5 0 5.5 3.8", "")
            }
            Icon::Bonus(Bonus::Narrower) => {
                ("M -9.5 0 -2.5 0 M 9.5 0 2.5 0 M -6 -3.8 -2 0 -6 3.8 M 6 -3.8 2 0 6 3.8", "")
            }
            Icon::Bonus(Bonus::Life) => (
                "",
                "M 0 6.2 Q -7 1 -6.6 -2.4 Q -6 -5.8 -3 -5.6 Q -1 -5.4 0 -3.2 Q 1 -5.4 3 -5.6 Q 6 -5.8 6.6 -2.4 Q 7 1 0 6.2 Z",
            ),
            Icon::Bonus(Bonus::ExtraBall) => ("M -8 0 -2 0 M -5 -3 -5 3", "O 4.5 0 3.8"),
            Icon::Bonus(Bonus::Joker) => ("", "M -7 -4 -3.4 0 0 -6 3.4 0 7 -4 5.5 5 -5.5 5 Z"),
            Icon::Bonus(Bonus::Extend) => {
                ("O -3 0 5.3 M -3 -2.8 -3 0 -1 1.4 M 5 0 10 0 M 7.5 -2.5 7.5 2.5", "")
            }
            Icon::Bonus(Bonus::Reset) => ("O 0 0 5.5 M -3.8 3.8 3.8 -3.8", ""),
            Icon::Bonus(Bonus::Double) => {
                ("M 0 6 0 3 -3.5 -1 M 0 3 3.5 -1", "O -5 -3.2 2.7 O 5 -3.2 2.7")
            }
            Icon::Bonus(Bonus::Triple) => {
                ("M -6 0 0 6 6 0 M 0 6 0 -2", "O -7.5 -1.5 2.4 O 7.5 -1.5 2.4 O 0 -4 2.4")
            }
            Icon::Bonus(Bonus::Strike) => {
                ("O 0 0 4.2 M 0 -6.6 0 -3 M 0 6.6 0 3 M -8 0 -3 0 M 8 0 3 0", "O 0 0 1.1")
            }
            Icon::Bonus(Bonus::Timed(effect)) => effect_paths(effect),
        }
    }
}

fn effect_paths(effect: Effect) -> (&'static str, &'static str) {
    match effect {
        Effect::GoldRush => (
            "",
            "M -7.5 5.5 -6 0.7 -1.8 0.7 -0.5 5.5 Z M 0.5 5.5 1.8 0.7 6 0.7 7.5 5.5 Z M -3.5 -0.7 -2.2 -5.5 2.2 -5.5 3.5 -0.7 Z",
        ),
        Effect::Sticky => {
            ("", "M 0 -6.8 Q 4.6 -1 4.6 2 Q 4.2 6.2 0 6.2 Q -4.2 6.2 -4.6 2 Q -4.6 -1 0 -6.8 Z")
        }
        Effect::Energy => ("", "M 2.5 -7 -5 1.2 -0.6 1.2 -2.5 7 5 -1.4 0.6 -1.4 Z"),
        Effect::Explosive => (
            "M 0 -6.5 0 -4.6 M 0 6.5 0 4.6 M -7 0 -4.6 0 M 7 0 4.6 0 M -5 -5 -3.3 -3.3 M 5 5 3.3 3.3 M -5 5 -3.3 3.3 M 5 -5 3.3 -3.3",
            "O 0 0 2.8",
        ),
        Effect::Weak => ("O 0 0 5.5 M 1 -5.5 -1.6 -1.5 1.6 1 -1 5.5", ""),
        Effect::Floor => ("M -8.5 5 8.5 5 M -6 -4.5 0 2 6 -4.5", ""),
        Effect::Gun => {
            ("M 0 -6.4 0 -3.4", "M -7 6 -7 2.5 -1.8 2.5 -1.8 -1 1.8 -1 1.8 2.5 7 2.5 7 6 Z")
        }
        Effect::Slow => ("M -4.5 -5.6 4.5 -5.6 -4.5 5.6 4.5 5.6 Z", "M 0 0.5 4 5.6 -4 5.6 Z"),
        Effect::Fast => {
            ("M -7.5 -4.5 -3.5 0 -7.5 4.5 M -2 -4.5 2 0 -2 4.5 M 3.5 -4.5 7.5 0 3.5 4.5", "")
        }
        Effect::Frozen => (
            "M 0 -6.3 0 6.3 M -5.5 -3.2 5.5 3.2 M -5.5 3.2 5.5 -3.2 M -1.8 -5.6 0 -4 1.8 -5.6 M -1.8 5.6 0 4 1.8 5.6",
            "",
        ),
        Effect::Darkness => (
            "",
            "M 1 -6.2 Q -6 -5.6 -5.8 0.4 Q -5.2 6.2 0.6 6.2 Q 4.6 6 6.2 2.2 Q 2.6 3.6 0.2 1.2 Q -2.4 -2.4 1 -6.2 Z",
        ),
        Effect::Chaos => {
            ("M -8.5 3 -5 -4.5 -2 5 1.5 -2.5 4 3 8 -4.5 M 4.6 -4.4 8 -4.5 8.8 -1.2", "")
        }
        Effect::Ghost => (
            "M -5 6 -5 -1 Q -5 -6 0 -6 Q 5 -6 5 -1 L 5 6 2.5 3.8 0 6 -2.5 3.8 Z",
            "O -1.9 -1.2 1.1 O 1.9 -1.2 1.1",
        ),
        Effect::Magnet => (
            "M -5.6 -5.5 -5.6 0.5 Q -5.4 6 0 6 Q 5.4 6 5.6 0.5 L 5.6 -5.5 2.2 -5.5 2.2 0.4 Q 2 2.4 0 2.4 Q -2 2.4 -2.2 0.4 L -2.2 -5.5 Z",
            "M -5.6 -5.5 -2.2 -5.5 -2.2 -2.6 -5.6 -2.6 Z M 5.6 -5.5 2.2 -5.5 2.2 -2.6 5.6 -2.6 Z",
        ),
        Effect::Shrunk => {
            ("M -9.5 -4 -6 0 -9.5 4 M 9.5 -4 6 0 9.5 4", "M -3.4 -2 3.4 -2 3.4 2 -3.4 2 Z")
        }
        Effect::Webbed => (
            "M -7 -6 7 6 M 7 -6 -7 6 M -8.5 0 8.5 0 M -3.6 -3.2 3.6 -3.2 5 0 3.6 3.2 -3.6 3.2 -5 0 Z",
            "",
        ),
        Effect::Jinx => (
            "M -5.4 -5.5 -5.4 0.5 Q -5.2 6 0 6 Q 5.2 6 5.4 0.5 L 5.4 -5.5 M -2 -3.5 2 0.5 M 2 -3.5 -2 0.5",
            "",
        ),
    }
}
