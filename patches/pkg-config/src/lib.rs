//! Stands in for the `pkg-config` crate in the build scripts of zxsnake's dependencies.
//!
//! alsa-sys has its bindings ready-made, yet stops unless pkg-config finds the `alsa.pc` of a `-dev`
//! package. This links ALSA's run-time library by its own name instead. It has only the items that
//! alsa-sys, x11-dl and wayland-sys use.

use std::fmt;
use std::process::{Command, Output};

#[derive(Debug)]
pub enum Error {
    Failure { command: String, output: Output },
    Unknown(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Failure { command, output } => write!(f, "{command}: {}", output.status),
            Self::Unknown(package) => write!(f, "patches/pkg-config cannot find {package}"),
        }
    }
}

#[derive(Debug)]
pub struct Library;

#[derive(Default)]
pub struct Config;

impl Config {
    pub fn new() -> Self {
        Self
    }

    pub fn statik(&mut self, _is_static: bool) -> &mut Self {
        self
    }

    /// Tells Cargo how to link the package.
    pub fn probe(&self, package: &str) -> Result<Library, Error> {
        if package != "alsa" {
            return Err(Error::Unknown(package.to_owned()));
        }
        if let Ok(folder) = get_variable(package, "libdir") {
            println!("cargo:rustc-link-search=native={folder}");
        }
        println!("cargo:rustc-link-lib=dylib:+verbatim=libasound.so.2");
        Ok(Library)
    }
}

/// Asks the system's pkg-config, which knows of libraries in unusual folders, as on Nix and BSD.
pub fn get_variable(package: &str, variable: &str) -> Result<String, Error> {
    let mut command = Command::new("pkg-config");
    command.arg(format!("--variable={variable}")).arg(package);
    let output = command.output().map_err(|_| Error::Unknown(package.to_owned()))?;
    if !output.status.success() {
        return Err(Error::Failure { command: format!("{command:?}"), output });
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
