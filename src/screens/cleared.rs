//! The card that appears when a level is cleared. It shows the stars, and counts up the score.

use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::keys::keycap_for;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, TextStyle, View, centred, ease_out, ease_out_back, grown};
use crate::game::units::{STEPS_PER_SECOND, format_time};
use crate::game::{Failure, Game, Phase, RESULTS_SKIP_DELAY_STEPS, ScoreCategory};
use crate::input::{Action, Device};
use crate::language::{decimal, format_thousands, tr};
use crate::session::Session;
use crate::sound::Cue;
use crate::store::{Bests, Stars};
use crate::ui::Ui;

/// The delay before the card appears.
const DELAY_SECONDS: f32 = 0.35;
/// The longer delay after a guardian, which leaves time for the animation of its defeat.
const GUARDIAN_DELAY_SECONDS: f32 = 1.1;
/// The animation's unit of time. One row of the score counts up in each beat.
const BEAT_SECONDS: f32 = 0.2;
const WIDTH: f32 = 380.0;

// The heights of the card's sections, from top to bottom.
const HEADING_HEIGHT: f32 = 44.0;
const STARS_HEIGHT: f32 = 104.0;
const PROGRESS_HEIGHT: f32 = 56.0;
const ROW_HEIGHT: f32 = 22.0;
const TOTAL_HEIGHT: f32 = 64.0;
const HINTS_HEIGHT: f32 = 30.0;

pub fn draw_card(ui: &mut Ui, session: &Session, seconds_since_clear: f32) {
    let game = session.game();
    let delay =
        if game.level().guardian.is_some() { GUARDIAN_DELAY_SECONDS } else { DELAY_SECONDS };
    let age = seconds_since_clear - delay;
    if age < 0.0 {
        return;
    }
    let rows = score_rows(game);
    let beats = if ui.canvas.style.options.reduced_motion { f32::MAX } else { age / BEAT_SECONDS };
    let is_counting = beats >= 1.0 && beats < rows.len() as f32 + 1.0;
    let is_new_beat = beats.fract() < ui.seconds / BEAT_SECONDS;
    if is_counting && is_new_beat {
        ui.play(Cue::Points);
    }
    let has_stars = !game.level().is_bonus && game.voyage().is_none();
    let stars_or_progress_height = if has_stars { STARS_HEIGHT } else { PROGRESS_HEIGHT };
    let height = HEADING_HEIGHT
        + stars_or_progress_height
        + ROW_HEIGHT * rows.len() as f32
        + TOTAL_HEIGHT
        + HINTS_HEIGHT;
    let area = centred(ui.layout.field.center() - vec2(0.0, 16.0), vec2(WIDTH, height));
    // The play screen does not scroll, so on a phone the card shrinks if it is too large.
    let outer_view = ui.canvas.view;
    let page = ui.canvas.page();
    let shrink = (page.size() / grown(area, 28.0).size()).min_element();
    if ui.is_phone() {
        let scale = outer_view.scale * shrink.min(1.0);
        ui.canvas.view =
            View { origin: outer_view.to_screen(page.center()) - area.center() * scale, scale };
    }
    let section = |top: f32| Rect { y: area.y + top, ..area };
    ui.faded(ease_out(age / 0.25), |ui| {
        ui.card(grown(area, 22.0));
        ui.canvas.text(
            heading(game),
            vec2(area.center().x, area.y + 16.0),
            TextStyle::bold(32.0).centred().within(WIDTH),
        );
        let bests = session.live().and_then(|live| live.bests());
        if has_stars {
            draw_stars(ui, game, bests, beats, section(HEADING_HEIGHT))
        } else {
            draw_progress(ui, game, section(HEADING_HEIGHT))
        }
        let sum =
            draw_score_rows(ui, &rows, beats, section(HEADING_HEIGHT + stars_or_progress_height));
        draw_total(
            ui,
            sum,
            bests.filter(|_| sum == game.level_score()),
            section(height - HINTS_HEIGHT - TOTAL_HEIGHT),
        );
        if session.live().is_some() && accepts_input(seconds_since_clear) {
            draw_key_hints(
                ui,
                session,
                Rect { y: area.bottom() - 24.0, h: 24.0, ..grown(area, 16.0) },
            );
        }
    });
    ui.canvas.view = outer_view;
}

fn heading(game: &Game) -> &'static str {
    let is_victory = game.phase() == Phase::Won && game.levels().len() > 1;
    match game.failure() {
        Some(failure) => failure_text(failure),
        None if game.level().is_bonus => tr("Round won"),
        None if is_victory => tr("Victory"),
        None if game.level().guardian.is_some() => tr("Guardian beaten"),
        None => tr("Level cleared"),
    }
}

