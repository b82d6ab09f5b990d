//! Which bricks no ball can get at, by a flood fill from the paddle.
//!
//! The fill is generous: it counts on every blast, every bonus that can fall, every door, and
//! every patrol getting out of the way. What it cannot reach, no ball can.

use super::{Bonus, Brick, Cell, Channel, Count, Direction, Effect, Level, Spawn, Species, Tile};
use crate::collision::Sides;
use crate::language::tr;

/// Each step of the fill, with the side by which it enters a cell.
const STEPS: [(Direction, Cell, Sides); 4] = [
    (Direction::Up, Cell::at(0, -1), Sides { bottom: true, ..Sides::NONE }),
    (Direction::Down, Cell::at(0, 1), Sides { top: true, ..Sides::NONE }),
    (Direction::Left, Cell::at(-1, 0), Sides { right: true, ..Sides::NONE }),
    (Direction::Right, Cell::at(1, 0), Sides { left: true, ..Sides::NONE }),
];

#[derive(Clone, Copy, Default, PartialEq)]
struct Powers {
    energy: bool,
    explosive: bool,
}

impl Level {
    /// The cells of fixed bricks that must break but that no ball can reach.
    pub fn unreachable(&self) -> Vec<Cell> {
        let mut fill = Fill::new(self);
        while fill.spread() {}
        let standing = self.tiles.iter().filter(|&(&cell, _)| !fill.broken[self.scale.index(cell)]);
        standing.filter(|(_, tile)| tile.must_break()).map(|(&cell, _)| cell).collect()
    }

    /// What a level's author should know, though it plays.
    pub fn warning(&self) -> Option<String> {
        if self.is_empty() {
            return Some(tr("there is nothing to break").into());
        }
        self.oversight().or_else(|| self.out_of_reach())
    }

    /// A toy that has no partner, or a goal that cannot be met.
    pub fn oversight(&self) -> Option<String> {
        self.unpaired_toy().or_else(|| self.hopeless_goal())
    }

    fn hopeless_goal(&self) -> Option<String> {
        let goal = self.goal.as_ref()?;
        let wanted: usize = goal.phases.iter().copied().map(usize::from).sum();
        let bricks = self.bricks().filter(|brick| !brick.is_fixture()).count();
        let grows = self.bricks().any(|brick| brick == Brick::Seed)
            || self.spawners.iter().any(|spawner| matches!(spawner.makes, Spawn::Brick(_)));
        let standing = self.tiles.values().filter(|tile| tile.must_break()).count();
        if matches!(goal.counts, Count::Bricks | Count::Lit) && wanted > bricks && !grows {
            Some(tr!("the goal takes {0} bricks, and there are {1}", wanted, bricks))
        } else {
            goal.crowd.filter(|&crowd| standing >= crowd.into()).map(|crowd| {
                tr!("{0} bricks fail the goal, and {1} stand at the start", crowd, standing)
            })
        }
    }

    fn unpaired_toy(&self) -> Option<String> {
        let count = |kind| self.bricks().filter(|&brick| brick == kind).count();
        for channel in [Channel::First, Channel::Second] {
            let [portal, door, switch] =
                [Brick::Portal, Brick::Door, Brick::Switch].map(|toy| toy(channel));
            if count(portal) == 1 {
                return Some(tr!("the portal '{0}' has no twin", portal.symbol()));
            } else if count(door) > 0 && count(switch) == 0 {
                return Some(tr!(
                    "the door '{0}' has no switch '{1}'",
                    door.symbol(),
                    switch.symbol()
                ));
            }
        }
        None
    }

    fn out_of_reach(&self) -> Option<String> {
        let cells = self.unreachable();
        let Cell { row, column } = *cells.first()?;
        let bricks = if cells.len() == 1 {
            tr("the brick").into()
        } else {
            tr!("{0} bricks, the first", cells.len())
        };
        Some(tr!("no ball can reach {0} in row {1}, column {2}", bricks, row + 1, column + 1))
    }
}

struct Fill<'a> {
    level: &'a Level,
    tiles: Vec<Tile>,
    broken: Vec<bool>,
    powers: Powers,
    changed: bool,
}

