//! The screen between two levels of a voyage, where the player picks an upgrade, visits the shop
//! and chooses a route.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::cards;
use super::route_map::RouteMap;
use crate::autoplay::Demonstration;
use crate::draw;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{
    DemonstrationPlayer, FormFactor, Icon, Keycap, Rgba, TextStyle, centred, ease_out, grown,
};
use crate::game::voyage::{Choice, Decision, Rarity, Voyage};
use crate::game::{Game, Phase};
use crate::input::{Action, Device, Nav};
use crate::language::tr;
use crate::level::Level;
use crate::platform::window::UsedKey;
use crate::screens::{Background, Next, Screen, ScreenId, sharing};
use crate::session::{Request, Session};
use crate::sound::Cue;
use crate::ui::Ui;

const SHEET_SIZE: Vec2 = vec2(900.0, 572.0);
const CARD_HEIGHT: f32 = 384.0;
const ROUTE_CARD_HEIGHT: f32 = 350.0;
/// The most that the cards and the row below them take, when they are stacked in a narrow window.
const MAX_STACK_HEIGHT: f32 = 700.0;
const NUMBER_KEYS: [KeyCode; 3] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3];
const DISABLED_OPACITY: f32 = 0.55;

pub struct ChoiceScreen {
    /// The level that each route leads to.
    levels: Vec<Level>,
    map: Option<RouteMap>,
    /// The demonstration on each upgrade's card.
    demonstrations: Vec<Option<DemonstrationPlayer>>,
    focus: Choice,
    /// The game's step when the current cards appeared.
    shown_at_step: u32,
    /// Seconds since the current cards appeared.
    age: f32,
    /// Whether the demonstrations are playing.
    has_motion: bool,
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
            has_motion: false,
        }
    }

    fn card_count(&self, voyage: &Voyage) -> usize {
        if voyage.decision() == Decision::Route { self.levels.len() } else { voyage.offer().len() }
    }

    /// Moves the focus along the cards and the buttons.
    fn move_focus(&mut self, ui: &Ui, game: &Game, voyage: &Voyage) {
        let cards = (0..self.card_count(voyage) as u8).map(Choice::Card);
        let buttons =
            [Choice::Reroll, Choice::Skip].into_iter().filter(|_| game.allows_choice(Choice::Skip));
        let choices: Vec<_> = cards.chain(buttons).collect();
        let position = choices.iter().position(|&choice| choice == self.focus).unwrap_or(0);
        // The focus does not wrap around, or a stray press of Left would select Skip.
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
                ease_out((self.age - 0.06 * index as f32) / 0.2)
            };
            ui.add_control(card);
            if ui.input.points_at(card) {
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
        let inside = inside_of(ui, card);
        let Some(upgrade) = voyage.offer().nth(index) else {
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
            let found = Demonstration::of_upgrade(upgrade);
            self.demonstrations
                .push(found.map(|found| DemonstrationPlayer::new(found, ui.canvas.style)));
        }
        let picture = cards::picture_area(ui, inside);
        if !upgrade.takes_slot() {
            draw::upgrade_icon(
                &mut ui.canvas,
                &upgrade.id,
                1,
                centred(picture.center(), Vec2::splat(picture.h * 0.7)),
            );
        } else if let Some(Some(player)) = self.demonstrations.get_mut(index) {
            player.show(&mut ui.canvas, ui.seconds, &Keycap::from(""), picture);
        }
        cards::draw_upgrade_card(ui, game, session.profile.store().logbook(), upgrade, inside);
        if voyage.decision() == Decision::Shop {
            cards::draw_price(ui, voyage.price(upgrade), picture);
        }
    }

    /// Shows the buttons that reroll and skip, and returns the one that was used.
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
        let mut used = None;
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
                used = Some(choice);
            }
        }
        used
    }
}

fn inside_of(ui: &Ui, card: Rect) -> Rect {
    grown(card, if ui.is_phone() { -10.0 } else { -16.0 })
}

/// Returns the area of the cards, and that of the map or the buttons below them.
fn areas(ui: &Ui, is_route: bool) -> (Rect, Rect) {
    let sheet = ui.content_area_within(SHEET_SIZE);
    // On a phone everything fits in the window, so that nothing is out of view.
    let page_height = ui.canvas.page().h;
    let (top, height, row_height) = match (ui.canvas.form, is_route) {
        (FormFactor::Desktop, false) => (72.0, CARD_HEIGHT + 44.0, 34.0),
        (FormFactor::Desktop, true) => (72.0, ROUTE_CARD_HEIGHT + 82.0, 72.0),
        (FormFactor::Portrait, false) => (56.0, (page_height - 72.0).min(MAX_STACK_HEIGHT), 44.0),
        (FormFactor::Portrait, true) => (56.0, (page_height - 72.0).min(MAX_STACK_HEIGHT), 110.0),
        (FormFactor::Landscape, _) => (54.0, page_height - 68.0, 48.0),
    };
    let cards = Rect { y: sheet.y + top, h: height - row_height - 10.0, ..sheet };
    let row_size = vec2(sheet.w.min(if is_route { 640.0 } else { 520.0 }), row_height);
    (cards, centred(vec2(sheet.center().x, cards.bottom() + 10.0 + row_height / 2.0), row_size))
}

