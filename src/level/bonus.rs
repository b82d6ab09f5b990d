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
    /// Collects every good bonus that is falling, twice.
    Joker,
    /// Makes the active timed bonuses last longer.
    Extend,
    /// Ends all timed bonuses.
    Reset,
    /// Gives a random bonus.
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
    /// The safety net, which makes balls bounce off the bottom of the field.
    Floor,
    Gun,
    Slow,
    Fast,
    Frozen,
    Darkness,
    Chaos,
    /// The paddle vanishes unless it is moving.
    Ghost,
    Magnet,
    /// Bad bonuses drift toward the paddle.
    Jinx,
    Shrunk,
    /// The paddle is slower.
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
    /// Bonuses that act on other bonuses, or that give a random one.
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
        Bonus::LEGEND.iter().find(|&&(listed, _)| listed == symbol).map(|&(_, kind)| kind)
    }

    pub fn symbol(self) -> char {
        Bonus::LEGEND.iter().find(|&&(_, kind)| kind == self).map_or('.', |&(symbol, _)| symbol)
    }

    /// Returns whether LBreakout has this bonus too.
    pub fn in_lbreakout(self) -> bool {
        "012345g+lbsm*wp<}j&!-W>fdc~{?".contains(self.symbol())
    }

    /// Returns whether version 1 of the level format has this bonus.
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
            Bonus::Points(_) => (tr("Points"), tr("You gain from 200 to 10,000 points.")),
            Bonus::Wider => (tr("Wider"), tr("The paddle grows.")),
            Bonus::Narrower => (tr("Narrower"), tr("The paddle shrinks.")),
            Bonus::Life => (tr("Extra life"), tr("You gain a life.")),
            Bonus::ExtraBall => (tr("Extra ball"), tr("You get another ball.")),
            Bonus::Joker => (tr("Joker"), tr("You get every good bonus that is falling, twice.")),
            Bonus::Extend => (tr("More time"), tr("Your bonuses last 7 seconds longer.")),
            Bonus::Reset => (tr("Reset"), tr("All your timed bonuses end.")),
            Bonus::Mystery => (tr("Mystery"), tr("You get a random bonus, good or bad.")),
            Bonus::Double => (tr("Double"), tr("Every ball splits in two.")),
            Bonus::Triple => (tr("Triple"), tr("Every ball splits in three.")),
            Bonus::Strike => (tr("Strike"), tr("You get a free strike.")),
            Bonus::Timed(Effect::GoldRush) => {
                (tr("Gold rush"), tr("Every brick drops 1,000 points."))
            }
            Bonus::Timed(Effect::Sticky) => {
                (tr("Sticky"), tr("The ball sticks to the paddle until you serve."))
            }
            Bonus::Timed(Effect::Energy) => {
                (tr("Energy ball"), tr("The ball goes through everything but steel."))
            }
            Bonus::Timed(Effect::Explosive) => {
                (tr("Explosive ball"), tr("Every hit causes an explosion."))
            }
            Bonus::Timed(Effect::Weak) => (tr("Weak ball"), tr("Some hits do no damage.")),
            Bonus::Timed(Effect::Floor) => {
                (tr("Safety net"), tr("Balls bounce off the bottom of the field."))
            }
            Bonus::Timed(Effect::Gun) => (tr("Gun"), tr("The paddle fires bullets.")),
            Bonus::Timed(Effect::Slow) => (tr("Slow ball"), tr("The balls slow down.")),
            Bonus::Timed(Effect::Fast) => (tr("Fast ball"), tr("The balls speed up.")),
            Bonus::Timed(Effect::Frozen) => {
                (tr("Frozen"), tr("The paddle cannot move for a second."))
            }
            Bonus::Timed(Effect::Darkness) => {
                (tr("Darkness"), tr("You see only the bricks near a ball."))
            }
            Bonus::Timed(Effect::Chaos) => {
                (tr("Chaos"), tr("The ball bounces in random directions."))
            }
            Bonus::Timed(Effect::Ghost) => {
                (tr("Vanishing paddle"), tr("The paddle vanishes unless it is moving."))
            }
            Bonus::Timed(Effect::Magnet) => (tr("Magnet"), tr("Good bonuses drift toward you.")),
            Bonus::Timed(Effect::Jinx) => (tr("Jinx"), tr("Bad bonuses drift toward you.")),
            Bonus::Timed(Effect::Shrunk) => {
                (tr("Shrunk"), tr("The paddle is smaller for a while."))
            }
            Bonus::Timed(Effect::Webbed) => (tr("Webbed"), tr("The paddle is slower for a while.")),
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
