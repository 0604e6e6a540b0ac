//! The Z80 rules, run on iz80: a CPU that the product does not use.

#[path = "../../tests/snake/random.rs"]
mod random;

use iz80::{Cpu, Machine, PlainMachine, Reg8, Reg16};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tools::asm::{Asm, Program, sym, z80};
use tools::engine;
use tools::generated::project_root;
use zxsnake::snake::{
    Arena, CARD_CELLS, Card, Cell, Match, Move, RoundResult, Sign, Snake, Way, arena_block, record,
};

const WORKSPACE: u16 = 0xC000;
const ARENA: u16 = 0x5000;
const RECORDS: u16 = 0x6000;
const UNTOUCHED: u8 = 0x76;

struct Battle {
    program: Program,
    memory: PlainMachine,
    cpu: Cpu,
    count: usize,
    moves: Vec<Move>,
}

impl Battle {
    fn new(snakes: &[Snake], arena: &Arena, seed: u32, tick_limit: u32) -> Self {
        let mut asm = Asm::new(0x8000);
        engine::emit(&mut asm, WORKSPACE, ARENA, sym("on_move"));
        z80! {
            /// Destroys: nothing
            proc on_move
                ret
        }
        let program = asm.finish().unwrap();
        let mut battle = Self {
            program,
            memory: PlainMachine::new(),
            cpu: Cpu::new_z80(),
            count: snakes.len(),
            moves: Vec::new(),
        };
        battle.store(WORKSPACE, &[UNTOUCHED; 0x3000]);
        battle.store(0x8000, &battle.program.bytes.clone());
        let mut cards = Vec::new();
        for (snake, address) in snakes.iter().zip((RECORDS..).step_by(record::SIZE)) {
            battle.store(address, &record::to_bytes(snake));
            cards.extend((address + record::CARDS as u16).to_le_bytes());
        }
        battle.set("engine_arena", &arena_block::to_bytes(arena));
        battle.set("engine_cards", &cards);
        battle.set("engine_count", &[snakes.len() as u8]);
        battle.set("engine_seed", &seed.to_le_bytes());
        battle.set("engine_tick_limit", &tick_limit.to_le_bytes()[..2]);
        battle.call("engine_start_match");
        battle
    }

    fn store(&mut self, address: u16, bytes: &[u8]) {
        bytes.iter().zip(address..).for_each(|(&byte, address)| self.memory.poke(address, byte));
    }

    fn set(&mut self, variable: &str, bytes: &[u8]) {
        self.store(self.program.address(variable), bytes);
    }

    fn word(&mut self, variable: &str) -> u32 {
        self.memory.peek16(self.program.address(variable)).into()
    }

    fn call(&mut self, routine: &str) {
        let on_move = self.program.address("on_move");
        self.store(0xFF00, &[0, 0]);
        self.cpu.registers().set16(Reg16::SP, 0xFF00);
        self.cpu.registers().set_pc(self.program.address(routine));
        let deadline = self.cpu.cycle_count() + 1_000_000_000;
        while self.cpu.registers().pc() != 0 {
            assert!(self.cpu.cycle_count() < deadline, "{routine} does not return");
            if self.cpu.registers().pc() == on_move {
                let [fighter, way, card] =
                    [Reg8::A, Reg8::B, Reg8::C].map(|r| self.cpu.registers().get8(r));
                let (tick, way) = (self.word("engine_ticks") + 1, Way::ALL[usize::from(way)]);
                self.moves.push(Move { tick, slot: fighter.into(), card, way });
            }
            self.cpu.execute_instruction(&mut self.memory);
        }
    }

    fn round(&mut self, number: u32) -> RoundResult {
        self.cpu.registers().set16(Reg16::HL, number as u16);
        self.call("engine_start_round");
        self.call("engine_finish_round");
        let lengths = (self.program.address("engine_lengths")..).take(self.count);
        let lengths = lengths.map(|address| self.memory.peek(address).into()).collect();
        RoundResult { ticks: self.word("engine_ticks"), moves: self.word("engine_moves"), lengths }
    }
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(project_root().join("tests/snake/samples").join(name)).unwrap()
}

fn line_up(names: &str) -> Vec<Snake> {
    let snake = |name| Snake::parse(sample(&format!("{name}.snake")).as_bytes(), name).unwrap();
    names.split(' ').map(snake).collect()
}

#[test]
fn moves_are_reported_as_in_the_check_trace() {
    let mut battle =
        Battle::new(&line_up("stalker tracker biter drifter"), Arena::classic(), 1, 12);
    battle.round(1);

    let trace = sample("trace.tsv");
    let line = |&Move { tick, slot, card, way }: &Move| {
        format!("{tick}\t{}\t{card}\t{}", slot + 1, b"URDL"[way as usize] as char)
    };
    let lines: Vec<_> = battle.moves.iter().map(line).collect();
    assert_eq!(lines, trace.lines().skip(2).collect::<Vec<_>>());
}

