//! LOGIC's warning of a card that can never decide, against the native proofs.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zxsnake::snake::{Arena, Card, Cell, Idleness, MAX_CARDS, Obstacle, Sign, Snake, record};
use zxsnake::spectrum::{Machine, Model};

use crate::player::{Player, snake};

#[test]
fn each_kind_of_dead_card_says_why_until_it_is_mended() {
    let cards = "card 1\nt\n@\ncard 2\nt h\n@ .\ncard 3\n#\n@\ncard 4\n_ @ _\n. _ .\ncard 5\n# @ #";
    let mut player = Player::banked(&[snake("MINE", cards)]);
    player.click("LOGIC").expect("Card 1: if so");
    let reasons = ["Card 1 fits whenever", "above the head", "your body", "No place"];
    for (number, reason) in (2..).zip(reasons) {
        player.click_card(number).expect(&format!("Card {number} never decides")).expect(reason);
    }

    player.choose("#").paint(1, 0).wait(20);
    player.expect("Card 5: if so");
    player.click("UNDO").expect("Card 5 never decides");
    player.click("BACK").click("LOGIC").wait(20);
    assert!(player.attribute(21, 1) & 0x80 != 0, "the number of card 2 flashes");
}

/// A few signs near the head, so that cards often clash with the field and with each other.
fn random_card(random: &mut StdRng) -> Card {
    let signs = [&Sign::ALL[2..], &[Sign::Wall, Sign::EnemyTail, Sign::OwnTail]].concat();
    let reach = *[1, 1, 1, 2, 3].choose(random).unwrap();
    let mut tests = std::collections::BTreeMap::new();
    for _ in 0..random.random_range(1..=6) {
        let offset = (random.random_range(-reach..=reach), random.random_range(-reach..=reach));
        let group = *[0, 0, 0, 0, 1, 1, 2, 3].choose(random).unwrap();
        let sign = *signs.choose(random).unwrap();
        tests.insert(offset, Cell::new(sign, random.random_bool(0.3), group).unwrap());
    }
    tests.remove(&(0, 0));
    Card::around_head(&Vec::from_iter(tests)).unwrap()
}

fn verdicts(player: &mut Player, snake: &Snake) -> Vec<u8> {
    player.machine.poke(player.address("slots"), &record::to_bytes(snake));
    player.machine.poke(player.address("judging_wait"), &[1]);
    player.wait(1);
    player.machine.peek_bytes(player.address("verdicts"), MAX_CARDS)
}

#[test]
fn no_warning_is_false_and_none_is_missed_without_inner_walls() {
    let mut random = StdRng::seed_from_u64(1999);
    for (arena, snakes) in [("pit", 70), ("rooms", 15)] {
        let arena = Arena::named(arena).unwrap();
        let (machine, mut mine) = (Machine::bare(Model::Pentagon), snake("MINE", ""));
        let mut player = Player::enter_banked(machine, "tape_entry", &[mine.clone()], Some(arena));
        player.click("LOGIC");
        let mut kinds = std::collections::BTreeSet::new();
        for _ in 0..snakes {
            mine.cards =
                [(); MAX_CARDS].map(|()| random.random_bool(0.9).then(|| random_card(&mut random)));
            for (number, verdict) in (1..).zip(verdicts(&mut player, &mine)) {
                let mut judged = mine.clone();
                if (1..=9).contains(&verdict) {
                    // The card that is blamed must be enough by itself.
                    let others = (1..number).filter(|&other| other != verdict);
                    others.for_each(|other| judged.cards[usize::from(other) - 1] = None);
                }
                let proof = judged.why_never_decides(number, arena);
                let is_true = match (verdict, &proof) {
                    (0, Some(_)) => arena.name() != "pit",
                    (0, None) | (1..=9, Some(_)) => true,
                    (10, Some(Idleness::Impossible(Obstacle::WayBlocked))) => true,
                    (11, Some(Idleness::Impossible(Obstacle::NoNeck))) => true,
                    (12, Some(Idleness::Impossible(Obstacle::NoSuchPlace))) => true,
                    _ => false,
                };
                assert!(is_true, "card {number}: {verdict}, but {proof:?}\n{mine}");
                kinds.insert(if (1..=9).contains(&verdict) { 1 } else { verdict });
            }
        }
        assert!(kinds.is_superset(&[0, 1, 10].into()), "the sample has only {kinds:?}");
        assert!(kinds.contains(&12) || arena.name() != "pit");
    }
}
