//! Before a voyage: the choice of paddle and tier, or what today's has.

use macroquad::math::{Rect, vec2};

use super::{joined, lock_text, track};
use crate::draw::TextStyle;
use crate::game::{Mode, Strength, Terms};
use crate::language::{format_thousands, tr, variant_name};
use crate::platform::clock::Date;
use crate::screens::{Background, Next, Screen, ScreenId, saves, turn_difficulty};
use crate::session::{NewGame, Session};
use crate::store::SaveInfo;
use crate::ui::{Answer, Menu, Prompt, Row, Ui};
use crate::voyage::{self, CATALOGUE, Choices, Standing, clauses, twist_of};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Continue,
    Sail,
    Paddle,
    Tier,
    Twist,
    Difficulty,
    Seed,
    Copy,
    Logbook,
}

pub struct Harbour {
    terms: Terms,
    standing: Standing,
    menu: Menu,
    seed: Option<Prompt>,
    saves: Vec<SaveInfo>,
}

impl Harbour {
    pub fn new(session: &mut Session) -> Harbour {
        Harbour {
            terms: session.usual_terms(),
            standing: session.standing(),
            menu: Menu::default(),
            seed: None,
            saves: session.saves(),
        }
    }

    pub fn daily(session: &mut Session) -> Harbour {
        let Choices { terms, standing, .. } = Choices::daily(Date::today_utc());
        Harbour { terms, standing, ..Harbour::new(session) }
    }

    /// The latest saved game of the kind of voyage that this screen starts.
    fn save(&self) -> Option<&SaveInfo> {
        let set = voyage::title(Date::today_utc().0, &self.terms).into();
        self.saves.iter().find(|save| save.is_of(Mode::Voyage, &set))
    }

    fn paddle(&self) -> usize {
        CATALOGUE
            .paddles
            .iter()
            .position(|entry| entry.upgrade.id == self.terms.paddle)
            .unwrap_or(0)
    }

    /// What keeps the paddle or the tier shut, if anything does.
    fn lock(&self, item: Item) -> Option<String> {
        let paddle = &CATALOGUE.paddles[self.paddle()];
        let of_paddle = paddle
            .opens
            .filter(|_| !self.standing.opens(paddle) && item != Item::Tier)
            .map(lock_text);
        let is_shut = self.terms.tier > self.standing.tiers && item != Item::Paddle;
        of_paddle.or(is_shut.then(|| tr("Win at the tier before it").into()))
    }

    fn rows(&self, session: &Session) -> Vec<Row<Item>> {
        let (paddle, today) =
            (tr(&CATALOGUE.paddles[self.paddle()].upgrade.name), Date::today_utc());
        let sail = Row::new(Item::Sail, tr("Set sail")).main_action();
        let mut rows = if self.terms.is_daily {
            vec![
                sail,
                Row::new(Item::Twist, tr("Twist")).detail(tr(&twist_of(today).name)),
                Row::new(Item::Paddle, tr("Paddle")).detail(paddle),
            ]
        } else {
            let label = |name: &str, item| {
                self.lock(item).map_or(name.into(), |_| tr!("{0} (locked)", name))
            };
            vec![
                sail,
                Row::new(Item::Paddle, label(tr("Paddle"), Item::Paddle)).choice(paddle),
                Row::new(Item::Tier, label(tr("Tier"), Item::Tier))
                    .choice(tr(&CATALOGUE.tiers[usize::from(self.terms.tier)].name)),
                Row::new(Item::Difficulty, tr("Difficulty"))
                    .choice(variant_name(session.settings().difficulty)),
                Row::new(Item::Seed, tr("From a seed…")),
            ]
        };
        if self.terms.is_daily && session.store().logbook().daily(today).is_some() {
            rows.push(Row::new(Item::Copy, tr("Copy your result")));
        }
        if self.save().is_some() {
            rows.insert(0, Row::new(Item::Continue, tr("Continue")).main_action());
        }
        rows.push(Row::new(Item::Logbook, tr("Logbook")));
        rows
    }

    fn note(&self, item: Item) -> String {
        let or_plain =
            |text: String, plain: &str| if text.is_empty() { plain.into() } else { text };
        let note = match item {
            Item::Continue => self
                .save()
                .map(|save| tr!("Saved: {0}.", saves::standing(save)))
                .unwrap_or_default(),
            Item::Sail if self.terms.is_daily => {
                tr!("The same for everyone today. Its twist: {0}", self.note(Item::Twist))
            }
            Item::Sail => {
                tr!("{0} levels, few lives, and an upgrade after each.", CATALOGUE.stages().count())
            }
            Item::Paddle => or_plain(
                joined(&clauses(&CATALOGUE.paddles[self.paddle()].upgrade, Strength::ONE)),
                tr("The plain paddle."),
            ),
            Item::Tier if self.terms.tier == 0 => {
                tr("A win opens the next, which is harder and pays more.").into()
            }
            Item::Tier => tr!(
                "As the tier before, and: {0}",
                joined(&clauses(&CATALOGUE.tiers[usize::from(self.terms.tier)], Strength::ONE))
            ),
            Item::Twist => joined(&clauses(twist_of(Date::today_utc()), Strength::ONE)),
            Item::Difficulty => {
                tr("The ball's speed, the paddle's width and the lives, as in every mode.").into()
            }
            Item::Seed => {
                tr("The same number gives a friend the same voyage, whatever each has opened.")
                    .into()
            }
            Item::Copy => tr("As text, to paste for a friend.").into(),
            Item::Logbook => tr("Every upgrade, your achievements, and your past voyages.").into(),
        };
        match (item, self.lock(item)) {
            (Item::Sail | Item::Paddle | Item::Tier, Some(lock)) => {
                format!("{note} {}", tr!("To open it: {0}.", lock))
            }
            _ => note,
        }
    }

