//! Saying what an upgrade does. The words are made from its numbers, and so cannot drift from them.

use crate::game::units::STEPS_PER_SECOND;
use crate::game::{Deed, Held, Rule, Stat, Strength, Trigger, Upgrade};

/// One sentence of an upgrade's line.
pub struct Clause {
    pub text: String,
    pub is_price: bool,
}

/// Lives are given once, so no strength changes those.
pub fn clauses(upgrade: &Upgrade, strength: Strength) -> Vec<Clause> {
    let rules = upgrade
        .rules
        .iter()
        .map(|rule| Clause { text: rule_text(rule, strength.times), is_price: false });
    let stats = upgrade.stats.iter().map(|&(stat, by)| {
        stat_clause(stat, if stat == Stat::Lives { by.into() } else { strength.of(stat, by) })
    });
    rules.chain(stats).collect()
}

pub fn stat_clause(stat: Stat, by: i32) -> Clause {
    let (size, either) = (by.unsigned_abs(), |more, less| if by > 0 { more } else { less });
    let hits = || format!("{size} {} {}", either("more", "fewer"), plural(size, "hit"));
    let text = match stat {
        Stat::Lives => format!(
            "{} {size} {}",
            either("Gain", "Lose"),
            if size == 1 { "life" } else { "lives" }
        ),
        Stat::PaddleWidth => format!("The paddle is {size} px {}", either("wider", "narrower")),
        Stat::StrikeWidth => format!("A strike is {size} px {}", either("wider", "narrower")),
        Stat::BallSpeed => format!("Balls are {size}% {}", either("faster", "slower")),
        Stat::Points => format!("{size}% {} points", either("more", "fewer")),
        Stat::Net => format!("Each level opens with {size} s of net"),
        Stat::SmashPower => format!("A smash deals {}", hits()),
        Stat::Weight => format!("Every ball deals {}", hits()),
        Stat::Force => format!("Upgrades, shots and blasts deal {}", hits()),
        Stat::SmashWindow => {
            format!("A smash may be {size} ms {} early or late", either("more", "less"))
        }
        Stat::SwerveTurn => format!(
            "A swerve bends {}° a second {}",
            size * STEPS_PER_SECOND,
            either("more", "less")
        ),
        Stat::SwerveDrain => format!("A swerve drains {size}% {} a second", either("more", "less")),
        Stat::Hardness => format!("Plain bricks take {}", hits()),
        Stat::Balls => {
            format!("Room for {size} {} {}", either("more", "fewer"), plural(size, "ball"))
        }
        Stat::BlastReach => format!("Blasts reach {} further", counted(size, "brick")),
    };
    Clause { text: text + ".", is_price: stat.is_price(by) }
}

fn rule_text(&Rule { on, every, does, by }: &Rule, times: u8) -> String {
    let amount = u32::from(by) * u32::from(times);
    let thing = match on {
        Trigger::Top => "hit from above",
        Trigger::Bottom => "hit from below",
        Trigger::Side => "side hit",
        Trigger::Corner => "hit near a corner",
        Trigger::Wall => "bounce off a side wall",
        Trigger::Ceiling => "bounce off the ceiling",
        Trigger::Return => "return",
        Trigger::Middle => "return off the paddle's middle",
        Trigger::End => "return off the paddle's ends",
        Trigger::Smash => "smash",
        Trigger::SmashHit => "hit of a smash",
        Trigger::BankHit => "bank shot",
        Trigger::SwerveHit => "swerved hit",
        Trigger::Strike => "strike",
        Trigger::Blast => "blast",
        Trigger::Break => "brick broken",
        Trigger::Catch => "bonus caught",
        Trigger::Serve => "serve",
        Trigger::BallLost => "ball lost",
        Trigger::Second => "second",
    };
    let deed = match (does, on) {
        (Deed::Column, Trigger::Top | Trigger::Ceiling) => {
            format!("goes on {} down", counted(amount, "brick"))
        }
        (Deed::Column, Trigger::Bottom) => format!("goes on {} up", counted(amount, "brick")),
        (Deed::Column, _) => format!("hits {} up and down", counted(amount, "brick")),
        (Deed::Row, _) => format!("hits {} along its row", counted(amount, "brick")),
        (Deed::Burst, _) => format!("hits {} round it", counted(amount, "brick")),
        (Deed::Zap, _) if amount == 1 => "zaps the nearest brick".into(),
        (Deed::Zap, _) => format!("zaps the {amount} nearest bricks"),
        (Deed::Mine, _) if amount == 1 => "turns a brick into a bomb".into(),
        (Deed::Mine, _) => format!("turns {amount} bricks into bombs"),
        (Deed::Charge, _) => format!("charges the ball with {}", counted(amount, "hit")),
        (Deed::Split, _) => format!("adds {}", counted(amount, "ball")),
        (Deed::Shoot, _) => format!("fires {}", counted(amount, "shot")),
        (Deed::Rock, _) => format!("drops {}. Mind your paddle", counted(amount, "rock")),
        (Deed::Gift, _) => format!("drops {}", counted(amount, "gift")),
        (Deed::Meter, _) => format!("fills {amount}% of the meter"),
        (Deed::Floor, _) => format!("spreads a net for {amount} s"),
        (Deed::Gun, _) => format!("gives a gun for {amount} s"),
        (Deed::Energy, _) => format!("gives energy balls for {amount} s"),
        (Deed::Explosive, _) => format!("makes balls explosive for {amount} s"),
    };
    let ending = match (every % 100, every % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    match (on, every) {
        (Trigger::Second, 1) => format!("Every second, it {deed}."),
        (Trigger::Second, _) => format!("Every {every} seconds, it {deed}."),
        (_, 1) => format!("Each {thing} {deed}."),
        _ => format!("Every {every}{ending} {thing} {deed}."),
    }
}

/// How much an upgrade has done, by the time that `cleared` levels are.
pub fn credit(upgrade: &Upgrade, held: &Held, cleared: usize) -> String {
    let mut sums: Vec<(&str, u32)> = Vec::new();
    for (rule, done) in upgrade.rules.iter().zip(held.done) {
        let unit = match rule.does {
            Deed::Column | Deed::Row | Deed::Burst | Deed::Zap => "brick",
            Deed::Mine => "bomb",
            Deed::Charge => "hit",
            Deed::Split => "ball",
            Deed::Shoot => "shot",
            Deed::Rock => "rock",
            Deed::Gift => "gift",
            Deed::Meter => "% of a meter",
            Deed::Floor | Deed::Gun | Deed::Energy | Deed::Explosive => "second",
        };

        match sums.iter_mut().find(|sum| sum.0 == unit) {
            Some(sum) => sum.1 = sum.1.saturating_add(done),
            None => sums.push((unit, done)),
        }
    }
    if sums.is_empty() {
        return format!("for {}", counted((cleared as u32).saturating_sub(held.since), "level"));
    }
    Vec::from_iter(sums.into_iter().map(|(unit, sum)| {
        if unit.starts_with('%') { format!("{sum}{unit}") } else { counted(sum, unit) }
    }))
    .join(", ")
}

fn counted(count: u32, thing: &str) -> String {
    format!("{count} {}", plural(count, thing))
}

fn plural(count: u32, thing: &str) -> String {
    format!("{thing}{}", if count == 1 { "" } else { "s" })
}
