//! The screen between two levels of a voyage. The player picks one of three upgrades, and then one
//! of two routes.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::draw_clauses;
use crate::draw;
use crate::draw::colours::{BAD, GOLD, GOOD, family_colour};
use crate::draw::{FormFactor, Icon, Rgba, TextStyle, centred, ease_out, grown};
use crate::game::voyage::{
    Reward, Route, SET_BONUS_SIZE, Strength, Upgrade, Voyage, clauses, stat_clause,
};
use crate::game::{Game, Phase};
use crate::input::{Action, Device, Nav};
use crate::language::{tr, variant_name};
use crate::level::Level;
use crate::platform::window::UsedKey;
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::{Request, Session};
use crate::sound::Cue;
use crate::ui::Ui;

const SHEET_SIZE: Vec2 = vec2(900.0, 572.0);
const PADDING: f32 = 16.0;
const CARD_HEIGHT: f32 = 350.0;
/// The most that three cards take together, when they are stacked in a narrow window.
const MAX_STACK_HEIGHT: f32 = 660.0;
const NUMBER_KEYS: [KeyCode; 3] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3];

pub struct ChoiceScreen {
    /// The level that each route leads to.
    levels: Vec<Level>,
    focus: usize,
    /// The game's step when the current cards appeared.
    shown_at_step: u32,
    /// Seconds since the current cards appeared.
    age: f32,
}

impl ChoiceScreen {
    pub fn new(game: &Game) -> ChoiceScreen {
        let levels = game.next_route_levels().map(|index| game.levels().level(index)).into();
        ChoiceScreen { levels, focus: 0, shown_at_step: game.steps(), age: 0.0 }
    }

    /// Shows the cards, and returns the index of the one that the player picked, if any.
    fn show_cards(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        voyage: &Voyage,
        area: Rect,
    ) -> Option<usize> {
        let offer: Vec<_> = voyage.offer().collect();
        let count = if offer.is_empty() { self.levels.len() } else { offer.len() };
        let previous_focus = self.focus;
        let areas = card_areas(ui, count, area);
        self.focus = match ui.input.menu_nav() {
            Some(Nav::Left | Nav::Up) => (self.focus + count - 1) % count,
            Some(Nav::Right | Nav::Down) => (self.focus + 1) % count,
            _ => self.focus,
        };
        let mut picked = (ui.input.menu_nav() == Some(Nav::Pick)).then_some(self.focus);
        for (index, key) in NUMBER_KEYS.into_iter().enumerate().take(count) {
            let fade_in = if ui.canvas.style.options.reduced_motion {
                1.0
            } else {
                ease_out((self.age - 0.06 * index as f32) / 0.2)
            };
            let card = areas[index].offset(vec2(0.0, 20.0 * (1.0 - fade_in)));
            if ui.input.points_at(card) {
                self.focus = index;
            }
            if ui.input.clicked(card) || ui.input.key() == Some(key) {
                picked = picked.or(Some(index));
            }
            ui.faded(fade_in, |ui| {
                ui.card(card);
                ui.add_control(card);
                if index == self.focus {
                    ui.canvas.outline(grown(card, 2.0), 18.0, 3.0, Rgba::WHITE);
                }
                match offer.get(index) {
                    Some(upgrade) => draw_upgrade_card(ui, voyage, upgrade, grown(card, -PADDING)),
                    None => draw_route_card(
                        ui,
                        [index, 1 - index]
                            .map(|route| &voyage.config().routes[game.next_route_levels()[route]]),
                        &self.levels[index],
                        grown(card, -PADDING),
                    ),
                }
            });
        }
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        picked
    }
}

fn cards_area(ui: &Ui) -> Rect {
    let sheet = ui.content_area_within(SHEET_SIZE);
    // On a phone the cards fill the window, so that none of them is out of view.
    let page_height = ui.canvas.page().h;
    match ui.canvas.form {
        FormFactor::Desktop => Rect { y: sheet.y + 86.0, h: CARD_HEIGHT, ..sheet },
        FormFactor::Portrait => {
            Rect { y: sheet.y + 60.0, h: (page_height - 66.0).min(MAX_STACK_HEIGHT), ..sheet }
        }
        FormFactor::Landscape => Rect { y: sheet.y + 58.0, h: page_height - 72.0, ..sheet },
    }
}

