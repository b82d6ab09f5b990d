//! Finds what a ball can reach, with a flood fill that starts at the paddle.
//!
//! The fill is optimistic: it assumes that every possible blast happens, that every bonus is
//! caught, and that patrols move out of the way. So if the fill cannot reach a brick, no ball can.
//! A patrol's bricks move together, so each patrol has its own fill. That fill starts outside the
//! patrol, once a ball can come near the patrol's path.

use super::loose;
use crate::collision::Sides;
use crate::level::{
    Bonus, Brick, Cell, Channel, Direction, Effect, Level, Spawn, Species, Tile, Tiles, bounds,
    cells_between,
};

/// The four directions of the fill, each with its offset and the side by which it enters a cell.
const STEPS: [(Direction, Cell, Sides); 4] = [
    (Direction::Up, Cell::at(0, -1), Sides { bottom: true, ..Sides::NONE }),
    (Direction::Down, Cell::at(0, 1), Sides { top: true, ..Sides::NONE }),
    (Direction::Left, Cell::at(-1, 0), Sides { right: true, ..Sides::NONE }),
    (Direction::Right, Cell::at(1, 0), Sides { left: true, ..Sides::NONE }),
];
/// The border of empty cells around a patrol's bricks, through which the fill can pass.
const MARGIN: Cell = Cell::at(1, 1);

pub struct Reachability<'a> {
    /// One fill for each layer, in the order of [`Level::layers`].
    layers: Vec<LayerFill<'a>>,
    powers: Powers,
}

/// The abilities that the balls have gained so far. They apply to every layer.
#[derive(Clone, Copy, Default, PartialEq)]
struct Powers {
    energy: bool,
    explosive: bool,
    /// Whether a ball can hit a bumper. That gives it an aftershock, which passes through shields.
    aftershock: bool,
    /// Whether a ball can set off a bomb.
    bomb: bool,
    /// Whether patrols or spawners can bring a blast to any open cell.
    moving_blasts: bool,
    /// Whether strikes, rocks or boulders can hit any brick, even with no ball near it.
    hits_anywhere: bool,
    /// For each channel, whether a switch can be pressed.
    open_doors: [bool; 2],
    /// For each channel, whether a ball can enter a portal.
    entered_portals: [bool; 2],
}

/// The fill of the fixed bricks, or of one patrol.
struct LayerFill<'a> {
    tiles: &'a Tiles,
    /// The top left and bottom right cells of the grid. The fill starts at the bottom right.
    first: Cell,
    last: Cell,
    states: Vec<CellState>,
}

#[derive(Clone, Copy, Default)]
struct CellState {
    tile: Tile,
    is_broken: bool,
    is_visited: bool,
}

