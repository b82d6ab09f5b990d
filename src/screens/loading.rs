//! The screen that waits for a saved game to load.

use macroquad::math::vec2;

use super::{Background, Next, Screen, ScreenId};
use crate::draw::centred;
use crate::game::Phase;
use crate::language::tr;
use crate::session::{ContinueState, LoadingSave, Session};
use crate::store::SaveInfo;
use crate::ui::Ui;

/// The progress bar appears only after this delay, so that a quick load does not flash it.
const PROGRESS_DELAY_SECONDS: f32 = 0.25;

pub struct LoadingScreen {
    continuing: LoadingSave,
    waited_seconds: f32,
}

impl LoadingScreen {
    pub fn new(save: &SaveInfo, session: &Session) -> LoadingScreen {
        LoadingScreen { continuing: session.begin_loading_save(save), waited_seconds: 0.0 }
    }
}

impl Screen for LoadingScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn is_working(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        self.waited_seconds += ui.seconds;
        match session.poll_loading_save(&mut self.continuing) {
            ContinueState::Ready if !needs_pause(session) => {
                Next::back_to_title_then(ScreenId::Play)
            }
            ContinueState::Ready => {
                let mut screens = vec![ScreenId::ResumedPlay, ScreenId::Pause];
                if session.has_two_human_players() {
                    screens.push(ScreenId::Join(None));
                }
                Next::BackToTitleThen(screens)
            }
            ContinueState::Failed => Next::BACK,
            ContinueState::Loading(_) if self.waited_seconds < PROGRESS_DELAY_SECONDS => Next::Stay,
            ContinueState::Loading(fraction_done) => {
                let area = centred(ui.canvas.page().center(), vec2(360.0, 6.0));
                ui.progress_bar(fraction_done, area);
                Next::back_if(ui.heading(tr("Loading your game"), area.offset(vec2(0.0, -70.0))))
            }
        }
    }
}

/// Returns whether a loaded game should start paused. Two cases need no pause: a finished game, and
/// a game that waits at an upgrade choice, where no time passes. Two players get the pause at an
/// upgrade choice too, because they must first choose their controls.
fn needs_pause(session: &Session) -> bool {
    let is_finished = session.live().is_some_and(|live| live.is_finished());
    !is_finished && (session.game().phase() != Phase::Choosing || session.has_two_human_players())
}
