fn main() {
    // `include_dir!` does not notice new files by itself.
    println!("cargo::rerun-if-changed=puzzles");
    println!("cargo::rerun-if-changed=roms");
    println!("cargo::rerun-if-changed=tapes");
}
