//! The screen at the end of a voyage. It shows how far the player got, what each upgrade did, and
//! what has been unlocked.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::build::BuildList;
use crate::draw;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Rgba, TextStyle};
use crate::game::Phase;
use crate::game::units::format_time;
use crate::game::voyage::{CATALOGUE, Upgrade};
use crate::input::Nav;
use crate::language::{format_thousands, tr};
use crate::level::Palette;
use crate::screens::{Background, Next, Screen, sharing};
use crate::session::{Session, VoyageOutcome};
use crate::ui::Ui;

const UNLOCKED_ROW_HEIGHT: f32 = 52.0;

// The index of each button in its row.
const PLAY_AGAIN_BUTTON: usize = 0;
const SHARE_BUTTON: usize = 1;
const TITLE_BUTTON: usize = 2;

pub struct VoyageSummaryScreen {
    outcome: VoyageOutcome,
    list: BuildList,
}

impl VoyageSummaryScreen {
    pub fn new(session: &mut Session) -> VoyageSummaryScreen {
        VoyageSummaryScreen { outcome: session.end_voyage(), list: BuildList::default() }
    }

    fn experience_text(&self) -> String {
        let earned = tr!("You earned {0} experience.", self.outcome.experience);
        match self.outcome.next_unlock {
            Some((upgrade, needed)) => {
                tr!("{0} Earn {1} more to unlock {2}.", earned, needed, tr(&upgrade.name))
            }
            None => earned,
        }
    }

    /// Draws the headline, the score, the progress bar and the statistics. Returns the height used.
    fn draw_header(&self, ui: &mut Ui, session: &Session, content: Rect) -> f32 {
        let game = session.game();
        let headline = match game.phase() {
            _ if game.levels_cleared() > game.stages() => {
                tr!("Victory, and {0} levels", game.levels_cleared())
            }
            _ if game.has_won() => tr("Victory").into(),
            Phase::Over => tr!("Lost at level {0}", game.stage() + 1),
            _ => tr!("Ended at level {0}", game.stage() + 1),
        };
        ui.canvas.text(
            &headline,
            content.point() + vec2(0.0, 18.0),
            TextStyle::bold(32.0).within(content.w * 0.58),
        );
        let score_style = TextStyle::bold(32.0)
            .colour(ui.canvas.style.accent().paler(0.3))
            .right()
            .within(content.w * 0.4);
        ui.canvas.text(
            &format_thousands(game.score()),
            vec2(content.right(), content.y + 18.0),
            score_style,
        );
        draw_progress_bar(
            ui,
            session,
            game.levels_cleared(),
            Rect { y: content.y + 48.0, h: 10.0, ..content },
        );
        let totals = game.run_totals();
        let statistics = tr!(
            "{0}  ·  {1}  ·  {2} {2:brick|bricks}  ·  best combo {3}",
            self.outcome.heading,
            format_time(game.steps()),
            format_thousands(totals.bricks.into()),
            totals.best_combo
        );
        let mut y = content.y + 66.0;
        let paragraphs = [
            (statistics, ui.muted_style(15.0)),
            (self.experience_text(), TextStyle::plain(15.0).colour(GOLD.paler(0.3))),
        ];
        for (text, style) in paragraphs {
            let height = ui.canvas.paragraph(&text, Rect { y, h: 64.0, ..content }, style);
            y += 4.0 + height;
        }
        y - content.y + 6.0
    }
}

/// Draws a progress bar with a segment for each level. A cleared level has the colour of its
/// chapter.
pub fn draw_progress_bar(ui: &mut Ui, session: &Session, cleared: usize, area: Rect) {
    let width = area.w / CATALOGUE.stages().count() as f32;
    for (stage, chapter) in CATALOGUE.stages().enumerate() {
        let accent = session.profile.theme_of(Palette::VARIANTS[chapter]).colours.accent;
        let colour = if stage < cleared { Rgba::hex(accent) } else { TEXT.faded(0.14) };
        ui.canvas.rounded(
            Rect { x: area.x + stage as f32 * width, w: width - 3.0, ..area },
            3.0,
            colour,
        );
    }
}