fn draw_key_hints(ui: &mut Ui, session: &Session, area: Rect) {
    // The mouse has no Retry button. On this card its right button retries, so show the keycap of
    // Swerve, which is that button's usual action.
    let retry = if ui.input.device == Device::Mouse { Action::Swerve } else { Action::Retry };
    let mut hints = vec![(keycap_for(Action::Serve, ui, session), tr("Continue"))];
    if session.can_retry() {
        hints.push((keycap_for(retry, ui, session), tr("Retry")));
    }
    if session.game().voyage().is_none() {
        hints.push((ui.keycap_for_device("Ctrl+C"), tr("Share")));
    }
    ui.hints(&hints, area);
}

/// Returns whether the card responds to input yet. It ignores early presses, because the player
/// probably meant them for the level that has just ended.
pub fn accepts_input(seconds_since_clear: f32) -> bool {
    seconds_since_clear >= steps_to_seconds(RESULTS_SKIP_DELAY_STEPS)
}

pub fn failure_text(failure: Failure) -> &'static str {
    match failure {
        Failure::OutOfTime => tr("Out of time"),
        Failure::Crowded => tr("Too many bricks"),
        Failure::Overrun => tr("The bricks reached the end"),
        Failure::NothingLeft => tr("Nothing left to hit"),
    }
}

/// Draws the progress through a voyage, or toward a bonus round's goal.
fn draw_progress(ui: &mut Ui, game: &Game, area: Rect) {
    let (done, target) = if game.voyage().is_some() {
        (game.levels_cleared() as u32, game.stages() as u32)
    } else {
        match game.objective_progress() {
            // With no target to count toward, show how many of the bricks were broken.
            (_, 0) => {
                (game.level_totals().bricks, game.level_totals().bricks + game.bricks().left())
            }
            counted => counted,
        }
    };
    let at = vec2(area.center().x, area.y + 10.0);
    let count = if done > target { done.to_string() } else { tr!("{0} of {1}", done, target) };
    let text = match game.earnings().total() {
        0 => count,
        coins => tr!("{0}  ·  +{1} {1:coin|coins}", count, coins),
    };
    ui.canvas.text(&text, at, TextStyle::bold(18.0).colour(GOLD).centred().within(area.w));
    ui.progress_bar(
        done as f32 / target.max(1) as f32,
        centred(at + vec2(0.0, 24.0), vec2(220.0, 7.0)),
    );
}

/// Returns the name and the total of each kind of points that was earned in this level.
fn score_rows(game: &Game) -> Vec<(String, u64)> {
    let totals = game.level_totals();
    let name = |category| match category {
        ScoreCategory::Bricks => tr("Bricks").into(),
        ScoreCategory::Enemies if game.level().guardian.is_some() => tr("The guardian").into(),
        ScoreCategory::Enemies => tr("Enemies and attacks").into(),
        ScoreCategory::Goal => tr("The goal").into(),
        ScoreCategory::Tricks if totals.smashes > 0 => {
            tr!("Trick shots, with {0} {0:smash|smashes}", totals.smashes)
        }
        ScoreCategory::Tricks => tr("Trick shots").into(),
        ScoreCategory::Combo => tr!("Combos (longest: {0})", totals.best_combo),
        ScoreCategory::Bonuses => tr("Bonuses").into(),
        ScoreCategory::QuickClear => tr("Quick clear").into(),
        ScoreCategory::Flawless => tr("No life lost").into(),
    };
    let points = |category| game.players().iter().map(|player| player.tally.of(category)).sum();
    let rows = ScoreCategory::VARIANTS.iter().map(|&category| (name(category), points(category)));
    rows.filter(|&(_, points)| points > 0).collect()
}

