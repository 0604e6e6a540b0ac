//! What a Z80 is wired to.

/// The machine cycles, each with what is on the address lines. Their lengths are in T-states, and
/// the bus adds whatever its hardware makes the CPU wait.
pub(crate) trait Bus {
    /// An opcode fetch, of 4. The last two have `refresh`, which is I and R, on the address lines.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// A read of 3.
    fn read(&mut self, address: u16) -> u8;

    /// The same, of a byte of the instruction itself. Only a debugger tells the two apart.
    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A write of 3.
    fn write(&mut self, address: u16, value: u8);

    /// T-states in which the CPU works by itself, and leaves `address` on the lines. A Sinclair's
    /// ULA contends each of them.
    fn idle(&mut self, address: u16, t_states: u8);

    /// A read of 4 from a port.
    fn input(&mut self, port: u16) -> u8;

    /// A write of 4 to a port.
    fn output(&mut self, port: u16, value: u8);

    /// The answer to INT, of 6: a fetch with two waits, in which the device supplies the byte.
    fn acknowledge(&mut self, address: u16, refresh: u16) -> u8;

    /// Whether a device holds INT low.
    fn is_interrupting(&self) -> bool;

    /// Whether NMI has fallen since this last returned true.
    fn take_nmi(&mut self) -> bool;

    /// Whether a run goes on to the instruction at `pc`. A run does not look for interrupts, so
    /// this must be false whenever one may be due.
    fn proceeds(&mut self, pc: u16) -> bool;

    // These three are no cycles. They tell a debugger what was meant by those just past, and `slot`
    // is where on the stack the word lies.

    #[inline(always)]
    fn note_push(&mut self, _slot: u16) {}

    #[inline(always)]
    fn note_call(&mut self, _slot: u16, _return_to: u16, _routine: u16) {}

    #[inline(always)]
    fn note_return(&mut self, _slot: u16, _target: u16) {}
}
