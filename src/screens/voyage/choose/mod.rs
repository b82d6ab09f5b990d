//! The screen between two levels of a voyage, where the player picks an upgrade, visits the shop
//! and chooses a route.

mod layout;
mod status;
#[cfg(test)]
mod tests;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::cards;
use super::route_map::RouteMap;
use crate::autoplay::Demonstration;
use crate::draw::colours::GOLD;
use crate::draw::{DemonstrationPlayer, Keycap, Rgba, ease_out, grown};
use crate::game::voyage::{Choice, Decision, Rarity, Voyage};
use crate::game::{Game, Phase};
use crate::input::{Action, Nav};
use crate::language::tr;
use crate::level::Level;
use crate::platform::window::UsedKey;
use crate::screens::{Background, Next, Screen, ScreenId, sharing};
use crate::session::{Request, Session};
use crate::sound::Cue;
use crate::ui::Ui;
use layout::{MAX_CONTENT_SIZE, card_areas, card_inner_area, cards_and_row_areas};
use status::{show_header, show_slots};

/// The key that chooses each card.
const NUMBER_KEYS: [KeyCode; 3] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3];
const DISABLED_OPACITY: f32 = 0.55;

pub struct ChoiceScreen {
    /// The level that each route leads to.
    levels: Vec<Level>,
    map: Option<RouteMap>,
    /// The demonstration on each upgrade's card, or `None` if the upgrade has none. Each is created
    /// when its card is first drawn.
    demonstrations: Vec<Option<DemonstrationPlayer>>,
    focus: Choice,
    /// The game's step count when the current cards appeared. A different count means new cards.
    shown_at_step: u32,
    /// Seconds since the current cards appeared.
    age: f32,

    are_demonstrations_playing: bool,
}

impl ChoiceScreen {
    pub fn new(game: &Game) -> ChoiceScreen {
        ChoiceScreen {
            levels: game.next_route_levels().map(|index| game.levels().level(index)).into(),
            map: RouteMap::new(game),
            demonstrations: Vec::new(),
            focus: Choice::Card(0),
            shown_at_step: game.steps(),
            age: 0.0,
            are_demonstrations_playing: false,
        }
    }

    /// Resets the screen when a choice or a reroll has replaced the cards.
    fn begin_new_cards(&mut self, ui: &mut Ui, game: &Game) {
        ui.begin_page();
        // This frame's press, and any that follow it closely, were meant for the previous cards.
        ui.input.consume_press();
        ui.input.filter.guard_choices();
        self.shown_at_step = game.steps();
        self.age = 0.0;
        self.focus = Choice::Card(0);
        self.demonstrations.clear();
    }

    /// Draws the key hints. The hint for Enter depends on what has the focus.
    fn draw_footer(&self, ui: &mut Ui, voyage: &Voyage, content: Rect) {
        let confirm = match self.focus {
            Choice::Card(_) if voyage.decision() == Decision::Shop => tr("Buy it"),
            Choice::Card(_) => tr("Take it"),
            Choice::Reroll => tr("Reroll"),
            Choice::Skip => tr("Continue"),
        };
        let keys = [
            ("← →", tr("Choose")),
            ("Enter", confirm),
            ("Tab", tr("Your upgrades")),
            ("Esc", tr("Pause")),
        ];
        ui.footer(&keys, content);
    }

    fn card_count(&self, voyage: &Voyage) -> usize {
        if voyage.decision() == Decision::Route { self.levels.len() } else { voyage.offer().len() }
    }

    /// Moves the focus along the cards and the buttons.
    fn move_focus(&mut self, ui: &Ui, game: &Game, voyage: &Voyage) {
        let mut choices: Vec<_> = (0..self.card_count(voyage) as u8).map(Choice::Card).collect();
        let has_buttons = game.allows_choice(Choice::Skip);
        if has_buttons {
            choices.extend([Choice::Reroll, Choice::Skip]);
        }
        let position = choices.iter().position(|&choice| choice == self.focus).unwrap_or(0);
        // The focus does not wrap around, so that an accidental press of Left cannot select Skip.
        let position = match ui.input.menu_nav() {
            Some(Nav::Left | Nav::Up) => position.saturating_sub(1),
            Some(Nav::Right | Nav::Down) => (position + 1).min(choices.len() - 1),
            _ => position,
        };
        self.focus = choices[position];
    }

    /// Shows the cards, and returns the one that was clicked or whose key was pressed.
    fn show_cards(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        voyage: &Voyage,
        area: Rect,
    ) -> Option<Choice> {
        let game = session.game();
        let mut picked = None;
        for (index, card) in card_areas(ui, self.card_count(voyage), area).into_iter().enumerate() {
            let choice = Choice::Card(index as u8);
            let fade_in = if ui.canvas.style.options.reduced_motion {
                1.0
            } else {
                // Each card starts to fade in a little later than the previous one.
                ease_out((self.age - 0.06 * index as f32) / 0.2)
            };
            ui.add_control(card);
            if ui.input.hovered_or_clicked(card) {
                self.focus = choice;
            }
            if ui.input.clicked(card) || ui.input.key() == Some(NUMBER_KEYS[index]) {
                picked = Some(choice);
            }
            let card = card.offset(vec2(0.0, 20.0 * (1.0 - fade_in)));
            ui.faded(fade_in, |ui| {
                ui.card(card);
                if choice == self.focus {
                    ui.canvas.outline(grown(card, 2.0), 18.0, 3.0, Rgba::WHITE);
                }
                let opacity = if game.allows_choice(choice) { 1.0 } else { DISABLED_OPACITY };
                ui.faded(opacity, |ui| self.draw_card(ui, session, voyage, index, card));
            });
        }
        picked
    }

