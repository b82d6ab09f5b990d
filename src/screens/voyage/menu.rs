//! The menu before a voyage, where the player chooses the paddle and the tier. For the daily
//! voyage, it shows today's fixed options.

use macroquad::math::{Rect, vec2};

use super::{draw_progress_bar, join_clauses, lock_text};
use crate::draw::TextStyle;
use crate::game::voyage::{
    CATALOGUE, Choices, Strength, Unlocks, VoyageOptions, clauses, daily_twist,
};
use crate::game::{Mode, voyage};
use crate::language::{format_thousands, tr, variant_name};
use crate::screens::{Background, Next, Screen, ScreenId, cycle_difficulty, saves};
use crate::session::{NewGame, Session};
use crate::store::{SaveInfo, clock};
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Continue,
    Start,
    Paddle,
    Tier,
    Twist,
    Difficulty,
    Seed,
    Copy,
    Logbook,
}

pub struct VoyageMenu {
    options: VoyageOptions,
    unlocks: Unlocks,
    menu: Menu,
    seed_prompt: Option<Prompt>,
    saves: Vec<SaveInfo>,
}

impl VoyageMenu {
    pub fn new(session: &mut Session) -> VoyageMenu {
        VoyageMenu {
            options: session.profile.default_voyage_options(),
            unlocks: session.profile.unlocks(),
            menu: Menu::default(),
            seed_prompt: None,
            saves: session.profile.saves(),
        }
    }

    pub fn daily(session: &mut Session) -> VoyageMenu {
        let Choices { options, unlocks, .. } = Choices::daily(clock::today_utc());
        let mut menu = VoyageMenu::new(session);
        menu.options = options;
        menu.unlocks = unlocks;
        menu
    }

    /// Returns the latest save of the kind of voyage that this screen starts.
    fn save(&self) -> Option<&SaveInfo> {
        let set = voyage::title(clock::today_utc().0, &self.options).into();
        self.saves.iter().find(|save| save.is_of(Mode::Voyage, &set))
    }

    /// Returns the index of the chosen paddle in the catalogue.
    fn paddle_index(&self) -> usize {
        CATALOGUE
            .paddles
            .iter()
            .position(|entry| entry.upgrade.id == self.options.paddle)
            .unwrap_or(0)
    }

    /// Returns how to unlock the chosen paddle or tier, if it is locked. The Paddle and Tier rows
    /// check only their own choice, and any other row checks both.
    fn unlock_hint(&self, item: Item) -> Option<String> {
        let paddle = &CATALOGUE.paddles[self.paddle_index()];
        let paddle_hint = paddle
            .requirement
            .filter(|_| !self.unlocks.is_unlocked(paddle) && item != Item::Tier)
            .map(lock_text);
        let is_tier_locked = self.options.tier > self.unlocks.tiers && item != Item::Paddle;
        paddle_hint.or(is_tier_locked.then(|| tr("Win at the tier before it").into()))
    }

    fn rows(&self, session: &Session) -> Vec<Row<Item>> {
        let paddle = tr(&CATALOGUE.paddles[self.paddle_index()].upgrade.name);
        let today = clock::today_utc();
        let start = Row::new(Item::Start, tr("Set sail")).main_action();
        let mut rows = if self.options.is_daily {
            vec![
                start,
                Row::new(Item::Twist, tr("Twist")).detail(tr(&daily_twist(today).name)),
                Row::new(Item::Paddle, tr("Paddle")).detail(paddle),
            ]
        } else {
            let label = |name: &str, item| {
                self.unlock_hint(item).map_or(name.into(), |_| tr!("{0} (locked)", name))
            };
            vec![
                start,
                Row::new(Item::Paddle, label(tr("Paddle"), Item::Paddle)).choice(paddle),
                Row::new(Item::Tier, label(tr("Tier"), Item::Tier))
                    .choice(tr(&CATALOGUE.tiers[usize::from(self.options.tier)].name)),
                Row::new(Item::Difficulty, tr("Difficulty"))
                    .choice(variant_name(session.settings().difficulty)),
                Row::new(Item::Seed, tr("From a seed…")),
            ]
        };
        if self.options.is_daily && session.profile.store().logbook().daily(today).is_some() {
            rows.push(Row::new(Item::Copy, tr("Copy your result")));
        }
        if self.save().is_some() {
            rows.insert(0, Row::new(Item::Continue, tr("Continue")).main_action());
        }
        rows.push(Row::new(Item::Logbook, tr("Logbook")));
        rows
    }

