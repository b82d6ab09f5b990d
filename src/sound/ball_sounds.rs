//! The hit sound of each kind of ball in Voyage.

use super::synth::Patch;
use super::synth::patches::*;

pub struct BallSound {
    /// The id of the upgrade that gives this kind of ball.
    pub id: &'static str,
    pub patch: &'static Patch,
    /// The notes that `patch` plays, written in [`notation`](super::notation).
    pub notes: &'static str,
    /// The patch of the noise burst that plays with the notes, and its frequency in hertz.
    pub noise: (&'static Patch, f32),
}

const fn sound(
    id: &'static str,
    patch: &'static Patch,
    notes: &'static str,
    noise: &'static Patch,
    hertz: f32,
) -> BallSound {
    BallSound { id, patch, notes, noise: (noise, hertz) }
}

pub static BALL_SOUNDS: [BallSound; 26] = [
    sound("fire", &KNOCK, "1,", &WHOOSH, 900.0),
    sound("frost", &GLINT, "5' 3''", &SHARDS, 7000.0),
    sound("storm", &LASER, "5' 1'", &SNAP, 5000.0),
    sound("drill", &WOOD, "1 1 1", &SNAP, 1500.0),
    sound("iron", &STEEL, "1,", &RUMBLE, 180.0),
    sound("saw", &ZING, "2 3", &SWISH, 3200.0),
    sound("brood", &BUBBLE, "1' 3' 1'", &SWISH, 1500.0),
    sound("acid", &BUBBLE, "5, 2,", &SWISH, 6000.0),
    sound("boomerang", &SPRING, "1 5", &SWISH, 1100.0),
    sound("ghost", &HUM, "6 3'", &WHOOSH, 1800.0),
    sound("silk", &SPRING, "5' 6'", &SWISH, 5200.0),
    sound("gold", &COIN, "3' 5'", &SHARDS, 6000.0),
    sound("steam", &GLINT, "1' 2'", &WHOOSH, 6000.0),
    sound("magma", &BUBBLE, "1, 5,,", &RUMBLE, 140.0),
    sound("plasma", &LASER, "1 5 1'", &WHOOSH, 1400.0),
    sound("glacier", &STEEL, "5 1'", &SHARDS, 4000.0),
    sound("crystal", &GLINT, "1' 5' 2''", &SNAP, 6400.0),
    sound("plague", &BUBBLE, "3, 6, 2", &SWISH, 4400.0),
    sound("star", &ZING, "5 2'", &SWISH, 2200.0),
    sound("wraith", &HUM, "3' 6", &SWISH, 6400.0),
    sound("meteor", &THUMP, "5,,", &WHOOSH, 700.0),
    sound("circuit", &LASER, "3' 3' 6'", &SNAP, 3600.0),
    sound("miner", &STEEL, "1' 1'", &SNAP, 1200.0),
    sound("phantom", &HUM, "1 5 2'", &SWISH, 900.0),
    sound("spider", &WOOD, "5' 6' 5'", &SWISH, 5600.0),
    sound("sickle", &COIN, "6' 2'", &SWISH, 2800.0),
];
