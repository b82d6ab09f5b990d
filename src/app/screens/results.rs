//! The end of a game: each player's figures and name, and then what to do next.

use macroquad::math::{Rect, vec2};

use super::{Next, Screen, scores};
use crate::app::Context;
use crate::app::scenery::Scenery;
use crate::app::session::Stakes;
use crate::app::signals::Nav;
use crate::app::stage::Tempo;
use crate::app::ui::{Menu, Row};
use crate::draw::theme::{GOLD, TEXT};
use crate::draw::{TextStyle, centred, grouped, grown};
use crate::game::units::clock;
use crate::game::{Mode, Phase};
use crate::level::printable;
use crate::replay::{Run, today};
use crate::store::Score;

const MAX_NAME: usize = 16;

#[derive(Clone, Copy)]
enum Item {
    Again,
    Scores,
    Title,
}

pub struct Results {
    /// Whose figures are shown.
    player: usize,
    /// The name being typed, until every score has been entered.
    name: Option<String>,
    /// The name is still the one suggested, which the first letter typed replaces.
    suggested: bool,
    /// The replay of the last score entered.
    entered: Option<u64>,
    menu: Menu,
}

impl Results {
    pub fn new(cx: &mut Context) -> Results {
        cx.stage.tempo = Tempo::Still;
        cx.stage.lens = false;
        let mut results = Results {
            player: 0,
            name: None,
            suggested: true,
            entered: None,
            menu: Menu::default(),
        };
        results.ask_from(0, cx);
        results
    }

    /// Turns to the next player whose score makes the table, or else settles the game.
    fn ask_from(&mut self, first: usize, cx: &mut Context) {
        let Some(session) = cx.stage.session_mut() else { return };
        let makes_table = |&player: &usize| {
            let (run, scores) = (&session.runs[player], cx.store.scores());
            // It may have been entered before a quit.
            scores.place(run.setup(), run.game().score()).is_some()
                && !scores.uses_replay(replay_id(run, player))
        };
        let next = (first..session.runs.len()).find(makes_table);
        self.suggested = true;
        self.name = next.map(|player| {
            if session.runs.len() > 1 {
                format!("Player {}", player + 1)
            } else {
                cx.store.settings().name.clone()
            }
        });
        let winner =
            (0..session.runs.len()).rev().max_by_key(|&player| session.runs[player].game().score());
        self.player = next.or(winner).unwrap_or(0);
        if next.is_none() {
            session.stakes = Stakes::Settled;
            cx.store.save_game(Vec::new(), 0);
        }
    }

    fn enter_score(&mut self, name: &str, cx: &mut Context) {
        let Some(session) = cx.stage.session() else { return };
        let run = &session.runs[self.player];
        let name = Some(printable(name)).filter(|name| !name.is_empty()).unwrap_or("Player".into());
        if session.runs.len() == 1 {
            cx.store.change_settings(|settings| settings.name.clone_from(&name));
        }
        let (game, replay) = (run.game(), replay_id(run, self.player));
        let score = Score {
            name,
            score: game.score(),
            level: run.setup().first_level + game.level_index() as u32 + 1,
            date: today(),
            marks: run.marks(),
            replay,
        };
        cx.store.add_score(score, run.replay());
        self.entered = Some(replay);
        self.ask_from(self.player + 1, cx);
    }

    fn ask_name(&mut self, cx: &mut Context, mut name: String, place: usize, area: Rect) {
        let words = if place == 0 {
            "A new best score. Your name?".into()
        } else {
            format!("Number {} on the table. Your name?", place + 1)
        };
        cx.canvas.text(&words, area.point() + vec2(0.0, 8.0), TextStyle::bold(16.0).colour(GOLD));
        if self.suggested && cx.inbox.typed().is_some_and(|typed| typed != ' ') {
            name.clear();
        }
        let before = name.trim_end().to_owned();
        cx.text_field(&mut name, MAX_NAME, "", Rect { y: area.y + 28.0, h: 42.0, ..area });
        self.suggested &= name.trim_end() == before;
        let clicked = cx.button(
            "Save score",
            "Enter",
            Rect::new(area.right() - 170.0, area.y + 82.0, 170.0, 38.0),
            true,
        );
        // Esc keeps the score too: nothing is lost by backing out.
        if clicked || matches!(cx.inbox.nav(), Some(Nav::Pick | Nav::Back)) {
            self.enter_score(&name, cx);
        } else {
            self.name = Some(name);
        }
    }
}

