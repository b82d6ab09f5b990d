//! The end of a game: whose scores make the table, and under what names.

use super::live::Keeping;
use super::{Session, Source, Tempo};
use crate::game::Phase;
use crate::level::{Level, printable};
use crate::platform::clock::Date;
use crate::replay::{Name, Run};
use crate::store::{GameResult, LoggedVoyage, Score, Scores, recorded_name};

/// A score that makes the table, and waits for a name.
#[derive(Clone, Debug, PartialEq)]
pub struct NameRequest {
    /// Which of the game's runs it is.
    pub player: usize,
    /// On the table, from 0.
    pub place: usize,
    /// As it would be stored.
    pub suggestion: String,
}

/// What an ending tells of.
pub struct Epilogue {
    /// Those that have an `ending`. There is at least one.
    pub levels: Vec<Level>,
    /// Of the campaign: how many the player has, and how many there are.
    pub stars: Option<(usize, usize)>,
}

impl Session {
    /// If the game has just been won, on a level that has an ending.
    pub fn epilogue(&mut self) -> Option<Epilogue> {
        let last = self.game().level().clone();
        let is_practice = self.live().is_none_or(|live| matches!(live.keeping, Keeping::Practice));
        if self.game().phase() != Phase::Won || last.ending.is_empty() || is_practice {
            return None;
        }
        let campaign = self.campaign();
        if campaign.set.levels.last() != Some(&last) {
            return Some(Epilogue { levels: vec![last], stars: None });
        }
        let stars = Some((campaign.stars_won(), 3 * campaign.stars.len()));
        let mut levels = campaign.set.levels;
        levels.retain(|level| !level.ending.is_empty());
        Some(Epilogue { levels, stars })
    }

    /// Stops the game for good. Its save stays until every score that makes the table is on disk.
    pub fn end_game(&mut self) {
        (self.tempo, self.lens) = (Tempo::Paused, false);
        self.save();
        // The place on the table must allow for scores that another copy of the game has entered.
        self.store.refresh();
        self.settle_if_all_named();
    }

    /// The next score to be named, after [`end_game`](Self::end_game).
    pub fn name_request(&self) -> Option<NameRequest> {
        let live =
            self.live().filter(|live| live.ticket().is_some() && !self.game().is_versus())?;
        let scores = self.store.scores();
        // The best goes first, so that each place is the one that it keeps.
        let mut runs = Vec::from_iter(live.runs().iter().enumerate());
        runs.sort_by_key(|(_, run)| std::cmp::Reverse(run.game().score()));
        runs.into_iter().find_map(|(player, run)| {
            // It may have been entered before a quit.
            let is_entered = entry_of(run, player, scores).is_some();
            let place = scores.place(run.setup(), run.game().score()).filter(|_| !is_entered)?;
            let is_alone = live.runs().len() == 1 && !self.is_pair();
            let suggestion = if is_alone {
                self.settings().name.clone()
            } else {
                recorded_name(run, player, live.runs().len())
            };
            Some(NameRequest { player, place, suggestion })
        })
    }

    /// Answers the [`name_request`](Self::name_request), and returns the id of the score's replay.
    pub fn enter_score(&mut self, name: &str) -> Option<u64> {
        let player = self.name_request()?.player;
        let is_pair = self.is_pair();
        let Source::Live(live) = &mut self.source else { return None };
        let name =
            Some(printable(name)).filter(|name| !name.is_empty()).unwrap_or(Name::PLAYER.into());
        if live.runs().len() == 1 && !is_pair {
            self.store.change_settings(|settings| settings.name.clone_from(&name));
        }
        live.credit(player, &name, &mut self.store);
        let run = &live.runs()[player];
        let score = Score::of(run, player, name, Date::today());
        let replay = score.replay;
        self.store.add_score(score, run.trimmed_record());
        self.settle_if_all_named();
        Some(replay)
    }

    /// Ends the game, and enters its scores under the names that would have been suggested.
    pub(super) fn end_game_unasked(&mut self) {
        self.end_game();
        while let Some(request) = self.name_request() {
            self.enter_score(&request.suggestion);
        }
    }

    fn settle_if_all_named(&mut self) {
        if self.name_request().is_none()
            && let Source::Live(live) = &mut self.source
        {
            if let Some(ticket) = live.ticket() {
                let entered = live.runs().iter().enumerate().filter_map(|(player, run)| {
                    Some((
                        entry_of(run, player, self.store.scores())?.clone(),
                        run.trimmed_record(),
                    ))
                });
                let result = GameResult {
                    scores: entered.collect(),
                    voyage: LoggedVoyage::of(live.run(), Date::today()),
                };
                self.store.end_game(ticket, result);
                live.close_feats(&mut self.store);
            }
            live.keeping = Keeping::Ended;
        }
    }
}

fn entry_of<'a>(run: &Run, player: usize, scores: &'a Scores) -> Option<&'a Score> {
    scores.with_replay(Score::replay_id(run, player))
}
