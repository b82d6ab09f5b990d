//! Maps game events to sound effects and stereo positions.

use super::ball_sounds::BALL_SOUNDS;
use super::{Cue, Sound, Soundtrack};
use crate::collision::Rect;
use crate::game::units::{FIELD, seconds};
use crate::game::voyage::{Status, UpgradeEffect, Version2Effect};
use crate::game::{
    CLOCK_WARNING_STEPS, Damage, Event, GUARDIAN_WAKE_STEPS, Game, HitSource, Miss, Phase, Style,
    Surface,
};
use crate::level::theme::Song;
use crate::level::{Bonus, Brick, Missile};

/// The pan of a sound at the left or right edge of the field.
const STEREO_WIDTH: f32 = 0.8;

impl Soundtrack {
    pub fn of(style: Style, song: Song) -> Soundtrack {
        match (style, song) {
            (Style::Classic, _) => Soundtrack::Classic,
            (Style::Modern, Song::Tide) => Soundtrack::Tide,
            (Style::Modern, Song::Ember) => Soundtrack::Ember,
            (Style::Modern, Song::Grove) => Soundtrack::Grove,
            (Style::Modern, Song::Void) => Soundtrack::Void,
            (Style::Modern, Song::Title) => Soundtrack::Title,
        }
    }
}

impl Sound {
    /// Plays the sounds for the last step of `game`. Call this after each step.
    pub fn react(&mut self, game: &Game) {
        for &event in game.events() {
            self.bricks_broken = match event {
                Event::Broke { .. } => self.bricks_broken + 1,
                Event::Served | Event::Hit { surface: Surface::Paddle, .. } => 0,
                _ => self.bricks_broken,
            };
            if let Some((cue, source)) = cue_for(event, game, self.bricks_broken) {
                self.play(cue, pan(source));
            }
            if let Event::Hit { source: HitSource::Ball, mover, surface, .. } = event
                && surface.is_damaged()
                && let Some(cue) = ball_cue(game)
            {
                self.play(cue, pan(mover));
            }
        }
        let is_waking = game.phase() == Phase::Serve
            && game.steps() - game.level_start().step == GUARDIAN_WAKE_STEPS;
        if is_waking && game.level().guardian.is_some() {
            self.play(Cue::Roar, 0.0);
        }
        if is_countdown_tick(game) {
            self.play(Cue::Tick, 0.0);
        }
        for player in game.players().iter().filter(|player| player.moves.is_swerving) {
            self.play(Cue::Swerve, pan(player.paddle.rect));
        }
    }
}

/// Returns whether a countdown ticks on this step. It ticks once per second before the serve in a
/// versus match, and when the level's clock is about to run out.
fn is_countdown_tick(game: &Game) -> bool {
    let is_tick = |steps: u32| steps <= CLOCK_WARNING_STEPS && steps.is_multiple_of(seconds(1));
    match game.phase() {
        Phase::Serve => game.is_versus() && is_tick(game.phase_steps() + seconds(1) - 1),
        Phase::Play => game.clock().is_some_and(is_tick),
        _ => false,
    }
}

/// Returns the hit sound of the player's kind of ball in Voyage. If the player has several kinds,
/// the sound changes to the next kind with each brick broken.
fn ball_cue(game: &Game) -> Option<Cue> {
    let kinds: Vec<_> = game.voyage()?.balls().collect();
    let bricks_broken = game.level_totals().bricks as usize;
    let kind = kinds[bricks_broken.checked_rem(kinds.len())?];
    BALL_SOUNDS.iter().position(|sound| sound.id == kind.id).map(Cue::Ball)
}

/// Returns the stereo position of a sound at `source`. Negative is left, and positive is right.
fn pan(source: Rect) -> f32 {
    (2.0 * source.centre_x() as f32 / FIELD.w as f32 - 1.0) * STEREO_WIDTH
}