fn unlocked_columns(ui: &Ui) -> usize {
    if ui.is_phone_portrait() { 1 } else { 3 }
}

/// Draws the upgrades, paddles and tiers that the voyage has unlocked.
fn draw_unlocked(ui: &mut Ui, upgrades: &[&Upgrade], area: Rect) {
    let columns = unlocked_columns(ui);
    let width = area.w / columns as f32;
    if !upgrades.is_empty() {
        ui.canvas.text(
            tr("UNLOCKED"),
            area.point() + vec2(0.0, 10.0),
            TextStyle::label().colour(GOLD),
        );
    }
    for (index, upgrade) in upgrades.iter().enumerate() {
        let offset =
            vec2(width * (index % columns) as f32, UNLOCKED_ROW_HEIGHT * (index / columns) as f32);
        let icon = Rect::new(area.x, area.y + 28.0, 46.0, 46.0).offset(offset);
        let is_tier = CATALOGUE.find(&upgrade.id).is_none();
        let is_paddle = !is_tier && upgrade.is_starting_upgrade();
        let kind = if is_tier {
            tr("Tier")
        } else if is_paddle {
            tr("Paddle")
        } else {
            tr("Upgrade")
        };
        if is_paddle {
            let picture = draw::centred(icon.center(), vec2(icon.w, 14.0));
            draw::paddle_picture(&mut ui.canvas, &upgrade.id, picture);
        } else {
            draw::upgrade_icon(&mut ui.canvas, &upgrade.id, 1, icon);
        }
        ui.draw_caption(
            (tr(&upgrade.name), kind),
            Rect { x: icon.x - 6.0, w: width + 6.0, ..icon },
        );
    }
}

impl Screen for VoyageSummaryScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn ignores_early_presses(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let game = session.game();
        let content = ui.card_or_page(vec2(720.0, 544.0), 18.0);
        let top = self.draw_header(ui, session, content);
        let count = self.outcome.unlocked.len();
        let unlocked_height = match count.div_ceil(unlocked_columns(ui)) {
            0 => 0.0,
            rows => 36.0 + UNLOCKED_ROW_HEIGHT * rows as f32,
        };
        // On a phone the list of upgrades may be taller than the window, so it comes last.
        let (list_y, unlocked_y, buttons_y) = if ui.is_phone() {
            (top + 60.0 + unlocked_height, top + 56.0, top)
        } else {
            (top, content.h - 48.0 - unlocked_height, content.h - 40.0)
        };
        let height = if ui.is_phone() { 390.0 } else { unlocked_y - list_y };
        self.list.show(ui, game, Rect { y: content.y + list_y, h: height, ..content }, false);
        draw_unlocked(ui, &self.outcome.unlocked, Rect { y: content.y + unlocked_y, ..content });
        let buttons = [
            (tr("Play again"), "Enter"),
            (tr("Share the result"), "Ctrl+C"),
            (tr("Back to the title"), "Esc"),
        ];
        let clicked = ui.buttons(
            &buttons,
            Rect { y: content.y + buttons_y, h: ui.touch_height(40.0), ..content },
            |index| index == PLAY_AGAIN_BUTTON,
        );
        if clicked == Some(SHARE_BUTTON) || sharing::wants_copy(ui) {
            match self.outcome.result.clone() {
                Some(result) => ui.copy(
                    result,
                    Some(tr("The result has been copied. Paste it into a message.").into()),
                ),
                None => ui.notify(tr("This voyage was not played, so it has no result.")),
            }
        }
        match (clicked, ui.input.menu_nav()) {
            (Some(PLAY_AGAIN_BUTTON), _) | (_, Some(Nav::Confirm)) => Next::play_again(session),
            (Some(TITLE_BUTTON), _) | (_, Some(Nav::Back)) => Next::TITLE,
            _ => Next::Stay,
        }
    }
}
