//! The end of a game: each player's figures and name, and then what to do next.

use macroquad::math::{Rect, vec2};

use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::TextStyle;
use crate::draw::colours::{GOLD, TEXT};
use crate::game::Phase;
use crate::game::units::clock;
use crate::input::Nav;
use crate::language::{format_thousands, tr, variant_name};
use crate::level::builtin;
use crate::replay::Name;
use crate::session::{LiveGame, NameRequest, Session};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Again,
    Scores,
    Share,
    Title,
}

pub struct Results {
    /// The score that is being named, until every one has been.
    naming: Option<Naming>,
    /// The replay of the last score entered.
    entered: Option<u64>,
    menu: Menu,
}

struct Naming {
    request: NameRequest,
    name: String,
    /// The name is still the one suggested, which the first letter typed replaces.
    is_suggested: bool,
    most_chars: usize,
}

impl Results {
    /// Ends the game.
    pub fn new(session: &mut Session) -> Results {
        session.end_game();
        Results { naming: Naming::next(session), entered: None, menu: Menu::default() }
    }
}

impl Naming {
    fn next(session: &Session) -> Option<Naming> {
        let request = session.name_request()?;
        let most_chars = if session.is_pair() { Name::MAX_CHARS_OF_PAIR } else { Name::MAX_CHARS };
        let name = Name::shown(&request.suggestion);
        Some(Naming { name, request, is_suggested: true, most_chars })
    }

    /// Tells whether the name is complete.
    fn show(&mut self, ui: &mut Ui, area: Rect) -> bool {
        let words = match self.request.place {
            0 => tr("A new best score. Your name?").into(),
            place => tr!("Number {0} on the table. Your name?", place + 1),
        };
        ui.canvas.text(
            &words,
            area.point() + vec2(0.0, 8.0),
            TextStyle::bold(16.0).colour(GOLD).within(area.w),
        );
        if self.is_suggested && ui.input.typed().is_some_and(|typed| typed != ' ') {
            self.name.clear();
        }
        let before = self.name.trim_end().to_owned();
        ui.spell_with_pad(&mut self.name, Rect::new(area.x, area.y + 82.0, 270.0, 38.0));
        ui.text_field(
            &mut self.name,
            self.most_chars,
            "",
            Rect { y: area.y + 28.0, h: ui.touch_height(42.0), ..area },
        );
        self.is_suggested &= self.name.trim_end() == before;
        let button = Rect::new(area.right() - 190.0, area.y + 86.0, 190.0, ui.touch_height(38.0));
        // Esc keeps the score too: nothing is lost by backing out.
        ui.button(tr("Save score"), "Enter", button, true)
            || matches!(ui.input.nav(), Some(Nav::Pick | Nav::Back))
    }
}

impl Screen for Results {
    fn background(&self) -> Background {
        Background::Field(0.3)
    }

    fn takes_letters(&self) -> bool {
        self.naming.is_some()
    }

    fn needs_guard(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let Some(live) = session.live() else { return Next::BACK };
        let winner = (0..live.runs().len()).rev().max_by_key(|&at| live.runs()[at].game().score());
        let player = self.naming.as_ref().map(|naming| naming.request.player).or(winner);

        let inside =
            ui.card_at(ui.layout.field.center(), vec2(460.0, 290.0 + ui.menu_height(4)), 28.0);
        Summary::of(live, player.unwrap_or(0), self.naming.is_some()).draw(ui, inside);
        let lower = Rect { y: inside.bottom() - ui.menu_height(4), h: ui.menu_height(4), ..inside };
        if let Some(naming) = &mut self.naming {
            if naming.show(ui, lower) {
                self.entered =
                    session.enter_score(Name::to_store(&naming.name, &naming.request.suggestion));
                self.naming = Naming::next(session);
                // A doubled Enter must not name the next player too.
                if self.naming.is_some() {
                    ui.input.filter.guard_choices();
                }
            }
            return Next::Stay;
        }
        let rows = [
            Row::new(Item::Again, tr("Play again")),
            Row::new(Item::Scores, tr("Scores")),
            Row::new(Item::Share, tr("Watch or share it")),
            Row::new(Item::Title, tr("Back to the title")).shortcut("Esc"),
        ];
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        let back = (ui.input.nav() == Some(Nav::Back)).then_some(Item::Title);
        match self.menu.show(ui, &rows, lower).map(|(item, _)| item).or(back) {
            Some(Item::Again) => Next::play_again(session),
            Some(Item::Scores) => Next::from_title(ScreenId::ScoresOfGame(self.entered)),
            Some(Item::Share) => sharing::open_record(session),
            Some(Item::Title) => Next::TITLE,
            None => Next::Stay,
        }
    }
}

