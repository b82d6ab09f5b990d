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
    /// The chapter's levels. The last ones are its guardians.
    levels: Vec<Level>,
}

/// Returns the name of the picture that stands for a route's reward.
pub fn reward_icon(route: &Route) -> Option<&'static str> {
    match route.reward? {
        Reward::Life => Some("spare"),
        Reward::SecondPick => Some("second_pick"),
        Reward::Coins => Some("coins"),
        Reward::RareOffer | Reward::Family(_) => Some("rare_offer"),
    }
}

impl RouteMap {
    /// Returns the map of the chapter that the next stage is in. A voyage from version 2 has no map.
    pub fn new(game: &Game) -> Option<RouteMap> {
        let voyage = game.voyage().filter(|voyage| voyage.rules().is_some())?;
        let count = ROUTES_PER_STAGE * voyage.stages_per_chapter();
        let first_level = game.next_route_levels()[0] / count * count;
        let indices = first_level..(first_level + count).min(game.levels().len());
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
            let row = (index % ROUTES_PER_STAGE) as f32 - 0.5;
            vec2(
                column_x(stage + usize::from(stage + 1 == stages)),
                area.center().y + row * (size + 6.0),
            )
        };
        let shop = vec2(column_x(stages - 1), area.center().y);
        // A voyage's first level is not chosen, so its other route is left out.
        let first_of_voyage = self.first_level == 0 && voyage.stage() < stages;
        let shown = || (0..self.levels.len()).filter(|&index| !(first_of_voyage && index == 1));
        for index in shown() {
            let stage = index / ROUTES_PER_STAGE;
            let next_stage = (stage + 1) * ROUTES_PER_STAGE..(stage + 2) * ROUTES_PER_STAGE;
            let ends: Vec<_> =
                if stage + 2 >= stages { vec![shop] } else { next_stage.map(centre_of).collect() };
            for end in ends {
                ui.canvas.line(centre_of(index), end, 1.5, TEXT.faded(0.18));
            }
        }
        draw_node(ui, Some("shop"), TEXT.faded(0.5), centred(shop, Vec2::splat(size)));
        let visited: Vec<_> = voyage.visited_levels().collect();
        let next_stage = (focused - self.first_level) / ROUTES_PER_STAGE;
        for index in shown() {
            let level = &self.levels[index];
            let route = &voyage.config().routes[self.first_level + index];
            let node = centred(centre_of(index), Vec2::splat(size));
            let is_past = index / ROUTES_PER_STAGE < next_stage;
            let was_taken = is_past
                && visited[visited.len() - next_stage..].contains(&(self.first_level + index));
            if self.first_level + index == focused {
                ui.canvas.dot(node.center(), size + 8.0, Rgba::WHITE);
            }
            let rim = match (was_taken, route.risk.is_empty()) {
                (true, _) => ui.canvas.style.accent(),
                (false, true) => TEXT.faded(0.5),
                (false, false) => BAD,
            };
            ui.faded(if is_past && !was_taken { 0.25 } else { 1.0 }, |ui| {
                draw_node(ui, reward_icon(route).filter(|_| level.guardian.is_none()), rim, node);
                if level.guardian.is_some() {
                    draw::portrait(
                        &mut ui.canvas,
                        level,
                        Mood::Asleep,
                        centred(node.center(), vec2(1.05, 0.7) * size),
                    );
                }
            });
        }
    }
}

fn draw_node(ui: &mut Ui, icon: Option<&str>, rim: Rgba, area: Rect) {
    ui.canvas.dot(area.center(), area.w, rim);
    ui.canvas.dot(area.center(), area.w - 4.0, Rgba::hex(0x141a2c));
    if let Some(icon) = icon {
        ui.canvas.art(
            Art::UpgradeSymbol(UpgradeIcon::of(icon)),
            centred(area.center(), area.size() * 0.66),
            Rgba::WHITE,
        );
    }
}
