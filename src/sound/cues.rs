//! Which sound each of the game's events makes, and where.

use super::{Cue, Sound, Theme};
use crate::collision::Rect;
use crate::game::units::FIELD;
use crate::game::{Event, Game, Harm, Phase, Style, Surface};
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
        for (cue, place) in game.events().iter().filter_map(|&event| cue_for(event, game)) {
            self.play(cue, pan(place));
        }
    }
}

fn pan(place: Rect) -> f32 {
    (2.0 * place.centre_x() as f32 / FIELD.w as f32 - 1.0) * STEREO_WIDTH
}

fn cue_for(event: Event, game: &Game) -> Option<(Cue, Rect)> {
    let paddle = game.player().paddle.rect;
    Some(match event {
        Event::Hit { mover, surface, .. } => (hit_cue(surface)?, mover),
        Event::Broke { rect, points, .. } => {
            // Classic has no combo: its higher rows ring higher.
            (
                Cue::Brick {
                    combo: if game.rules().style == Style::Classic {
                        points
                    } else {
                        game.player().combo.max(1)
                    },
                },
                rect,
            )
        }
        Event::Caught { bonus, rect } => (bonus_cue(bonus), rect),
        Event::Blast(rect) => (Cue::Blast, rect),
        Event::Grew(rect) | Event::Recalled(rect) => (Cue::Grow, rect),
        Event::Struck(column) => (Cue::Strike, column),
        Event::BallLost(ball) => (Cue::BallLost, ball),
        Event::Served => (Cue::Serve, paddle),
        Event::Shot => (Cue::Shot, paddle),
        Event::HelpOffered => (Cue::StrikeReady, paddle),
        Event::LifeLost => (Cue::LifeLost, FIELD),
        Event::GuardianFell => (Cue::GuardianPhase, FIELD),
        Event::LevelCleared => {
            (if game.phase() == Phase::Won { Cue::Victory } else { Cue::Cleared }, FIELD)
        }
        Event::GameOver => (Cue::GameOver, FIELD),
        Event::LevelStarted => return None,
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
