//! The results screen. It shows each player's statistics, asks for their name, and then offers a
//! menu.

use macroquad::math::{Rect, Vec2, vec2};

use super::common::results_card;
use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{Art, Canvas, TextStyle, centred};
use crate::game::Phase;
use crate::game::units::format_time;
use crate::input::Nav;
use crate::language::{format_thousands, tr, variant_name};
use crate::level::builtin;
use crate::replay::Name;
use crate::session::{LiveGame, NameRequest, Session};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    PlayAgain,
    Scores,
    Share,
    SaveLevels,
    Title,
}

pub struct Results {
    /// The name entry for the current score, or `None` once every score has a name.
    name_entry: Option<NameEntry>,
    /// The replay of the last score entered.
    last_replay: Option<u64>,
    menu: Menu,
}

struct NameEntry {
    request: NameRequest,
    name: String,
    /// Whether the name is still the suggested one, which the first typed letter replaces.
    is_suggested: bool,
    max_chars: usize,
}

impl Results {
    /// Ends the game, and creates its results screen.
    pub fn new(session: &mut Session) -> Results {
        session.end_game();
        Results { name_entry: NameEntry::next(session), last_replay: None, menu: Menu::default() }
    }
}

impl NameEntry {
    fn next(session: &Session) -> Option<NameEntry> {
        let request = session.name_request()?;
        let max_chars =
            if session.has_two_human_players() { Name::MAX_CHARS_OF_PAIR } else { Name::MAX_CHARS };
        let name = Name::shown(&request.suggestion);
        Some(NameEntry { name, request, is_suggested: true, max_chars })
    }

    /// Shows the name field, and returns whether the player has finished with it.
    fn show(&mut self, ui: &mut Ui, area: Rect) -> bool {
        let text = match self.request.place {
            0 => tr("That is a new best score! What is your name?").into(),
            place => tr!("You are number {0}. What is your name?", place + 1),
        };
        ui.canvas.text(
            &text,
            area.point() + vec2(0.0, 8.0),
            TextStyle::bold(16.0).colour(GOLD).within(area.w),
        );
        if self.is_suggested && ui.input.typed().is_some_and(|typed| typed != ' ') {
            self.name.clear();
        }
        let previous_name = self.name.trim_end().to_owned();
        ui.enter_text_with_pad(&mut self.name, Rect::new(area.x, area.y + 82.0, 270.0, 38.0));
        ui.text_field(
            &text,
            &mut self.name,
            self.max_chars,
            "",
            Rect { y: area.y + 28.0, h: ui.touch_height(42.0), ..area },
        );
        if self.name.trim_end() != previous_name {
            self.is_suggested = false;
        }
        let button = Rect::new(area.right() - 190.0, area.y + 86.0, 190.0, ui.touch_height(38.0));
        // Esc also saves the score, so that backing out loses nothing.
        let is_clicked = ui.button(tr("Save score"), "Enter", button, true);
        is_clicked || matches!(ui.input.nav(), Some(Nav::Confirm | Nav::Back))
    }
}

fn menu_rows(live: &LiveGame) -> Vec<Row<Item>> {
    let again =
        if live.restarts_at_this_level() { tr("Retry this level") } else { tr("Play again") };
    let mut rows = vec![
        Row::new(Item::PlayAgain, again),
        Row::new(Item::Scores, tr("Scores")),
        Row::new(Item::Share, tr("Watch or share it")),
    ];
    if live.pasted_set().is_some() {
        rows.push(Row::new(Item::SaveLevels, tr("Save to my levels")));
    }
    rows.push(Row::new(Item::Title, tr("Back to the title")).shortcut("Esc"));
    rows
}

impl Screen for Results {
    fn background(&self) -> Background {
        Background::Field(0.3)
    }

    fn uses_letter_keys(&self) -> bool {
        self.name_entry.is_some()
    }

    fn ignores_early_presses(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let Some(live) = session.live() else { return Next::BACK };
        // `max_by_key` returns the last maximum, so reverse the order to give a tie to the first
        // player.
        let players = 0..live.runs().len();
        let winner = players.rev().max_by_key(|&player| live.runs()[player].game().score());
        let player =
            self.name_entry.as_ref().map(|name_entry| name_entry.request.player).or(winner);

        let rows = menu_rows(live);
        let (summary, menu_area) = results_card(ui, 276.0, rows.len());
        RunSummary::of(live, player.unwrap_or(0), self.name_entry.is_some()).draw(ui, summary);
        if let Some(name_entry) = &mut self.name_entry {
            let is_name_entered = name_entry.show(ui, menu_area);
            if is_name_entered {
                let name = Name::to_store(&name_entry.name, &name_entry.request.suggestion);
                self.last_replay = session.enter_score(name);
                self.name_entry = NameEntry::next(session);
                // A double press of Enter must not also confirm the next player's name.
                if self.name_entry.is_some() {
                    ui.begin_page();
                    ui.input.filter.guard_choices();
                }
            }
            return Next::Stay;
        }
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        let back_item = (ui.input.nav() == Some(Nav::Back)).then_some(Item::Title);
        match self.menu.show(ui, &rows, menu_area).map(|(item, _)| item).or(back_item) {
            Some(Item::PlayAgain) => Next::play_again(session),
            Some(Item::Scores) => {
                Next::back_to_title_then(ScreenId::ScoresOfGame(self.last_replay))
            }
            Some(Item::Share) => sharing::open_record(session),
            Some(Item::SaveLevels) => {
                sharing::save_pasted_set(ui, session);
                Next::Stay
            }
            Some(Item::Title) => Next::TITLE,
            None => Next::Stay,
        }
    }
}

