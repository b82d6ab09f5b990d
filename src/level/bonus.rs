//! The kinds of bonus, and the characters that represent them in level files.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use crate::language::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::EnumCount))]
#[serde(try_from = "char", into = "char")]
pub enum Bonus {
    Points(u16),
    Timed(Effect),
    Wider,
    Narrower,
    Life,
    ExtraBall,
    Joker,
    Extend,
    Reset,
    Mystery,
    Double,
    Triple,
    Strike,
}

/// The temporary effect of a timed bonus.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, VariantArray, strum::IntoStaticStr,
)]
pub enum Effect {
    GoldRush,
    Sticky,
    Energy,
    Explosive,
    Weak,
    Floor,
    Gun,
    Slow,
    Fast,
    Frozen,
    Darkness,
    Chaos,
    Ghost,
    Magnet,
    Jinx,
    Shrunk,
    Webbed,
}

/// A bonus's category, which decides its colour and outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum BonusFamily {
    Points,
    Paddle,
    Balls,
    Weapon,
    Safety,
    Wild,
    Bad,
}

impl Bonus {
    /// Every bonus, with its character.
    pub const LEGEND: &[(char, Bonus)] = &[
        ('0', Bonus::Points(200)),
        ('1', Bonus::Points(500)),
        ('2', Bonus::Points(1000)),
        ('3', Bonus::Points(2000)),
        ('4', Bonus::Points(5000)),
        ('5', Bonus::Points(10_000)),
        ('g', Bonus::Timed(Effect::GoldRush)),
        ('+', Bonus::Wider),
        ('l', Bonus::Life),
        ('b', Bonus::ExtraBall),
        ('s', Bonus::Timed(Effect::Sticky)),
        ('m', Bonus::Timed(Effect::Energy)),
        ('*', Bonus::Timed(Effect::Explosive)),
        ('w', Bonus::Timed(Effect::Floor)),
        ('p', Bonus::Timed(Effect::Gun)),
        ('<', Bonus::Timed(Effect::Slow)),
        ('}', Bonus::Timed(Effect::Magnet)),
        ('j', Bonus::Joker),
        ('&', Bonus::Extend),
        ('!', Bonus::Reset),
        ('-', Bonus::Narrower),
        ('W', Bonus::Timed(Effect::Weak)),
        ('>', Bonus::Timed(Effect::Fast)),
        ('f', Bonus::Timed(Effect::Frozen)),
        ('d', Bonus::Timed(Effect::Darkness)),
        ('c', Bonus::Timed(Effect::Chaos)),
        ('~', Bonus::Timed(Effect::Ghost)),
        ('{', Bonus::Timed(Effect::Jinx)),
        ('n', Bonus::Timed(Effect::Shrunk)),
        ('x', Bonus::Timed(Effect::Webbed)),
        ('?', Bonus::Mystery),
        ('D', Bonus::Double),
        ('T', Bonus::Triple),
        ('S', Bonus::Strike),
    ];

