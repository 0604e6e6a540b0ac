//! The rules of SNAKE and the commands that are built on them.

mod rules;
mod samples;
