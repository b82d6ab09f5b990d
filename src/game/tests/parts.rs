//! Guardians that are made of parts.

use super::*;

const HEART: &str = "{ name = 'heart', at = [280, 60], size = [60, 40], damage = 3 }";

/// Returns a game in play against a guardian with two phases of 20 hits.
fn fight(parts: &str) -> Game {
    field_with(
        ".",
        &format!("guardian = {{ phases = [20, 20], tempo = [100, 200] }}\npart = [{parts}]"),
    )
}

impl Game {
    fn health(&self) -> u16 {
        self.guardian().unwrap().health
    }

    fn present_parts(&self) -> Vec<usize> {
        self.parts().map(|(index, _)| index).collect()
    }

    fn part_centre(&self, index: usize) -> (i32, i32) {
        let rect = self.state.body.parts[index].rect;
        let nearest_pixel = |units: i32| pixels(units + px(1) / 2);
        (nearest_pixel(rect.centre_x()), nearest_pixel(rect.centre_y()))
    }

    fn hit_part_from_below(&mut self, index: usize) -> Vec<(Surface, String)> {
        let rect = self.state.body.parts[index].rect;
        let hits =
            self.place_ball(pixels(rect.centre_x()), pixels(rect.bottom()) + 3, up(5)).next_hits();
        self.park_ball();
        hits
    }
}

#[test]
fn a_hit_deals_the_parts_damage_to_the_guardian_unless_that_side_is_armoured() {
    let mut game = fight("{ at = [280, 60], size = [60, 40], damage = 3, armour = '_' }");
    assert_eq!(game.hit_part_from_below(0), [(Surface::Part(Damage::None), "top".into())]);
    assert_eq!(game.health(), 20);
    let from_left = game.place_ball(234, 60, up(70)).next_hits();
    assert_eq!(from_left, [(Surface::Part(Damage::Damaged), "right".into())]);
    assert_eq!(game.health(), 17);
}

#[test]
fn a_part_breaks_off_with_all_that_is_attached_to_it_and_grows_back_in_order() {
    let mut game = fight(&format!(
        "{HEART}, {{ name = 'arm', on = 'heart', at = [60, 0], size = [30, 30], health = 2, regrow = 2, drops = '+' }},
        {{ on = 'arm', at = [40, 0], size = [30, 30], health = 9, regrow = 1 }}"
    ));
    game.hit_part_from_below(1);
    assert_eq!(game.present_parts(), [0, 1, 2]);
    game.hit_part_from_below(1);
    assert_eq!(game.present_parts(), [0]);
    assert_eq!(game.pickups().len(), 1);
    assert_eq!(game.health(), 20);
    game.run(seconds(2) + 5);
    assert_eq!(game.present_parts(), [0, 1]);
    game.run(seconds(1));
    assert_eq!(game.present_parts(), [0, 1, 2]);
}

#[test]
fn a_new_phase_changes_the_parts_and_the_tempo() {
    let mut game = fight(&format!(
        "{HEART}, {{ at = [100, 60], size = [30, 30], phases = [1] }}, {{ at = [400, 60], size = [30, 30], phases = [2] }}"
    ));
    assert_eq!(game.present_parts(), [0, 1]);
    for _ in 0..7 {
        game.hit_part_from_below(0);
    }
    assert_eq!(game.present_parts(), [0]);
    game.run(seconds(1));
    assert_eq!(game.present_parts(), [0, 2]);
    assert_eq!(game.state.body.tempo, 200);
}

#[test]
fn poses_follow_the_move_turn_and_lag_keys() {
    let game = fight(
        "{ name = 'a', at = [100, 100], size = [20, 20], damage = 1, move = [100, 0], speed = 50 },
        { on = 'a', at = [0, -50], size = [20, 20], turn = 45 },
        { name = 'c', at = [400, 100], size = [20, 20], move = [[80, 0], [80, 60]], speed = 50 },
        { on = 'c', at = [0, 0], size = [20, 20], lag = 1000 }",
    );
    let centre = |index| {
        let rect = game.level().part_rect_at(index, 2000, 1);
        (rect.centre_x(), rect.centre_y())
    };
    assert_eq!([0, 1, 2, 3].map(centre), [(200, 100), (250, 100), (480, 120), (450, 100)]);
}

#[test]
fn a_part_crushes_bricks_but_waits_at_steel() {
    let part =
        "{ at = [20, 10], size = [20, 20], damage = 1, move = [[400, 0], [0, 0]], speed = 100 }";
    let mut game = field_with("..rr#r", &format!("guardian = {{ phases = [5] }}\npart = [{part}]"));
    game.run(seconds(3));
    assert_eq!(game.bricks().left(), 1);
    assert_eq!(game.part_centre(0), (150, 10));
}

#[test]
fn a_part_does_not_appear_on_a_ball() {
    let mut game =
        fight(&format!("{HEART}, {{ at = [100, 200], size = [80, 80], health = 1, regrow = 1 }}"));
    game.hit_part_from_below(1);
    game.run(seconds(1) - 10);
    game.place_ball(100, 220, up(5)).run(20);
    assert_eq!(game.present_parts(), [0]);
    game.run(30);
    assert_eq!(game.present_parts(), [0, 1]);
}