/// Returns the area of each card. The cards are side by side, or stacked in a narrow window.
fn card_areas(ui: &Ui, count: usize, area: Rect) -> Vec<Rect> {
    let width =
        ((area.w + 14.0) / count.max(1) as f32).min(if ui.is_short() { 420.0 } else { 330.0 });
    let height = (area.h + 6.0) / count.max(2) as f32;
    let area_of = |index: usize| {
        if ui.is_narrow() {
            Rect { y: area.y + height * index as f32, h: height - 6.0, ..area }
        } else {
            centred(
                area.center() + vec2(width * (index as f32 - (count - 1) as f32 / 2.0), 0.0),
                vec2(width - 14.0, area.h),
            )
        }
    };
    (0..count).map(area_of).collect()
}

/// Returns whether the player tapped the pause button, which only a touch screen has here.
fn show_heading(ui: &mut Ui, game: &Game, voyage: &Voyage, sheet: Rect) -> bool {
    let button = Rect::new(sheet.right() - 48.0, sheet.y, 48.0, 48.0);
    let is_paused =
        (ui.is_phone() || ui.input.device == Device::Touch) && ui.icon_button(Icon::Pause, button);
    let (size, progress_y) = if ui.is_phone() { (24.0, 40.0) } else { (30.0, 52.0) };
    let sheet = if ui.is_phone() { Rect { w: sheet.w - 56.0, ..sheet } } else { sheet };
    let heading = match voyage.decision() {
        Decision::Route if voyage.has_shop_before(game.stage() + 1) => tr("Choose a guardian"),
        Decision::Route => tr("Choose the next level"),
        Decision::Shop => tr("Shop"),
        _ if voyage.is_opening() => tr("Pick your ball"),
        _ if voyage.picks_left() > 1 => tr("Pick the first of two upgrades"),
        _ => tr("Pick an upgrade"),
    };
    ui.canvas.text(
        heading,
        vec2(sheet.center().x, sheet.y + 0.4 * progress_y),
        TextStyle::bold(size).centred().within(sheet.w),
    );
    let lives = if game.lives() == 1 {
        tr("last life").into()
    } else {
        tr!("{0} {0:life|lives}", game.lives())
    };
    let progress = match voyage.slots() {
        _ if voyage.is_opening() && game.rules().moves.is_none() => String::new(),
        _ if voyage.is_opening() => tr("A smash or a swerve doubles its powers.").into(),
        Some(slots) => tr!(
            "{0}  ·  {1} {1:coin|coins}  ·  {2} of {3} slots",
            lives,
            voyage.coins(),
            voyage.slotted().count(),
            slots
        ),
        None => {
            tr!("{0} of {1} levels cleared  ·  {2}", game.levels_cleared(), game.stages(), lives)
        }
    };
    ui.canvas.text(
        &progress,
        vec2(sheet.center().x, sheet.y + progress_y),
        ui.quiet_style(16.0).centred().within(sheet.w),
    );
    is_paused
}

/// Shows the player's slots in a row centred at `row_y`. Returns the area that they take.
fn show_slots(ui: &mut Ui, voyage: &Voyage, sheet: Rect, row_y: f32) -> Rect {
    let mut slotted = voyage.slotted();
    let count = voyage.slots().unwrap_or(0).max(voyage.slotted().count());
    let size = (sheet.w / count as f32).min(34.0);
    let row = centred(vec2(sheet.center().x, row_y), vec2(size * count as f32, size));
    for slot in 0..count {
        let icon = grown(Rect { x: row.x + size * slot as f32, w: size, ..row }, -2.0);
        match slotted.next() {
            Some((upgrade, copies)) => {
                draw::upgrade_icon(&mut ui.canvas, &upgrade.id, copies, icon)
            }
            None => ui.canvas.outline(icon, 6.0, 1.0, TEXT.faded(0.3)),
        }
    }
    row
}