/// Returns the area of each card. The cards are side by side, or stacked in a narrow window.
fn card_areas(ui: &Ui, count: usize, area: Rect) -> Vec<Rect> {
    let width = ((area.w + 14.0) / count as f32).min(if ui.is_short() { 420.0 } else { 330.0 });
    let height = area.h / NUMBER_KEYS.len() as f32;
    let area_of = |index: usize| {
        if ui.is_narrow() {
            Rect { y: area.y + height * index as f32, h: height - 10.0, ..area }
        } else {
            centred(
                area.center() + vec2(width * (index as f32 - (count - 1) as f32 / 2.0), 0.0),
                vec2(width - 14.0, area.h),
            )
        }
    };
    (0..count).map(area_of).collect()
}

/// Splits a card into areas for its picture and its text. The picture is above the text and
/// `size.y` high. On a phone, it is to the left and `size.x` wide.
fn split_card(ui: &Ui, area: Rect, size: Vec2) -> (Rect, Rect) {
    if ui.is_phone() && area.w > 300.0 {
        (
            Rect { w: size.x, ..area },
            Rect { x: area.x + size.x + 12.0, w: area.w - size.x - 12.0, ..area },
        )
    } else {
        (Rect { h: size.y, ..area }, Rect { y: area.y + size.y, h: area.h - size.y, ..area })
    }
}

fn draw_upgrade_card(ui: &mut Ui, voyage: &Voyage, upgrade: &Upgrade, area: Rect) {
    let copies = voyage.copies(&upgrade.id);
    let colour = family_colour(upgrade.family);
    if upgrade.is_fusion() {
        ui.canvas.rounded(grown(area, 12.0), 13.0, GOLD.faded(0.1));
        ui.canvas.outline(grown(area, 12.0), 13.0, 2.0, GOLD);
    }
    let (picture, area) = split_card(ui, area, vec2(76.0, if ui.is_short() { 52.0 } else { 92.0 }));
    let at = |y: f32| vec2(area.center().x, area.y + y);
    ui.canvas.glow(picture.center(), Vec2::splat(190.0), colour.additive(0.25));
    draw::upgrade_icon(
        &mut ui.canvas,
        upgrade,
        1,
        centred(picture.center(), Vec2::splat(picture.size().min_element().min(76.0))),
    );
    ui.canvas.text(
        tr(&upgrade.name),
        at(10.0),
        TextStyle::bold(24.0).centred().within(area.w + 20.0),
    );
    let family_count = voyage.family_picks(upgrade.family) + 1;
    let kind = if upgrade.is_fusion() {
        tr("FUSION").into()
    } else {
        variant_name(upgrade.family).to_uppercase()
    };
    let rank =
        if copies == 0 { tr("NEW").into() } else { tr!("{0} OF {1}", copies + 1, upgrade.most) };
    ui.canvas.text(
        &format!("{kind}  ·  {rank}"),
        at(36.0),
        TextStyle::label().colour(colour).centred().within(area.w + 20.0),
    );
    draw_clauses(
        ui,
        &clauses(upgrade, Strength::new(upgrade, copies + 1, family_count)),
        Rect::new(area.x - 6.0, area.y + 50.0, area.w + 12.0, area.h - 86.0),
        TextStyle::plain(15.5).centred(),
    );
    let family = variant_name(upgrade.family);
    let bond_note = match family_count % SET_BONUS_SIZE {
        0 => tr!("Taking this makes all your {0} upgrades stronger.", family),
        owned => tr!(
            "Collect {0} more {1} upgrades to make them all stronger.",
            SET_BONUS_SIZE - owned,
            family
        ),
    };
    let names = |parts: &[String]| {
        let upgrades = voyage.config().upgrades.iter();
        let other_parts = upgrades.filter(|part| parts.contains(&part.id) && part.id != upgrade.id);
        let names: Vec<_> = other_parts.map(|part| tr(&part.name)).collect();
        names.join(" + ")
    };
    let (note, is_highlighted) = match voyage.fusion_with(upgrade) {
        Some(fusion) => (
            tr!("With {0}, it leads to the fusion {1}.", names(&fusion.fuses), tr(&fusion.name)),
            true,
        ),
        None if upgrade.is_fusion() => (names(&upgrade.fuses), true),
        None => (bond_note, family_count.is_multiple_of(SET_BONUS_SIZE)),
    };
    let style = TextStyle::bold(13.0)
        .colour(if is_highlighted { GOLD } else { ui.canvas.style.muted_colour() })
        .centred();
    ui.canvas.paragraph(
        &note,
        Rect::new(area.x - 8.0, area.bottom() - 34.0, area.w + 16.0, 44.0),
        style,
    );
}