/// The upper part of the results card, which describes one player's run.
struct RunSummary {
    headline: String,
    subtitle: String,
    is_won: bool,
    score: u64,
    statistics: [(&'static str, String); 6],
}

/// Returns the headline and the subtitle. They differ for a race, a game with turns, and a
/// single-player game.
fn headline_and_subtitle(
    live: &LiveGame,
    player: usize,
    is_entering_name: bool,
) -> (String, String) {
    let runs = live.runs();
    let game = runs[player].game();
    let setup = runs[player].setup();
    let won = game.phase() == Phase::Won;
    if let Some(ghost) = live.challenge().and_then(|challenge| challenge.ghost.as_ref()) {
        let (headline, subtitle) = sharing::race_result_text(ghost, game);
        (headline.into(), subtitle)
    } else if runs.len() > 1 {
        let is_best = runs.iter().all(|other| other.game().score() <= game.score());
        let is_tied = runs.iter().filter(|other| other.game().score() == game.score()).count() > 1;
        let headline = match (is_best, is_tied) {
            (true, false) => tr!("Player {0} wins", player + 1),
            (true, true) if !is_entering_name => tr("A draw").into(),
            (true, true) => tr!("A draw: Player {0}", player + 1),
            (false, _) => tr!("Player {0}", player + 1),
        };
        let mut scores = Vec::new();
        for (number, run) in (1..).zip(runs) {
            let score = format_thousands(run.game().score());
            scores.push(tr!("P{0}: {1} // a player and their score", number, score));
        }
        (headline, scores.join("  ·  "))
    } else {
        let headline = if won { tr("Victory") } else { tr("Game over") };
        let set = builtin::translated_title(live.title());
        (headline.into(), format!("{set}  ·  {}", variant_name(setup.difficulty)))
    }
}

/// Draws stars on both sides of a headline that is centred at `at`, as many as fit in `room`.
fn draw_stars_beside(canvas: &mut Canvas, at: Vec2, headline_width: f32, room: f32) {
    for (distance, size) in [(24.0, 30.0), (52.0, 22.0), (73.0, 15.0)] {
        let x = headline_width / 2.0 + distance;
        if 2.0 * x + size <= room {
            for centre in [at - Vec2::X * x, at + Vec2::X * x] {
                canvas.glow(centre, Vec2::splat(2.6 * size), GOLD.additive(0.4));
                canvas.art(Art::Star, centred(centre, Vec2::splat(size)), GOLD);
            }
        }
    }
}

impl RunSummary {
    fn of(live: &LiveGame, player: usize, is_entering_name: bool) -> RunSummary {
        let run = &live.runs()[player];
        let game = run.game();
        let setup = run.setup();
        let totals = run.game().run_totals();
        let (headline, subtitle) = headline_and_subtitle(live, player, is_entering_name);
        RunSummary {
            headline,
            subtitle,
            is_won: game.phase() == Phase::Won,
            score: game.score(),
            statistics: [
                (tr("LEVELS"), setup.levels_cleared(game).to_string()),
                (tr("TIME"), format_time(totals.play_steps)),
                (tr("BRICKS"), format_thousands(totals.bricks.into())),
                (tr("BEST COMBO"), format_thousands(totals.best_combo.into())),
                (tr("MOST BALLS"), format_thousands(totals.most_balls.into())),
                (tr("LIVES LOST"), totals.lives_lost.to_string()),
            ],
        }
    }

    fn draw(&self, ui: &mut Ui, area: Rect) {
        let canvas = &mut ui.canvas;
        let middle = area.center().x;
        let muted = canvas.style.muted_colour();
        let at = vec2(middle, area.y + 16.0);
        let style = TextStyle::bold(34.0).centred().within(area.w);
        let width =
            canvas.text(&self.headline, at, if self.is_won { style.colour(GOLD) } else { style });
        if self.is_won {
            draw_stars_beside(canvas, at, width, area.w);
        }
        canvas.text(
            &self.subtitle,
            vec2(middle, area.y + 52.0),
            TextStyle::plain(15.0).colour(muted).centred().within(area.w + 20.0),
        );
        canvas.text(
            &format_thousands(self.score),
            vec2(middle, area.y + 102.0),
            TextStyle::bold(48.0).colour(canvas.style.accent().paler(0.3)).centred().within(area.w),
        );
        for (index, (label, value)) in self.statistics.iter().enumerate() {
            let at = vec2(
                middle + ((index % 3) as f32 - 1.0) * area.w / 3.0,
                area.y + 160.0 + (index / 3) as f32 * 58.0,
            );
            canvas.text(
                label,
                at,
                TextStyle::label().colour(muted).centred().within(area.w / 3.0 - 4.0),
            );
            canvas.text(
                value,
                at + vec2(0.0, 23.0),
                TextStyle::bold(22.0).centred().within(area.w / 3.0 - 4.0),
            );
        }
    }
}
