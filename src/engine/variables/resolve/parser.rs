//! Cuts a text into pieces, and finds what each placeholder stands for.

use super::{Piece, Resolver};
use crate::{
    engine::variables::Definition,
    model::template::{self, Dialect, Target, Token},
};

pub struct Parser<'r, 'a> {
    resolver: &'r Resolver<'a>,
    dialect: Dialect,
    /// The variable whose text it reads. Empty for a request's own.
    owner: &'r str,
    /// How many values it has generated. The same owner and count draw the same value.
    pub drawn: u64,
}

impl<'r, 'a> Parser<'r, 'a> {
    pub fn for_definition(resolver: &'r Resolver<'a>, definition: &Definition<'r>) -> Self {
        Self {
            resolver,
            dialect: definition.dialect(),
            owner: definition.name,
            drawn: 0,
        }
    }

    /// `drawn` counts the values that the request's earlier texts have generated.
    pub fn for_request(resolver: &'r Resolver<'a>, drawn: u64) -> Self {
        Self {
            resolver,
            dialect: Dialect::Standard,
            owner: "",
            drawn,
        }
    }

    pub fn parse<'t>(&mut self, text: &'t str) -> Vec<Piece<'t>> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for range in template::built_names(text) {
            self.add_whole_names(&text[done..range.start], &mut pieces);
            done = range.end;
            self.add_built_name(&text[range], &mut pieces);
        }
        self.add_whole_names(&text[done..], &mut pieces);
        pieces
    }

    fn add_built_name<'t>(&mut self, raw: &'t str, pieces: &mut Vec<Piece<'t>>) {
        let inside = inside_braces(raw);
        if let Some(unescaped) = inside.strip_prefix('\\') {
            pieces.push(Piece::text("{{"));
            pieces.extend(self.parse(unescaped));
            pieces.push(Piece::text("}}"));
        } else {
            let parts = self.parse(inside);
            pieces.push(Piece::Unbuilt { parts, raw });
        }
    }

    fn add_whole_names<'t>(&mut self, text: &'t str, pieces: &mut Vec<Piece<'t>>) {
        let tokens = template::parse(text, self.dialect).into_iter();
        pieces.extend(tokens.map(|token| match token {
            Token::Text(text) => Piece::text(text),
            Token::Placeholder { target, raw } => self.look_up(target, raw),
        }));
    }

    fn look_up<'t>(&mut self, target: Target<'t>, raw: &'t str) -> Piece<'t> {
        let resolver = self.resolver;
        match target {
            Target::Variable(name) => match resolver.find(name) {
                Some(node) => Piece::Use { node, raw },
                None => Piece::Missing {
                    name: name.into(),
                    raw: raw.into(),
                },
            },
            Target::Loose(name) => match resolver.find_loosely(name) {
                Some(node) => Piece::Use { node, raw },
                None => Piece::text(raw),
            },
            Target::Generated(name) => self.generate(name, raw),
        }
    }

    fn generate<'t>(&mut self, name: &'t str, raw: &'t str) -> Piece<'t> {
        self.drawn += 1;
        match self.resolver.draws.draw(name, self.owner, self.drawn) {
            Some(value) => Piece::Generated {
                generator: name.into(),
                value,
            },
            None => Piece::Missing {
                name: format!("${name}").into(),
                raw: raw.into(),
            },
        }
    }
}

/// A built name without its outermost braces.
pub fn inside_braces(raw: &str) -> &str {
    &raw["{{".len()..raw.len() - "}}".len()]
}
