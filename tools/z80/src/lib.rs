//! Turns Z80 source into calls of the typed assembler, `tools::asm`, whose guide describes the
//! notation.
//!
//! The macro knows only syntax. Each call that it writes has the span of the word it came from, so
//! the compiler's errors and the assembler's source map both point at the Z80 line.

mod lines;
mod operands;
mod statements;
mod template;

use proc_macro::{Literal, Span, TokenStream, TokenTree};

/// Assembles Z80 source into the variable `asm`.
#[proc_macro]
pub fn z80(source: TokenStream) -> TokenStream {
    match statements::block(source) {
        Ok(calls) => template::fill("{ # }", Span::call_site(), [calls]),
        Err(Error(span, message)) => {
            let message = TokenTree::from(Literal::string(message)).into();
            template::fill("compile_error!(#)", span, [message])
        }
    }
}

struct Error(Span, &'static str);

type Result<T> = std::result::Result<T, Error>;
