//! Replaces typed credentials by placeholders, and hands over the secrets that these need.

use zeroize::Zeroizing;

use super::{
    place::Place,
    query,
    slots::{self, Encoding, Holder, Places, Slot, Spelling},
};
use crate::model::{
    Fields,
    name::{self, FreeNames},
    percent,
};

/// A credential that was taken out of a definition, to be kept as a secret of that scope.
pub struct Lifted {
    pub name: String,
    pub value: Zeroizing<String>,
    /// For the variable. It is empty unless the secret needs explaining.
    pub description: String,
}

/// A secret that has the name which lifting gives, and whose placeholder fills that place.
pub struct LiftedSecret {
    place: Place,
    pub name: String,
}

/// Lifts the credentials of one scope.
pub struct Lifter<'a> {
    places: Places,
    free_names: &'a mut FreeNames,
    replaceable: Vec<LiftedSecret>,
    lifted: Vec<Lifted>,
}

impl<'a> Lifter<'a> {
    pub fn new(places: Places, free_names: &'a mut FreeNames) -> Self {
        Self {
            places,
            free_names,
            replaceable: Vec::new(),
            lifted: Vec::new(),
        }
    }

    /// A credential that is typed where one of these secrets stood takes that secret's name.
    pub fn replacing(mut self, secrets: Vec<LiftedSecret>) -> Self {
        self.replaceable = secrets;
        self
    }

    /// The request then sends the same bytes as before, given the secrets that are returned.
    pub fn lift(mut self, fields: &mut Fields) -> Vec<Lifted> {
        if self.places == Places::CertainAndNamed
            && let Fields::Request(request) = fields
        {
            query::prepare_for_lifting(request);
        }

        for_each_holder(fields, self.places, |holder| self.lift_from(holder));
        self.lifted
    }

    fn lift_from(&mut self, holder: Holder) {
        let text = holder.text;
        let mut rewritten = String::new();
        let mut copied = 0;

        for slot in holder.slots.iter().filter(|slot| slot.is_typed(text)) {
            let name = self.keep(slot, &text[slot.range.clone()]);
            rewritten.push_str(&text[copied..slot.range.start]);
            rewritten.extend(["{{", &name, "}}"]);
            copied = slot.range.end;
        }

        if copied > 0 {
            rewritten.push_str(&text[copied..]);
            *text = rewritten;
        }
    }

    /// Keeps the text of a slot as a secret, and returns the secret's name.
    fn keep(&mut self, slot: &Slot, typed: &str) -> String {
        let name = self.name_for(&slot.place);
        let value = match slot.spelling {
            Spelling::Plain | Spelling::AsSent(_) => typed.to_owned(),
            Spelling::Decoded(Encoding::Percent) => percent::decode(typed),
            Spelling::Decoded(Encoding::JsonString) => unescape_json(typed),
        };
        self.lifted.push(Lifted {
            name: name.clone(),
            value: Zeroizing::new(value),
            description: String::new(),
        });

        if let Spelling::AsSent(encoding) = slot.spelling {
            self.keep_decoded_too(&name, typed, encoding);
        }
        name
    }

    /// A server that repeats a credential may well have decoded it, and a mask would not find that
    /// from the encoded text. A second secret, which no request uses, gives it the decoded text.
    fn keep_decoded_too(&mut self, name: &str, typed: &str, encoding: Encoding) {
        let decoded = Zeroizing::new(match encoding {
            Encoding::Percent => percent::decode_form(typed),
            Encoding::JsonString => unescape_json(typed),
        });
        if *decoded == typed {
            return;
        }

        self.lifted.push(Lifted {
            name: self.free_names.claim(&format!("{name}.decoded")),
            value: decoded,
            description: format!("`{name}` as a server reads it, so that this is masked too."),
        });
    }

    fn name_for(&mut self, place: &Place) -> String {
        let mut candidates = self.replaceable.iter();
        let Some(secret) = candidates.find(|secret| secret.place == *place) else {
            return self.free_names.claim(&place.variable_name());
        };

        // One secret may have stood in several places, and can take only one new value.
        let name = secret.name.clone();
        self.replaceable.retain(|secret| secret.name != name);
        name
    }
}

/// The value of a JSON string, given with or without its quotes. A broken one stays as it is.
fn unescape_json(typed: &str) -> String {
    let inside = match typed.strip_prefix('"') {
        Some(rest) => rest.strip_suffix('"').unwrap_or(rest),
        None => typed,
    };
    serde_json::from_str(&format!("\"{inside}\"")).unwrap_or_else(|_| inside.to_owned())
}

/// Whether lifting would find anything in these fields.
pub fn has_typed(fields: &mut Fields, places: Places) -> bool {
    let mut found = false;
    for_each_holder(fields, places, |holder| {
        found |= holder.slots.iter().any(|slot| slot.is_typed(holder.text));
    });
    found
}

/// The secrets that look as if they were lifted from the places where these fields use them.
pub fn lifted_secrets_in(fields: &Fields, places: Places) -> Vec<LiftedSecret> {
    let mut secrets = Vec::new();

    for_each_holder(&mut fields.clone(), places, |holder| {
        for slot in holder.slots {
            if let Some(name) = sole_placeholder(&holder.text[slot.range])
                && slot.place.could_have_named(name)
            {
                secrets.push(LiftedSecret {
                    place: slot.place,
                    name: name.to_owned(),
                });
            }
        }
    });
    secrets
}

/// The name in text that is one placeholder and nothing else.
fn sole_placeholder(text: &str) -> Option<&str> {
    let name = text.strip_prefix("{{")?.strip_suffix("}}")?.trim();
    name::is_variable(name).then_some(name)
}

fn for_each_holder(fields: &mut Fields, places: Places, mut visit: impl FnMut(Holder)) {
    for holder in slots::certain(fields) {
        visit(holder);
    }

    if places == Places::CertainAndNamed
        && let Fields::Request(request) = fields
    {
        for holder in slots::suggested_by_name(request) {
            visit(holder);
        }
    }
}
