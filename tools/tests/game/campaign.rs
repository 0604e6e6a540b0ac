//! The campaign's puzzles and duels.

use zxsnake::snake::puzzle::{Ending, Puzzle, campaign};
use zxsnake::snake::{CARD_CELLS, MAX_CARDS, Snake, builtin, record};
use zxsnake::spectrum::Joystick;

use crate::player::{Device, Player, snake};
use crate::pointer::assert_steps_reach_every_spot;

pub fn solution(name: &str) -> Snake {
    let path = tools::generated::project_root().join(format!("puzzles/solutions/{name}.snake"));
    snake(name, &std::fs::read_to_string(path).unwrap())
}

impl Player {
    pub fn set(&mut self, label: &str, bytes: &[u8]) -> &mut Self {
        let address = self.address(label);
        self.machine.poke(address, bytes);
        self
    }

    /// Gives the open stage a snake's cards, as LOGIC would.
    pub fn give_cards(&mut self, snake: &Snake) -> &mut Self {
        let cards = &record::to_bytes(snake)[record::CARDS..][..MAX_CARDS * CARD_CELLS];
        self.machine.poke(self.address("slots") + record::CARDS as u16, cards);
        let on_disk = self.byte("on_disk");
        self.set("changed", &[1]).set("unsaved", &[on_disk])
    }

    /// Clicks a puzzle's egg on the map. Both numbers count from 0.
    pub fn click_egg(&mut self, chapter: i32, place: i32) -> &mut Self {
        self.click_square(3 + 4 * place, 5 * chapter + 1 + 2 * (place % 2))
    }

    /// Runs the open puzzle's snake, which must solve it, and does not watch.
    pub fn solve(&mut self) -> &mut Self {
        self.click("RUN").click("DONE").expect("SOLVED")
    }

    /// Each trial's ending and last tick on the Z80, up to the first failure.
    fn judged(&mut self, puzzle: &Puzzle, snake: &Snake) -> Vec<(u8, u32)> {
        self.give_cards(snake).point(224, 96);
        self.wait(25);
        self.switch(Joystick::Fire, true);
        let mut trials = Vec::new();
        for _ in puzzle.judge(snake) {
            self.machine.run_until(self.address("start_judging"), 100).unwrap();
            self.switch(Joystick::Fire, false);
            self.machine.run_until(self.address("trial_judged"), 1000).unwrap();
            let ending = self.machine.registers().af.to_be_bytes()[0];
            trials.push((ending, self.word("engine_ticks").into()));
            if ending != Ending::Met as u8 {
                break;
            }
        }
        self.settle();
        self.wait(30);
        self.click_square(30, 22);
        trials
    }
}

fn natively(puzzle: &Puzzle, snake: &Snake) -> Vec<(u8, u32)> {
    let mut trials = puzzle.judge(snake);
    let failure = trials.iter().position(|trial| trial.ending != Ending::Met);
    trials.truncate(failure.map_or(trials.len(), |index| index + 1));
    trials.iter().map(|trial| (trial.ending as u8, trial.ticks)).collect()
}

#[test]
fn every_puzzle_is_solved_at_par_and_the_judges_agree_on_right_and_wrong_snakes() {
    let mut player = Player::banked(&[]);
    player.set("duels_won", &[0xFF]).click("CAMPAIGN");
    let solutions = campaign().puzzles().map(|puzzle| solution(puzzle.name()));
    let others: Vec<_> = builtin::pit_ladder().into_iter().chain(solutions).collect();
    let mut endings = std::collections::BTreeSet::new();
    for (chapter, puzzles) in (0..).zip(campaign().chapters()) {
        for (place, puzzle) in (0..).zip(puzzles.puzzles()) {
            player.click_egg(chapter, place).expect(puzzle.title());
            let right = solution(puzzle.name());
            let ends_anew = |snake: &&Snake| {
                natively(puzzle, snake).iter().any(|trial| !endings.contains(&trial.0))
            };
            let wrong = others.iter().find(ends_anew).unwrap_or(&others[place as usize]);
            for snake in [puzzle.draft(), wrong, &right] {
                let trials = player.judged(puzzle, snake);
                assert_eq!(
                    trials,
                    natively(puzzle, snake),
                    "{} on {}",
                    snake.name(),
                    puzzle.name()
                );
                endings.extend(trials.iter().map(|trial| trial.0));
                if snake == &right {
                    player.expect("SOLVED AT PAR!");
                }
                if trials.iter().all(|trial| trial.0 == Ending::Met as u8) {
                    player.click_square(4, 21);
                }
            }
            player.click_square(28, 15);
        }
    }
    assert_eq!(endings.len(), 5, "a way to end has not been compared");
    player.expect("24 of 24 solved").click("THE END").expect("24 at par");
}

