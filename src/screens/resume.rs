//! Waiting for a saved game to load.

use macroquad::math::vec2;

use super::{Background, Next, Screen, ScreenId};
use crate::draw::centred;
use crate::game::Phase;
use crate::language::tr;
use crate::session::{ContinueState, Continuing, Session};
use crate::store::SaveInfo;
use crate::ui::Ui;

/// A save that loads within this many seconds shows no progress.
const PATIENCE: f32 = 0.25;

pub struct Resume {
    continuing: Continuing,
    waited: f32,
}

impl Resume {
    pub fn new(save: &SaveInfo, session: &Session) -> Resume {
        Resume { continuing: session.begin_continuing(save), waited: 0.0 }
    }
}

impl Screen for Resume {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn is_working(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        self.waited += ui.seconds;
        match session.poll_continuing(&mut self.continuing) {
            ContinueState::Ready if !needs_pause(session) => Next::from_title(ScreenId::Play),
            ContinueState::Ready => {
                let mut screens = vec![ScreenId::ResumedPlay, ScreenId::Pause];
                if session.is_pair() {
                    screens.push(ScreenId::Join(None));
                }
                Next::FromTitle(screens)
            }
            ContinueState::Failed => Next::BACK,
            ContinueState::Loading(_) if self.waited < PATIENCE => Next::Stay,
            ContinueState::Loading(part) => {
                let area = centred(ui.canvas.page().center(), vec2(360.0, 6.0));
                ui.meter(part, area);
                Next::back_if(ui.heading(tr("Finding your place"), area.offset(vec2(0.0, -70.0))))
            }
        }
    }
}

/// A finished game has nothing to resume. No time passes at an offer, but a pair must join first.
fn needs_pause(session: &Session) -> bool {
    let is_finished = session.live().is_some_and(|live| live.is_finished());
    !is_finished && (session.game().phase() != Phase::Choosing || session.is_pair())
}
