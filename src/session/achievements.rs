//! Achievements and lifetime statistics. Both are evaluated when a level or a game ends.

use super::Notice;
use crate::game::units::seconds;
use crate::game::voyage::{CATALOGUE, CatalogueEntry, UnlockRequirement, Upgrade, Voyage};
use crate::game::{Event, EventCounts, Game, Mode, Phase, Trick};
use crate::language::{msg, tr};
use crate::replay::Run;
use crate::store::{Logbook, Store, clock};

pub struct Achievement {
    /// The achievement's id in the logbook file.
    pub id: &'static str,
    /// The id of a picture in `assets/upgrade_icons.toml`.
    pub icon: &'static str,
    pub name: &'static str,
    pub description: &'static str,
    is_earned: fn(&EndState) -> bool,
}

/// The state at the end of a level or a game, against which achievements are checked.
struct EndState<'a> {
    game: &'a Game,
    mode: Mode,
    counts: &'a EventCounts,
    logbook: &'a Logbook,
    /// Whether the level was won. An empty level and a failed bonus round do not count.
    is_cleared: bool,
}

#[derive(Default)]
pub struct AchievementTracker {
    /// The achievements that have been earned and not yet announced.
    unannounced: Vec<&'static Achievement>,
}

const fn achievement(
    id: &'static str,
    icon: &'static str,
    name: &'static str,
    description: &'static str,
    is_earned: fn(&EndState) -> bool,
) -> Achievement {
    Achievement { id, icon, name, description, is_earned }
}

