//! The moving bricks of a generated level.

use super::canvas::Canvas;
use super::scheme::Scheme;
use crate::level::{Brick, Cell, Gait, Patrol};
use crate::rng::Rng;

const FROM_HEAT: i32 = 8;
/// The heat from which a raft may have a heart of steel.
const STEEL_FROM_HEAT: i32 = 24;
/// Any lower, and a rebound would leave a player no time.
const LOWEST_ROW: i16 = 15;
const RAFT_LENGTH: i16 = 4;

/// Perhaps a convoy of rafts, crossing the field under the picture.
pub fn below(canvas: &Canvas, scheme: &Scheme, heat: i32, rng: &mut Rng) -> Option<Patrol> {
    let row = canvas.first_free_row() + 1;
    if heat < FROM_HEAT || row > LOWEST_ROW || !rng.percent(30 + heat) {
        return None;
    }
    let is_steel = heat >= STEEL_FROM_HEAT && rng.percent(50);
    let (end, heart) = (scheme.brick(1), if is_steel { Brick::Steel } else { Brick::Tough(2) });
    let (rafts, spacing) = (rng.range(1..=2) as i16, 2 * RAFT_LENGTH);
    let tiles = (0..rafts).flat_map(|raft| {
        let bricks = (raft * spacing..).zip([end, heart, heart, end]);
        bricks.map(|(column, brick)| (Cell::at(column, row), brick.into()))
    });
    let length = (rafts - 1) * spacing + RAFT_LENGTH;
    Some(Patrol {
        tiles: tiles.collect(),
        path: vec![Cell::at(canvas.scale.columns() - length, 0)],
        gait: Gait::Loop,
        speed: 40 + rng.range(0..=heat),
        phase: None,
    })
}
