//! JSON, with comments, trailing commas, `NaN` and several values at the top.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Container, Scalar, Sink, Spelling, SyntaxError};

/// Deeper lists and objects are refused, so that the stack holds.
const MAX_DEPTH: usize = 255;

pub(in crate::data) fn tokenize(
    text: &str,
    bytes: Range<usize>,
    sink: &mut impl Sink,
) -> Result<(), SyntaxError> {
    let scanner = Scanner::new(&text[bytes.clone()], &ScannerOptions::default());
    let mut parser =
        Parser { scanner, offset: bytes.start, last_token: bytes.start..bytes.start, sink };
    while let Some(token) = parser.next()? {
        parser.value(Some(token), 0)?;
    }
    Ok(())
}

pub(super) fn decode(written: &str) -> Option<String> {
    match Scanner::new(written, &ScannerOptions::default()).scan() {
        Ok(Some(Token::String(text))) => Some(text.into_owned()),
        _ => None,
    }
}

struct Parser<'t, 's, S> {
    scanner: Scanner<'t>,
    /// Where the scanner's text starts.
    offset: usize,
    last_token: Range<usize>,
    sink: &'s mut S,
}

impl<'t, S: Sink> Parser<'t, '_, S> {
    /// The next token that is no comment.
    #[inline]
    fn next(&mut self) -> Result<Option<Token<'t>>, SyntaxError> {
        loop {
            let token = match self.scanner.scan() {
                Ok(Some(token)) => token,
                Ok(None) => return Ok(None),
                Err(error) => {
                    let bytes = self.offset + error.range().start..self.offset + error.range().end;
                    return Err(SyntaxError { bytes, message: error.kind().to_string() });
                }
            };
            self.last_token =
                self.offset + self.scanner.token_start()..self.offset + self.scanner.token_end();
            match token {
                Token::CommentLine(_) | Token::CommentBlock(_) => {
                    self.sink.comment(self.last_token.clone());
                }
                token => return Ok(Some(token)),
            }
        }
    }

    fn value(&mut self, token: Option<Token<'t>>, depth: usize) -> Result<(), SyntaxError> {
        match token {
            Some(Token::OpenBracket) => self.items(Container::List, depth),
            Some(Token::OpenBrace) => self.items(Container::Object, depth),
            Some(
                token @ (Token::String(_) | Token::Number(_) | Token::Boolean(_) | Token::Null),
            ) => {
                self.sink.scalar(scalar(&token, self.last_token.clone()));
                Ok(())
            }
            other => Err(self.expected("a value", other)),
        }
    }

    /// The inside of a list or an object, and its end.
    fn items(&mut self, container: Container, depth: usize) -> Result<(), SyntaxError> {
        if depth == MAX_DEPTH {
            let message = format!("More than {MAX_DEPTH} lists and objects within each other");
            return Err(SyntaxError { bytes: self.last_token.clone(), message });
        }
        let (is_end, separators): (fn(&Option<Token<'_>>) -> bool, _) = match container {
            Container::List => (|it| matches!(it, Some(Token::CloseBracket)), "',' or ']'"),
            Container::Object => (|it| matches!(it, Some(Token::CloseBrace)), "',' or '}'"),
        };
        self.sink.open(container, self.last_token.start);
        let mut token = self.next()?;
        while !is_end(&token) {
            if container == Container::Object {
                self.key(token)?;
                token = self.next()?;
            }
            self.value(token, depth + 1)?;
            token = match self.next()? {
                Some(Token::Comma) => self.next()?,
                end if is_end(&end) => end,
                other => return Err(self.expected(separators, other)),
            };
        }
        self.sink.close(self.last_token.end);
        Ok(())
    }

    /// A key and its colon.
    #[inline]
    fn key(&mut self, token: Option<Token<'t>>) -> Result<(), SyntaxError> {
        let Some(key @ (Token::String(_) | Token::Word(_) | Token::Number(_))) = token else {
            return Err(self.expected("a key", token));
        };
        self.sink.key(scalar(&key, self.last_token.clone()));
        match self.next()? {
            Some(Token::Colon) => Ok(()),
            other => Err(self.expected("':'", other)),
        }
    }

    #[cold]
    fn expected(&self, wanted: &str, found: Option<Token<'_>>) -> SyntaxError {
        let place = if found.is_some() { "here" } else { "after this" };
        SyntaxError {
            bytes: self.last_token.clone(),
            message: format!("Expected {wanted} {place}"),
        }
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
