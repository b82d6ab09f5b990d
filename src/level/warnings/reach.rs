//! What a ball can reach, found by a flood fill from the paddle.
//!
//! The fill is generous: it counts on every blast and every bonus that can fall, and on patrols
//! getting out of the way. What it cannot reach, no ball can. A patrol keeps its shape, so each one
//! has a fill of its own, which starts outside it once a ball can come near its path.

use super::loose;
use crate::collision::Sides;
use crate::level::{
    Bonus, Brick, Cell, Channel, Direction, Effect, Level, Missile, Spawn, Species, Tile, Tiles,
    bounds, cells_between,
};

/// Each step of the fill, with the side by which it enters a cell.
const STEPS: [(Direction, Cell, Sides); 4] = [
    (Direction::Up, Cell::at(0, -1), Sides { bottom: true, ..Sides::NONE }),
    (Direction::Down, Cell::at(0, 1), Sides { top: true, ..Sides::NONE }),
    (Direction::Left, Cell::at(-1, 0), Sides { right: true, ..Sides::NONE }),
    (Direction::Right, Cell::at(1, 0), Sides { left: true, ..Sides::NONE }),
];
const MARGIN: Cell = Cell::at(1, 1);

pub struct Reach<'a> {
    /// In the order of [`Level::layers`].
    layers: Vec<Layer<'a>>,
    powers: Powers,
}

/// What the balls have gained so far. It holds in every layer.
#[derive(Clone, Copy, Default, PartialEq)]
struct Powers {
    energy: bool,
    explosive: bool,
    /// A bumper gives the ball an aftershock, which passes through shields.
    aftershock: bool,
    /// A bomb can go off.
    bomb: bool,
    /// Patrols or spawners can bring a blast to any open cell.
    moving_blasts: bool,
    /// Strikes, rocks or boulders can hit any brick, with no ball near it.
    hits_anywhere: bool,
    /// These two are for each channel.
    open_doors: [bool; 2],
    entered_portals: [bool; 2],
}

/// The fill of the fixed bricks, or of one patrol.
struct Layer<'a> {
    tiles: &'a Tiles,
    /// The top left and bottom right cells of the grid. A ball starts in the last.
    first: Cell,
    last: Cell,
    squares: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct Square {
    tile: Tile,
    is_broken: bool,
    is_visited: bool,
}

