//! JSON, with comments, trailing commas, `NaN` and several values at the top.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Container, Scalar, Sink, Spelling, SyntaxError};

/// Deeper lists and objects are refused, so that whatever walks through them has enough stack.
const MAX_DEPTH: usize = 255;

/// What may come next, besides the end of a list or an object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Value,
    Key,
    Colon,
    Comma,
}

pub(in crate::data) fn tokenize(
    text: &str,
    bytes: Range<usize>,
    sink: &mut impl Sink,
) -> Result<(), SyntaxError> {
    let offset = bytes.start;
    let mut scanner = Scanner::new(&text[bytes], &ScannerOptions::default());
    let (mut grammar, mut last) = (Grammar::new(), offset..offset);
    loop {
        match &scanner.scan() {
            Ok(Some(token)) => {
                last = offset + scanner.token_start()..offset + scanner.token_end();
                if !grammar.accept(token, last.clone(), sink) {
                    return Err(grammar.error(token, last));
                }
            }
            Ok(None) if grammar.depth == 0 => return Ok(()),
            Ok(None) => {
                return Err(SyntaxError {
                    bytes: last,
                    message: format!("Expected {} after this", grammar.wanted()),
                });
            }
            Err(error) => {
                let bytes = offset + error.range().start..offset + error.range().end;
                // The library calls the line break a control character.
                let is_open = matches!(error.kind(), ParseErrorKind::String(_))
                    && text[bytes.start..].starts_with(['\n', '\r']);
                let message = if is_open {
                    "Unterminated string literal".to_owned()
                } else {
                    error.kind().to_string()
                };
                return Err(SyntaxError { bytes, message });
            }
        }
    }
}

pub(super) fn decode(written: &str) -> Option<String> {
    match Scanner::new(written, &ScannerOptions::default()).scan() {
        Ok(Some(Token::String(text))) => Some(text.into_owned()),
        _ => None,
    }
}

/// Holds the library's tokens to their order.
struct Grammar {
    /// The lists and objects that have not ended yet are the first `depth` of these.
    open: [Container; MAX_DEPTH],
    depth: usize,
    expected: Expected,
}

impl Grammar {
    fn new() -> Grammar {
        Grammar { open: [Container::List; MAX_DEPTH], depth: 0, expected: Expected::Value }
    }

    fn innermost(&self) -> Option<Container> {
        self.open[..self.depth].last().copied()
    }

    /// Hands the token on, unless it cannot stand here.
    #[inline(always)]
    fn accept(&mut self, token: &Token<'_>, bytes: Range<usize>, sink: &mut impl Sink) -> bool {
        use {Container::*, Expected::*};
        match (self.expected, token, self.innermost()) {
            (Key, Token::String(_) | Token::Word(_) | Token::Number(_), _) => {
                sink.key(scalar(token, bytes));
                self.expected = Colon;
            }
            (Colon, Token::Colon, _) | (Comma, Token::Comma, Some(List)) => self.expected = Value,
            (Comma, Token::Comma, _) => self.expected = Key,
            (Value, Token::String(_) | Token::Number(_) | Token::Boolean(_) | Token::Null, _) => {
                sink.scalar(scalar(token, bytes));
                self.end_value();
            }
            (Value, Token::OpenBracket | Token::OpenBrace, _) if self.depth < MAX_DEPTH => {
                let (container, first) =
                    if *token == Token::OpenBracket { (List, Value) } else { (Object, Key) };
                sink.open(container, bytes.start);
                (self.open[self.depth], self.expected) = (container, first);
                self.depth += 1;
            }
            (Value | Comma, Token::CloseBracket, Some(List))
            | (Key | Comma, Token::CloseBrace, Some(Object)) => {
                sink.close(bytes.end);
                self.depth -= 1;
                self.end_value();
            }
            (_, Token::CommentLine(_) | Token::CommentBlock(_), _) => sink.comment(bytes),
            _ => return false,
        }
        true
    }

    fn end_value(&mut self) {
        self.expected = if self.depth == 0 { Expected::Value } else { Expected::Comma };
    }

    fn wanted(&self) -> &'static str {
        match (self.expected, self.innermost()) {
            (Expected::Value, _) => "a value",
            (Expected::Key, _) => "a key",
            (Expected::Colon, _) => "':'",
            (Expected::Comma, Some(Container::List)) => "',' or ']'",
            (Expected::Comma, _) => "',' or '}'",
        }
    }

    #[cold]
    fn error(&self, found: &Token<'_>, bytes: Range<usize>) -> SyntaxError {
        let message = match found {
            Token::OpenBracket | Token::OpenBrace if self.expected == Expected::Value => {
                format!("More than {MAX_DEPTH} lists and objects within each other")
            }
            _ => format!("Expected {} here", self.wanted()),
        };
        SyntaxError { bytes, message }
    }
}

#[inline]
fn scalar<'a>(token: &'a Token<'_>, bytes: Range<usize>) -> Scalar<'a> {
    let spelling = match token {
        Token::String(Cow::Borrowed(_)) => Spelling::Quoted,
        Token::String(Cow::Owned(_)) => Spelling::Escaped,
        _ => Spelling::Bare,
    };
    Scalar { text: token.as_str(), bytes, spelling }
}
