//! The Z80 rules, run on iz80: a CPU that the product does not use.

use iz80::{Cpu, Machine, PlainMachine, Reg8, Reg16};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tools::asm::{Asm, Program, sym, z80};
use tools::engine;
use tools::generated::project_root;
use zxsnake::snake::{CARD_CELLS, Card, Cell, Match, RoundResult, Sign, Snake, record};

const WORKSPACE: u16 = 0xC000;
const RECORDS: u16 = 0x6000;
const UNTOUCHED: u8 = 0x76;

struct Battle {
    program: Program,
    memory: PlainMachine,
    cpu: Cpu,
    count: usize,
    /// Tick, slot, card and way.
    moves: Vec<String>,
}

impl Battle {
    fn new(snakes: &[Snake], seed: u32, tick_limit: u32) -> Self {
        let mut asm = Asm::new(0x8000);
        engine::emit(&mut asm, WORKSPACE, sym("on_move"));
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
                let (tick, way) =
                    (self.word("engine_ticks") + 1, b"URDL"[usize::from(way)] as char);
                self.moves.push(format!("{tick}\t{}\t{card}\t{way}", fighter + 1));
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
    let mut battle = Battle::new(&line_up("stalker tracker biter drifter"), 1, 12);
    battle.round(1);

    let trace = sample("trace.tsv");
    assert_eq!(battle.moves, trace.lines().skip(2).collect::<Vec<_>>());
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

        assert_eq!(Battle::new(&snakes, seed, ticks).round(round), native, "case {case}");
    }
}

#[test]
fn the_fullest_cards_stay_inside_the_workspace() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut snakes = line_up("biter biter biter biter");
    for card in snakes.iter_mut().flat_map(|snake| &mut snake.cards) {
        *card = Some(random_card(&mut random, 1.0));
    }

    let mut battle = Battle::new(&snakes, 5, 40);

    assert_eq!(battle.round(1), Match::new(&snakes, 5, 40).round(1));
    let past_the_end = WORKSPACE + engine::WORKSPACE_SIZE as u16;
    assert!(
        (past_the_end..past_the_end + 256).all(|address| battle.memory.peek(address) == UNTOUCHED)
    );
}

#[test]
fn the_rules_leave_half_of_each_frame_for_drawing_stalker_against_tracker() {
    let mut battle = Battle::new(&line_up("stalker tracker"), 1999, 500);
    let before = battle.cpu.cycle_count();

    let ticks = battle.round(1).ticks;

    let each = (battle.cpu.cycle_count() - before) / u64::from(ticks);
    assert!(each < 69_888 / 2, "{each} T-states a tick");
}