impl<'a> Reach<'a> {
    pub fn of(level: &'a Level) -> Reach<'a> {
        // The extra row is the open field below the bricks.
        let below_last = level.scale.last_cell() + Cell::at(0, 1);
        let mut layers = vec![Layer::new(&level.tiles, Cell::default(), below_last)];
        for patrol in &level.patrols {
            let (first, last) = bounds(&patrol.tiles).unwrap_or_default();
            layers.push(Layer::new(&patrol.tiles, first - MARGIN, last + MARGIN));
        }
        let mut reach = Reach { layers, powers: Powers::at_start(level) };
        loop {
            let before = reach.progress();
            reach.spread(level);
            if reach.progress() == before {
                return reach;
            }
        }
    }

    /// The cells of a layer's bricks that must break, but that nothing can reach.
    pub fn unreachable(&self, layer: usize) -> Vec<Cell> {
        let layer = &self.layers[layer];
        let is_left = |&(&cell, tile): &(&Cell, &Tile)| tile.must_break() && !layer.is_broken(cell);
        layer.tiles.iter().filter(is_left).map(|(&cell, _)| cell).collect()
    }

    /// The bricks of a layer that can be broken. A core is among them if it can be hit.
    pub fn breakable(&self, layer: usize) -> impl Iterator<Item = Brick> {
        let broken = self.layers[layer].squares.iter().filter(|square| square.is_broken);
        broken.filter_map(|square| square.tile.brick)
    }

    pub fn opens(&self, channel: Channel) -> bool {
        self.powers.open_doors[channel as usize]
    }

    pub fn pierces_armour(&self) -> bool {
        self.powers.energy || self.powers.hits_anywhere
    }

    /// Whether one hit can break many bricks at once.
    pub fn has_blasts(&self) -> bool {
        self.powers.bomb || self.powers.explosive || self.powers.hits_anywhere
    }

    pub fn touches_ceiling(&self) -> bool {
        let fixed = &self.layers[0];
        (0..=fixed.last.column).any(|column| fixed.is_visited(Cell::at(column, 0)))
    }

    /// Whether something could appear in a cell, and then be hit.
    pub fn has_room_at(&self, cell: Cell) -> bool {
        let Some(square) = self.layers[0].square(cell) else { return true };
        let is_vacant = square.tile.brick.is_none() || square.is_broken;
        square.is_visited || is_vacant && self.has_blasts()
    }

    /// The fill is complete when a round leaves this as it was.
    fn progress(&self) -> (Powers, usize) {
        let squares = self.layers.iter().flat_map(|layer| &layer.squares);
        (self.powers, squares.filter(|square| square.is_broken).count())
    }

    /// Sends a ball everywhere that it can go with the powers that it has.
    fn spread(&mut self, level: &Level) {
        let has_blasts = self.has_blasts();
        let powers = &mut self.powers;
        let has_moving_bricks = !level.patrols.is_empty() || level.spawns_bricks();
        powers.moving_blasts = has_blasts && has_moving_bricks;

        let (fixed, patrols) = self.layers.split_at_mut(1);
        let fixed = &mut fixed[0];
        let mut starts = vec![fixed.last];
        // A patrol's portal can let a ball out anywhere along its path.
        for (layer, patrol) in patrols.iter().zip(&level.patrols) {
            if layer.exits(powers).next().is_some() {
                let (first, last) = patrol.swept_bounds();
                starts
                    .extend(cells_between(first, last).filter(|&cell| fixed.brick(cell).is_none()));
            }
        }
        // A loose brick falls as a rock, which can get no further than a ball could from there.
        for cell in loose::unheld(&level.tiles, |cell| fixed.is_broken(cell)) {
            fixed.destroy(vec![cell], powers);
        }
        let is_loose = |cell: &Cell| fixed.brick(*cell) == Some(Brick::Loose);
        let loose = level.tiles.keys().copied().filter(is_loose);
        starts.extend(loose.filter(|&cell| fixed.is_broken(cell)));
        fixed.spread(starts, powers);

        for (layer, patrol) in patrols.iter_mut().zip(&level.patrols) {
            let (first, last) = patrol.swept_bounds();
            let is_near_a_ball =
                cells_between(first - MARGIN, last + MARGIN).any(|cell| fixed.is_visited(cell));
            let is_exposed = is_near_a_ball || powers.moving_blasts;
            layer.spread(Vec::from_iter(is_exposed.then_some(layer.last)), powers);
        }
    }
}

impl Powers {
    fn at_start(level: &Level) -> Powers {
        let mut powers = Powers::default();
        for spawner in &level.spawners {
            powers.collect(spawner.drops);
            match spawner.makes {
                Spawn::Enemy(Species::Boulder) | Spawn::Brick(Brick::Loose) => {
                    powers.hits_anywhere = true;
                }
                Spawn::Brick(Brick::Bomb) => powers.bomb = true,
                _ => {}
            }
        }
        if level.spawns_bricks() {
            // A spawned brick releases the bonus that waits in its cell.
            let empty = level.tiles.values().filter(|tile| tile.brick.is_none());
            empty.for_each(|tile| powers.collect(tile.bonus));
        }
        let mut moving = level.patrols.iter().flat_map(|patrol| patrol.tiles.values());
        powers.hits_anywhere |= moving.any(|tile| tile.brick == Some(Brick::Loose));
        powers.hits_anywhere |= level.attacks.iter().any(|attack| attack.throws == Missile::Rock);
        powers
    }