impl Screen for ChoiceScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.levels[0].palette)
    }

    fn is_animating(&self) -> bool {
        self.has_motion
    }

    fn needs_guard(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        let game = session.game();
        let Some(voyage) = game.voyage().filter(|_| game.phase() == Phase::Choosing) else {
            return Next::BACK;
        };
        if self.shown_at_step != game.steps() {
            ui.begin_page();
            // This frame's press, and any that follow it closely, were meant for the previous
            // cards.
            ui.input.consume_press();
            ui.input.filter.guard_choices();
            self.shown_at_step = game.steps();
            self.age = 0.0;
            self.focus = Choice::Card(0);
            self.demonstrations.clear();
        }
        self.age += ui.seconds;
        let sheet = ui.content_area_within(SHEET_SIZE);
        let is_pause_tapped = show_heading(ui, game, voyage, sheet);
        let is_route = voyage.decision() == Decision::Route;
        self.has_motion = !is_route && !ui.canvas.style.options.reduced_motion;
        let (cards, row) = areas(ui, is_route);
        let previous_focus = self.focus;
        self.move_focus(ui, game, voyage);
        let mut picked = self.show_cards(ui, session, voyage, cards);
        if game.allows_choice(Choice::Skip) {
            picked = picked.or(self.show_buttons(ui, game, voyage, row));
        } else if let (Some(map), true, Choice::Card(route)) = (&self.map, is_route, self.focus) {
            map.draw(ui, voyage, game.next_route_levels()[usize::from(route)], row);
        }
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        // A phone's pause menu leads to the upgrades.
        let slots = if ui.is_phone() {
            Rect::default()
        } else {
            show_slots(ui, voyage, sheet, row.bottom() + 24.0)
        };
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
        ui.footer(&keys, sheet);
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        if let Some(choice) =
            picked.or((ui.input.menu_nav() == Some(Nav::Pick)).then_some(self.focus))
        {
            if game.allows_choice(choice) {
                session.request(Request::Choose(choice));
            } else {
                ui.notify(refusal(game, voyage, choice));
            }
        } else if ui.input.nav() == Some(Nav::Back)
            || ui.input.is_action(Action::Pause)
            || is_pause_tapped
        {
            return Next::Replace(ScreenId::Pause);
        } else if ui.input.key() == Some(KeyCode::Tab) || ui.input.clicked(slots) {
            return Next::Push(ScreenId::Build);
        }
        Next::Stay
    }
}

/// Returns why a purchase or a reroll is not possible.
fn refusal(game: &Game, voyage: &Voyage, choice: Choice) -> &'static str {
    let upgrade =
        if let Choice::Card(index) = choice { voyage.offer().nth(index.into()) } else { None };
    if upgrade.is_some_and(|upgrade| game.is_wasted(upgrade)) {
        tr("You cannot have more lives.")
    } else {
        tr("You do not have enough coins.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Quality, RenderStyle};
    use crate::game::voyage::{CATALOGUE, Choices, generate};
    use crate::game::{Difficulty, Mode, Rules, Style};
    use crate::language::Language;
    use crate::store::{Logbook, Settings, Themes};
    use crate::ui::fit::SMALL_VIEWPORTS;

    #[test]
    #[ignore = "is slow, so only CI runs it"]
    fn slow_every_card_fits_in_every_language() {
        let (set, config) = generate(1, &Choices::shared(true));
        let is_used = |risk: &String| config.routes.iter().any(|route| route.risk == *risk);
        assert!(CATALOGUE.risks.iter().all(|risk| is_used(&risk.name)));
        let game = Game::new_voyage(
            set.levels.into(),
            Rules::new(Mode::Voyage, Difficulty::Normal),
            1,
            config.into(),
        );
        let voyage = game.voyage().unwrap();
        let config = voyage.config();
        let mut settings = Settings::default();
        let mut problems = std::collections::BTreeSet::new();
        settings.large_text = true;
        let themes = Themes::default();
        let theme = themes.get("", Default::default());
        let style = RenderStyle::new(theme, Style::Modern, settings.display(), Quality::Low);
        let cases = SMALL_VIEWPORTS
            .into_iter()
            .flat_map(|viewport| Language::all().map(move |language| (viewport, language)));
        for (viewport, language) in cases {
            crate::app::set_language(language);
            let mut ui = Ui::new(style, viewport);
            let title = ui.widest_title();
            for index in 0..config.upgrades.len() + config.routes.len() {
                ui.begin(style, viewport);
                let route = index.checked_sub(config.upgrades.len());
                let count = if route.is_some() { 2 } else { NUMBER_KEYS.len() };
                let card = card_areas(&ui, count, areas(&ui, route.is_some()).0)[0];
                let inside = inside_of(&ui, card);
                ui.card(card);
                match route {
                    None => cards::draw_upgrade_card(
                        &mut ui,
                        &game,
                        &Logbook::default(),
                        &config.upgrades[index],
                        inside,
                    ),
                    Some(route) => {
                        let routes = [route, route ^ 1].map(|route| &config.routes[route]);
                        let level = Level { title: title.clone(), ..game.levels().level(route) };
                        cards::draw_route_card(&mut ui, voyage, routes, &level, inside)
                    }
                }
                let misfits = ui.layout_problems(true).into_iter();
                problems.extend(
                    misfits.map(|misfit| {
                        format!("{:?} {}: {misfit}", ui.canvas.form, language.code())
                    }),
                );
            }
        }
        assert!(problems.is_empty(), "{}", Vec::from_iter(problems).join("\n"));
    }
}
