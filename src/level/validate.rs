//! What must hold between the parts of a level, however it was made.

use super::{Brick, Level, Patrol, Tiles};

/// Why a level cannot be played.
#[derive(Debug, PartialEq)]
pub struct Flaw {
    /// The patrol at fault, if it is one.
    pub patrol: Option<usize>,
    pub cause: String,
}

impl Level {
    pub fn validate(&self) -> Result<(), Flaw> {
        for (index, patrol) in self.patrols.iter().enumerate() {
            self.check_patrol(patrol, &self.patrols[..index]).map_err(|cause| Flaw {
                patrol: Some(index),
                cause: format!("patrol {} {cause}", index + 1),
            })?;
        }
        self.check_guardian().map_err(|cause| Flaw { patrol: None, cause })
    }

    fn phases(&self) -> usize {
        self.guardian.as_ref().map_or(0, |guardian| guardian.phases.len())
    }

    fn check_patrol(&self, patrol: &Patrol, earlier: &[Patrol]) -> Result<(), String> {
        if patrol.tiles.keys().any(|&cell| !self.scale.holds(cell + patrol.travel)) {
            return Err("would leave the grid: shorten its move".into());
        }
        if let Some(phase) = patrol.phase.filter(|&phase| usize::from(phase) > self.phases()) {
            return Err(format!("is for phase {phase}, which no guardian here has"));
        }
        let together = earlier
            .iter()
            .filter(|other| other.phase.zip(patrol.phase).is_none_or(|(a, b)| a == b));
        for other in together.map(|other| &other.tiles).chain([&self.tiles]) {
            let clash = patrol.tiles.iter().find(|(cell, tile)| {
                tile.brick.is_some() && other.get(cell).is_some_and(|tile| tile.brick.is_some())
            });
            if let Some((cell, _)) = clash {
                return Err(format!("starts on another brick, at [{}, {}]", cell.column, cell.row));
            }
        }
        Ok(())
    }

    fn check_guardian(&self) -> Result<(), String> {
        let has_core = |tiles: &Tiles| tiles.values().any(|tile| tile.brick == Some(Brick::Core));
        if self.phases() == 0 {
            let needs_one = self.guardian.is_some() || self.layers().any(has_core);
            return if needs_one {
                Err("a core needs a guardian with at least one phase".into())
            } else {
                Ok(())
            };
        }
        for phase in 1..=self.phases() as u8 {
            let mut present =
                self.patrols.iter().filter(|patrol| patrol.phase.is_none_or(|own| own == phase));
            if !has_core(&self.tiles) && !present.any(|patrol| has_core(&patrol.tiles)) {
                return Err(format!("the guardian has no core ('O') in phase {phase}"));
            }
        }
        Ok(())
    }
}