struct Summary {
    headline: String,
    subtitle: String,
    score: u64,
    figures: [(&'static str, String); 6],
}

/// The headline and the subtitle: of a race, of turns, or of a game alone.
fn titles(live: &LiveGame, player: usize, is_naming: bool) -> (String, String) {
    let all = live.runs();
    let (game, setup) = (all[player].game(), all[player].setup());
    let won = game.phase() == Phase::Won;
    if let Some(ghost) = live.challenge().and_then(|challenge| challenge.ghost.as_ref()) {
        let (headline, subtitle) = sharing::race_verdict(ghost, game);
        (headline.into(), subtitle)
    } else if all.len() > 1 {
        let is_best = all.iter().all(|other| other.game().score() <= game.score());
        let is_tied = all.iter().filter(|other| other.game().score() == game.score()).count() > 1;
        let headline = match (is_best, is_tied) {
            (true, false) => tr!("Player {0} wins", player + 1),
            (true, true) if !is_naming => tr("A draw").into(),
            (true, true) => tr!("A draw: Player {0}", player + 1),
            (false, _) => tr!("Player {0}", player + 1),
        };
        let scores = (1..).zip(all).map(|(number, run)| {
            tr!(
                "P{0}: {1} // a player and their score",
                number,
                format_thousands(run.game().score())
            )
        });
        (headline, Vec::from_iter(scores).join("  ·  "))
    } else {
        let headline = if won { tr("Victory") } else { tr("Game over") };
        let set = builtin::translated_title(live.title());
        (headline.into(), format!("{set}  ·  {}", variant_name(setup.difficulty)))
    }
}

impl Summary {
    fn of(live: &LiveGame, player: usize, is_naming: bool) -> Summary {
        let run = &live.runs()[player];
        let (game, setup, totals) = (run.game(), run.setup(), run.game().run_totals());
        let (headline, subtitle) = titles(live, player, is_naming);
        Summary {
            headline,
            subtitle,
            score: game.score(),
            figures: [
                (tr("LEVELS"), setup.levels_cleared(game).to_string()),
                (tr("TIME"), clock(totals.play_steps)),
                (tr("BRICKS"), format_thousands(totals.bricks.into())),
                (tr("BEST COMBO"), format_thousands(totals.best_combo.into())),
                (tr("MOST BALLS"), format_thousands(totals.most_balls.into())),
                (tr("LIVES LOST"), totals.lives_lost.to_string()),
            ],
        }
    }

    fn draw(&self, ui: &mut Ui, area: Rect) {
        let (canvas, middle) = (&mut ui.canvas, area.center().x);
        let quiet = canvas.look.muted_colour();
        canvas.text(
            &self.headline,
            vec2(middle, area.y + 16.0),
            TextStyle::bold(34.0).centred().within(area.w),
        );
        canvas.text(
            &self.subtitle,
            vec2(middle, area.y + 52.0),
            TextStyle::plain(15.0).colour(quiet).centred().within(area.w + 20.0),
        );
        canvas.text(
            &format_thousands(self.score),
            vec2(middle, area.y + 102.0),
            TextStyle::bold(48.0).colour(canvas.look.accent().paler(0.3)).centred(),
        );
        for (index, (label, value)) in self.figures.iter().enumerate() {
            let at = vec2(
                middle + ((index % 3) as f32 - 1.0) * area.w / 3.0,
                area.y + 160.0 + (index / 3) as f32 * 58.0,
            );
            canvas.text(
                label,
                at,
                TextStyle::label().colour(quiet).centred().within(area.w / 3.0 - 4.0),
            );
            canvas.text(value, at + vec2(0.0, 23.0), TextStyle::bold(22.0).centred());
        }
        canvas.fill(Rect::new(area.x, area.y + 276.0, area.w, 1.0), TEXT.faded(0.12));
    }
}
