//! Notes which variables a text uses, and what is wrong with them.

use super::Expansion;
use crate::{
    engine::variables::{
        Definition, Placeholders, Text, Variables,
        resolve::{Node, Piece, Place, findings::MOST_NOTICES, piece::Refusal},
    },
    model::{
        Code, Level, Notice,
        template::{self, placeholder},
    },
};

impl Expansion<'_, '_> {
    /// Notes all that the pieces use, and takes out the names that cannot be expanded.
    pub(super) fn note_uses(&mut self, pieces: &mut [Piece]) {
        for piece in pieces {
            let Some(node) = piece.used_node() else {
                continue;
            };
            self.note_used(node);
            if let Some(fault) = self.resolver.nodes[node].fault() {
                if let Some(notice) = self.faults.describe(node, fault) {
                    self.findings.fail(notice);
                }
                *piece = Piece::Faulty(piece.placeholder());
            }
        }
    }

    /// Notes everything that `root` uses, at any depth. Each node is visited once for a request.
    fn note_used(&mut self, root: usize) {
        let mut to_visit = vec![root];
        while let Some(index) = to_visit.pop() {
            let node = &self.resolver.nodes[index];
            let Some(winner) = node.winner.filter(|_| !self.findings.used_nodes[index]) else {
                continue;
            };
            self.findings.used_nodes[index] = true;
            self.check_text(node, winner);
            for piece in &node.pieces {
                if let Piece::Missing { name, .. } = piece {
                    self.note_unresolved(name, Some(winner));
                }
            }
            to_visit.extend(node.uses().rev());
        }
    }

    fn check_text(&mut self, node: &Node, winner: &Definition) {
        let name = node.name;
        let is_scanned = matches!(winner.placeholders, Placeholders::All);
        match winner.text {
            Text::Pending(reference) => {
                self.findings.pending.insert(reference.to_owned());
            }
            Text::Unavailable(cause) => {
                let message = format!("The secret `{name}` is unavailable: {cause}.");
                self.findings
                    .fail(Notice::new(Code::SecretUnavailable, message).naming([name]));
            }
            _ if winner.is_empty_secret() => {
                let message = format!("The secret `{name}` is empty.");
                self.findings
                    .warn(Notice::new(Code::EmptySecret, message).naming([name]));
            }
            // A warning quotes the text, so it is not for a secret or an override.
            Text::Borrowed(text)
                if is_scanned && !node.secret && winner.level != Level::Override =>
            {
                self.warn_of_near_misses(text);
            }
            _ => {}
        }
    }

    /// An assertion that compares with a placeholder says nothing true.
    pub(super) fn may_go_unresolved(&self, name: &str) -> bool {
        let is_allowed = |session: &Variables| session.may_go_unresolved(name);
        self.place != Place::Assertions && self.session.is_some_and(is_allowed)
    }

    pub(super) fn note_unresolved(&mut self, name: &str, inside: Option<&Definition>) {
        // A name inside a secret's text is part of the secret, so the secret is named in its place.
        let shown = match inside {
            Some(definition) if definition.is_secret() => definition.name,
            _ => name,
        };
        if !self.may_go_unresolved(name) {
            return self.findings.note_unresolved(shown, self.place);
        }
        let message = format!(
            "`{}` is unresolved, and is sent as text.",
            placeholder(shown)
        );
        self.findings
            .warn(Notice::new(Code::UnresolvedVariable, message).naming([shown]));
    }

    pub(super) fn warn_of_near_misses(&mut self, text: &str) {
        for inner in template::near_misses(text).take(MOST_NOTICES) {
            let typed = placeholder(inner);
            let message = format!("`{typed}` is not a variable's name, so it is sent as text.");
            self.findings
                .warn(Notice::new(Code::MistypedName, message).naming([inner]));
        }
    }

    pub(super) fn warn_of_withheld(&mut self, name: &str) {
        let typed = placeholder(name);
        let message = format!(
            "`{typed}` stays text. A script can call for a secret only with a placeholder \
             that its source or a saved definition spells, and that no response or caller's value \
             that it read does."
        );
        self.findings
            .warn(Notice::new(Code::SecretWithheld, message).naming([name]));
    }
}

pub(super) fn refusal(secret: &str, cause: Refusal) -> Notice {
    let message = match cause {
        Refusal::SecretInName => format!("The secret `{secret}` cannot be a part of a name."),
        Refusal::PickedByOutsider => format!(
            "A name that is built from an output, a script's value or a value from below the \
             editor role cannot call for a secret, and this one comes to `{secret}`."
        ),
    };
    Notice::new(Code::SecretWithheld, message).naming([secret])
}