fn draw_stars(ui: &mut Ui, game: &Game, bests: Option<Bests>, beats: f32, area: Rect) {
    let steps = game.level_totals().play_steps;
    let muted = ui.canvas.style.muted_colour();
    let best_time_note = match bests {
        Some(bests) if steps < bests.time.steps => {
            (tr!("new best by {0} s", decimal(steps_to_seconds(bests.time.steps - steps), 1)), GOLD)
        }
        Some(bests) => (tr!("best {0} // a time", format_time(bests.time.steps)), muted),
        None => (String::new(), muted),
    };
    let lives = match game.level_totals().lives_lost {
        0 => tr("No life lost").into(),
        lost => tr!("{0} {0:life|lives} lost", lost),
    };
    let captions = [
        (tr!("Cleared in {0}", format_time(steps)), best_time_note),
        (lives, (String::new(), muted)),
        (par_text(steps, game.par()), (format_time(game.par()), muted)),
    ];
    let sprite = ui.canvas.sprite(Art::Star, Vec2::splat(52.0));
    let earned_stars = Stars::earned(game).all();
    for (index, (reason, (note, colour))) in captions.into_iter().enumerate() {
        let earned = earned_stars[index];
        let at = vec2(area.center().x + (index as f32 - 1.0) * 138.0, area.y + 26.0);
        // The stars appear one after another. `animation` goes from 0 to 1 while this one grows.
        let animation = (beats - 0.5 - 1.5 * index as f32) / 1.75;
        ui.canvas.stretch(sprite, centred(at, Vec2::splat(38.0)), TEXT.faded(0.14));
        if earned && animation > 0.0 {
            ui.canvas.glow(at, Vec2::splat(110.0), GOLD.additive(0.3 * ease_out(animation)));
            ui.canvas.stretch(
                sprite,
                centred(at, Vec2::splat(52.0 * ease_out_back(animation))),
                GOLD,
            );
        }
        let style =
            TextStyle::bold(14.0).centred().colour(TEXT.faded(if earned { 1.0 } else { 0.45 }));
        ui.canvas.text(&reason, at + vec2(0.0, 40.0), style.within(132.0));
        ui.canvas.text(
            &note,
            at + vec2(0.0, 58.0),
            TextStyle::plain(13.0).centred().colour(colour).within(150.0),
        );
    }
}

/// Describes a time relative to par. Both times are first rounded down to whole seconds, as they
/// are shown, so that the three numbers on the card add up.
fn par_text(steps: u32, par: u32) -> String {
    let gap = (steps / STEPS_PER_SECOND).abs_diff(par / STEPS_PER_SECOND);
    match (steps < par, gap) {
        (true, 0) => tr("Just under target").into(),
        (false, 0) => tr("Just over target").into(),
        (true, _) => tr!("{0} s under target", gap),
        (false, _) => tr!("{0} s over target", gap),
    }
}

fn steps_to_seconds(steps: u32) -> f32 {
    steps as f32 / STEPS_PER_SECOND as f32
}

/// Draws the score rows, counting up one row in each beat. Returns the sum so far.
fn draw_score_rows(ui: &mut Ui, rows: &[(String, u64)], beats: f32, area: Rect) -> u64 {
    let mut sum = 0;
    for (index, (name, points)) in rows.iter().enumerate() {
        let counted = (beats - 1.0 - index as f32).clamp(0.0, 1.0);
        let shown = (*points as f64 * f64::from(counted)) as u64;
        let y = area.y + ROW_HEIGHT * (index as f32 + 0.5);
        ui.faded(0.25 + 3.0 * counted, |ui| {
            ui.canvas.text(name, vec2(area.x, y), ui.muted_style(16.0));
            ui.canvas.text(
                &format_thousands(shown),
                vec2(area.right(), y),
                TextStyle::bold(16.0).right(),
            );
        });
        sum += shown;
    }
    sum
}

fn draw_total(ui: &mut Ui, sum: u64, bests: Option<Bests>, area: Rect) {
    let canvas = &mut ui.canvas;
    canvas.fill(Rect { y: area.y + 8.0, h: 1.0, ..area }, TEXT.faded(0.16));
    let (note, colour) = match bests {
        Some(bests) if sum > bests.score.score => {
            (tr!("New best by {0}", format_thousands(sum - bests.score.score)), GOLD)
        }
        Some(bests) => {
            (tr!("Best {0}", format_thousands(bests.score.score)), canvas.style.muted_colour())
        }
        None => (tr("This level").into(), canvas.style.muted_colour()),
    };
    canvas.text(&note, vec2(area.x, area.y + 38.0), TextStyle::bold(16.0).colour(colour));
    let style = TextStyle::bold(32.0).colour(canvas.style.accent().paler(0.3)).right();
    canvas.text(&format_thousands(sum), vec2(area.right(), area.y + 38.0), style);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::units::{millis, seconds};

    #[test]
    fn the_gap_to_par_equals_the_difference_of_the_displayed_times() {
        assert_eq!([format_time(millis(62_400)), format_time(seconds(35))], ["1:02", "0:35"]);
        assert_eq!(par_text(millis(62_400), seconds(35)), "27 s over target");
        assert_eq!(par_text(millis(34_900), seconds(35)), "1 s under target");
        assert_eq!(par_text(millis(35_400), seconds(35)), "Just over target");
        assert_eq!(par_text(millis(35_100), millis(35_600)), "Just under target");
    }
}
