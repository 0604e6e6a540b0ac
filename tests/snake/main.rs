//! The rules of SNAKE and the commands that are built on them.

mod arenas;
mod arguments;
mod battle;
mod builtins;
mod campaign;
#[path = "../common/mod.rs"]
mod common;
mod evolve;
mod explain;
mod league;
mod plain;
mod player;
mod puzzle_command;
mod puzzles;
mod random;
mod record;
mod rules;
mod samples;
mod text;
mod tutorial;