#[test]
fn the_first_two_puzzles_are_solved_with_only_qaop_and_m() {
    let mut player = Player::banked(&[]);
    player.device = Device::Keys;

    assert_steps_reach_every_spot(player.click("CAMPAIGN"));
    assert_steps_reach_every_spot(player.click("PLAY"));
    player.click("DRAW CARDS").paint(0, -1).solve().click("NEXT");
    player.click("DRAW CARDS").choose("o").paint(0, 1).solve().click("NEXT");

    player.click("MAP").expect("2 of 24 solved").expect("Purse 60");
}

#[test]
fn a_failed_trial_is_shown_and_leads_back_to_logic() {
    let mut player = Player::banked(&[]);
    player.click("CAMPAIGN").click("PLAY").click("DRAW CARDS").click("RUN");

    player.wait_for("Failed");

    player.click("DONE").expect("LOGIC").click("BACK").expect("First bite");
}

#[test]
fn a_duel_opens_after_five_puzzles_and_winning_it_opens_the_next_chapter() {
    let mut player = Player::banked(&[builtin::pit_ladder()[5].clone()]);
    let before = [1, 2, 3, 4].map(|slot| player.slot(slot));
    player.click_plus(1).type_in("1111\n").click("CAMPAIGN");
    player.click_egg(1, 0).expect("Win the duel above");
    for (place, puzzle) in (0..5).zip(campaign().puzzles()) {
        player.click_square(28, 2).expect("Solve all of this chapter but one");
        player.click_egg(0, place).give_cards(&solution(puzzle.name())).solve();
        player.click("IMPROVE").click("MAP");
    }

    player.click_square(28, 2).expect("DUEL WITH WORM").click("BRING").click("1  KING");
    player.click("NO BET").expect("BET 20").click("FIGHT").click("SKIP").wait_for("GO ON");
    player.click("GO ON").expect("You win 50").click("OK");

    player.expect("WORM is beaten").expect("Purse 170").click_egg(1, 0).expect("2-1");
    player.click("MAP").click("BACK").expect("Arena: PIT");
    assert_eq!([1, 2, 3, 4].map(|slot| player.slot(slot)), before);
}

#[test]
fn a_lost_duel_costs_the_bet_and_its_snake_can_be_kept() {
    let mut player = Player::banked(&[]);
    player.set("duels_won", &[0xFF]).click("CAMPAIGN").click_square(28, 17);
    let harmless = snake("SNAKELET", "card 1\n_\n@");

    player.give_cards(&harmless).click("NO BET").click("FIGHT").click("SKIP").wait_for("YOU LOSE");

    player.click("OK").expect("Your purse: 0").click("KEEP").choose_slot(2);
    player.click("MAP").click("BACK");
    assert_eq!(player.slot(2), harmless);
}

#[test]
fn winning_the_last_duel_leads_to_the_ending() {
    let mut player = Player::banked(&[]);
    player.set("duels_won", &[0xFF]).click("CAMPAIGN").click_square(28, 17);
    let champion = snake("ASP", include_str!("../../../snakes/rocks/asp.snake"));

    player.give_cards(&champion).click("FIGHT").click("SKIP").wait_for("GO ON");

    player.click("GO ON").click("OK").expect("The rocks are quiet").expect("0 of 24 solved");
}
