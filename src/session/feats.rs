//! Achievements, and the figures of all play. Both are reckoned when a level or a game ends.

use strum::VariantArray;

use crate::game::units::seconds;
use crate::game::{Event, EventCounts, Family, Game, Mode, Phase, Trick, Upgrade, Voyage};
use crate::language::{msg, tr};
use crate::platform::clock::Date;
use crate::replay::Run;
use crate::store::{Logbook, Store};

pub struct Feat {
    /// What stored files call it.
    pub id: &'static str,
    pub name: &'static str,
    pub line: &'static str,
    is_done: fn(&Moment) -> bool,
}

/// The end of a level, or of a game.
struct Moment<'a> {
    game: &'a Game,
    mode: Mode,
    counts: &'a EventCounts,
    logbook: &'a Logbook,
    is_cleared: bool,
}

#[derive(Default)]
pub struct Feats {
    news: Vec<&'static Feat>,
}

const fn feat(
    id: &'static str,
    name: &'static str,
    line: &'static str,
    is_done: fn(&Moment) -> bool,
) -> Feat {
    Feat { id, name, line, is_done }
}

pub const FEATS: [Feat; 30] = [
    feat("smashes", msg("Heavy hand"), msg("Smash 10 times in one level"), |m| {
        m.game.level_totals().smashes >= 10
    }),
    feat("swerves", msg("Snake charmer"), msg("Land 5 swerves in one level"), |m| {
        m.counts.tricks(Trick::Swerve) >= 5
    }),
    feat("strikes", msg("Lightning twice"), msg("Strike twice in one level"), |m| {
        m.counts.strikes >= 2
    }),
    feat(
        "bank_smash",
        msg("Off the cushion"),
        msg("Smash off a side wall, and into a brick"),
        |m| m.counts.tricks(Trick::BankSmash) > 0,
    ),
    feat("corner", msg("Dead on"), msg("Hit a brick on its very corner"), |m| {
        m.counts.tricks(Trick::Corner) > 0
    }),
    feat("above", msg("In the attic"), msg("Hit 20 bricks from above in one level"), |m| {
        m.counts.tricks(Trick::FromAbove) >= 20
    }),
    feat("combo", msg("Never empty"), msg("Reach a combo of 25"), |m| {
        m.game.pays_for_skill() && m.game.level_totals().best_combo >= 25
    }),
    feat("parry", msg("Not today"), msg("Bat a missile away with a smash"), |m| {
        m.counts.parries > 0
    }),
    feat("slain", msg("Pest control"), msg("Beat 6 enemies in one level"), |m| {
        m.counts.enemies_beaten >= 6
    }),
    feat("warps", msg("Here and there"), msg("Go through portals 8 times in one level"), |m| {
        m.counts.warps >= 8
    }),
    feat("rocks", msg("Landslide"), msg("Bring down 12 loose bricks in one level"), |m| {
        m.counts.rocks >= 12
    }),
    feat("blasts", msg("Short fuse"), msg("Set off 40 blasts in one level"), |m| {
        m.counts.blasts >= 40
    }),
    feat("half_par", msg("In a hurry"), msg("Clear a level in half its par time"), |m| {
        m.is_cleared && 2 * m.game.level_totals().play_steps <= m.game.par()
    }),
    feat("no_smash", msg("Light touch"), msg("Clear a level under par with no smash"), |m| {
        m.is_cleared
            && m.game.rules().moves.is_some()
            && m.game.level_totals().smashes == 0
            && m.game.level_totals().play_steps < m.game.par()
    }),
    feat("last_life", msg("By a thread"), msg("Beat a guardian on your last life"), |m| {
        m.beats_guardian() && m.game.lives() == 1
    }),
    feat(
        "untouched",
        msg("Untouched"),
        msg("Beat a guardian with no life lost and no hit taken"),
        |m| m.beats_guardian() && m.counts.hits_taken + m.game.level_totals().lives_lost == 0,
    ),
    feat("guardians", msg("Four in a row"), msg("Win the Guardians mode from its start"), |m| {
        m.wins(Mode::Guardians) && m.game.stages() == 4
    }),
    feat("round", msg("Time to spare"), msg("Win a bonus round with 10 seconds left"), |m| {
        m.is_cleared && m.game.level().is_bonus && m.game.clock() >= Some(seconds(10))
    }),
    feat("classic", msg("Class of 1976"), msg("Clear a wall in Classic"), |m| {
        m.is_cleared && m.mode == Mode::Classic
    }),
    feat("swarm", msg("Ten thousand"), msg("Have 10,000 balls at once"), |m| {
        m.game.level_totals().most_balls >= 10_000
    }),
    feat("endless", msg("No end in sight"), msg("Clear 15 levels in one game of Endless"), |m| {
        m.mode == Mode::Endless && m.game.levels_cleared() >= 15
    }),
    feat("bricks", msg("Demolition crew"), msg("Break 100,000 bricks in all"), |m| {
        m.logbook.lifetime.bricks >= 100_000
    }),
    feat("fusion", msg("Better together"), msg("Pick a fusion on a voyage"), |m| {
        m.picks(Upgrade::is_fusion) > 0
    }),
    feat("family", msg("One of the family"), msg("Pick 7 upgrades of one family"), |m| {
        Family::VARIANTS.iter().any(|&family| m.picks(|upgrade| upgrade.family == family) >= 7)
    }),
    feat("flock", msg("Full sky"), msg("Have 100 balls at once on a voyage"), |m| {
        m.mode == Mode::Voyage && m.game.level_totals().most_balls >= 100
    }),
    feat("voyage", msg("Landfall"), msg("Win a voyage"), |m| m.wins(Mode::Voyage)),
    feat("no_keel", msg("No lifeboat"), msg("Win a voyage with no upgrade of the Keel"), |m| {
        m.wins(Mode::Voyage) && m.picks(|upgrade| upgrade.family == Family::Keel) == 0
    }),
    feat("flawless", msg("Dry feet"), msg("Win a voyage with no life lost"), |m| {
        m.wins(Mode::Voyage) && m.game.run_totals().lives_lost == 0
    }),
    feat("hurricane", msg("Eye of the storm"), msg("Win a voyage in a hurricane"), |m| {
        m.wins(Mode::Voyage) && m.game.voyage().is_some_and(|voyage| voyage.copies("hurricane") > 0)
    }),
    feat("streak", msg("Creature of habit"), msg("Play the daily voyage 5 days in a row"), |m| {
        m.logbook.streak(Date::today_utc()) >= 5
    }),
];

