//! Every command, with its help.

use anyhow::Context as _;

use super::arguments::Arguments;
use super::{Context, Outcome, Reply, changing, looking, measuring, moving, stopping};

pub(super) type Answer = anyhow::Result<Outcome>;

pub(super) struct Command {
    pub name: &'static str,
    aliases: &'static str,
    pub arguments: &'static str,
    help: &'static str,
    pub run: fn(&mut Context, Arguments) -> Answer,
}

const fn command(
    name: &'static str,
    aliases: &'static str,
    arguments: &'static str,
    run: fn(&mut Context, Arguments) -> Answer,
    help: &'static str,
) -> Command {
    Command { name, aliases, arguments, help, run }
}

#[rustfmt::skip]
const GROUPS: [(&str, &[Command]); 7] = [
    ("Stop", &[
        command("break", "b", "[ADDRESS] [if CONDITION]", stopping::at_address,
            "Stops before the instruction there; with only a condition, as soon as that holds"),
        command("watch", "w", "[read|access] ADDRESS [LENGTH] [if CONDITION], or in|out PORT [if CONDITION]",
            stopping::watch, "Stops after a write, or another access; a condition knows the byte as `value`"),
        command("catch", "", "interrupt|dos|disk|sector CYLINDER SIDE SECTOR [if CONDITION], or crash [off]",
            stopping::catch, "Stops at an interrupt, on entering DOS, after a disk command, or as a sector is read"),
        command("breaks", "breakpoints", "", stopping::list, "Lists the breakpoints"),
        command("delete", "del", "[NUMBER]...", stopping::delete, "Removes these breakpoints, or all"),
    ]),
    ("Run", &[
        command("continue", "c run", "", moving::go_on, "Runs until something stops it"),
        command("step", "s", "[N]", moving::step, "Runs one instruction, or N"),
        command("next", "n over", "", moving::next, "Steps over a call, a HALT or an LDIR"),
        command("out", "o finish", "", moving::out, "Runs until this routine has returned"),
        command("until", "u", "ADDRESS", moving::until, "Runs to an address"),
        command("frame", "f", "[N]", moving::frame, "Runs to the start of the next frame, or of the Nth"),
        command("pause", "", "", moving::pause, "Stops a machine that is running"),
    ]),
    ("Go back", &[
        command("back", "bs", "[N]", moving::back, "Takes back one instruction, or N"),
        command("reverse", "rc reverse-continue", "", moving::reverse,
            "Continues backwards, to the last place where it would have stopped"),
        command("rewind", "", "[N]", moving::rewind, "Goes back to the start of this frame, or of the Nth before"),
        command("goto", "", "STEP", moving::go_to, "Goes to a step of the past, as `who` and `trace` number them"),
        command("present", "", "", moving::present, "Returns from the past"),
        command("who", "", "ADDRESS", measuring::who,
            "Names the instruction that last wrote a byte, and the sector or tape block that it came from"),
        command("why", "", "", measuring::why, "Shows what has gone wrong with the stack, and the last jumps"),
    ]),
    ("See", &[
        command("registers", "r regs", "", looking::registers, "Shows the registers, the time and the beam's place"),
        command("disassemble", "d dis", "[ADDRESS] [N]", looking::disassemble, "Lists N instructions"),
        command("source", "l list", "[ADDRESS]", looking::source, "Shows the source around an instruction"),
        command("memory", "m x mem", "ADDRESS [LENGTH]", looking::memory, "Shows bytes; 3:$C000 is in bank 3"),
        command("print", "p", "EXPRESSION", looking::print, "Works out a value, such as (ix+2) or word(sp)"),
        command("stack", "", "[N]", looking::stack, "Shows N words of the stack"),
        command("calls", "bt backtrace", "", looking::calls, "Lists the calls that are under way"),
        command("paging", "banks", "", looking::paging, "Shows what is paged in"),
        command("ay", "", "", looking::sound_chips, "Shows the sound chip's registers"),
        command("disk", "", "", looking::disk, "Shows the disk controller and its drive"),
        command("text", "", "", looking::text, "Shows the text on the Spectrum's screen"),
        command("symbols", "", "[TEXT]", looking::symbols, "Lists the symbols that have TEXT in their names"),
    ]),
    ("Change", &[
        command("set", "", "REGISTER VALUE", changing::set, "Changes a register, or a flag such as zf"),
        command("poke", "", "ADDRESS BYTE...", changing::poke, "Changes memory"),
        command("type", "", "TEXT", changing::type_text, "Types when the program next waits for keys; \\n is ENTER"),
        command("forget", "", "", changing::forget,
            "Makes this moment of the past the present, as any change does, so that keys count again"),
    ]),
    ("Measure", &[
        command("profile", "", "[FRAMES]", measuring::profile,
            "Lists the T-states of each routine over the last 50 frames, or FRAMES"),
        command("trace", "", "FILE [STEPS]", measuring::trace, "Writes the last 10,000 instructions, or STEPS"),
        command("beam", "", "FILE.png", measuring::beam,
            "Draws which routine ran under each part of the beam, in the last whole frame"),
        command("screenshot", "", "FILE.png", measuring::screenshot, "Saves the frame as far as it is drawn"),
    ]),
    ("Other", &[
        command("restart", "", "", |_, arguments| arguments.end().map(|()| Outcome::Restart),
            "Reads the files afresh and starts again; breakpoints follow their symbols"),
        command("help", "h ?", "[COMMAND]", help, "Lists the commands, or explains one"),
        command("quit", "q exit", "", |_, arguments| arguments.end().map(|()| Outcome::Quit), "Saves the disks and ends"),
    ]),
];

fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.into_iter().flat_map(|(_, commands)| commands)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|command| command.name)
}

pub(super) fn find(name: &str) -> anyhow::Result<&'static Command> {
    let is_it = |command: &&Command| {
        command
            .aliases
            .split_whitespace()
            .chain([command.name])
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    all().find(is_it).with_context(|| format!("{name:?} is no command; `help` lists them"))
}

fn help(_: &mut Context, mut arguments: Arguments) -> Answer {
    let mut lines = Vec::new();
    if arguments.is_empty() {
        for (group, commands) in GROUPS {
            let names: Vec<_> = commands.iter().map(|command| command.name).collect();
            lines.extend(
                names
                    .chunks(8)
                    .zip([group, ""])
                    .map(|(names, group)| format!("{group:8} {}", names.join(" "))),
            );
        }
        lines.push(
            "`help COMMAND` explains one. An address is a symbol, $8000, 32768 or FILE:LINE".into(),
        );
    } else {
        let Command { name, aliases, arguments, help, .. } = find(arguments.word()?)?;
        lines.extend([format!("{name} {arguments}").trim_end().into(), format!("  {help}")]);
        lines.extend((!aliases.is_empty()).then(|| format!("  Also called: {aliases}")));
    }
    Ok(Reply::of(&lines).with("help", lines).into())
}