impl<'a> Reachability<'a> {
    pub fn of(level: &'a Level) -> Reachability<'a> {
        // The extra row is the open field below the bricks.
        let below_last = level.scale.last_cell() + Cell::at(0, 1);
        let mut layers = vec![LayerFill::new(&level.tiles, Cell::default(), below_last)];
        for patrol in &level.patrols {
            let (first, last) = bounds(&patrol.tiles).unwrap_or_default();
            layers.push(LayerFill::new(&patrol.tiles, first - MARGIN, last + MARGIN));
        }
        let mut reach = Reachability { layers, powers: Powers::at_start(level) };
        loop {
            let before = reach.progress();
            reach.fill(level);
            if reach.progress() == before {
                return reach;
            }
        }
    }

    /// Returns the cells of a layer's bricks that must be broken but cannot be reached.
    pub fn unreachable(&self, layer: usize) -> Vec<Cell> {
        let layer = &self.layers[layer];
        let is_unreached =
            |&(&cell, tile): &(&Cell, &Tile)| tile.must_break() && !layer.is_broken(cell);
        layer.tiles.iter().filter(is_unreached).map(|(&cell, _)| cell).collect()
    }

    /// Returns the bricks of a layer that can be broken, including each core that can be hit.
    pub fn breakable(&self, layer: usize) -> impl Iterator<Item = Brick> {
        let broken = self.layers[layer].states.iter().filter(|state| state.is_broken);
        broken.filter_map(|state| state.tile.brick)
    }

    pub fn opens(&self, channel: Channel) -> bool {
        self.powers.open_doors[channel as usize]
    }

    pub fn pierces_armour(&self) -> bool {
        self.powers.energy || self.powers.hits_anywhere
    }

    /// Returns whether one hit can break many bricks at once.
    pub fn has_blasts(&self) -> bool {
        self.powers.bomb || self.powers.explosive || self.powers.hits_anywhere
    }

    pub fn touches_ceiling(&self) -> bool {
        let fixed = &self.layers[0];
        (0..=fixed.last.column).any(|column| fixed.is_visited(Cell::at(column, 0)))
    }

    /// Returns whether something could spawn in a cell, and then be hit.
    pub fn has_room_at(&self, cell: Cell) -> bool {
        let Some(state) = self.layers[0].state(cell) else { return true };
        let is_vacant = state.tile.brick.is_none() || state.is_broken;
        state.is_visited || (is_vacant && self.has_blasts())
    }

    /// Summarises the state of the fill. The fill is complete when a pass leaves this value
    /// unchanged.
    fn progress(&self) -> (Powers, usize) {
        let states = self.layers.iter().flat_map(|layer| &layer.states);
        (self.powers, states.filter(|state| state.is_broken).count())
    }

    /// Runs one pass of the fill in every layer, with the powers gained so far.
    fn fill(&mut self, level: &Level) {
        let has_blasts = self.has_blasts();
        let powers = &mut self.powers;
        let has_moving_bricks = !level.patrols.is_empty() || level.spawns_bricks();
        powers.moving_blasts = has_blasts && has_moving_bricks;

        let (fixed, patrols) = self.layers.split_at_mut(1);
        let fixed = &mut fixed[0];
        let mut starts = vec![fixed.last];
        // A patrol's portal can let a ball out anywhere along its path.
        for (layer, patrol) in patrols.iter().zip(&level.patrols) {
            if layer.portal_exits(powers).next().is_some() {
                let (first, last) = patrol.swept_bounds();
                starts
                    .extend(cells_between(first, last).filter(|&cell| fixed.brick(cell).is_none()));
            }
        }
        // A loose brick that falls breaks what it lands on. It can get no further than a ball that
        // starts from its cell, so the fill starts there too.
        for cell in loose::unsupported(&level.tiles, |cell| fixed.is_broken(cell)) {
            fixed.blast(vec![cell], powers);
        }
        let is_loose = |cell: &Cell| fixed.brick(*cell) == Some(Brick::Loose);
        let loose = level.tiles.keys().copied().filter(is_loose);
        starts.extend(loose.filter(|&cell| fixed.is_broken(cell)));
        fixed.fill(starts, powers);

        for (layer, patrol) in patrols.iter_mut().zip(&level.patrols) {
            let (first, last) = patrol.swept_bounds();
            let is_near_a_ball =
                cells_between(first - MARGIN, last + MARGIN).any(|cell| fixed.is_visited(cell));
            let is_exposed = is_near_a_ball || powers.moving_blasts;
            let starts = if is_exposed { vec![layer.last] } else { Vec::new() };
            layer.fill(starts, powers);
        }
    }
}

impl Powers {
    fn at_start(level: &Level) -> Powers {
        let mut powers = Powers::default();
        for spawner in &level.spawners {
            powers.gain_from_bonus(spawner.drops);
            match spawner.makes {
                Spawn::Enemy(Species::Boulder) | Spawn::Brick(Brick::Loose) => {
                    powers.hits_anywhere = true;
                }
                Spawn::Brick(Brick::Bomb) => powers.bomb = true,
                _ => {}
            }
        }
        for part in &level.parts {
            powers.gain_from_bonus(part.drops);
        }
        if level.spawns_bricks() {
            // A spawned brick releases the bonus that waits in its cell.
            for tile in level.tiles.values().filter(|tile| tile.brick.is_none()) {
                powers.gain_from_bonus(tile.bonus);
            }
        }
        let mut moving = level.patrols.iter().flat_map(|patrol| patrol.tiles.values());
        let has_moving_loose_brick = moving.any(|tile| tile.brick == Some(Brick::Loose));
        powers.hits_anywhere |= has_moving_loose_brick || level.throws_rocks();
        powers
    }

