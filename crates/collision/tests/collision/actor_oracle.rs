//! A slow reference for actors and solids. It tries every position, or moves one unit at a time.

use carom_collision::Role::{OneWay, Solid};

use super::oracle::{self, inside};
use super::*;

/// Returns the unit steps of a straight line, in the order in which the line completes them.
fn unit_steps(motion: Motion) -> Vec<Motion> {
    let (width, height) = (motion.dx.abs(), motion.dy.abs());
    let across = (1..=width).map(|count| (count * height, by(motion.dx.signum(), 0)));
    let down = (1..=height).map(|count| (count * width, by(0, motion.dy.signum())));
    let mut steps: Vec<_> = across.chain(down).collect();
    steps.sort_by_key(|&(time, _)| time);
    steps.into_iter().map(|(_, step)| step).collect()
}

/// Returns whether `item` keeps `actor` from moving by one unit.
fn blocks((item, role): (Rect, Role), actor: Rect, step: Motion) -> bool {
    let enters = inside(actor.moved(step), item) && !inside(actor, item);
    let lands_on_ledge = role == OneWay && step.dy > 0;
    enters && (role == Solid || lands_on_ledge)
}

pub fn stands_on(actor: Rect, item: Rect) -> bool {
    blocks((item, Solid), actor, by(0, 1))
}

/// Returns the squared length of the shortest way out of the solids, by trying every one.
pub fn shortest_escape(actor: Rect, solids: &[Rect]) -> Option<i32> {
    let ways = (-actor.w..=actor.w).flat_map(|dx| (-actor.h..=actor.h).map(move |dy| by(dx, dy)));
    let free = ways.filter(|&way| solids.iter().all(|&solid| !inside(actor.moved(way), solid)));
    free.map(|way| way.dx * way.dx + way.dy * way.dy).min()
}

/// Returns where an actor that starts outside every solid ends.
pub fn move_actor(actor: Rect, motion: Motion, items: &[(Rect, Role)]) -> Rect {
    let lands_on =
        |ledge| oracle::first_hit(actor, motion, &[ledge]).is_some_and(|(_, sides)| sides.bottom);
    let with_role = |wanted| items.iter().filter(move |item| item.1 == wanted).map(|item| item.0);
    let ledges: Vec<_> = with_role(OneWay).filter(|&ledge| lands_on(ledge)).collect();
    let obstacles: Vec<_> = with_role(Solid).chain(ledges.iter().copied()).collect();
    let Some((stop, hit)) = oracle::first_hit(actor, motion, &obstacles) else {
        return actor.moved(motion);
    };

    // After the first hit the actor moves along one axis at most. It keeps the horizontal one if it can,
    // except at a solid's corner.
    let rest = motion - actor.motion_to(stop);
    let across = by(rest.dx.signum(), 0);
    let down = by(0, rest.dy.signum());
    let is_blocked = |rect, step| items.iter().any(|&item| blocks(item, rect, step));
    let is_pure_corner = hit.is_corner() && !is_blocked(stop, across) && !is_blocked(stop, down);
    let is_ledge_corner = ledges.iter().any(|&ledge| inside(stop.moved(across + down), ledge));
    let rest = match (is_pure_corner, is_ledge_corner) {
        (true, true) => by(rest.dx, 0),
        (true, false) => by(0, rest.dy),
        (false, _) => rest.blocked(hit),
    };
    let mut end = stop;
    for step in unit_steps(rest) {
        if !is_blocked(end, step) {
            end = end.moved(step);
        }
    }
    end
}

/// Moves a solid or a ledge one unit at a time. Returns where the actor ends, and whether it was crushed.
pub fn move_solid(
    (mut solid, role): (Rect, Role),
    motion: Motion,
    mut actor: Rect,
    others: &[(Rect, Role)],
) -> (Rect, bool) {
    // A solid that only slides in under an actor's feet does not carry it until its next move.
    let mut is_riding = stands_on(actor, solid);
    // As in `slide`, a rider that a wall has stopped does not move across again in this move.
    let mut is_stopped_by_wall = false;
    for step in unit_steps(motion) {
        let is_pushed = inside(solid.moved(step), actor)
            && !inside(solid, actor)
            && (role == Solid || step.dy < 0);
        is_riding = stands_on(actor, solid) && (is_riding || is_pushed);
        let is_carried = is_riding && !(is_stopped_by_wall && step.dx != 0);
        if is_pushed || is_carried {
            if !others.iter().any(|&other| blocks(other, actor, step)) {
                actor = actor.moved(step);
            } else if is_pushed {
                return (actor, role == Solid);
            } else if step.dx != 0 {
                is_stopped_by_wall = true;
            }
        }
        solid = solid.moved(step);
    }
    (actor, false)
}
