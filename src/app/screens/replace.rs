//! Asking before a new game takes the place of the saved one.

use super::{Next, Screen};
use crate::app::scenery::Scenery;
use crate::app::ui::{Answer, Question};
use crate::app::{Context, Order};

pub struct Replace {
    order: Order,
    question: Question<()>,
}

impl Replace {
    pub fn new(order: Order) -> Replace {
        let note = "To keep its score, continue it and choose End this game.";
        Replace {
            order,
            question: Question::new("Replace the saved game?", note, &[((), "Start the new game")]),
        }
    }
}

impl Screen for Replace {
    fn scenery(&self) -> Scenery {
        Scenery::Sky(None)
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        match self.question.show(cx) {
            Answer::Given(()) => Next::play(cx, self.order.clone()),
            Answer::Cancelled => Next::Pop,
            Answer::Waiting => Next::Stay,
        }
    }
}