fn draw_route_card(ui: &mut Ui, [route, other]: [&Route; 2], level: &Level, area: Rect) {
    let (picture, area) = split_card(ui, area, vec2(120.0, 150.0));
    let picture = Rect { h: picture.h - 10.0, ..picture };
    ui.canvas.rounded(picture, 8.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, picture);
    ui.canvas.text(
        &level.translated_title(),
        vec2(area.center().x, area.y + 10.0),
        TextStyle::bold(21.0).centred().within_two_lines(area.w),
    );
    // Stat changes that both routes have come from the region, and are no reason to choose either.
    // Leave them out.
    let is_unique = |stat: &&_| !other.stats.contains(stat);
    let (prices, gains): (Vec<_>, Vec<_>) = route
        .stats
        .iter()
        .filter(is_unique)
        .map(|&(stat, amount)| stat_clause(stat, amount.into()))
        .partition(|clause| clause.is_price);
    let risk = if route.risk.is_empty() {
        tr("There is no extra risk.").into()
    } else {
        format!("{}. {}", tr(&route.risk), super::join_clauses(&prices))
    };
    let reward = match route.reward {
        Some(Reward::Life) => tr("You gain a life.").into(),
        Some(Reward::SecondPick) => tr("You pick two upgrades.").into(),
        Some(Reward::Family(family)) => {
            tr!("You pick from the {0} upgrades.", variant_name(family))
        }
        None if gains.is_empty() => tr("You pick one upgrade.").into(),
        None => super::join_clauses(&gains),
    };
    for (y, label, text, colour) in
        [(34.0, tr("RISK"), risk, BAD.paler(0.45)), (104.0, tr("REWARD"), reward, GOOD)]
    {
        ui.canvas.text(
            label,
            vec2(area.center().x, area.y + y),
            TextStyle::label().colour(colour).centred(),
        );
        ui.canvas.paragraph(
            text.trim(),
            Rect { y: area.y + y + 9.0, h: 56.0, ..area },
            TextStyle::plain(15.5).centred(),
        );
    }
}