#[test]
fn the_check_values_of_classic_and_pit_are_reproduced() {
    for (arena, file, count) in [("classic", "expected.tsv", 28), ("pit", "expected-pit.tsv", 40)] {
        let table = sample(file);
        let rows: Vec<Vec<_>> =
            table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
        assert_eq!(rows.len(), count);
        // One battle plays a match's rounds in turn, so none may leave anything to the next.
        for rounds in rows.chunk_by(|row, next| row[..3] == next[..3]) {
            let [seed, ticks] = [1, 2].map(|column| rounds[0][column].parse().unwrap());
            let arena = Arena::named(arena).unwrap();
            let mut battle = Battle::new(&line_up(rounds[0][0]), arena, seed, ticks);
            for row in rounds {
                let RoundResult { ticks, moves, lengths } = battle.round(row[3].parse().unwrap());
                let lengths: Vec<_> = lengths.iter().map(u32::to_string).collect();
                assert_eq!(row[4..], [ticks.to_string(), moves.to_string(), lengths.join(" ")]);
            }
        }
    }
}

#[test]
fn the_engines_agree_move_for_move_in_built_in_and_random_arenas() {
    let built_in =
        Arena::built_in().iter().flat_map(|arena| std::iter::repeat_n(arena.clone(), 12));
    let hunters = line_up("stalker tracker");
    for (case, arena) in (0..).zip(built_in.chain((0..60).map(random::arena))) {
        let mut snakes: Vec<_> = (0..2 + case % 3).map(|n| random::snake(4 * case + n)).collect();
        // Random snakes seldom bite each other often enough for a flinch to matter.
        if case % 2 == 0 {
            snakes[..2].clone_from_slice(&hunters);
        }
        let native = Match::in_arena(&snakes, &arena, case as u32, 120);
        let mut battle = Battle::new(&snakes, &arena, case as u32, 120);

        for round in 1..=2 {
            let recording = native.record(round);
            assert_eq!(battle.round(round), recording.result, "case {case}");
            assert_eq!(std::mem::take(&mut battle.moves), recording.moves, "case {case}");
        }
    }
}

fn random_card(random: &mut Xoshiro256PlusPlus, density: f64) -> Card {
    let mut cells: [Cell; CARD_CELLS] = std::array::from_fn(|_| {
        let (sign, group) =
            (Sign::ALL[random.random_range(2..11)], random.random_range(0..6_u8).saturating_sub(2));
        let test = Cell::new(sign, random.random_bool(0.5), group).unwrap();
        if random.random_bool(density) { test } else { Cell::ANYTHING }
    });
    let mut head = random.random_range(0..CARD_CELLS);
    if random.random_bool(0.3) {
        cells = std::array::from_fn(|index| cells[index / 7 * 7 + (index % 7).min(6 - index % 7)]);
        head = if random.random_bool(0.7) { head / 7 * 7 + 3 } else { head };
    }
    cells[head] = Cell::HEAD;
    Card::new(cells).unwrap()
}

#[test]
fn random_snakes_fight_exactly_as_they_do_natively() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1999);
    for case in 0..150 {
        let mut snakes = vec![line_up("biter").remove(0); random.random_range(2..=4)];
        for card in snakes.iter_mut().flat_map(|snake| &mut snake.cards) {
            let density = [0.0, 0.03, 0.06, 0.06, 0.12, 0.12, 0.3, 0.3][random.random_range(0..8)];
            if random.random_bool(0.6) {
                *card = Some(random_card(&mut random, density));
            }
        }
        let (seed, round, ticks) =
            (random.random(), random.random_range(1..=0xFFFF), random.random_range(1..300));

        let native = Match::new(&snakes, seed, ticks).round(round);

        assert_eq!(
            Battle::new(&snakes, Arena::classic(), seed, ticks).round(round),
            native,
            "case {case}"
        );
    }
}

#[test]
fn the_fullest_cards_stay_inside_the_workspace() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut snakes = line_up("biter biter biter biter");
    for card in snakes.iter_mut().flat_map(|snake| &mut snake.cards) {
        *card = Some(random_card(&mut random, 1.0));
    }

    let mut battle = Battle::new(&snakes, Arena::classic(), 5, 40);

    assert_eq!(battle.round(1), Match::new(&snakes, 5, 40).round(1));
    let past_the_end = WORKSPACE + engine::WORKSPACE_SIZE as u16;
    assert!(
        (past_the_end..past_the_end + 256).all(|address| battle.memory.peek(address) == UNTOUCHED)
    );
}

#[test]
fn the_rules_leave_half_of_each_frame_for_drawing_stalker_against_tracker() {
    let mut battle =
        Battle::new(&line_up("stalker tracker"), Arena::named("pit").unwrap(), 1999, 500);
    let before = battle.cpu.cycle_count();

    let ticks = battle.round(1).ticks;

    let each = (battle.cpu.cycle_count() - before) / u64::from(ticks);
    assert!(each < 69_888 / 2, "{each} T-states a tick");
}