    fn ask_for_seed(&mut self, mut prompt: Prompt, ui: &mut Ui, session: &mut Session) -> Next {
        match prompt.show(ui) {
            Answer::Cancelled => return Next::Stay,
            Answer::Given(text) => match text.parse() {
                Ok(seed) => {
                    return Next::new_game(
                        session,
                        NewGame::voyage(seed, &Choices::shared(session.settings().moves)),
                    );
                }
                Err(_) => ui.notify(tr("A seed is a whole number.")),
            },
            Answer::Waiting => {}
        }
        self.seed = Some(prompt);
        Next::Stay
    }
}

/// Today's best try, and the streak.
fn show_day(ui: &mut Ui, session: &Session, save: Option<&SaveInfo>, area: Rect) {
    let (logbook, today) = (session.store().logbook(), Date::today_utc());
    let streak = match logbook.streak(today) {
        0 => tr("No streak yet").into(),
        days => tr!("{0} {0:day|days} in a row", days),
    };
    ui.canvas.text(
        &format!("{}  ·  {streak}", today.localized()),
        area.point(),
        TextStyle::bold(17.0).within(area.w),
    );
    let best = logbook.daily(today);
    track(
        ui,
        session,
        best.map_or(0, |voyage| voyage.levels as usize),
        Rect { y: area.y + 20.0, h: 10.0, ..area },
    );
    let words = match (best, save.and_then(|save| save.standing)) {
        (Some(voyage), _) => {
            tr!("Your best today: {0} {0:point|points}", format_thousands(voyage.score))
        }
        (None, Some((level, _))) => tr!("Today's voyage is saved at level {0}", level),
        (None, None) => tr("Not yet played today").into(),
    };
    ui.canvas.text(&words, area.point() + vec2(0.0, 50.0), ui.quiet_style(15.0).within(area.w));
}

impl Screen for Harbour {
    fn background(&self) -> Background {
        if self.seed.is_some() { Background::Sky(None) } else { Background::Beside }
    }

    fn takes_letters(&self) -> bool {
        self.seed.is_some()
    }

    fn reload(&mut self, session: &mut Session) {
        self.standing = session.standing();
        self.saves = session.saves();
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(prompt) = self.seed.take() {
            return self.ask_for_seed(prompt, ui, session);
        }
        // Midnight may pass while it is open.
        if self.terms.is_daily {
            self.terms = Choices::daily(Date::today_utc()).terms;
        }
        let rows = self.rows(session);
        let note = self.note(self.menu.focused(&rows).unwrap_or(Item::Sail));
        let (back, list) = ui.column_screen(
            if self.terms.is_daily { tr("Daily voyage") } else { tr("Voyage") },
            &note,
        );
        if self.terms.is_daily {
            show_day(
                ui,
                session,
                self.save(),
                Rect {
                    x: list.x + 16.0,
                    y: list.y + ui.menu_height(rows.len()) + 40.0,
                    w: list.w - 32.0,
                    ..list
                },
            );
        }
        match self.menu.show(ui, &rows, list) {
            Some((Item::Continue, _)) => {
                return self
                    .save()
                    .map_or(Next::Stay, |save| Next::Push(ScreenId::Loading(save.clone())));
            }
            Some((Item::Sail, _)) if self.lock(Item::Sail).is_some() => {
                ui.notify(tr("That paddle or tier is still locked."))
            }
            Some((Item::Sail, _)) => {
                let game = session.voyage_like(&self.terms, session.settings().moves);
                return Next::new_game(session, game);
            }
            Some((Item::Paddle, by)) if !self.terms.is_daily => {
                let next = by.cycle(&Vec::from_iter(0..CATALOGUE.paddles.len()), self.paddle());
                self.terms.paddle.clone_from(&CATALOGUE.paddles[next].upgrade.id);
            }
            Some((Item::Tier, by)) => {
                self.terms.tier =
                    by.cycle(&Vec::from_iter(0..CATALOGUE.tiers.len() as u8), self.terms.tier)
            }
            Some((Item::Difficulty, by)) => turn_difficulty(session, by),
            Some((Item::Seed, _)) => {
                self.seed = Some(Prompt {
                    title: tr("A seed"),
                    note: self.note(Item::Seed),
                    text: String::new(),
                    fallback: String::new(),
                })
            }
            Some((Item::Copy, _)) => {
                if let Some(voyage) = session.store().logbook().daily(Date::today_utc()) {
                    ui.copy(session.result_text(voyage), Some(tr("Copied.").into()));
                }
            }
            Some((Item::Logbook, _)) => return Next::Push(ScreenId::Logbook),
            Some((Item::Paddle | Item::Twist, _)) | None => {}
        }
        Next::back_if(back)
    }
}
