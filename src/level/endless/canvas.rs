//! Half of a level being drawn. The other half is its mirror image.

use std::ops::{Index, IndexMut};

use crate::level::{Brick, Cell, Scale, Tile, Tiles};
use crate::rng::Rng;

const COARSE: Scale = Scale { cell_width: 28, cell_height: 20, ball: 12 };
const FINE: Scale = Scale { cell_width: 20, cell_height: 20, ball: 10 };
/// The open rows above the picture, where a ball can run wild.
const HEADROOM: i32 = 2;
/// The rows below the picture: a gap, then the ledge.
const APRON: i32 = 2;

/// Columns out from the middle of the field, and rows down from the picture's top.
pub type Spot = (i32, i32);

pub struct Canvas {
    pub scale: Scale,
    /// The size of the picture's half, which stops a column short of the wall.
    pub width: i32,
    pub height: i32,
    tiles: Vec<Tile>,
}

impl Canvas {
    /// Hotter levels have more bricks, and hang nearer the paddle.
    pub fn for_heat(heat: i32, rng: &mut Rng) -> Canvas {
        let scale = if rng.percent((heat * 3).min(90)) { FINE } else { COARSE };
        let width = i32::from(scale.columns()) / 2 - 1;
        let height = if rng.percent(heat * 3 / 2) { 11 } else { 9 };
        let tiles = vec![Tile::default(); (width * (height + APRON)) as usize];
        Canvas { scale, width, height, tiles }
    }

    /// The row below the picture on which obstacles stand.
    pub fn ledge(&self) -> i32 {
        self.height + APRON - 1
    }

    /// The level's first row below all that is drawn.
    pub fn first_free_row(&self) -> i16 {
        let last = self.tiles.iter().rposition(|tile| tile.brick.is_some()).unwrap_or(0);
        (HEADROOM + last as i32 / self.width + 1) as i16
    }

    /// Every spot of the picture, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn is_plain(&self, spot: Spot) -> bool {
        matches!(self[spot].brick, Some(Brick::Plain(_)))
    }

    pub fn plain_spots(&self) -> Vec<Spot> {
        self.spots().filter(|&spot| self.is_plain(spot)).collect()
    }

    /// The picture's lowest brick in each column that has one.
    pub fn underside(&self) -> Vec<Spot> {
        let lowest = |x| (0..self.height).map(|y| (x, y)).rfind(|&spot| self[spot].brick.is_some());
        (0..self.width).filter_map(lowest).collect()
    }

    /// Both halves, in their place on the field.
    pub fn tiles(&self) -> Tiles {
        let middle = i32::from(self.scale.columns()) / 2;
        let mut tiles = Vec::with_capacity(2 * self.tiles.len());
        for y in 0..=self.ledge() {
            for across in -self.width..self.width {
                let tile = self[(across.max(-1 - across), y)];
                if tile.brick.is_some() {
                    let cell = Cell::at((middle + across) as i16, (HEADROOM + y) as i16);
                    // A prize is on one side only, or each would come twice.
                    let keeps_prize = (across < 0) == (y % 2 == 0);
                    tiles.push((cell, Tile { bonus: tile.bonus.filter(|_| keeps_prize), ..tile }));
                }
            }
        }
        tiles.into_iter().collect()
    }
}

impl Index<Spot> for Canvas {
    type Output = Tile;

    fn index(&self, (x, y): Spot) -> &Tile {
        &self.tiles[(y * self.width + x) as usize]
    }
}

impl IndexMut<Spot> for Canvas {
    fn index_mut(&mut self, (x, y): Spot) -> &mut Tile {
        &mut self.tiles[(y * self.width + x) as usize]
    }
}