    pub fn from_symbol(symbol: char) -> Option<Bonus> {
        Bonus::LEGEND.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    pub fn symbol(self) -> char {
        Bonus::LEGEND.iter().find(|entry| entry.1 == self).map_or('.', |entry| entry.0)
    }

    /// Returns whether LBreakout has this bonus too.
    pub fn in_lbreakout(self) -> bool {
        "012345g+lbsm*wp<}j&!-W>fdc~{?".contains(self.symbol())
    }

    pub(super) fn in_version_1(self) -> bool {
        self.in_lbreakout() || matches!(self, Bonus::Double | Bonus::Triple | Bonus::Strike)
    }

    pub fn family(self) -> BonusFamily {
        use Bonus::*;
        use Effect::*;
        match self {
            Points(_) | Timed(GoldRush) => BonusFamily::Points,
            Wider | Timed(Sticky | Magnet) => BonusFamily::Paddle,
            ExtraBall | Double | Triple => BonusFamily::Balls,
            Strike | Timed(Energy | Explosive | Gun) => BonusFamily::Weapon,
            Life | Timed(Floor | Slow) => BonusFamily::Safety,
            Joker | Extend | Reset | Mystery => BonusFamily::Wild,
            Narrower
            | Timed(Weak | Fast | Frozen | Darkness | Chaos | Ghost | Jinx | Shrunk | Webbed) => {
                BonusFamily::Bad
            }
        }
    }

    pub fn is_bad(self) -> bool {
        self.family() == BonusFamily::Bad
    }

    /// Returns the translated name and a one-line description.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Bonus::Points(_) => (tr("Points"), tr("From 200 to 10,000")),
            Bonus::Wider => (tr("Wider"), tr("The paddle grows")),
            Bonus::Narrower => (tr("Narrower"), tr("The paddle shrinks")),
            Bonus::Life => (tr("Extra life"), tr("One more chance")),
            Bonus::ExtraBall => (tr("Extra ball"), tr("Another ball joins in")),
            Bonus::Joker => (tr("Joker"), tr("Takes falling good ones twice")),
            Bonus::Extend => (tr("More time"), tr("Running effects gain 7 seconds")),
            Bonus::Reset => (tr("Reset"), tr("Ends all running effects")),
            Bonus::Mystery => (tr("Mystery"), tr("Any bonus, good or bad")),
            Bonus::Double => (tr("Double"), tr("Every ball splits in two")),
            Bonus::Triple => (tr("Triple"), tr("Every ball splits in three")),
            Bonus::Strike => (tr("Strike"), tr("One shot through anything")),
            Bonus::Timed(Effect::GoldRush) => (tr("Gold rush"), tr("Bricks drop 1,000 points")),
            Bonus::Timed(Effect::Sticky) => (tr("Sticky"), tr("The paddle holds the ball")),
            Bonus::Timed(Effect::Energy) => (tr("Energy ball"), tr("Goes through all but steel")),
            Bonus::Timed(Effect::Explosive) => (tr("Explosive ball"), tr("Each hit is a blast")),
            Bonus::Timed(Effect::Weak) => (tr("Weak ball"), tr("Some hits do nothing")),
            Bonus::Timed(Effect::Floor) => (tr("Floor"), tr("No ball can fall")),
            Bonus::Timed(Effect::Gun) => (tr("Gun"), tr("The paddle fires by itself")),
            Bonus::Timed(Effect::Slow) => (tr("Slow ball"), tr("Balls at their slowest")),
            Bonus::Timed(Effect::Fast) => (tr("Fast ball"), tr("Balls at their fastest")),
            Bonus::Timed(Effect::Frozen) => (tr("Frozen"), tr("The paddle stops for a second")),
            Bonus::Timed(Effect::Darkness) => (tr("Darkness"), tr("The bricks go dark")),
            Bonus::Timed(Effect::Chaos) => (tr("Chaos"), tr("Rebounds are random")),
            Bonus::Timed(Effect::Ghost) => (tr("Ghost"), tr("A still paddle vanishes")),
            Bonus::Timed(Effect::Magnet) => (tr("Magnet"), tr("Pulls in good bonuses")),
            Bonus::Timed(Effect::Jinx) => (tr("Jinx"), tr("Pulls in bad bonuses")),
            Bonus::Timed(Effect::Shrunk) => (tr("Shrunk"), tr("The paddle loses a third")),
            Bonus::Timed(Effect::Webbed) => (tr("Webbed"), tr("The paddle is slow")),
        }
    }
}

impl From<Bonus> for char {
    fn from(bonus: Bonus) -> char {
        bonus.symbol()
    }
}

impl TryFrom<char> for Bonus {
    type Error = &'static str;

    fn try_from(symbol: char) -> Result<Bonus, Self::Error> {
        Bonus::from_symbol(symbol).ok_or(tr("no bonus has this character"))
    }
}
