//! How the CPU answers NMI and INT.

use super::alu::PV;
use super::execution::Execution;
use super::registers::F;
use super::{Bus, InterruptMode, Last, Pair, Z80, unprefixed};

const NMI_HANDLER: u16 = 0x0066;
const MODE_1_HANDLER: u16 = 0x0038;

impl Z80 {
    /// Answers an interrupt, if the bus has one that the CPU would take now, and says whether it
    /// did. PC is then at the handler's first instruction.
    #[inline]
    pub fn accept_interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if self.pending_index().is_some() {
            return false;
        }
        if bus.take_nmi() {
            Execution::new(self, bus).answer_nmi();
            return true;
        }
        // EI and RETN set IFF1 too late for the test at their own end.
        let accepts = bus.is_interrupting()
            && self.iff1
            && !matches!(self.last, Last::Ei | Last::RestoredIff1);
        if accepts {
            Execution::new(self, bus).answer_int();
        }
        accepts
    }
}

impl<B: Bus> Execution<'_, B> {
    #[cold]
    fn answer_nmi(&mut self) {
        (self.cpu.halted, self.cpu.iff1) = (false, false);
        self.fetch_in_vain();
        self.extend_fetch(1);
        self.call(NMI_HANDLER);
    }

    #[cold]
    fn answer_int(&mut self) {
        if std::mem::take(&mut self.cpu.last) == Last::ReadIff2 {
            // An NMOS chip clears IFF2 before the instruction has copied it.
            self.cpu.set(F, self.cpu.get(F) & !PV);
        }
        (self.cpu.halted, self.cpu.iff1, self.cpu.iff2) = (false, false, false);
        let refresh = self.cpu.refresh();
        let byte = self.bus.acknowledge(self.cpu.pc, refresh);
        match self.cpu.mode {
            InterruptMode::Zero => {
                // Further bytes of the instruction come in ordinary cycles, with PC held still.
                unprefixed::execute(self.cpu, self.bus, Pair::Hl, 0, byte);
            }
            InterruptMode::One => {
                self.extend_fetch(1);
                self.call(MODE_1_HANDLER);
            }
            InterruptMode::Two => {
                self.extend_fetch(1);
                self.push(self.cpu.pc);
                let handler = self.read_word(u16::from_be_bytes([self.cpu.i, byte]));
                self.jump(handler);
            }
        }
    }
}
