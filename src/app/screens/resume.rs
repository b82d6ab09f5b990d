//! Continuing a saved game, by playing its records forward without drawing them.

use std::time::{Duration, Instant};

use macroquad::math::vec2;

use super::{Next, Screen, pause, play};
use crate::app::Context;
use crate::app::scenery::Scenery;
use crate::app::session::Session;
use crate::app::stage::Show;
use crate::draw::centred;
use crate::file::Fault;
use crate::replay::Playback;
use crate::store::Save;

/// How long one frame may work, so that a long record can be watched and left.
const SLICE: Duration = Duration::from_millis(100);

pub struct Resume {
    playbacks: Result<Vec<Playback>, Fault>,
    turn: usize,
}

impl Resume {
    pub fn new(save: &Save) -> Resume {
        Resume {
            playbacks: save
                .records()
                .map(|records| records.into_iter().map(Playback::new).collect()),
            turn: save.turn,
        }
    }

    /// Works for a while, and returns the session once it is whole.
    fn work(&mut self) -> Result<Option<Session>, Fault> {
        let playbacks = self.playbacks.as_mut().map_err(|fault| fault.clone())?;
        let start = Instant::now();
        while let Some(playback) = playbacks.iter_mut().find(|playback| !playback.is_at_end()) {
            playback.step()?;
            if start.elapsed() > SLICE {
                return Ok(None);
            }
        }
        let runs = playbacks
            .drain(..)
            .map(|playback| playback.finish().map(crate::replay::Run::resumed))
            .collect::<Result<_, _>>()?;
        Ok(Some(Session::resumed(runs, self.turn)))
    }
}

impl Screen for Resume {
    fn scenery(&self) -> Scenery {
        Scenery::Sky(None)
    }

    fn is_busy(&self) -> bool {
        true
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        match self.work() {
            Ok(Some(session)) => {
                cx.show(Show::Session(session));
                Next::FromTitle(vec![
                    Box::new(play::Play::default()),
                    Box::new(pause::Pause::new(cx)),
                ])
            }
            Ok(None) => {
                let playbacks = self.playbacks.iter().flatten();
                let (done, all) = playbacks.fold((0, 0), |(done, all), playback| {
                    (done + playback.game().steps(), all + playback.record().steps())
                });
                let area = centred(cx.canvas.page().center(), vec2(360.0, 6.0));
                cx.meter(done as f32 / all as f32, area);
                Next::pop_if(cx.heading("Finding your place", area.offset(vec2(0.0, -70.0))))
            }
            Err(fault) => {
                cx.store.keep_aside::<Save>(fault);
                Next::Pop
            }
        }
    }
}
