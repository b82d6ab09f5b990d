//! The end of a game: which scores qualify for the table, and under what names.

use super::live::SavePolicy;
use super::{LibrarySet, Session, Source, TimeFlow};
use crate::game::Phase;
use crate::level::{Level, printable};
use crate::replay::{Name, Run};
use crate::store::{GameResult, LoggedVoyage, Score, Scores, clock, recorded_name};

/// The most stars that one level can earn.
const STARS_PER_LEVEL: usize = 3;

/// A score that qualifies for the table and still needs a name.
#[derive(Clone, Debug, PartialEq)]
pub struct NameRequest {
    /// The index of the player's run.
    pub player: usize,
    /// The position on the table, from 0.
    pub place: usize,
    /// The suggested name, in its stored and untranslated form.
    pub suggestion: String,
}

/// The contents of the ending screen.
pub struct Epilogue {
    /// The levels that have an `ending` text. There is at least one.
    pub levels: Vec<Level>,
    /// The stars won and the stars available, if the game was the campaign.
    pub stars: Option<(usize, usize)>,
}

impl Session {
    /// Returns the epilogue if the game has just been won on a level that has an ending.
    pub fn epilogue(&mut self) -> Option<Epilogue> {
        let live = self.live()?;
        let is_practice = matches!(live.save_policy, SavePolicy::Practice);
        let last = self.game().level().clone();
        if self.game().phase() != Phase::Won || last.ending.is_empty() || is_practice {
            return None;
        }
        let campaign = LibrarySet::campaign(&mut self.profile);
        if campaign.set.levels.last() != Some(&last) {
            return Some(Epilogue { levels: vec![last], stars: None });
        }
        let stars = Some((campaign.stars_won(), STARS_PER_LEVEL * campaign.stars.len()));
        let mut levels = campaign.set.levels;
        levels.retain(|level| !level.ending.is_empty());
        Some(Epilogue { levels, stars })
    }

    /// Ends the game. Its save is kept until every qualifying score is on disk.
    pub fn end_game(&mut self) {
        self.time_flow = TimeFlow::Paused;
        self.lens = false;
        self.save();
        // Reload the scores, because another instance of the game may have entered some that change
        // this score's position.
        self.profile.store.refresh();
        self.finish_if_all_named();
    }

    /// Returns the next score that needs a name, after [`end_game`](Self::end_game).
    pub fn name_request(&self) -> Option<NameRequest> {
        let live = self.live()?;
        let earns_scores = live.ticket().is_some() && self.setup().mode.traits().is_ranked;
        if !earns_scores {
            return None;
        }
        let scores = self.profile.store.scores();
        // Enter the highest score first, so that a later one does not change the position shown.
        let mut runs: Vec<_> = live.runs().iter().enumerate().collect();
        runs.sort_by_key(|(_, run)| std::cmp::Reverse(run.game().score()));
        runs.into_iter().find_map(|(player, run)| {
            // The score may have been entered before the player last quit.
            if score_entry_of(run, player, scores).is_some() {
                return None;
            }
            let place = scores.place(run.setup(), run.game().score())?;
            let is_alone = live.runs().len() == 1 && !self.has_two_human_players();
            let suggestion = if is_alone {
                self.settings().name.clone()
            } else {
                recorded_name(run, player, live.runs().len())
            };
            Some(NameRequest { player, place, suggestion })
        })
    }

    /// Enters the score of the current [`name_request`](Self::name_request) under `name`. Returns
    /// the id of the score's replay.
    pub fn enter_score(&mut self, name: &str) -> Option<u64> {
        let player = self.name_request()?.player;
        let has_two_human_players = self.has_two_human_players();
        let Source::Live(live) = &mut self.source else { return None };
        let mut name = printable(name);
        if name.is_empty() {
            name = Name::PLAYER.into();
        }
        if live.runs().len() == 1 && !has_two_human_players {
            self.profile.store.change_settings(|settings| settings.name.clone_from(&name));
        }
        live.set_player_name(player, &name, &mut self.profile.store);
        let run = &live.runs()[player];
        let score = Score::of(run, player, name, clock::today());
        let replay = score.replay;
        self.profile.store.add_score(score, run.trimmed_record());
        self.finish_if_all_named();
        Some(replay)
    }

    /// Ends the game, and enters its scores under the names that would have been suggested.
    pub(super) fn end_game_with_suggested_names(&mut self) {
        self.end_game();
        while let Some(request) = self.name_request() {
            self.enter_score(&request.suggestion);
        }
    }

    /// Stores the game's result and removes its save, once no score still needs a name.
    fn finish_if_all_named(&mut self) {
        if self.name_request().is_none()
            && let Source::Live(live) = &mut self.source
        {
            if let Some(ticket) = live.ticket() {
                let entered = live.runs().iter().enumerate().filter_map(|(player, run)| {
                    let score = score_entry_of(run, player, self.profile.store.scores())?;
                    Some((score.clone(), run.trimmed_record()))
                });
                let result = GameResult {
                    scores: entered.collect(),
                    voyage: LoggedVoyage::of(live.run(), clock::today()),
                };
                self.profile.store.end_game(ticket, result);
                live.evaluate_final_achievements(&mut self.profile.store);
            }
            live.save_policy = SavePolicy::Ended;
        }
    }
}

/// Returns the run's entry on the score tables, if it has been entered.
fn score_entry_of<'a>(run: &Run, player: usize, scores: &'a Scores) -> Option<&'a Score> {
    scores.find_by_replay_id(Score::replay_id(run, player))
}
