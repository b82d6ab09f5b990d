//! Starting and ending voyages, and what they unlock.

use super::{LibrarySet, NewGame, Profile, Session, game_seed};
use crate::date::Date;
use crate::game::units::format_time;
use crate::game::voyage::{
    CATALOGUE, UnlockRequirement, Unlocks, Upgrade, VoyageOptions, VoyageSetup,
};
use crate::language::tr;
use crate::replay::{RunFlags, Shared};
use crate::store::{LoggedVoyage, clock};

/// The outcome of a voyage, for its summary screen.
pub struct VoyageOutcome {
    /// The upgrades that this voyage unlocked.
    pub unlocked: Vec<&'static Upgrade>,
    /// The experience that this voyage earned.
    pub experience: u32,
    /// The next upgrade that experience unlocks, and how much more it needs.
    pub next_unlock: Option<(&'static Upgrade, u32)>,
    /// A title that identifies the voyage.
    pub heading: String,
    /// The result as text to share. `None` if the voyage ended before its first serve.
    pub result: Option<String>,
}

impl Profile {
    /// Returns what the player has unlocked by playing, ignoring the `unlock_all` setting.
    fn earned_unlocks(&mut self) -> Unlocks {
        let stars = LibrarySet::campaign(self).stars_won() as u32;
        let logbook = self.store.logbook();
        Unlocks::new(logbook.tiers, |_, requirement| match requirement {
            UnlockRequirement::Voyages(count) => logbook.voyages >= *count,
            UnlockRequirement::Stars(count) => stars >= *count,
            UnlockRequirement::Experience(points) => logbook.experience >= *points,
            UnlockRequirement::Achievement(id) => logbook.achievements.contains_key(id),
        })
    }

    pub fn unlocks(&mut self) -> Unlocks {
        if self.settings().unlock_all { Unlocks::ALL } else { self.earned_unlocks() }
    }

    /// Returns the paddle and tier that the player last chose, if they are still unlocked, and
    /// otherwise the defaults.
    pub fn default_voyage_options(&mut self) -> VoyageOptions {
        let unlocked_ids: Vec<_> = self.unlocks().unlocked().map(|upgrade| &upgrade.id).collect();
        let is_unlocked = |options: &&VoyageOptions| {
            let tier = CATALOGUE.tiers.get(usize::from(options.tier));
            unlocked_ids.contains(&&options.paddle)
                && tier.is_some_and(|tier| unlocked_ids.contains(&&tier.id))
        };
        let history = &self.store.logbook().history;
        let mut past_options = history.iter().map(|voyage| &voyage.options);
        let last_chosen = past_options.find(|options| !options.is_shared);
        let defaults = VoyageOptions { is_shared: false, ..VoyageSetup::shared(true).options };
        last_chosen.filter(is_unlocked).cloned().unwrap_or(defaults)
    }

    /// Returns a voyage with these options and a new seed. If they are the options of a Daily,
    /// returns today's Daily instead.
    pub fn new_voyage(&mut self, options: &VoyageOptions, moves: bool) -> NewGame {
        if options.is_daily {
            let today = clock::today_utc();
            return NewGame::voyage(today.0, &VoyageSetup::daily(today));
        }
        let unlocks = if options.is_shared { Unlocks::ALL } else { self.unlocks() };
        NewGame::voyage(game_seed(), &VoyageSetup { options: options.clone(), unlocks, moves })
    }

    /// Returns a voyage's title, followed by its flags if it was rewound or assisted.
    fn heading(&self, options: &VoyageOptions, seed: u64, flags: RunFlags) -> String {
        let title = self.title(options, seed);
        match flags.names().join(", ") {
            names if names.is_empty() => title,
            names => format!("{title} ({names})"),
        }
    }

    fn title(&self, options: &VoyageOptions, seed: u64) -> String {
        let logbook = self.store.logbook();
        let date = Date(seed);
        match *options {
            VoyageOptions { is_daily: true, .. } if logbook.has_played_daily(date) => {
                tr!("Voyage of {0}, day {1} in a row", date.localized(), logbook.streak(date))
            }
            VoyageOptions { is_daily: true, .. } => tr!("Voyage of {0}", date.localized()),
            VoyageOptions { is_shared: true, .. } => tr!("Voyage from seed {0}", seed),
            VoyageOptions { tier, .. } => {
                let tier = CATALOGUE.tiers.get(usize::from(tier));
                tr!("Voyage at tier {0}", tier.map_or("", |tier| tr(&tier.name)))
            }
        }
    }

    /// Returns a voyage's result as three lines to share: the heading, a square for each stage, and
    /// the outcome. A cleared stage has its chapter's colour, and the others are black.
    pub fn result_text(&self, voyage: &LoggedVoyage) -> String {
        let heading = self.heading(&voyage.options, voyage.seed, voyage.flags);
        let squares = CATALOGUE.stages().enumerate().map(|(stage, chapter)| {
            if stage < voyage.levels as usize {
                ['🟦', '🟧', '🟩', '🟪'][chapter]
            } else {
                '⬛'
            }
        });
        let outcome = if voyage.won {
            tr("Won").into()
        } else {
            tr!("{0} of {1}", voyage.levels, CATALOGUE.stages().count())
        };
        let squares = String::from_iter(squares);
        let time = format_time(voyage.steps);
        let summary = tr!("{0} in {1}, {2} {2:point|points}", outcome, time, voyage.score);
        format!("Carom: {heading}\n{squares}\n{summary}")
    }
}

impl Session {
    /// Ends the voyage on the field. Its score is entered under the last name used, so that the
    /// player can start the next voyage with one key press.
    pub fn end_voyage(&mut self) -> VoyageOutcome {
        let unlocked_before: Vec<_> =
            self.profile.unlocks().unlocked().map(|upgrade| &upgrade.id).collect();
        self.end_game_with_suggested_names();
        let unlocks = self.profile.unlocks();
        let newly_unlocked =
            unlocks.unlocked().filter(|upgrade| !unlocked_before.contains(&&upgrade.id)).collect();
        let voyage = self.live().and_then(|live| LoggedVoyage::of(live.run(), clock::today()));
        let experience = self.profile.store.logbook().experience;
        let next_unlock = self.profile.unlocks().next_by_experience();
        let options = self.game().voyage().map(|voyage| &voyage.config().options);
        let flags = voyage.as_ref().map(|voyage| voyage.flags).unwrap_or_default();
        VoyageOutcome {
            unlocked: newly_unlocked,
            experience: voyage.as_ref().map_or(0, LoggedVoyage::experience),
            next_unlock: next_unlock
                .map(|(upgrade, needed)| (upgrade, needed.saturating_sub(experience))),
            heading: options
                .map(|options| self.profile.heading(options, self.setup().seed, flags))
                .unwrap_or_default(),
            result: voyage.map(|voyage| self.result_with_code(&voyage)),
        }
    }

    /// Returns the result text, followed by the voyage's share code. A daily voyage needs no code,
    /// because everyone has it.
    fn result_with_code(&self, voyage: &LoggedVoyage) -> String {
        let result = self.profile.result_text(voyage);
        let code = self.voyage_code().filter(|_| !voyage.options.is_daily);
        match code.and_then(|code| Shared::Voyage(code).to_text().ok()) {
            Some(code) => format!("{result}\n{code}"),
            None => result,
        }
    }
}
