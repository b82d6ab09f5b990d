//! Beginning and ending voyages, and what they open.

use super::{NewGame, Session};
use crate::game::units::clock;
use crate::game::{Phase, Terms, Upgrade};
use crate::language::tr;
use crate::platform::clock::Date;
use crate::platform::game_seed;
use crate::replay::{Run, Shared};
use crate::store::LoggedVoyage;
use crate::voyage::{CATALOGUE, Choices, Standing};

/// What the end of a voyage has brought.
pub struct Landfall {
    pub opened: Vec<&'static Upgrade>,
    /// Which voyage it was.
    pub heading: String,
    /// To paste for a friend.
    pub result: String,
}

impl Session {
    /// What the player has done, whatever the settings open.
    fn earned_standing(&mut self) -> Standing {
        let stars = self.campaign().stars_won() as u32;
        Standing { voyages: self.store.logbook().voyages, tiers: self.store.logbook().tiers, stars }
    }

    pub fn standing(&mut self) -> Standing {
        if self.settings().unlock_all { Standing::ALL_OPEN } else { self.earned_standing() }
    }

    /// The paddle and tier of the last voyage that the player chose them for, if they are still open.
    pub fn usual_terms(&mut self) -> Terms {
        let open = Vec::from_iter(self.standing().open().map(|upgrade| &upgrade.id));
        let is_open = |terms: &&Terms| {
            open.contains(&&terms.paddle)
                && CATALOGUE
                    .tiers
                    .get(usize::from(terms.tier))
                    .is_some_and(|tier| open.contains(&&tier.id))
        };
        let last = self
            .store
            .logbook()
            .history
            .iter()
            .map(|voyage| &voyage.terms)
            .find(|terms| !terms.is_shared);
        last.filter(is_open)
            .cloned()
            .unwrap_or(Terms { is_shared: false, ..Choices::shared(true).terms })
    }

    /// Today's if these terms are a daily's, and else one from a new seed.
    pub fn voyage_like(&mut self, terms: &Terms) -> NewGame {
        if terms.is_daily {
            return NewGame::voyage(Date::today().0, &Choices::daily(Date::today()));
        }
        let standing = if terms.is_shared { Standing::ALL_OPEN } else { self.standing() };
        NewGame::voyage(
            game_seed(),
            &Choices { terms: terms.clone(), standing, moves: self.settings().moves },
        )
    }

    /// Ends the voyage on the field. Its score goes under the last name used, so that the next is one key away.
    pub fn end_voyage(&mut self) -> Landfall {
        let before = Vec::from_iter(self.standing().open().map(|upgrade| &upgrade.id));
        self.end_game_unasked();
        let opened =
            self.standing().open().filter(|upgrade| !before.contains(&&upgrade.id)).collect();
        let voyage = self.live().and_then(|live| logged(live.run(), 0));
        let (heading, result) = voyage
            .map(|voyage| (self.heading(&voyage), self.result_text(&voyage)))
            .unwrap_or_default();
        Landfall { opened, heading, result }
    }

    fn heading(&self, voyage: &LoggedVoyage) -> String {
        match voyage.terms {
            Terms { is_daily: true, .. } => tr!(
                "Voyage of {0}, day {1} in a row",
                Date(voyage.seed).shown(),
                self.store.logbook().streak(Date(voyage.seed))
            ),
            Terms { is_shared: true, .. } => tr!("Voyage from seed {0}", voyage.seed),
            Terms { tier, .. } => tr!("Voyage at tier {0}", u32::from(tier) + 1),
        }
    }

    pub fn result_text(&self, voyage: &LoggedVoyage) -> String {
        let heading = self.heading(voyage);
        let squares = CATALOGUE.stages().enumerate().map(|(stage, place)| {
            if stage < voyage.levels as usize {
                ['🟦', '🟧', '🟩', '🟪'][place]
            } else {
                '⬛'
            }
        });
        // Everyone has the daily one already.
        let code = Shared::Voyage(voyage.seed).to_text().ok().filter(|_| !voyage.terms.is_daily);
        let outcome = if voyage.won {
            tr("Won").into()
        } else {
            tr!("{0} of {1}", voyage.levels, CATALOGUE.stages().count())
        };
        format!(
            "Carom: {heading}\n{}\n{}{}",
            String::from_iter(squares),
            tr!("{0} in {1}, {2} {2:point|points}", outcome, clock(voyage.steps), voyage.score),
            code.map(|code| format!("\n{code}")).unwrap_or_default()
        )
    }
}

/// `None` if it is no voyage.
pub(super) fn logged(run: &Run, id: u64) -> Option<LoggedVoyage> {
    let (game, voyage) = (run.game(), run.game().voyage()?);
    Some(LoggedVoyage {
        id,
        date: Date::today(),
        seed: run.setup().seed,
        terms: voyage.charter().terms.clone(),
        won: game.phase() == Phase::Won,
        levels: game.levels_cleared() as u32,
        steps: game.steps(),
        score: game.score(),
        upgrades: voyage.picks().map(|upgrade| upgrade.id.clone()).collect(),
    })
}
