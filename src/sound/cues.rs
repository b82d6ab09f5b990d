//! Which sound each of the game's events makes, and where.

use super::{Cue, Sound, Theme};
use crate::collision::Rect;
use crate::game::units::FIELD;
use crate::game::{Event, Game, Harm, Miss, Phase, Style, Surface};
use crate::level::{Bonus, Brick, Palette};

/// How far to either side the field's edges are heard.
const STEREO_WIDTH: f32 = 0.8;

impl Theme {
    pub fn of(style: Style, palette: Palette) -> Theme {
        match (style, palette) {
            (Style::Classic, _) => Theme::Classic,
            (Style::Modern, Palette::Tide) => Theme::Tide,
            (Style::Modern, Palette::Ember) => Theme::Ember,
            (Style::Modern, Palette::Grove) => Theme::Grove,
            (Style::Modern, Palette::Void) => Theme::Void,
        }
    }
}

impl Sound {
    /// Call after each step of `game`.
    pub fn react(&mut self, game: &Game) {
        for &event in game.events() {
            self.bricks_broken = match event {
                Event::Broke { .. } => self.bricks_broken + 1,
                Event::Served | Event::Hit { surface: Surface::Paddle, .. } => 0,
                _ => self.bricks_broken,
            };
            if let Some((cue, place)) = cue_for(event, game, self.bricks_broken) {
                self.play(cue, pan(place));
            }
        }
        if game.player().moves.is_swerving {
            self.play(Cue::Swerve, pan(game.player().paddle.rect));
        }
    }
}

fn pan(place: Rect) -> f32 {
    (2.0 * place.centre_x() as f32 / FIELD.w as f32 - 1.0) * STEREO_WIDTH
}

fn cue_for(event: Event, game: &Game, bricks_broken: u32) -> Option<(Cue, Rect)> {
    let paddle = game.player().paddle.rect;
    Some(match event {
        Event::Hit { mover, surface, .. } => (hit_cue(surface)?, mover),
        Event::Broke { rect, points, .. } => {
            // Classic's higher rows ring higher.
            let is_classic = game.rules().style == Style::Classic;
            (Cue::Brick { count: if is_classic { points } else { bricks_broken } }, rect)
        }
        Event::Caught { bonus, rect } => (bonus_cue(bonus), rect),
        Event::Blast(rect) => (Cue::Blast, rect),
        Event::Grew(rect) | Event::Recalled(rect) => (Cue::Grow, rect),
        Event::Struck(column) => (Cue::Strike, column),
        Event::BallLost(ball) => (Cue::BallLost, ball),
        Event::Served => (Cue::Serve, paddle),
        Event::Fired => (Cue::Gun, paddle),
        Event::Swung => (Cue::Swing, paddle),
        Event::Smashed(ball) => (Cue::Smash, ball),
        Event::Shock { to, .. } => (Cue::Shock, to),
        Event::Missed(Miss::Early) => (Cue::Early, paddle),
        Event::Missed(Miss::Late | Miss::Drained) => (Cue::Late, paddle),
        Event::ComboEnded(_) => (Cue::ComboEnded, paddle),
        Event::Retried => (Cue::Grow, FIELD),
        Event::HelpOffered | Event::MeterFilled => (Cue::StrikeReady, paddle),
        Event::LifeLost => (Cue::LifeLost, FIELD),
        Event::GuardianFell => (Cue::GuardianPhase, FIELD),
        Event::LevelCleared => {
            (if game.phase() == Phase::Won { Cue::Victory } else { Cue::Cleared }, FIELD)
        }
        Event::GameOver => (Cue::GameOver, FIELD),
        Event::LevelStarted | Event::Trick(..) => return None,
    })
}

fn hit_cue(surface: Surface) -> Option<Cue> {
    match surface {
        Surface::Wall => Some(Cue::Wall),
        Surface::Paddle => Some(Cue::Paddle),
        Surface::Brick(Brick::Gate(_), _) => Some(Cue::Gate),
        Surface::Brick(_, Harm::None) => Some(Cue::Clank),
        Surface::Brick(Brick::Core, _) => Some(Cue::CoreHit),
        Surface::Brick(_, Harm::Damaged) => Some(Cue::Crack),
        // The break has a sound of its own.
        Surface::Brick(_, Harm::Destroyed) => None,
    }
}

fn bonus_cue(bonus: Bonus) -> Cue {
    match bonus {
        Bonus::Points(_) => Cue::Points,
        Bonus::Life => Cue::ExtraLife,
        Bonus::ExtraBall | Bonus::Double | Bonus::Triple => Cue::Split,
        _ if bonus.is_bad() => Cue::BadBonus,
        _ => Cue::GoodBonus,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_panned_to_where_it_happened() {
        let at = |x| pan(Rect { x, y: 0, w: 0, h: 0 });
        assert_eq!([at(0), at(FIELD.w / 2), at(FIELD.w)], [-STEREO_WIDTH, 0.0, STEREO_WIDTH]);
    }
}