    fn collect(&mut self, bonus: Option<Bonus>) {
        self.energy |= matches!(bonus, Some(Bonus::Timed(Effect::Energy) | Bonus::Mystery));
        self.explosive |= matches!(bonus, Some(Bonus::Timed(Effect::Explosive) | Bonus::Mystery));
        self.hits_anywhere |= bonus == Some(Bonus::Strike);
    }
}

impl<'a> Layer<'a> {
    fn new(tiles: &'a Tiles, first: Cell, last: Cell) -> Layer<'a> {
        let square = |cell| Square {
            tile: tiles.get(&cell).copied().unwrap_or_default(),
            ..Square::default()
        };
        Layer { tiles, first, last, squares: cells_between(first, last).map(square).collect() }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let size = self.last - self.first + Cell::at(1, 1);
        let Cell { row, column } = cell - self.first;
        let is_inside = (0..size.row).contains(&row) && (0..size.column).contains(&column);
        is_inside.then(|| row as usize * size.column as usize + column as usize)
    }

    fn square(&self, cell: Cell) -> Option<Square> {
        Some(self.squares[self.index(cell)?])
    }

    fn brick(&self, cell: Cell) -> Option<Brick> {
        self.square(cell)?.tile.brick
    }

    fn is_broken(&self, cell: Cell) -> bool {
        self.square(cell).is_some_and(|square| square.is_broken)
    }

    fn is_visited(&self, cell: Cell) -> bool {
        self.square(cell).is_some_and(|square| square.is_visited)
    }

    /// The portals out of which a ball can come.
    fn exits(&self, powers: &Powers) -> impl Iterator<Item = Cell> {
        self.tiles.iter().filter_map(|(&cell, tile)| match tile.brick? {
            Brick::Portal(channel) if powers.entered_portals[channel as usize] => Some(cell),
            _ => None,
        })
    }

    fn spread(&mut self, mut open: Vec<Cell>, powers: &mut Powers) {
        if powers.hits_anywhere {
            for &cell in self.tiles.keys() {
                self.break_brick(cell, powers);
                self.destroy(vec![cell], powers);
            }
        }
        open.extend(self.exits(powers));
        self.squares.iter_mut().for_each(|square| square.is_visited = false);
        for &start in &open {
            self.visit(start);
        }
        while let Some(from) = open.pop() {
            if powers.moving_blasts {
                self.destroy(from.neighbours().collect(), powers);
            }
            for (direction, step, side) in STEPS {
                let cell = from + step;
                let is_new = self.square(cell).is_some_and(|square| !square.is_visited);
                if is_new && self.enter(cell, direction, side, powers) {
                    self.visit(cell);
                    open.push(cell);
                }
            }
        }
    }

    fn visit(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.squares[index].is_visited = true;
        }
    }

    /// A ball comes to a cell. Tells whether it gets in.
    fn enter(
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
            // A ball on a slant enters a gate by its flanks too.
            Brick::Gate(way) => return powers.energy || !opposed(way, direction),
            Brick::Stone | Brick::Prism => powers.energy,
            Brick::Shield(armour) => powers.energy || powers.aftershock || !armour.contains(side),
            _ => true,
        };
        if breaks {
            let mut blasted = self.break_brick(cell, powers);
            if powers.explosive && brick.must_break() {
                blasted.extend(cell.neighbours());
            }
            self.destroy(blasted, powers);
        }
        self.is_broken(cell)
    }

    /// Does what a blast does in these cells, and all that follows from it.
    fn destroy(&mut self, mut blasted: Vec<Cell>, powers: &mut Powers) {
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
        let Square { tile, is_broken, .. } = self.squares[index];
        if is_broken || tile.brick.is_none_or(Brick::is_fixture) {
            return Vec::new();
        }
        self.squares[index].is_broken = true;
        powers.collect(tile.bonus);
        match tile.brick {
            Some(Brick::Bomb) => {
                powers.bomb = true;
                return cell.neighbours().collect();
            }
            Some(Brick::Seed) => {
                let around = cell.neighbours().filter_map(|cell| self.square(cell));
                let empty = around.filter(|square| square.tile.brick.is_none());
                empty.for_each(|square| powers.collect(square.tile.bonus));
            }
            _ => {}
        }
        Vec::new()
    }
}

fn opposed(a: Direction, b: Direction) -> bool {
    use Direction::*;
    matches!((a, b), (Up, Down) | (Down, Up) | (Left, Right) | (Right, Left))
}
