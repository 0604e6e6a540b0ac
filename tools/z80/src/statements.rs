//! The call that each instruction, directive and block becomes.

use proc_macro::{Delimiter, TokenStream, TokenTree};

use crate::lines::{Statement, inside, statements};
use crate::operands::{self, Operand, any, condition, name, register_or_value, rust, spelling};
use crate::template::{fill, list, stream};
use crate::{Error, Result};

/// Mnemonics and directives that the assembler has as methods of the same name.
const METHODS: &str = "adc add and bit call ccf cp cpd cpdr cpi cpir cpl daa dec di djnz ei exx \
    halt im inc ind indr ini inir jp jr jump ld ldd lddr ldi ldir neg nop or otdr otir outd outi \
    pop push res ret reti retn rl rla rlc rlca rld rr rra rrc rrca rrd rst sbc scf set sla sra \
    srl sub xor changes falls_into never_returns require_at_most return_point";

fn is_method(word: &str) -> bool {
    METHODS.split(' ').any(|method| method == word)
}

pub fn block(source: TokenStream) -> Result<TokenStream> {
    let (mut calls, mut doc) = (TokenStream::new(), Vec::new());
    for statement in statements(source) {
        match statement {
            Statement::Doc(line) => doc.push(line.into()),
            Statement::Label(words) => {
                doc.clear();
                calls.extend(label(&words)?);
            }
            Statement::Words(words) => match &words[..] {
                [] => {}
                [word, label @ ..] if word.to_string() == "proc" && !label.is_empty() => {
                    let pieces = [name(label), list(doc.drain(..), word.span())];
                    calls.extend(fill("asm.procedure(#, &[#]);", word.span(), pieces));
                }
                [word, rest @ ..] => calls.extend(words_of(word, rest)?),
            },
        }
    }
    Ok(calls)
}

fn label(words: &[TokenTree]) -> Result<TokenStream> {
    let Some(first) = words.first() else { return Ok(TokenStream::new()) };
    if is_method(&first.to_string()) && words.len() == 1 || !operands::is_name(words) {
        return Err(Error(first.span(), "not a label: a colon between statements has spaces"));
    }
    Ok(fill("asm.label(#);", first.span(), [name(words)]))
}

fn words_of(word: &TokenTree, rest: &[TokenTree]) -> Result<TokenStream> {
    let span = word.span();
    match word.to_string().as_str() {
        "if" | "repeat" | "times" | "for" | "data" | "variables" | "unchanged" => {
            structure(word, rest)
        }
        "let" => Ok(fill("let # ;", span, [stream(rest)])),
        _ if matches!(word, TokenTree::Ident(_)) => instruction(word, &operands::split(rest)?),
        _ => Err(Error(span, "expected an instruction, a directive or a label with its colon")),
    }
}

fn structure(word: &TokenTree, rest: &[TokenTree]) -> Result<TokenStream> {
    let span = word.span();
    let body = |token: &TokenTree| {
        block(inside(token, Delimiter::Brace).ok_or(Error(token.span(), "expected { }"))?)
    };
    let closure = |token| Ok(fill("|asm| { # asm }", span, [body(token)?]));
    let is = |token: &TokenTree, word| token.to_string() == word;
    Ok(match (word.to_string().as_str(), rest) {
        ("if", [_, then]) => {
            fill("asm.when(#, #);", span, [condition(&rest[..1])?, closure(then)?])
        }
        ("if", [_, then, word, otherwise]) if is(word, "else") => {
            let pieces = [condition(&rest[..1])?, closure(then)?, closure(otherwise)?];
            fill("asm.when_else(#, #, #);", span, pieces)
        }
        ("repeat", [lines, word, _]) if is(word, "until") => {
            fill("asm.repeat_until(#, #);", word.span(), [condition(&rest[2..])?, closure(lines)?])
        }
        ("times", [count @ .., lines]) if !count.is_empty() => {
            fill("asm.times(#, #);", span, [any(count)?, closure(lines)?])
        }
        ("for", [header @ .., lines]) => fill("for # { # }", span, [stream(header), body(lines)?]),
        ("data", [lines]) => fill("asm.data(#);", span, [closure(lines)?]),
        ("variables", [lines]) => fill("asm.variables(#);", span, [closure(lines)?]),
        ("unchanged", [_, lines]) => {
            fill("asm.unchanged(#, #);", span, [any(&rest[..1])?, closure(lines)?])
        }
        _ => return Err(Error(span, "this block has none of the forms that tools::asm lists")),
    })
}

