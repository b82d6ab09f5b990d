//! Swarm plays by the standard rules, at its own speeds.

use serde::Deserialize;

use crate::game::Rules;

/// `assets/rules.toml` says what each number means.
#[derive(Deserialize)]
pub(crate) struct SwarmTuning {
    bonus_speed: i32,
    top_speed: i32,
}

impl SwarmTuning {
    pub fn apply(&self, standard: Rules) -> Rules {
        Rules {
            bonus_speed: self.bonus_speed,
            ball_speed: (standard.ball_speed.0, self.top_speed),
            ..standard
        }
    }
}