    fn note(&self, item: Item) -> String {
        let or_default =
            |text: String, default: &str| if text.is_empty() { default.into() } else { text };
        let note = match item {
            Item::Continue => self
                .save()
                .map(|save| tr!("Saved: {0}.", saves::describe(save)))
                .unwrap_or_default(),
            Item::Start if self.options.is_daily => {
                tr!("The same for everyone today. Its twist: {0}", self.note(Item::Twist))
            }
            Item::Start => {
                tr!("{0} levels, few lives, and an upgrade after each.", CATALOGUE.stages().count())
            }
            Item::Paddle => or_default(
                join_clauses(&clauses(
                    &CATALOGUE.paddles[self.paddle_index()].upgrade,
                    Strength::ONE,
                )),
                tr("The plain paddle."),
            ),
            Item::Tier if self.options.tier == 0 => {
                tr("A win opens the next, which is harder and pays more.").into()
            }
            Item::Tier => tr!(
                "As the tier before, and: {0}",
                join_clauses(&clauses(
                    &CATALOGUE.tiers[usize::from(self.options.tier)],
                    Strength::ONE
                ))
            ),
            Item::Twist => join_clauses(&clauses(daily_twist(clock::today_utc()), Strength::ONE)),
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
        match (item, self.unlock_hint(item)) {
            (Item::Start | Item::Paddle | Item::Tier, Some(lock)) => {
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
        self.seed_prompt = Some(prompt);
        Next::Stay
    }
}

/// Draws the player's best result on today's voyage, and their streak.
fn draw_daily_progress(ui: &mut Ui, session: &Session, save: Option<&SaveInfo>, area: Rect) {
    let logbook = session.profile.store().logbook();
    let today = clock::today_utc();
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
    draw_progress_bar(
        ui,
        session,
        best.map_or(0, |voyage| voyage.levels as usize),
        Rect { y: area.y + 20.0, h: 10.0, ..area },
    );
    let text = match (best, save.and_then(|save| save.level_and_score)) {
        (Some(voyage), _) => {
            tr!("Your best today: {0} {0:point|points}", format_thousands(voyage.score))
        }
        (None, Some((level, _))) => tr!("Today's voyage is saved at level {0}", level),
        (None, None) => tr("Not yet played today").into(),
    };
    ui.canvas.text(&text, area.point() + vec2(0.0, 50.0), ui.quiet_style(15.0).within(area.w));
}

impl Screen for VoyageMenu {
    fn background(&self) -> Background {
        if self.seed_prompt.is_some() {
            Background::DimBackdrop(None)
        } else {
            Background::BesideMenu
        }
    }

    fn uses_letter_keys(&self) -> bool {
        self.seed_prompt.is_some()
    }

    fn reload(&mut self, session: &mut Session) {
        self.unlocks = session.profile.unlocks();
        self.saves = session.profile.saves();
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(prompt) = self.seed_prompt.take() {
            return self.ask_for_seed(prompt, ui, session);
        }
        // Refresh the daily options, because midnight may pass while the screen is open.
        if self.options.is_daily {
            self.options = Choices::daily(clock::today_utc()).options;
        }
        let rows = self.rows(session);
        let note = self.note(self.menu.focused(&rows).unwrap_or(Item::Start));
        let (back, list) = ui.column_screen(
            if self.options.is_daily { tr("Daily voyage") } else { tr("Voyage") },
            &note,
        );
        if self.options.is_daily {
            draw_daily_progress(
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
            Some((Item::Start, _)) if self.unlock_hint(Item::Start).is_some() => {
                ui.notify(tr("That paddle or tier is still locked."))
            }
            Some((Item::Start, _)) => {
                let game = session.profile.new_voyage(&self.options, session.settings().moves);
                return Next::new_game(session, game);
            }
            Some((Item::Paddle, by)) if !self.options.is_daily => {
                let indices: Vec<_> = (0..CATALOGUE.paddles.len()).collect();
                let next = by.cycle(&indices, self.paddle_index());
                self.options.paddle.clone_from(&CATALOGUE.paddles[next].upgrade.id);
            }
            Some((Item::Tier, by)) => {
                let tiers: Vec<_> = (0..CATALOGUE.tiers.len() as u8).collect();
                self.options.tier = by.cycle(&tiers, self.options.tier);
            }
            Some((Item::Difficulty, by)) => cycle_difficulty(session, by),
            Some((Item::Seed, _)) => {
                self.seed_prompt = Some(Prompt {
                    title: tr("A seed"),
                    note: self.note(Item::Seed),
                    text: String::new(),
                    fallback: String::new(),
                })
            }
            Some((Item::Copy, _)) => {
                if let Some(voyage) = session.profile.store().logbook().daily(clock::today_utc()) {
                    ui.copy(session.profile.result_text(voyage), Some(tr("Copied.").into()));
                }
            }
            Some((Item::Logbook, _)) => return Next::Push(ScreenId::Logbook),
            Some((Item::Paddle | Item::Twist, _)) | None => {}
        }
        Next::back_if(back)
    }
}