fn instruction(word: &TokenTree, operands: &[Operand]) -> Result<TokenStream> {
    let (mnemonic, span) = (word.to_string(), word.span());
    let spelled: Vec<String> = operands.iter().map(|operand| spelling(operand)).collect();
    let spelled: Vec<&str> = spelled.iter().map(String::as_str).collect();
    let call = |method: &str, arguments: Vec<TokenStream>| {
        Ok(fill(&format!("asm.{method}(#);"), span, [list(arguments, span)]))
    };
    let bracketed = |operand: Operand| match operands::in_brackets(operand) {
        Some(inner) if !inner.is_empty() => register_or_value(&inner),
        _ => Err(Error(operand[0].span(), "a port stands in brackets")),
    };
    match (mnemonic.as_str(), &spelled[..]) {
        ("ex", ["de", "hl"]) => call("ex_de_hl", vec![]),
        ("ex", ["af", "af"]) => call("ex_af", vec![]),
        ("ex", ["(sp)", _]) => call("ex_sp", vec![any(operands[1])?]),
        ("in", [_, "(c)"]) => call("in_c", vec![any(operands[0])?]),
        ("in", ["a", _]) => call("in_a", vec![bracketed(operands[1])?]),
        ("out", ["(c)", _]) => call("out_c", vec![any(operands[1])?]),
        ("out", [_, "a"]) => call("out_a", vec![bracketed(operands[0])?]),
        ("ex" | "in" | "out", _) => Err(Error(span, "the Z80 has no such instruction")),
        ("jp", ["(hl)" | "(ix)" | "(iy)"]) => call("jp_to", vec![bracketed(operands[0])?]),
        ("ret", [_]) | ("jp" | "jr" | "jump" | "call", [_, _]) => {
            call(&format!("{mnemonic}_if"), arguments(operands, true)?)
        }
        ("db" | "dw", _) => operands.iter().map(|operand| datum(&mnemonic, operand)).collect(),
        ("bytes", [_]) => call("db", vec![rust(operands[0])]),
        ("words", [_]) => call("dw", vec![rust(operands[0])]),
        ("ds", [_]) => call("reserve", vec![rust(operands[0])]),
        ("ds" | "org", _) => call(&mnemonic, operands.iter().map(|number| rust(number)).collect()),
        ("equ", [_, _]) => call("equ", vec![name(operands[0]), any(operands[1])?]),
        ("patch", [_]) => call("patch", vec![name(operands[0])]),
        (method, _) if is_method(method) => call(method, arguments(operands, false)?),
        _ => Ok(macro_call(word, arguments(operands, mnemonic.ends_with("_if"))?)),
    }
}

fn arguments(operands: &[Operand], conditional: bool) -> Result<Vec<TokenStream>> {
    let argument = |(index, operand): (usize, &Operand)| {
        if conditional && index == 0 { condition(operand) } else { any(operand) }
    };
    operands.iter().enumerate().map(argument).collect()
}

fn datum(directive: &str, operand: Operand) -> Result<TokenStream> {
    let is_text = directive == "db" && operand.len() == 1 && spelling(operand).starts_with('"');
    let template = if is_text { "asm.text(#);" } else { &format!("asm.{directive}([#]);") };
    Ok(fill(template, operand[0].span(), [register_or_value(operand)?]))
}

fn macro_call(function: &TokenTree, arguments: Vec<TokenStream>) -> TokenStream {
    let pieces = [function.clone().into(), list(arguments, function.span())];
    fill("#(asm.enter_macro(), #); asm.leave_macro();", function.span(), pieces)
}
