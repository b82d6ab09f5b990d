//! Beginning and ending voyages, and what they open.

use super::{NewGame, Session};
use crate::game::units::clock;
use crate::game::{Terms, Upgrade};
use crate::language::tr;
use crate::platform::clock::Date;
use crate::platform::game_seed;
use crate::replay::Shared;
use crate::store::LoggedVoyage;
use crate::voyage::{CATALOGUE, Choices, Standing};

/// What the end of a voyage has brought.
pub struct Landfall {
    pub opened: Vec<&'static Upgrade>,
    /// Which voyage it was.
    pub heading: String,
    /// To paste for a friend. A voyage that was ended before its first serve has none.
    pub result: Option<String>,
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
    pub fn voyage_like(&mut self, terms: &Terms, moves: bool) -> NewGame {
        if terms.is_daily {
            let today = Date::today_utc();
            return NewGame::voyage(today.0, &Choices::daily(today));
        }
        let standing = if terms.is_shared { Standing::ALL_OPEN } else { self.standing() };
        NewGame::voyage(game_seed(), &Choices { terms: terms.clone(), standing, moves })
    }

    /// Ends the voyage on the field. Its score goes under the last name used, so that the next is one key away.
    pub fn end_voyage(&mut self) -> Landfall {
        let before = Vec::from_iter(self.standing().open().map(|upgrade| &upgrade.id));
        self.end_game_unasked();
        let opened =
            self.standing().open().filter(|upgrade| !before.contains(&&upgrade.id)).collect();
        let voyage = self.live().and_then(|live| LoggedVoyage::of(live.run(), Date::today()));
        let terms = self.game().voyage().map(|voyage| &voyage.charter().terms);
        Landfall {
            opened,
            heading: terms.map(|terms| self.heading(terms, self.setup().seed)).unwrap_or_default(),
            result: voyage.map(|voyage| self.result_with_code(&voyage)),
        }
    }

    fn heading(&self, terms: &Terms, seed: u64) -> String {
        let logbook = self.store.logbook();
        let date = Date(seed);
        match *terms {
            Terms { is_daily: true, .. } if logbook.has_played_daily(date) => {
                tr!("Voyage of {0}, day {1} in a row", date.localized(), logbook.streak(date))
            }
            Terms { is_daily: true, .. } => tr!("Voyage of {0}", date.localized()),
            Terms { is_shared: true, .. } => tr!("Voyage from seed {0}", seed),
            Terms { tier, .. } => tr!("Voyage at tier {0}", u32::from(tier) + 1),
        }
    }

    pub fn result_text(&self, voyage: &LoggedVoyage) -> String {
        let heading = self.heading(&voyage.terms, voyage.seed);
        let squares = CATALOGUE.stages().enumerate().map(|(stage, place)| {
            if stage < voyage.levels as usize {
                ['🟦', '🟧', '🟩', '🟪'][place]
            } else {
                '⬛'
            }
        });
        let outcome = if voyage.won {
            tr("Won").into()
        } else {
            tr!("{0} of {1}", voyage.levels, CATALOGUE.stages().count())
        };
        format!(
            "Carom: {heading}\n{}\n{}",
            String::from_iter(squares),
            tr!("{0} in {1}, {2} {2:point|points}", outcome, clock(voyage.steps), voyage.score),
        )
    }

    /// The result of the voyage on the field, with its code unless it is a Daily, which everyone has.
    fn result_with_code(&self, voyage: &LoggedVoyage) -> String {
        let result = self.result_text(voyage);
        let code = self.voyage_code().filter(|_| !voyage.terms.is_daily);
        match code.and_then(|code| Shared::Voyage(code).to_text().ok()) {
            Some(code) => format!("{result}\n{code}"),
            None => result,
        }
    }
}