pub const ACHIEVEMENTS: [Achievement; 30] = [
    achievement(
        "smashes",
        "sledge",
        msg("Heavy hand"),
        msg("Smash 10 times in one level"),
        |end| end.game.level_totals().smashes >= 10,
    ),
    achievement(
        "swerves",
        "snake",
        msg("Snake charmer"),
        msg("Land 5 swerves in one level"),
        |end| end.counts.tricks(Trick::Swerve) >= 5,
    ),
    achievement(
        "strikes",
        "storm",
        msg("Lightning twice"),
        msg("Strike twice in one level"),
        |end| end.counts.strikes >= 2,
    ),
    achievement(
        "bank_smash",
        "billiards",
        msg("Off the cushion"),
        msg("Smash off a side wall, and into a brick"),
        |end| end.counts.tricks(Trick::BankSmash) > 0,
    ),
    achievement(
        "corner",
        "bullseye",
        msg("Dead on"),
        msg("Hit a brick on its very corner"),
        |end| end.counts.tricks(Trick::Corner) > 0,
    ),
    achievement(
        "above",
        "roof",
        msg("In the attic"),
        msg("Hit 20 bricks from above in one level"),
        |end| end.counts.tricks(Trick::FromAbove) >= 20,
    ),
    achievement("combo", "chain", msg("Never empty"), msg("Reach a combo of 25"), |end| {
        end.game.has_skill_scoring() && end.game.level_totals().best_combo >= 25
    }),
    achievement("parry", "parry", msg("Not today"), msg("Block an attack with a smash"), |end| {
        end.counts.parries > 0
    }),
    achievement("slain", "bug", msg("Pest control"), msg("Beat 6 enemies in one level"), |end| {
        end.counts.enemies_beaten >= 6
    }),
    achievement(
        "warps",
        "portals",
        msg("Here and there"),
        msg("Go through portals 8 times in one level"),
        |end| end.counts.warps >= 8,
    ),
    achievement(
        "rocks",
        "landslide",
        msg("Landslide"),
        msg("Bring down 12 loose bricks in one level"),
        |end| end.counts.rocks >= 12,
    ),
    achievement(
        "blasts",
        "sapper",
        msg("Short fuse"),
        msg("Set off 40 blasts in one level"),
        |end| end.counts.blasts >= 40,
    ),
    achievement(
        "half_par",
        "stopwatch",
        msg("In a hurry"),
        msg("Clear a level in half its target time"),
        |end| end.is_cleared && 2 * end.game.level_totals().play_steps <= end.game.par(),
    ),
    achievement(
        "no_smash",
        "feather",
        msg("Light touch"),
        msg("Beat a level's target time without a smash"),
        |end| {
            end.is_cleared
                && end.game.rules().moves.is_some()
                && end.game.level_totals().smashes == 0
                && end.game.level_totals().play_steps < end.game.par()
        },
    ),
    achievement(
        "last_life",
        "last_heart",
        msg("By a thread"),
        msg("Beat a guardian on your last life"),
        |end| end.has_beaten_guardian() && end.game.lives() == 1,
    ),
    achievement(
        "untouched",
        "shield",
        msg("Untouched"),
        msg("Beat a guardian with no life lost and no hit taken"),
        |end| {
            end.has_beaten_guardian()
                && end.counts.hits_taken == 0
                && end.game.level_totals().lives_lost == 0
        },
    ),
    achievement(
        "guardians",
        "crown",
        msg("Four in a row"),
        msg("Beat four guardians in one game of Guardians"),
        |end| end.mode == Mode::Guardians && end.game.levels_cleared() >= 4,
    ),
    achievement(
        "round",
        "hourglass",
        msg("Time to spare"),
        msg("Win a bonus round with 10 seconds left"),
        |end| end.is_cleared && end.game.level().is_bonus && end.game.clock() >= Some(seconds(10)),
    ),
    achievement(
        "classic",
        "classic_wall",
        msg("Class of 1976"),
        msg("Clear a wall in Classic"),
        |end| end.is_cleared && end.mode == Mode::Classic,
    ),
    achievement("swarm", "brood", msg("Ten thousand"), msg("Have 10,000 balls at once"), |end| {
        end.game.level_totals().most_balls >= 10_000
    }),
    achievement(
        "endless",
        "infinity",
        msg("No end in sight"),
        msg("Clear 15 levels in one game of Endless"),
        |end| end.mode == Mode::Endless && end.game.levels_cleared() >= 15,
    ),
    achievement(
        "bricks",
        "big_bang",
        msg("Demolition crew"),
        msg("Break 100,000 bricks in all"),
        |end| end.logbook.lifetime.bricks >= 100_000,
    ),
    achievement(
        "fusion",
        "fusion",
        msg("Better together"),
        msg("Pick a fusion on a voyage"),
        |end| end.count_picks(Upgrade::is_fusion) > 0,
    ),
    achievement(
        "family",
        "family",
        msg("One of the family"),
        msg("Have 3 upgrades with 3 copies each on a voyage"),
        |end| {
            end.game.voyage().is_some_and(|voyage| {
                voyage.slotted_upgrades().filter(|&(_, copies)| copies >= 3).count() >= 3
            })
        },
    ),
    achievement(
        "flock",
        "stingers",
        msg("Full sky"),
        msg("Have 8 balls at once on a voyage"),
        |end| end.mode == Mode::Voyage && end.game.level_totals().most_balls >= 8,
    ),
    achievement("voyage", "flag", msg("Landfall"), msg("Win a voyage"), |end| {
        end.has_won(Mode::Voyage)
    }),
    achievement(
        "no_keel",
        "lifeline",
        msg("No lifeboat"),
        msg("Win a voyage without buying a life"),
        |end| end.has_won(Mode::Voyage) && end.count_picks(|upgrade| upgrade.id == "spare") == 0,
    ),
    achievement(
        "flawless",
        "boot",
        msg("Dry feet"),
        msg("Win a voyage with no life lost"),
        |end| end.has_won(Mode::Voyage) && end.game.run_totals().lives_lost == 0,
    ),
    achievement(
        "hurricane",
        "spiral",
        msg("Eye of the storm"),
        msg("Win a voyage in a hurricane"),
        |end| {
            end.has_won(Mode::Voyage)
                && end.game.voyage().is_some_and(|voyage| voyage.copies("hurricane") > 0)
        },
    ),
    achievement(
        "streak",
        "calendar",
        msg("Creature of habit"),
        msg("Play the daily voyage 5 days in a row"),
        |end| end.logbook.streak(clock::today_utc()) >= 5,
    ),
];

