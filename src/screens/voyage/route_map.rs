//! The map of a voyage's chapter, which shows the risk and reward of every route in it.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::{BAD, TEXT};
use crate::draw::{self, Art, Mood, Rgba, UpgradeIcon, centred};
use crate::game::Game;
use crate::game::voyage::{ROUTES_PER_STAGE, Reward, Route, Voyage};
use crate::level::Level;
use crate::ui::Ui;

const MAX_NODE_SIZE: f32 = 36.0;

pub struct RouteMap {
    /// The index of the chapter's first level.
    first_level: usize,
    /// The chapter's levels, two for each stage. The two levels of the last stage are guardians.
    levels: Vec<Level>,
}

/// Returns the id of the icon for a route's reward, if the route has a reward.
pub fn reward_icon(route: &Route) -> Option<&'static str> {
    match route.reward? {
        Reward::Life => Some("spare"),
        Reward::SecondPick => Some("second_pick"),
        Reward::Coins => Some("coins"),
        Reward::RareOffer | Reward::Family(_) => Some("rare_offer"),
    }
}

impl RouteMap {
    /// Returns the map of the chapter that the next stage is in. Returns `None` under version 2
    /// rules, which have no map.
    pub fn new(game: &Game) -> Option<RouteMap> {
        let voyage = game.voyage().filter(|voyage| voyage.rules().is_some())?;
        let levels_per_chapter = ROUTES_PER_STAGE * voyage.stages_per_chapter();
        let first_level = game.next_route_levels()[0] / levels_per_chapter * levels_per_chapter;
        let indices = first_level..(first_level + levels_per_chapter).min(game.levels().len());
        Some(RouteMap {
            first_level,
            levels: indices.map(|index| game.levels().level(index)).collect(),
        })
    }

    /// Draws the map, with the level at index `focused` highlighted.
    pub fn draw(&self, ui: &mut Ui, voyage: &Voyage, focused: usize, area: Rect) {
        let stages = self.levels.len() / ROUTES_PER_STAGE;
        let size = (area.h / 2.0 - 4.0).min(MAX_NODE_SIZE);
        // The shop has a column of its own, before the last stage.
        let column_x =
            |column: usize| area.x + area.w * (column as f32 + 0.5) / (stages + 1) as f32;
        let centre_of = |index: usize| {
            let stage = index / ROUTES_PER_STAGE;
            let is_after_shop = stage + 1 == stages;
            let column = if is_after_shop { stage + 1 } else { stage };
            let row = (index % ROUTES_PER_STAGE) as f32 - 0.5;
            vec2(column_x(column), area.center().y + row * (size + 6.0))
        };
        let shop = vec2(column_x(stages - 1), area.center().y);
        // The player does not choose a voyage's first level, so hide its alternative, at index 1.
        let is_first_chapter = self.first_level == 0 && voyage.stage() < stages;
        let shown_indices =
            || (0..self.levels.len()).filter(|&index| !(is_first_chapter && index == 1));
        for index in shown_indices() {
            let stage = index / ROUTES_PER_STAGE;
            let next_levels = (stage + 1) * ROUTES_PER_STAGE..(stage + 2) * ROUTES_PER_STAGE;
            // The last two stages are on either side of the shop, so their lines go to the shop.
            let is_beside_shop = stage + 2 >= stages;
            let ends: Vec<_> =
                if is_beside_shop { vec![shop] } else { next_levels.map(centre_of).collect() };
            for end in ends {
                ui.canvas.line(centre_of(index), end, 1.5, TEXT.faded(0.18));
            }
        }
        let shop_node = centred(shop, Vec2::splat(size));
        draw_node(ui, TEXT.faded(0.5), shop_node);
        draw_icon(ui, "shop", shop_node);
        let visited: Vec<_> = voyage.visited_levels().collect();
        let next_stage = (focused - self.first_level) / ROUTES_PER_STAGE;
        for index in shown_indices() {
            let level = &self.levels[index];
            let route = &voyage.config().routes[self.first_level + index];
            let node = centred(centre_of(index), Vec2::splat(size));
            let is_past = index / ROUTES_PER_STAGE < next_stage;
            let was_taken = is_past
                && visited[visited.len() - next_stage..].contains(&(self.first_level + index));
            if self.first_level + index == focused {
                ui.canvas.dot(node.center(), size + 8.0, Rgba::WHITE);
            }
            let rim_colour = match (was_taken, route.risk.is_empty()) {
                (true, _) => ui.canvas.style.accent(),
                (false, true) => TEXT.faded(0.5),
                (false, false) => BAD,
            };
            ui.faded(if is_past && !was_taken { 0.25 } else { 1.0 }, |ui| {
                draw_node(ui, rim_colour, node);
                let inside = centred(node.center(), vec2(0.8, 0.66) * size);
                match reward_icon(route) {
                    _ if level.guardian.is_some() => {
                        draw::head_portrait(&mut ui.canvas, level, Mood::Watching(Vec2::Y), inside)
                    }
                    Some(icon) => draw_icon(ui, icon, node),
                    None => draw::still_figure(
                        &mut ui.canvas,
                        "bricks",
                        centred(node.center(), node.size() * 0.56),
                    ),
                }
            });
        }
    }
}

fn draw_node(ui: &mut Ui, rim_colour: Rgba, area: Rect) {
    ui.canvas.dot(area.center(), area.w, rim_colour);
    ui.canvas.dot(area.center(), area.w - 4.0, Rgba::hex(0x141a2c));
}

fn draw_icon(ui: &mut Ui, icon: &str, node: Rect) {
    let area = centred(node.center(), node.size() * 0.66);
    ui.canvas.art(Art::UpgradeSymbol(UpgradeIcon::of(icon)), area, Rgba::WHITE);
}
