//! Writes Rust from a template.

use proc_macro::{Group, Literal, Span, TokenStream, TokenTree};

/// The template with a piece in place of each `#`. Its own tokens are given `span`.
pub fn fill<const N: usize>(template: &str, span: Span, pieces: [TokenStream; N]) -> TokenStream {
    let template = template.parse().expect("a template is Rust");
    substitute(template, span, &mut pieces.into_iter())
}

pub fn string(text: &str) -> TokenStream {
    TokenTree::from(Literal::string(text)).into()
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// Each piece with a comma after it.
pub fn list(pieces: impl IntoIterator<Item = TokenStream>, span: Span) -> TokenStream {
    pieces.into_iter().map(|piece| fill("# ,", span, [piece])).collect()
}

fn substitute(
    template: TokenStream,
    span: Span,
    pieces: &mut dyn Iterator<Item = TokenStream>,
) -> TokenStream {
    let replace = |token| {
        let mut token = match token {
            TokenTree::Punct(mark) if mark == '#' => return pieces.next().unwrap_or_default(),
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), substitute(group.stream(), span, pieces)).into()
            }
            other => other,
        };
        token.set_span(span);
        token.into()
    };
    template.into_iter().map(replace).collect()
}