impl EndState<'_> {
    fn has_beaten_guardian(&self) -> bool {
        self.is_cleared && self.game.level().guardian.is_some()
    }

    fn has_won(&self, mode: Mode) -> bool {
        self.mode == mode && self.game.has_won()
    }

    /// Counts the upgrades that the player has picked on this voyage and that satisfy `matches`.
    fn count_picks(&self, matches: impl Fn(&Upgrade) -> bool) -> usize {
        let picks = self.game.voyage().into_iter().flat_map(Voyage::picks);
        picks.filter(|upgrade| matches(upgrade)).count()
    }
}

impl AchievementTracker {
    /// Checks the achievements if a level has just been cleared. Call this after each step of
    /// `run`.
    pub fn observe(&mut self, run: &Run, store: &mut Store) {
        if run.game().events().contains(&Event::LevelCleared) {
            self.evaluate(run, true, store);
        }
    }

    /// Checks the achievements one last time. Call this when the game has ended.
    pub fn on_game_end(&mut self, run: &Run, store: &mut Store) {
        // In these phases the level was cleared, so `observe` has already added its totals.
        let were_totals_added =
            matches!(run.game().phase(), Phase::Cleared | Phase::Choosing | Phase::Won);
        self.evaluate(run, !were_totals_added, store);
    }

    /// Awards the achievements that `run` has earned. `add_totals` is true if the level's
    /// statistics have not yet been added to the lifetime totals.
    fn evaluate(&mut self, run: &Run, add_totals: bool, store: &mut Store) {
        let game = run.game();
        let level = game.level();
        let is_cleared =
            game.levels_cleared() > game.stage() && game.failure().is_none() && !level.is_empty();
        let totals = *game.level_totals();
        let has_guardian = level.guardian.is_some();
        if add_totals {
            store.change_logbook(move |logbook| {
                logbook.lifetime.add(&totals, is_cleared, has_guardian)
            });
        }
        let state = EndState {
            game,
            mode: run.setup().mode,
            counts: game.level_counts(),
            logbook: store.logbook(),
            is_cleared,
        };
        let is_new = |achievement: &&Achievement| {
            !state.logbook.achievements.contains_key(achievement.id)
                && (achievement.is_earned)(&state)
        };
        let earned: Vec<_> = ACHIEVEMENTS.iter().filter(is_new).collect();
        for achievement in earned {
            store.change_logbook(|logbook| {
                logbook.achievements.entry(achievement.id.into()).or_insert(clock::today());
            });
            self.unannounced.push(achievement);
        }
    }

    /// Returns one notice for all the achievements earned since the last call.
    pub fn take_announcement(&mut self) -> Option<Notice> {
        let earned = std::mem::take(&mut self.unannounced);
        let notice = match &earned[..] {
            [] => return None,
            [one] => tr!("Achievement: {0}. {1}.", tr(one.name), tr(one.description)),
            many => {
                let names: Vec<_> = many.iter().map(|achievement| tr(achievement.name)).collect();
                tr!("Achievements: {0}.", names.join(", "))
            }
        };
        let is_unlocked = |entry: &&CatalogueEntry| match &entry.requirement {
            Some(UnlockRequirement::Achievement(id)) => {
                earned.iter().any(|achievement| achievement.id == id)
            }
            _ => false,
        };
        let unlocked: Vec<_> =
            CATALOGUE.entries().filter(is_unlocked).map(|entry| tr(&entry.upgrade.name)).collect();
        let text = if unlocked.is_empty() {
            notice
        } else {
            tr!("{0} Voyage now offers {1}.", notice, unlocked.join(", "))
        };
        Some(Notice::Achievement { text, icon: earned[0].icon })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unlocking_achievement_exists_and_its_notice_names_the_upgrade() {
        for entry in CATALOGUE.entries() {
            let Some(UnlockRequirement::Achievement(id)) = &entry.requirement else { continue };
            let achievement = ACHIEVEMENTS.iter().find(|achievement| achievement.id == id).unwrap();
            let mut tracker = AchievementTracker { unannounced: vec![achievement] };
            let Some(Notice::Achievement { text: notice, .. }) = tracker.take_announcement() else {
                panic!("{id} is not announced")
            };
            assert!(
                notice.ends_with(&format!("Voyage now offers {}.", entry.upgrade.name)),
                "{notice}"
            );
        }
    }
}