#[test]
fn a_guardian_stops_before_an_attack_and_its_beam_starts_at_the_part() {
    let mut game = fight(
        "{ at = [100, 60], size = [60, 40], damage = 1, move = [300, 0], attack = { throws = 'beam', aim = 'fan', count = 3, every = 2 } }",
    );
    game.run(seconds(2) + 30);
    let stopped_at = game.part_centre(0);
    game.run(seconds(1));
    assert_eq!(game.part_centre(0), stopped_at);
    let [beam] = game.hazards() else { panic!("one beam") };
    assert!((pixels(beam.rect.centre_x()) - stopped_at.0).abs() < 6);
    assert_eq!(beam.rect.y, px(80));
}

#[test]
fn a_strike_hurts_the_guardian_once_through_its_weakest_part() {
    let mut game = fight(&format!(
        "{{ at = [280, 120], size = [60, 20], damage = 1, health = 3 }}, {}",
        HEART.replace("damage", "armour = '#', damage")
    ));
    game.park_ball().state.players[0].strikes = 1;
    game.state.players[0].held.clear();
    game.place_ball(20, 300, up(5)).step(&[FIRE]);
    assert_eq!(game.health(), 11);
    assert_eq!(game.present_parts(), vec![1]);
}

#[test]
fn a_beaten_guardian_comes_apart_piece_by_piece() {
    let limbs = (0..4).map(|limb| format!("{{ at = [{}, 20], size = [20, 20] }}", 20 + 40 * limb));
    let parts = Vec::from_iter([HEART.into()].into_iter().chain(limbs)).join(",");
    let mut game = field_with(".", &format!("guardian = {{ phases = [1] }}\npart = [{parts}]"));
    game.place_ball(280, 83, up(5)).next_hits();
    assert_eq!(game.phase(), Phase::Dying);
    game.run(millis(250));
    assert_eq!(game.present_parts(), [0, 1, 2]);
    game.run(GUARDIAN_DEATH_STEPS);
    assert_eq!(game.phase(), Phase::Won);
    assert!(game.present_parts().is_empty());
}

#[test]
fn the_keys_for_cores_are_refused_in_a_guardian_with_parts() {
    for key in ["face = 'crab'", "armour = ['_']"] {
        let text = format!(
            "version = 3\n[[level]]\nbricks = '.'\nguardian = {{ phases = [5], {key} }}\npart = [{HEART}]"
        );
        let error = level::read(&text).unwrap_err();
        assert_eq!(error.line, Some(2), "{error}");
        assert!(error.cause.contains("give each part its own"), "{error}");
    }
}

#[test]
fn an_invalid_part_is_refused_with_its_line_number() {
    let cases = [
        (
            "name = 'b', on = 'B', at = [0, 50], size = [9, 9]",
            "a part cannot be attached to itself",
        ),
        ("on = 'later', at = [0, 50], size = [9, 9]", "no part before this one is named \"later\""),
        ("name = 'Heart', at = [9, 9], size = [9, 9]", "part 2 has the same name"),
        ("on = 'heart', at = [10, 0], size = [9, 9]", "part 2 starts inside part 1"),
        ("at = [2, 9], size = [9, 9]", "part 2 must start within"),
        ("at = [9, 9], size = [9, 9], turn = 5", "part 2 turns, but is not attached"),
        ("at = [9, 9], size = [9, 9], turn = 5, guard = 5", "only one of"),
        ("at = [9, 9], size = [9, 9], phases = [3]", "part 2 is for phase 3"),
        ("at = [9, 9], size = [0, 9]", "\"size\" must be"),
        ("at = [9, 9]", "\"size\" is missing"),
    ];
    let error = |parts: &str| {
        let text = format!(
            "version = 3\n[[level]]\nbricks = '.'\nguardian = {{ phases = [5] }}\npart = [\n{parts}]"
        );
        level::read(&text).unwrap_err()
    };
    for (part, cause) in cases {
        let error = error(&format!("{HEART},\n{{ {part} }}"));
        assert_eq!(error.line, Some(7), "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
    assert!(error(&HEART.replace("damage", "health = 1, damage")).cause.contains("lost for good"));
    let parent = "{ name = 'a', at = [280, 200], size = [80, 20], health = 1, regrow = 1 }";
    let child = "{ on = 'a', at = [0, -60], size = [40, 40], damage = 1 }";
    assert!(error(&format!("{parent},\n{child}")).cause.contains("lost for good"));
}

#[test]
fn a_missile_of_any_kind_gets_past_the_guardian_that_throws_it() {
    for missile in ["bubble", "cinder", "web", "rock"] {
        let mut game = fight(&format!(
            "{{ name = 'head', at = [280, 60], size = [60, 40], attack = {{ throws = '{missile}', every = 2 }} }},
            {{ on = 'head', at = [0, 50], size = [200, 40], damage = 1 }}"
        ));
        let has_hurt_paddle = (0..seconds(8)).any(|_| {
            game.park_ball();
            game.step(&[Input::default()]);
            game.events().iter().any(|event| matches!(event, Event::PaddleHurt(..)))
        });
        assert!(has_hurt_paddle, "{missile}");
        assert_eq!(game.health(), 20, "{missile}");
    }
}
