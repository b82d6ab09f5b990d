//! The menu before a voyage, where the player chooses the paddle and the tier, or today's Daily.

use macroquad::math::Rect;

use super::{join_clauses, unlock_requirement_text};
use crate::draw;
use crate::game::voyage::{
    CATALOGUE, Strength, Unlocks, VoyageOptions, VoyageSetup, clauses, daily_twist,
};
use crate::game::{Mode, voyage};
use crate::language::{format_thousands, tr};
use crate::screens::{Background, Next, Screen, ScreenId, cycle_difficulty, difficulty_row, saves};
use crate::session::{NewGame, Session};
use crate::store::{SaveInfo, clock};
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Continue,
    Start,
    Daily,
    Paddle,
    Tier,
    Difficulty,
    Seed,
    ShareResult,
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

    /// Returns the latest save of a voyage with these options.
    fn latest_save(&self, options: &VoyageOptions) -> Option<&SaveInfo> {
        let set = voyage::title(clock::today_utc().0, options).into();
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

    /// Returns how to unlock the value that the Paddle row or the Tier row shows. Returns `None` if
    /// that value is already unlocked.
    fn unlock_hint(&self, item: Item) -> Option<String> {
        let paddle = &CATALOGUE.paddles[self.paddle_index()];
        match item {
            Item::Paddle if !self.unlocks.is_unlocked(paddle) => {
                paddle.requirement.as_ref().map(unlock_requirement_text)
            }
            Item::Tier if self.options.tier > self.unlocks.tiers => {
                Some(tr("Win at the tier before it").into())
            }
            _ => None,
        }
    }

    fn rows(&self, session: &Session) -> Vec<Row<Item>> {
        let paddle = &CATALOGUE.paddles[self.paddle_index()].upgrade;
        let tier = &CATALOGUE.tiers[usize::from(self.options.tier)];
        let effects = |upgrade| join_clauses(&clauses(upgrade, Strength::ONE));
        let paddle_note = effects(paddle);
        let tier_note = match self.options.tier {
            0 => tr("Each win unlocks the next tier, which adds a rule and gives more points.")
                .into(),
            _ => tr!("This adds to the tiers before it: {0}", effects(tier)),
        };
        let lockable_row =
            |item, label: &str, name: &str, note: String| match self.unlock_hint(item) {
                Some(hint) => Row::new(item, tr!("{0} (locked)", label))
                    .choice(name)
                    .note(format!("{note} {}", tr!("To unlock it: {0}.", hint))),
                None => Row::new(item, label).choice(name).note(note),
            };

        let mut rows = Vec::new();
        if let Some(save) = self.latest_save(&self.options) {
            rows.push(
                Row::new(Item::Continue, tr("Continue")).main_action().note(saves::describe(save)),
            );
        }
        let start_note = tr!(
            "Play {0} levels with few lives, and pick an upgrade after each.",
            CATALOGUE.stages().count()
        );
        rows.extend([
            Row::new(Item::Start, tr("Start a voyage")).main_action().note(start_note),
            lockable_row(Item::Paddle, tr("Paddle"), tr(&paddle.name), paddle_note),
            lockable_row(Item::Tier, tr("Tier"), tr(&tier.name), tier_note),
            difficulty_row(Item::Difficulty, session),
            self.daily_row(session),
        ]);
        if session.profile.store().logbook().daily(clock::today_utc()).is_some() {
            rows.push(Row::new(Item::ShareResult, tr("Share today's result")));
        }
        rows.extend([
            Row::new(Item::Seed, tr("Start from a seed…")).note(seed_note()),
            Row::new(Item::Logbook, tr("Logbook"))
                .submenu()
                .note(tr("See every upgrade, and your past voyages.")),
        ]);
        rows
    }

    fn daily_row(&self, session: &Session) -> Row<Item> {
        let logbook = session.profile.store().logbook();
        let today = clock::today_utc();
        let rule = join_clauses(&clauses(daily_twist(today), Strength::ONE));
        let mut note = tr!("Everyone gets the same voyage today, with this rule: {0}", rule);
        let streak = logbook.streak(today);
        if streak > 0 {
            note = format!("{note} {}", tr!("You have played {0} {0:day|days} in a row.", streak));
        }
        let saved_level = self.latest_save(&daily_options()).and_then(|save| save.level_and_score);
        let progress = match (saved_level, logbook.daily(today)) {
            (Some((level, _)), _) => tr!("Continue level {0}", level),
            (None, Some(best)) => tr!("Best {0}", format_thousands(best.score)),
            (None, None) => tr(&daily_twist(today).name).into(),
        };
        Row::new(Item::Daily, tr("Daily voyage")).detail(progress).note(note)
    }

    fn continue_save(&self, options: &VoyageOptions) -> Option<Next> {
        self.latest_save(options).map(|save| Next::Push(ScreenId::Loading(save.clone())))
    }

    fn show_seed_prompt(&mut self, mut prompt: Prompt, ui: &mut Ui, session: &mut Session) -> Next {
        match prompt.show(ui) {
            Answer::Cancelled => return Next::Stay,
            Answer::Given(text) => match text.parse() {
                Ok(seed) => {
                    return Next::new_game(
                        session,
                        NewGame::voyage(seed, &VoyageSetup::shared(session.settings().moves)),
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

fn daily_options() -> VoyageOptions {
    VoyageSetup::daily(clock::today_utc()).options
}

fn seed_note() -> &'static str {
    tr("A seed is any whole number. Everyone who enters the same one gets the same voyage.")
}

fn start(options: &VoyageOptions, session: &mut Session) -> Next {
    let game = session.profile.new_voyage(options, session.settings().moves);
    Next::new_game(session, game)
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
            return self.show_seed_prompt(prompt, ui, session);
        }
        let (wants_back, choice) = self.menu.show_screen(ui, tr("Voyage"), "", &self.rows(session));
        let column = ui.menu_column();
        // A phone's menu fills the screen, so the paddle goes beside the heading.
        let paddle_area = if ui.is_phone() {
            Rect::new(column.right() - 126.0, column.y + 16.0, 112.0, 26.0)
        } else {
            Rect::new(column.center().x - 80.0, self.menu.bottom + 24.0, 160.0, 36.0)
        };
        draw::paddle_picture(&mut ui.canvas, &self.options.paddle, paddle_area);
        match choice {
            Some((Item::Continue, _)) => {
                return self.continue_save(&self.options).unwrap_or(Next::Stay);
            }
            Some((Item::Daily, _)) => {
                let options = daily_options();
                return self.continue_save(&options).unwrap_or_else(|| start(&options, session));
            }
            Some((Item::Start, _)) if self.unlock_hint(Item::Paddle).is_some() => {
                ui.notify(tr("That paddle is still locked."))
            }
            Some((Item::Start, _)) if self.unlock_hint(Item::Tier).is_some() => {
                ui.notify(tr("That tier is still locked."))
            }
            Some((Item::Start, _)) => return start(&self.options, session),
            Some((Item::Paddle, action)) => {
                let indices: Vec<_> = (0..CATALOGUE.paddles.len()).collect();
                let next = action.cycle(&indices, self.paddle_index());
                self.options.paddle.clone_from(&CATALOGUE.paddles[next].upgrade.id);
            }
            Some((Item::Tier, action)) => {
                let tiers: Vec<_> = (0..CATALOGUE.tiers.len() as u8).collect();
                self.options.tier = action.cycle(&tiers, self.options.tier);
            }
            Some((Item::Difficulty, action)) => cycle_difficulty(session, action),
            Some((Item::Seed, _)) => {
                self.seed_prompt = Some(Prompt {
                    title: tr("Enter a seed"),
                    note: seed_note().into(),
                    text: String::new(),
                    fallback: String::new(),
                })
            }
            Some((Item::ShareResult, _)) => {
                if let Some(voyage) = session.profile.store().logbook().daily(clock::today_utc()) {
                    ui.copy(
                        session.profile.result_text(voyage),
                        Some(tr("The result has been copied. Paste it into a message.").into()),
                    );
                }
            }
            Some((Item::Logbook, _)) => return Next::Push(ScreenId::Logbook),
            None => {}
        }
        Next::back_if(wants_back)
    }
}
