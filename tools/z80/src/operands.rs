//! Registers, conditions, labels and sums. Whatever is none of those is Rust.

use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

use crate::lines::{inside, is_mark};
use crate::template::{fill, stream, string};
use crate::{Error, Result};

const REGISTERS: [&str; 20] = [
    "a", "b", "c", "d", "e", "h", "l", "i", "r", "af", "bc", "de", "hl", "sp", "ix", "iy", "ixh",
    "ixl", "iyh", "iyl",
];
const CONDITIONS: [&str; 7] = ["nz", "z", "nc", "po", "pe", "p", "m"];

/// An operand's tokens, of which there is at least one.
pub type Operand<'a> = &'a [TokenTree];

pub fn split(tokens: &[TokenTree]) -> Result<Vec<Operand<'_>>> {
    let Some(first) = tokens.first() else { return Ok(Vec::new()) };
    let operands: Vec<_> = tokens.split(|token| is_mark(token, ',')).collect();
    if operands.iter().any(|operand| operand.is_empty()) {
        return Err(Error(first.span(), "an operand is missing"));
    }
    Ok(operands)
}

/// The operand as text, without spaces.
pub fn spelling(operand: Operand) -> String {
    stream(operand).to_string().replace(' ', "")
}

/// A register, a place in memory or a value.
pub fn any(operand: Operand) -> Result<TokenStream> {
    let span = operand[0].span();
    let Some(address) = in_brackets(operand) else { return register_or_value(operand) };
    let address = match &address[..] {
        [] => return Err(Error(span, "an address is missing")),
        [index, offset @ ..] if ["ix", "iy"].contains(&index.to_string().as_str()) => {
            let from_zero: Vec<_> = fill("0 #", span, [stream(offset)]).into_iter().collect();
            fill("# + (#)", span, [register_or_value(&address[..1])?, value(&from_zero)?])
        }
        _ => register_or_value(&address)?,
    };
    Ok(fill("at(#)", span, [address]))
}

pub fn in_brackets(operand: Operand) -> Option<Vec<TokenTree>> {
    let [only] = operand else { return None };
    Some(inside(only, Delimiter::Parenthesis)?.into_iter().collect())
}

pub fn register_or_value(operand: Operand) -> Result<TokenStream> {
    match operand {
        [word] if REGISTERS.contains(&word.to_string().as_str()) => Ok(constant(word)),
        _ => value(operand),
    }
}

pub fn condition(operand: Operand) -> Result<TokenStream> {
    let not_one = Error(operand[0].span(), "a condition is nz, z, nc, c, po, pe, p or m");
    match operand {
        [word] if word.to_string() == "c" => Ok(fill("CY", word.span(), [])),
        [word] if CONDITIONS.contains(&word.to_string().as_str()) => Ok(constant(word)),
        [rust] => inside(rust, Delimiter::Brace).ok_or(not_one),
        _ => Err(not_one),
    }
}

/// The name that a label is being given.
pub fn name(operand: Operand) -> TokenStream {
    label(operand).map_or_else(|| rust(operand), |label| string(&label))
}

pub fn is_name(operand: Operand) -> bool {
    label(operand).is_some()
        || matches!(operand, [only] if inside(only, Delimiter::Brace).is_some())
}

pub fn rust(operand: Operand) -> TokenStream {
    let braced = if let [only] = operand { inside(only, Delimiter::Brace) } else { None };
    braced.unwrap_or_else(|| stream(operand))
}

fn constant(word: &TokenTree) -> TokenStream {
    fill(&word.to_string().to_uppercase(), word.span(), [])
}

/// `name`, `.local` or `name.local`, in small letters.
fn label(operand: Operand) -> Option<String> {
    let word = |token: &TokenTree| {
        matches!(token, TokenTree::Ident(_)) && token.to_string().starts_with(char::is_lowercase)
    };
    let is_label = match operand {
        [name] => word(name),
        [dot, local] => is_mark(dot, '.') && word(local),
        [name, dot, local] => word(name) && is_mark(dot, '.') && word(local),
        _ => false,
    };
    is_label.then(|| operand.iter().map(TokenTree::to_string).collect())
}

/// The assembler does the adding, so the terms may be labels, and numbers of different types.
fn value(operand: Operand) -> Result<TokenStream> {
    let binds_looser = |token| "|&^<>".chars().any(|mark| is_mark(token, mark));
    let is_sign = |&index: &usize| {
        let after_term = !matches!(operand[index - 1], TokenTree::Punct(_));
        after_term && (is_mark(&operand[index], '+') || is_mark(&operand[index], '-'))
    };
    let sign = (1..operand.len()).rev().find(is_sign);
    match sign.filter(|_| !operand.iter().any(binds_looser)) {
        Some(index) if index + 1 == operand.len() => {
            Err(Error(operand[index].span(), "a term is missing"))
        }
        Some(index) => {
            let (left, right) = (value(&operand[..index])?, term(&operand[index + 1..])?);
            let sign = stream(&operand[index..=index]);
            Ok(fill("Value::expr(&(#)) # (#)", unlinted(operand), [left, sign, right]))
        }
        None => term(operand),
    }
}

fn term(operand: Operand) -> Result<TokenStream> {
    if let Some(label) = label(operand) {
        return Ok(fill("sym(#)", operand[0].span(), [string(&label)]));
    }
    if let [half, word] = operand
        && ["high", "low"].contains(&half.to_string().as_str())
        && let Some(word) = in_brackets(std::slice::from_ref(word)).filter(|word| !word.is_empty())
    {
        let half = stream(&operand[..1]);
        return Ok(fill("Value::expr(&(#)).#()", unlinted(operand), [value(&word)?, half]));
    }
    Ok(rust(operand))
}

/// The operand's place, but as the macro's own work, so that lints pass over the added brackets.
fn unlinted(operand: Operand) -> Span {
    Span::call_site().located_at(operand[0].span())
}
