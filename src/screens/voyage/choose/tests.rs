use super::*;
use crate::draw::{Quality, RenderStyle};
use crate::game::voyage::{CATALOGUE, VoyageSetup, generate};
use crate::game::{Difficulty, Mode, Rules, Style};
use crate::language::Language;
use crate::store::{Logbook, Settings, Themes};
use crate::ui::fit::SMALL_VIEWPORTS;

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_card_fits_in_every_language() {
    let (set, config) = generate(1, &VoyageSetup::shared(true));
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
            // The indices cover the upgrades first, and then the routes.
            let route = index.checked_sub(config.upgrades.len());
            let count = if route.is_some() { 2 } else { NUMBER_KEYS.len() };
            let (cards_area, _) = cards_and_row_areas(&ui, route.is_some());
            let card = card_areas(&ui, count, cards_area)[0];
            let inside = card_inner_area(&ui, card);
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
                    // Routes come in pairs, so `route ^ 1` is the alternative to `route`.
                    let routes = [route, route ^ 1].map(|route| &config.routes[route]);
                    let level = Level { title: title.clone(), ..game.levels().level(route) };
                    cards::draw_route_card(&mut ui, voyage, routes, &level, inside)
                }
            }
            for problem in ui.layout_problems(true) {
                problems.insert(format!("{:?} {}: {problem}", ui.canvas.form, language.code()));
            }
        }
    }
    assert!(problems.is_empty(), "{}", Vec::from_iter(problems).join("\n"));
}