impl<'a> Fill<'a> {
    fn new(level: &'a Level) -> Fill<'a> {
        let count = level.scale.columns() as usize * level.scale.rows() as usize;
        let mut fill = Fill {
            level,
            tiles: vec![Tile::default(); count],
            broken: vec![false; count],
            powers: Powers::default(),
            changed: false,
        };
        for (&cell, &tile) in &level.tiles {
            fill.tiles[level.scale.index(cell)] = tile;
        }
        for tile in level.patrols.iter().flat_map(|patrol| patrol.tiles.values()) {
            fill.collect(tile.bonus);
        }
        level.spawners.iter().for_each(|spawner| fill.collect(spawner.drops));
        fill
    }

    /// Sends a ball everywhere that it can go. Tells whether another might go further.
    fn spread(&mut self) -> bool {
        let scale = self.level.scale;
        let mut visited = vec![false; self.tiles.len()];
        let mut open: Vec<Cell> =
            (0..scale.columns()).map(|column| Cell::at(column, scale.rows())).collect();
        open.extend(self.other_starts());
        self.changed = false;
        while let Some(from) = open.pop() {
            for (direction, step, side) in STEPS {
                let cell = from + step;
                if scale.holds(cell)
                    && !visited[scale.index(cell)]
                    && self.enter(cell, direction, side)
                {
                    visited[scale.index(cell)] = true;
                    open.push(cell);
                }
            }
        }
        self.changed
    }

    /// The cells from which a portal, a falling rock or a boulder may reach what no ball from the paddle can.
    fn other_starts(&mut self) -> Vec<Cell> {
        let level = self.level;
        let is_start = |brick| matches!(brick, Brick::Portal(_) | Brick::Loose);
        let moves = level
            .patrols
            .iter()
            .flat_map(|patrol| patrol.tiles.values())
            .any(|tile| tile.brick.is_some_and(is_start));
        let rains = level.attacks.iter().any(|attack| attack.throws == super::Missile::Rock);
        let spawns = level.spawners.iter().any(|spawner| {
            matches!(spawner.makes, Spawn::Enemy(Species::Boulder) | Spawn::Brick(Brick::Loose))
        });
        if moves || rains || spawns {
            // They could be anywhere.
            self.broken.fill(true);
        }
        let starts = level.tiles.iter().filter(|(_, tile)| tile.brick.is_some_and(is_start));
        let starts: Vec<Cell> = starts.map(|(&cell, _)| cell).collect();
        starts.iter().for_each(|&cell| self.destroy(vec![cell], cell));
        starts
    }

    fn enter(&mut self, cell: Cell, direction: Direction, side: Sides) -> bool {
        let index = self.level.scale.index(cell);
        let Some(brick) = self.tiles[index].brick else { return true };
        let breaks = match brick {
            Brick::Steel | Brick::Bumper | Brick::Switch(_) => false,
            Brick::Portal(_) => return true,
            Brick::Door(channel) => {
                return self.level.bricks().any(|brick| brick == Brick::Switch(channel));
            }
            // A ball on a slant enters a gate by its flanks too.
            Brick::Gate(way) => return self.powers.energy || !opposed(way, direction),
            Brick::Stone | Brick::Prism => self.powers.energy,
            Brick::Shield(armour) => self.powers.energy || !armour.contains(side),
            _ => true,
        };
        if breaks {
            let blast = self.powers.explosive && brick.must_break();
            self.destroy(
                std::iter::once(cell).chain(cell.neighbours().filter(|_| blast)).collect(),
                cell,
            );
        }
        self.broken[index]
    }

    /// Breaks the brick that was `hit` and those in a blast's way, and all that follows from it.
    fn destroy(&mut self, mut doomed: Vec<Cell>, hit: Cell) {
        let scale = self.level.scale;
        while let Some(cell) = doomed.pop() {
            if !scale.holds(cell) || self.broken[scale.index(cell)] {
                continue;
            }
            let tile = self.tiles[scale.index(cell)];
            let Some(brick) = tile.brick.filter(|brick| cell == hit || brick.must_break()) else {
                continue;
            };
            self.broken[scale.index(cell)] = true;
            self.changed = true;
            self.collect(tile.bonus);
            match brick {
                Brick::Bomb => doomed.extend(cell.neighbours()),
                Brick::Seed => {
                    for cell in cell.neighbours().filter(|&cell| scale.holds(cell)) {
                        let tile = self.tiles[scale.index(cell)];
                        self.collect(tile.bonus.filter(|_| tile.brick.is_none()));
                    }
                }
                _ => {}
            }
        }
    }

    fn collect(&mut self, bonus: Option<Bonus>) {
        self.powers.energy |= matches!(bonus, Some(Bonus::Timed(Effect::Energy) | Bonus::Mystery));
        self.powers.explosive |=
            matches!(bonus, Some(Bonus::Timed(Effect::Explosive) | Bonus::Mystery));
    }
}

fn opposed(a: Direction, b: Direction) -> bool {
    use Direction::*;
    matches!((a, b), (Up, Down) | (Down, Up) | (Left, Right) | (Right, Left))
}
