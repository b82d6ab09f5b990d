//! An error with two wordings: a simple one for the player, and a full one for debugging.

use std::fmt;

use super::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The text for the window. It has no internal paths, and no parser messages.
    pub message: String,
    /// The whole cause, for standard error.
    pub details: String,
}

impl Problem {
    /// Returns `cause` with `sentence` in front of it. The sentence says what could not be done.
    pub fn with_context(sentence: &str, cause: impl Into<Problem>) -> Problem {
        let Problem { message, details } = cause.into();
        Problem {
            message: format!("{sentence} {message}"),
            details: format!("{sentence} {details}"),
        }
    }
}

impl From<String> for Problem {
    fn from(message: String) -> Problem {
        Problem { details: message.clone(), message }
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Problem {
        let cause = diagnostic.plain_message();
        // Turn the cause into a sentence, with a capital letter and a full stop.
        let mut letters = cause.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let message = capital.chain(letters).chain(['.']).collect();
        Problem { message, details: diagnostic.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.details)
    }
}