/// Returns the cue for `event`, and the part of the field that the sound comes from.
fn cue_for(event: Event, game: &Game, bricks_broken: u32) -> Option<(Cue, Rect)> {
    let paddle_at = |seat: usize| game.players()[seat].paddle.rect;
    let paddle = paddle_at(0);
    Some(match event {
        Event::Hit { source: HitSource::Helper, surface, .. } if !surface.is_damaged() => {
            return None;
        }
        Event::Hit { mover, surface, .. } => (hit_cue(surface)?, mover),
        Event::Broke { rect, points, .. } => {
            // In Classic, higher rows score more points, so they play a higher note.
            let is_classic = game.rules().style == Style::Classic;
            let count = if is_classic { points } else { bricks_broken };
            (Cue::Brick { count }, rect)
        }
        Event::Caught { bonus, rect } => (bonus_cue(bonus), rect),
        Event::Blast(rect) => (Cue::Blast, rect),
        Event::Grew(rect) | Event::Recalled(rect) => (Cue::Grow, rect),
        Event::Struck(column) => (Cue::Strike, column),
        Event::BallLost(ball) => (Cue::BallLost, ball),
        Event::Served => (Cue::Serve, paddle),
        Event::Fired => (Cue::Gun, paddle),
        Event::Swung(seat) => (Cue::Swing, paddle_at(seat)),
        Event::Smashed(ball) => (Cue::Smash, ball),
        Event::Shock { to, .. } => (Cue::Shock, to),
        Event::Missed(seat, Miss::Early) => (Cue::Early, paddle_at(seat)),
        Event::Missed(seat, Miss::Late | Miss::Drained) => (Cue::Late, paddle_at(seat)),
        Event::ComboEnded(_) => (Cue::ComboEnded, paddle),
        Event::Retried => (Cue::Grow, FIELD),
        Event::StrikeOffered => (Cue::StrikeReady, paddle),
        Event::MeterFilled(seat) => (Cue::StrikeReady, paddle_at(seat)),
        Event::Scored(_) => (Cue::ExtraLife, FIELD),
        Event::LifeLost => (Cue::LifeLost, FIELD),
        Event::GuardianFell(cores) => (Cue::GuardianPhase, cores),
        Event::GuardianBeaten => (Cue::Roar, FIELD),
        Event::ArmourCracked(core) => (Cue::ArmourOff, core),
        Event::GuardianHurt(core) => (Cue::CoreHit, core),
        Event::PartBroke { rect, .. } => (Cue::EnemyKilled, rect),
        Event::EnemySpawned(rect) => (Cue::Hatch, rect),
        Event::EnemyDestroyed { rect, .. } => (Cue::EnemyKilled, rect),
        Event::HazardAnnounced(rect) => (Cue::Warning, rect),
        Event::HazardLaunched(Missile::Beam, rect) => (Cue::Beam, rect),
        Event::HazardLaunched(_, rect) => (Cue::Swing, rect),
        Event::HazardDestroyed(rect) => (Cue::Pop, rect),
        Event::Parried(rect) => (Cue::Smash, rect),
        Event::PaddleHurt(_, rect) => (Cue::Hurt, rect),
        Event::Warped { to, .. } => (Cue::Warp, to),
        Event::Switched(rect) => (Cue::Switch, rect),
        Event::Loosened(rect) => (Cue::Crack, rect),
        Event::GoalCounted(rect) => (Cue::GoalCounted, rect),
        Event::UpgradeActivated { upgrade_effect, area, .. } => (effect_cue(upgrade_effect)?, area),
        Event::StatusEnded(Status::Frozen, rect) => (Cue::Crack, rect),
        Event::PhaseWon | Event::ChoiceMade => (Cue::GoodBonus, FIELD),
        Event::LevelCleared if game.failure().is_some() => (Cue::BadBonus, FIELD),
        Event::LevelCleared if game.levels_cleared() == game.stages() => (Cue::Victory, FIELD),
        Event::LevelCleared => (Cue::Cleared, FIELD),
        Event::GameOver => (Cue::GameOver, FIELD),
        Event::LevelStarted
        | Event::Trick { .. }
        | Event::StatusEnded(..)
        | Event::HelperFaded(_) => {
            return None;
        }
    })
}

fn effect_cue(effect: UpgradeEffect) -> Option<Cue> {
    use UpgradeEffect::*;
    match effect {
        Plant(_) | Harden(_) | Armour(_) | Version2(Version2Effect::Mine) => Some(Cue::Grow),
        Version2(Version2Effect::Rock) => None,
        Hit(_) | Version2(_) => Some(Cue::Spark),
        Split => Some(Cue::Pop),
        Tunnel => Some(Cue::Warp),
        Rebound => Some(Cue::Swing),
        Coins => Some(Cue::Points),
        _ => None,
    }
}

fn hit_cue(surface: Surface) -> Option<Cue> {
    match surface {
        Surface::Wall => Some(Cue::Wall),
        Surface::Paddle => Some(Cue::Paddle),
        Surface::Brick(Brick::Gate(_), _) => Some(Cue::Gate),
        Surface::Brick(Brick::Bumper, _) => Some(Cue::Bumper),
        Surface::Brick(_, Damage::None)
        | Surface::Enemy(_, Damage::None)
        | Surface::Part(Damage::None) => Some(Cue::Clank),
        Surface::Brick(_, Damage::Damaged)
        | Surface::Enemy(_, Damage::Damaged)
        | Surface::Part(Damage::Damaged) => Some(Cue::Crack),
        // Destroying the target sends another event, which has its own sound.
        Surface::Brick(_, Damage::Destroyed)
        | Surface::Enemy(_, Damage::Destroyed)
        | Surface::Part(Damage::Destroyed) => None,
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