fn replay_id(run: &Run, player: usize) -> u64 {
    run.game().hash() ^ player as u64
}

impl Screen for Results {
    fn scenery(&self) -> Scenery {
        Scenery::Field(0.3)
    }

    fn takes_letters(&self) -> bool {
        self.name.is_some()
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let Some(session) = cx.stage.session() else { return Next::Pop };
        let run = &session.runs[self.player];
        let (setup, summary) = (run.setup().clone(), Summary::of(run, self.player, &session.runs));
        let place = cx.store.scores().place(&setup, run.game().score()).unwrap_or(0);

        let inside = centred(cx.layout.field.center(), vec2(460.0, 420.0));
        cx.card(grown(inside, 28.0));
        summary.draw(cx, inside);
        let lower = Rect { y: inside.bottom() - Menu::height(3), h: Menu::height(3), ..inside };
        if let Some(name) = self.name.take() {
            self.ask_name(cx, name, place, lower);
            return Next::Stay;
        }
        let rows = [
            Row::new(Item::Again, "Play again"),
            Row::new(Item::Scores, "Scores"),
            Row::new(Item::Title, "Back to the title").aside("Esc"),
        ];
        let back = (cx.inbox.nav() == Some(Nav::Back)).then_some(Item::Title);
        match self.menu.show(cx, &rows, lower).map(|(item, _)| item).or(back) {
            Some(Item::Again) => {
                let order = cx.stage.session().map(|session| session.again(&cx.store));
                order.map_or(Next::Pop, |order| Next::play(cx, order))
            }
            Some(Item::Scores) => Next::FromTitle(vec![Box::new(scores::ScoreScreen::showing(
                cx,
                &setup,
                self.entered,
            ))]),
            Some(Item::Title) => Next::FromTitle(Vec::new()),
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

impl Summary {
    fn of(run: &Run, player: usize, all: &[Run]) -> Summary {
        let (game, setup) = (run.game(), run.setup());
        let won = game.phase() == Phase::Won;
        let rivals = (1..)
            .zip(all)
            .map(|(number, run)| format!("P{number}: {}", grouped(run.game().score())));
        Summary {
            headline: if all.len() > 1 {
                let wins =
                    all.iter().filter(|other| other.game().score() >= game.score()).count() == 1;
                format!("Player {}{}", player + 1, if wins { " wins" } else { "" })
            } else if won {
                "Victory".into()
            } else {
                "Game over".into()
            },
            subtitle: if all.len() > 1 {
                rivals.collect::<Vec<_>>().join("  ·  ")
            } else if won && setup.set == Mode::Campaign.to_string() {
                "The last guardian has fallen. Thank you for playing.".into()
            } else {
                format!("{}  ·  {}", setup.set, setup.difficulty)
            },
            score: game.score(),
            figures: [
                ("LEVELS", game.levels_cleared().to_string()),
                ("TIME", clock(game.run_totals().play_steps)),
                ("BRICKS", grouped(game.run_totals().bricks.into())),
                ("BEST COMBO", grouped(game.run_totals().best_combo.into())),
                ("MOST BALLS", grouped(game.run_totals().most_balls.into())),
                ("LIVES LOST", game.run_totals().lives_lost.to_string()),
            ],
        }
    }

    fn draw(&self, cx: &mut Context, area: Rect) {
        let (canvas, middle) = (&mut cx.canvas, area.center().x);
        let quiet = canvas.look.quiet();
        canvas.text(&self.headline, vec2(middle, area.y + 16.0), TextStyle::bold(34.0).centred());
        canvas.text(
            &self.subtitle,
            vec2(middle, area.y + 52.0),
            TextStyle::plain(15.0).colour(quiet).centred().within(area.w + 30.0),
        );
        canvas.text(
            &grouped(self.score),
            vec2(middle, area.y + 102.0),
            TextStyle::bold(48.0).colour(canvas.look.accent().paler(0.3)).centred(),
        );
        for (index, (label, value)) in self.figures.iter().enumerate() {
            let at = vec2(
                middle + (index % 3) as f32 * 150.0 - 150.0,
                area.y + 160.0 + (index / 3) as f32 * 58.0,
            );
            canvas.text(label, at, TextStyle::label().colour(quiet).centred());
            canvas.text(value, at + vec2(0.0, 23.0), TextStyle::bold(22.0).centred());
        }
        canvas.fill(Rect::new(area.x, area.y + 276.0, area.w, 1.0), TEXT.faded(0.12));
    }
}
