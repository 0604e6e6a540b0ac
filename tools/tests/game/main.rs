//! The game, played in the emulator through its keyboard, mouse and joystick.

mod arenas;
mod battle;
mod battle_128;
mod campaign;
mod card_counts;
mod dead_cards;
mod disk;
mod editions;
mod logic;
mod menu;
mod music;
mod pictures;
mod player;
mod pointer;
mod progress;
mod reading;
mod replica;
mod stakes;
mod tape;
mod whole_game;
