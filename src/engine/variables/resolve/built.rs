//! Names that are built from other names, such as `{{user{{index}}}}`.
//!
//! Each becomes ordinary edges of the graph before anything is expanded: one to each variable that
//! spells a part of it, and one to the variable that it comes to.

use super::{Piece, Resolver, parser::inside_braces, piece::Refusal, used_nodes};
use crate::{
    engine::variables::Author,
    model::{limits, name, template},
};

/// How many pieces one name may be spelled from, at any depth. This also ends a loop.
const MOST_PIECES: usize = 64;

/// Why a built name has no spelling.
enum Unspelled {
    /// This node is a part of it.
    Secret(usize),
    /// This name is a part of it, and has no value.
    Missing(String),
    /// It is too long, or a part of it is a built name that has no value.
    NoName,
}

/// Joins the values of one name's parts.
struct Speller<'r, 'a> {
    resolver: &'r Resolver<'a>,
    pieces_left: usize,
    /// The least trusted of those who wrote the values so far.
    author: Author,
}

impl Resolver<'_> {
    /// Returns whether any value has a built name.
    pub(super) fn build_names_in_values(&mut self) -> bool {
        let mut built = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(winner) = node.winner
                && node.pieces.iter().any(Piece::is_unbuilt)
            {
                let mut pieces = self.build_names(node.pieces.clone());
                self.disarm_script_text(winner, &mut pieces);
                built.push((index, pieces));
            }
        }

        let built_any = !built.is_empty();
        for (index, pieces) in built {
            self.nodes[index].pieces = pieces;
        }
        built_any
    }

    pub(super) fn build_names<'t>(&self, pieces: Vec<Piece<'t>>) -> Vec<Piece<'t>> {
        if !pieces.iter().any(Piece::is_unbuilt) {
            return pieces;
        }

        let mut built = Vec::new();
        for piece in pieces {
            let Piece::Unbuilt { parts, raw } = piece else {
                built.push(piece);
                continue;
            };
            let whole = self.build_name(&parts, raw);
            let parts = self.build_names(parts);
            built.extend(used_nodes(&parts).map(|node| Piece::NamePart { node }));
            built.push(whole);
        }
        built
    }

    fn build_name<'t>(&self, parts: &[Piece], raw: &'t str) -> Piece<'t> {
        let mut speller = Speller {
            resolver: self,
            pieces_left: MOST_PIECES,
            author: Author::Team,
        };
        match speller.spell(parts) {
            Ok(spelled) => self.pick(&spelled, raw, speller.author),
            Err(Unspelled::Secret(node)) => Piece::Refused {
                node,
                raw,
                cause: Refusal::SecretInName,
            },
            Err(Unspelled::Missing(name)) => Piece::Missing {
                name: name.into(),
                raw: raw.into(),
            },
            Err(Unspelled::NoName) => missing_as_typed(raw),
        }
    }

    fn pick<'t>(&self, spelled: &str, raw: &'t str, picked_by: Author) -> Piece<'t> {
        if let Some(generator) = spelled.strip_prefix('$')
            && let Some(value) = self.draws.draw(generator, raw, 0)
        {
            let generator = generator.to_owned().into();
            return Piece::Generated { generator, value };
        }

        // An import renames what is no name here, in the same way.
        let name = name::conform(spelled);
        if let Some(node) = self.find(&name) {
            return Piece::Picked {
                node,
                raw,
                picked_by,
            };
        }

        // What is missed may go out as text, so it must not carry a caller's `/` or `?`.
        if name != spelled {
            return missing_as_typed(raw);
        }
        Piece::Missing {
            raw: template::placeholder(&name).into(),
            name: name.into(),
        }
    }
}

fn missing_as_typed(raw: &str) -> Piece<'_> {
    Piece::Missing {
        name: inside_braces(raw).into(),
        raw: raw.into(),
    }
}

impl Speller<'_, '_> {
    fn spell(&mut self, parts: &[Piece]) -> Result<String, Unspelled> {
        let mut spelled = String::new();
        self.append(parts, &mut spelled)?;
        Ok(spelled.trim().to_owned())
    }

    fn append(&mut self, pieces: &[Piece], spelled: &mut String) -> Result<(), Unspelled> {
        for piece in pieces {
            self.pieces_left = self.pieces_left.checked_sub(1).ok_or(Unspelled::NoName)?;
            match piece {
                Piece::Text(text) => append_text(text, spelled)?,
                Piece::Generated { value, .. } => append_text(value, spelled)?,
                Piece::Use { node, .. } => self.append_value(*node, spelled)?,
                Piece::Picked {
                    node, picked_by, ..
                } => {
                    self.note_author(*picked_by);
                    self.append_value(*node, spelled)?;
                }
                Piece::Unbuilt { parts, .. } => {
                    let name = name::conform(&self.spell(parts)?);
                    let node = self.resolver.find(&name).ok_or(Unspelled::NoName)?;
                    self.append_value(node, spelled)?;
                }
                Piece::NamePart { .. } => {}
                Piece::Missing { name, .. } => return Err(Unspelled::Missing(name.to_string())),
                Piece::Withheld { node, .. } | Piece::Refused { node, .. } => {
                    return Err(Unspelled::Secret(*node));
                }
                Piece::Faulty(_) => return Err(Unspelled::NoName),
            }
        }
        Ok(())
    }

    fn append_value(&mut self, index: usize, spelled: &mut String) -> Result<(), Unspelled> {
        let node = &self.resolver.nodes[index];
        if node.secret {
            return Err(Unspelled::Secret(index));
        }
        self.note_author(node.winner.ok_or(Unspelled::NoName)?.author);
        self.append(&node.pieces, spelled)
    }

    fn note_author(&mut self, author: Author) {
        if self.author == Author::Team || author == Author::Caller {
            self.author = author;
        }
    }
}

fn append_text(text: &str, spelled: &mut String) -> Result<(), Unspelled> {
    if spelled.len() + text.len() > limits::NAME_CHARS {
        return Err(Unspelled::NoName);
    }
    spelled.push_str(text);
    Ok(())
}
