//! Every public item of the released library, with its type. Breaking one stops this from compiling.
//!
//! The patterns are exhaustive wherever a user's could be, so a new field or variant stops it too.

#![allow(dead_code, clippy::type_complexity, reason = "it is only compiled")]

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::*;
use std::str::FromStr;
use std::time::Duration;

macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            check::<$type>();
        };
    };
}

mod beta;
mod disk;
mod snake;
mod spectrum;

fn keep<T>(_: T) {}

const _: fn() -> std::process::ExitCode = zxsnake::main;