    fn gain_from_bonus(&mut self, bonus: Option<Bonus>) {
        self.energy |= matches!(bonus, Some(Bonus::Timed(Effect::Energy) | Bonus::Mystery));
        self.explosive |= matches!(bonus, Some(Bonus::Timed(Effect::Explosive) | Bonus::Mystery));
        self.hits_anywhere |= bonus == Some(Bonus::Strike);
    }
}

impl<'a> LayerFill<'a> {
    fn new(tiles: &'a Tiles, first: Cell, last: Cell) -> LayerFill<'a> {
        let state = |cell| CellState {
            tile: tiles.get(&cell).copied().unwrap_or_default(),
            ..CellState::default()
        };
        LayerFill { tiles, first, last, states: cells_between(first, last).map(state).collect() }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let size = self.last - self.first + Cell::at(1, 1);
        let Cell { row, column } = cell - self.first;
        let is_inside = (0..size.row).contains(&row) && (0..size.column).contains(&column);
        is_inside.then(|| row as usize * size.column as usize + column as usize)
    }

    fn state(&self, cell: Cell) -> Option<CellState> {
        Some(self.states[self.index(cell)?])
    }

    fn brick(&self, cell: Cell) -> Option<Brick> {
        self.state(cell)?.tile.brick
    }

    fn is_broken(&self, cell: Cell) -> bool {
        self.state(cell).is_some_and(|state| state.is_broken)
    }

    fn is_visited(&self, cell: Cell) -> bool {
        self.state(cell).is_some_and(|state| state.is_visited)
    }

    /// Returns the portals that a ball can come out of.
    fn portal_exits(&self, powers: &Powers) -> impl Iterator<Item = Cell> {
        self.tiles.iter().filter_map(|(&cell, tile)| match tile.brick? {
            Brick::Portal(channel) if powers.entered_portals[channel as usize] => Some(cell),
            _ => None,
        })
    }

    fn fill(&mut self, mut frontier: Vec<Cell>, powers: &mut Powers) {
        if powers.hits_anywhere {
            for &cell in self.tiles.keys() {
                self.break_brick(cell, powers);
                self.blast(vec![cell], powers);
            }
        }
        frontier.extend(self.portal_exits(powers));
        for state in &mut self.states {
            state.is_visited = false;
        }
        for &start in &frontier {
            self.visit(start);
        }
        while let Some(from) = frontier.pop() {
            if powers.moving_blasts {
                self.blast(from.neighbours().collect(), powers);
            }
            for (direction, step, side) in STEPS {
                let cell = from + step;
                let is_new = self.state(cell).is_some_and(|state| !state.is_visited);
                if is_new && self.try_enter(cell, direction, side, powers) {
                    self.visit(cell);
                    frontier.push(cell);
                }
            }
        }
    }

    fn visit(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.states[index].is_visited = true;
        }
    }

    /// Applies the effects of a ball arriving at `cell`, and returns whether the ball can enter it.
    fn try_enter(
        &mut self,
        cell: Cell,
        direction: Direction,
        side: Sides,
        powers: &mut Powers,
    ) -> bool {
        let Some(brick) = self.brick(cell) else { return true };
        let breaks = match brick {
            Brick::Steel => false,
            Brick::Bumper => {
                powers.aftershock = true;
                false
            }
            Brick::Switch(channel) => {
                powers.open_doors[channel as usize] = true;
                false
            }
            Brick::Portal(channel) => {
                powers.entered_portals[channel as usize] = true;
                return true;
            }
            Brick::Door(channel) => return powers.open_doors[channel as usize],
            // A ball that moves diagonally can also enter a gate from its sides.
            Brick::Gate(gate_direction) => {
                return powers.energy || !are_opposite(gate_direction, direction);
            }
            Brick::Stone | Brick::Prism => powers.energy,
            Brick::Shield(armour) => powers.energy || powers.aftershock || !armour.contains(side),
            _ => true,
        };
        if breaks {
            let mut blasted = self.break_brick(cell, powers);
            if powers.explosive && brick.must_break() {
                blasted.extend(cell.neighbours());
            }
            self.blast(blasted, powers);
        }
        self.is_broken(cell)
    }

    /// Applies a blast to these cells, including any chain reaction.
    fn blast(&mut self, mut blasted: Vec<Cell>, powers: &mut Powers) {
        while let Some(cell) = blasted.pop() {
            match self.brick(cell) {
                Some(Brick::Switch(channel)) => powers.open_doors[channel as usize] = true,
                Some(brick) if brick.must_break() => blasted.extend(self.break_brick(cell, powers)),
                _ => {}
            }
        }
    }

    /// Breaks the brick in a cell, if anything can. Returns the cells that its blast covers.
    fn break_brick(&mut self, cell: Cell, powers: &mut Powers) -> Vec<Cell> {
        let Some(index) = self.index(cell) else { return Vec::new() };
        let CellState { tile, is_broken, .. } = self.states[index];
        if is_broken || tile.brick.is_none_or(Brick::is_indestructible) {
            return Vec::new();
        }
        self.states[index].is_broken = true;
        powers.gain_from_bonus(tile.bonus);
        match tile.brick {
            Some(Brick::Bomb) => {
                powers.bomb = true;
                return cell.neighbours().collect();
            }
            Some(Brick::Seed) => {
                let around = cell.neighbours().filter_map(|cell| self.state(cell));
                for state in around.filter(|state| state.tile.brick.is_none()) {
                    powers.gain_from_bonus(state.tile.bonus);
                }
            }
            _ => {}
        }
        Vec::new()
    }
}

fn are_opposite(a: Direction, b: Direction) -> bool {
    use Direction::*;
    matches!((a, b), (Up, Down) | (Down, Up) | (Left, Right) | (Right, Left))
}
