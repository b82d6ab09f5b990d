//! The end of a game: whose scores make the table, and under what names.

use super::live::Keeping;
use super::voyages::logged;
use super::{LiveGame, Session, Source, Tempo};
use crate::game::Phase;
use crate::level::{Level, printable};
use crate::platform::clock::Date;
use crate::platform::jobs::finish;
use crate::replay::{Name, Run};
use crate::store::{SaveInfo, Score, Scores};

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
            let suggestion = match live.runs().len() {
                1 if self.is_pair() => {
                    let person = |seat| run.setup().people.get(seat).cloned().unwrap_or_default();
                    Name::of_pair([0, 1].map(|seat| person(seat).stored_name(seat)))
                }
                1 => self.settings().name.clone(),
                _ => Name::numbered(player),
            };
            Some(NameRequest { player, place, suggestion })
        })
    }

    /// Answers the [`name_request`](Self::name_request), and returns the id of the score's replay.
    pub fn enter_score(&mut self, name: &str) -> Option<u64> {
        let player = self.name_request()?.player;
        let Source::Live(live) = &self.source else { return None };
        let name =
            Some(printable(name)).filter(|name| !name.is_empty()).unwrap_or(Name::PLAYER.into());
        if live.runs().len() == 1 && !self.is_pair() {
            self.store.change_settings(|settings| settings.name.clone_from(&name));
        }
        let run = &live.runs()[player];
        let replay = replay_id(run, player);
        let score = Score {
            name,
            score: run.game().score(),
            first_level: Some(run.setup().first_level + 1),
            level: run.setup().level_number(run.game()) as u32,
            date: Date::today(),
            marks: run.marks(),
            replay,
        };
        self.store.add_score(score, run.trimmed_record());
        self.settle_if_all_named();
        Some(replay)
    }

    /// Ends a saved game that is over.
    pub(super) fn enter_waiting_scores(&mut self, save: &SaveInfo) {
        match finish(self.store.saves().load(save)) {
            Ok((game, save)) => self.show(Source::Live(LiveGame::continued(game, save))),
            Err(error) => return self.store.reject_save(error),
        }
        self.end_game_unasked();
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
                let entered = entered.collect();
                self.store.end_game(ticket, entered, logged(live.run(), replay_id(live.run(), 0)));
                live.close_feats(&mut self.store);
            }
            live.keeping = Keeping::Ended;
        }
    }
}

fn entry_of<'a>(run: &Run, player: usize, scores: &'a Scores) -> Option<&'a Score> {
    scores.with_replay(replay_id(run, player))
}

fn replay_id(run: &Run, player: usize) -> u64 {
    run.game().hash() ^ player as u64
}
