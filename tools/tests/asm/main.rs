use tools::asm::*;

mod checks;
mod disassembler;
mod forms;
mod layout;
mod segments;
mod source;

fn assemble(source: impl FnOnce(&mut Asm)) -> Result<Program, Error> {
    let mut asm = Asm::new(0x8000);
    source(&mut asm);
    asm.finish()
}

#[track_caller]
fn bytes(source: impl FnOnce(&mut Asm)) -> Vec<u8> {
    assemble(source).unwrap().bytes
}

/// The text of a line of the tests' own source.
fn quote(file: &str, number: usize) -> String {
    let source = std::fs::read_to_string(tools::generated::project_root().join(file)).unwrap();
    source.lines().nth(number - 1).unwrap().trim().to_owned()
}

/// The error, with each file and line number replaced by the text that stands there.
#[track_caller]
fn fault(source: impl FnOnce(&mut Asm)) -> String {
    let quoted = |line: &str| {
        let fields: Vec<_> = line.splitn(3, ':').collect();
        format!("[{}]{}", quote(fields[0], fields[1].parse().unwrap()), fields[2])
    };
    let error = assemble(source).err().expect("the build should fail").to_string();
    error.lines().map(quoted).collect::<Vec<_>>().join("\n")
}
