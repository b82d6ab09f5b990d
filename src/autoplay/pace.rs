//! The figures that say whether a level drags.

use crate::game::{End, Event, Game, Harm, Phase, Surface};

#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The most steps of play in a row in which no brick was harmed for good.
    pub longest_lull: u32,
    /// Steps of play spent on the last three bricks, and on the last tenth of them.
    pub last_bricks_steps: u32,
    pub last_tenth_steps: u32,
    /// Hits on the top of a paddle, and those after which nothing was harmed before the next.
    pub returns: u32,
    pub empty_returns: u32,
    lull: u32,
    /// Nothing has been harmed since the last return.
    is_empty_so_far: bool,
}

impl Pace {
    /// Call after each step of `game`.
    pub fn observe(&mut self, game: &Game) {
        let mut progress = false;
        for event in game.events() {
            match *event {
                Event::Hit { surface: Surface::Paddle, sides, target, .. }
                    if End::of(target).is_landing(sides) =>
                {
                    self.returns += 1;
                    self.empty_returns += u32::from(self.is_empty_so_far);
                    self.is_empty_so_far = true;
                }
                Event::Hit { surface: Surface::Brick(brick, harm), .. } if harm != Harm::None => {
                    progress |= harm.is_lasting(brick);
                    self.is_empty_so_far = false;
                }
                Event::Hit { surface: Surface::Enemy(_, harm), .. } if harm != Harm::None => {
                    self.is_empty_so_far = false
                }
                Event::Slain { .. } => self.is_empty_so_far = false,
                Event::Broke { .. }
                | Event::Shock { .. }
                | Event::Loosened(_)
                | Event::GuardianHurt(_) => (progress, self.is_empty_so_far) = (true, false),
                _ => {}
            }
        }
        if game.phase() == Phase::Play {
            self.lull = if progress { 0 } else { self.lull + 1 };
            self.longest_lull = self.longest_lull.max(self.lull);
            self.last_bricks_steps += u32::from(game.is_on_last_bricks());
            self.last_tenth_steps += u32::from(game.is_on_last_tenth());
        }
    }
}