    fn draw_card(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        voyage: &Voyage,
        index: usize,
        card: Rect,
    ) {
        let game = session.game();
        let inside = card_inner_area(ui, card);
        let Some(upgrade) = voyage.offer().nth(index) else {
            // No upgrade is on offer, so this card is one of the two routes.
            let routes = [index, 1 - index]
                .map(|route| &voyage.config().routes[game.next_route_levels()[route]]);
            return cards::draw_route_card(ui, voyage, routes, &self.levels[index], inside);
        };
        if upgrade.rarity > Rarity::Common && upgrade.takes_slot() {
            let colour =
                if upgrade.is_fusion() { GOLD } else { cards::rarity_colour(upgrade.rarity) };
            ui.canvas.rounded(grown(card, -3.0), 13.0, colour.faded(0.08));
            ui.canvas.outline(grown(card, -3.0), 13.0, 1.5, colour);
        }
        if index == self.demonstrations.len() {
            let demonstration = Demonstration::of_upgrade(upgrade);
            self.demonstrations.push(
                demonstration
                    .map(|demonstration| DemonstrationPlayer::new(demonstration, ui.canvas.style)),
            );
        }
        let picture = cards::picture_area(ui, inside);
        if !upgrade.takes_slot() {
            cards::draw_extra_life(ui, game, picture);
        } else if let Some(Some(player)) = self.demonstrations.get_mut(index) {
            player.show(&mut ui.canvas, ui.seconds, &Keycap::from(""), picture);
        }
        cards::draw_upgrade_card(ui, game, session.profile.store().logbook(), upgrade, inside);
        if voyage.decision() == Decision::Shop {
            cards::draw_price(ui, voyage.price(upgrade), picture);
        }
    }

    /// Shows the buttons that reroll and skip, and returns the one that was clicked.
    fn show_buttons(
        &self,
        ui: &mut Ui,
        game: &Game,
        voyage: &Voyage,
        area: Rect,
    ) -> Option<Choice> {
        let reroll = tr!("Reroll for {0} {0:coin|coins}", voyage.reroll_price());
        let skip = match voyage.decision() {
            Decision::Shop => tr("Leave the shop").into(),
            _ => tr!("Skip and get {0} {0:coin|coins}", voyage.rules()?.coins.skip),
        };
        let mut clicked = None;
        for (index, (choice, label)) in
            [(Choice::Reroll, reroll), (Choice::Skip, skip)].into_iter().enumerate()
        {
            let button = Rect {
                x: area.x + (area.w / 2.0 + 3.0) * index as f32,
                w: area.w / 2.0 - 3.0,
                ..area
            };
            let opacity = if game.allows_choice(choice) { 1.0 } else { DISABLED_OPACITY };
            if ui.faded(opacity, |ui| ui.button(&label, "", button, choice == self.focus)) {
                clicked = Some(choice);
            }
        }
        clicked
    }
}

impl Screen for ChoiceScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.levels[0].palette)
    }

    fn is_animating(&self) -> bool {
        self.are_demonstrations_playing
    }

    fn ignores_early_presses(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        let game = session.game();
        let Some(voyage) = game.voyage().filter(|_| game.phase() == Phase::Choosing) else {
            return Next::BACK;
        };
        if self.shown_at_step != game.steps() {
            self.begin_new_cards(ui, game);
        }
        self.age += ui.seconds;
        let content = ui.content_area_within(MAX_CONTENT_SIZE);
        let is_pause_tapped = show_header(ui, game, voyage, content);
        let is_route = voyage.decision() == Decision::Route;
        self.are_demonstrations_playing = !is_route && !ui.canvas.style.options.reduced_motion;
        let (cards, row) = cards_and_row_areas(ui, is_route);
        let previous_focus = self.focus;
        self.move_focus(ui, game, voyage);
        let mut picked = self.show_cards(ui, session, voyage, cards);
        if game.allows_choice(Choice::Skip) {
            let clicked_button = self.show_buttons(ui, game, voyage, row);
            picked = picked.or(clicked_button);
        } else if is_route
            && let Some(map) = &self.map
            && let Choice::Card(route) = self.focus
        {
            map.draw(ui, voyage, game.next_route_levels()[usize::from(route)], row);
        }
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        // A phone has no room for the slots. There, the player opens the upgrades from the pause
        // menu.
        let slots = if ui.is_phone() || voyage.is_opening() {
            Rect::default()
        } else {
            show_slots(ui, voyage, content, row.bottom() + 24.0)
        };
        self.draw_footer(ui, voyage, content);
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        if picked.is_none() && ui.input.menu_nav() == Some(Nav::Confirm) {
            picked = Some(self.focus);
        }
        let wants_pause = ui.input.nav() == Some(Nav::Back)
            || ui.input.is_action(Action::Pause)
            || is_pause_tapped;
        if let Some(choice) = picked {
            if game.allows_choice(choice) {
                session.request(Request::Choose(choice));
            } else {
                ui.notify(refusal_message(game, voyage, choice));
            }
        } else if wants_pause {
            return Next::Replace(ScreenId::Pause);
        } else if ui.input.key() == Some(KeyCode::Tab) || ui.input.clicked(slots) {
            return Next::Push(ScreenId::Build);
        }
        Next::Stay
    }
}

/// Returns why a purchase or a reroll is not possible.
fn refusal_message(game: &Game, voyage: &Voyage, choice: Choice) -> &'static str {
    let upgrade =
        if let Choice::Card(index) = choice { voyage.offer().nth(index.into()) } else { None };
    if upgrade.is_some_and(|upgrade| game.gives_unusable_life(upgrade)) {
        tr("You cannot have more lives.")
    } else {
        tr("You do not have enough coins.")
    }
}
