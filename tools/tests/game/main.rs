//! The game, played in the emulator through its keyboard, mouse and joystick.

mod arenas;
mod battle;
mod card_counts;
mod dead_cards;
mod disk;
mod editions;
mod logic;
mod menu;
mod player;
mod pointer;
mod reading;
mod tape;
mod whole_game;
