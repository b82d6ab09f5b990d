//! Asking before a new game takes the place of the saved one of its mode and set.

use super::{Background, Next, Screen, play, resume, saves};
use crate::language::tr;
use crate::session::{NewGame, Session};
use crate::store::SaveInfo;
use crate::ui::{Answer, Question, Ui};

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    Practise,
    Replace,
}

pub struct Replace {
    game: NewGame,
    save: SaveInfo,
    question: Question<Choice>,
}

impl Replace {
    pub fn new(game: NewGame, save: SaveInfo, session: &Session) -> Replace {
        let note = format!("{}: {}.", saves::name(&save, session), saves::standing(&save));
        // The first answer is the one that a hasty Enter gives, so it loses nothing.
        let answers = [
            (Choice::Continue, tr("Continue it")),
            (Choice::Practise, tr("Keep it, and play one level")),
            (Choice::Replace, tr("Replace it with a new game")),
        ];
        // One level of a voyage is no voyage.
        let answers = Vec::from_iter(
            answers
                .into_iter()
                .filter(|(choice, _)| !(game.is_voyage() && matches!(choice, Choice::Practise))),
        );
        let question = Question::new(tr("There is a saved game"), note, &answers);
        Replace { game, save, question }
    }
}

impl Screen for Replace {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        match self.question.show(ui) {
            Answer::Given(Choice::Continue) => {
                Next::replace(resume::Resume::new(&self.save, session))
            }
            Answer::Given(Choice::Replace) => {
                Next::play(session, self.game.clone(), Some(self.save.clone()))
            }
            Answer::Given(Choice::Practise) => {
                session.practise(self.game.clone());
                Next::from_title(play::Play::default())
            }
            Answer::Cancelled => Next::Pop,
            Answer::Waiting => Next::Stay,
        }
    }
}
