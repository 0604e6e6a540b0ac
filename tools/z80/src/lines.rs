//! Divides source into statements, which end at a colon or with their line.

use proc_macro::{Delimiter, Spacing, TokenStream, TokenTree};

pub enum Statement {
    /// The string of one `///` line.
    Doc(TokenTree),
    Label(Vec<TokenTree>),
    /// A mnemonic or a directive, and all that follows it.
    Words(Vec<TokenTree>),
}

pub fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if *found == mark)
}

pub fn inside(token: &TokenTree, delimiter: Delimiter) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

pub fn statements(source: TokenStream) -> Vec<Statement> {
    lines(source).iter().flat_map(|line| divide(line)).collect()
}

/// A line that ends with a comma goes on in the next.
fn lines(source: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = source.into_iter().collect();
    let joined = |one: &TokenTree, next: &TokenTree| {
        is_mark(one, ',') || next.span().line() <= one.span().end().line()
    };
    tokens.chunk_by(joined).map(<[_]>::to_vec).collect()
}

fn divide(line: &[TokenTree]) -> Vec<Statement> {
    if let [hash, attribute] = line
        && is_mark(hash, '#')
        && let Some(text) = inside(attribute, Delimiter::Bracket).into_iter().flatten().last()
    {
        return vec![Statement::Doc(text)];
    }
    let (mut statements, mut start) = (Vec::new(), 0);
    for index in (1..line.len()).filter(|&index| is_lone_colon(&line[index - 1], &line[index])) {
        let words = line[start..index].to_vec();
        // A label touches its colon, and a colon between statements stands free.
        let touches = line[index - 1].span().end().column() == line[index].span().column();
        statements.push(if touches { Statement::Label(words) } else { Statement::Words(words) });
        start = index + 1;
    }
    statements.push(Statement::Words(line[start..].to_vec()));
    statements
}

/// As opposed to half of a Rust path's `::`.
fn is_lone_colon(before: &TokenTree, token: &TokenTree) -> bool {
    let alone = matches!(token, TokenTree::Punct(mark) if mark.spacing() == Spacing::Alone);
    alone && is_mark(token, ':') && !is_mark(before, ':')
}