/// Returns whether the player tapped the pause button, which only a phone has here.
fn show_heading(ui: &mut Ui, game: &Game, voyage: &Voyage, sheet: Rect) -> bool {
    let button = Rect::new(sheet.right() - 48.0, sheet.y, 48.0, 48.0);
    let is_paused = ui.is_phone() && ui.icon_button(Icon::Pause, button);
    let (size, progress_y) = if ui.is_phone() { (24.0, 40.0) } else { (32.0, 58.0) };
    let sheet = if ui.is_phone() { Rect { w: sheet.w - 56.0, ..sheet } } else { sheet };
    let heading = match (voyage.offer().len(), voyage.picks_left()) {
        (0, _) => tr("Choose the next level"),
        (_, 2) => tr("Pick the first of two upgrades"),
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
    let progress =
        tr!("{0} of {1} levels cleared  ·  {2}", game.levels_cleared(), game.stages(), lives);
    ui.canvas.text(
        &progress,
        vec2(sheet.center().x, sheet.y + progress_y),
        ui.quiet_style(16.0).centred().within(sheet.w),
    );
    is_paused
}

/// Shows the player's upgrades in a row centred at `row_y`. Returns the area that they take.
fn show_owned_upgrades(ui: &mut Ui, voyage: &Voyage, sheet: Rect, row_y: f32) -> Rect {
    let count = voyage.owned().count() as f32;
    let size = (sheet.w / count).min(42.0);
    for (slot, (upgrade, held)) in voyage.owned().enumerate() {
        let at = vec2(sheet.center().x + size * (slot as f32 - (count - 1.0) / 2.0), row_y);
        let icon = centred(at, Vec2::splat(size - 4.0));
        draw::upgrade_icon(&mut ui.canvas, upgrade, held.copies, icon);
        if ui.input.is_over(icon) {
            let line = format!(
                "{}. {}",
                tr(&upgrade.name),
                super::join_clauses(&clauses(upgrade, voyage.strength(upgrade, held.copies)))
            );
            ui.canvas.text(
                &line,
                vec2(sheet.center().x, row_y + 38.0),
                TextStyle::plain(14.0).centred().within(sheet.w),
            );
        }
    }
    centred(vec2(sheet.center().x, row_y), vec2(size * count, size))
}

impl Screen for ChoiceScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.levels[0].palette)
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
            self.focus = 0;
        }
        self.age += ui.seconds;
        let sheet = ui.content_area_within(SHEET_SIZE);
        let is_pause_tapped = show_heading(ui, game, voyage, sheet);
        let cards = cards_area(ui);
        let picked = self.show_cards(ui, game, voyage, cards);
        let row_y = cards.bottom() + 38.0;
        // A phone's pause menu leads to the upgrades.
        let upgrades_area = if ui.is_phone() {
            Rect::default()
        } else {
            show_owned_upgrades(ui, voyage, sheet, row_y)
        };
        ui.footer(
            &[
                ("← →", tr("Choose")),
                ("Enter", tr("Take it")),
                ("Tab", tr("Your upgrades")),
                ("Esc", tr("Pause")),
            ],
            sheet,
        );
        let buttons = [(tr("Your upgrades"), ""), (tr("Pause"), "")];
        let area =
            centred(vec2(sheet.center().x, row_y + 58.0), vec2(360.0, ui.touch_height(38.0)));
        let clicked = if ui.input.device == Device::Touch && !ui.is_phone() {
            ui.buttons(&buttons, area, |_| false)
        } else {
            None
        };
        if let Some(choice) = picked {
            session.request(Request::Choose(choice as u8));
        } else if ui.input.nav() == Some(Nav::Back)
            || ui.input.is_action(Action::Pause)
            || clicked == Some(1)
            || is_pause_tapped
        {
            return Next::Replace(ScreenId::Pause);
        } else if ui.input.key() == Some(KeyCode::Tab)
            || clicked == Some(0)
            || ui.input.clicked(upgrades_area)
        {
            return Next::Push(ScreenId::Build);
        }
        Next::Stay
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Quality, RenderStyle};
    use crate::game::voyage::{CATALOGUE, Choices, generate};
    use crate::game::{Difficulty, Mode, Rules, Style};
    use crate::language::Language;
    use crate::store::{Settings, Themes};
    use crate::ui::fit::SMALL_VIEWPORTS;

    #[test]
    #[ignore = "is slow, so only CI runs it"]
    fn slow_every_card_fits_in_every_language() {
        let (set, voyage_config) = generate(1, &Choices::shared(true));
        let is_used = |risk: &String| voyage_config.routes.iter().any(|route| route.risk == *risk);
        assert!(CATALOGUE.risks.iter().all(|risk| is_used(&risk.name)));
        let game = Game::new_voyage(
            set.levels.into(),
            Rules::new(Mode::Voyage, Difficulty::Normal),
            1,
            voyage_config.into(),
        );
        let voyage = game.voyage().unwrap();
        let mut settings = Settings::default();
        let mut problems = std::collections::BTreeSet::new();
        settings.large_text = true;
        let style = RenderStyle::new(
            Themes::default().get("", Default::default()),
            Style::Modern,
            settings.display(),
            Quality::Low,
        );
        let cases = SMALL_VIEWPORTS
            .into_iter()
            .flat_map(|viewport| Language::all().map(move |language| (viewport, language)));
        for (viewport, language) in cases {
            crate::app::set_language(language);
            let mut ui = Ui::new(style, viewport);
            let voyage_config = voyage.config();
            let title = ui.widest_title();
            for index in 0..voyage_config.upgrades.len() + voyage_config.routes.len() {
                ui.begin(style, viewport);
                let card = card_areas(&ui, 3, cards_area(&ui))[0];
                ui.card(card);
                match index.checked_sub(voyage_config.upgrades.len()) {
                    None => draw_upgrade_card(
                        &mut ui,
                        voyage,
                        &voyage_config.upgrades[index],
                        grown(card, -PADDING),
                    ),
                    Some(route) => draw_route_card(
                        &mut ui,
                        [route, route ^ 1].map(|route| &voyage_config.routes[route]),
                        &Level { title: title.clone(), ..game.levels().level(route) },
                        grown(card, -PADDING),
                    ),
                }
                problems.extend(
                    ui.layout_problems(true).into_iter().map(|misfit| {
                        format!("{:?} {}: {misfit}", ui.canvas.form, language.code())
                    }),
                );
            }
        }
        assert!(problems.is_empty(), "{}", Vec::from_iter(problems).join("\n"));
    }
}