impl Moment<'_> {
    fn beats_guardian(&self) -> bool {
        self.is_cleared && self.game.level().guardian.is_some()
    }

    fn wins(&self, mode: Mode) -> bool {
        self.mode == mode && self.game.phase() == Phase::Won
    }

    fn picks(&self, counts: impl Fn(&Upgrade) -> bool) -> usize {
        self.game
            .voyage()
            .into_iter()
            .flat_map(Voyage::picks)
            .filter(|upgrade| counts(upgrade))
            .count()
    }
}

impl Feats {
    /// Call after each step of `run`.
    pub fn observe(&mut self, run: &Run, store: &mut Store) {
        if run.game().events().contains(&Event::LevelCleared) {
            self.reckon(run, true, store);
        }
    }

    /// For a game that has ended.
    pub fn close(&mut self, run: &Run, store: &mut Store) {
        let is_counted =
            matches!(run.game().phase(), Phase::Cleared | Phase::Choosing | Phase::Won);
        self.reckon(run, !is_counted, store);
    }

    /// `adds` is whether the level's figures have yet to be added.
    fn reckon(&mut self, run: &Run, adds: bool, store: &mut Store) {
        let (game, level) = (run.game(), run.game().level());
        let is_cleared =
            game.levels_cleared() > game.stage() && game.failure().is_none() && !level.is_empty();
        let (totals, has_guardian) = (*game.level_totals(), level.guardian.is_some());
        if adds {
            store.change_logbook(move |logbook| {
                logbook.lifetime.add(&totals, is_cleared, has_guardian)
            });
        }
        let moment = Moment {
            game,
            mode: run.setup().mode,
            counts: game.level_counts(),
            logbook: store.logbook(),
            is_cleared,
        };
        let is_new = |feat: &&Feat| {
            !moment.logbook.achievements.contains_key(feat.id) && (feat.is_done)(&moment)
        };
        for feat in Vec::from_iter(FEATS.iter().filter(is_new)) {
            store.change_logbook(|logbook| {
                _ = logbook.achievements.entry(feat.id.into()).or_insert(Date::today())
            });
            self.news.push(feat);
        }
    }

    /// One notice for all that have been earned since the last.
    pub fn take_news(&mut self) -> Option<String> {
        match &std::mem::take(&mut self.news)[..] {
            [] => None,
            [one] => Some(tr!("Achievement: {0}. {1}.", tr(one.name), tr(one.line))),
            many => Some(tr!(
                "Achievements: {0}.",
                Vec::from_iter(many.iter().map(|feat| tr(feat.name))).join(", ")
            )),
        }
    }
}
